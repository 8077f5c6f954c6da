use modoki_assets::{Assets, MemorySource};
use modoki_frame::{App, Plugin};
use modoki_input::{Device, Input};
use modoki_scene::ScenePlugin;
use modoki_tasks::Pool;

use crate::{Prefs, WindowSettings};

/// The components and systems of every feature that is compiled in. It needs no window or GPU.
///
/// For files, add a [`ScenePlugin`] first. Without one, the app has a source with no assets.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnginePlugin;

impl Plugin for EnginePlugin {
    fn build(self, app: &mut App) {
        if app.world().resource::<Assets>().is_none() {
            app.add_plugin(ScenePlugin::new(MemorySource::new(), Pool::new()));
        }
        app.add_plugin(modoki_input::InputPlugin)
            .insert_resource(Prefs::default())
            .insert_resource(WindowSettings::default())
            .add_text_source("inputDevice", |world| {
                world.resource().and_then(Input::device).map_or("", Device::name)
            });
        #[cfg(feature = "3d")]
        app.add_plugin(modoki_model::ModelPlugin);
        #[cfg(feature = "2d")]
        {
            use modoki_frame::{IntoSystemConfig, Priority};
            use modoki_paint::__private::{Fonts, SystemFonts};
            let hold = crate::sprite_assets::hold_sprite_assets.named("engine.spriteAssets");
            app.add_plugin(modoki_paint::PaintPlugin).add_system(Priority::PROJECTION - 1, hold);
            app.world_mut().resource_or_default::<Fonts>().set_system_fonts(SystemFonts::Installed);
        }
        #[cfg(feature = "particles")]
        app.add_plugin(modoki_particles::ParticlesPlugin);
        #[cfg(feature = "physics2d")]
        app.add_plugin(modoki_physics::PhysicsPlugin2D);
        #[cfg(all(feature = "2d", feature = "physics2d"))]
        app.add_plugin(crate::collider_sprites::draw_collider_sprites);
        #[cfg(feature = "physics3d")]
        app.add_plugin(modoki_physics::PhysicsPlugin3D);
        #[cfg(all(feature = "3d", feature = "physics3d"))]
        app.add_plugin(crate::mesh_colliders::supply_collision_meshes);
        #[cfg(feature = "zones")]
        app.add_plugin(modoki_zones::ZonesPlugin);
        app.add_plugin(crate::Outlines::add_to);
        #[cfg(feature = "ui")]
        app.add_plugin(modoki_ui::UiPlugin).add_plugin(crate::clipboard::copy_from_fields);
        #[cfg(feature = "anim")]
        app.add_plugin(modoki_anim::AnimPlugin);
        #[cfg(all(feature = "anim", feature = "2d", feature = "physics2d"))]
        app.add_plugin(crate::character_animator::animate_characters);
        #[cfg(feature = "audio")]
        app.add_plugin(modoki_audio::AudioPlugin).add_plugin(crate::sound::keep_volumes_in_prefs);
    }
}
