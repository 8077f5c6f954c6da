//! Effects on the finished 3D picture.

use modoki_ecs::{Component, FieldValue, Setters, World};

use crate::repair::{Fixer, Repair};
use crate::view::first_active;

/// Draws the 3D layer in ink: lines along its edges, over grey or white.
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(name = "NPRPostFX", category = "3D", resource)]
#[non_exhaustive]
pub struct NprPostFx {
    /// Whether it is applied.
    pub enabled: bool,
    /// What is between the lines.
    #[field(group = "Fill")]
    pub fill_mode: NprFill,
    /// The step in depth that makes a line, as a share of the camera's range.
    #[field(range = 0.0..=0.05, step = 0.0005, group = "Lines")]
    pub depth_threshold: f64,
    /// The turn of a surface that makes a line. Higher gives fewer.
    #[field(range = 0.0..=2.0, group = "Lines")]
    pub normal_threshold: f64,
    /// The step in brightness that makes a line. Higher gives fewer.
    #[field(range = 0.0..=1.0, group = "Lines")]
    pub color_threshold: f64,
    /// How many pixels a line reaches to each side of an edge.
    #[field(range = 0.0..=8.0, group = "Lines")]
    pub line_thickness: f64,
    /// The opacity of the lines.
    #[field(range = 0.0..=1.0, group = "Lines")]
    pub line_strength: f64,
    /// The power that brightness is raised to. Below 1, the grey is lighter.
    #[field(range = 0.1..=3.0, group = "Fill")]
    pub grayscale_gamma: f64,
    /// The grey that black becomes.
    #[field(range = 0.0..=1.0, group = "Fill")]
    pub grayscale_lift: f64,
    /// Whether stairs in the lines are smoothed.
    #[field(group = "Antialiasing")]
    pub fxaa: bool,
    /// The contrast that is smoothed, as a share of the brighter side.
    #[field(range = 0.0..=1.0, group = "Antialiasing")]
    pub fxaa_edge_threshold: f64,
    /// The least contrast that is smoothed, however dark it is.
    #[field(range = 0.0..=1.0, group = "Antialiasing")]
    pub fxaa_edge_threshold_min: f64,
    /// How many pixels along an edge the smoothing spans.
    #[field(range = 0.0..=16.0, group = "Antialiasing")]
    pub fxaa_blend_strength: f64,
    /// Draws the picture this many times as wide and as high, and scales it down.
    #[field(range = 1.0..=2.0, group = "Antialiasing")]
    pub super_sample_scale: f64,
    /// How far surfaces that glow keep their own colour.
    #[field(range = 0.0..=1.0, group = "Fill")]
    pub emissive_passthrough: f64,
}

/// What [`NprPostFx`] puts between its lines.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NprFill {
    /// White.
    Flat,
    /// The brightness of the lit scene.
    #[default]
    Grayscale,
    /// The lit scene as it is, with its background. Lines fade into the fog.
    Color,
}

/// Makes the bright parts of the 3D layer glow.
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(name = "BloomPostFX", category = "3D", resource)]
#[non_exhaustive]
pub struct BloomPostFx {
    /// Whether it is applied.
    pub enabled: bool,
    /// Multiplies the glow.
    #[field(range = 0.0..=3.0)]
    pub strength: f64,
    /// How far the glow spreads.
    #[field(range = 0.0..=1.0)]
    pub radius: f64,
    /// The luminance, before exposure, above which a pixel glows.
    #[field(range = 0.0..=10.0)]
    pub threshold: f64,
}

impl Default for NprPostFx {
    fn default() -> Self {
        Self {
            enabled: false,
            fill_mode: NprFill::Grayscale,
            depth_threshold: 0.005,
            normal_threshold: 0.4,
            color_threshold: 0.15,
            line_thickness: 1.0,
            line_strength: 1.0,
            grayscale_gamma: 0.7,
            grayscale_lift: 0.3,
            fxaa: true,
            fxaa_edge_threshold: 0.125,
            fxaa_edge_threshold_min: 0.0312,
            fxaa_blend_strength: 4.0,
            super_sample_scale: 1.0,
            emissive_passthrough: 1.0,
        }
    }
}

