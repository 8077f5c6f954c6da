//! A material's images, and where they lie on a mesh.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use modoki_assets::{Assets, Texture};
use modoki_ecs::{AssetRef, FieldType, FieldValue, Guid, Setters, Value, ValueError};

use super::EmbeddedImage;

/// Which of a [`Material`](crate::Material)'s maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the material's fields describe them")]
pub enum MapSlot {
    Color,
    Roughness,
    Metalness,
    Normal,
    Bump,
    Displacement,
    Emissive,
    Alpha,
    Occlusion,
    Light,
}

impl MapSlot {
    /// Every slot.
    pub const ALL: &[Self] = &[
        Self::Color,
        Self::Roughness,
        Self::Metalness,
        Self::Normal,
        Self::Bump,
        Self::Displacement,
        Self::Emissive,
        Self::Alpha,
        Self::Occlusion,
        Self::Light,
    ];
}

/// An image on a surface. Whatever makes a [`TextureRef`] makes one too.
#[derive(Setters, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextureMap {
    /// The image, or none.
    pub image: TextureRef,
    /// Where it lies.
    pub uv: UvTransform,
}

impl<T: Into<TextureRef>> From<T> for TextureMap {
    fn from(image: T) -> Self {
        Self { image: image.into(), uv: UvTransform::default() }
    }
}

/// A texture asset, or an image that is no asset: one made in code, or one inside a model's file.
/// Files can hold only the first, and spell the others as none.
#[derive(Clone, Debug)]
pub struct TextureRef(Image);

#[derive(Clone, Debug)]
enum Image {
    Asset(AssetRef<Texture>),
    Own(Arc<Texture>),
    Embedded(Arc<EmbeddedImage>),
}

impl TextureRef {
    /// Whether there is no image.
    pub fn is_none(&self) -> bool {
        self.asset().is_some_and(AssetRef::is_none)
    }

    /// The asset, if it is one.
    pub fn asset(&self) -> Option<&AssetRef<Texture>> {
        match &self.0 {
            Image::Asset(asset) => Some(asset),
            Image::Own(_) | Image::Embedded(_) => None,
        }
    }

    /// The pixels, or the placeholder for a missing or broken image. It is `None` if there is no
    /// image, and while one loads.
    pub fn get(&self, assets: &Assets) -> Option<Arc<Texture>> {
        match &self.0 {
            Image::Asset(asset) => assets.get_shared(asset),
            Image::Own(texture) => Some(Arc::clone(texture)),
            Image::Embedded(image) => image.texture(),
        }
    }

    pub(crate) fn is_made_in_code(&self) -> bool {
        matches!(self.0, Image::Own(_))
    }

    pub(crate) fn from_embedded(image: Arc<EmbeddedImage>) -> Self {
        Self(Image::Embedded(image))
    }

    pub(crate) fn embedded(&self) -> Option<&Arc<EmbeddedImage>> {
        match &self.0 {
            Image::Embedded(image) => Some(image),
            Image::Asset(_) | Image::Own(_) => None,
        }
    }
}

impl Default for TextureRef {
    fn default() -> Self {
        AssetRef::NONE.into()
    }
}

/// Images that are no assets are equal only to themselves.
impl PartialEq for TextureRef {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Image::Asset(a), Image::Asset(b)) => a == b,
            (Image::Own(a), Image::Own(b)) => Arc::ptr_eq(a, b),
            (Image::Embedded(a), Image::Embedded(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl From<AssetRef<Texture>> for TextureRef {
    fn from(asset: AssetRef<Texture>) -> Self {
        Self(Image::Asset(asset))
    }
}

impl From<&AssetRef<Texture>> for TextureRef {
    fn from(asset: &AssetRef<Texture>) -> Self {
        asset.clone().into()
    }
}

impl From<Guid> for TextureRef {
    fn from(guid: Guid) -> Self {
        AssetRef::new(guid).into()
    }
}

impl From<Texture> for TextureRef {
    fn from(texture: Texture) -> Self {
        Self(Image::Own(Arc::new(texture)))
    }
}

impl FieldValue for TextureRef {
    fn field_type() -> FieldType {
        AssetRef::<Texture>::field_type()
    }

    fn to_value(&self) -> Value {
        self.asset().unwrap_or(&AssetRef::NONE).to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        AssetRef::from_value(value).map(Self::from)
    }
}

/// Moves a mesh's UVs before a map is looked up: scaled, then turned, then offset.
#[derive(FieldValue, Setters, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UvTransform {
    /// Added last.
    pub offset: DVec2,
    /// Turns the image clockwise about its top left corner.
    #[field(angle)]
    pub rotation: f64,
    /// Above 1, the image is smaller.
    pub scale: DVec2,
    /// Whether it takes the mesh's second set of UVs, if there is one.
    pub second_set: bool,
}

impl Default for UvTransform {
    fn default() -> Self {
        Self { offset: DVec2::ZERO, rotation: 0.0, scale: DVec2::ONE, second_set: false }
    }
}

impl UvTransform {
    pub(super) fn matrix(&self) -> DAffine2 {
        DAffine2::from_scale_angle_translation(self.scale, -self.rotation, self.offset)
    }
}

/// How many times a material's maps are tiled, across and down. Files spell it as `[x, y]`, or as
/// one number for both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureRepeat(pub DVec2);

impl Default for TextureRepeat {
    fn default() -> Self {
        Self(DVec2::ONE)
    }
}

impl From<DVec2> for TextureRepeat {
    fn from(times: DVec2) -> Self {
        Self(times)
    }
}

impl From<f64> for TextureRepeat {
    fn from(times: f64) -> Self {
        Self(DVec2::splat(times))
    }
}

impl FieldValue for TextureRepeat {
    fn field_type() -> FieldType {
        FieldType::OneOf(vec![FieldType::Number, <[f64; 2]>::field_type()])
    }

    fn to_value(&self) -> Value {
        if self.0.x == self.0.y { self.0.x.to_value() } else { self.0.to_array().to_value() }
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let pair = || <[f64; 2]>::from_value(value).ok().map(|pair| Self(pair.into()));
        let read = value.as_f64().map(Self::from).or_else(pair);
        read.ok_or_else(|| ValueError::new("a number, or a list of two", value))
    }
}
