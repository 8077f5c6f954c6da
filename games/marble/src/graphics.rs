//! The option that gives up outlines and bloom for speed. The engine keeps the volumes by itself.

use modoki::prelude::*;

const PREF: &str = "detail";

pub(crate) fn plugin(app: &mut App) {
    let detail = app.world_mut().resource_or_default::<Prefs>().get(PREF).unwrap_or_default();
    app.add_store("graphics", Graphics { detail })
        .add_action("graphics.toggle", toggle)
        .add_projection(apply);
}

#[derive(FieldValue, Default)]
struct Graphics {
    detail: Detail,
}

#[derive(FieldValue, Clone, Copy, Default, PartialEq)]
enum Detail {
    #[default]
    Full,
    Plain,
}

fn toggle(mut graphics: ResMut<Store<Graphics>>, mut prefs: ResMut<Prefs>) {
    graphics.detail = if graphics.detail == Detail::Full { Detail::Plain } else { Detail::Full };
    prefs.set(PREF, graphics.detail);
}

fn apply(graphics: Res<Store<Graphics>>, mut effects: Query<(&mut NprPostFx, &mut BloomPostFx)>) {
    for (mut ink, mut bloom) in &mut effects {
        ink.enabled = graphics.detail == Detail::Full;
        bloom.enabled = ink.enabled;
    }
}
