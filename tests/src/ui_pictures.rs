//! Golden images of the UI, from components to pixels.

use modoki::frame::Insets;
use modoki::gpu::Image;
use modoki::input::InputEvent;
use modoki::prelude::*;
use modoki::ui::*;

use crate::support::camera::Camera;
use crate::support::{Folder, repository};

const SLATE: Color = Color::rgb(0x2c3a52);
const AMBER: Color = Color::rgb(0xf0b040);

/// A page of 400 by 240 that wraps its children in rows.
struct Page {
    test: Harness,
    root: Entity,
    _project: Folder,
}

impl Page {
    fn new() -> Self {
        Self::in_project(Folder::with(&[]))
    }

    fn in_project(project: Folder) -> Self {
        project.write("assets/scenes/main.scene.json", r#"{ "entities": [] }"#);
        let game = Game::new("page").project(project.path("")).setup(|app| {
            app.add_action("nothing", || {});
        });
        let mut test = Harness::builder(&game).size(400, 240).start().unwrap();
        let page = node().with_background(Color::rgb(0x141a24)).with_padding(10.0).with_gap(10.0);
        let page = page.with_flex_direction(FlexDirection::Row).with_flex_wrap(FlexWrap::Wrap);
        let root = test.app_mut().world_mut().spawn((RenderableUi, page, UiAnchor::default()));
        Self { test, root, _project: project }
    }

    fn world(&mut self) -> &mut World {
        self.test.app_mut().world_mut()
    }

    fn add(&mut self, parts: impl modoki::ecs::Bundle) -> Entity {
        self.add_to(self.root, parts)
    }

    fn add_to(&mut self, parent: Entity, parts: impl modoki::ecs::Bundle) -> Entity {
        self.world().spawn((RenderableUi, ChildOf(parent), parts))
    }

    fn touch(&mut self, id: u64, entity: Entity, x: f64, y: f64) {
        let rect = self.test.step(1).unwrap().resource::<UiLayout>().unwrap().rect(entity).unwrap();
        self.test.input(InputEvent::touch_start(id, rect.x + x, rect.y + y));
    }

    #[track_caller]
    fn assert_looks_like(&mut self, name: &str) {
        let picture = Camera::new().picture(self.test.step(2).unwrap());
        assert_eq!(self.test.warnings(), [""; 0]);
        let golden = repository().join(format!("tests/goldens/ui-{name}.png"));
        modoki_gpu::testing::assert_matches_golden(&picture, golden);
    }
}

fn node() -> UiElement {
    UiElement::default()
}

fn text(text: &str) -> UiElement {
    node().with_text(text)
}

fn card(width: f64, height: f64) -> UiElement {
    node().with_size(width, height).with_background(SLATE).with_border_radius(8.0)
}

fn button(caption: &str) -> (UiElement, UiAction) {
    let look = card(120.0, 40.0).with_text(caption).with_justify_content(JustifyContent::Center);
    (look.with_text_align(TextAlign::Center), UiAction::on_click("nothing"))
}

#[test]
fn buttons_in_every_state() -> TestResult {
    let mut page = Page::new();
    page.add(button("Plain"));
    page.add((button("Hovered"), Named::new("Hovered")));
    let pressed = page.add(button("Pressed"));
    page.add((button("Focused"), UiFocusable::default()));
    let (look, action) = button("Disabled");
    page.add((look.with_disabled(true), action));
    let highlight = UiBinding::text().with_highlight_binding("screen").with_highlight_value("home");
    let highlight = highlight.with_highlight_color(AMBER).with_highlight_text_color(Color::BLACK);
    page.add((button("At {screen}"), highlight));
    let (look, action) = button("Light, pressed");
    let light =
        page.add((look.with_background(Color::WHITE).with_text_color(Color::BLACK), action));
    let (look, action) = button("Own colour");
    let own = page.add((look.with_pressed_color(Color::rgb(0xb03050)), action));
    page.test.hover("Hovered")?;
    (1..).zip([pressed, light, own]).for_each(|(id, button)| page.touch(id, button, 9.0, 9.0));
    page.test.press("navUp")?;
    page.assert_looks_like("buttons");
    Ok(())
}

#[test]
fn text_fields_and_sliders() -> TestResult {
    let mut page = Page::new();
    let field = |value: &str| {
        let look = card(185.0, 32.0).with_padding(6.0).with_border_width(1.0).with_text(value);
        look.with_element_type(ElementType::Input).with_border_color(Color::rgb(0x607090))
    };
    page.add(field("").with_placeholder("Your name"));
    page.add((field(""), Named::new("Edited")));
    page.add(field("Far too long to fit in such a field"));
    page.add(field("שלום 123").with_text_align(TextAlign::Right));
    let slider = node().with_element_type(ElementType::Range).with_align_self(AlignSelf::Center);
    page.add(slider.clone());
    page.add(slider.clone().with_range_value(65.0).with_text_color(AMBER).with_size(230.0, 24.0));
    page.add(slider.with_range_value(100.0).with_disabled(true));
    page.add(text("With no box").with_element_type(ElementType::Input).with_height(24.0));
    page.test.type_into("Edited", "Ada Lovelace")?.hold("ControlLeft")?.hold("ShiftLeft")?;
    page.test.press("ArrowLeft")?;
    page.assert_looks_like("controls");
    page.test.input(InputEvent::Compose { text: "Byron".into(), cursor: Some(2..2) });
    page.assert_looks_like("composition");
    Ok(())
}

#[test]
fn scroll_boxes_and_on_screen_controls() -> TestResult {
    let mut page = Page::new();
    let scroll_box = card(185.0, 100.0).with_overflow(Overflow::Scroll).with_padding(8.0);
    let list = page.add((scroll_box.clone().with_gap(4.0), Named::new("List")));
    for row in 1..=9 {
        let look = text(&format!("Row {row}")).with_background(Color::rgb(0x46608c));
        page.add_to(list, look.with_padding(3.0));
    }
    let map = page
        .add(scroll_box.with_border_radius(24.0).with_border_width(3.0).with_border_color(AMBER));
    let words = "Content that is both too wide and too tall for its box scrolls on the two axes. ";
    page.add_to(map, text(&words.repeat(3)).with_width(300.0));
    let disc = card(100.0, 100.0).with_border_radius(50.0);
    page.add((disc.clone(), UiTouchStick::default()));
    let stick = page.add((disc.clone().with_text_color(AMBER), UiTouchStick::default()));
    let jump = disc.with_text("Jump").with_justify_content(JustifyContent::Center);
    let jump = page.add((
        jump.with_text_align(TextAlign::Center),
        UiTouchButton::default().with_button("jump"),
    ));
    page.test.drag("List", 0.0, -75.0)?;
    page.world().resource_or_default::<Ui>().scroll_to(map, DVec2::new(40.0, 30.0));
    page.touch(1, stick, 80.0, 25.0);
    page.touch(2, jump, 50.0, 50.0);
    page.assert_looks_like("scrolling");
    Ok(())
}

#[test]
fn images_in_four_modes_and_nine_slices() -> TestResult {
    let project = Folder::with(&[(
        "assets/frame.png.meta.json",
        r#"{ "version": 2, "id": "7d0c2f0e-5b1a-4c55-9d53-0a8f6b1e2c3d",
             "border": { "l": 12, "r": 12, "t": 12, "b": 12, "scale": 1 } }"#,
    )]);
    // A ring on four coloured quarters shows any crop or stretch.
    let target = Image::from_fn((64, 32), |x, y| {
        let distance = DVec2::new(x.into(), y.into()).distance(DVec2::new(31.5, 15.5));
        let quarter = [if x < 32 { 200 } else { 60 }, if y < 16 { 160 } else { 70 }, 110, 255];
        if (9.0..13.0).contains(&distance) { [255; 4] } else { quarter }
    });
    let frame = Image::from_fn((32, 32), |x, y| {
        let (across, down) = (x.min(31 - x), y.min(31 - y));
        let is_rim = across.min(down) < 3 || across + down < 11;
        if is_rim { [240, 176, 64, 255] } else { [70, 50, 30, 255] }
    });
    project.write(
        "project.config.json",
        r#"{ "content": { "assets": ["target.png", "frame.png"] } }"#,
    );
    target.write_png(project.path("assets/target.png"))?;
    frame.write_png(project.path("assets/frame.png"))?;
    let mut page = Page::in_project(project);
    let manifest = page.test.resource::<Assets>()?.manifest().clone();
    let (target, frame) = (manifest.reference("target.png")?, manifest.reference("frame.png")?);

