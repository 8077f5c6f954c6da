//! What a new project starts with: the files in `templates/`.
//!
//! Some are named differently there, because a package leaves out a folder that has a `Cargo.toml`,
//! and git would obey the others.

/// A small playable game to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// A platformer with coins, and code that counts them.
    TwoD,
    /// A yard with coins, and code that counts them.
    #[default]
    ThreeD,
    /// A yard with things to push, and no code.
    Data,
}

/// A path in the project, and its text before the blanks are filled in.
pub(super) type File = (&'static str, &'static str);

macro_rules! text {
    ($($part:literal),+) => { include_str!(concat!("../../templates", $("/", $part),+)) };
}

macro_rules! files {
    ($folder:literal: $($path:literal $(as $stored:literal)?),+ $(,)?) => {
        &[$(($path, files!(@text $folder, $($stored,)? $path))),+]
    };
    (@text $folder:literal, $name:literal $(, $unused:literal)?) => { text!($folder, $name) };
}

const COMMON: &[File] = files! { "common":
    "project.config.json", "README.md",
    ".gitignore" as "gitignore", ".gitattributes" as "gitattributes",
};
const CODE: &[File] = files! { "code":
    "Cargo.toml" as "Cargo.toml.in",
    "src/main.rs" as "src/main.rs.in", "src/editor.rs" as "src/editor.rs.in",
};
const TWO_D: &[File] = files! { "2d":
    "src/lib.rs", "tests/first-coin.scenario.json",
    "assets/scenes/main.scene.json", "assets/prefabs/coin.prefab.json",
};
const THREE_D: &[File] = files! { "3d":
    "src/lib.rs", "tests/first-coin.scenario.json",
    "assets/scenes/main.scene.json", "assets/prefabs/coin.prefab.json",
};
const DATA: &[File] = files! { "data":
    "tests/push.scenario.json", "assets/scenes/main.scene.json",
};

impl Template {
    pub(super) const ALL: [Self; 3] = [Self::TwoD, Self::ThreeD, Self::Data];

    /// As `--template` has it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::TwoD => "2d",
            Self::ThreeD => "3d",
            Self::Data => "data",
        }
    }

    /// Whether it has a crate.
    pub(super) fn has_code(self) -> bool {
        self != Self::Data
    }

    pub(super) fn files(self) -> Vec<File> {
        match self {
            Self::TwoD => [COMMON, CODE, TWO_D].concat(),
            Self::ThreeD => [COMMON, CODE, THREE_D].concat(),
            Self::Data => [COMMON, DATA].concat(),
        }
    }

    /// A paragraph of its README.
    pub(super) fn about(self) -> &'static str {
        if self.has_code() { text!("code/about.md") } else { text!("data/about.md") }
    }

    /// The features of `modoki` that its crate has, beside sound and gamepads.
    pub(super) fn features(self) -> &'static [&'static str] {
        match self {
            Self::TwoD => &[
                "2d",
                "ui",
                "all-scripts",
                "physics2d",
                "audio",
                "ogg",
                "jpeg",
                "webp",
                "wayland",
                "watch",
            ],
            Self::ThreeD => &[
                "3d",
                "ui",
                "all-scripts",
                "physics3d",
                "audio",
                "ogg",
                "jpeg",
                "webp",
                "wayland",
                "watch",
            ],
            Self::Data => &[],
        }
    }
}
