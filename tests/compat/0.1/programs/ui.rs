//! A UI that is bound to a store, worked by the harness, with prefs that outlast a run.

use modoki::MemoryPrefs;
use modoki::prelude::*;
use modoki::ui::ElementType;

#[derive(FieldValue, Default)]
struct Mine {
    owner: String,
    gold: u32,
}

fn dig(mut mine: ResMut<Store<Mine>>, mut prefs: ResMut<Prefs>) {
    mine.gold += 600;
    prefs.set("gold", mine.gold);
}

fn game() -> Game {
    Game::new("mine").setup(|app| {
        let gold = app.world().resource::<Prefs>().and_then(|prefs| prefs.get("gold")).unwrap_or(0);
        app.add_store("mine", Mine { gold, ..Mine::default() }).add_action("dig", dig);
        let world = app.world_mut();
        let panel = UiElement::default().with_width(Length::px(300.0)).with_padding(8.0);
        let panel = world.spawn((RenderableUi, panel, UiAnchor::at(Anchor::TopRight)));
        let node = |name, element| (Named::new(name), RenderableUi, ChildOf(panel), element);
        let (field, text) =
            (UiElement::default().with_element_type(ElementType::Input), UiElement::default());
        world.spawn((node("Owner", field), UiBinding::input("owner")));
        world.spawn((node("Dig", text.clone().with_text("Dig")), UiAction::on_click("dig")));
        world.spawn((node("Status", text.with_text("{owner}: {gold:,} gold")), UiBinding::text()));
    })
}

#[test]
fn a_miner_types_clicks_and_keeps_her_gold() -> TestResult {
    let prefs = MemoryPrefs::default();
    let mut test = Harness::builder(&game()).prefs(&prefs).start()?;
    test.type_into("Owner", "Ada")?.click("Dig")?.click("Dig")?;
    assert_eq!(test.text("Status")?, Some("Ada: 1,200 gold"));
    test.finish()?;

    let test = Harness::builder(&game()).prefs(&prefs).start()?;
    assert_eq!(test.resource::<Store<Mine>>()?.gold, 1200);
    Ok(())
}
