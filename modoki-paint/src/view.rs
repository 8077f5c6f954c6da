//! How each canvas, and the window, is seen.

use glam::{DAffine2, DMat2, DVec2};
use modoki_ecs::{Active, Entity, EntityMap, World};
use modoki_frame::Viewport;
use modoki_transform::__private::BlendedPoses;

use crate::canvas::CanvasFit;
use crate::clip::Clip;
use crate::display_list::DisplayList;
use crate::placement::{bounds_of, flatten};
use crate::tree_order::painting_order;
use crate::{Camera2D, Canvas2D, Rect};

/// Converts between the 2D world of a canvas, or of the window, and logical viewport pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View2D {
    to_screen: DAffine2,
    space: Rect,
}

impl View2D {
    /// Where a point of the world is seen.
    pub fn world_to_screen(&self, point: DVec2) -> DVec2 {
        self.to_screen.transform_point2(point)
    }

    /// The point of the world that is seen at `position`, such as the pointer's.
    pub fn screen_to_world(&self, position: DVec2) -> DVec2 {
        self.to_screen.matrix2.inverse() * (position - self.to_screen.translation)
    }

    /// The least upright part of the world that holds all that is in view.
    pub fn visible_rect(&self) -> Rect {
        bounds_of(self.space, &self.to_screen.inverse())
    }
}

/// The resource with the [`View2D`] of the window and of each canvas, as of the last tick.
#[derive(Debug)]
pub struct Views2D(pub(crate) Surfaces);

impl Views2D {
    /// The view of the entities that are under no canvas.
    pub fn window(&self) -> View2D {
        self.0.list[0].view()
    }

    /// The view of the entities under `canvas`, unless it is hidden or has no `Canvas2D`.
    pub fn canvas(&self, canvas: Entity) -> Option<View2D> {
        self.0.of(Some(canvas)).map(Surface::view)
    }

    pub(crate) fn new(world: &World) -> Self {
        let mut views = Self(Surfaces::default());
        views.update(world);
        views
    }

    pub(crate) fn update(&mut self, world: &World) {
        self.0.update(world, viewport_rect(world), &BlendedPoses::new(world, 1.0));
    }
}

/// The world's [`Viewport`], in logical pixels.
pub fn viewport_rect(world: &World) -> Rect {
    let viewport = world.resource::<Viewport>().copied().unwrap_or_default();
    Rect::new(0.0, 0.0, viewport.width, viewport.height)
}

/// A canvas that shows, or the window.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// `None` stands for the window.
    pub canvas: Option<Entity>,
    /// Takes a position to logical pixels.
    pub positions: DAffine2,
    /// Takes an offset from a position. It differs from `positions` only under `ScaleMode::Fill`.
    pub shapes: DMat2,
    /// Where it may show.
    pub clip: Clip,
    /// Whether the display list places it. If not, it is behind all of the list.
    pub is_listed: bool,
    space: Rect,
    fit: CanvasFit,
    camera: Option<Entity>,
}

impl Surface {
    fn new(canvas: Option<Entity>, fit: CanvasFit, space: Rect, clip: Option<Clip>) -> Self {
        Self {
            canvas,
            positions: DAffine2::from_scale_angle_translation(fit.position_scale, 0.0, fit.origin),
            shapes: DMat2::IDENTITY * fit.shape_scale,
            clip: clip.unwrap_or(Clip::new(space)),
            is_listed: clip.is_some(),
            space,
            fit,
            camera: None,
        }
    }

    /// Takes the own space of an entity with this world pose to logical pixels.
    pub fn place(&self, pose: &DAffine2) -> DAffine2 {
        let translation = self.positions.transform_point2(pose.translation);
        DAffine2::from_mat2_translation(self.shapes * pose.matrix2, translation)
    }

    pub(crate) fn view(&self) -> View2D {
        View2D { to_screen: self.positions, space: self.space }
    }

