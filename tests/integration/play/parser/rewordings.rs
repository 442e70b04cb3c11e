//! A known verb with a word too many or too few.

use super::*;
use crate::common::Play;

fn kitchen() -> Play {
    play(
        r#"rooms.hall = {}
        [items]
        handle = { in = "hall", fixed = true }
        egg.in = "player"
        pan = { in = "hall", container = true }
        table = { in = "hall", supporter = true, enterable = true, fixed = true }
        torch = { in = "player", light = true, switchable = true }
        coat = { in = "player", wearable = true }
        door = { name = "front door", in = "hall", fixed = true }
        [[rules]]
        on = "push handle"
        say = "Click."
        [[rules]]
        on = "break egg pan"
        say = "It sizzles."
        [[rules]]
        on = "break egg"
        say = "Splat.""#,
    )
}

#[test]
fn an_adverb_is_left_out_aloud() {
    kitchen()
        .does("push handle forward", "(push handle)\nClick.")
        .does("press the handle hard", "(press the handle)\nClick.")
        .does(
            "sit down at a table",
            "(sit at a table)\nYou get onto the table.",
        )
        .does(
            "put down the egg on the table",
            "(put the egg on the table)\nYou put the egg on the table.",
        );
}

#[test]
fn an_adjective_is_never_left_out() {
    kitchen()
        .misreads("x back door", "I didn't expect \"back\" there.")
        .misreads("push left handle", "You see no \"left handle\" here.");
}

#[test]
fn a_tail_is_kept_for_a_rule_that_names_it_and_else_dropped() {
    kitchen()
        .does(
            "break egg in pan",
            "(break egg with pan)\n(first taking the pan)\nIt sizzles.",
        )
        .does("break egg on the table", "(break egg)\nSplat.")
        .does("break egg on the floor", "(break egg)\nSplat.")
        .refuses("dance beside the table", "(dance)\nYou try a few steps.")
        .misreads("break egg on the anvil", "You see no \"anvil\" here.");
}

#[test]
fn a_preposition_is_supplied_or_dropped() {
    kitchen()
        .does(
            "put egg pan",
            "(put egg in pan)\nYou put the egg in the pan.",
        )
        .refuses("knock upon door", "(knock door)\nNobody answers.")
        .does("sit table", "(sit on table)\nYou get onto the table.");
}

#[test]
fn what_follows_with_is_never_the_victim() {
    assert_eq!(
        kitchen().game.step("attack with egg").outcome(),
        NotUnderstood
    );
}

#[test]
fn the_verb_may_be_left_out_before_on_and_off() {
    kitchen()
        .does("light on", "(switch light on)\nYou switch the torch on.")
        .does("torch off", "(switch torch off)\nYou switch the torch off.")
        .does("coat on", "(put coat on)\nYou put on the coat.")
        .refuses("again", "You are already wearing the coat.");
}
