use modoki_frame::{Rng, StateHash};

use super::*;

fn busy() -> ParticleEffect {
    ParticleEffect::default()
        .with_noise(Noise::default())
        .with_drag(0.2)
        .with_forces([Force::point(Vec3::ONE, 1.0)])
        .with_collision(Obstacle::floor(0.0))
}

fn hash_after(ticks: u32, seed: u64, effect: ParticleEffect) -> u64 {
    let mut rig = Rig::new(effect);
    rig.app.insert_resource(Rng::new(seed));
    let hash = StateHash::of(rig.run(ticks).app.world());
    assert_eq!(rig.world().resource(), Some(&Rng::new(seed)), "the game's numbers are left alone");
    hash.parts().find(|(name, _)| *name == "particles").unwrap().1
}

#[test]
fn the_state_hash_follows_the_seed_and_every_particle() {
    let first = hash_after(100, 1, busy());
    assert_eq!(first, hash_after(100, 1, busy()));
    assert_ne!(first, hash_after(100, 2, busy()));
    assert_ne!(first, hash_after(100, 1, busy().with_drag(0.2001)));
    assert!(
        StateHash::of(App::new().add_plugin(ParticlesPlugin).world())
            .parts()
            .all(|it| it.0 != "particles")
    );
}

#[test]
fn two_emitters_of_one_effect_differ() {
    let mut rig = Rig::new(busy());
    let second = rig.world().spawn((Transform::default(), ParticleEmitter::new(busy())));
    let first = rig.run(10).particles();
    rig.entity = second;
    assert!(first.len() == rig.count() && first != rig.particles());
}
