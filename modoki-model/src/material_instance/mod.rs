//! Values of a material that one entity has for itself.

mod source;
#[cfg(test)]
mod tests;

use modoki_assets::Texture;
use modoki_ecs::Setters;
use modoki_ecs::{
    Active, AssetRef, Changed, Component, Entity, FieldValue, Query, Value, Warnings, World,
};
use modoki_frame::{App, IntoSystemConfig, Priority, Time};
pub use source::{CurvePoint, ValueSource};

/// Drives properties of this entity's material, or uniforms of its shader, also while the game is
/// paused. The material is left as it is, and the entity is still drawn together with its like.
///
/// ```
/// use modoki_model::{MaterialInstance, MaterialProperty, ValueSource};
///
/// let pulse = ValueSource::time(1.0, 2.0).through([(0.0, 0.0), (1.0, 4.0), (2.0, 0.0)]);
/// let beacon = MaterialInstance::default()
///     .with_property(MaterialProperty::EmissiveIntensity, pulse)
///     .with_uniform("damage", ValueSource::store("hull.damage"));
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Setters)]
#[component(category = "3D")]
pub struct MaterialInstance {
    /// What is driven, and by what. Of two with one target, the later wins.
    pub overrides: Vec<MaterialOverride>,
    /// The seconds of game time for which it has been active.
    #[field(skip)]
    age: f64,
    /// The last value of each override.
    #[field(skip)]
    values: Vec<f64>,
}

/// One value that a [`MaterialInstance`] drives.
#[derive(FieldValue, Clone, Debug, Default, PartialEq, Setters)]
#[non_exhaustive]
pub struct MaterialOverride {
    /// The name of a property or a uniform. `wind.x` is one part of a vector uniform.
    pub target: String,
    /// What the target is.
    pub kind: OverrideKind,
    /// Where the number comes from. For a colour it is 0xRRGGBB.
    pub source: ValueSource,
    /// Has no effect.
    #[field(name = "ref")]
    pub texture: AssetRef<Texture>,
}

/// What a [`MaterialOverride`] drives.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverrideKind {
    /// A uniform of the material's shader.
    #[default]
    Uniform,
    /// A [`MaterialProperty`].
    #[field(name = "prop")]
    Property,
    /// Has no effect.
    Texture,
}

/// The fields of a material that can differ between the entities that share it.
#[derive(FieldValue, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the material's field of that name")]
pub enum MaterialProperty {
    Color,
    Opacity,
    Roughness,
    Metalness,
    Emissive,
    #[field(name = "emissiveIntensity")]
    EmissiveIntensity,
    #[field(name = "alphaTest")]
    AlphaTest,
    #[field(name = "normalScale")]
    NormalScale,
    #[field(name = "bumpScale")]
    BumpScale,
    #[field(name = "aoMapIntensity")]
    AoMapIntensity,
    #[field(name = "lightMapIntensity")]
    LightMapIntensity,
    #[field(name = "envMapIntensity")]
    EnvMapIntensity,
    #[field(name = "lineColor")]
    LineColor,
    #[field(name = "nprColorPreserve")]
    NprColorPreserve,
}

impl MaterialProperty {
    /// The property that files call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "color" => Self::Color,
            "opacity" => Self::Opacity,
            "roughness" => Self::Roughness,
            "metalness" => Self::Metalness,
            "emissive" => Self::Emissive,
            "emissiveIntensity" => Self::EmissiveIntensity,
            "alphaTest" => Self::AlphaTest,
            "normalScale" => Self::NormalScale,
            "bumpScale" => Self::BumpScale,
            "aoMapIntensity" => Self::AoMapIntensity,
            "lightMapIntensity" => Self::LightMapIntensity,
            "envMapIntensity" => Self::EnvMapIntensity,
            "lineColor" => Self::LineColor,
            "nprColorPreserve" => Self::NprColorPreserve,
            _ => return None,
        })
    }
}

impl MaterialInstance {
    /// Adds an override of a property.
    #[must_use]
    pub fn with_property(self, property: MaterialProperty, source: impl Into<ValueSource>) -> Self {
        let name = property.to_value();
        self.with(OverrideKind::Property, name.as_str().unwrap_or_default(), source.into())
    }

    /// Adds an override of a uniform.
    #[must_use]
    pub fn with_uniform(self, name: &str, source: impl Into<ValueSource>) -> Self {
        self.with(OverrideKind::Uniform, name, source.into())
    }

    fn with(mut self, kind: OverrideKind, target: &str, source: ValueSource) -> Self {
        let target = target.to_owned();
        self.overrides.push(MaterialOverride { target, kind, source, texture: AssetRef::NONE });
        self
    }

    /// Each override with its value at the last tick. One whose value is not finite is left out.
    pub fn values(&self) -> impl Iterator<Item = (&MaterialOverride, f64)> {
        let all = self.overrides.iter().zip(self.values.iter().copied());
        all.filter(|(_, value)| (*value as f32).is_finite())
    }

    pub(crate) fn add_to(app: &mut App) {
        let mut values = Vec::new();
        let drive = move |world: &mut World| drive(world, &mut values);
        app.register::<Self>()
            .add_system(Priority::MATERIAL, drive.named("engine.materialInstances"))
            .add_system(
                Priority::PROJECTION,
                warn_of_idle_overrides.named("engine.checkOverrides"),
            );
    }
}

/// Sources read the whole world, so all values are worked out before any is written.
fn drive(world: &mut World, values: &mut Vec<f64>) {
    let delta = world.resource::<Time>().map_or(0.0, |time| time.delta);
    values.clear();
    for (entity, instance) in world.query_filtered::<(Entity, &MaterialInstance), Active>() {
        for entry in &instance.overrides {
            let value = entry.source.read(world, instance.age + delta);
            if !(value as f32).is_finite() {
                let (who, target) = (world.describe(entity), &entry.target);
                world.warn(format!("{who}: MaterialInstance's value for `{target}` is not finite"));
            }
            values.push(value);
        }
    }
    let mut rest = &values[..];
    for mut instance in &mut world.query_filtered_mut::<&mut MaterialInstance, Active>() {
        let own;
        (own, rest) = rest.split_at(instance.overrides.len());
        instance.untracked().age += delta;
        let bits = |value: &f64| value.to_bits();
        if !instance.values.iter().map(bits).eq(own.iter().map(bits)) {
            own.clone_into(&mut instance.values);
        }
    }
}

fn warn_of_idle_overrides(
    edited: Query<(Entity, &MaterialInstance), Changed<MaterialInstance>>,
    warnings: &Warnings,
) {
    for (entity, instance) in &edited {
        for MaterialOverride { target, kind, .. } in &instance.overrides {
            let fault = match kind {
                OverrideKind::Property if MaterialProperty::named(target).is_none() => {
                    let error = MaterialProperty::from_value(&Value::from(&**target)).err();
                    error.map(|error| format!("cannot drive that prop: {error}"))
                }
                OverrideKind::Texture => Some(format!("cannot replace the texture `{target}`")),
                _ => None,
            };
            if let Some(fault) = fault {
                let who = edited.hierarchy().describe(entity);
                warnings.warn(format!("{who}: MaterialInstance {fault}"));
            }
        }
    }
}
