//! Draws, models and records the assets of the games.

mod canvas;
mod lantern;
mod marble;
mod mesh;
mod synth;

use std::path::Path;
use std::{fs, io};

/// A file's path below a game's assets folder, and its bytes.
type Asset = (&'static str, Vec<u8>);

fn main() -> io::Result<()> {
    write("lantern", lantern::assets())?;
    write("marble", marble::assets())
}

/// Writes the assets that differ from their files. Sidecars, and so GUIDs, are left alone.
fn write(game: &str, assets: Vec<Asset>) -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(game).join("assets");
    for (name, bytes) in assets {
        let path = folder.join(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(&path, bytes)?;
        println!("{game}/assets/{name}");
    }
    Ok(())
}
