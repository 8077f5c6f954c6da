use std::fmt;

use crate::path::strip_ending;

macro_rules! kinds {
    ($($(#[$doc:meta])* $Variant:ident $name:literal [$($ending:literal),*],)*) => {
        /// What an entry of a [`Manifest`](crate::Manifest) is, going by the file's name in any case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum EntryKind {
            $($(#[doc = concat!("`*", $ending, "`")])* $(#[$doc])* $Variant,)*
        }

        /// Each kind, with its name and its files' endings. The first ending that fits wins.
        const KINDS: &[(EntryKind, &str, &[&str])] =
            &[$((EntryKind::$Variant, $name, &[$($ending),*])),*];
    };
}

kinds! {
    /// and a plain `*.json` under a folder named `scenes`
    Scene "scene" [".scene.json"],
    Prefab "prefab" [".prefab.json"],
    Mesh "mesh" [".mesh.json"],
    /// and a plain `*.json` under a folder named `materials`
    Material "material" [".mat.json"],
    Particle "particle" [".particle.json"],
    Animation "animation" [".anim.json"],
    AnimSet "animset" [".animset.json"],
    SpriteAnim "spriteanim" [".spriteanim.json"],
    Timeline "timeline" [".timeline.json"],
    Shader "shader" [".shader.json"],
    Rig2D "rig2d" [".rig2d.json"],
    Atlas "atlas" [".atlas.json"],
    /// of a game's own
    Data "data" [".level.json", ".wave.json", ".scenario.json", ".json"],
    Model "model" [".glb", ".gltf", ".fbx"],
    Texture "texture" [".png", ".jpg", ".jpeg", ".webp"],
    Environment "environment" [".hdr", ".exr"],
    Font "font" [".ttf", ".otf", ".woff", ".woff2"],
    Audio "audio" [".mp3", ".m4a", ".aac", ".wav", ".ogg", ".flac"],
    /// A part of a texture, or the whole of one. It has no file of its own.
    Sprite "sprite" [],
    /// Any other file.
    Other "file" [],
}

impl EntryKind {
    /// The kind of the file at `path`, which is relative to the assets folder.
    pub fn of_path(path: &str) -> Self {
        let is_under = |name| path.rsplit('/').skip(1).any(|it| it.eq_ignore_ascii_case(name));
        match ending_of(path) {
            Some((_, ".json")) if is_under("scenes") => Self::Scene,
            Some((_, ".json")) if is_under("materials") => Self::Material,
            found => found.map_or(Self::Other, |(kind, _)| kind),
        }
    }

    /// The [`AssetKind::NAME`](modoki_ecs::AssetKind::NAME) that asks for it, such as `material`.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// Whether a reference of the kind `wanted` may point at it. A game's own kinds take any file.
    pub(crate) fn serves_as(self, wanted: &str) -> bool {
        match KINDS.iter().find(|(_, name, _)| *name == wanted).map(|&(kind, ..)| kind) {
            None | Some(Self::Other | Self::Data) => self != Self::Sprite,
            Some(Self::Sprite) => matches!(self, Self::Sprite | Self::Texture),
            Some(kind) => kind == self,
        }
    }
}

impl fmt::Display for EntryKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn ending_of(path: &str) -> Option<(EntryKind, &'static str)> {
    let mut all = KINDS.iter().flat_map(|&(kind, _, ends)| ends.iter().map(move |&it| (kind, it)));
    all.find(|(_, ending)| strip_ending(path, ending).is_some())
}

pub(crate) fn without_ending(path: &str) -> &str {
    &path[..path.len() - ending_of(path).map_or(0, |(_, ending)| ending.len())]
}

pub(crate) fn looks_like_path(text: &str) -> bool {
    text.contains(['/', '\\']) || ending_of(text).is_some()
}
