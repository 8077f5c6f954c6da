use modoki_assets::{Assets, MemorySource};
use modoki_frame::{App, FontStatus, GameState, Store};
use modoki_tasks::Pool;

use super::*;
use crate::PaintPlugin;

fn app_with(files: &[(&str, &[u8])]) -> App {
    let source = MemorySource::from_iter(files.iter().map(|&(path, bytes)| (path, bytes.to_vec())));
    let mut app = App::new();
    app.insert_resource(Assets::new(source, Pool::inline())).add_plugin(PaintPlugin).tick();
    app
}

fn status(app: &App) -> FontStatus {
    app.world().resource::<Store<GameState>>().unwrap().font_status
}

fn glyphs(app: &mut App, text: &str, family: &str, style: TextStyle) -> Vec<PlacedGlyph> {
    let mut fonts = app.world_mut().resource_or_default::<Fonts>();
    let family = fonts.family(&family.into());
    fonts.shape_line(text, TextStyle { family, ..style }).glyphs().to_vec()
}

fn warnings(app: &mut App) -> Vec<String> {
    app.tick();
    app.world().warnings().to_vec()
}

#[test]
fn a_family_is_found_by_name_or_guid_in_its_nearest_face() {
    let files = [("a.ttf", dejavu::sans_mono::regular()), ("b.ttf", dejavu::sans_mono::oblique())];
    let mut app = app_with(&files);
    let guid = app.world().resource::<Assets>().unwrap().manifest().at("a.ttf").unwrap().guid();
    let plain = TextStyle::new(100.0);
    let mono = glyphs(&mut app, "il", "DejaVu Sans Mono", plain);
    assert_eq!(mono[1].position.x.round(), 60.0);
    assert_eq!(glyphs(&mut app, "il", "", plain)[1].position.x.round(), 28.0);
    for family in ["Comic, 'dejavu sans mono', serif", &guid.to_string()] {
        assert_eq!(glyphs(&mut app, "il", family, plain), mono);
    }
    let bold = TextStyle { weight: FontWeight::Bold, ..plain };
    assert_eq!(glyphs(&mut app, "il", "DejaVu Sans Mono", bold), mono);
    let italic = TextStyle { style: FontStyle::Italic, ..plain };
    let leaning = glyphs(&mut app, "il", "DejaVu Sans Mono", italic)[0].shape;
    assert!(leaning.face != mono[0].shape.face && !leaning.slanted);

    let hebrew = glyphs(&mut app, "א", "", plain)[0].shape;
    assert_eq!(glyphs(&mut app, "א", "DejaVu Sans Mono", plain)[0].shape, hebrew);
    assert_eq!((status(&app), warnings(&mut app)), (FontStatus::Ready, vec![]));
}

#[test]
fn a_broken_font_and_an_unknown_family_warn_and_text_goes_on() {
    let mono = dejavu::sans_mono::regular();
    let broken = [&mono[..300], b"wOF2....", b"ttcf\0\x01\0\0\xff\xff\xff\xff"];
    let mut app = app_with(&[
        ("a.ttf", mono),
        ("b.ttf", broken[0]),
        ("c.woff2", broken[1]),
        ("d.ttf", broken[2]),
    ]);
    let plain = TextStyle::new(16.0);
    assert_eq!(
        glyphs(&mut app, "il", "DejaVu Sans Moon", plain),
        glyphs(&mut app, "il", "", plain)
    );
    let warnings = warnings(&mut app).join("\n");
    for part in ["b.ttf", "not a TrueType", "WOFF", "255 faces", "`DejaVu Sans Mono`"] {
        assert!(warnings.contains(part), "{part} is not in {warnings}");
    }
    assert_eq!(status(&app), FontStatus::Failed);
}

#[test]
fn a_missing_character_is_borrowed_from_the_machine_or_warns_once() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("whole.ttf"), dejavu::sans::regular()).unwrap();
    let mut app = app_with(&[]);
    let system_fonts = SystemFonts::In(folder.path().into());
    app.world_mut().resource_or_default::<Fonts>().set_system_fonts(system_fonts);
    let plain = TextStyle::new(16.0);
    let latin = glyphs(&mut app, "a", "", plain)[0].shape;
    for _ in 0..2 {
        let [a, georgian, kana] = glyphs(&mut app, "aქあ", "", plain)[..] else { panic!() };
        assert_eq!((a.shape, kana.shape.index), (latin, 0));
        assert!(georgian.shape.index != 0 && georgian.shape.face != latin.face);
    }
    let [borrowed, missing] = &warnings(&mut app)[..] else { panic!() };
    assert!(borrowed.contains("`ქ` (U+10E5), so this machine's DejaVuSans"), "{borrowed}");
    assert!(missing.starts_with("no font has `あ` (U+3042)"), "{missing}");
}
