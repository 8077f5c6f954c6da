//! Two small kinds of asset: a texture is its text, and a material refers to other assets.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use modoki_ecs::{AssetRef, FieldType, Value};
use modoki_tasks::Pool;

use super::*;

#[derive(Debug)]
pub(super) struct Picture(pub(super) String);

impl AssetKind for Picture {
    const NAME: &str = "texture";
}

/// What the file `beside` it holds.
#[derive(Debug)]
pub(super) struct Material(pub(super) Vec<u8>);

impl AssetKind for Material {
    const NAME: &str = "material";
}

pub(super) struct PictureLoader(pub(super) Arc<AtomicUsize>);

impl AssetLoader for PictureLoader {
    type Asset = Picture;

    async fn load(&self, context: &mut LoadContext) -> Result<Picture, LoadError> {
        self.0.fetch_add(1, Relaxed);
        let sidecar: Option<Value> = context.read_sidecar().await?;
        let text = String::from_utf8(context.read().await?)?;
        assert!(text != "panic", "as asked");
        if text.starts_with("broken") {
            return Err("this is no picture".into());
        }
        if text.starts_with("slow") {
            for _ in 0..10 {
                context.pause().await;
            }
        }
        let tint = sidecar.as_ref().and_then(|it| it.get("tint")?.as_str());
        Ok(Picture(text + tint.unwrap_or_default()))
    }

    fn placeholder(&self) -> Option<Picture> {
        Some(Picture("checkers".into()))
    }
}

struct MaterialLoader;

impl AssetLoader for MaterialLoader {
    type Asset = Material;

    async fn load(&self, context: &mut LoadContext) -> Result<Material, LoadError> {
        let json: Value = context.read_json().await?;
        let mut beside = Vec::new();
        for (key, value) in json.as_record().ok_or("no object")?.iter() {
            let list_of = |kind| FieldType::List(Box::new(FieldType::Asset(kind)));
            match (key, value.as_str()) {
                ("id", _) => {}
                ("textures", _) => context.depend_on_field(&list_of("texture"), value),
                ("base", Some(base)) => {
                    context.depend_on::<Material>(&AssetRef::new(base.parse()?))
                }
                ("beside", Some(uri)) => beside = context.read_beside(uri).await?,
                _ => context.warn(format_args!("unknown key `{key}`")),
            }
        }
        Ok(Material(beside))
    }
}

pub(super) fn texture(number: u8) -> AssetRef<Picture> {
    guid(number).into()
}

pub(super) fn material(number: u8) -> AssetRef<Material> {
    guid(number).into()
}

/// Textures 1 to 3, and materials 11 (textures 1, 2) and 12 (textures 2, 3).
pub(super) const PROJECT: &[(&str, &str)] = &[
    ("a.png", "A"),
    ("a.png.meta.json", r#"{ "id": <1> }"#),
    ("b.png", "B"),
    ("b.png.meta.json", r#"{ "id": <2> }"#),
    ("c.png", "C"),
    ("c.png.meta.json", r#"{ "id": <3> }"#),
    ("ab.mat.json", r#"{ "id": <11>, "textures": [<1>, <2>] }"#),
    ("bc.mat.json", r#"{ "id": <12>, "textures": [<2>, <3>] }"#),
];

pub(super) struct Rig {
    pub(super) assets: Assets,
    loads: Arc<AtomicUsize>,
}

impl Rig {
    pub(super) fn new(source: impl AssetSource, pool: Pool) -> Self {
        let (mut assets, loads) = (Assets::new(source, pool), Arc::default());
        assets.add_loader(PictureLoader(Arc::clone(&loads))).add_loader(MaterialLoader);
        Self { assets, loads }
    }

    /// [`PROJECT`] with more files or other contents, on an inline pool.
    pub(super) fn with(files: &[(&str, &str)]) -> (Self, MemorySource) {
        let source = memory(&[PROJECT, files].concat());
        (Self::new(source.clone(), Pool::inline()), source)
    }

    pub(super) fn acquire<K: AssetKind>(&self, asset: AssetRef<K>) -> AssetOwner {
        let owner = self.assets.new_owner();
        owner.acquire(&asset);
        owner
    }

    #[track_caller]
    pub(super) fn load<K: AssetKind>(
        &mut self,
        asset: AssetRef<K>,
        warnings: &[&str],
    ) -> AssetOwner {
        let owner = self.acquire(asset);
        assert_warnings(&self.assets.wait(&owner), warnings);
        owner
    }

    /// Polls until all is done.
    #[track_caller]
    pub(super) fn settle(&mut self, expected: &[&str]) {
        let mut warnings = self.assets.poll();
        while self.assets.is_busy() {
            warnings.extend(self.assets.poll());
        }
        assert_warnings(&warnings, expected);
    }

    pub(super) fn text(&self, number: u8) -> Option<&str> {
        self.assets.get(&texture(number)).map(|texture| &*texture.0)
    }

    /// How often a texture has been loaded.
    pub(super) fn loads(&self) -> usize {
        self.loads.load(Relaxed)
    }
}
