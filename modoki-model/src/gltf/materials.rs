//! glTF materials and their images.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use gltf_json::extensions::texture::TextureTransform;
use gltf_json::material::AlphaMode;
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::texture::{Info, MagFilter, WrappingMode};
use gltf_json::validation::Checked;
use gltf_json::{Index, Texture};
use modoki_assets::{ColorSpace, TextureFilter, TextureWrap};
use modoki_ecs::Color;
use serde_json::{Map, Value as Json};

use super::primitive::attribute;
use super::{Gltf, Outcome, UniqueNames, refuse, valid, widen, within};
use crate::material::{EmbeddedImage, Sampling};
use crate::{Material, MaterialKind, ModelError, Side, TextureMap, TextureRef, UvTransform};

type Named = (String, Arc<Material>);

pub(super) struct Materials {
    listed: Vec<Named>,
    /// For a primitive that has colours and no material.
    painted: Named,
}

impl Materials {
    pub(super) fn read(file: &Gltf) -> Outcome<Self> {
        let primitives = file.root.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let painted: BTreeSet<_> =
            primitives.filter(|it| has_colors(it)).filter_map(|it| it.material).collect();
        let mut maps = Maps { file, images: vec![Vec::new(); file.images.len()] };
        let mut names = UniqueNames::default();
        let listed = file.root.materials.iter().enumerate().map(|(at, source)| {
            let name = names.claim_or_number(source.name.as_deref(), "material", at);
            let material =
                maps.material(source).map_err(within(format_args!("material `{name}`")))?;
            let is_painted = painted.contains(&Index::new(at as u32));
            Ok((name, Arc::new(material.with_vertex_colors(is_painted))))
        });
        let listed = listed.collect::<Outcome<_>>()?;
        let plain = Material::default().with_vertex_colors(true);
        Ok(Self { listed, painted: (names.claim("vertex_colors"), Arc::new(plain)) })
    }

    pub(super) fn of(&self, primitive: &Primitive) -> Outcome<Option<Named>> {
        let Some(index) = primitive.material else {
            return Ok(has_colors(primitive).then(|| self.painted.clone()));
        };
        let Some(named) = self.listed.get(index.value()) else {
            refuse!("there is no material {index}");
        };
        Ok(Some(named.clone()))
    }
}

fn has_colors(primitive: &Primitive) -> bool {
    attribute(primitive, Semantic::Colors(0)).is_some()
}

struct Maps<'a> {
    file: &'a Gltf,
    /// For each of the file's images, one for each way in which it is sampled.
    images: Vec<Vec<Arc<EmbeddedImage>>>,
}