    fn look_through(&mut self, camera: &Camera2D, pose: Option<DAffine2>) {
        if self.canvas.is_none() {
            let design = Canvas2D::default().with_reference_size(camera.reference_size);
            self.fit = CanvasFit::new(&design.with_scale_mode(camera.scale_mode), self.space);
        }
        let (fit, middle) = (self.fit, self.space.min() + self.space.size() / 2.0);
        let target = pose.map_or((middle - fit.origin) / fit.position_scale, |it| it.translation);
        // The y axis, so that a camera under a character that is mirrored stays upright.
        let down = pose.map_or(DVec2::Y, |pose| pose.matrix2.y_axis.normalize_or(DVec2::Y));
        let zoom = if camera.zoom > 0.0 { camera.zoom.clamp(1e-9, 1e9) } else { 1.0 };
        let lens = DMat2::from_cols(-down.perp(), down).transpose() * zoom;
        let matrix = DMat2::from_diagonal(fit.position_scale) * lens;
        self.positions = DAffine2::from_mat2_translation(matrix, middle - matrix * target);
        self.shapes = lens * fit.shape_scale;
    }
}

/// The window and the canvases that show, back to front.
#[derive(Debug, Default)]
pub struct Surfaces {
    list: Vec<Surface>,
    places: EntityMap<usize>,
}

impl Surfaces {
    /// Takes time for each canvas and camera, and none for what they show.
    pub fn update(&mut self, world: &World, window: Rect, poses: &BlendedPoses<'_>) {
        for canvas in self.list.drain(..).filter_map(|surface| surface.canvas) {
            self.places.remove(canvas);
        }
        self.list.push(Surface::new(None, CanvasFit::unscaled(window.min()), window, None));
        let list = world.resource::<DisplayList>();
        for (entity, canvas) in world.query_filtered::<(Entity, &Canvas2D), Active>() {
            if !list.is_some_and(|list| list.places_canvas(world, entity)) {
                self.list.push(Surface::new(
                    Some(entity),
                    CanvasFit::new(canvas, window),
                    window,
                    None,
                ));
            }
        }
        self.list[1..].sort_unstable_by(|a, b| match a.canvas.zip(b.canvas) {
            Some((a, b)) => painting_order(world, a, b),
            None => std::cmp::Ordering::Equal,
        });
        for (entity, rect, clip) in list.into_iter().flat_map(DisplayList::canvases) {
            let fit = world.get(entity).map(|canvas| CanvasFit::new(canvas, rect));
            self.list.extend(fit.map(|fit| Surface::new(Some(entity), fit, rect, Some(*clip))));
        }
        for (place, canvas) in (0..).zip(self.list.iter().map(|surface| surface.canvas)) {
            canvas.map(|canvas| self.places.insert(canvas, place));
        }
        self.aim(world, poses);
    }

    fn aim(&mut self, world: &World, poses: &BlendedPoses<'_>) {
        for (entity, _) in world.query_filtered::<(Entity, &Camera2D), Active>() {
            let Some(place) = self.place_of(canvas_of(world, entity)) else { continue };
            let chosen = &mut self.list[place].camera;
            if chosen.is_none_or(|chosen| world.hierarchy().compare(entity, chosen).is_lt()) {
                *chosen = Some(entity);
            }
        }
        for surface in &mut self.list {
            if let Some(entity) = surface.camera
                && let Some(camera) = world.get(entity)
            {
                surface.look_through(camera, poses.get(entity).map(|pose| flatten(&pose)));
            }
        }
    }

    /// Lets every surface show in all of `bounds`, until the next update.
    pub fn open_to(&mut self, bounds: Rect) {
        self.list.iter_mut().for_each(|surface| surface.clip = Clip::new(bounds));
    }

    /// Back to front, starting with the window.
    pub fn all(&self) -> &[Surface] {
        &self.list
    }

    /// The surface of a canvas, or for `None` of the window.
    pub fn of(&self, canvas: Option<Entity>) -> Option<&Surface> {
        self.list.get(self.place_of(canvas)?)
    }

    fn place_of(&self, canvas: Option<Entity>) -> Option<usize> {
        canvas.map_or(Some(0), |canvas| self.places.get(canvas).copied())
    }
}

/// The entity itself or its nearest ancestor that is a canvas.
pub fn canvas_of(world: &World, entity: Entity) -> Option<Entity> {
    [entity].into_iter().chain(world.ancestors(entity)).find(|&it| world.has::<Canvas2D>(it))
}