    for mode in [ImageMode::Cover, ImageMode::Contain, ImageMode::Fill, ImageMode::None] {
        page.add(card(86.0, 100.0).with_image(target.clone()).with_image_mode(mode));
    }
    page.add(
        text("Nine slices").with_size(190.0, 100.0).with_padding(16.0).with_image(frame.clone()),
    );
    page.add(node().with_size(60.0, 40.0).with_image(frame));
    let avatar = card(100.0, 100.0).with_border_radius(50.0).with_border_width(4.0);
    page.add(avatar.with_border_color(AMBER).with_image(target));
    page.assert_looks_like("images");
    Ok(())
}

#[test]
fn text_in_project_fonts_with_effects_and_limits() {
    let project = Folder::with(&[]);
    project.write("assets/fonts/serif.ttf", dejavu::serif::regular());
    project.write("assets/fonts/serif-italic.ttf", dejavu::serif::italic());
    let mut page = Page::in_project(project);
    let serif = |words| text(words).with_font_family("DejaVu Serif").with_font_size(20.0);
    page.add(serif("Serif"));
    page.add(serif("italic").with_font_style(FontStyle::Italic));
    page.add(serif("falls back: سلام עולם"));
    let big = |words| text(words).with_font_size(28.0).with_font_weight(FontWeight::Bold);
    let shadow = big("Shadow").with_text_shadow_color(Color::rgb(0xe04060));
    page.add(shadow.clone().with_text_shadow_offset(DVec2::new(2.0, 3.0)));
    page.add(shadow.with_text("Glow").with_text_shadow_blur(8.0));
    page.add(
        big("Stroke").with_text_stroke_width(5.0).with_text_stroke_color(Color::rgb(0x3070e0)),
    );
    let long = card(120.0, 80.0)
        .with_padding(6.0)
        .with_text("Words that wrap, and go on for longer than their box");
    page.add(long.clone().with_overflow(Overflow::Hidden).with_text_align(TextAlign::Center));
    page.add(long.clone().with_text_overflow(TextOverflow::Ellipsis));
    page.add(long.with_text_overflow(TextOverflow::Ellipsis).with_max_lines(2));
    page.assert_looks_like("text");
}

