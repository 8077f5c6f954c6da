//! The components of the TypeScript engine. One that is not registered is no misspelling.

#[rustfmt::skip]
pub(super) const ORIGINAL_COMPONENTS: &[&str] = &[
    "AmbientOcclusionPostFX", "AnimationLibrary", "Animator", "AudioListener", "AudioSettings",
    "AudioSource", "Billboard3D", "BlobShadow", "BloomPostFX", "Bone", "Bone2D", "BoneAttachment",
    "Camera", "CameraFrame", "Canvas2D", "CharacterAnimator2D", "CharacterController2D",
    "CharacterController3D", "Collider2D", "Collider3D", "DepthOfFieldPostFX", "Director",
    "Environment", "FlameMesh", "FlatSprite3D", "Fog", "Frame2D", "GroupAlpha", "HapticSettings",
    "Input", "Joint2D", "Joint3D", "Light", "Mask2D", "MaterialInstance", "ModelSource",
    "NPRPostFX", "OnCollision2D", "OnCollision3D", "OnSequence", "OnZone2D", "OnZone3D",
    "ParticleEmitter", "Paused", "Persistent", "Physics2D", "Physics3D", "Renderable2D",
    "Renderable3D", "Renderable3DPrimitive", "RenderableUI", "RigidBody2D", "RigidBody3D",
    "Rotate3D", "ScreenBand", "SkeletalAnimator", "SkinnedMeshRenderer", "SkinnedModel",
    "SkinnedSprite2D", "SpriteAnimator", "Text2D", "Text3D", "TextAnimation", "Time", "Tint",
    "TouchControl", "Transform", "Transient", "UIAction", "UIAnchor", "UIBinding", "UIElement",
    "UIEntries", "UIEntry", "UIFocusable", "UIScrollView", "UISettings", "UIToggle", "VideoPlayer",
    "VignettePostFX", "Zone2D", "Zone3D", "ZoneOccupant",
];
