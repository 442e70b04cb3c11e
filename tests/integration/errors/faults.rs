//! Mistakes that only show in play: the command rolls back, its place is told, and play goes on.

use crate::common::play;
use advent::Outcome;

/// `script` is on line 1. `more` is the rest of the world.
#[track_caller]
fn faults(script: &str, more: &str, reason: &str) {
    let mut game = play(&format!(
        "scripts.s = '{script}'\nrules = [{{ on = 'jump', do = 'score = 1; run s' }}]\nrooms.hall = {{}}\n{more}"
    ));
    game.expect(
        "jump",
        Outcome::Fault,
        &format!("[This world has a mistake, so that command was taken back. test.toml:{reason}]"),
    );
    assert_eq!((game.game.score(), game.game.room().as_str()), (0, "hall"));
    game.does("wait", "Time passes.");
}

#[test]
fn division_by_zero() {
    faults("say 1 / 0", "", "1:22: division by zero");
    faults("say \"{1 % 0}\"", "", "1:24: division by zero");
}

#[test]
fn an_empty_range() {
    faults(
        "score = random(2, 1)",
        "",
        "1:22: random(2, 1) has no numbers to draw from",
    );
}

#[test]
fn a_thing_inside_itself() {
    faults(
        "move a to b",
        "items = { a.container = true, b.in = 'a' }",
        "1:14: `a` is inside itself",
    );
}

#[test]
fn the_player_out_of_play() {
    faults(
        "remove player",
        "",
        "1:14: `player` cannot be moved to `nowhere`",
    );
}

#[test]
fn endless_arrivals() {
    faults(
        "move player to pit",
        "rooms.pit.on_enter = 'move player to pit'",
        "4:23: arrivals lead to arrivals over the limit of 64 deep",
    );
}

#[test]
fn text_that_doubles_without_end() {
    faults(
        &"t += t; ".repeat(21),
        "vars.t = 'x'",
        "1:174: a text is over the limit of 1 MiB",
    );
}

#[test]
fn too_many_steps() {
    let items: String = (0..60)
        .map(|item| format!("items.i{item}.in = 'hall'\n"))
        .collect();
    faults(
        &format!("{}{}", "for x in contents(hall) {".repeat(5), "}".repeat(5)),
        &items,
        "1:114: one command went over the limit of 10,000,000 steps",
    );
}

#[test]
fn a_name_that_names_itself() {
    faults(
        "say a",
        "items.a.name = '{a}'",
        "1:14: names are nested over the limit of 64 deep",
    );
}

#[test]
fn a_fault_in_the_opening_leaves_a_game_to_play() {
    let mut game = play(
        r#"
        rooms.hall.on_enter = "score = 1 / score"
        "#,
    );
    assert!(game.said.contains("division by zero"), "{}", game.said);
    game.does("wait", "Time passes.");
}

#[test]
fn a_range_that_grows_too_large() {
    faults(
        "for n in 0 to score * 1000000 { say n }",
        "",
        "1:23: this range is over the limit of 1,000,000 numbers",
    );
}
