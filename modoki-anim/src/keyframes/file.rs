//! Reads `.anim.json`.

use modoki_assets::{AssetLoader, LoadContext, LoadError};
use modoki_ecs::{Color, FieldValue, Value, ValueError};

use super::clip::{Track, TrackKind};
use super::curve::EVEN_WEIGHT;
use super::{Keyframe, KeyframeClip};
use crate::reading::{duration, each_item, read_object, required};

pub(crate) struct ClipLoader;

#[derive(FieldValue, Default)]
struct WrittenTrack {
    path: String,
    #[field(name = "trait")]
    component: Option<String>,
    field: Option<String>,
    #[field(name = "type")]
    kind: TrackKind,
}

#[derive(FieldValue, Default)]
struct WrittenKey {
    t: Option<f64>,
    v: Option<Value>,
    in_tangent: Option<f64>,
    out_tangent: Option<f64>,
    in_weight: Option<f64>,
    out_weight: Option<f64>,
    tangent_mode: Option<TangentMode>,
}

/// All but `Constant` tell an editor how it has worked the tangents out.
#[derive(FieldValue, PartialEq)]
enum TangentMode {
    Auto,
    Linear,
    Constant,
    Free,
}

impl AssetLoader for ClipLoader {
    type Asset = KeyframeClip;

    async fn load(&self, context: &mut LoadContext) -> Result<KeyframeClip, LoadError> {
        let file = read_object(context).await?;
        let mut clip = KeyframeClip::new(duration(context, &file, 1.0));
        each_item(context, (&file, ""), "tracks", |context, track: WrittenTrack, written| {
            let WrittenTrack { path, component, field, kind } = track;
            let (component, field) = (required(component, "trait")?, required(field, "field")?);
            let mut keys = Vec::new();
            each_item(context, written, "keys", |_, key: WrittenKey, _| {
                key.into_keyframe(kind).map(|key| keys.push(key))
            });
            clip.add(Track { path, component, field, kind, keys });
            Ok(())
        });
        if file.get("deformTracks").and_then(Value::as_list).is_some_and(|list| !list.is_empty()) {
            context.warn("`deformTracks` have no effect, since 2D rigs are not supported");
        }
        Ok(clip)
    }
}

impl WrittenKey {
    fn into_keyframe(self, kind: TrackKind) -> Result<Keyframe, LoadError> {
        let value = match (required(self.v, "v")?, kind) {
            (value, TrackKind::Color) => Color::from_value(&value)?.to_rgb().into(),
            (Value::Bool(flag), _) => flag.into(),
            (value, _) => {
                value.as_f64().ok_or_else(|| ValueError::new("a number as `v`", &value))?
            }
        };
        let [before, after] = [self.in_weight, self.out_weight].map(|it| it.unwrap_or(EVEN_WEIGHT));
        let key = Keyframe::new(required(self.t, "t")?, value)
            .with_tangents(self.in_tangent.unwrap_or(0.0), self.out_tangent.unwrap_or(0.0))
            .with_weights(before, after);
        Ok(if self.tangent_mode == Some(TangentMode::Constant) { key.held() } else { key })
    }
}