#[test]
fn groups_clips_order_and_the_safe_area_at_150_percent() {
    let mut page = Page::new();
    let viewport = Viewport::new(400.0, 240.0).with_scale_factor(1.5);
    page.world().insert_resource(viewport.with_safe_area(Insets::new(24.0, 0.0, 16.0, 40.0)));
    let at = |left: f64, top: f64| UiAnchor::at(Anchor::TopLeft).with_left(left).with_top(top);
    let chip = |color| card(50.0, 50.0).with_background(Color::rgb(color));

    let faded = page.add(card(100.0, 100.0).with_background(Color::WHITE).with_opacity(0.5));
    let stacked = page.add(card(100.0, 100.0));
    for (parent, z_index) in [(faded, 0), (stacked, 1)] {
        page.add_to(parent, (chip(0xe04060).with_z_index(z_index), at(10.0, 10.0)));
        page.add_to(parent, (chip(0x3070e0), at(40.0, 40.0)));
    }
    let round = card(100.0, 100.0).with_border_radius(40.0).with_overflow(Overflow::Hidden);
    let outer = page.add(round.clone());
    let inner = page.add_to(outer, (round.with_background(AMBER), at(35.0, -30.0)));
    page.add_to(inner, (chip(0x3070e0).with_border_radius(0.0), at(0.0, 60.0)));
    page.add((
        text("Clear of the corner").with_background(SLATE),
        UiAnchor::at(Anchor::BottomLeft),
    ));
    page.assert_looks_like("layers");
}

#[test]
fn boxes_that_share_a_row_leave_no_gap_at_any_width_or_scale() {
    let (mut page, mut camera) = (Page::new(), Camera::new());
    let root = page.root;
    page.world().insert(root, node()).unwrap();
    // Edges that should lie on half a pixel are the ones that can round apart.
    let rows = (2..=24).map(|count| {
        let row = page.add(node().with_height(4.0).with_flex_direction(FlexDirection::Row));
        for _ in 0..count {
            let cell = node().with_size(Length::percent(100.0 / f64::from(count)), 4.0);
            page.add_to(row, cell.with_background(AMBER));
        }
    });
    let height = rows.count() as u32 * 4;
    for scale in [1.0, 1.25, 1.5, 3.0] {
        for width in [100, 101, 105, 231, 333] {
            let viewport = Viewport::new(f64::from(width) / scale, 96.0).with_scale_factor(scale);
            page.world().insert_resource(viewport);
            let picture = camera.picture(page.test.step(1).unwrap());
            let mut places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let gap = places.find(|&(x, y)| picture.pixel(x, y) != [0xf0, 0xb0, 0x40, 255]);
            assert_eq!(gap, None, "{width} pixels at a scale of {scale}");
        }
    }
}
