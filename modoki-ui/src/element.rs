use glam::DVec2;
use modoki_ecs::{AssetRef, Color, Component, Setters};
use modoki_paint::{FontFamily, FontStyle, FontWeight, ImageMode, SpriteImage, TextAlign};

use crate::keywords::*;
use crate::{Length, OptionalColor};

pub(crate) const DEFAULT_FONT_SIZE: f64 = 16.0;

/// Makes an entity that has a [`UiElement`] a UI node.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(name = "RenderableUI", category = "UI")]
pub struct RenderableUi;

/// A flexbox with a background, a border and text. It needs [`RenderableUi`] beside it.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(name = "UIElement", category = "UI")]
#[non_exhaustive]
pub struct UiElement {
    /// Includes padding and border. Zero fits the content, or stretches.
    #[field(unit, group = "Size")]
    pub width: Length,
    /// Includes padding and border. Zero fits the content, or stretches.
    #[field(unit, group = "Size")]
    pub height: Length,
    /// Zero lets the node shrink as far as its content allows.
    #[field(unit, group = "Size")]
    pub min_width: Length,
    /// Zero is no limit.
    #[field(unit, group = "Size")]
    pub max_width: Length,
    /// Zero lets the node shrink as far as its content allows.
    #[field(unit, group = "Size")]
    pub min_height: Length,
    /// Zero is no limit.
    #[field(unit, group = "Size")]
    pub max_height: Length,

    /// Room inside the top border.
    #[field(unit, group = "Spacing")]
    pub padding_top: Length,
    /// Room inside the right border.
    #[field(unit, group = "Spacing")]
    pub padding_right: Length,
    /// Room inside the bottom border.
    #[field(unit, group = "Spacing")]
    pub padding_bottom: Length,
    /// Room inside the left border.
    #[field(unit, group = "Spacing")]
    pub padding_left: Length,
    /// Room outside the top border.
    #[field(unit, group = "Spacing")]
    pub margin_top: Length,
    /// Room outside the right border.
    #[field(unit, group = "Spacing")]
    pub margin_right: Length,
    /// Room outside the bottom border.
    #[field(unit, group = "Spacing")]
    pub margin_bottom: Length,
    /// Room outside the left border.
    #[field(unit, group = "Spacing")]
    pub margin_left: Length,
    /// Room between children, and between lines of them.
    #[field(unit, group = "Spacing")]
    pub gap: Length,

    /// The axis along which children line up.
    #[field(group = "Layout")]
    pub flex_direction: FlexDirection,
    /// Whether children that do not fit start a new line.
    #[field(group = "Layout")]
    pub flex_wrap: FlexWrap,
    /// Where spare room goes along the axis.
    #[field(group = "Layout")]
    pub justify_content: JustifyContent,
    /// Where children sit across the axis.
    #[field(group = "Layout")]
    pub align_items: AlignItems,
    /// Where this node sits across its parent's axis.
    #[field(group = "Layout")]
    pub align_self: AlignSelf,
    /// This node's share of the parent's spare room.
    #[field(group = "Layout")]
    pub flex_grow: f64,
    /// How readily this node gives up room when the parent has too little.
    #[field(group = "Layout")]
    pub flex_shrink: f64,
    /// Higher paints on top. It does not change the layout.
    #[field(group = "Layout")]
    pub z_index: i32,
    /// Whether content is clipped to this node.
    #[field(group = "Layout")]
    pub overflow: Overflow,
    /// False takes this node and its subtree out of the layout.
    #[field(name = "isVisible", group = "Layout")]
    pub visible: bool,

