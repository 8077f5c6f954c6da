//! Which features of the engine a project's content needs.

use std::collections::BTreeSet;

use modoki::assets::__private::{ImageFormat, SoundFormat};
use modoki::assets::{AssetSource, Entry, EntryKind, FileError, parse_json};
use serde_json::Value as Json;

/// The components that each feature adds. Those of `ui` go by their prefix.
const COMPONENTS: [(&str, &str); 10] = [
    (
        "2d",
        "Camera2D Canvas2D Path2D Renderable2D SortByY Text2D SpriteAnimator CharacterAnimator2D",
    ),
    ("3d", "Camera Light Environment Fog BloomPostFX NPRPostFX Tint MaterialInstance ModelSource"),
    ("3d", "Renderable3D Renderable3DPrimitive SkinnedModel SkeletalAnimator BoneAttachment"),
    ("ui", "RenderableUI"),
    // The actions that play a skeleton's clips are there too.
    ("anim", "Animator Director OnSequence SpriteAnimator CharacterAnimator2D SkeletalAnimator"),
    ("audio", "AudioListener AudioSettings AudioSource"),
    ("particles", "ParticleEmitter"),
    (
        "physics2d",
        "RigidBody2D Collider2D Joint2D OnCollision2D Physics2D CharacterController2D CharacterAnimator2D",
    ),
    ("physics3d", "RigidBody3D Collider3D Joint3D OnCollision3D Physics3D CharacterController3D"),
    ("zones", "Zone2D Zone3D OnZone2D OnZone3D ZoneOccupant"),
];

pub(super) fn needed_by(
    source: &dyn AssetSource,
    assets: &[Entry],
) -> Result<BTreeSet<&'static str>, FileError> {
    let mut features = BTreeSet::new();
    for entry in assets {
        let path = entry.path();
        match entry.kind() {
            EntryKind::Audio => {
                features.insert("audio");
                let start = source.read_start(path, SoundFormat::SIGNATURE)?;
                features.extend(SoundFormat::of(&start).map(SoundFormat::feature));
            }
            EntryKind::Texture => {
                let start = source.read_start(path, ImageFormat::SIGNATURE)?;
                features.extend(ImageFormat::of(&start).and_then(ImageFormat::feature));
            }
            // Its images may be inside it.
            EntryKind::Model => features.extend(["jpeg", "webp"]),
            _ if path.to_ascii_lowercase().ends_with(".json") => {
                search(&parse_json(source.locate(path), &source.read(path)?)?, &mut features);
            }
            _ => {}
        }
    }
    // A window needs something to draw it, and particles something to draw them.
    if !features.contains("3d") {
        features.insert("2d");
    }
    Ok(features)
}

fn search(json: &Json, features: &mut BTreeSet<&'static str>) {
    match json {
        Json::Array(items) => items.iter().for_each(|item| search(item, features)),
        Json::Object(members) => {
            for (key, value) in members {
                features.extend(features_of(key));
                // A player may type anything.
                features
                    .extend((key == "elementType" && value == "input").then_some("all-scripts"));
                // An effect may be 2D with no canvas.
                features.extend((key == "space" && value == "2d").then_some("2d"));
                search(value, features);
            }
        }
        Json::String(text) => {
            features.extend(text.chars().any(|it| it > '\u{17F}').then_some("all-scripts"));
            // The actions `audio.*`, and the volumes that a slider or a label shows.
            let signs =
                [("audio", "audio"), ("data:image/jp", "jpeg"), ("data:image/webp", "webp")];
            features.extend(signs.iter().filter(|it| text.contains(it.0)).map(|it| it.1));
        }
        _ => {}
    }
}

fn features_of(component: &str) -> impl Iterator<Item = &'static str> {
    let listed =
        COMPONENTS.iter().filter(move |(_, names)| names.split(' ').any(|it| it == component));
    listed.map(|(feature, _)| *feature).chain(component.starts_with("UI").then_some("ui"))
}

#[cfg(test)]
mod tests {
    use modoki::EnginePlugin;
    use modoki::frame::App;

    use super::*;

    #[test]
    fn every_component_is_in_every_build_or_has_its_feature() {
        let mut app = App::new();
        let names = app.add_plugin(EnginePlugin).world().registry().iter().map(|it| it.name());
        let mut rest: Vec<_> = names.filter(|name| features_of(name).next().is_none()).collect();
        rest.sort_unstable();
        let core = [
            "DespawnAfter",
            "Paused",
            "Persistent",
            "Pickable",
            "PrefabInstance",
            "Rotate3D",
            "Time",
            "Transform",
        ];
        assert_eq!(rest, core);
    }
}
