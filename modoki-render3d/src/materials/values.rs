//! The numbers of a material that an entity can have for itself.

use std::fmt;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Color, Value};
use modoki_model::__private::UniformNumbers;
use modoki_model::{
    Material, MaterialInstance, MaterialKind, MaterialProperty, OverrideKind, Shader,
};

use crate::instances::Texel;

/// The texels of the properties. Each uniform of a shader has one after them.
pub(super) const PROPERTY_TEXELS: usize = 5;
pub(crate) const MOST_VALUES: usize = PROPERTY_TEXELS + Shader::MAX_UNIFORMS;
/// No product of two strengths leaves the range of `f32`.
const STRONGEST: f64 = 1e12;

pub(crate) struct Values<'a> {
    material: &'a Material,
    shader: Option<&'a Shader>,
    pub(super) texels: [Texel; MOST_VALUES],
}

impl<'a> Values<'a> {
    pub(crate) fn new(material: &'a Material, shader: Option<&'a Shader>) -> Self {
        use MaterialProperty as P;
        let shader = shader.filter(|shader| shader.uniforms().len() <= Shader::MAX_UNIFORMS);
        let mut this = Self { material, shader, texels: [Texel::default(); MOST_VALUES] };
        let glows = material.kind != MaterialKind::Unlit;
        for (property, value) in [
            (P::Color, material.color.to_rgb().into()),
            (P::Opacity, material.opacity),
            (P::Emissive, if glows { material.emissive.to_rgb().into() } else { 0.0 }),
            (P::EmissiveIntensity, material.emissive_intensity),
            (P::Roughness, material.roughness),
            (P::Metalness, material.metalness),
            (P::AlphaTest, material.alpha_test),
            (P::NormalScale, material.normal_scale),
            (P::BumpScale, material.bump_scale),
            (P::AoMapIntensity, material.ao_map_intensity),
            (P::LightMapIntensity, material.light_map_intensity),
            (P::EnvMapIntensity, material.env_map_intensity),
            (P::LineColor, material.line_color.to_rgb().into()),
            (P::NprColorPreserve, material.npr_color_preserve),
        ] {
            this.set(property, value);
        }
        let uniforms = shader.map_or(&[][..], Shader::uniforms);
        for ((name, default), texel) in uniforms.iter().zip(&mut this.texels[PROPERTY_TEXELS..]) {
            let given = material.params.get(name).and_then(|value| default.with_value(value));
            *texel = given.unwrap_or(*default).numbers().to_array();
        }
        this
    }

    /// Those that are in use.
    pub(crate) fn texels(&self) -> &[Texel] {
        &self.texels[..PROPERTY_TEXELS + self.shader.map_or(0, |it| it.uniforms().len())]
    }

    pub(crate) fn tint(&mut self, color: Option<Color>, preserve: Option<f64>) {
        color.into_iter().for_each(|it| self.set(MaterialProperty::Color, it.to_rgb().into()));
        preserve.into_iter().for_each(|it| self.set(MaterialProperty::NprColorPreserve, it));
    }

    /// Applies the overrides, and reports those that this material has no use for.
    pub(crate) fn drive(&mut self, driver: &MaterialInstance, report: impl Fn(fmt::Arguments<'_>)) {
        for (entry, value) in driver.values() {
            let target = entry.target.as_str();
            match (entry.kind, MaterialProperty::named(target)) {
                (OverrideKind::Property, Some(property)) => {
                    self.set(property, value);
                    if let Some(need) = self.lack(property) {
                        report(format_args!("drives `{target}`, which needs a material {need}"));
                    }
                }
                (OverrideKind::Uniform, _) if self.set_uniform(target, value).is_none() => {
                    if let Some(shader) = self.shader {
                        report(format_args!("drives `{target}`: {}", no_uniform(shader, target)));
                    } else if self.material.kind != MaterialKind::Custom {
                        report(format_args!(
                            "drives the uniform `{target}`, but the material is not custom; for a \
                             property, set kind to `prop`"
                        ));
                    }
                }
                _ => {}
            }
        }
    }

    /// What the material's pipeline would need for the property to show.
    fn lack(&self, property: MaterialProperty) -> Option<&'static str> {
        let is_tested = self.material.alpha_test > 0.0;
        match property {
            MaterialProperty::Opacity if !self.material.transparent && !is_tested => {
                Some("that is transparent")
            }
            MaterialProperty::AlphaTest if !is_tested => Some("with an alphaTest above 0"),
            _ => None,
        }
    }

    /// The places match `surface_of` in material.wgsl.
    fn set(&mut self, property: MaterialProperty, value: f64) {
        use MaterialProperty as P;
        let (share, strength, signed) = ((0.0, 1.0), (0.0, STRONGEST), (-STRONGEST, STRONGEST));
        let (texel, lane, (least, most)) = match property {
            P::Color => return self.set_color(0, value),
            P::Emissive => return self.set_color(1, value),
            P::LineColor => return self.set_color(4, value),
            P::Opacity => (0, 3, share),
            P::EmissiveIntensity => (1, 3, strength),
            P::Roughness => (2, 0, share),
            P::Metalness => (2, 1, share),
            P::AlphaTest => (2, 2, share),
            P::NormalScale => (2, 3, signed),
            P::BumpScale => (3, 0, signed),
            P::AoMapIntensity => (3, 1, strength),
            P::LightMapIntensity => (3, 2, strength),
            P::EnvMapIntensity => (3, 3, strength),
            P::NprColorPreserve => (4, 3, share),
            _ => return,
        };
        self.texels[texel][lane] = bounded(value, least, most);
    }

    fn set_color(&mut self, texel: usize, hex: f64) {
        let linear = Color::rgb((hex as u32).min(0xff_ffff)).to_linear();
        self.texels[texel][..3].copy_from_slice(&linear);
    }

    /// `None` if there is no such uniform, or no such part of it.
    fn set_uniform(&mut self, target: &str, value: f64) -> Option<()> {
        let (name, part) = target.split_once('.').map_or((target, None), |it| (it.0, Some(it.1)));
        let uniforms = self.shader?.uniforms();
        let index = uniforms.iter().position(|(other, _)| other == name)?;
        let (uniform, texel) = (uniforms[index].1, &mut self.texels[PROPERTY_TEXELS + index]);
        match part {
            None => *texel = uniform.with_numbers(&[value])?.numbers().to_array(),
            Some(part) => {
                let lanes = &["x", "y", "z", "w"][..uniform.width()];
                texel[lanes.iter().position(|lane| *lane == part)?] = value as f32;
            }
        }
        Some(())
    }
}

/// NaN becomes 0.
pub(super) fn bounded(value: f64, least: f64, most: f64) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(least, most) as f32 }
}

/// What is wrong with one of a material's `params`.
pub(super) fn param_fault(shader: &Shader, name: &str, value: &Value) -> Option<String> {
    match shader.uniforms().iter().find(|(other, _)| other == name) {
        None => Some(no_uniform(shader, name)),
        Some((_, uniform)) if uniform.with_value(value).is_none() => {
            Some(format!("{value} does not fit that uniform of {}", shader.origin()))
        }
        Some(_) => None,
    }
}

fn no_uniform(shader: &Shader, name: &str) -> String {
    let hint = did_you_mean(nearest(name, shader.uniforms().iter().map(|(name, _)| name.as_str())));
    format!("{} has no such uniform{hint}", shader.origin())
}
