//! Which colliders touch. Whoever sees them meet, and however they part, a pair enters once and
//! exits once.

use modoki_ecs::{Entity, FieldValue, Record, World};
use modoki_frame::__private::{Pairs, Party};
use modoki_frame::{Journal, Phase};

use super::colliders::{body_entity_of, entity_of};
use super::collision::{Collision, Contact};
use super::dim::rapier::geometry::{Collider, ColliderSet};
use super::dim::{OnCollision, widen};
use super::hooks::{Impact, Meeting};
use super::simulation::Units;
use crate::JournalContacts;

/// Who says that two colliders touch. The solver does not see what a character stands on, because of
/// the gap that the character keeps.
#[derive(Clone, Copy)]
pub(super) enum Witness {
    Solver,
    /// The character that is the first of the two.
    Character,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// The lower entity is first.
    touches: Pairs<Touch>,
    news: Vec<([Party; 2], Collision)>,
    partners: Vec<Entity>,
}

struct Touch {
    parties: [Party; 2],
    exit: Collision,
    /// One bit for the solver, and one for each side as a character.
    witnesses: u8,
}

/// The pair's key, and the witness's bit.
fn entry(this: Entity, other: Entity, witness: Witness) -> (Entity, Entity, u8) {
    let bit = match witness {
        Witness::Solver => 1,
        Witness::Character => 2 << u8::from(this < other),
    };
    (this.min(other), this.max(other), bit)
}

impl Ledger {
    pub(super) fn partners(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.touches.before(entity).chain(self.touches.after(entity))
    }

    pub(super) fn take(
        &mut self,
        world: &World,
        colliders: &ColliderSet,
        meeting: Meeting,
        units: Units,
    ) {
        // One that has been removed had its exits then.
        let [Some(this), Some(other)] = meeting.colliders.map(|it| colliders.get(it)) else {
            return;
        };
        match meeting.is_enter {
            true => self.hold(world, [this, other], Witness::Solver, meeting.impact, units),
            false => self.release(entity_of(this), entity_of(other), Witness::Solver),
        }
    }

    pub(super) fn hold(
        &mut self,
        world: &World,
        [mut this, mut other]: [&Collider; 2],
        witness: Witness,
        impact: Option<Impact>,
        units: Units,
    ) {
        let (low, high, bit) = entry(entity_of(this), entity_of(other), witness);
        if let Some(touch) = self.touches.get_mut(low, high) {
            touch.witnesses |= bit;
            return;
        }
        let is_sensor = this.is_sensor() || other.is_sensor();
        if is_sensor && !this.is_sensor() {
            std::mem::swap(&mut this, &mut other);
        }
        let enter = Collision {
            this: entity_of(this),
            other: entity_of(other),
            this_body: body_entity_of(this),
            other_body: body_entity_of(other),
            phase: Phase::Enter,
            is_sensor,
            contact: impact.filter(|_| !is_sensor).map(|Impact { point, normal, speed }| Contact {
                point: units.to_world(point),
                normal: widen(normal),
                speed: f64::from(speed) * units.0,
            }),
        };
        let parties = [enter.this, enter.other].map(|it| Party::new::<OnCollision>(world, it));
        self.news.push((parties.clone(), enter));
        let exit = Collision { phase: Phase::Exit, contact: None, ..enter };
        self.touches.insert(low, high, Touch { parties, exit, witnesses: bit });
    }

    fn release(&mut self, this: Entity, other: Entity, witness: Witness) {
        let (low, high, bit) = entry(this, other, witness);
        if let Some(touch) = self.touches.get_mut(low, high) {
            touch.witnesses &= !bit;
            if touch.witnesses == 0 {
                self.end(low, high);
            }
        }
    }

    /// A character no longer vouches for the partners that fail `is_kept`.
    pub(super) fn release_unless(&mut self, character: Entity, is_kept: impl Fn(Entity) -> bool) {
        self.for_each_partner(character, |this, other| {
            if !is_kept(other) {
                this.release(character, other, Witness::Character);
            }
        });
    }

    pub(super) fn release_all(&mut self, entity: Entity) {
        self.for_each_partner(entity, |this, other| this.end(entity.min(other), entity.max(other)));
    }

    fn for_each_partner(&mut self, entity: Entity, mut visit: impl FnMut(&mut Self, Entity)) {
        let mut partners = std::mem::take(&mut self.partners);
        partners.extend(self.partners(entity));
        partners.drain(..).for_each(|other| visit(self, other));
        self.partners = partners;
    }

    fn end(&mut self, low: Entity, high: Entity) {
        self.news.extend(self.touches.remove(low, high).map(|touch| (touch.parties, touch.exit)));
    }

    /// Gives the news to the journal, as events and as actions.
    pub(super) fn report(&mut self, world: &mut World) {
        let journals_contacts = world.resource().is_some_and(|it: &JournalContacts| it.enabled);
        for (parties, collision) in self.news.drain(..) {
            record(world, &parties, collision, journals_contacts);
            parties[0].raise::<OnCollision>(world, collision.other, collision.phase);
            parties[1].raise::<OnCollision>(world, collision.this, collision.phase);
        }
    }

    /// It raises no action, as the handlers that saw the enters went with the scene.
    pub(super) fn leave_scene(&mut self, world: &mut World) {
        let exits = self.touches.drain().map(|touch| (touch.parties, touch.exit));
        for (parties, collision) in self.news.drain(..).chain(exits) {
            record(world, &parties, collision, false);
        }
    }
}

fn record(
    world: &mut World,
    [this, other]: &[Party; 2],
    collision: Collision,
    journals_contacts: bool,
) {
    world.send_event(collision);
    let Some(mut journal) = world.resource_mut::<Journal>().filter(|it| it.capacity() > 0) else {
        return;
    };
    let (kind, keys) = if collision.is_sensor {
        ("@sensor", ["sensor", "other"])
    } else {
        ("@collision", ["a", "b"])
    };
    let sides = || keys.into_iter().zip([this.label(), other.label()]);
    journal.record(kind, Record::from_iter(sides().chain([("phase", collision.phase.to_value())])));
    if let Some(Contact { point, normal, speed }) = collision.contact.filter(|_| journals_contacts)
    {
        let details =
            [("point", point.to_value()), ("normal", normal.to_value()), ("speed", speed.into())];
        journal.record("@contact", Record::from_iter(sides().chain(details)));
    }
}
