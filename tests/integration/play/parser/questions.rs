//! What the parser asks, and what it works out for itself.

use super::*;

#[test]
fn the_sensible_thing_is_picked_without_a_question() {
    all_mean("take keys", &["take iron key|take key"]);
    house()
        .after(&["take gold key"])
        .does("drop key", "Dropped.");
    house()
        .after(&["close red box"])
        .does("open box", "You open the red box.");
    house()
        .after(&["take keys"])
        .does("unlock door with key", "You unlock the oak door.");
}

#[test]
fn which_is_answered_by_a_word_or_a_number() {
    house()
        .expect("take key", Question, WHICH_KEY)
        .expect("7", Question, WHICH_KEY)
        .does("2", "Taken.");
    for answer in [
        "gold",
        "the gold one",
        "Gold key, please.",
        "2",
        "two",
        "the second one",
    ] {
        all_mean("take gold key", &[&format!("take key|{answer}")]);
    }
    all_mean("take keys", &["take key|both", "take the key|all of them"]);
}

#[test]
fn a_reply_that_picks_is_an_answer_and_anything_else_a_command() {
    let world = r#"rooms.hall.exits.north = "yard"
        rooms.yard = {}
        items = { north_flag.in = "hall", light_flag.in = "hall" }"#;
    for (answer, id) in [("north", "north_flag"), ("light", "light_flag")] {
        let mut hall = play(world);
        hall.game.step("take flag");
        assert_eq!(
            hall.does(answer, "Taken.").saved()["entities"][id]["in"],
            "player"
        );
    }
    all_mean("n", &["take key|north"]);
    all_mean("take rope", &["take key|take rope"]);
}

#[test]
fn an_answer_fills_the_second_slot_and_keeps_the_rest() {
    house()
        .expect("put sword in box", Question, WHICH_BOX)
        .does("blue", "You put the sword in the blue box.");
    all_mean(
        "put gold key in red box|n",
        &["put key in box then n|gold|1"],
    );
    all_mean(
        "put sword and bag in blue box",
        &["put sword and bag in box|blue"],
    );
}

#[test]
fn a_missing_noun_is_inferred_when_only_one_fits() {
    house().refuses(
        "give sword",
        "(to the guard)\nThe guard does not want the sword.",
    );
    house().does("read", "(the book)\nOnce upon a time.");
    house().after(&["take iron key"]).does(
        "unlock",
        "(the oak door)\n(with the iron key)\nYou unlock the oak door.",
    );
}

#[test]
fn a_missing_noun_is_otherwise_asked_for() {
    house()
        .expect("put", Question, "What do you want to put?")
        .expect("sword", Question, "What do you want to put the sword in?")
        .does("bag", "You put the sword in the bag.");
    all_mean("put sword on table", &["put sword|on the table"]);
    all_mean("put sword in bag", &["put sword|in bag"]);
    all_mean("n", &["go|north", "take|n"]);
    house().expect("go", Question, "Which way do you want to go?");
    house()
        .expect(
            "ask guard about",
            Question,
            "What do you want to ask the guard about?",
        )
        .does("rain", "Wet.");
}
