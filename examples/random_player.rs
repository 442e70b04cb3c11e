//! Plays a world at random on several threads, which share one compiled `World`.
//!
//! `cargo run --release --example random_player -- worlds/cloak.toml`

use std::error::Error;
use std::{env, fs, thread};

use advent::{Ending, Game, World};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

const THREADS: u64 = 4;
const GAMES_A_THREAD: u64 = 250;
const MOST_STEPS: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give the path of a world")?;
    let world = &World::from_files(&path, fs::read(&path)?, |included| {
        fs::read(std::path::Path::new(&path).with_file_name(included))
            .map_err(|error| error.to_string())
    })?;
    thread::scope(|scope| {
        for number in 0..THREADS {
            scope.spawn(move || {
                let seeds = number * GAMES_A_THREAD..(number + 1) * GAMES_A_THREAD;
                let wins = seeds
                    .clone()
                    .filter(|&seed| play(world, seed) == Some(Ending::Win))
                    .count();
                println!("{}, seeds {seeds:?}: {wins} won", world.title());
            });
        }
    });
    Ok(())
}

/// Plays one game, and tells how it ended, if it did.
fn play(world: &World, seed: u64) -> Option<Ending> {
    let (mut game, _opening) = Game::new(world, seed);
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..MOST_STEPS {
        if game.ending().is_some() {
            break;
        }
        // No command is listed while the opening asks for a name or the like. An empty line takes the default.
        let command = game
            .commands()
            .choose(&mut chance)
            .cloned()
            .unwrap_or_default();
        // A world with `[keys]` lists keys.
        let _reply = game.press(&command).unwrap_or_else(|| game.step(&command));
    }
    game.ending()
}
