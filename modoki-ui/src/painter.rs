//! Turns laid-out nodes into the display list.

use std::ops::Range;

use glam::DVec2;
use modoki_ecs::{Color, Entity};
use modoki_paint::__private::{
    Clip, Content, DisplayItem, DisplayList, ImageBox, Ink, Panel, RoundedRect,
};
use modoki_paint::Rect;

use crate::field::Field;
use crate::node::{Control, Node, middle};
use crate::outline::{Place, VIEWPORT};
use crate::slider::Slider;
use crate::stacking::{Layer, Stacking};
use crate::style::{Look, Touch};
use crate::tree::Tree;

pub(crate) const ACCENT: Color = Color::rgb(0x4aa3ff);
const RING_WIDTH: f64 = 2.0;
const RING_GAP: f64 = 2.0;
const NO_INK: Ink = Ink { color: Color::BLACK, opacity: 0.0 };

/// What the player's doings add to the picture.
#[derive(Default, PartialEq)]
pub(crate) struct Marks {
    pub hovered: Option<Entity>,
    pub pressed: Vec<Entity>,
    pub ringed: Option<(Entity, Color)>,
    pub caret: Option<Caret>,
}

#[derive(PartialEq)]
pub(crate) struct Caret {
    pub entity: Entity,
    pub offset: usize,
    /// The selection, or an input method's unfinished text.
    pub span: Range<usize>,
    pub is_composing: bool,
    pub is_lit: bool,
}

pub(crate) fn paint(tree: &mut Tree, marks: &Marks, list: &mut DisplayList) {
    list.restart();
    let ringed = marks.ringed.and_then(|(entity, color)| Some((tree.index_of(entity)?, color)));
    let Tree { nodes, places, stacking, .. } = tree;
    let outside = |index: usize| &stacking.inherited[places[index - 1].parent];
    for &layer in &stacking.layers {
        let (Layer::Node(index) | Layer::Thumbs(index) | Layer::EndOf(index)) = layer;
        let (inside, opacity) = (&stacking.inherited[index], nodes[index].look.opacity);
        if !inside.is_seen {
            continue;
        }
        match layer {
            Layer::Node(_) => {
                let first = list.items().len();
                paint_node(&mut nodes[index], index, places, stacking, marks, list);
                nodes[index].items = first..list.items().len();
            }
            Layer::Thumbs(_) => Brush { list, clip: inside.clip }.thumbs(&nodes[index]),
            Layer::EndOf(_) => {
                // Last in its stack, so that the node's neighbours do not cover it.
                if let Some((ringed, color)) = ringed.filter(|it| outside(it.0).stack == index) {
                    Brush { list, clip: outside(ringed).clip }.ring(&nodes[ringed], color);
                }
                if index != VIEWPORT && opacity < 1.0 {
                    list.end_group();
                }
            }
        }
    }
}

/// Paints the edited subtrees over their items. False if the list must be painted afresh.
pub(crate) fn paint_patches(tree: &mut Tree, marks: &Marks, list: &mut DisplayList) -> bool {
    let ringed = marks.ringed.and_then(|(entity, _)| tree.index_of(entity));
    let Tree { nodes, places, stacking, patches, .. } = tree;
    // A ring and thumbs are elsewhere in the list, and a node that is not seen can have a ring.
    if ringed.is_some_and(|ringed| patches.unpainted.iter().any(|it| it.contains(&ringed))) {
        return false;
    }
    let edited = patches.unpainted.iter().cloned().flatten();
    edited.filter(|&index| stacking.inherited[index].is_seen).all(|index| {
        let node = &mut nodes[index];
        node.scroll.limit == DVec2::ZERO
            && list.amend(node.items.clone(), |list| {
                paint_node(node, index, places, stacking, marks, list);
            })
    })
}

fn paint_node(
    node: &mut Node,
    index: usize,
    places: &[Place],
    stacking: &Stacking,
    marks: &Marks,
    list: &mut DisplayList,
) {
    let place = &places[index - 1];
    if node.look.opacity < 1.0 {
        list.begin_group(node.look.opacity);
    }
    Brush { list, clip: stacking.inherited[place.parent].clip }.node_box(node, place.entity, marks);
    Brush { list, clip: stacking.inherited[index].clip }.node_content(node, place, marks);
}

struct Brush<'a> {
    list: &'a mut DisplayList,
    clip: Clip,
}

