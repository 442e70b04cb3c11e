//! Checks `advent solve` against a search of real games, on seeded random worlds.
//!
//! The search shares nothing with the solver: it types lines into a [`advent::Game`], and tells states apart by their
//! saves. The solver may be undecided, but never wrong.
//!
//! `ADVENT_ORACLE_WORLDS` sets the number of worlds, `ADVENT_ORACLE_FIRST` the first seed, and `ADVENT_ORACLE_STATES`
//! the size above which a world is skipped. `ADVENT_ORACLE_BINARY` names another `advent` to judge.

mod lines;
mod search;
mod worlds;

use std::process::Command;

use advent::{Ending, Game, World};
use search::Truth;
use serde_json::Value;

/// Worlds with few states, and with all kinds of verdict among them.
const QUICK_SEEDS: &[u64] = &[14, 38, 40, 49, 74, 76, 80];
const MOST_STATES: u64 = 60;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name)
        .ok()
        .map(|value| value.parse().expect("a whole number"))
}

fn solve(source: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.toml"), source).unwrap();
    let binary =
        std::env::var_os("ADVENT_ORACLE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_advent").into());
    let arguments = ["solve", "world.toml", "--json", "--time-limit", "10"];
    let output = Command::new(binary)
        .args(arguments)
        .current_dir(folder.path())
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("no report for\n{source}\n{output:?}"))
}

fn replay(world: &World, path: &Value, seed: &Value) -> Game {
    let (mut game, _) = Game::new(world, seed.as_u64().unwrap());
    for line in path.as_array().unwrap() {
        game.step(line.as_str().unwrap());
    }
    game
}

/// What is false in `report`, if anything.
fn mistake(report: &Value, truth: &Truth, world: &World) -> Option<String> {
    for (verdict, is_so) in [
        ("winnable", truth.is_winnable),
        ("soft_lock_free", !truth.has_soft_lock()),
    ] {
        if report[verdict] == !is_so {
            return Some(format!("`{verdict}` should be {is_so}"));
        }
    }
    let walkthrough = &report["walkthrough"];
    if !walkthrough.is_null()
        && replay(world, walkthrough, &report["seed"]).ending() != Some(Ending::Win)
    {
        return Some("the walkthrough does not win".into());
    }
    for lock in report["soft_locks"].as_array().unwrap() {
        if !truth.is_stuck(&replay(world, &lock["path"], &lock["seed"])) {
            return Some(format!("{} is no soft-lock", lock["path"]));
        }
    }
    let reports_fault = !report["faults"].as_array().unwrap().is_empty();
    if reports_fault != truth.has_fault && (reports_fault || report["undecided"].is_null()) {
        return Some(format!("a fault can be reached: {}", truth.has_fault));
    }
    let mut unreachable = report["unreachable"].as_array().unwrap().iter();
    let room = unreachable.find(|name| truth.rooms.iter().any(|room| *name == room))?;
    Some(format!("{room} can be reached"))
}

#[derive(Debug, Default)]
struct Tally {
    free: u64,
    soft_locked: u64,
    unwinnable: u64,
    undecided: u64,
    wrong: u64,
    too_large: u64,
}

#[test]
fn the_solver_is_right_or_undecided() {
    let first = setting("ADVENT_ORACLE_FIRST").unwrap_or(0);
    let seeds: Vec<u64> = match setting("ADVENT_ORACLE_WORLDS") {
        Some(count) => (first..first + count).collect(),
        None => QUICK_SEEDS.into(),
    };
    let most_states = setting("ADVENT_ORACLE_STATES").unwrap_or(MOST_STATES) as usize;
    let mut tally = Tally::default();
    for &seed in &seeds {
        let source = worlds::generate(seed);
        let world = World::from_text("world.toml", &source)
            .unwrap_or_else(|error| panic!("{source}\n{error}"));
        let Some(truth) = Truth::of(&world, &source, most_states) else {
            tally.too_large += 1;
            continue;
        };
        let report = solve(&source);
        if let Some(mistake) = mistake(&report, &truth, &world) {
            println!("World {seed}: {mistake}\n{source}\n{report}\n");
            tally.wrong += 1;
        } else if !report["undecided"].is_null() {
            println!("World {seed} is undecided: {}", report["undecided"]);
            tally.undecided += 1;
        } else if !truth.is_winnable {
            tally.unwinnable += 1;
        } else if truth.has_soft_lock() {
            tally.soft_locked += 1;
        } else {
            tally.free += 1;
        }
    }
    println!("{tally:?}");
    assert_eq!(tally.wrong, 0, "{tally:?}");
    // A solver that decided nothing would never be wrong.
    let decided = tally.free + tally.soft_locked + tally.unwinnable;
    assert!(decided > seeds.len() as u64 / 2, "{tally:?}");
}
