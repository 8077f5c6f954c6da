//! What every editor can create.

use modoki::ecs::Record;
use modoki::model::Material;
use modoki::particles::ParticleEffect;
use modoki::scene::Edit;

use crate::json::literal;
use crate::scene_view::ViewMode;
use crate::setup::{AssetType, Template};

/// The kind, the submenu, the name and the components.
#[rustfmt::skip]
const TEMPLATES: &[[&str; 4]] = &[
    ["empty", "", "Entity", r#"{ "Transform": {} }"#],
    ["cube", "3D", "Cube", r#"{ "Transform": {}, "Renderable3DPrimitive": {} }"#],
    ["sphere", "3D", "Sphere", r#"{ "Transform": {}, "Renderable3DPrimitive": { "mesh": "sphere" } }"#],
    ["cylinder", "3D", "Cylinder", r#"{ "Transform": {}, "Renderable3DPrimitive": { "mesh": "cylinder" } }"#],
    ["cone", "3D", "Cone", r#"{ "Transform": {}, "Renderable3DPrimitive": { "mesh": "cone" } }"#],
    ["capsule", "3D", "Capsule", r#"{ "Transform": {}, "Renderable3DPrimitive": { "mesh": "capsule" } }"#],
    ["torus", "3D", "Torus", r#"{ "Transform": {}, "Renderable3DPrimitive": { "mesh": "torus" } }"#],
    ["plane", "3D", "Ground", r#"{ "Transform": { "rx": -1.5707963267948966 },
        "Renderable3DPrimitive": { "mesh": "plane", "size": 10, "color": 8421504 } }"#],
    ["camera", "3D", "Camera", r#"{ "Transform": { "y": 3, "z": 9, "rx": -0.25 },
        "Camera": { "fov": 45, "clearColor": 3162202 } }"#],
    ["environment", "3D", "Environment", r#"{ "Environment": { "hdrPath": "beef0000-0000-4000-8000-000000000001", "intensity": 0.5 } }"#],
    ["particle", "Effects", "Particles", r#"{ "Transform": {}, "ParticleEmitter": {} }"#],
    ["sound", "Effects", "Sound", r#"{ "Transform": {}, "AudioSource": {} }"#],
    ["crate", "Physics", "Crate", r#"{ "Transform": { "y": 2 }, "Renderable3DPrimitive": {}, "RigidBody3D": {}, "Collider3D": {} }"#],
    ["floor", "Physics", "Floor", r#"{ "Transform": { "y": -0.25, "sx": 10, "sy": 0.5, "sz": 10 },
        "Renderable3DPrimitive": { "color": 8421504 }, "RigidBody3D": { "bodyType": "static" }, "Collider3D": {} }"#],
    ["zone", "Physics", "Zone", r#"{ "Transform": {}, "Zone3D": {} }"#],
    ["crate2d", "Physics", "2D crate", r#"{ "Transform": {}, "Renderable2D": { "sprite": "collider" }, "RigidBody2D": {}, "Collider2D": {} }"#],
    ["floor2d", "Physics", "2D floor", r#"{ "Transform": { "y": 200 }, "Renderable2D": { "sprite": "collider", "color": 8421504 },
        "RigidBody2D": { "bodyType": "static" }, "Collider2D": { "halfW": 400, "halfH": 20 } }"#],
    ["zone2d", "Physics", "2D zone", r#"{ "Transform": { "sx": 200, "sy": 200 }, "Zone2D": { "shape": "box" } }"#],
    ["light", "Light", "Sun", r#"{ "Transform": { "y": 5, "rx": -0.95, "ry": -0.5 },
        "Light": { "intensity": 2.5, "castShadow": true } }"#],
    ["point-light", "Light", "Point light", r#"{ "Transform": { "y": 2 },
        "Light": { "lightType": "point", "intensity": 10 } }"#],
    ["spot-light", "Light", "Spot light", r#"{ "Transform": { "y": 4, "rx": -1.5707963267948966 },
        "Light": { "lightType": "spot", "intensity": 100, "penumbra": 0.3 } }"#],
    ["ambient-light", "Light", "Ambient light", r#"{ "Light": { "lightType": "ambient", "intensity": 1 } }"#],
    ["2d", "2D", "Square", r#"{ "Transform": {}, "Renderable2D": { "sprite": "square", "width": 32, "height": 32 } }"#],
    ["circle", "2D", "Circle", r#"{ "Transform": {}, "Renderable2D": { "sprite": "circle", "width": 32, "height": 32 } }"#],
    ["text2d", "2D", "Text", r#"{ "Transform": {}, "Text2D": {} }"#],
    ["camera2d", "2D", "2D camera", r#"{ "Transform": {},
        "Camera2D": { "referenceWidth": 1280, "referenceHeight": 720 } }"#],
    ["canvas2d", "2D", "Canvas", r#"{ "Canvas2D": { "referenceWidth": 1280, "referenceHeight": 720, "scaleMode": "contain" } }"#],
    ["ui", "UI", "Panel", r#"{ "RenderableUI": true, "UIAnchor": { "anchor": "center", "pivotX": 0.5, "pivotY": 0.5 },
        "UIElement": { "width": 320, "widthUnit": "px", "height": 200, "heightUnit": "px", "borderRadius": 8,
            "backgroundColor": 2109504, "backgroundOpacity": 1, "justifyContent": "center", "alignItems": "center", "gap": 12 } }"#],
    ["label", "UI", "Label", r#"{ "RenderableUI": true, "UIElement": { "text": "Label", "fontSize": 24 } }"#],
    ["button", "UI", "Button", r#"{ "RenderableUI": true, "UIAction": {}, "UIFocusable": {},
        "UIElement": { "text": "Button", "fontSize": 20, "width": 160, "widthUnit": "px", "height": 44, "heightUnit": "px",
            "borderRadius": 6, "backgroundColor": 3898070, "backgroundOpacity": 1, "justifyContent": "center", "alignItems": "center" } }"#],
];

pub(crate) fn templates() -> Vec<Template> {
    let template =
        |[kind, menu, name, text]: &[&str; 4]| Template::new(kind, menu, name, literal(text));
    TEMPLATES.iter().map(template).collect()
}

/// Other names for kinds.
pub(crate) fn kind_meant(typed: &str) -> &str {
    if typed == "primitive" { "cube" } else { typed }
}

pub(crate) fn asset_types() -> Vec<AssetType> {
    vec![
        AssetType::of::<Material>("material", ".mat.json"),
        AssetType::of::<ParticleEffect>("particle", ".particle.json"),
    ]
}

/// The default effect's fountain in pixels, with +Y down. As it is, it cannot be seen in 2D.
#[cfg(feature = "gui")]
pub(crate) fn flat_fountain() -> Record {
    literal(
        r#"{ "space": "2d", "shape": { "type": "cone", "radius": 8, "axis": { "x": 0, "y": -1, "z": 0 } },
            "startSpeed": { "min": 150, "max": 250 }, "startSize": { "min": 16, "max": 32 },
            "gravity": { "x": 0, "y": 100, "z": 0 } }"#,
    )
}

/// What a new scene starts with.
pub(crate) fn furniture(mode: ViewMode) -> Vec<Edit> {
    match mode {
        ViewMode::Space => of_kinds(&["camera", "light", "ambient-light"]),
        ViewMode::Plane => of_kinds(&["camera2d"]),
    }
}

/// What a prefab is seen by while it is open alone.
pub(crate) fn preview_lights() -> Vec<Edit> {
    of_kinds(&["light", "ambient-light"])
}

fn of_kinds(kinds: &[&str]) -> Vec<Edit> {
    let all = templates();
    let chosen = kinds.iter().filter_map(|kind| all.iter().find(|it| it.kind == *kind));
    let add = |template: &Template| {
        let mut components = template.components.clone();
        components.insert("EntityAttributes", Record::from_iter([("name", &*template.name)]));
        Edit::add(None, components)
    };
    chosen.map(add).collect()
}
