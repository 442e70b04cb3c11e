//! Checks the oracle's own two short cuts: that a key loses nothing that matters, and that the verbs which it leaves out
//! can do nothing new.
//!
//! It plays a real game at random, for longer than the search ever does. At each step, that game must have the same moves
//! as the one that the search used for its state. At the last step it also types all of the library's verbs.

use std::collections::BTreeSet;

use advent::{Game, World};
use serde_json::Value;

use super::key::Keys;
use super::lines::{Kind, Lines};
use super::moves::{self, Moves};
use super::patterns::Verbs;
use super::search::Truth;
use super::settings::Settings;
use super::worlds::Sample;
use super::worlds::dice::Dice;

const QUICK_SEEDS: &[u64] = &[21];
const STEPS: usize = 16;

#[test]
fn the_search_misses_no_move() {
    let settings = Settings::from_environment();
    let (seeds, count) = settings.seeds("ADVENT_ORACLE_AUDITS", QUICK_SEEDS);
    let mut audited = 0;
    let mut failed_seeds = Vec::new();
    for seed in seeds {
        if audited == count {
            break;
        }
        let Some((_, sample)) = settings.world(seed) else {
            continue;
        };
        let world = sample.load();
        let Some(truth) = Truth::of(&world, &sample, settings.most_states) else {
            continue;
        };
        if let Err(difference) = audit(&world, &sample, &truth, Dice::new(seed)) {
            println!("World {seed}: {difference}\n{}", sample.source);
            failed_seeds.push(seed);
        }
        audited += 1;
    }
    assert!(failed_seeds.is_empty(), "{failed_seeds:?}");
}

fn audit(world: &World, sample: &Sample, truth: &Truth, mut dice: Dice) -> Result<(), String> {
    let keys = Keys::new(sample);
    let mut lines = Lines::new(&sample.source);
    let mut game = moves::openings(world, &sample.source).pop().unwrap();
    for _ in 0..STEPS {
        let expected = Moves::find(truth.stand_in_for(&game), &mut lines, &keys);
        let actual = Moves::find(&game, &mut lines, &keys);
        compare(&keys.of(&game), &expected, &actual)?;
        let games = actual
            .successors
            .into_values()
            .map(|successor| successor.game);
        let mut unended: Vec<Game> = games.filter(|game| game.ending().is_none()).collect();
        if unended.is_empty() {
            break;
        }
        game = unended.swap_remove(dice.below(unended.len()));
    }
    let mut all_lines = Lines::with_verbs(&sample.source, Verbs::All);
    let expected = Moves::find(&game, &mut lines, &keys);
    let actual = Moves::find(&game, &mut all_lines, &keys);
    compare(&keys.of(&game), &expected, &actual)
}

fn compare(from: &str, expected: &Moves, actual: &Moves) -> Result<(), String> {
    let successors = &actual.successors;
    let (expected, actual) = (destinations(from, expected), destinations(from, actual));
    if let Some(&missed) = actual.difference(&expected).next() {
        let save: Value = serde_json::from_str(&successors[missed].game.save()).unwrap();
        let line = &save["parser"]["last"];
        return Err(format!(
            "the search misses {line}\nfrom {from}\nto   {missed}"
        ));
    }
    if let Some(extra) = expected.difference(&actual).next() {
        return Err(format!(
            "not every game has the move\nfrom {from}\nto   {extra}"
        ));
    }
    Ok(())
}

/// The keys of the other states that one turn can lead to.
fn destinations<'a>(from: &str, moves: &'a Moves) -> BTreeSet<&'a String> {
    let mut keys = BTreeSet::new();
    for (key, successor) in &moves.successors {
        if successor.kind != Kind::Shorthand && key != from {
            keys.insert(key);
        }
    }
    keys
}
