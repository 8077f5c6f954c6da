use modoki_assets::{AssetLoader, LoadContext, LoadError};
use modoki_ecs::{Color, Value};

use crate::custom_shader::UniformNumbers;
use crate::{Shader, Uniform};

/// Loads a `.shader.json` file and the WGSL file that it names.
pub(crate) struct ShaderLoader;

impl AssetLoader for ShaderLoader {
    type Asset = Shader;

    async fn load(&self, context: &mut LoadContext) -> Result<Shader, LoadError> {
        let json: Value = context.read_json().await?;
        if json.as_record().is_none() {
            return Err("a shader file must hold an object".into());
        }
        let source = match json.get("source") {
            Some(Value::Text(source)) => source.clone(),
            None => {
                let name = context.place().file_name().unwrap_or_default().to_string_lossy();
                let stem = name.rsplitn(3, '.').last().unwrap_or_default();
                format!("{}.wgsl", stem.replace('%', "%25"))
            }
            Some(other) => return Err(format!("`source` is {other}; name a WGSL file").into()),
        };
        let wgsl = String::from_utf8(context.read_beside(&source).await?)
            .map_err(|_| format!("{source} is not UTF-8 text"))?;
        let origin = context.place().with_file_name(&source).display().to_string();
        let mut shader = Shader::new(wgsl.trim_start_matches('\u{feff}')).with_origin(origin);

        let Some(params) = json.get("params") else { return Ok(shader) };
        let params =
            params.as_record().ok_or("`params` must be an object, with a key for each uniform")?;
        for (name, spec) in params.iter() {
            let uniform = read_uniform(spec).map_err(|fault| format!("params.{name}: {fault}"))?;
            shader = shader.with_uniform(name, uniform);
            if shader.uniforms().len() > Shader::MAX_UNIFORMS {
                return Err(format!("a shader may have {} params", Shader::MAX_UNIFORMS).into());
            }
        }
        Ok(shader)
    }
}

fn read_uniform(spec: &Value) -> Result<Uniform, String> {
    let zero = match spec.get("type").and_then(Value::as_str) {
        Some("float") => Uniform::Float(0.0),
        Some("vec2") => Uniform::Vec2(Default::default()),
        Some("vec3") => Uniform::Vec3(Default::default()),
        Some("vec4") => Uniform::Vec4(Default::default()),
        Some("color") => Uniform::Color(Color::BLACK),
        _ => return Err("`type` must be float, vec2, vec3, vec4 or color".to_owned()),
    };
    let fault =
        |default| format!("the default {default} is not a {}", spec.get("type").unwrap_or(default));
    spec.get("default").map_or(Ok(zero), |it| zero.with_value(it).ok_or_else(|| fault(it)))
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn a_uniform_has_a_type_and_a_default_that_fits_it() {
        let read = |text| read_uniform(&serde_json::from_str(text).unwrap());
        assert_eq!(read(r#"{"type":"float"}"#), Ok(0.0.into()));
        assert_eq!(read(r#"{"type":"vec2","default":[1,2]}"#), Ok(Vec2::new(1.0, 2.0).into()));
        assert_eq!(read(r#"{"type":"vec2","default":3}"#), Ok(Vec2::splat(3.0).into()));
        assert_eq!(read(r#"{"type":"color","default":255}"#), Ok(Color::rgb(0xff).into()));
        assert!(read("7").unwrap_err().starts_with("`type` must be"));
        for default in ["[]", "[1,2]", "\"1\"", "1e99"] {
            let spec = format!(r#"{{"type":"vec3","default":{default}}}"#);
            let error = read_uniform(&serde_json::from_str(&spec).unwrap()).unwrap_err();
            assert!(error.ends_with("is not a \"vec3\""), "{error}");
        }
    }
}
