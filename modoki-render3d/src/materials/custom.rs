//! Joins a game's shader to the renderer's, and checks it before the GPU sees it.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;

use modoki_model::__private::UniformNumbers;
use modoki_model::Shader;
use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, Span};

use super::Features;
use super::values::PROPERTY_TEXELS;
use crate::shaders::{self, Viewer};

const SIGNATURE: &str = "fn material(surface: Surface, uniforms: Uniforms) -> vec4f";

/// The last version of each shader that passed its check, by its origin.
#[derive(Default)]
pub(super) struct LastGood(HashMap<String, Shader>);

impl LastGood {
    /// The WGSL of `shader`. If that is broken, an earlier one's that takes the same uniforms.
    pub(super) fn joined(&mut self, shader: &Shader, warn: impl FnOnce(String)) -> Option<String> {
        let Err(fault) = check(shader) else {
            self.0.insert(shader.origin().to_owned(), shader.clone());
            return Some(joined(shader));
        };
        let earlier = self.0.get(shader.origin()).filter(|it| layout(it).eq(layout(shader)));
        warn(match earlier {
            Some(_) => format!("{fault}; its last good version stays in use"),
            None => format!("{fault}; its materials are drawn as PBR"),
        });
        earlier.map(joined)
    }
}

fn layout(shader: &Shader) -> impl Iterator<Item = (&String, usize)> {
    shader.uniforms().iter().map(|(name, uniform)| (name, uniform.width()))
}

/// The WGSL that defines `material_color`. The game's own text is last, and unchanged.
fn joined(shader: &Shader) -> String {
    let (mut fields, mut values) = (String::new(), String::new());
    for ((name, uniform), index) in shader.uniforms().iter().zip(PROPERTY_TEXELS..) {
        let kind = ["f32", "vec2f", "vec3f", "vec4f"][uniform.width() - 1];
        _ = write!(fields, "{name}: {kind}, ");
        _ = write!(values, "material_value(in, {index}u).{}, ", &"xyzw"[..uniform.width()]);
    }
    // WGSL has no empty structs.
    let fields = if fields.is_empty() { "none: f32" } else { &fields };
    format!(
        "struct Uniforms {{ {fields} }}\n\
         fn material_color(in: Varyings, surface: Surface) -> vec4f {{\n\
             return material(surface, Uniforms({values}));\n\
         }}\n{}",
        shader.wgsl()
    )
}

/// The error starts with the shader's origin, and the line and column in its own source.
fn check(shader: &Shader) -> Result<(), String> {
    let origin = shader.origin();
    if shader.uniforms().len() > Shader::MAX_UNIFORMS {
        return Err(format!("{origin}: a shader may have {} uniforms", Shader::MAX_UNIFORMS));
    }
    if let Some((name, _)) = shader.uniforms().iter().find(|(name, _)| !is_name(name)) {
        return Err(format!("{origin}: WGSL does not allow `{name}` as the name of a uniform"));
    }
    let material = joined(shader);
    [Viewer::Camera, Viewer::Light].into_iter().try_for_each(|viewer| {
        let whole = shaders::mesh(viewer, Features::ALL, &material);
        let own_start = whole.len() - shader.wgsl().len();
        compile(&whole, own_start).map_err(|Fault { message, places }| {
            let Some(place) = places.into_iter().find_map(|at| at.checked_sub(own_start)) else {
                return format!("{origin}: {message}; it must define `{SIGNATURE}`");
            };
            let before = shader.wgsl().get(..place).unwrap_or(shader.wgsl());
            let line = before.matches('\n').count() + 1;
            let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
            format!("{origin}:{line}:{column}: {message}")
        })
    })
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !naga::keywords::wgsl::RESERVED.contains(&name)
}

struct Fault {
    message: String,
    /// Offsets in the whole text, the most telling first.
    places: Vec<usize>,
}

impl Fault {
    fn new(message: impl Into<String>, spans: impl IntoIterator<Item = Span>) -> Self {
        let places = spans.into_iter().filter_map(Span::to_range).map(|range| range.start);
        Self { message: message.into(), places: places.collect() }
    }
}

