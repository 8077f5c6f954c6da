//! What most games need: `use modoki::prelude::*`.

pub use std::process::ExitCode;

#[cfg(feature = "anim")]
pub use modoki_anim::{
    Animator, ClipEntry, ClipFinished, Director, Ease, Keyframe, KeyframeClip, OnSequence,
    Timeline, Tween, TweenFinished, Tweens,
};
#[cfg(all(feature = "anim", feature = "2d"))]
pub use modoki_anim::{Flipbook, Flipbooks, SpriteAnimator};
pub use modoki_assets::Assets;
#[cfg(feature = "audio")]
pub use modoki_audio::{Audio, AudioClip, AudioListener, AudioSource, Bus, OneShot, Volumes};
// These shadow the derives of the same names in the glob below.
pub use modoki_derive::{EngineComponent as Component, EngineFieldValue as FieldValue};
pub use modoki_ecs::prelude::*;
pub use modoki_frame::{
    Action, ActionSpec, Actions, App, Axis, Crossing, DespawnAfter, GameState, IntoSystemConfig,
    Job, Jobs, Journal, Manager, ManagerSpec, NamedValues, Paused, Phase, Plugin, Priority,
    Progress, Rng, Rotate3D, Scope, Service, Store, Time, Timer, Timers, Viewport,
};
pub use modoki_input::{
    Bindings, Input, Key, MouseButton, PadAxis, PadButton, Pickable, PointerEvent, PointerEventKind,
};
#[cfg(feature = "3d")]
pub use modoki_model::{
    BloomPostFx, BoneAttachment, Camera, DebugLines3D, Environment, EnvironmentMap, Fog, Light,
    Material, MaterialInstance, MeshAsset, Model, NprPostFx, Ray, Renderable3D,
    Renderable3DPrimitive, Shape, SkeletalAnimator, SkeletalEvent, SkeletalEventKind, SkinnedModel,
    Tint, View3D,
};
#[cfg(feature = "2d")]
pub use modoki_paint::{
    Camera2D, Canvas2D, DebugLines2D, Path2D, PathData, Renderable2D, SortByY, Sprite, Text2D,
    Views2D,
};
#[cfg(feature = "particles")]
pub use modoki_particles::{Emission, ParticleEffect, ParticleEmitter, ParticleShape};
#[cfg(any(feature = "physics2d", feature = "physics3d"))]
pub use modoki_physics::{BodyType, CharacterMode, PhysicsFilter};
#[cfg(feature = "physics2d")]
pub use modoki_physics::{
    CharacterController2D, Collider2D, Collision2D, Joint2D, JointType2D, OnCollision2D, Physics2D,
    PhysicsWorld2D, Probe2D, RigidBody2D,
};
#[cfg(feature = "physics3d")]
pub use modoki_physics::{
    CharacterController3D, Collider3D, Collision3D, Joint3D, JointType3D, OnCollision3D, Physics3D,
    PhysicsWorld3D, Probe3D, RigidBody3D,
};
pub use modoki_scene::{Persistent, Prefab, SceneAssets, Scenes, SpawnPrefab};
pub use modoki_transform::glam::{DQuat, DVec2, DVec3};
pub use modoki_transform::{Poses, PosesMut, Teleports, Transform};
#[cfg(feature = "ui")]
pub use modoki_ui::{
    Anchor, Length, RenderableUi, Ui, UiAction, UiAnchor, UiBinding, UiElement, UiFocusable,
};
#[cfg(feature = "zones")]
pub use modoki_zones::{
    OnZone2D, OnZone3D, Zone2D, Zone3D, ZoneEvent, ZoneOccupant, ZoneShape2D, ZoneShape3D, Zones,
};

#[cfg(all(feature = "anim", feature = "2d", feature = "physics2d"))]
pub use crate::CharacterAnimator2D;
pub use crate::{CursorGrab, Game, Outlines, Prefs, WindowSettings};
#[cfg(not(target_family = "wasm"))]
pub use crate::{Harness, TestResult};
