//! Turns a dragged box back into the fields of a UI node. It knows no egui.

use modoki::ecs::{Entity, FieldValue, Record, World};
use modoki::glam::DVec2;
use modoki::paint::__private::viewport_rect;
use modoki::paint::Rect;
use modoki::ui::__private::{anchor_shares, pixels_per_unit, room_of};
use modoki::ui::{Anchor, Length, UiAnchor, UiElement, UiLayout, Unit};

use super::gizmo::{round_to, tidy};

/// How far from an edge it can still be grabbed, in points.
const GRIP: f64 = 5.0;

/// Which edges are held: for each axis, the near and the far one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edges(pub(super) [[bool; 2]; 2]);

impl Edges {
    pub(super) const ALL: Self = Self([[true; 2]; 2]);

    /// The edge or the corner of `rect` that is at `at`.
    pub(super) fn at(rect: Rect, at: DVec2) -> Option<Self> {
        let held = [0, 1].map(|axis| {
            // A small box keeps a middle to move it by.
            let inward = GRIP.min(rect.size()[axis] / 4.0);
            [at[axis] < rect.min()[axis] + inward, at[axis] >= rect.max()[axis] - inward]
        });
        (rect.inset(-GRIP).contains(at) && held != [[false; 2]; 2]).then_some(Self(held))
    }

    /// How far the near and the far corner of `rect` go, when the held edges land on a multiple of
    /// `step`. Edges do not cross.
    pub(super) fn shifts(self, rect: Rect, by: DVec2, step: f64) -> [DVec2; 2] {
        let [x, y] = [0, 1].map(|axis| {
            let landed = |edge: DVec2| match by[axis].abs() < 0.5 {
                true => 0.0,
                false => round_to(edge[axis] + by[axis], step) - edge[axis],
            };
            let spare = (rect.size()[axis] - 1.0).max(0.0);
            match self.0[axis] {
                [true, true] => [landed(rect.min()); 2],
                [true, false] => [landed(rect.min()).min(spare), 0.0],
                [false, true] => [0.0, landed(rect.max()).max(-spare)],
                [false, false] => [0.0; 2],
            }
        });
        [0, 1].map(|corner| DVec2::new(x[corner], y[corner]))
    }
}

/// A UI node as it was when a drag began.
pub(super) struct Node {
    pub(super) rect: Rect,
    size: [Length; 2],
    anchor: Option<UiAnchor>,
    /// What its percentages are of.
    room: Rect,
    /// Where an anchor would put it from.
    pin_room: Rect,
    viewport: DVec2,
}

impl Node {
    pub(super) fn of(world: &World, entity: Entity) -> Option<Self> {
        let (layout, element) = (world.resource::<UiLayout>()?, world.get::<UiElement>(entity)?);
        let anchor = world.get::<UiAnchor>(entity).cloned();
        Some(Self {
            rect: layout.rect(entity)?,
            size: [element.width, element.height],
            room: room_of(layout, entity, anchor.is_some())?,
            pin_room: room_of(layout, entity, true)?,
            viewport: viewport_rect(world).size(),
            anchor,
        })
    }

    pub(super) fn is_in_flow(&self) -> bool {
        self.anchor.is_none()
    }

    /// The fields of `UIElement` and of `UIAnchor` that shift its corners so. Units stay as they are.
    ///
    /// A node in a flow is only sized. If it is moved whole, it is pinned where it lands.
    pub(super) fn fields(&self, [near, far]: [DVec2; 2]) -> [Record; 2] {
        let (mut element, mut pins) = (Record::new(), Record::new());
        let is_pinned_now = self.is_in_flow() && near == far && near != DVec2::ZERO;
        if is_pinned_now {
            pins.insert("anchor", Anchor::TopLeft.to_value());
            pins.insert("safeArea", false);
        }
        for (axis, [size, start, end]) in
            [["width", "left", "right"], ["height", "top", "bottom"]].into_iter().enumerate()
        {
            let (near, far, length) = (near[axis], far[axis], self.size[axis]);
            let mut is_sized = near != far;
            if let Some(anchor) = &self.anchor {
                let offsets = [[anchor.left, anchor.right], [anchor.top, anchor.bottom]][axis];
                let shifts = match anchor_shares(anchor.anchor)[axis] {
                    None => {
                        is_sized = false;
                        [near, -far]
                    }
                    Some(share) => {
                        let shift = near + anchor.pivot[axis] * (far - near);
                        let is_from_end =
                            offsets[0].value == 0.0 && (offsets[1].value != 0.0 || share == 1.0);
                        if is_from_end { [0.0, -shift] } else { [shift, 0.0] }
                    }
                };
                for ((name, offset), shift) in [start, end].into_iter().zip(offsets).zip(shifts) {
                    if shift != 0.0 {
                        let pixels = offset.value * self.unit(offset.unit, axis) + shift;
                        self.write(&mut pins, name, offset, axis, pixels);
                    }
                }
            } else if is_pinned_now {
                let pixels = self.rect.min()[axis] + near - self.pin_room.min()[axis];
                self.write(&mut pins, start, UiAnchor::default().left, axis, pixels);
                // Out of the flow, nothing would stretch it.
                is_sized = length.value == 0.0;
            }
            if is_sized {
                let pixels = self.rect.size()[axis] + far - near;
                self.write(
                    &mut element,
                    size,
                    length,
                    axis,
                    if is_pinned_now { pixels.ceil() } else { pixels },
                );
            }
        }
        [element, pins]
    }