impl Default for BloomPostFx {
    fn default() -> Self {
        Self { enabled: false, strength: 0.8, radius: 0.6, threshold: 0.0 }
    }
}

macro_rules! post_effect {
    ($Type:ident, $name:literal, $($field:ident $spelled:literal $range:expr;)*) => {
        impl $Type {
            /// The default look, switched on.
            pub fn on() -> Self {
                Self::default().with_enabled(true)
            }

            /// The first active one in `world`, if that is enabled. Numbers that make no sense are
            /// replaced.
            pub fn of(world: &World) -> Option<Self> {
                first_active::<Self>(world).filter(|it| it.enabled).map(Self::repair_quietly)
            }
        }

        impl Repair for $Type {
            const NAME: &str = $name;

            fn repair(&self, fix: &mut Fixer<'_>) -> Self {
                let default = Self::default();
                Self { $($field: fix.clamp($spelled, self.$field, $range, default.$field),)* ..*self }
            }
        }
    };
}

post_effect! {
    NprPostFx, "NPRPostFX",
    depth_threshold "depthThreshold" 0.0..=1e6;
    normal_threshold "normalThreshold" 0.0..=1e6;
    color_threshold "colorThreshold" 0.0..=1e6;
    line_thickness "lineThickness" 0.0..=64.0;
    line_strength "lineStrength" 0.0..=1.0;
    grayscale_gamma "grayscaleGamma" 0.01..=100.0;
    grayscale_lift "grayscaleLift" 0.0..=1.0;
    fxaa_edge_threshold "fxaaEdgeThreshold" 0.0..=1.0;
    fxaa_edge_threshold_min "fxaaEdgeThresholdMin" 0.0..=1.0;
    fxaa_blend_strength "fxaaBlendStrength" 0.0..=64.0;
    super_sample_scale "superSampleScale" 1.0..=2.0;
    emissive_passthrough "emissivePassthrough" 0.0..=100.0;
}

post_effect! {
    BloomPostFx, "BloomPostFX",
    strength "strength" 0.0..=1000.0;
    radius "radius" 0.0..=1.0;
    threshold "threshold" 0.0..=1e6;
}

#[cfg(test)]
mod tests {
    use modoki_ecs::Value;
    use modoki_frame::App;

    use super::*;
    use crate::ModelPlugin;

    /// Files leave defaults out, so a change here would change every saved scene.
    #[test]
    fn the_names_and_defaults_in_files_are_fixed() {
        let mut app = App::new();
        app.add_plugin(ModelPlugin);
        let defaults = |name| {
            let fields = app.world().registry().find(name).unwrap().create().read_all();
            Value::from(fields).to_string().replace('"', "")
        };
        assert_eq!(
            defaults("NPRPostFX"),
            "{enabled:false,fillMode:grayscale,depthThreshold:0.005,normalThreshold:0.4,\
             colorThreshold:0.15,lineThickness:1,lineStrength:1,grayscaleGamma:0.7,\
             grayscaleLift:0.3,fxaa:true,fxaaEdgeThreshold:0.125,fxaaEdgeThresholdMin:0.0312,\
             fxaaBlendStrength:4,superSampleScale:1,emissivePassthrough:1}"
        );
        assert_eq!(defaults("BloomPostFX"), "{enabled:false,strength:0.8,radius:0.6,threshold:0}");
        assert_eq!(
            defaults("Environment"),
            "{hdrPath:,intensity:1,showAsBackground:false,backgroundIntensity:1,\
             backgroundBlurriness:0}"
        );
    }

    #[test]
    fn only_the_first_counts_and_its_odd_values_warn() {
        let mut app = App::new();
        app.add_plugin(ModelPlugin);
        let first = app.world_mut().spawn(BloomPostFx::default());
        let second = app.world_mut().spawn(BloomPostFx::on().with_radius(f64::NAN));
        assert_eq!(BloomPostFx::of(app.world()), None);
        app.world_mut().set_active(first, false).unwrap();
        assert_eq!(BloomPostFx::of(app.world()), Some(BloomPostFx::on()));
        app.tick();
        let who = app.world().describe(second);
        let expected = format!("{who}: BloomPostFX.radius must be from 0 to 1; 0.6 is used");
        assert_eq!(app.world().warnings().to_vec(), [expected]);
    }
}
