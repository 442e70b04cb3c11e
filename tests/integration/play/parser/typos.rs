//! Typos are corrected aloud where that is sure and harmless, and else only suggested.

use super::*;
use crate::common::Play;

fn gallery() -> Play {
    play(
        r#"rooms = { hall.exits.north = "pit", pit = {} }
        vars.rung = false
        [items]
        portrait = { in = "hall", description = "Grim." }
        toadstool = { in = "hall", edible = true }
        vase.in = "player"
        horse.in = "hall"
        button.in = "hall"
        casket = { in = "hall", openable = true }
        [[rules]]
        on = "push button"
        do = "rung = true"
        [[rules]]
        on = "open casket"
        do = "lose""#,
    )
}

#[test]
fn a_sure_slip_is_corrected_aloud() {
    gallery()
        .does("x porrait", "(x portrait)\nGrim.")
        .does("exmaine portrait", "(examine portrait)\nGrim.")
        .does("take toadstol", "(take toadstool)\nTaken.")
        .does(
            "inventroy",
            "(inventory)\nYou are carrying a toadstool and a vase.",
        );
}

#[test]
fn nothing_harmful_is_guessed() {
    let mut gallery = gallery();
    for line in [
        "eat toadstol",
        "drop vsae",
        "push buton",
        "open caskte",
        "nroth",
        "qiut",
        "restrat",
        "udno",
        "xyzzzy",
    ] {
        let reply = gallery.game.step(line);
        assert_eq!(reply.outcome(), NotUnderstood, "{line}");
        assert!(
            reply.text().contains("Did you mean"),
            "{line}: {}",
            reply.text()
        );
    }
    assert!(gallery.saved().get("turns").is_none());
}

#[test]
fn yes_accepts_a_suggestion() {
    gallery()
        .misreads(
            "drop vsae",
            "You see no \"vsae\" here. Did you mean \"vase\"?",
        )
        .does("yes", "Dropped.")
        .refuses("yes", "Nobody has asked you anything.");
}

#[test]
fn a_real_word_is_no_typo() {
    let mut gallery = gallery();
    for line in [
        "glue vase",
        "shoo horse",
        "i'm hungry",
        "x house",
        "take base",
        "x basket",
        "don't",
        "bake vase",
    ] {
        let reply = gallery.game.step(line);
        assert_eq!(reply.outcome(), NotUnderstood, "{line}");
        assert!(
            !reply.text().contains("Did you mean"),
            "{line}: {}",
            reply.text()
        );
    }
}
