//! Dragging rows, and dropping entities, folders and prefabs on the list.

use egui::style::ScrollAnimation;
use egui::{
    Area, CursorIcon, DragAndDrop, Frame, Label, Order, Rect, Response, StrokeKind, Ui, vec2,
};
use modoki::assets::EntryKind;
use modoki::ecs::{Entity, Guid, Record, World};

use super::rows::Item;
use super::{Hierarchy, Sheet, folders};
use crate::command::Command;
use crate::gui::desk::{Desk, Dragged};
use crate::gui::entity_look::entity_name;
use crate::gui::theme::{self, ROW};
use crate::which::{Which, entity_of, guid_of};

/// How long a drag rests on a folded row before that unfolds, in seconds.
const REST: f64 = 0.7;

/// A folder of the Hierarchy that is being dragged, by its path.
struct DraggedFolder(String);

/// Where a drop goes.
#[derive(Default)]
struct Spot {
    parent: Option<Entity>,
    among: Among,
    /// For a root.
    folder: String,
}

#[derive(Clone, Copy, Default)]
enum Among {
    Before(Entity),
    After(Entity),
    #[default]
    Last,
}

impl Spot {
    fn beside(world: &World, sibling: Entity, among: fn(Entity) -> Among) -> Self {
        let parent = world.parent(sibling);
        let folder = if parent.is_none() { folders::of(world, sibling) } else { String::new() };
        Self { parent, among: among(sibling), folder }
    }

    /// The command that moves entities here.
    fn command(&self, world: &World, entities: &[Guid]) -> Command {
        let before = match (self.among, self.parent) {
            (Among::Before(sibling), _) => Some(sibling),
            (Among::After(it), Some(parent)) => {
                world.children(parent).skip_while(|own| *own != it).nth(1)
            }
            (Among::After(it), None) => world.roots().skip_while(|own| *own != it).nth(1),
            (Among::Last, _) => None,
        };
        let mut moved = entities.iter().filter_map(|guid| entity_of(world, *guid));
        let changes_folder = moved.any(|it| folders::of(world, it) != self.folder);
        Command::ReparentEntity {
            guid: None,
            guids: Some(entities.iter().copied().map(Which::from).collect()),
            parent_guid: self.parent.map(|it| guid_of(world, it).into()),
            before: before.map(|it| guid_of(world, it).into()),
            sort_order: None,
            folder: changes_folder.then(|| self.folder.clone()),
        }
    }
}

impl Hierarchy {
    /// Of the row that was pressed. In a slow frame, egui names the one that has been reached.
    pub(super) fn start_drag(&self, ui: &Ui, desk: &Desk<'_>, sheet: &Sheet) {
        let pressed = ui.input(|input| input.pointer.press_origin());
        let row =
            pressed.and_then(|it| self.rows.list.get(((it.y - sheet.top_left.y) / ROW) as usize));
        match row.map(|row| &row.item) {
            Some(Item::Entity(guid)) => {
                DragAndDrop::set_payload(ui.ctx(), Dragged::Entities(self.meant_by(desk, *guid)));
            }
            Some(Item::Folder(path)) => {
                DragAndDrop::set_payload(ui.ctx(), DraggedFolder(path.to_string()))
            }
            None => {}
        }
    }

    /// `ground` is behind the rows that are in view.
    pub(super) fn take_drop(
        &mut self,
        ui: &Ui,
        desk: &mut Desk<'_>,
        sheet: &Sheet,
        ground: &Response,
    ) {
        let context = ui.ctx();
        let (dragged, folder) = (
            DragAndDrop::payload::<Dragged>(context),
            DragAndDrop::payload::<DraggedFolder>(context),
        );
        name_at_pointer(ui, desk.editor.world(), dragged.as_deref(), folder.as_deref());
        let is_wanted = folder.is_some()
            || matches!(
                dragged.as_deref(),
                Some(Dragged::Entities(_) | Dragged::Asset { kind: EntryKind::Prefab, .. })
            );
        let pointer = context
            .pointer_interact_pos()
            .filter(|_| is_wanted && ui.rect_contains_pointer(ground.rect));
        let Some(pointer) = pointer else {
            self.rested_on = None;
            return;
        };
        scroll_near_edges(ui, ground.rect, pointer.y);
        let place = ((pointer.y - sheet.top_left.y) / ROW).max(0.0);
        self.unfold_on_rest(ui, place as usize);

        let world = desk.editor.world();
        let Some((spot, mark)) = self.spot_at(world, sheet, place) else { return };
        let is_possible = match (&folder, dragged.as_deref()) {
            (Some(folder), _) => {
                spot.parent.is_none() && !folders::is_within(&spot.folder, &folder.0)
            }
            (_, Some(Dragged::Entities(moved))) => {
                let mut above =
                    spot.parent.into_iter().flat_map(|it| world.ancestors(it).chain([it]));
                !above.any(|it| moved.contains(&guid_of(world, it)))
            }
            _ => true,
        };
        if !is_possible {
            return context.set_cursor_icon(CursorIcon::NotAllowed);
        }
        ui.painter().rect_stroke(mark, 3.0, (1.5_f32, theme::ACCENT), StrokeKind::Inside);
        if !ui.input(|input| input.pointer.primary_released()) {
            return;
        }
        DragAndDrop::clear_payload(context);
        match (folder, dragged.as_deref()) {
            (Some(folder), _) => {
                let to = folders::join(&spot.folder, folders::split(&folder.0).1);
                self.move_folder(desk, &folder.0, &to);
            }
            (_, Some(Dragged::Entities(moved))) => self.move_entities(desk, moved, &spot),
            (_, Some(Dragged::Asset { path, .. })) => instantiate(desk, path, &spot),
            _ => {}
        }
    }

