use glam::Vec2;
use modoki_ecs::{AssetRef, FieldValue, Value};
use modoki_frame::Rng;

use super::*;

const ID: &str = "11111111-1111-4111-8111-111111111111";

fn file(keys: &str) -> String {
    format!(r#"{{ "id": "{ID}", "version": 1, "name": "Test", {keys} }}"#)
}

/// The first tick asks for the file, and the second plays it.
fn load(keys: &str) -> (Rig, Option<ParticleEffect>) {
    let asset = AssetRef::new(ID.parse().unwrap());
    let mut rig =
        Rig::with_files([("fx.particle.json", &file(keys))], ParticleEmitter::new(&asset));
    let effect = rig.run(2).world().resource::<Assets>().unwrap().get(&asset).cloned();
    (rig, effect)
}

/// Files leave defaults out, so a change here would change every saved effect and scene.
#[test]
fn the_names_and_defaults_in_files_are_fixed() {
    let rig = Rig::new(still(0));
    let emitter = rig.app.world().registry().find("ParticleEmitter").unwrap().create().read_all();
    assert_eq!(
        Value::from(emitter).to_string().replace('"', ""),
        "{effect:,playOnStart:true,playbackSpeed:1,speedScale:1,isVisible:true,oneShot:false}"
    );
    assert_eq!(
        ParticleEffect::default().to_value().to_string().replace('"', ""),
        "{duration:5,looping:true,prewarm:false,maxParticles:1000,worldSpace:false,space:3d,\
         emission:{rateOverTime:50,bursts:[],fillPool:false},shape:{type:cone,angle:20,radius:0.3,\
         radiusStart:null,radiusEnd:null,fromShell:false,size:{x:1,y:1,z:1},sizeStart:null,\
         sizeEnd:null,length:1,axis:{x:0,y:1,z:0},points:[]},startLifetime:{min:1.5,max:2.5},\
         startSpeed:{min:3,max:5},startSize:{min:0.3,max:0.6},startRotation:{min:0,max:0},\
         rotationSpeed:{min:0,max:0},startColor:{r:1,g:0.6,b:0.2},startOpacity:1,\
         gravity:{x:0,y:-2,z:0},drag:0,noise:null,forces:[],collision:null,\
         sizeOverLife:{points:[{t:0,v:1},{t:1,v:0}],scale:1},\
         opacityOverLife:{points:[{t:0,v:1},{t:0.8,v:1},{t:1,v:0}],scale:1},colorOverLife:null,\
         trail:null,subEmitters:[],render:{blend:additive,mode:billboard,texture:,aspect:1,\
         anchor:center,offset:{x:0,y:0},meshPrimitive:box,meshLit:false,tilesX:1,tilesY:1,\
         spriteMode:once,spriteCycles:1,spriteRandomStart:false,softParticles:false,\
         alignToVelocity:false,renderOrder:0}}"
    );
}

#[test]
fn a_file_fills_in_key_by_key() {
    let (rig, effect) = load(
        r#""simulation": "gpu", "space": "2d", "gravity": 9.5, "noise": null, "startSize": 4,
           "emission": { "bursts": [{ "time": 0, "count": 12 }] },
           "shape": { "type": "polyline", "points": [[0, 0], [5, 1]], "axis": [0, -1, 0] },
           "forces": [{ "type": "point", "x": 1, "y": 2, "z": 3, "strength": -4 }],
           "collision": { "mode": "kill", "shape": "box", "width": 3, "center": [0, 9, 0] },
           "render": { "blend": "screen", "offset": [0.5, 0], "spriteMode": "pingpong" }"#,
    );
    let line =
        ParticleShape::new(ShapeKind::Polyline).with_points([Vec2::ZERO, Vec2::new(5.0, 1.0)]);
    let crate_ =
        Obstacle::default().with_mode(ObstacleResponse::Kill).with_shape(ObstacleShape::Box);
    let look = ParticleLook::default().with_blend(ParticleBlend::Screen).with_offset(Vec2::X / 2.0);
    let expected = ParticleEffect::default()
        .with_space(ParticleSpace::TwoD)
        .with_gravity(Vec3::NEG_Y * 9.5)
        .with_start_size(4.0)
        .with_emission(Emission::burst(12).with_rate_over_time(50.0))
        .with_shape(line.with_axis(Vec3::NEG_Y))
        .with_forces([Force::point(Vec3::new(1.0, 2.0, 3.0), -4.0)])
        .with_collision(crate_.with_size(Vec3::new(3.0, 1.0, 1.0)).with_center(Vec3::Y * 9.0))
        .with_render(look.with_sprite_mode(SheetMode::PingPong));
    assert_eq!((effect, rig.count(), rig.warnings()), (Some(expected), 12, vec![]));
}

#[test]
fn bad_data_warns_once_by_name_and_the_rest_plays() {
    let (mut rig, _) = load(r#""drag": "lots", "shape": { "radius": -1, "angel": 3 }"#);
    let again = rig.emitter().effect.clone();
    rig.world().spawn((Transform::default(), ParticleEmitter::once(again)));
    assert_eq!(rig.run(59).count(), 50);
    let (who, warnings) = (rig.app.world().describe(rig.entity).to_string(), rig.warnings());
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(warnings[0].ends_with("found \"lots\" at `drag`; the default `drag` is used"));
    assert!(warnings[1].contains("unknown key `shape.angel`") && warnings[1].contains("angle"));
    let fault = "shape.radius must be from 0 to 1000000000; 0 is used";
    assert_eq!(warnings[2], format!("{who}: particle effect fx.particle.json: {fault}"));

    let mut rig = Rig::new(still(1));
    assert_eq!(rig.edit(|it| it.playback_speed = f64::NAN).run(2).count(), 0);
    assert!(rig.warnings()[0].contains("Fountain") && rig.warnings()[0].contains("playbackSpeed"));
}

#[test]
fn a_broken_file_names_its_emitter_and_plays_once_it_is_mended() {
    let (mut rig, effect) = load(r#""drag": 1 1"#);
    assert_eq!((effect, rig.run(5).count()), (None, 0));
    assert!(
        matches!(&rig.warnings()[..], [it] if it.contains("Fountain") && it.contains("column"))
    );
    for count in [3, 8] {
        let bursts =
            format!(r#""emission": {{ "rateOverTime": 0, "bursts": [{{ "count": {count} }}] }}"#);
        rig.files.insert("fx.particle.json", file(&bursts));
        assert_eq!(rig.run(5).count(), count);
    }
    rig.files.insert("fx.particle.json", file(r#""drag": 0"#).replace("\": 1,", "\": 2,"));
    assert_eq!(rig.run(5).count(), 8);
    assert!(
        rig.warnings().last().unwrap().ends_with("its version is 2, and the newest known is 1")
    );
}

#[test]
fn no_numbers_make_it_panic_or_show_what_is_not_finite() {
    fn spoil(value: &mut Value, rng: &mut Rng) {
        const ODD: [f64; 8] = [f64::NAN, f64::INFINITY, -3e38, 3e38, -1.0, 0.0, 1e-40, 1e9];
        match value {
            Value::Number(number) if rng.chance(0.15) => *number = *rng.pick(&ODD).unwrap(),
            Value::Integer(whole) if rng.chance(0.15) => *whole = rng.int(0..2) as i128 * 2000,
            Value::Bool(flag) => *flag = rng.chance(0.5),
            Value::List(items) => items.iter_mut().for_each(|item| spoil(item, rng)),
            Value::Record(record) => record.iter_mut().for_each(|(_, item)| spoil(item, rng)),
            _ => {}
        }
    }
    use ShapeKind::*;
    let (mut rng, mut seen) = (Rng::new(7), 0);
    for kind in [Point, Cone, Sphere, Box, Circle, Cylinder, Polyline].repeat(40) {
        let shapes = [ObstacleShape::Plane, ObstacleShape::Box, ObstacleShape::Cylinder];
        let mut value = ParticleEffect::default()
            .with_duration(0.1)
            .with_max_particles(20)
            .with_emission(Emission::burst(5).with_rate_over_time(99.0))
            .with_shape(ParticleShape::new(kind))
            .with_noise(Noise::default())
            .with_forces([Force::point(Vec3::ONE, 1.0)])
            .with_collision(Obstacle::floor(0.0).with_shape(*rng.pick(&shapes).unwrap()))
            .with_color_over_life(Gradient::through([(0.0, LinearColor::WHITE); 2]))
            .with_trail(Trail::default())
            .to_value();
        spoil(&mut value, &mut rng);
        let mut rig = Rig::new(ParticleEffect::from_value(&value).unwrap());
        for it in rig.run(4).particles_at(0.5) {
            let sum =
                it.position.element_sum() + it.size + it.angle + (it.color + it.area).element_sum();
            assert!(sum.is_finite(), "{it:?} from {value}");
            seen += 1;
        }
        assert!(rig.app.take_failure().is_none(), "{value}");
    }
    assert!(seen > 1000);
}
