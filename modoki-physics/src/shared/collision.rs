use modoki_ecs::Entity;
use modoki_frame::Phase;

use super::dim::DVector;

super::dim::named! {
    /// The event of two colliders that have met or parted. At an exit, either entity may be gone.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Collision as Collision2D or Collision3D {
        /// The entity of one collider. Use [`seen_from`](Self::seen_from) to choose which.
        pub this: Entity,
        /// The entity of the other collider.
        pub other: Entity,
        /// The entity of the body that `this` is part of, if any.
        pub this_body: Option<Entity>,
        /// The entity of the body that `other` is part of, if any.
        pub other_body: Option<Entity>,
        /// Met or parted.
        pub phase: Phase,
        /// Whether either is a sensor.
        pub is_sensor: bool,
        /// How two solids met. Sensors and exits have none.
        pub contact: Option<Contact>,
    }
}

super::dim::named! {
    /// How two solids met.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Contact as Contact2D or Contact3D {
        /// Where, in the world.
        pub point: DVector,
        /// It points out of `other`, towards `this`. So it points up for one that lands on the other.
        pub normal: DVector,
        /// How fast they were closing along the normal, in world units per second.
        pub speed: f64,
    }
}

impl Collision {
    /// Whether they have met, and not parted.
    pub fn is_enter(&self) -> bool {
        self.phase == Phase::Enter
    }

    /// The same event with `entity` as `this` or `this_body`, if it took part.
    pub fn seen_from(&self, entity: Entity) -> Option<Self> {
        self.seen_from_any(|candidate| candidate == entity)
    }

    /// The same event with an entity that passes `test` as `this` or `this_body`, if one took part.
    pub fn seen_from_any(&self, mut test: impl FnMut(Entity) -> bool) -> Option<Self> {
        [*self, self.flipped()]
            .into_iter()
            .find(|it| test(it.this) || it.this_body.is_some_and(&mut test))
    }

    fn flipped(&self) -> Self {
        Self {
            this: self.other,
            other: self.this,
            this_body: self.other_body,
            other_body: self.this_body,
            contact: self.contact.map(|contact| Contact { normal: -contact.normal, ..contact }),
            ..*self
        }
    }
}