    /// `place` counts rows. Also gives what to outline: a row, or the line between two.
    fn spot_at(&self, world: &World, sheet: &Sheet, place: f32) -> Option<(Spot, Rect)> {
        let (at, count) = (place as usize, self.rows.list.len());
        let line = |at: usize, depth: usize| {
            let row = sheet.row(at);
            let left = row.left() + sheet.indent(depth) + 16.0;
            Rect::from_x_y_ranges(left..=row.right(), row.top() - 1.0..=row.top() + 1.5)
        };
        let Some(row) = self.rows.list.get(at) else {
            return Some((Spot::default(), line(count, 0)));
        };
        let entity = match &row.item {
            Item::Entity(guid) => entity_of(world, *guid)?,
            Item::Folder(path) => {
                return Some((Spot { folder: path.to_string(), ..Spot::default() }, sheet.row(at)));
            }
        };
        // Matches are not listed beside their siblings, so nothing goes between them.
        let within = if self.rows.is_searching() { 0.5 } else { place.fract() };
        let first_child = world.children(entity).next().filter(|_| row.is_open == Some(true));
        Some(match (within, first_child) {
            (..0.27, _) => (Spot::beside(world, entity, Among::Before), line(at, row.depth)),
            (..0.73, _) => (Spot { parent: Some(entity), ..Spot::default() }, sheet.row(at)),
            (_, Some(child)) => {
                (Spot::beside(world, child, Among::Before), line(at + 1, row.depth + 1))
            }
            (_, None) => (Spot::beside(world, entity, Among::After), line(at + 1, row.depth)),
        })
    }

    fn unfold_on_rest(&mut self, ui: &Ui, at: usize) {
        let now = ui.input(|input| input.time);
        let folded = self.rows.list.get(at).filter(|row| row.is_open == Some(false));
        let Some(item) = folded.map(|row| row.item.clone()) else {
            self.rested_on = None;
            return;
        };
        match &self.rested_on {
            Some((same, since)) if *same == item && now - since > REST => {
                self.rows.set_open(item, true)
            }
            Some((same, _)) if *same == item => {}
            _ => self.rested_on = Some((item, now)),
        }
        ui.ctx().request_repaint();
    }

    fn move_entities(&mut self, desk: &mut Desk<'_>, moved: &[Guid], spot: &Spot) {
        // A drag that ends on the edge of its own row is a slip of the hand.
        let world = desk.editor.world();
        if let (Among::Before(it) | Among::After(it), [only]) = (spot.among, moved)
            && guid_of(world, it) == *only
        {
            return;
        }
        let roots = moved.iter().filter_map(|guid| entity_of(world, *guid));
        let left: Vec<_> = roots.map(|it| folders::of(world, it)).collect();
        if desk.run(spot.command(world, moved)).is_some() {
            left.iter().for_each(|folder| self.rows.keep_folder(folder));
            self.select(desk, moved.to_vec());
            self.cursor = moved.last().copied().map(Item::Entity);
            self.anchor = self.cursor.clone();
            self.cursor.clone().into_iter().for_each(|it| self.reveal(desk.editor, &it));
        }
    }
}

fn instantiate(desk: &mut Desk<'_>, path: &str, spot: &Spot) {
    let parent_guid = spot.parent.map(|it| guid_of(desk.editor.world(), it).into());
    let add =
        Command::InstantiatePrefab { path: path.to_owned(), parent_guid, traits: Record::new() };
    let gesture = desk.new_gesture();
    if let Some(done) = desk.run_in(gesture, add)
        && !(matches!(spot.among, Among::Last) && spot.folder.is_empty())
    {
        desk.run_in(gesture, spot.command(desk.editor.world(), &done.created));
    }
}

fn name_at_pointer(
    ui: &Ui,
    world: &World,
    dragged: Option<&Dragged>,
    folder: Option<&DraggedFolder>,
) {
    let name = match (folder, dragged) {
        (Some(folder), _) => Some(folders::split(&folder.0).1.to_owned()),
        (_, Some(Dragged::Entities(all))) => match all[..] {
            [one] => entity_of(world, one).map(|it| entity_name(world, it)),
            _ => Some(format!("{} entities", all.len())),
        },
        _ => None,
    };
    if let Some((name, pointer)) = name.zip(ui.ctx().pointer_interact_pos()) {
        let area =
            Area::new(ui.scope_id().with("dragged")).order(Order::Tooltip).interactable(false);
        area.fixed_pos(pointer + vec2(16.0, 12.0)).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| ui.add(Label::new(name).extend()));
        });
    }
}

fn scroll_near_edges(ui: &Ui, view: Rect, y: f32) {
    let depth = (view.top() + ROW - y).max(0.0) - (y - view.bottom() + ROW).max(0.0);
    if depth != 0.0 {
        let step = depth * 30.0 * ui.input(|input| input.stable_dt).min(0.05);
        ui.scroll_with_delta_animation(vec2(0.0, step), ScrollAnimation::none());
        ui.ctx().request_repaint();
    }
}
