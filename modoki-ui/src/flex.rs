//! Lets taffy lay out the nodes where they are, with no second tree to keep in step.
//!
//! Taffy sees flows only. An anchored node is the root of a flow of its own, so moving it, or
//! changing what is in it, lays out nothing around it.

use modoki_paint::__private::{ShapedText, TextFit};
use taffy::{
    AvailableSpace, Cache, CacheTree, CoreStyle, Layout, LayoutFlexboxContainer, LayoutInput,
    LayoutOutput, LayoutPartialTree, Line, MaybeMath, MaybeResolve, NodeId, Point, RequestedAxis,
    ResolveOrZero, RunMode, Size, SizingMode, TraversePartialTree,
};

use crate::box_style::BoxStyle;
use crate::length::LONGEST;
use crate::measurements::Measurements;
use crate::node::{Label, Node};

/// Taffy's view of a node, or of its text.
pub(crate) struct FlexBox {
    pub style: BoxStyle,
    /// From the parent's border box.
    pub location: Point<f32>,
    pub size: Size<f32>,
    cache: Cache,
}

impl FlexBox {
    pub(crate) fn new(style: BoxStyle) -> Self {
        Self { style, location: Point::ZERO, size: Size::ZERO, cache: Cache::new() }
    }

    pub(crate) fn invalidate(&mut self) {
        self.cache.clear();
    }
}

/// Lays out the flow of `nodes[root]` in a parent of size `room`, and gives the root's size.
/// Where `stretched` has a length, it stands in for the root's own.
pub(crate) fn lay_out(
    nodes: &mut [Node],
    root: usize,
    room: Size<f32>,
    stretched: Size<Option<f32>>,
) -> Size<f32> {
    let style = &nodes[root].flex.style;
    let parent_size = room.map(Some);
    let min = style.min_size().maybe_resolve(parent_size, no_calc);
    let max = style.max_size().maybe_resolve(parent_size, no_calc);
    let frame = style.padding().resolve_or_zero(parent_size.width, no_calc)
        + style.border().resolve_or_zero(parent_size.width, no_calc);
    let limit = |size: Size<Option<f32>>| size.maybe_clamp(min, max).maybe_max(frame.sum_axes());

    let mut input = LayoutInput {
        run_mode: RunMode::PerformLayout,
        sizing_mode: SizingMode::InherentSize,
        axis: RequestedAxis::Both,
        known_dimensions: limit(stretched.or(style.size().maybe_resolve(parent_size, no_calc))),
        known_dimensions_are_definite: Size { width: true, height: true },
        parent_size,
        available_space: room.map(AvailableSpace::Definite),
        vertical_margins_are_collapsible: Line::FALSE,
    };
    let mut tree = FlexTree { nodes, measurements: Measurements::default() };
    let root = BoxId::Node(root).into();
    // As wide as its content, but wrapped to the room if it can be.
    if input.known_dimensions.width.is_none() {
        let mut content_width = |width| {
            let question = LayoutInput {
                run_mode: RunMode::ComputeSize,
                axis: RequestedAxis::Horizontal,
                available_space: Size { width, ..input.available_space },
                ..input
            };
            tree.compute_child_layout(root, question).size.width
        };
        let mut width = content_width(AvailableSpace::MaxContent);
        if width > room.width {
            width = content_width(AvailableSpace::MinContent).max(room.width);
        }
        input.known_dimensions = limit(Size { width: Some(width), ..input.known_dimensions });
    }
    tree.compute_child_layout(root, input).size
}

fn no_calc(_: taffy::CalcHandle, _: f32) -> f32 {
    0.0
}

#[derive(Clone, Copy)]
enum BoxId {
    Node(usize),
    LabelOf(usize),
}

impl From<BoxId> for NodeId {
    fn from(id: BoxId) -> Self {
        match id {
            BoxId::Node(index) => Self::from(index * 2),
            BoxId::LabelOf(index) => Self::from(index * 2 + 1),
        }
    }
}

impl From<NodeId> for BoxId {
    fn from(id: NodeId) -> Self {
        let id = usize::from(id);
        if id % 2 == 0 { Self::Node(id / 2) } else { Self::LabelOf(id / 2) }
    }
}

struct FlexTree<'a> {
    nodes: &'a mut [Node],
    measurements: Measurements,
}

const LABEL_EXISTS: &str = "taffy is only told of labels that exist";

