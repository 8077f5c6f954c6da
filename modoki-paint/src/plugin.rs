use modoki_assets::{Assets, TextureLoader};
use modoki_ecs::World;
use modoki_frame::{App, FontStatus, IntoSystemConfig, Plugin, Priority};

use crate::image::SpriteLoader;
use crate::text::{FontLoader, Fonts, ProjectFonts, set_status};
use crate::{Canvas2D, Renderable2D};

/// Registers the 2D components, so that files and tools know them, and the loaders of textures,
/// sprites and fonts if the app has [`Assets`]. The system `engine.fonts` loads the project's fonts.
#[derive(Clone, Copy, Debug, Default)]
pub struct PaintPlugin;

impl Plugin for PaintPlugin {
    fn build(self, app: &mut App) {
        app.register::<Renderable2D>().register::<Canvas2D>();
        if let Some(mut assets) = app.world_mut().resource_mut::<Assets>() {
            assets.add_loader(TextureLoader).add_loader(SpriteLoader).add_loader(FontLoader);
        }
        app.world_mut().resource_or_default::<Fonts>();
        set_status(app.world_mut(), FontStatus::Ready);
        let mut fonts = ProjectFonts::default();
        let refresh_fonts = move |world: &mut World| fonts.refresh(world);
        app.add_system(Priority::TRANSFORM, refresh_fonts.named("engine.fonts"));
    }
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
             keepAspect:false,flipX:false,flipY:false,isVisible:true,blendMode:normal,orderInLayer:0}"
        );
        assert_eq!(
            defaults("Canvas2D"),
            "{referenceWidth:1080,referenceHeight:1920,scaleMode:fitH,\
             maxReferenceWidth:0,maxReferenceHeight:0}"
        );
    }
}
