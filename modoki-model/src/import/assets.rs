//! The files of an imported model other than its prefab.

use std::sync::Arc;

use modoki_assets::{ColorSpace, FileError, TextureFilter, TextureWrap};
use modoki_ecs::Record;

use super::draft::{DraftMesh, ImportDraft};
use super::files::Content;
use super::plan::{Item, Plan, SIDECAR, new_sidecar};
use crate::gltf::UniqueNames;
use crate::material::{EmbeddedImage, Sampling, image_format};
use crate::mesh::MeshFile;
use crate::record_file::{pretty, to_record};
use crate::{AnimSet, ClipSettings, MapSlot, Material};

impl Plan {
    /// The meshes, materials, textures and animset.
    pub(super) fn add_assets(&mut self, draft: &ImportDraft) -> Result<(), FileError> {
        let mut names = UniqueNames::default();
        let images = draft.model().images().into_iter().map(|it| (names.claim(&it.name), it));
        let images: Vec<_> = images.collect();
        let mut written = String::new();
        for (name, material) in &draft.materials {
            let (item, material) =
                (Item::material(name), self.with_texture_assets(name, material, &images)?);
            let path = self.place(&item, "materials", ".mat.json")?;
            let file = self.add_json(&item, path, to_record(&material, self.guids.of(&item)))?;
            written += &file.to_string();
        }
        for (name, image) in &images {
            let item = Item::Named("texture", name);
            // A material that was edited or adopted may have no use for it.
            if self.knows(&item) || written.contains(&self.guids.of(&item).to_string()) {
                self.add_texture(&item, image)?;
            }
        }
        draft.meshes.iter().try_for_each(|(name, mesh)| self.add_mesh(name, mesh))?;
        if draft.model().is_rigged() {
            let clips =
                draft.model().clips().iter().map(|it| ClipSettings::default().with_name(it.name()));
            let set = AnimSet { source: self.guids.model.into(), clips: clips.collect() };
            let path = self.place(&Item::AnimSet, "", ".animset.json")?;
            self.add_json(&Item::AnimSet, path, to_record(&set, self.guids.of(&Item::AnimSet)))?;
        }
        Ok(())
    }

    fn with_texture_assets(
        &self,
        name: &str,
        material: &Material,
        images: &[(String, Arc<EmbeddedImage>)],
    ) -> Result<Material, FileError> {
        let mut material = material.clone();
        for &slot in MapSlot::ALL {
            let image = &mut material.map_mut(slot).image;
            let own =
                image.embedded().and_then(|own| images.iter().find(|it| Arc::ptr_eq(&it.1, own)));
            if let Some((name, _)) = own {
                *image = self.guids.of(&Item::Named("texture", name)).into();
            } else if image.is_made_in_code() {
                return Err(
                    self.refuse(format!("material `{name}` has an image that is in no file"))
                );
            }
        }
        Ok(material)
    }

    fn add_texture(&mut self, item: &Item, image: &EmbeddedImage) -> Result<(), FileError> {
        let ending = format!(".{}", image_format(&image.encoded).replace("jpeg", "jpg"));
        let old = self.place(item, "textures", &ending)?;
        let (stem, old_ending) = old.rsplit_once('.').unwrap_or_default();
        let is_same_format = old_ending.to_lowercase().replace("jpeg", "jpg") == ending[1..];
        let path = if is_same_format { old.clone() } else { self.free_path(stem, &ending) };
        self.files.0.push((path.clone(), Content::Bytes(image.encoded.to_vec())));
        let mut sidecar = new_sidecar(self.guids.of(item));
        sidecar.insert("type", "3d");
        sidecar.insert("texture", texture_settings(image.sampling));
        let merged = self.add_json(item, format!("{old}{SIDECAR}"), sidecar)?;
        if !is_same_format {
            self.files.0.pop();
            self.files.0.push((format!("{path}{SIDECAR}"), Content::Bytes(pretty(merged))));
            self.files.0.extend([format!("{old}{SIDECAR}"), old].map(|it| (it, Content::Gone)));
        }
        Ok(())
    }

    fn add_mesh(&mut self, name: &str, mesh: &DraftMesh) -> Result<(), FileError> {
        let (model, material) = (self.guids.model.into(), mesh.material.clone());
        let mut file = MeshFile { model, mesh: name.to_owned(), material, ..Default::default() };
        if let Some(mesh) = &mesh.replacement {
            let item = Item::Named("geometry", name);
            let (guid, path) = (self.guids.of(&item), self.place(&item, "meshes", ".glb")?);
            self.files.0.push((path.clone(), Content::Bytes(mesh.to_glb("mesh"))));
            self.add_json(&item, format!("{path}{SIDECAR}"), new_sidecar(guid))?;
            (file.model, file.mesh) = (guid.into(), "mesh".to_owned());
        }
        let item = Item::mesh(name);
        let path = self.place(&item, "meshes", ".mesh.json")?;
        self.add_json(&item, path, to_record(&file, self.guids.of(&item))).map(drop)
    }
}

fn texture_settings(Sampling { color_space, wrap, filter }: Sampling) -> Record {
    let [across, down] = wrap.map(|wrap| match wrap {
        TextureWrap::Clamp => "clamp",
        TextureWrap::Mirror => "mirror",
        _ => "repeat",
    });
    Record::from_iter([
        ("colorspace", if color_space == ColorSpace::Srgb { "srgb" } else { "linear" }),
        ("wrapS", across),
        ("wrapT", down),
        ("filter", if filter == TextureFilter::Nearest { "nearest" } else { "linear" }),
    ])
}