impl FlexTree<'_> {
    fn label(&self, index: usize) -> &Label {
        self.nodes[index].label.as_ref().expect(LABEL_EXISTS)
    }

    fn get(&self, id: NodeId) -> &FlexBox {
        match id.into() {
            BoxId::Node(index) => &self.nodes[index].flex,
            BoxId::LabelOf(index) => &self.label(index).flex,
        }
    }

    fn get_mut(&mut self, id: NodeId) -> &mut FlexBox {
        match id.into() {
            BoxId::Node(index) => &mut self.nodes[index].flex,
            BoxId::LabelOf(index) => {
                &mut self.nodes[index].label.as_mut().expect(LABEL_EXISTS).flex
            }
        }
    }

    fn lay_out_container(&mut self, id: NodeId, mut input: LayoutInput) -> LayoutOutput {
        // A column is as tall as its content, whatever height its parent has spare.
        if input.known_dimensions.height.is_none() && !self.must_wrap(id, input) {
            input.available_space.height = AvailableSpace::MaxContent;
        }
        // Percentages in the children's margins and padding need the width to give the height.
        if input.known_dimensions.width.is_none() && input.axis != RequestedAxis::Horizontal {
            let question = LayoutInput {
                run_mode: RunMode::ComputeSize,
                axis: RequestedAxis::Horizontal,
                ..input
            };
            input.known_dimensions.width = Some(self.compute_child_layout(id, question).size.width);
            input.known_dimensions_are_definite.width = true;
        }
        taffy::compute_flexbox_layout(self, id, input)
    }

    /// Whether `input` asks for the least height of a column that overflows a height of its own.
    fn must_wrap(&mut self, id: NodeId, mut input: LayoutInput) -> bool {
        let style = &self.get(id).style;
        let height = style.size().height.maybe_resolve(input.parent_size.height, no_calc);
        let asked = style.is_wrapping_column()
            && input.run_mode == RunMode::ComputeSize
            && input.available_space.height == AvailableSpace::MinContent;
        input.available_space.height = AvailableSpace::MaxContent;
        asked && height.is_some_and(|own| self.compute_child_layout(id, input).size.height > own)
    }

    fn lay_out_leaf(&self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        taffy::compute_leaf_layout(input, &self.get(id).style, no_calc, |known, available| match id
            .into()
        {
            BoxId::Node(index) => {
                let content = self.nodes[index].flex.style.content;
                // A control can be squeezed sideways.
                let is_squeezed = available.width == AvailableSpace::MinContent;
                if is_squeezed { Size { width: 0.0, ..content } } else { content }
            }
            BoxId::LabelOf(index) => {
                let width = known.width.map_or(available.width, AvailableSpace::Definite);
                measure_text(&self.label(index).shaped, width)
            }
        })
    }
}

fn measure_text(text: &ShapedText, width: AvailableSpace) -> Size<f32> {
    let size = match width {
        AvailableSpace::MinContent => text.measure(TextFit::Narrowest),
        AvailableSpace::MaxContent => text.measure(TextFit::Widest),
        AvailableSpace::Definite(width) => {
            // Text that wraps takes all the width on offer, so that it breaks the same way again.
            let size = text.measure(TextFit::Within(width));
            size.with_x(size.x.max(width.min(text.measure(TextFit::Widest).x)))
        }
    };
    Size { width: size.x, height: size.y }
}

/// A node's label, if it has one, and then its flow.
#[derive(Default)]
struct Children<'a> {
    label: Option<BoxId>,
    flow: &'a [usize],
}

impl Iterator for Children<'_> {
    type Item = NodeId;

    fn next(&mut self) -> Option<NodeId> {
        let id =
            self.label.take().or_else(|| self.flow.split_off_first().copied().map(BoxId::Node));
        id.map(Into::into)
    }
}

impl TraversePartialTree for FlexTree<'_> {
    type ChildIter<'a>
        = Children<'a>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Children<'_> {
        let BoxId::Node(index) = parent.into() else { return Children::default() };
        let node = &self.nodes[index];
        Children { label: node.label.as_ref().map(|_| BoxId::LabelOf(index)), flow: &node.flow }
    }

    fn child_count(&self, parent: NodeId) -> usize {
        let children = self.child_ids(parent);
        usize::from(children.label.is_some()) + children.flow.len()
    }

    fn get_child_id(&self, parent: NodeId, position: usize) -> NodeId {
        let Children { label, flow } = self.child_ids(parent);
        match label {
            Some(label) if position == 0 => label.into(),
            _ => BoxId::Node(flow[position - usize::from(label.is_some())]).into(),
        }
    }
}

impl LayoutPartialTree for FlexTree<'_> {
    type CoreContainerStyle<'a>
        = &'a BoxStyle
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: NodeId) -> &BoxStyle {
        &self.get(id).style
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &Layout) {
        let flex = self.get_mut(id);
        // Sums of huge lengths can cancel to less than nothing.
        (flex.location, flex.size) = (layout.location, layout.size.f32_max(Size::ZERO));
    }

    fn compute_child_layout(&mut self, id: NodeId, mut input: LayoutInput) -> LayoutOutput {
        // Percentages of percentages would otherwise reach infinity, and then NaN.
        let longest = Size { width: LONGEST as f32, height: LONGEST as f32 };
        input.known_dimensions = input.known_dimensions.maybe_min(longest);
        input.parent_size = input.parent_size.maybe_min(longest);
        taffy::compute_cached_layout(self, id, input, |tree, id, input| {
            let mut output = match tree.child_count(id) {
                0 => tree.lay_out_leaf(id, input),
                _ => tree.lay_out_container(id, input),
            };
            output.size = output.size.f32_min(longest).f32_max(Size::ZERO);
            output
        })
    }
}

impl CacheTree for FlexTree<'_> {
    fn cache_get(&self, id: NodeId, input: &LayoutInput) -> Option<LayoutOutput> {
        let measured = || self.measurements.get(id, input).map(LayoutOutput::from_outer_size);
        self.get(id).cache.get(input).or_else(measured)
    }

    fn cache_store(&mut self, id: NodeId, input: &LayoutInput, output: LayoutOutput) {
        self.measurements.insert(id, input, output.size);
        self.get_mut(id).cache.store(input, output);
    }

    fn cache_clear(&mut self, id: NodeId) {
        self.get_mut(id).invalidate();
    }
}

impl LayoutFlexboxContainer for FlexTree<'_> {
    type FlexboxContainerStyle<'a>
        = &'a BoxStyle
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a BoxStyle
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> &BoxStyle {
        &self.get(id).style
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &BoxStyle {
        &self.get(id).style
    }
}
