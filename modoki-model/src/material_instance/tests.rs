use modoki_ecs::Named;
use modoki_frame::PlayState;

use super::*;
use crate::ModelPlugin;

struct Heat(Option<f64>);

fn driven(instance: MaterialInstance) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugin(ModelPlugin).insert_resource(Heat(None));
    app.add_source("heat", |world: &World| world.resource::<Heat>().and_then(|heat| heat.0));
    let entity = app.world_mut().spawn((Named::new("Lamp"), instance));
    (app, entity)
}

fn values(app: &App, entity: Entity) -> Vec<f64> {
    let values = app.world().get::<MaterialInstance>(entity).unwrap().values();
    values.map(|(_, value)| (value * 1e6).round() / 1e6).collect()
}

#[test]
fn each_source_gives_its_number_and_stores_are_read_while_paused() {
    let heat = ValueSource::store_or("heat", 7.0).scaled(2.0);
    let curve = ValueSource::store("heat").through([(1.0, 10.0), (3.0, 20.0)]);
    let sources = [0.5.into(), ValueSource::time(2.0, 0.4), heat, curve];
    let all = sources.into_iter().fold(MaterialInstance::default(), |all, source| {
        assert_eq!(ValueSource::from_value(&source.to_value()).as_ref(), Ok(&source));
        all.with_uniform("any", source)
    });
    let (mut app, lamp) = driven(all);
    (0..30).for_each(|_| app.tick());
    assert_eq!(values(&app, lamp), [0.5, 0.2, 7.0, 10.0]);

    for (heat, on_curve) in [(1.5, 12.5), (9.0, 20.0)] {
        app.insert_resource(PlayState::Paused).insert_resource(Heat(Some(heat))).start();
        app.poll();
        app.stop();
        assert_eq!(values(&app, lamp), [0.5, 0.2, 2.0 * heat, on_curve]);
    }
    assert_eq!(app.world().warnings().to_vec(), [""; 0]);
}

#[test]
fn a_value_that_stays_is_no_change() {
    let (mut app, _) = driven(MaterialInstance::default().with_uniform("any", 1.0));
    app.tick();
    let since = app.world().checkpoint();
    app.tick();
    assert!(!app.world().changed_since::<MaterialInstance>(since));
}

#[test]
fn every_property_is_found_by_the_name_that_files_use() {
    let modoki_ecs::FieldType::Choice(names) = MaterialProperty::field_type() else { panic!() };
    for name in names {
        assert_eq!(MaterialProperty::named(name).unwrap().to_value(), Value::from(*name));
    }
}

#[test]
fn overrides_that_can_do_nothing_warn_and_spoil_no_other() {
    let instance = MaterialInstance::default()
        .with(OverrideKind::Property, "rougness", 1.0.into())
        .with_property(MaterialProperty::Opacity, f64::NAN);
    let (mut app, lamp) = driven(instance);
    app.tick();
    app.tick();
    assert_eq!(values(&app, lamp), [1.0]);
    let warnings = app.world().warnings().to_vec();
    let [not_finite, unknown] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(not_finite.contains("Lamp") && not_finite.contains("`opacity`"), "{not_finite}");
    assert!(unknown.contains("Lamp") && unknown.contains("roughness"), "{unknown}");
}
