use modoki_ecs::{AssetRef, Color, EntityRef, Guid};
use modoki_frame::{Store, Time};
use modoki_paint::__private::{Content, Fonts};
use modoki_scene::{Prefab, Prefabs};

use super::player::*;
use super::*;

fn bound_label(ui: &mut Screen, text: &str) -> Entity {
    let entity = ui.add(None, label(text));
    ui.with(entity, UiBinding::text())
}

#[test]
fn a_template_follows_stores_and_read_sources_and_stays_a_template() {
    let mut ui = playable();
    ui.0.add_source("tick", |world| world.resource().map(|time: &Time| time.tick));
    let source = "{name}: {state.score} at {tick}, {items.length}{items.3.title} {scoer} { a } {";
    let (hud, plain) = (bound_label(&mut ui, source), ui.add(None, label("{score}")));
    assert_eq!(ui.text(hud), ": 0 at 1, 0 {scoer} { a } {");
    *ui.state() = State { name: "{score}".into(), score: -7, ..State::default() };
    assert_eq!(ui.text(hud), "{score}: -7 at 2, 0 {scoer} { a } {");
    assert_eq!((&*ui.text(plain), &*ui.edit(hud).text), ("{score}", source));
    assert_eq!(ui.warnings().matches("`scoer`").count(), 1);
    assert!(ui.warnings().contains("`score`"), "{}", ui.warnings());

    ui.edit(hud).text = "{score}!".into();
    assert_eq!(ui.text(hud), "-7!");
    ui.world().insert_resource(Store::new(State { score: 3, ..State::default() }));
    assert_eq!(ui.text(hud), "3!");
    ui.world().remove::<UiBinding>(hud);
    assert_eq!(ui.text(hud), "{score}!");
}

#[test]
fn formats_shape_numbers() {
    let mut ui = playable();
    for (time, format, expected) in [
        (2.0, "", "2"),
        (1.26, ":.1", "1.3"),
        (-0.01, ":.1", "0.0"),
        (-7.0, ":03", "-007"),
        (5.5, ":02.2", "05.50"),
        (1234567.5, ":,", "1,234,567.5"),
        (123456.0, ":+,", "+123,456"),
        (0.456, ":%", "46%"),
        (0.456, ":.1%", "45.6%"),
        (f64::NAN, ":.1", "NaN"),
        (1.0, ":.999", "{time:.999}"),
    ] {
        ui.state().time = time;
        let label = bound_label(&mut ui, &format!("{{time{format}}}"));
        assert_eq!(ui.text(label), expected);
    }
    assert!(ui.warnings().contains("`.999` is no format"));
}

#[test]
fn a_failed_test_takes_the_subtree_out_of_the_layout() {
    use Comparison::*;
    let mut ui = playable();
    let panel = ui.add(None, element());
    let child = ui.add(panel, label("in"));
    for (name, test, other, shows) in [
        ("", IsTrue, "", false),
        ("false", IsTrue, "", false),
        ("0", IsTrue, "", false),
        ("no", IsTrue, "", true),
        ("10", Greater, "9", true),
        ("10", Greater, "9x", false),
        ("1.0", Equal, "1", true),
        ("won", NotEqual, "won", false),
        ("b", GreaterOrEqual, "b", true),
        ("-1", Less, "0", true),
        ("1", LessOrEqual, "0", false),
    ] {
        ui.with(panel, UiBinding::visible("name").with_visible_op(test).with_visible_value(other));
        ui.wait(1).state().name = name.into();
        assert_eq!(ui.try_rect(child).is_some(), shows, "{name} {test:?} {other}");
    }
}

#[test]
fn a_highlight_follows_another_entitys_field() {
    let mut ui = playable();
    let (page, guid) = (ui.add(None, element()), Guid::derive("page"));
    ui.world().set_guid(page, guid).unwrap();
    let tab = ui.add(None, label("Row"));
    let binding = UiBinding::default()
        .with_highlight_target(EntityRef::new(guid))
        .with_highlight_component("UIElement")
        .with_highlight_property("flexDirection")
        .with_highlight_value("row")
        .with_highlight_color(Color::rgb(1))
        .with_highlight_text_color(Color::rgb(2));
    ui.with(tab, binding);
    let blues = |ui: &mut Screen| -> Vec<_> {
        let blue = |content: &Content| match content {
            Content::Panel(panel) => panel.fill.color.b,
            Content::Text(run) => run.ink.color.b,
            other => panic!("{other:?}"),
        };
        ui.list().items().iter().map(|item| blue(&item.content)).collect()
    };
    assert_eq!(blues(&mut ui), [255]);
    ui.edit(page).flex_direction = FlexDirection::Row;
    assert_eq!(blues(&mut ui), [1, 2]);
    ui.world().despawn(page);
    assert_eq!(blues(&mut ui), [255]);
}

