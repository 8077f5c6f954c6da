use modoki::EnginePlugin;
use modoki::prelude::*;

#[test]
fn the_page_on_frames_lists_every_built_in_system() {
    let (mut app, page) = (App::new(), super::read("docs/frames.md"));
    app.add_plugin(EnginePlugin);
    let is_listed = |name: &str| page.contains(&format!("`{name}`"));
    let missing: Vec<_> = app.systems().filter(|(name, _)| !is_listed(name)).collect();
    assert!(app.systems().count() > 20 && missing.is_empty(), "{missing:?}");
}
