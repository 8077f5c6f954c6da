//! Materials that a game writes in WGSL.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use modoki_ecs::{AssetKind, AssetRef, Color, FieldType, FieldValue, Value, ValueError};

/// A material as a WGSL function, with named uniforms. It is the asset in a `.shader.json` file,
/// or is registered in [`Shaders`].
///
/// ```
/// use modoki_ecs::Color;
/// use modoki_model::{Shader, Shaders};
///
/// let rim = Shader::new(
///     "fn material(surface: Surface, uniforms: Uniforms) -> vec4f {
///         let edge = pow(1.0 - abs(dot(surface.normal, surface.to_eye)), uniforms.power);
///         return vec4f(lit(surface) + uniforms.glow * edge, surface.alpha);
///     }",
/// );
/// let mut shaders = Shaders::default();
/// shaders.register("rim", rim.with_uniform("power", 3.0).with_uniform("glow", Color::WHITE));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    origin: String,
    wgsl: String,
    uniforms: Vec<(String, Uniform)>,
}

impl AssetKind for Shader {
    const NAME: &str = "shader";
}

impl Shader {
    /// The most uniforms that a shader may have.
    pub const MAX_UNIFORMS: usize = 16;

    /// A shader with no uniforms. It is checked when it is first drawn.
    pub fn new(wgsl: impl Into<String>) -> Self {
        Self { origin: "shader".to_owned(), wgsl: wgsl.into(), uniforms: Vec::new() }
    }

    /// Adds a uniform, in place of any of this name. `default` gives its type too.
    #[must_use]
    pub fn with_uniform(mut self, name: &str, default: impl Into<Uniform>) -> Self {
        self.uniforms.retain(|(other, _)| other != name);
        self.uniforms.push((name.to_owned(), default.into()));
        self
    }

    pub(crate) fn with_origin(self, origin: String) -> Self {
        Self { origin, ..self }
    }

    /// Its file or its registered name, for messages.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Its source.
    pub fn wgsl(&self) -> &str {
        &self.wgsl
    }

    /// The name and the default of each uniform.
    pub fn uniforms(&self) -> &[(String, Uniform)] {
        &self.uniforms
    }
}

/// The type and the value of a uniform of a [`Shader`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Uniform {
    /// An `f32`.
    Float(f32),
    /// A `vec2f`.
    Vec2(Vec2),
    /// A `vec3f`.
    Vec3(Vec3),
    /// A `vec4f`.
    Vec4(Vec4),
    /// A `vec3f` of linear red, green and blue.
    Color(Color),
}

/// A [`Uniform`] as the numbers that files and shaders have.
pub trait UniformNumbers: Sized {
    /// How many numbers the shader gets.
    fn width(self) -> usize;

    /// The numbers that the shader gets, padded with zeros.
    fn numbers(self) -> Vec4;

    /// A value of this type, if `value` is a number or a list of numbers that are one.
    fn with_value(self, value: &Value) -> Option<Self>;

    /// A value of this type, if `numbers` are one. A single number fills a vector, and is
    /// `0xRRGGBB` for a colour.
    fn with_numbers(self, numbers: &[f64]) -> Option<Self>;
}

impl UniformNumbers for Uniform {
    fn width(self) -> usize {
        match self {
            Self::Float(_) => 1,
            Self::Vec2(_) => 2,
            Self::Vec3(_) | Self::Color(_) => 3,
            Self::Vec4(_) => 4,
        }
    }

    fn numbers(self) -> Vec4 {
        match self {
            Self::Float(x) => Vec4::new(x, 0.0, 0.0, 0.0),
            Self::Vec2(vector) => vector.extend(0.0).extend(0.0),
            Self::Vec3(vector) => vector.extend(0.0),
            Self::Vec4(vector) => vector,
            Self::Color(color) => Vec3::from(color.to_linear()).extend(0.0),
        }
    }

    fn with_value(self, value: &Value) -> Option<Self> {
        let list = value.as_list().unwrap_or(std::slice::from_ref(value));
        let mut numbers = [0.0; 4];
        for (number, item) in numbers.iter_mut().zip(list) {
            *number = item.as_f64()?;
        }
        self.with_numbers(numbers.get(..list.len())?)
    }

    fn with_numbers(self, numbers: &[f64]) -> Option<Self> {
        let fits = numbers.len() == 1 || numbers.len() == self.width();
        if !fits || !numbers.iter().all(|&number| (number as f32).is_finite()) {
            return None;
        }
        let vector = Vec4::from(std::array::from_fn(|at| numbers[at % numbers.len()] as f32));
        Some(match (self, numbers) {
            (Self::Float(_), _) => Self::Float(vector.x),
            (Self::Vec2(_), _) => Self::Vec2(vector.truncate().truncate()),
            (Self::Vec3(_), _) => Self::Vec3(vector.truncate()),
            (Self::Vec4(_), _) => Self::Vec4(vector),
            (Self::Color(_), &[hex]) => Self::Color(Color::rgb((hex as u32).min(0xff_ffff))),
            (Self::Color(_), _) => return None,
        })
    }
}

macro_rules! uniform_from {
    ($($Type:ty => $Variant:ident),*) => {$(
        impl From<$Type> for Uniform {
            fn from(value: $Type) -> Self {
                Self::$Variant(value)
            }
        }
    )*};
}

uniform_from!(f32 => Float, Vec2 => Vec2, Vec3 => Vec3, Vec4 => Vec4, Color => Color);

/// The resource with the shaders that game code has named. A material's `shader` picks one.
#[derive(Debug, Default)]
pub struct Shaders(BTreeMap<String, Arc<Shader>>);

impl Shaders {
    /// Adds a shader, in place of any of this name. What uses it shows the new one at once.
    pub fn register(&mut self, name: &str, shader: Shader) {
        self.0.insert(name.to_owned(), Arc::new(shader.with_origin(format!("shader `{name}`"))));
    }

    /// The shader of this name.
    pub fn get(&self, name: &str) -> Option<&Arc<Shader>> {
        self.0.get(name)
    }

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// The shader of a custom material. Files spell it as a GUID or a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShaderRef {
    /// A `.shader.json` file, or none.
    Asset(AssetRef<Shader>),
    /// One of the [`Shaders`].
    Named(String),
}

impl Default for ShaderRef {
    fn default() -> Self {
        Self::Asset(AssetRef::NONE)
    }
}

impl From<&str> for ShaderRef {
    fn from(name: &str) -> Self {
        Self::Named(name.to_owned())
    }
}

impl From<AssetRef<Shader>> for ShaderRef {
    fn from(asset: AssetRef<Shader>) -> Self {
        Self::Asset(asset)
    }
}

impl FieldValue for ShaderRef {
    fn field_type() -> FieldType {
        FieldType::OneOf(vec![AssetRef::<Shader>::field_type(), FieldType::Text])
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Asset(asset) => asset.to_value(),
            Self::Named(name) => name.to_value(),
        }
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let name = || value.as_str().map(Self::from);
        let read = AssetRef::from_value(value).ok().map(Self::Asset).or_else(name);
        read.ok_or_else(|| ValueError::new("the GUID or the name of a shader", value))
    }
}
