//! The parser: names, lists, chains, pronouns, its own questions, and what it says of mistakes.

mod chains;
mod descriptions;
mod english;
mod lost;
mod mistakes;
mod names;
mod other_languages;
mod pronouns;
mod questions;
mod readings;
mod rewordings;
mod rooms;
mod second_readings;
mod typos;

use super::house;
use crate::common::play;
use advent::Outcome::{Done, NotUnderstood, Question, Refused};

const WHICH_KEY: &str = "Which do you mean: the iron key (1) or the gold key (2)?";
const WHICH_BOX: &str = "Which do you mean: the red box (1) or the blue box (2)?";

/// Where things are after `lines`, which are divided by `|`. The last must be carried out.
#[track_caller]
fn state_after(lines: &str) -> serde_json::Value {
    let mut house = house();
    let last = lines
        .split('|')
        .map(|line| house.game.step(line))
        .last()
        .unwrap();
    assert_eq!(last.outcome(), Done, "after {lines:?}: {}", last.text());
    let mut things = house.saved()["entities"].take();
    // It wanders, so its place depends on how many turns have passed.
    things.as_object_mut().unwrap().remove("duck");
    things
}

/// Checks that each of `variants` leaves things as `plain` does.
#[track_caller]
fn all_mean(plain: &str, variants: &[&str]) {
    let expected = state_after(plain);
    assert_ne!(expected, state_after("look"), "{plain:?} changes nothing");
    for variant in variants {
        assert_eq!(state_after(variant), expected, "{variant:?}");
    }
}
