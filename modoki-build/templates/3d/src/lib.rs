//! The game's rules. The engine's `CharacterController3D` does the walking and jumping.

use modoki::prelude::*;

/// Adds to the score when the player touches it.
#[derive(Component, Clone, Default)]
struct Coin {
    /// What it is worth.
    #[field(range = 0..=100)]
    points: u32,
}

/// What the UI can show: a label says `{score}`.
#[derive(FieldValue, Default)]
struct Hud {
    score: u32,
}

fn collect_coins(
    collisions: EventReader<Collision3D>,
    players: Query<&CharacterController3D>,
    coins: Query<&Coin>,
    mut hud: ResMut<Store<Hud>>,
    mut commands: Commands,
) {
    for collision in collisions.iter().filter(|it| it.is_enter()) {
        if let Some(touch) = collision.seen_from_any(|entity| players.contains(entity))
            && let Ok(coin) = coins.get(touch.other)
        {
            hud.score += coin.points;
            commands.despawn(touch.other);
        }
    }
}

/// The game, for its program and its editor.
pub fn game() -> Game {
    Game::new("{{package}}").setup(|app| {
        app.register::<Coin>()
            .add_store("hud", Hud::default())
            .add_system(Priority::GAME, collect_coins);
    })
}
