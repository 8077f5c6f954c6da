//! Assets that tests make in code.

use glam::{DAffine3, Vec2, Vec3, Vec4};
use modoki_assets::{ColorSpace, Texture};
use modoki_ecs::{AssetKind, AssetRef, Guid};
use modoki_model::{
    Material, MaterialKind, Mesh, MeshAsset, MeshData, Model, ModelPart, Renderable3D, Shader,
    Shaders,
};

use super::*;

impl Studio {
    /// Untoned, and facing the origin from +Z. The view is 2 wide and high.
    pub(super) fn head_on() -> Self {
        let mut studio = Self::untoned();
        let camera = Camera::default().with_projection(Projection::Orthographic);
        studio.spawn((at(0.0, 0.0, 10.0), camera.with_ortho_size(1.0)));
        studio
    }

    pub(super) fn add<T: AssetKind + Send + Sync>(&mut self, asset: T) -> AssetRef<T> {
        let mut assets = self.app.world_mut().resource_mut::<Assets>().unwrap();
        let guid = Guid::derive(&format!("asset {}", assets.revision()));
        assets.insert(&self.owner, guid, asset)
    }

    /// As a reload does.
    pub(super) fn replace<T: AssetKind + Send + Sync>(&mut self, old: &AssetRef<T>, asset: T) {
        let mut assets = self.app.world_mut().resource_mut::<Assets>().unwrap();
        assets.insert(&self.owner, old.guid().unwrap(), asset);
    }

    pub(super) fn register(&mut self, name: &str, shader: Shader) {
        self.world().resource_mut::<Shaders>().unwrap().register(name, shader);
    }

    pub(super) fn primitive(&mut self, shape: Shape, material: Material) -> Renderable3DPrimitive {
        Renderable3DPrimitive::new(shape).with_material(self.add(material))
    }

    pub(super) fn renderable(&mut self, mesh: Mesh, material: Material) -> Renderable3D {
        Renderable3D::new(self.add(MeshAsset::new(mesh))).with_material(self.add(material))
    }

    /// A plane that fills the view of [`head_on`](Self::head_on).
    pub(super) fn backdrop(&mut self, material: Material) -> Entity {
        let plane = self.primitive(Shape::Plane, material).with_size(2.0);
        self.spawn((at(0.0, 0.0, 0.0), plane))
    }

    /// The middle of the picture while a backdrop of `material` is up.
    pub(super) fn swatch(&mut self, material: Material) -> [u8; 3] {
        middle(&self.shoot_backdrop(material))
    }

    pub(super) fn shoot_backdrop(&mut self, material: Material) -> Image {
        let backdrop = self.backdrop(material);
        let image = self.shoot();
        self.world().despawn(backdrop);
        image
    }
}

pub(super) fn unlit(color: u32) -> Material {
    Material::default().with_kind(MaterialKind::Unlit).with_color(Color::rgb(color))
}

pub(super) fn custom(shader: &str) -> Material {
    Material::default().with_kind(MaterialKind::Custom).with_shader(shader)
}

/// One linear texel.
pub(super) fn data(texel: [u8; 4]) -> Texture {
    Texture::from_fn(1, 1, |_, _| texel).unwrap().with_color_space(ColorSpace::Linear)
}

/// `cells` by `cells` squares, of `texels` a side. The one at the top left is the first.
pub(super) fn checks(cells: u32, texels: u32, colors: [[u8; 4]; 2]) -> Texture {
    let side = cells * texels;
    Texture::from_fn(side, side, |x, y| colors[((x / texels + y / texels) % 2) as usize]).unwrap()
}

pub(super) fn rgb_at(image: &Image, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = image.pixel(x, y);
    [red, green, blue]
}

/// 2 by 2, facing +Z.
pub(super) fn square() -> MeshData {
    let uvs = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]].map(Vec2::from);
    let corners = uvs.map(|uv| Vec3::new(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0));
    MeshData::new(corners, [[0, 1, 2], [0, 2, 3]]).with_uvs(uvs)
}

/// An arm along +Y from 0 to 2, whose elbow at 1 is turned about Z, with a rigid ball at its tip.
pub(super) fn arm(bend: f64) -> Model {
    let mut model = Model::default();
    let shoulder = model.add_node("shoulder", None, Transform::default()).unwrap();
    let elbow = turned(at(0.0, 1.0, 0.0), 0.0, 0.0, bend);
    let elbow = model.add_node("elbow", Some(shoulder), elbow).unwrap();
    let tip = at(0.0, 1.0, 0.0).with_scale(DVec3::splat(0.4));
    let tip = model.add_node("tip", Some(elbow), tip).unwrap();
    let binds = [(shoulder, DAffine3::IDENTITY), (elbow, DAffine3::from_translation(DVec3::NEG_Y))];
    let skin = model.add_skin(binds).unwrap();

    let ball = Shape::Sphere.mesh();
    let stretch = Vec3::new(0.5, 2.0, 0.5);
    let positions: Vec<_> = ball.positions().iter().map(|&it| it * stretch + Vec3::Y).collect();
    let weight = |position: &Vec3| ((position.y - 0.75) * 2.0).clamp(0.0, 1.0);
    let weights: Vec<_> =
        positions.iter().map(weight).map(|it| Vec4::new(1.0 - it, it, 0.0, 0.0)).collect();
    let limb = MeshData::new(positions, ball.triangles())
        .with_normals(
            ball.normals().iter().map(|&it| (it / stretch).normalize()).collect::<Vec<_>>(),
        )
        .with_joints(vec![[0, 1, 0, 0]; weights.len()])
        .with_weights(weights);
    let colored = |color| Material::default().with_color(Color::rgb(color)).with_roughness(0.5);
    let limb = ModelPart::new("limb", shoulder, Mesh::new(limb).unwrap()).with_skin(skin);
    model.add_part(limb.with_material("skin", colored(0xff0000))).unwrap();
    model
        .add_part(ModelPart::new("ball", tip, ball).with_material("ball", colored(0x00ff00)))
        .unwrap();
    model
}
