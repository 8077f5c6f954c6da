//! Hovering, clicking and dragging entities. The layers that show them say what is where.

use glam::{DVec2, DVec3};
use modoki_ecs::{Component, Entity, Setters, World};
use modoki_frame::{App, IntoSystemConfig, Priority};

use crate::{Input, Pointer};

/// Makes an entity the subject of [`PointerEvent`]s, where it is drawn.
///
/// Entities without it do not stand in the pointer's way.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "Input")]
#[non_exhaustive]
pub struct Pickable {
    /// How far a press moves, in logical pixels, before it is a drag and no longer a click.
    #[field(range = 0.0..)]
    pub drag_threshold: f64,
}

impl Default for Pickable {
    fn default() -> Self {
        Self { drag_threshold: 6.0 }
    }
}

/// What the mouse or a finger did to a [`Pickable`] entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerEvent {
    /// It may be gone by now.
    pub entity: Entity,
    /// What happened.
    pub kind: PointerEventKind,
    /// The finger's id, or `None` for the mouse.
    pub touch: Option<u64>,
    /// The pointer, in logical pixels of the viewport.
    pub position: DVec2,
    /// The pointer, in the entity's world.
    pub point: DVec3,
    /// For a `Drag`, how far `point` has moved since the last one or since the press. Else zero.
    pub delta: DVec3,
}

/// Every `Enter` gets a `Leave`, every `Press` a `Release` and every `DragStart` a `DragEnd`, also
/// when the entity is despawned or the window loses focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerEventKind {
    /// The mouse is now over it.
    Enter,
    /// The mouse is no longer over it.
    Leave,
    /// The left button or a finger went down on it.
    Press,
    /// That press has ended, wherever the pointer is.
    Release,
    /// That press ended over it, and was no drag.
    Click,
    /// That press has moved past the threshold.
    DragStart,
    /// The drag has moved.
    Drag,
    /// The drag has ended.
    DragEnd,
}

/// How a layer finds its entities. Positions are logical pixels of the viewport.
#[derive(Clone, Copy, Debug)]
pub struct Picker {
    /// Higher layers are asked first.
    pub layer: i32,
    /// The topmost [`Pickable`] entity at a position.
    pub pick: fn(&World, DVec2) -> Option<Entity>,
    /// The point at a position, in the world of an entity that `pick` gave. For a pointer that
    /// has moved on from where it touched the entity, it also gets the last such point.
    pub locate: fn(&World, Entity, DVec2, Option<DVec3>) -> Option<DVec3>,
}

impl Picker {
    /// The first also registers [`Pickable`] and adds the system `engine.pointer`.
    pub fn add_to(self, app: &mut App) {
        if app.world().resource::<Tracker>().is_none() {
            app.register::<Pickable>()
                .add_system(Priority::INPUT + 1, track.named("engine.pointer"));
        }
        let pickers = &mut app.world_mut().resource_or_default::<Tracker>().pickers;
        pickers.insert(pickers.partition_point(|above| above.layer > self.layer), self);
    }
}

/// Whether a UI lies between the cursor and the scene, as a resource that the UI writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CursorCover(pub bool);

#[derive(Default)]
struct Tracker {
    pickers: Vec<Picker>,
    hovered: Option<Contact>,
    grips: Vec<Grip>,
    events: Vec<PointerEvent>,
}

/// A pointer and an entity.
#[derive(Clone, Copy)]
struct Contact {
    entity: Entity,
    picker: Picker,
    touch: Option<u64>,
    position: DVec2,
    point: DVec3,
}

impl Contact {
    fn moved_to(self, world: &World, position: DVec2) -> Self {
        // Rounding must not make a drag of a pointer that is still.
        let moved = (self.picker.locate)(world, self.entity, position, Some(self.point));
        let has_moved = |to: &DVec3| !to.abs_diff_eq(self.point, 1e-12 * (1.0 + to.length()));
        Self { position, point: moved.filter(has_moved).unwrap_or(self.point), ..self }
    }

    fn event(self, kind: PointerEventKind) -> PointerEvent {
        let Self { entity, touch, position, point, .. } = self;
        PointerEvent { entity, kind, touch, position, point, delta: DVec3::ZERO }
    }
}

