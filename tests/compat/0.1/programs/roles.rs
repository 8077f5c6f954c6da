//! A loader, a manager, a prefab, a tween, a sound and a change of scene, in the frozen project.

use modoki::assets::{AssetLoader, LoadContext, LoadError};
use modoki::ecs::AssetKind;
use modoki::prelude::*;

struct Weight(usize);

impl AssetKind for Weight {
    const NAME: &str = "weight";
}

struct Scales;

impl AssetLoader for Scales {
    type Asset = Weight;

    async fn load(&self, context: &mut LoadContext) -> Result<Weight, LoadError> {
        Ok(Weight(context.read().await?.len()))
    }
}

struct Yard {
    wheels: u32,
}

impl Manager for Yard {
    fn spec() -> ManagerSpec {
        ManagerSpec::new("yard")
            .in_scenes(["yard"])
            .action("yard.deliver", deliver)
            .source("wheels", |world| world.resource::<Self>().map(|yard| yard.wheels))
    }

    fn init(_: &mut World) -> Result<Self, Box<dyn std::error::Error>> {
        Ok(Self { wheels: 0 })
    }
}

fn deliver(
    assets: Res<Assets>,
    mut yard: ResMut<Yard>,
    mut commands: Commands,
    mut tweens: ResMut<Tweens>,
    mut audio: ResMut<Audio>,
) -> SystemResult {
    let pallet = commands.spawn((Named::new("Pallet"), Transform::default()));
    let wheel: AssetRef<Prefab> = assets.manifest().reference("prefabs/wheel.prefab.json")?;
    commands.spawn_prefab(&wheel, Some(pallet), None);
    tweens.start(pallet, Tween::move_to([4.0, 0.0, 0.0], 0.5).ease(Ease::QuadOut));
    audio.play(OneShot::new(assets.manifest().reference::<AudioClip>("sounds/bell.wav")?).with_volume(0.5));
    yard.wheels += 1;
    Ok(())
}

#[test]
fn a_wheel_is_delivered_in_the_second_scene() -> TestResult {
    let project = concat!(env!("CARGO_MANIFEST_DIR"), "/compat/0.1/project");
    let game = Game::new("yard").project(project).setup(|app| _ = app.add_manager::<Yard>());
    let mut test = Harness::new(&game)?;
    test.app_mut().world_mut().resource_or_default::<Scenes>().load("yard");
    test.step(2)?.dispatch("yard.deliver")?.step(40)?;
    assert_eq!((test.value("wheels")?, test.get::<Transform>("Pallet")?.position.x), (1.into(), 4.0));
    assert_eq!(test.world().children(test.entity("Pallet")?).count(), 1);

    let mut assets = test.app_mut().world_mut().resource_mut::<Assets>().unwrap();
    assets.add_loader(Scales);
    let bell = AssetRef::<Weight>::new("d57f7242-ac54-4a96-9b7c-85d944c41705".parse()?);
    let owner = assets.new_owner();
    owner.acquire(&bell);
    assets.wait(&owner);
    assert_eq!(assets.get(&bell).map(|it| it.0), Some(444));
    test.finish()
}