    /// Shows only once the background's opacity is above zero.
    #[field(group = "Box")]
    pub background_color: Color,
    /// Zero paints no background.
    #[field(range = 0.0..=1.0, group = "Box")]
    pub background_opacity: f64,
    /// The radius of all four corners, in pixels.
    #[field(group = "Box")]
    pub border_radius: f64,
    /// In pixels, on all four sides.
    #[field(group = "Box")]
    pub border_width: f64,
    /// The colour of the border.
    #[field(group = "Box")]
    pub border_color: Color,
    /// The background shows through a translucent border.
    #[field(range = 0.0..=1.0, group = "Box")]
    pub border_opacity: f64,
    /// Fades this node and its subtree.
    #[field(range = 0.0..=1.0, group = "Box")]
    pub opacity: f64,

    /// Laid out before the children. It wraps between words, and breaks at newlines.
    /// A text field that has no binding keeps its value here.
    #[field(group = "Text")]
    pub text: String,
    /// The family of one of the project's fonts, or its GUID. Empty is the built-in font.
    #[field(group = "Text")]
    pub font_family: FontFamily,
    /// The height of an em. A percentage is of the default size.
    #[field(unit, group = "Text")]
    pub font_size: Length,
    /// Regular or bold.
    #[field(group = "Text")]
    pub font_weight: FontWeight,
    /// Upright or italic.
    #[field(group = "Text")]
    pub font_style: FontStyle,
    /// The colour of the text.
    #[field(group = "Text")]
    pub text_color: Color,
    /// Fades the text alone.
    #[field(range = 0.0..=1.0, group = "Text")]
    pub text_opacity: f64,
    /// Where each line sits.
    #[field(group = "Text")]
    pub text_align: TextAlign,
    /// From one baseline to the next, in pixels. Zero asks the font.
    #[field(group = "Text")]
    pub line_height: f64,
    /// Added after every letter. A percentage is of the font size.
    #[field(unit, group = "Text")]
    pub letter_spacing: Length,
    /// How text ends when it is cut short.
    #[field(group = "Text")]
    pub text_overflow: TextOverflow,
    /// Lines past this many are left out. Zero is no limit.
    #[field(group = "Text")]
    pub max_lines: u32,

    /// The colour of the shadow.
    #[field(group = "Text effects")]
    pub text_shadow_color: Color,
    /// Fades the shadow.
    #[field(range = 0.0..=1.0, group = "Text effects")]
    pub text_shadow_opacity: f64,
    /// From the text to its shadow, in pixels.
    #[field(parts(x = "textShadowOffsetX", y = "textShadowOffsetY"), group = "Text effects")]
    pub text_shadow_offset: DVec2,
    /// The shadow's blur, in pixels.
    #[field(group = "Text effects")]
    pub text_shadow_blur: f64,
    /// The colour of the outline.
    #[field(group = "Text effects")]
    pub text_stroke_color: Color,
    /// Fades the outline.
    #[field(range = 0.0..=1.0, group = "Text effects")]
    pub text_stroke_opacity: f64,
    /// The outline's width, in pixels.
    #[field(group = "Text effects")]
    pub text_stroke_width: f64,

    /// A sprite or texture, over the background.
    #[field(name = "imageSrc", group = "Image")]
    pub image: AssetRef<SpriteImage>,
    /// How the image is fitted.
    #[field(group = "Image")]
    pub image_mode: ImageMode,

    /// A plain box, a text field or a slider. The last two show no children.
    #[field(group = "Control")]
    pub element_type: ElementType,
    /// What an empty text field shows.
    #[field(group = "Control")]
    pub placeholder: String,
    /// How many characters can be typed into a text field. Zero is 10,000.
    #[field(group = "Control")]
    pub max_length: u32,
    /// A slider's lowest value.
    #[field(group = "Control")]
    pub range_min: f64,
    /// A slider's highest value.
    #[field(group = "Control")]
    pub range_max: f64,
    /// The distance between a slider's values. Zero counts as 1.
    #[field(group = "Control")]
    pub range_step: f64,
    /// The value of a slider that has no binding. With none, it shows its lowest.
    #[field(group = "Control")]
    pub range_value: Option<f64>,

