use modoki_assets::{AssetLoader, LoadContext, LoadError};
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{FieldType, FieldValue, Record, Value};

use super::ParticleEffect;

const VERSION: i128 = 1;
/// Keys that a file may have, and that change nothing.
const IDLE_KEYS: [&str; 5] = ["id", "name", "version", "simulation", "rotationOverLife"];

pub(crate) struct EffectLoader;

impl AssetLoader for EffectLoader {
    type Asset = ParticleEffect;

    async fn load(&self, context: &mut LoadContext) -> Result<ParticleEffect, LoadError> {
        let effect = read(context.read_json().await?, |problem| context.warn(problem))?;
        context.depend_on(&effect.render.texture);
        effect.sub_emitters.iter().for_each(|sub| context.depend_on(&sub.effect));
        Ok(effect)
    }
}

/// A key that is unknown or cannot be read warns, and the rest is used.
fn read(file: Value, mut warn: impl FnMut(String)) -> Result<ParticleEffect, LoadError> {
    let Value::Record(mut keys) = file else { return Err("an effect is a JSON object".into()) };
    if let Some(version) = keys.get("version").filter(|it| it.as_integer() > Some(VERSION)) {
        return Err(format!("its version is {version}, and the newest known is {VERSION}").into());
    }
    keys.retain(|key, value| !IDLE_KEYS.contains(&key) && *value != Value::Null);
    if let Some(gravity) = keys.get_mut("gravity")
        && let Some(down) = gravity.as_f64()
    {
        *gravity = Value::List(vec![0.0.into(), (-down).into(), 0.0.into()]);
    }
    keys.retain(|key, value| {
        let mut alone = Record::new();
        alone.insert(key.to_owned(), value.clone());
        let read = ParticleEffect::from_value(&alone.into());
        read.map_err(|error| warn(format!("{error}; the default `{key}` is used"))).is_ok()
    });

    let (keys, field_type) = (Value::from(keys), ParticleEffect::field_type());
    for path in field_type.unknown_keys(&keys) {
        warn(format!("unknown key `{path}`{}", did_you_mean(nearest_key(&field_type, &path))));
    }
    Ok(ParticleEffect::from_value(&keys)?)
}

/// The known key that is most like the last step of `path`.
fn nearest_key(field_type: &FieldType, path: &str) -> Option<&'static str> {
    match (field_type, path.split_once('.')) {
        (FieldType::Optional(inner), _) => nearest_key(inner, path),
        (FieldType::List(item), Some((_, rest))) => nearest_key(item, rest),
        (FieldType::Record(fields), Some((key, rest))) => {
            nearest_key(&fields.iter().find(|field| field.name == key)?.field_type, rest)
        }
        (FieldType::Record(fields), None) => nearest(path, fields.iter().map(|field| field.name)),
        _ => None,
    }
}
