//! The project's fonts. All are loaded, since only a font's file knows the name of its family.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, Source};
use modoki_assets::{
    AssetLoader, AssetOwner, Assets, EntryKind, LoadContext, LoadError, LoadState, Manifest,
};
use modoki_ecs::{AssetKind, AssetRef, Guid, World};
use modoki_frame::{FontStatus, GameState, Store};

use super::Fonts;

/// The faces in one file.
pub(crate) struct FontFile(pub(super) Vec<FaceInfo>);

impl AssetKind for FontFile {
    const NAME: &str = "font";
}

impl FontFile {
    pub(super) fn parse(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, LoadError> {
        if bytes.as_ref().starts_with(b"wOF") {
            return Err("WOFF fonts cannot be read; use the TTF or OTF file".into());
        }
        // The count of a collection's faces is trusted with an allocation.
        if bytes.as_ref().starts_with(b"ttcf") && bytes.as_ref().get(8..11) != Some(&[0; 3]) {
            return Err("it is a font collection with more than 255 faces".into());
        }
        let mut faces = Database::new();
        faces.load_font_source(Source::Binary(Arc::new(bytes)));
        match faces.is_empty() {
            true => Err("it is not a TrueType or OpenType font".into()),
            false => Ok(Self(faces.faces().cloned().collect())),
        }
    }
}

pub(crate) struct FontLoader;

impl AssetLoader for FontLoader {
    type Asset = FontFile;

    async fn load(&self, context: &mut LoadContext) -> Result<FontFile, LoadError> {
        FontFile::parse(context.read().await?)
    }
}

/// Keeps [`Fonts`] in step with the assets.
#[derive(Default)]
pub(crate) struct ProjectFonts {
    held: Option<(Arc<Manifest>, AssetOwner)>,
    assets_revision: Option<u64>,
    /// Each font, and its revision.
    installed: Vec<(Guid, u64)>,
}

impl ProjectFonts {
    pub(crate) fn refresh(&mut self, world: &mut World) {
        if world.resource().is_some_and(|it: &Assets| Some(it.revision()) != self.assets_revision) {
            self.load(world);
            self.install(world);
        }
        if world.resource().is_some_and(Fonts::has_report) {
            world.resource_scope(|world, fonts: &mut Fonts| fonts.report(world.warnings()));
        }
    }

    /// Waits for them, since layout is simulation and must not depend on when they come.
    fn load(&mut self, world: &mut World) {
        let Some(mut assets) = world.resource_mut::<Assets>() else { return };
        let (manifest, assets) = (Arc::clone(assets.manifest()), assets.untracked());
        if self.held.as_ref().is_some_and(|(held, _)| Arc::ptr_eq(held, &manifest)) {
            return;
        }
        let owner = assets.new_owner();
        fonts_in(&manifest).for_each(|font| owner.acquire(&font));
        let warnings = if owner.is_loaded() { Vec::new() } else { assets.wait(&owner) };
        warnings.iter().for_each(|warning| world.warn(warning));
        self.held = Some((manifest, owner));
    }

    fn install(&mut self, world: &mut World) {
        let Some(assets) = world.resource::<Assets>() else { return };
        self.assets_revision = Some(assets.revision());
        let all = || fonts_in(assets.manifest());
        let has_failed = all().any(|font| matches!(assets.state(&font), LoadState::Failed(_)));
        let revisions: Vec<_> =
            all().filter_map(|font| Some((font.guid()?, assets.revision_of(&font)))).collect();
        if revisions != self.installed {
            let files: Vec<_> =
                all().filter_map(|font| Some((font.guid()?, assets.get_shared(&font)?))).collect();
            let files = files.iter().map(|(guid, file)| (*guid, &**file));
            world.resource_or_default::<Fonts>().set_project_fonts(files);
            self.installed = revisions;
        }
        set_status(world, if has_failed { FontStatus::Failed } else { FontStatus::Ready });
    }
}

pub(crate) fn set_status(world: &mut World, status: FontStatus) {
    let mut game = world.resource_or_default::<Store<GameState>>();
    if game.font_status != status {
        game.font_status = status;
    }
}

fn fonts_in(manifest: &Manifest) -> impl Iterator<Item = AssetRef<FontFile>> {
    let fonts = manifest.entries().iter().filter(|entry| entry.kind() == EntryKind::Font);
    fonts.map(|entry| entry.guid().into())
}