fn compile(whole: &str, own_start: usize) -> Result<(), Fault> {
    let module = naga::front::wgsl::parse_str(whole)
        .map_err(|error| Fault::new(error.message(), error.labels().map(|(span, _)| span)))?;
    refuse_bindings(&module, own_start)?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    let info = validator.validate(&module).map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn Error), |it| (*it).source());
        let innermost = causes.last().map(ToString::to_string).unwrap_or_default();
        let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
        Fault::new(innermost, spans.into_iter().rev())
    })?;

    // What a desktop runs must run in a browser too.
    let version = glsl::Version::Embedded { version: 300, is_webgl: true };
    let options = glsl::Options { version, ..Default::default() };
    let entries = module.entry_points.iter().filter(|it| it.stage == naga::ShaderStage::Fragment);
    entries.take(1).try_for_each(|entry| {
        let entry_point = entry.name.clone();
        let stage =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point, multiview: None };
        glsl::Writer::new(String::new(), &module, &info, &options, &stage, Default::default())
            .and_then(|mut writer| writer.write().map(drop))
            .map_err(|error| {
                let start = Span::new(own_start as u32, own_start as u32 + 1);
                Fault::new(format!("WebGL2 cannot run it: {error}"), [start])
            })
    })
}

/// Nothing would fill them, so the pipeline could not be made.
fn refuse_bindings(module: &Module, own_start: usize) -> Result<(), Fault> {
    let globals = &module.global_variables;
    let bound = globals.iter().filter(|(_, global)| global.space != naga::AddressSpace::Private);
    let overrides = module.overrides.iter().map(|(handle, _)| module.overrides.get_span(handle));
    let mut spans = bound.map(|(handle, _)| globals.get_span(handle)).chain(overrides);
    match spans.find(|span| span.to_range().is_some_and(|range| range.start >= own_start)) {
        Some(span) => {
            Err(Fault::new("a material cannot declare bindings; use its uniforms", [span]))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_body(body: &str) -> Shader {
        Shader::new(format!("// A comment.\n{SIGNATURE} {{\n{body}\n}}")).with_uniform("glow", 1.0)
    }

    #[test]
    fn only_a_version_with_the_same_uniforms_stands_in_for_a_broken_one() {
        let (mut last, good) = (LastGood::default(), with_body("return vec4f(1.0);"));
        assert_eq!(last.joined(&good, drop), Some(joined(&good)));
        assert_eq!(last.joined(&with_body("oops"), drop), Some(joined(&good)));
        assert_eq!(last.joined(&with_body("oops").with_uniform("more", 1.0), drop), None);
    }

    #[test]
    fn a_fault_is_reported_at_its_line_in_the_games_own_source() {
        assert_eq!(check(&with_body("return vec4f(lit(surface), uniforms.glow);")), Ok(()));
        for (shader, start, word) in [
            (with_body("\n  return vec4f(shine);"), "shader:4:16: ", "shine"),
            (with_body("return vec4f(uniforms.glo);"), "shader:3:23: ", "glo"),
            (with_body("let x = 1.0\nreturn vec4f(x);"), "shader:4:1: ", "expected"),
            (with_body("\n\nreturn surface.color;"), "shader:5:", "return"),
            (with_body("if true {\nreturn vec4f(1.0);"), "shader:5:2: ", "expected"),
            (Shader::new("\nconst PI = 3.0;"), "shader:2:7: ", "PI"),
            (Shader::new(""), "shader: ", SIGNATURE),
            (Shader::new("fn material() -> f32 { return 1.0; }"), "shader:", "material"),
            (with_body("").with_uniform("loop", 0.0), "shader: ", "`loop`"),
            (
                with_body("return vec4f(); }\n@group(3) @binding(0) var<uniform> a: f32; fn b() {"),
                "shader:4:",
                "bindings",
            ),
        ] {
            let error = check(&shader).unwrap_err();
            assert!(error.starts_with(start) && error.contains(word), "{start} {word}: {error}");
        }
    }
}
