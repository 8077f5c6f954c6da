//! A small game whose state depends on every kind of thing that can enter a run.

use std::error::Error;

use modoki::prelude::*;

#[derive(Component, Clone, Default)]
pub(crate) struct Walker {
    speed: f64,
}

#[derive(FieldValue, Default)]
pub(crate) struct Diary {
    pub(crate) berries: u32,
    pub(crate) visits: u32,
    typed: String,
    clicked_at: Option<DVec2>,
    viewport_width: f64,
    /// Written by another thread.
    pub(crate) weather: u64,
    /// The result of a job.
    pub(crate) route: u64,
}

pub(crate) trait Oracle: Send {
    fn luck(&self) -> u64;
}

struct Dice;

impl Oracle for Dice {
    fn luck(&self) -> u64 {
        std::process::id().into()
    }
}

fn walk(mut walkers: Query<(&mut Transform, &Walker)>, input: Res<Input>, time: Res<Time>) {
    for (mut transform, walker) in &mut walkers {
        transform.position.x += input.axis("moveX") * walker.speed * time.delta;
    }
}

fn listen(
    input: Res<Input>,
    viewport: Res<Viewport>,
    mut diary: ResMut<Store<Diary>>,
    mut actions: ResMut<Actions>,
) {
    diary.typed.push_str(input.text());
    diary.viewport_width = viewport.width;
    if input.raw_pressed(MouseButton::Left) {
        diary.clicked_at = input.mouse_position();
    }
    if input.pressed("pause") {
        actions.raise(Action::new("engine.loadScene").with_payload("wood"));
    }
    for (button, action) in [("jump", "forage"), ("aim", "plan"), ("cancel", "engine.quit")] {
        if input.pressed(button) {
            actions.raise(action);
        }
    }
}

fn show_progress(diary: Res<Store<Diary>>, mut window: ResMut<WindowSettings>) {
    let planned = if diary.route == 0 { "lost" } else { "planned" };
    window.title = format!("Forager: {} berries, {planned}", diary.berries);
}

struct Trip {
    planning: Option<Job>,
}

impl Manager for Trip {
    fn spec() -> ManagerSpec {
        ManagerSpec::new("trip")
            .scope(Scope::Game)
            .action("forage", forage)
            .action("plan", Self::plan)
    }

    fn init(world: &mut World) -> Result<Self, Box<dyn Error>> {
        let visits = world.resource_or_default::<Prefs>().get("visits").unwrap_or(0) + 1;
        world.resource_or_default::<Store<Diary>>().visits = visits;
        Ok(Self { planning: None })
    }

    fn dispose(&mut self, world: &mut World) -> SystemResult {
        let visits = world.resource_or_default::<Store<Diary>>().visits;
        world.resource_or_default::<Prefs>().set("visits", visits);
        Ok(())
    }
}

impl Trip {
    fn plan(mut trip: ResMut<Self>, mut jobs: ResMut<Jobs>, oracle: Res<Service<dyn Oracle>>) {
        let luck = oracle.luck();
        let search = move |progress: Progress| async move {
            for leg in 0..20 {
                progress.report(f64::from(leg) / 20.0).await;
            }
            luck
        };
        trip.planning = Some(jobs.spawn("plan", search, |world, route| {
            world.resource_or_default::<Store<Diary>>().route = route;
        }));
    }
}

fn forage(
    mut diary: ResMut<Store<Diary>>,
    (mut rng, mut journal): (ResMut<Rng>, ResMut<Journal>),
    mut commands: Commands,
) {
    diary.berries += 1;
    journal.record("berry", diary.berries);
    let place = Transform::from_xyz(rng.between(0.0, 200.0), 100.0, 0.0);
    commands.spawn((Named::new("Berry"), place, DespawnAfter::seconds(0.5)));
}

pub(crate) fn game() -> Game {
    Game::new("forager").setup(|app| {
        app.register::<Walker>()
            .add_service::<dyn Oracle>(|| Box::new(Dice))
            .add_store("diary", Diary::default())
            .add_manager::<Trip>()
            .add_system(Priority::GAME, walk)
            .add_system(Priority::GAME, listen)
            .add_projection(show_progress);
    })
}