impl Brush<'_> {
    fn node_box(&mut self, node: &Node, entity: Entity, marks: &Marks) {
        if !self.reaches(node.rect) {
            return;
        }
        let touch = match marks.pressed.contains(&entity) {
            true => Touch::Pressed,
            false if marks.hovered == Some(entity) => Touch::Hovered,
            false => Touch::None,
        };
        let (look, shape) = (&node.look, node.shape());
        let ((fill, tint), border_width) = (look.under(touch), look.border_width);
        if fill.opacity > 0.0 || border_width > 0.0 && look.border.opacity > 0.0 {
            self.push(Content::Panel(Panel { shape, fill, border: look.border, border_width }));
        }
        if !node.image.is_none() {
            let (sprite, shape) = (node.image.clone(), shape.inset(border_width));
            self.push(Content::Image(ImageBox { sprite, shape, mode: look.image_mode }));
        }
        tint.into_iter().for_each(|tint| self.fill(shape.rect, shape.radius, tint));
    }

    fn node_content(&mut self, node: &mut Node, place: &Place, marks: &Marks) {
        if self.clip.bounds.is_empty() {
            return;
        }
        let (look, room) = (node.look, node.content_rect());
        if place.has_canvas {
            let rect = node.inner_rect();
            self.within(rect).push(Content::Canvas { entity: place.entity, rect });
        }
        if place.has_own_knob {
            let (at, radius) = (middle(node.rect) + node.knob, node.knob_travel() / 1.5);
            self.fill(Rect::from_corners(at - radius, at + radius), radius, look.text);
        }
        let inner = node.inner_rect();
        match &mut node.control {
            Control::None => {}
            Control::Slider(slider) => self.slider(*slider, room, look.text),
            Control::Field(field) => {
                let caret = marks.caret.as_ref().filter(|caret| caret.entity == place.entity);
                let is_bare = look.fill.opacity == 0.0 && look.border_width == 0.0;
                if is_bare && node.image.is_none() {
                    self.underline(inner, faded(look.text, 0.5));
                }
                // Only the sides cut the text, so that tall letters stay whole in a tight field.
                let window = Rect { x: room.x, width: room.width, ..inner };
                self.within(window).field(field, caret, room, &look);
            }
        }
        if let Some(label) = &mut node.label {
            let origin = node.rect.min() + label.rect().min() - node.scroll.offset;
            let size = label.shaped.style().size;
            // Long words stick out sideways, so only rows above and below are left out.
            let (bounds, ink) = (self.clip.bounds, f64::from(size) * 2.0 + look.effects_reach());
            let is_near =
                origin.y - ink < bounds.max().y && origin.y + label.rect().height + ink > bounds.y;
            if is_near && (look.text.opacity > 0.0 || look.effects != Default::default()) {
                let text =
                    self.list.text_with(label.glyphs(), origin, size, look.text, look.effects);
                self.push(text);
            }
        }
    }

    fn slider(&mut self, slider: Slider, room: Rect, accent: Ink) {
        let thumb = slider.thumb(slider.value, room);
        let height = thumb.height * 0.375;
        let track = Rect { y: middle(room).y - height / 2.0, height, ..room };
        self.fill(track, height, faded(accent, 0.3));
        self.fill(Rect { width: middle(thumb).x - room.x, ..track }, height, accent);
        self.fill(thumb, thumb.width, accent);
    }

    fn field(&mut self, field: &Field, caret: Option<&Caret>, room: Rect, look: &Look) {
        if let Some(caret) = caret {
            for rect in field.boxes(caret.span.clone(), room) {
                match caret.is_composing {
                    true => self.underline(rect, look.text),
                    false => self.fill(rect, 0.0, Ink::new(ACCENT, 0.45)),
                }
            }
        }
        let ink = if field.is_empty { faded(look.text, 0.5) } else { look.text };
        let (glyphs, origin) = (field.line.glyphs(), field.origin(room));
        let text = self.list.text_with(glyphs, origin, field.style.size, ink, look.effects);
        self.push(text);
        if let Some(caret) = caret.filter(|caret| caret.is_lit) {
            self.fill(field.caret(caret.offset, room), 0.0, look.text);
        }
    }

    fn underline(&mut self, rect: Rect, ink: Ink) {
        self.fill(Rect { y: rect.max().y - 1.0, height: 1.0, ..rect }, 0.0, ink);
    }

    fn thumbs(&mut self, node: &Node) {
        for thumb in [0, 1].into_iter().filter_map(|axis| node.thumb(axis)) {
            self.fill(thumb.rect, f64::MAX, Ink::new(Color::rgb(0x888888), 0.75));
        }
    }

    fn ring(&mut self, node: &Node, color: Color) {
        let (shape, reach) = (node.shape(), RING_GAP + RING_WIDTH);
        let radius = if shape.radius > 0.0 { shape.radius + reach } else { 0.0 };
        let (shape, border) =
            (RoundedRect::new(shape.rect.inset(-reach), radius), Ink::new(color, 1.0));
        self.push(Content::Panel(Panel { shape, fill: NO_INK, border, border_width: RING_WIDTH }));
    }

    fn fill(&mut self, rect: Rect, radius: f64, fill: Ink) {
        if self.reaches(rect) {
            let shape = RoundedRect::new(rect, radius);
            self.push(Content::Panel(Panel { shape, fill, border: NO_INK, border_width: 0.0 }));
        }
    }

    fn within(&mut self, rect: Rect) -> Brush<'_> {
        Brush { list: self.list, clip: self.clip.within(RoundedRect::new(rect, 0.0)) }
    }

    fn reaches(&self, rect: Rect) -> bool {
        !rect.intersection(self.clip.bounds).is_empty()
    }

    fn push(&mut self, content: Content) {
        self.list.push(DisplayItem { content, clip: self.clip, opacity: 1.0 });
    }
}

fn faded(ink: Ink, by: f32) -> Ink {
    Ink { opacity: ink.opacity * by, ..ink }
}