/// A row has a title, and a list of tags.
fn shop() -> (Screen, Entity) {
    let (row, tag) = (Guid::derive("row"), Guid::derive("tag"));
    let node = |text: &str, more: &str| {
        format!(
            r#"{{ "entities": [{{ "name": "Root", "traits": {{ "RenderableUI": true, {more}
                "UIElement": {{ "text": "{text}" }}, "UIBinding": {{ "textBinding": "on" }} }} }}] }}"#
        )
    };
    let row_parts = format!(
        r#""UIList": {{ "items": "item.tags", "prefab": "{tag}" }}, "UIAction": {{ "bindings": [
            {{ "kind": "call", "action": "note", "params": {{ "what": "$item", "at": "$index" }} }}] }},"#
    );
    let mut prefabs = Prefabs::new();
    for (guid, text) in
        [(row, node("{index}={item.title}", &row_parts)), (tag, node("#{item}", ""))]
    {
        prefabs.insert(guid, Prefab::parse("test.prefab.json", text.as_bytes()).unwrap());
    }
    let mut ui = playable();
    ui.world().insert_resource(prefabs);
    let list = ui.add(None, element());
    ui.with(list, UiList::default().with_items("items").with_prefab(AssetRef::new(row)));
    (ui, list)
}

fn item(title: &str, tags: &[&str]) -> Item {
    Item { title: title.into(), tags: tags.iter().map(|&tag| tag.into()).collect() }
}

fn texts_under(ui: &mut Screen, root: Entity) -> String {
    ui.wait(1);
    let all = ui.0.world().subtree(root).filter_map(|entity| ui.layout().text(entity));
    all.collect::<Vec<_>>().join(" ").trim().to_owned()
}

#[test]
fn a_list_keeps_a_row_for_each_item_and_passes_its_index() {
    let (mut ui, list) = shop();
    ui.state().items = vec![item("axe", &["old", "iron"]), item("bow", &[])];
    assert_eq!(texts_under(&mut ui, list), "0=axe #old #iron 1=bow");
    let [click] = &ui.click(5.0, 65.0).heard_actions()[..] else { panic!("{}", ui.warnings()) };
    assert_eq!((&click.payload, click.params.get("at")), (&1.into(), Some(&1.into())));
    assert_eq!(click.params.get("what").and_then(|it| it.get("title")), Some(&"bow".into()));

    let first = ui.world().children(list).next();
    let stray = bound_label(&mut ui, "{index}");
    assert_eq!(ui.text(stray), "{index}");
    let second = ui.world().children(list).last();
    ui.world().set_parent(stray, second).unwrap();
    assert_eq!(ui.text(stray), "1");
    ui.state().items.remove(0);
    assert_eq!(texts_under(&mut ui, list), "0=bow");
    assert_eq!(ui.world().children(list).next(), first, "a row stays with its index");
    ui.world().remove::<UiList>(list);
    assert_eq!(texts_under(&mut ui, list), "");
    assert_eq!(ui.warnings().lines().count(), 1, "only for the stray");
}

#[test]
fn a_list_of_what_is_no_list_or_of_itself_warns() {
    let (mut ui, list) = shop();
    ui.state().items = vec![item("axe", &[]), item("bow", &[])];
    let row = ui.wait(1).world().children(list).next().unwrap();
    let outer = ui.world().get::<UiList>(list).unwrap().clone();
    ui.with(row, outer.clone());
    assert_eq!(texts_under(&mut ui, list), "0=axe 1=bow");
    ui.with(list, outer.with_items("score"));
    assert_eq!(texts_under(&mut ui, list), "");
    assert!(ui.warnings().contains("cannot repeat that list again"));
    assert!(ui.warnings().contains("`score` is not a list"));
}

#[test]
fn bound_nodes_cost_nothing_until_their_own_value_changes() {
    let (mut ui, list) = shop();
    ui.0.add_source("lives", |_| 3);
    ui.state().items = vec![item("axe", &["old"]); 5];
    for text in ["{name} {lives}", "{score}", "{time:.0}", "{unknown}"] {
        bound_label(&mut ui, text);
    }
    ui.with(list, UiFocusable::default());
    let field = ui.add(None, element().with_element_type(ElementType::Input));
    ui.with(field, UiBinding::input("name"));
    ui.state().name = "Ada".into();
    ui.ui().focus(field);
    ui.point(5.0, 5.0).wait(5);
    assert!(ui.ui().is_editing() && ui.ui().hovered().is_some());

    let work = |ui: &mut Screen| {
        (ui.list().version(), ui.world().resource::<Fonts>().unwrap().shaped_count())
    };
    let before = work(&mut ui);
    assert_eq!(allocation_counter::measure(|| _ = ui.wait(100)).count_total, 0);
    ui.state().time = 0.2;
    assert_eq!(work(&mut ui), before);
    ui.state().score = 5;
    assert_eq!(work(&mut ui), (before.0 + 1, before.1 + 1));
}

#[test]
fn a_set_turns_a_number_into_text_and_back_as_the_field_needs() {
    let mut ui = playable();
    let target = ui.add(None, label(""));
    for (property, value) in
        [("text", modoki_ecs::Value::from(2.5)), ("opacity", "0.5".into()), ("opacity", "x".into())]
    {
        let set =
            modoki_frame::Action::new("engine.setField").with_target(target).with_payload(value);
        let set = set.with_param("component", "UIElement").with_param("property", property);
        ui.world().resource_or_default::<modoki_frame::Actions>().raise(set);
    }
    let element = ui.wait(1).edit(target).clone();
    assert_eq!((&*element.text, element.opacity), ("2.5", 0.5));
    assert!(ui.warnings().ends_with(r#"expected a number, found "x""#), "{}", ui.warnings());
}
