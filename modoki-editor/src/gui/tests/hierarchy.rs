use egui::{DragAndDrop, Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use modoki::assets::EntryKind;
use modoki::prelude::Transform;

use super::Rig;
use super::handling::*;
use crate::command::{Command, Op};
use crate::gui::desk::Dragged;
use crate::tests::{CART, guid};

const NONE: Modifiers = Modifiers::NONE;

fn rows(rig: &Rig) -> String {
    let rows = rig.query_all_by_role(Role::TreeItem).filter_map(|it| it.accesskit_node().label());
    rows.collect::<Vec<_>>().join(" ")
}

/// Depth first, with a dot for each level, and a root's folder before it.
fn tree(rig: &Rig) -> String {
    let tree = rig.editor().world().hierarchy();
    let line = |it| {
        let folder = tree.editor_folder(it).map(|it| format!("{it}/")).unwrap_or_default();
        folder + &".".repeat(tree.ancestors(it).count()) + tree.name(it).unwrap_or("?")
    };
    tree.depth_first().map(line).collect::<Vec<_>>().join(" ")
}

/// `share` is of the height of the row `to`, from its top.
fn drag_row(rig: &mut Rig, from: &str, to: &str, share: f32) {
    let (from, to) = (place(rig, from).center(), place(rig, to).lerp_inside(vec2(0.3, share)));
    drag(rig, from, to);
}

const BELOW_ALL: Pos2 = Pos2::new(200.0, 450.0);

#[test]
fn clicks_and_keys_select_fold_and_reveal() {
    let mut rig = Rig::alone("Hierarchy");
    assert_eq!(rows(&rig), "Yard Well Crate Light Cart");
    click(&mut rig, "Light");
    click_with(&mut rig, "Well", PointerButton::Primary, Modifiers::SHIFT);
    assert_eq!(selected(&rig), "Light Crate Well");
    click_with(&mut rig, "Crate", PointerButton::Primary, Modifiers::COMMAND);
    assert_eq!(selected(&rig), "Light Well");

    for (held, pressed, selection) in [
        (NONE, Key::End, "Cart"),
        (NONE, Key::ArrowRight, "Cart"),
        (NONE, Key::ArrowRight, "Wheel"),
        (Modifiers::SHIFT, Key::ArrowUp, "Wheel Cart"),
        (NONE, Key::Home, "Yard"),
        (NONE, Key::ArrowDown, "Well"),
        (NONE, Key::ArrowLeft, "Yard"),
        (NONE, Key::ArrowLeft, "Yard"),
    ] {
        key(&mut rig, held, pressed);
        assert_eq!(selected(&rig), selection, "{pressed:?}");
    }
    click(&mut rig, "Fold Cart");
    assert_eq!(rows(&rig), "Yard Crate Light Cart");
    select(&mut rig, &["Wheel"]);
    assert_eq!(rows(&rig), "Yard Crate Light Cart Wheel");
    drag(&mut rig, BELOW_ALL, BELOW_ALL);
    assert_eq!(selected(&rig), "");
}

#[test]
fn a_search_finds_names_and_components_in_folded_rows() {
    let mut rig = Rig::alone("Hierarchy");
    for (search, found) in
        [("wE", "Well"), ("el", "Well Wheel"), ("t:3d", "Crate"), ("t:trans ar", "Yard Cart")]
    {
        enter(&mut rig, "Search entities", search);
        assert_eq!(rows(&rig), found);
    }
    select(&mut rig, &["Light"]);
    assert_eq!(rows(&rig), "Yard Well Crate Light Cart");
}

#[test]
fn dragging_reparents_and_reorders_and_makes_no_cycle() {
    let mut rig = Rig::alone("Hierarchy");
    drag_row(&mut rig, "Yard", "Well", 0.5);
    drag_row(&mut rig, "Crate", "Crate", 0.95);
    assert_eq!(undo_all(&mut rig), 0);
    drag_row(&mut rig, "Crate", "Yard", 0.5);
    drag_row(&mut rig, "Light", "Well", 0.9);
    drag_row(&mut rig, "Cart", "Yard", 0.1);
    assert_eq!(tree(&rig), "Cart .Wheel Yard .Well .Light .Crate");
    let world = rig.editor().world();
    assert_eq!(
        world.get::<Transform>(world.find_by_name("Crate").unwrap()).unwrap().position.x,
        -10.0
    );

    // The press and the first move come in one frame.
    select(&mut rig, &["Crate", "Well"]);
    let (pos, reached) = (place(&rig, "Well").center(), place(&rig, "Light").center());
    let press = Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: NONE,
    };
    rig.input_mut().events.extend([Event::PointerMoved(pos), press, Event::PointerMoved(reached)]);
    rig.step();
    carry(&mut rig, reached, BELOW_ALL);
    assert_eq!(tree(&rig), "Cart .Wheel Yard .Light Well Crate");
    assert_eq!(undo_all(&mut rig), 4);
}

