//! Gives the sprite `collider` the shape of its entity's collider, which painting cannot see.

use modoki_ecs::Warnings;
use modoki_ecs::prelude::*;
use modoki_frame::{App, IntoSystemConfig, Priority};
use modoki_paint::__private::ColliderPath;
use modoki_paint::{LineCap, LineJoin, Path2D, PathData, Renderable2D, Sprite};
use modoki_physics::Collider2D;
use modoki_transform::glam::DVec2;

const POLYLINE_WIDTH: f64 = 6.0;

pub(crate) fn draw_collider_sprites(app: &mut App) {
    app.add_system(Priority::PROJECTION - 1, shape_sprites.named("engine.colliderSprites"));
}

fn shape_sprites(
    parts: Query<(&Renderable2D, Option<&Collider2D>, Option<&ColliderPath>)>,
    renderables: Query<(Entity, &Renderable2D, Has<ColliderPath>), Changed<Renderable2D>>,
    colliders: Query<Entity, Changed<Collider2D>>,
    removed: Removed<Collider2D>,
    mut commands: Commands,
    warnings: &Warnings,
) {
    let restyled =
        renderables.iter().filter(|(_, it, has_path)| *has_path || it.sprite == Sprite::Collider);
    for entity in restyled.map(|(entity, ..)| entity).chain(&colliders).chain(&removed) {
        let Ok((renderable, collider, present)) = parts.get(entity) else { continue };
        let is_wanted = renderable.sprite == Sprite::Collider;
        if is_wanted && collider.is_none() {
            let entity = parts.hierarchy().describe(entity);
            warnings.warn(format!(
                "{entity}: the sprite `collider` needs a Collider2D, so it is not drawn"
            ));
        }
        match collider.filter(|_| is_wanted).and_then(|collider| path(renderable, collider)) {
            wanted if wanted.as_ref() == present.map(|it| &it.0) => {}
            Some(path) => _ = commands.insert(entity, ColliderPath(path)),
            None => _ = commands.remove::<ColliderPath>(entity),
        }
    }
}

fn path(renderable: &Renderable2D, collider: &Collider2D) -> Option<Path2D> {
    let contour = collider.contour()?;
    let flip =
        DVec2::from([renderable.flip_x, renderable.flip_y].map(|it| if it { -1.0 } else { 1.0 }));
    let data = PathData::polyline(contour.points.iter().map(|point| point * flip));
    Some(if contour.is_closed {
        Path2D::filled(data.close(), renderable.color).with_fill_opacity(renderable.opacity)
    } else {
        Path2D::stroked(data, renderable.color, POLYLINE_WIDTH)
            .with_stroke_opacity(renderable.opacity)
            .with_line_cap(LineCap::Round)
            .with_line_join(LineJoin::Round)
    })
}