    fn unit(&self, unit: Unit, axis: usize) -> f64 {
        pixels_per_unit(unit, self.room.size()[axis], self.viewport)
    }

    /// A length that was unset has no unit worth keeping.
    fn write(&self, fields: &mut Record, name: &str, old: Length, axis: usize, pixels: f64) {
        let keeps_unit = old.value != 0.0 && self.unit(old.unit, axis) > 0.0;
        let unit = if keeps_unit { old.unit } else { Unit::Px };
        fields.insert(name.to_owned(), tidy(round_to(pixels / self.unit(unit, axis), 0.01)));
        if unit != old.unit {
            fields.insert(format!("{name}Unit"), unit.to_value());
        }
    }
}

#[cfg(test)]
mod tests {
    use modoki::glam::dvec2;
    use modoki::prelude::*;
    use modoki::ui::UiPlugin;

    use super::*;

    /// Drags a node that is inside a padded parent, and gives its box before and after.
    fn dragged(anchor: Option<UiAnchor>, width: Length, edges: Edges) -> ([Rect; 2], Length) {
        let mut app = App::new();
        app.add_plugin(UiPlugin);
        let outer =
            UiElement::default().with_size(800.0, 400.0).with_padding(10.0).with_border_width(4.0);
        let world = app.world_mut();
        let parent = world.spawn((RenderableUi, outer, UiAnchor::at(Anchor::Center)));
        let entity = world.spawn((
            RenderableUi,
            UiElement::default().with_size(width, 50.0),
            ChildOf(parent),
        ));
        anchor.into_iter().for_each(|anchor| world.insert(entity, anchor).unwrap());
        app.tick();

        let node = Node::of(app.world(), entity).unwrap();
        let fields = node.fields(edges.shifts(node.rect, dvec2(-30.0, 20.0), 1.0));
        let world = app.world_mut();
        if node.is_in_flow() && !fields[1].is_empty() {
            world.insert(entity, UiAnchor::default()).unwrap();
        }
        for (name, fields) in ["UIElement", "UIAnchor"].into_iter().zip(fields) {
            let info = world.registry().get(name).unwrap().clone();
            fields.iter().for_each(|(key, value)| info.write(world, entity, key, value).unwrap());
        }
        app.tick();
        let after = Node::of(app.world(), entity).unwrap();
        ([node.rect, after.rect], after.size[0])
    }

    #[test]
    fn held_edges_follow_the_pointer_and_the_others_stay_whatever_the_anchor_and_unit() {
        let anchors = [
            Anchor::Center,
            Anchor::TopLeft,
            Anchor::BottomRight,
            Anchor::TopStretch,
            Anchor::Stretch,
        ];
        let holds = [
            Edges::ALL,
            Edges([[true, false], [false, false]]),
            Edges([[false, true], [true, false]]),
        ];
        for (anchor, edges) in anchors.into_iter().flat_map(|anchor| holds.map(|it| (anchor, it))) {
            for width in [Length::px(200.0), Length::percent(25.0), Length::vw(10.0)] {
                let pinned = UiAnchor::at(anchor).with_right(Length::vw(5.0));
                let ([before, after], new_width) = dragged(Some(pinned), width, edges);
                let by = |corner: usize| {
                    dvec2(-30.0, 20.0)
                        * DVec2::from(edges.0.map(|it| f64::from(u8::from(it[corner]))))
                };
                assert!(
                    after.min().abs_diff_eq(before.min() + by(0), 0.2),
                    "{anchor:?} {edges:?} {after:?}"
                );
                assert!(
                    after.max().abs_diff_eq(before.max() + by(1), 0.2),
                    "{anchor:?} {edges:?} {after:?}"
                );
                assert_eq!(new_width.unit, width.unit);
            }
        }
    }

    #[test]
    fn a_node_in_a_flow_is_sized_in_place_or_pinned_where_it_lands() {
        let ([before, after], _) = dragged(None, Length::default(), Edges([[false, true]; 2]));
        assert_eq!(after, Rect::from_corners(before.min(), before.max() + dvec2(-30.0, 20.0)));
        let ([before, after], _) = dragged(None, Length::default(), Edges::ALL);
        assert_eq!(after, Rect { x: before.x - 30.0, y: before.y + 20.0, ..before });
    }

    #[test]
    fn edges_are_found_and_do_not_cross() {
        let rect = Rect::new(10.0, 10.0, 100.0, 8.0);
        assert_eq!(Edges::at(rect, dvec2(60.0, 14.0)), None);
        assert_eq!(Edges::at(rect, dvec2(60.0, 30.0)), None);
        let corner = Edges::at(rect, dvec2(112.0, 8.0)).unwrap();
        assert_eq!(
            corner.shifts(rect, dvec2(-500.0, 500.0), 1.0),
            [dvec2(0.0, 7.0), dvec2(-99.0, 0.0)]
        );
    }
}
