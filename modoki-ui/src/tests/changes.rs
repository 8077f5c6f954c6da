use modoki_ecs::{Color, Component};
use modoki_paint::__private::Fonts;

use super::*;

#[derive(Component)]
struct Bullet(u32);

fn shaped_count(ui: &mut Screen) -> u64 {
    ui.0.tick();
    ui.world().resource::<Fonts>().unwrap().shaped_count()
}

fn menu() -> (Screen, [Entity; 3]) {
    let mut ui = Screen::new();
    let panel = ui.pin(None, element(), UiAnchor::default());
    let items = ["Play", "Options", "Quit"].map(|text| ui.add(panel, label(text)));
    (ui, items)
}

#[test]
fn an_idle_ui_does_no_work_while_the_game_goes_on() {
    let (mut ui, [play, ..]) = menu();
    let mut bullet = ui.world().spawn(Bullet(0));
    let mut step = |ui: &mut Screen| {
        ui.world().despawn(bullet);
        bullet = ui.world().spawn(Bullet(0));
        ui.world().get_mut::<Bullet>(bullet).unwrap().0 += 1;
        ui.edit(play).opacity = 1.0;
        allocation_counter::measure(|| {
            ui.0.tick();
        })
    };
    assert!(step(&mut ui).count_total > 0, "the first tick lays out");
    step(&mut ui);
    let before = (ui.list().version(), shaped_count(&mut ui));
    for _ in 0..20 {
        assert_eq!(step(&mut ui).count_total, 0);
    }
    assert_eq!((ui.list().version(), shaped_count(&mut ui)), before);
}

#[test]
fn only_a_label_whose_text_or_font_changes_is_shaped_again() {
    let (mut ui, [play, options, quit]) = menu();
    assert_eq!(shaped_count(&mut ui), 3);
    ui.edit(play).text = "Resume".into();
    assert_eq!(shaped_count(&mut ui), 4);

    let version = ui.list().version();
    ui.edit(options).text_color = Color::rgb(0xff0000);
    assert_eq!(ui.list().version(), version + 1);
    ui.world().despawn(play);
    ui.world().insert_resource(Viewport::new(300.0, 200.0));
    ui.assert_rect(quit, [0.0, 19.0, 300.0, 19.0]);
    assert_eq!(shaped_count(&mut ui), 4);
}

#[test]
fn moving_or_recoloring_a_node_amends_only_its_own_items() {
    let mut ui = Screen::new();
    let plates = ["a", "b", "c", "d", "e"].map(|name| {
        let plate = ui.pin(None, element().with_background(Color::WHITE), UiAnchor::default());
        (plate, ui.add(plate, label(name)))
    });
    let mut version = ui.list().version();
    let mut amended = |ui: &mut Screen| {
        let list = ui.list();
        list.amended_since(std::mem::replace(&mut version, list.version())).map(Vec::from_iter)
    };
    ui.world().get_mut::<UiAnchor>(plates[1].0).unwrap().left = 30.0.into();
    assert_eq!(amended(&mut ui), Some(vec![2, 3]));
    ui.edit(plates[2].0).background_color = Color::BLACK;
    ui.edit(plates[4].1).text = "q".into();
    assert_eq!(amended(&mut ui), Some(vec![4, 9]));
    ui.edit(plates[0].0).z_index = 1;
    assert_eq!(amended(&mut ui), None);
}

#[test]
fn the_focus_ring_follows_a_node_that_is_not_seen() {
    let mut ui = Screen::new();
    (0..8).for_each(|_| _ = ui.add(None, label("a")));
    let hotspot = ui.pin(None, label("b").with_opacity(0.0), UiAnchor::default());
    ui.with(hotspot, UiFocusable::default());
    let ring = |ui: &mut Screen| match &ui.list().items().last().unwrap().content {
        modoki_paint::__private::Content::Panel(ring) => ring.shape.rect,
        other => panic!("{other:?} is no ring"),
    };
    let before = ring(&mut ui);
    ui.world().get_mut::<UiAnchor>(hotspot).unwrap().left = 30.0.into();
    assert_ne!(ring(&mut ui), before);
}

#[test]
fn hidden_inactive_and_despawned_nodes_leave_the_layout() {
    let (mut ui, [play, options, quit]) = menu();
    ui.assert_rect(quit, [0.0, 38.0, 800.0, 19.0]);
    ui.edit(play).visible = false;
    assert_eq!(ui.try_rect(play), None);
    ui.world().set_active(options, false).unwrap();
    ui.assert_rect(quit, [0.0, 0.0, 800.0, 19.0]);
    ui.edit(play).visible = true;
    ui.assert_rect(quit, [0.0, 19.0, 800.0, 19.0]);
    ui.world().set_sort_order(quit, -1.0).unwrap();
    ui.assert_rect(play, [0.0, 19.0, 800.0, 19.0]);
    ui.world().despawn(quit);
    assert_eq!(ui.try_rect(quit), None);
    assert_eq!(ui.list().items().len(), 1);
}

#[test]
fn a_scene_swap_replaces_the_ui() {
    let (mut ui, [play, ..]) = menu();
    assert_eq!(ui.list().items().len(), 3);
    let mut next = ui.world().staging();
    let title = next.spawn((RenderableUi, label("Level 2")));
    ui.world().swap(next);
    ui.assert_rect(title, [0.0, 0.0, 800.0, 19.0]);
    assert_eq!(ui.try_rect(play), None);
    assert_eq!(ui.list().items().len(), 1);
}
