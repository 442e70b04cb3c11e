//! Chains of commands, pronouns, `again` and `oops`.

use super::*;

#[test]
fn a_chain_plays_each_command_until_one_fails() {
    all_mean(
        "take lamp|n",
        &[
            "take lamp then n",
            "take lamp. n",
            "take lamp.n",
            "take lamp and go north",
            "take lamp, and then n",
        ],
    );
    let mut house = house();
    house.refuses("take lamp. s. take rope", "Taken.\nYou can't go that way.");
    assert_eq!(house.saved()["turns"], 1);
}

#[test]
fn pronouns_stand_for_what_was_last_named() {
    all_mean(
        "take lamp",
        &[
            "x lamp|take it",
            "x lamp. take that",
            "x lamp|take this one",
            "x lamp|x guard|take it",
        ],
    );
    all_mean(
        "take keys",
        &["x keys|take them", "x iron and gold|take those"],
    );
    house()
        .does("ask him about rain", "Wet.")
        .after(&["n"])
        .does("ask her about soup", "Leek.");
    house()
        .after(&["x lamp", "n"])
        .expect("take it", NotUnderstood, "The brass lamp is not here.");
}

#[test]
fn a_pronoun_has_no_meaning_before_anything_is_named() {
    for (line, word) in [
        ("put coin in it", "it"),
        ("take them", "them"),
        ("give sword to her", "her"),
    ] {
        house().expect(
            line,
            NotUnderstood,
            &format!("The word \"{word}\" has no meaning yet: name the thing first."),
        );
    }
}

#[test]
fn again_repeats_the_last_command_with_its_answers() {
    house().refuses("again", "There is no command to repeat.");
    all_mean(
        "take 3 coins",
        &[
            "take coin|g|again",
            "take coin. g. g",
            "take coin|score|g|g",
        ],
    );
    all_mean(
        "put 2 coins in blue box",
        &["take 2 coins|put coin in box|blue|g"],
    );
}

#[test]
fn oops_repairs_whichever_word_failed() {
    all_mean(
        "put lamp in bag",
        &[
            "ptu lamp in bag|oops put",
            "put lmap in bag|oops lamp",
            "put lamp in bgg|o bag",
            "put lamp in it|oops bag",
            "put lmap in bgg|oops lamp|oops bag",
            "put lmap in bag|oops lmp|oops brass lamp",
        ],
    );
    all_mean(
        "take lamp|take rope|n",
        &["take lamp. take cord. n|oops rope"],
    );
    house()
        .refuses("oops", "There is no word to correct.")
        .after(&["z"])
        .refuses("oops x", "There is no word to correct.");
}

#[test]
fn quoted_text_is_never_divided() {
    let mut house = house();
    house.does("write \"One. Two, then three\"", "You scribble.");
    assert_eq!(house.saved()["vars"]["word"], "One. Two, then three");
}
