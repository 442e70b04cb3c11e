//! Seeded chance. Saves and transcripts rely on these exact draws.

use crate::common::{load, play, play_seeded};

const DICE: &str = r#"
rooms.hall.description = "{random(1, 1000)} {chance(50)}"
verbs.roll.patterns = ["roll"]
rules = [
  { on = "roll", do = "let n = random(1, 1000); say n" },
  { on = "jump", do = 'let n = random(1, 6); refuse "No."' },
  { on = "wait", do = "let sure = chance(100) and not chance(0); let hit = chance(25); say sure and hit" },
]
"#;

/// What eight rolls give, with the lines `between` played before each.
fn rolls(seed: u64, between: &[&str]) -> Vec<String> {
    let mut game = play_seeded(&load(DICE).unwrap(), seed).game;
    let roll = |_| {
        between.iter().for_each(|line| drop(game.step(line)));
        game.step("roll").text()
    };
    (0..8).map(roll).collect()
}

#[test]
fn the_draws_of_a_seed_are_pinned() {
    assert_eq!(rolls(0, &[]).join(" "), "325 429 965 445 255 359 136 407");
    assert_eq!(rolls(500, &[]).join(" "), "336 779 411 328 254 563 535 153");
}

#[test]
fn text_refusals_and_undone_turns_draw_nothing() {
    assert_eq!(
        rolls(1, &["look", "jump", "qwerty", "roll", "undo"]),
        rolls(1, &[])
    );
}

#[test]
fn chance_is_a_percentage() {
    let mut game = play(DICE).game;
    let hits = (0..2000)
        .filter(|_| game.step("wait").text() == "true")
        .count();
    assert!((440..=560).contains(&hits), "{hits}");
}

#[test]
fn random_includes_both_ends() {
    let mut game = play(
        r#"
        rooms.hall = {}
        rules = [{ on = "wait", do = "let n = random(-1, 1); say n" }]
        "#,
    );
    let drawn: std::collections::BTreeSet<_> =
        (0..60).map(|_| game.game.step("wait").text()).collect();
    assert_eq!(Vec::from_iter(drawn), ["-1", "0", "1"]);
}

/// The reply to `examine` for each of many seeds, for a thing with this description.
fn examinations(description: &str) -> Vec<String> {
    let source =
        format!("rooms.hall = {{}}\nitems.opal = {{ in = 'hall', description = '{description}' }}");
    let world = load(&source).unwrap();
    (0..64)
        .map(|seed| play_seeded(&world, seed).game.step("examine opal").text())
        .collect()
}

#[test]
fn examine_renders_a_description_once() {
    // With one draw for each showing, the stock reply comes for just those seeds that choose the other branch.
    let with_else = examinations("{if chance(50)}It glints.{else}It is dull.{end}");
    let without_else = examinations("{if chance(50)}It glints.{end}");
    let stock = &examinations("{if false}It glints.{end}")[0];
    assert!(!stock.is_empty());
    for branch in ["It glints.", "It is dull."] {
        assert!(with_else.iter().any(|reply| reply == branch));
    }
    let expected: Vec<String> = with_else
        .iter()
        .map(|reply| reply.replace("It is dull.", stock))
        .collect();
    assert_eq!(without_else, expected);
}
