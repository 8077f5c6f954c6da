//! Runs the examples in the manual as doc tests.

macro_rules! pages {
    ($($Name:ident: $path:literal),* $(,)?) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        pub struct $Name;
    )*};
}

pages! {
    Readme: "README.md",
    Frames: "docs/frames.md",
    Input: "docs/input.md",
    Assets: "docs/assets.md",
    GameLogic: "docs/game-logic.md",
    Testing: "docs/testing.md",
    Scenes: "docs/scenes.md",
    Prefabs: "docs/prefabs.md",
    Teamwork: "docs/teamwork.md",
    Loading: "docs/loading.md",
    Ui: "docs/ui.md",
    UiBindings: "docs/ui-bindings.md",
    TwoD: "docs/rendering-2d.md",
    ThreeD: "docs/rendering-3d.md",
    Materials: "docs/materials.md",
    Animation: "docs/animation.md",
    Timelines: "docs/timelines.md",
    Audio: "docs/audio.md",
    Models: "docs/models.md",
    Skeletons: "docs/skeletons.md",
    Effects: "docs/effects-3d.md",
    Particles: "docs/particles.md",
    Physics: "docs/physics.md",
    Characters: "docs/characters.md",
    Zones: "docs/zones.md",
    Editor: "docs/editor.md",
    Ecs: "docs/ecs.md",
    Transforms: "docs/transforms.md",
}
