//! Icons for what has no shape of its own.

use egui::{Color32, Shape};
use lucide_icons::Icon;
use modoki::ecs::{Entity, Tick, With, World};
use modoki::glam::{DAffine2, DVec2};
use modoki::model::{Camera, Light, LightType};
use modoki::paint::__private::canvas_to_viewport;
use modoki::paint::Canvas2D;
use modoki::transform::WorldPoses;

use super::layers::{is_drawn, layer_of};
use super::lens::Eye;
use super::pen::{Pen, color32};
use super::reaches;
use crate::editor::Editor;
use crate::gui::live_picture::Stamp;
use crate::gui::theme;

/// In points.
pub(super) const RADIUS: f64 = 11.0;
/// Of more than these, those nearest to the middle of the view are marked.
const MOST_ICONS: usize = 200;
const MOST_OUTLINES: usize = 1000;
/// A search that looks at more entities than this rests for as many frames as it owes.
const SEARCHED_A_FRAME: usize = 500;

/// The kinds after these get no icon on an entity that is drawn.
const ALWAYS_MARKED: usize = 3;
/// An entity gets the icon of the first that it has.
const KINDS: [(&str, Icon); 10] = [
    ("Camera", Icon::Video),
    ("Camera2D", Icon::Video),
    ("Light", Icon::Lightbulb),
    ("ParticleEmitter", Icon::Sparkles),
    ("AudioSource", Icon::Volume2),
    ("AudioListener", Icon::Ear),
    ("Zone3D", Icon::CircleDashed),
    ("Zone2D", Icon::CircleDashed),
    ("Collider3D", Icon::SquareDashed),
    ("Collider2D", Icon::SquareDashed),
];

/// An icon in the view.
pub(super) struct Spot {
    pub(super) entity: Entity,
    pub(super) at: DVec2,
    pub(super) icon: Icon,
    pub(super) color: Color32,
}

/// It costs nothing while only unmarked entities change.
#[derive(Default)]
pub(super) struct Markers {
    pub(super) spots: Vec<Spot>,
    pub(super) lines: Vec<Shape>,
    /// The entities that have one of the [`KINDS`], with the icons of those that need one.
    marked: Vec<(Entity, Option<Icon>)>,
    searched: Option<(Stamp, u64, Eye)>,
    frames_owed: usize,
    drawn: Option<Drawn>,
}

/// What the spots and lines were made from.
struct Drawn {
    stamp: Stamp,
    eye: Eye,
    canvases: Vec<Option<DAffine2>>,
    poses: u64,
    tick: Tick,
}

impl Markers {
    /// Once a frame. Says whether a search is still to come.
    pub(super) fn refresh(&mut self, editor: &Editor, stamp: Stamp, eye: Eye) -> bool {
        let world = editor.world();
        let last = self.searched.filter(|(last, ..)| last.is_of_same_world(stamp));
        let is_behind = last.is_none_or(|(_, structure, seen)| {
            (structure, seen) != (world.structure_version(), eye)
        });
        let is_resting = self.frames_owed > 0 && last.is_some();
        self.frames_owed = self.frames_owed.saturating_sub(1);
        if is_behind && !is_resting {
            self.search(editor, eye);
            (self.searched, self.drawn) = (Some((stamp, world.structure_version(), eye)), None);
        }

        let canvases = world.query_filtered::<Entity, With<Canvas2D>>();
        let canvases = canvases.iter().map(Some).chain([None]).filter(|_| eye.is_flat());
        let canvases: Vec<_> = canvases.map(|canvas| canvas_to_viewport(world, canvas)).collect();
        let Some(poses) = world.resource::<WorldPoses>() else { return false };
        let is_current = self.drawn.as_ref().is_some_and(|drawn| {
            let mut kinds = KINDS.iter().filter_map(|(name, _)| world.registry().get(name));
            let has_moved =
                || self.marked.iter().any(|&(it, _)| poses.moved_since(it, drawn.poses));
            (drawn.eye, &drawn.canvases) == (eye, &canvases)
                && drawn.stamp.has_same_assets(stamp)
                && !kinds.any(|info| info.changed_since(world, drawn.tick))
                && (drawn.poses == poses.version() || !has_moved())
        });
        if !is_current {
            let mut pen = Pen::new(eye.area);
            self.marked.iter().for_each(|&(it, _)| reaches::draw(&mut pen, world, eye, it, false));
            (self.lines, self.spots) = (pen.shapes, self.spots_in_view(world, eye));
        }
        self.drawn =
            Some(Drawn { stamp, eye, canvases, poses: poses.version(), tick: world.checkpoint() });
        is_behind && is_resting
    }

    fn search(&mut self, editor: &Editor, eye: Eye) {
        let world = editor.world();
        let (mut found, has_3d) = (Vec::new(), !world.query::<&Camera>().is_empty());
        for (rank, (name, _)) in KINDS.iter().enumerate() {
            let info = world.registry().get(name);
            info.into_iter()
                .for_each(|info| info.for_each(world, |entity, _| found.push((entity, rank))));
        }
        self.frames_owed = found.len() / SEARCHED_A_FRAME;
        let icon_of = |entity, rank: usize| {
            (rank < ALWAYS_MARKED || !is_drawn(world, entity)).then_some(KINDS[rank].1)
        };
        // What fits both layers is marked in 2D only in a 2D game.
        let belongs = |it| !(eye.is_flat() && has_3d && layer_of(world, it).is_none());
        found.retain(|&(it, rank)| {
            let is_wanted = eye.view.shows_colliders || icon_of(it, rank).is_some();
            is_wanted && world.is_active(it) && !editor.is_preview(it) && belongs(it)
        });
        found.sort_unstable_by_key(|&(entity, rank)| (entity.id(), rank));
        found.dedup_by_key(|(entity, _)| *entity);

        let all = found.into_iter().map(|(entity, rank)| (entity, icon_of(entity, rank)));
        let (icons, outlines): (Vec<_>, Vec<_>) = all.partition(|(_, icon)| icon.is_some());
        let middle = eye.area.min() + eye.area.size() / 2.0;
        let distance =
            |it| place_of(world, eye, it).map_or(f64::INFINITY, |at| at.distance(middle));
        self.marked.clear();
        for (mut group, most) in [(icons, MOST_ICONS), (outlines, MOST_OUTLINES)] {
            if group.len() > most {
                group.sort_by_cached_key(|&(entity, _)| distance(entity).to_bits());
            }
            self.marked.extend(group.into_iter().take(most));
        }
    }

    fn spots_in_view(&self, world: &World, eye: Eye) -> Vec<Spot> {
        let spot = |&(entity, icon): &(Entity, Option<Icon>)| {
            let (icon, at) = (
                icon?,
                place_of(world, eye, entity).filter(|at| eye.area.inset(-RADIUS).contains(*at))?,
            );
            let light = world.get::<Light>(entity);
            let icon = match light.map(|light| light.light_type) {
                Some(LightType::Directional) => Icon::Sun,
                Some(LightType::Spot) => Icon::Spotlight,
                Some(LightType::Ambient) => return None,
                _ => icon,
            };
            let color =
                light.map_or(theme::TEXT, |it| color32(it.color).lerp_to_gamma(theme::ACCENT, 0.4));
            Some(Spot { entity, at, icon, color })
        };
        self.marked.iter().filter_map(spot).collect()
    }
}

fn place_of(world: &World, eye: Eye, entity: Entity) -> Option<DVec2> {
    let position = world.resource::<WorldPoses>()?.position(entity)?;
    eye.lens_of(world, entity)?.project(position)
}
