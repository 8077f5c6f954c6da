//! A UI that shows a store and raises an action. The game's logic knows none of its nodes.

use modoki::prelude::*;

#[derive(FieldValue, Default)]
struct Tally {
    clicks: u32,
}

fn count(mut tally: ResMut<Store<Tally>>) {
    tally.clicks += 1;
}

fn main() -> ExitCode {
    modoki::run(Game::new("counter").setup(|app| {
        app.add_store("tally", Tally::default()).add_action("count", count);

        let look = UiElement::default()
            .with_text("Clicks: {clicks}")
            .with_font_size(40.0)
            .with_padding(24.0)
            .with_background(Color::rgb(0x2f6fd0))
            .with_border_radius(12.0);
        let wiring = (UiBinding::text(), UiAction::on_click("count"));
        app.world_mut().spawn((RenderableUi, look, UiAnchor::at(Anchor::Center), wiring));
    }))
}
