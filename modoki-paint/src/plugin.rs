use modoki_assets::{Assets, TextureLoader};
use modoki_ecs::World;
use modoki_frame::{App, FontStatus, IntoSystemConfig, Plugin, Priority};

use crate::image::SpriteLoader;
use crate::pick::PICKER;
use crate::text::{FontLoader, Fonts, ProjectFonts, set_status};
use crate::text_layout::TextLayouts;
use crate::{Camera2D, Canvas2D, DebugLines2D, Path2D, Renderable2D, SortByY, Text2D, Views2D};

/// Registers the 2D components, and the loaders of textures, sprites and fonts if the app has
/// [`Assets`]. It adds the resources [`Views2D`] and [`DebugLines2D`], and these systems:
///
/// | name | priority | does |
/// |---|---|---|
/// | `engine.debugLines2d.*` | 0, 199, 200 | drop the last tick's lines |
/// | `engine.pointer` | 51 | sends `PointerEvent`s, if the app has `Input` |
/// | `engine.fonts` | 200 | loads the project's fonts |
/// | `engine.text2d` | 300 | shapes each [`Text2D`] that has changed |
/// | `engine.views2d` | 310 | updates `Views2D`, after the UI has placed its canvases |
#[derive(Clone, Copy, Debug, Default)]
pub struct PaintPlugin;

impl Plugin for PaintPlugin {
    fn build(self, app: &mut App) {
        app.register::<Renderable2D>().register::<Path2D>().register::<Text2D>();
        app.register::<Canvas2D>().register::<Camera2D>().register::<SortByY>();
        if let Some(mut assets) = app.world_mut().resource_mut::<Assets>() {
            assets.add_loader(TextureLoader).add_loader(SpriteLoader).add_loader(FontLoader);
        }
        app.world_mut().resource_or_default::<Fonts>();
        set_status(app.world_mut(), FontStatus::Ready);
        let mut fonts = ProjectFonts::default();
        let refresh_fonts = move |world: &mut World| fonts.refresh(world);
        app.add_system(Priority::TRANSFORM, refresh_fonts.named("engine.fonts"));

        let views = Views2D::new(app.world());
        app.insert_resource(views)
            .insert_resource(TextLayouts::default())
            .insert_resource(DebugLines2D::default());
        PICKER.add_to(app);

        let clear = DebugLines2D::begin_simulation.named("engine.debugLines2d.clear");
        let keep = DebugLines2D::end_simulation.named("engine.debugLines2d.keep");
        let trim = DebugLines2D::begin_presentation.named("engine.debugLines2d.trim");
        app.add_system(Priority::TIME, clear)
            .add_system(Priority::TRANSFORM - 1, keep)
            .add_system(Priority::TRANSFORM, trim)
            .add_system(Priority::PROJECTION, TextLayouts::update.named("engine.text2d"))
            .add_system(Priority::PROJECTION + 10, update_views.named("engine.views2d"));
    }
}

fn update_views(world: &mut World) {
    world.resource_scope(|world, views: &mut Views2D| views.update(world));
}

#[cfg(test)]
mod tests {
    use modoki_ecs::Value;

    use super::*;

    /// Files leave defaults out, so a change here changes every scene.
    #[test]
    fn the_names_and_defaults_in_files_are_fixed() {
        let mut app = App::new();
        app.add_plugin(PaintPlugin);
        let defaults = |name| {
            let fields = app.world().registry().find(name).unwrap().create().read_all();
            Value::from(fields).to_string().replace('"', "")
        };
        assert_eq!(
            defaults("Renderable2D"),
            "{sprite:,material:,color:16777215,opacity:1,width:20,height:20,pivotX:0.5,pivotY:0.5,\
             keepAspect:false,tileScale:0,flipX:false,flipY:false,isVisible:true,blendMode:normal,\
             orderInLayer:0}"
        );
        assert_eq!(
            defaults("Text2D"),
            "{text:Text,font:,fontSize:32,color:16777215,opacity:1,align:center,maxWidth:0,\
             lineSpacing:1,letterSpacing:0,anchorX:0.5,anchorY:0.5,weight:0,outlineColor:0,\
             outlineWidth:0,outlineOpacity:1,glowColor:16777215,glowSize:0,glowStrength:1,\
             shadowColor:0,shadowOpacity:0,shadowOffsetX:0.05,shadowOffsetY:0.05,shadowSoftness:0,\
             orderInLayer:0,isVisible:true}"
        );
        assert_eq!(
            defaults("Path2D"),
            "{data:,fillColor:16777215,fillOpacity:1,fillRule:nonzero,strokeWidth:0,\
             strokeColor:16777215,strokeOpacity:1,lineCap:butt,lineJoin:miter,isVisible:true,\
             orderInLayer:0}"
        );
        assert_eq!(
            defaults("Camera2D"),
            "{zoom:1,referenceWidth:0,referenceHeight:0,scaleMode:contain}"
        );
        assert_eq!(defaults("Pickable"), "{dragThreshold:6}");
        assert_eq!(
            defaults("Canvas2D"),
            "{referenceWidth:1080,referenceHeight:1920,scaleMode:fitH,\
             maxReferenceWidth:0,maxReferenceHeight:0}"
        );
    }
}