    /// Dims this node and its subtree, which then take no clicks and no focus.
    #[field(name = "isDisabled", group = "Pointer")]
    pub disabled: bool,
    /// Keeps the pointer from what is behind this node, though it is no button.
    #[field(group = "Pointer")]
    pub swallow_clicks: bool,
    /// Whether a button changes its look under the pointer.
    #[field(group = "Pointer")]
    pub pointer_feedback: bool,
    /// A button's background under the pointer, in place of a faint tint.
    #[field(group = "Pointer")]
    pub hover_color: OptionalColor,
    /// A button's background while it is held, in place of a stronger tint.
    #[field(group = "Pointer")]
    pub pressed_color: OptionalColor,
}

impl Default for UiElement {
    fn default() -> Self {
        Self {
            width: Length::percent(0.0),
            height: Length::percent(0.0),
            min_width: Length::px(0.0),
            max_width: Length::px(0.0),
            min_height: Length::px(0.0),
            max_height: Length::px(0.0),
            padding_top: Length::percent(0.0),
            padding_right: Length::percent(0.0),
            padding_bottom: Length::percent(0.0),
            padding_left: Length::percent(0.0),
            margin_top: Length::percent(0.0),
            margin_right: Length::percent(0.0),
            margin_bottom: Length::percent(0.0),
            margin_left: Length::percent(0.0),
            gap: Length::px(0.0),
            flex_direction: FlexDirection::default(),
            flex_wrap: FlexWrap::default(),
            justify_content: JustifyContent::default(),
            align_items: AlignItems::default(),
            align_self: AlignSelf::default(),
            flex_grow: 0.0,
            flex_shrink: 1.0,
            z_index: 0,
            overflow: Overflow::default(),
            visible: true,
            background_color: Color::BLACK,
            background_opacity: 0.0,
            border_radius: 0.0,
            border_width: 0.0,
            border_color: Color::rgb(0x333333),
            border_opacity: 1.0,
            opacity: 1.0,
            text: String::new(),
            font_family: FontFamily::default(),
            font_size: Length::px(DEFAULT_FONT_SIZE),
            font_weight: FontWeight::default(),
            font_style: FontStyle::default(),
            text_color: Color::WHITE,
            text_opacity: 1.0,
            text_align: TextAlign::default(),
            line_height: 0.0,
            letter_spacing: Length::px(0.0),
            text_overflow: TextOverflow::default(),
            max_lines: 0,
            text_shadow_color: Color::BLACK,
            text_shadow_opacity: 1.0,
            text_shadow_offset: DVec2::ZERO,
            text_shadow_blur: 0.0,
            text_stroke_color: Color::BLACK,
            text_stroke_opacity: 1.0,
            text_stroke_width: 0.0,
            image: AssetRef::NONE,
            image_mode: ImageMode::default(),
            element_type: ElementType::default(),
            placeholder: String::new(),
            max_length: 0,
            range_min: 0.0,
            range_max: 100.0,
            range_step: 1.0,
            range_value: None,
            disabled: false,
            swallow_clicks: false,
            pointer_feedback: true,
            hover_color: OptionalColor::NONE,
            pressed_color: OptionalColor::NONE,
        }
    }
}

impl UiElement {
    /// Sets the width and the height.
    #[must_use]
    pub fn with_size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        Self { width: width.into(), height: height.into(), ..self }
    }

    /// Sets the padding on all four sides.
    #[must_use]
    pub fn with_padding(self, padding: impl Into<Length>) -> Self {
        let all = padding.into();
        Self {
            padding_top: all,
            padding_right: all,
            padding_bottom: all,
            padding_left: all,
            ..self
        }
    }

    /// Sets the margin on all four sides.
    #[must_use]
    pub fn with_margin(self, margin: impl Into<Length>) -> Self {
        let all = margin.into();
        Self { margin_top: all, margin_right: all, margin_bottom: all, margin_left: all, ..self }
    }

    /// Sets the background's colour and makes it opaque.
    #[must_use]
    pub fn with_background(self, color: Color) -> Self {
        Self { background_color: color, background_opacity: 1.0, ..self }
    }
}