impl Maps<'_> {
    fn material(&mut self, source: &gltf_json::Material) -> Outcome<Material> {
        let (pbr, extensions) = (&source.pbr_metallic_roughness, source.extensions.as_ref());
        let [red, green, blue, alpha] = pbr.base_color_factor.0;
        let strength = extensions.and_then(|it| it.emissive_strength.as_ref());
        let packed = self.info(pbr.metallic_roughness_texture.as_ref(), ColorSpace::Linear)?;
        let mut material = Material::default()
            .with_color(Color::from_linear([red, green, blue]))
            .with_texture(self.info(pbr.base_color_texture.as_ref(), ColorSpace::Srgb)?)
            .with_roughness(widen(pbr.roughness_factor.0))
            .with_roughness_texture(packed.clone())
            .with_metalness(widen(pbr.metallic_factor.0))
            .with_metalness_texture(packed)
            .with_emissive(Color::from_linear(source.emissive_factor.0))
            .with_emissive_intensity(strength.map_or(1.0, |it| widen(it.emissive_strength.0)))
            .with_emissive_texture(self.info(source.emissive_texture.as_ref(), ColorSpace::Srgb)?)
            .with_side(if source.double_sided { Side::Double } else { Side::Front });
        if let Some(map) = &source.normal_texture {
            let extensions = map.extensions.as_ref().map(|it| &it.others);
            material.normal_texture = self.data_map(map.index, map.tex_coord, extensions)?;
            material.normal_scale = widen(map.scale);
        }
        if let Some(map) = &source.occlusion_texture {
            let extensions = map.extensions.as_ref().map(|it| &it.others);
            material.ao_texture = self.data_map(map.index, map.tex_coord, extensions)?;
            material.ao_map_intensity = widen(map.strength.0);
        }
        if extensions.is_some_and(|it| it.unlit.is_some()) {
            material.kind = MaterialKind::Unlit;
        }
        Ok(match valid(&source.alpha_mode, "alphaMode")? {
            AlphaMode::Opaque => material,
            AlphaMode::Blend => material.with_opacity(widen(alpha)).with_transparent(true),
            AlphaMode::Mask => {
                let cutoff = source.alpha_cutoff.map_or(0.5, |cutoff| widen(cutoff.0));
                material.with_opacity(widen(alpha)).with_alpha_test(cutoff)
            }
        })
    }

    fn info(&mut self, info: Option<&Info>, color_space: ColorSpace) -> Outcome<TextureMap> {
        let Some(info) = info else { return Ok(TextureMap::default()) };
        let transform = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref());
        let image = self.image(info.index, color_space)?;
        Ok(TextureMap { image, uv: uv_transform(info.tex_coord, transform) })
    }

    /// A normal or occlusion map, whose extensions `gltf-json` leaves as JSON.
    fn data_map(
        &mut self,
        texture: Index<Texture>,
        set: u32,
        extensions: Option<&Map<String, Json>>,
    ) -> Outcome<TextureMap> {
        let transform = extensions.and_then(|it| it.get("KHR_texture_transform")).cloned();
        let transform = transform.map(serde_json::from_value).transpose();
        let transform =
            transform.map_err(|it| ModelError(format!("KHR_texture_transform: {it}")))?;
        let image = self.image(texture, ColorSpace::Linear)?;
        Ok(TextureMap { image, uv: uv_transform(set, transform.as_ref()) })
    }

    fn image(&mut self, index: Index<Texture>, color_space: ColorSpace) -> Outcome<TextureRef> {
        let (file, texture) = (self.file, self.file.get(index, "texture")?);
        let webp = texture.extensions.as_ref().and_then(|it| it.others.get("EXT_texture_webp"));
        let webp = webp.and_then(|it| it["source"].as_u64()?.try_into().ok());
        let source = webp.map_or(texture.source, Index::new);
        // That is how `gltf-json` spells a texture with no source.
        if source.value() == u32::MAX as usize {
            return Ok(TextureRef::default());
        }
        let image = file.get(source, "image")?;
        let sampler = texture.sampler.map(|it| file.get(it, "sampler")).transpose()?;
        let is_sharp = |it: &gltf_json::texture::Sampler| {
            it.mag_filter == Some(Checked::Valid(MagFilter::Nearest))
        };
        let is_sharp = sampler.is_some_and(is_sharp);
        let sampling = Sampling {
            color_space,
            wrap: sampler.map(|it| [wrap(&it.wrap_s), wrap(&it.wrap_t)]).unwrap_or_default(),
            filter: if is_sharp { TextureFilter::Nearest } else { TextureFilter::Linear },
        };
        let known = &mut self.images[source.value()];
        let found = known.iter().find(|it| it.sampling == sampling).cloned();
        Ok(TextureRef::from_embedded(found.unwrap_or_else(|| {
            let name = image_name(image).unwrap_or_else(|| format!("image_{source}"));
            let encoded = Arc::clone(&file.images[source.value()]);
            let image = Arc::new(EmbeddedImage::new(name, encoded, sampling));
            known.push(Arc::clone(&image));
            image
        })))
    }
}

/// Its name, or else that of its file.
pub(super) fn image_name(image: &gltf_json::Image) -> Option<String> {
    let file = image.uri.as_deref().filter(|uri| !uri.contains(':'));
    let file = file.and_then(|uri| uri.rsplit('/').next()).map(|name| name.replace("%20", " "));
    let name = image.name.clone().filter(|name| !name.is_empty()).or(file)?;
    let ending =
        [".png", ".jpg", ".jpeg", ".webp"].into_iter().find_map(|it| name.strip_suffix(it));
    Some(ending.unwrap_or(&name).to_owned())
}

fn wrap(mode: &Checked<WrappingMode>) -> TextureWrap {
    match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => TextureWrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => TextureWrap::Mirror,
        _ => TextureWrap::Repeat,
    }
}

fn uv_transform(set: u32, transform: Option<&TextureTransform>) -> UvTransform {
    let Some(transform) = transform else { return UvTransform::default().with_second_set(set > 0) };
    UvTransform {
        offset: DVec2::from(transform.offset.0.map(widen)),
        rotation: widen(transform.rotation.0),
        scale: DVec2::from(transform.scale.0.map(widen)),
        second_set: transform.tex_coord.unwrap_or(set) > 0,
    }
}
