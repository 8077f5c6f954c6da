//! The loaders of models, meshes, materials and animsets, and the system that asks for them.

use modoki_assets::{AssetLoader, Assets, LoadContext, LoadError, TextureLoader};
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{AssetKind, AssetRef, Changed, Component, Local, Query, Res, Value, Warnings};
use modoki_scene::SceneAssets;

use crate::gltf::Gltf;
use crate::mesh::{MeshFile, MeshSource};
use crate::{
    AnimSet, Material, MeshAsset, Model, ModelPart, Renderable3D, Renderable3DPrimitive,
    SkeletalAnimator, SkinnedModel, record_file,
};

pub(crate) fn add_loaders(assets: &mut Assets) {
    assets.add_loader(TextureLoader).add_loader(ModelLoader).add_loader(MeshLoader);
    assets.add_loader(MaterialLoader).add_loader(AnimSetLoader);
}

struct ModelLoader;

impl AssetLoader for ModelLoader {
    type Asset = Model;

    async fn load(&self, context: &mut LoadContext) -> Result<Model, LoadError> {
        let bytes = context.read().await?;
        let file = Gltf::open(&bytes, context).await?;
        drop(bytes);
        let model = file.to_model(context).await?;
        file.lost_images.iter().for_each(|lost| context.warn(lost));
        // A model that was not imported is drawn with its own images, and no frame should have to
        // decode them.
        let sidecar: Value = context.read_sidecar().await.ok().flatten().unwrap_or_default();
        if ["imported", "generated"].iter().all(|key| sidecar.get(key).is_none()) {
            for image in model.images().iter().filter(|image| !image.encoded.is_empty()) {
                if let Err(error) = image.prepare() {
                    context.warn(format_args!("image `{}`: {error}", image.name));
                }
                context.pause().await;
            }
        }
        Ok(model)
    }
}

struct MeshLoader;

impl AssetLoader for MeshLoader {
    type Asset = MeshAsset;

    async fn load(&self, context: &mut LoadContext) -> Result<MeshAsset, LoadError> {
        let file: MeshFile = record_file::load(context).await?;
        if file.model.is_none() {
            return Err("it needs a `model`, which is the GUID of a glTF file".into());
        }
        Ok(MeshAsset::of_part(file.model, file.mesh).with_material(file.material))
    }
}

struct MaterialLoader;

impl AssetLoader for MaterialLoader {
    type Asset = Material;

    async fn load(&self, context: &mut LoadContext) -> Result<Material, LoadError> {
        record_file::load(context).await
    }

    fn placeholder(&self) -> Option<Material> {
        Some(Material::clone(Material::fallback()))
    }
}

struct AnimSetLoader;

impl AssetLoader for AnimSetLoader {
    type Asset = AnimSet;

    async fn load(&self, context: &mut LoadContext) -> Result<AnimSet, LoadError> {
        record_file::load(context).await
    }
}

type Edited<'w, C> = Query<'w, &'static C, Changed<C>>;

/// Loads what code assigns. The next tick waits for it, so every run sees it at the same time.
pub(crate) fn hold_assets(
    meshes: Edited<Renderable3D>,
    primitives: Edited<Renderable3DPrimitive>,
    models: Edited<SkinnedModel>,
    animators: Edited<SkeletalAnimator>,
    scene: Option<Res<SceneAssets>>,
) {
    let Some(scene) = scene else { return };
    hold(&scene, &meshes, |it| [&it.mesh]);
    hold(&scene, &meshes, |it| [&it.material]);
    hold(&scene, &primitives, |it| [&it.material]);
    hold(&scene, &models, |it| [&it.model]);
    hold(&scene, &models, |it| it.materials.values());
    hold(&scene, &animators, |it| [&it.anim_set]);
}

fn hold<'a, C: Component, K: AssetKind, I: IntoIterator<Item = &'a AssetRef<K>>>(
    scene: &SceneAssets,
    edited: &'a Edited<C>,
    references: impl Fn(&'a C) -> I,
) {
    let mut last = None;
    for asset in edited.into_iter().flat_map(references) {
        if last.replace(asset) != Some(asset) {
            scene.acquire(asset);
        }
    }
}

/// A mesh's loader does not see its model, and either can reload without the other.
pub(crate) fn warn_of_missing_parts(
    assets: Option<Res<Assets>>,
    mut seen: Local<u64>,
    warnings: &Warnings,
) {
    let Some(assets) = assets else { return };
    if std::mem::replace(&mut *seen, assets.revision()) == assets.revision() {
        return;
    }
    for (asset, mesh) in assets.iter::<MeshAsset>() {
        if let MeshSource::Part { model, name } = &mesh.source
            && let Some(model) = assets.get(model).filter(|model| model.part(name).is_none())
        {
            let entry = asset.guid().and_then(|guid| assets.manifest().get(guid));
            let path = entry.map_or("a mesh asset", |entry| entry.path());
            let hint = did_you_mean(nearest(name, model.parts().iter().map(ModelPart::name)));
            warnings.warn(format!("{path}: its model has no mesh `{name}`{hint}"));
        }
    }
}