/// A press that began on an entity.
struct Grip {
    /// As of the last event.
    contact: Contact,
    is_drag: bool,
}

fn track(world: &mut World) {
    world.resource_scope(|world, tracker: &mut Tracker| {
        if let Some(input) = world.resource::<Input>() {
            let is_covered = world.resource() == Some(&CursorCover(true));
            tracker.hover(world, input.mouse_position().filter(|_| !is_covered));
            let mouse = Some(input.pointer()).filter(|pointer| pointer.touch.is_none());
            let pointers = || mouse.iter().chain(input.touches());
            pointers().for_each(|pointer| tracker.follow(world, pointer));
            tracker.drop_grips(|contact| {
                let is_held = pointers().any(|it| it.held && it.touch == contact.touch);
                !(is_held
                    && world.has::<Pickable>(contact.entity)
                    && world.is_active(contact.entity))
            });
        }
        tracker.events.drain(..).for_each(|event| world.send_event(event));
    });
}

impl Tracker {
    fn contact_at(&self, world: &World, touch: Option<u64>, position: DVec2) -> Option<Contact> {
        self.pickers.iter().find_map(|&picker| {
            let entity = (picker.pick)(world, position)?;
            let point = (picker.locate)(world, entity, position, None).unwrap_or_default();
            Some(Contact { entity, picker, touch, position, point })
        })
    }

    fn hover(&mut self, world: &World, mouse: Option<DVec2>) {
        let now = mouse.and_then(|position| self.contact_at(world, None, position));
        let before = std::mem::replace(&mut self.hovered, now);
        if before.map(|it| it.entity) != now.map(|it| it.entity) {
            let left = before.map(|it| it.moved_to(world, mouse.unwrap_or(it.position)));
            self.events.extend(left.map(|it| it.event(PointerEventKind::Leave)));
            self.events.extend(now.map(|it| it.event(PointerEventKind::Enter)));
        }
    }

    fn follow(&mut self, world: &World, pointer: &Pointer) {
        if pointer.pressed {
            // If an earlier press still has a grip, it ended in this tick.
            self.carry(world, &Pointer { position: pointer.origin, held: false, ..*pointer });
            if let Some(contact) = self.contact_at(world, pointer.touch, pointer.origin) {
                self.events.push(contact.event(PointerEventKind::Press));
                self.grips.push(Grip { contact, is_drag: false });
            }
        }
        self.carry(world, pointer);
    }

    /// Moves the pointer's grip, if it has one, and ends it if the pointer is up.
    fn carry(&mut self, world: &World, pointer: &Pointer) {
        let is_its = |contact: &Contact| contact.touch == pointer.touch;
        let Some(grip) = self.grips.iter_mut().find(|grip| is_its(&grip.contact)) else { return };
        let now = grip.contact.moved_to(world, pointer.position);
        let Some(pickable) = world.get::<Pickable>(now.entity) else { return };
        // Until it is a drag, the contact stays where the press began.
        if !grip.is_drag && now.position.distance(grip.contact.position) > pickable.drag_threshold {
            grip.is_drag = true;
            self.events.push(grip.contact.event(PointerEventKind::DragStart));
        }
        let delta = now.point - grip.contact.point;
        if grip.is_drag && delta != DVec3::ZERO {
            self.events.push(PointerEvent { delta, ..now.event(PointerEventKind::Drag) });
        }
        if grip.is_drag || !pointer.held {
            grip.contact = now;
        }
        if !pointer.held {
            let may_click = !grip.is_drag && !pointer.cancelled;
            self.drop_grips(is_its);
            let under = self.contact_at(world, now.touch, now.position);
            let clicked = under.filter(|under| may_click && under.entity == now.entity);
            self.events.extend(clicked.map(|it| it.event(PointerEventKind::Click)));
        }
    }

    fn drop_grips(&mut self, has_ended: impl Fn(&Contact) -> bool) {
        for grip in self.grips.extract_if(.., |grip| has_ended(&grip.contact)) {
            self.events.extend(grip.is_drag.then(|| grip.contact.event(PointerEventKind::DragEnd)));
            self.events.push(grip.contact.event(PointerEventKind::Release));
        }
    }
}