#[test]
fn rows_are_renamed_switched_off_and_changed_from_their_menu() {
    let mut rig = Rig::alone("Hierarchy");
    click(&mut rig, "Crate");
    key(&mut rig, NONE, Key::F2);
    write(&mut rig, "Never");
    key(&mut rig, NONE, Key::Escape);
    choose(&mut rig, "Crate", "Rename");
    finish(&mut rig, "Chest");
    click(&mut rig, "Chest");
    click(&mut rig, "Switch off Chest");
    assert!(!rig.editor().world().is_active(rig.editor().selected().next().unwrap()));

    choose(&mut rig, "Chest", "Copy");
    choose(&mut rig, "Light", "Paste as child");
    choose(&mut rig, "Yard", "Delete");
    choose(&mut rig, "Cart", "Duplicate");
    choose(&mut rig, "Cart", "Detach");
    assert_eq!(rows(&rig), "Chest Light Chest (2) Cart Wheel Cart (2)");
    rig.picture("hierarchy");
    click(&mut rig, "Open cart.prefab.json");
    assert_eq!(rows(&rig), "Cart Wheel", "its lights are left out");
}

#[test]
fn folders_are_made_filled_renamed_nested_and_removed() {
    let mut rig = Rig::alone("Hierarchy");
    click(&mut rig, "New folder");
    finish(&mut rig, "Props");
    drag_row(&mut rig, "Well", "Props", 0.5);
    drag_row(&mut rig, "Crate", "Well", 0.1);
    choose(&mut rig, "Light", "Move to a new folder");
    finish(&mut rig, "Sky");
    assert_eq!(rows(&rig), "Props Crate Well Sky Light Yard Cart");

    drag_row(&mut rig, "Sky", "Props", 0.5);
    drag_row(&mut rig, "Props", "Sky", 0.5);
    choose(&mut rig, "Props", "Rename folder");
    finish(&mut rig, "Set");
    assert_eq!(rows(&rig), "Set Sky Light Crate Well Yard Cart");
    assert_eq!(tree(&rig), "Yard Set/Sky/Light Cart .Wheel Set/Crate Set/Well");
    click(&mut rig, "Fold Set");
    assert_eq!(rows(&rig), "Set Yard Cart");
    select(&mut rig, &["Light"]);

    let from = place(&rig, "Light").center();
    drag(&mut rig, from, BELOW_ALL);
    drag_row(&mut rig, "Well", "Yard", 0.5);
    choose(&mut rig, "Set", "Remove folder");
    assert_eq!(tree(&rig), "Yard .Well Cart .Wheel Crate Light");
    assert_eq!(rows(&rig), "Sky Yard Well Cart Crate Light", "a folder that is emptied stays");
}

#[test]
fn a_prefab_is_dropped_where_it_is_let_go_as_one_undo_entry() {
    let mut rig = Rig::alone("Hierarchy");
    hold(&mut rig, BELOW_ALL);
    let (path, guid) = (CART.to_owned(), guid(200).parse().unwrap());
    DragAndDrop::set_payload(&rig.ctx, Dragged::Asset { path, guid, kind: EntryKind::Prefab });
    let to = place(&rig, "Well").center_top() + vec2(0.0, 2.0);
    carry(&mut rig, BELOW_ALL, to);
    assert_eq!(tree(&rig), "Yard .Cart (2) ..Wheel .Well Crate Light Cart .Wheel");
    assert_eq!(undo_all(&mut rig), 1);
}

#[test]
fn what_the_game_spawns_is_listed_and_can_be_switched_off() {
    let mut rig = Rig::alone("Hierarchy");
    rig.command(Command::Step { ticks: None, seed: None });
    rig.state_mut().shell.show_only("Hierarchy");
    let world = rig.state_mut().editor.shown_mut().world_mut();
    let spark = world.spawn(Transform::default());
    world.set_name(spark, "Spark").unwrap();
    rig.settle();
    click(&mut rig, "Spark");
    click(&mut rig, "Switch off Spark");
    assert!(selected(&rig) == "Spark" && !rig.editor().world().is_active(spark));
    rig.command(Command::Stop);
    assert_eq!(rows(&rig), "Yard Well Crate Light Cart");
}

#[test]
fn only_the_rows_in_view_are_laid_out_and_a_far_selection_is_scrolled_to() {
    let mut rig = Rig::alone("Hierarchy");
    let add = |at| Op::AddEntity {
        name: Some(format!("n{at}")),
        parent_id: None,
        traits: Default::default(),
        prefab: None,
    };
    rig.command(Command::SceneMutate {
        path: None,
        ops: (0..400).map(add).collect(),
        return_scene: false,
    });
    assert!(!shows(&rig, "n300"));
    select(&mut rig, &["n300"]);
    key(&mut rig, NONE, Key::Home);
    assert!(shows(&rig, "Yard") && !shows(&rig, "n300"));
    select(&mut rig, &["n300"]);
    assert!(shows(&rig, "n300") && rig.query_all_by_role(Role::TreeItem).count() < 25);
}
