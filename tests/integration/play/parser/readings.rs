//! Which reading wins when a line has several.

use super::*;

#[test]
fn free_text_does_not_swallow_a_known_thing() {
    house()
        .after(&["w", "e"])
        .expect("enter cart", NotUnderstood, "The cart is not here.");
    play(
        r#"
        rooms = { hall.exits.north = "yard", yard = {} }
        items.horn = { in = "hall" }
        verbs.hail = { patterns = ["say ahoy into {thing}"], default = "It echoes." }
        "#,
    )
    .refuses("say ahoy into horn", "It echoes.")
    .after(&["n"])
    .expect("say ahoy into horn", NotUnderstood, "The horn is not here.")
    .refuses("say ahoy into thin air", "Nobody answers.");
}

#[test]
fn a_whole_command_beats_an_unfinished_one_even_when_it_is_refused() {
    play(
        r#"
        rooms.hall = {}
        items = { hat.in = "player", fork.in = "player", spoon.in = "player" }
        verbs.hook = { patterns = ["take {thing} with {held}"], default = "No." }
        "#,
    )
    .refuses("take all", "There is nothing here to do that with.");
}

#[test]
fn a_bare_verb_asks_for_what_it_most_often_takes() {
    for line in ["x", "examine", "x also"] {
        house()
            .expect(line, Question, "What do you want to examine?")
            .does("gem", "It glitters.");
    }
    house().expect("walk", Question, "Which way do you want to go?");
    house().expect("push", Question, "What do you want to push?");
}

#[test]
fn examining_the_room_by_name_looks_unless_a_thing_answers() {
    play(
        r#"
        rooms.hall = { name = "Great Bell Hall", description = "Lofty." }
        items.bell = { in = "hall", scenery = true, description = "Cracked." }
        "#,
    )
    .does("x the great hall", "Great Bell Hall\nLofty.")
    .does("x bell", "Cracked.")
    .refuses("take hall", "That is only scenery.");
}

#[test]
fn examining_all_takes_in_the_surroundings_before_what_is_carried() {
    play(
        r#"
        rooms = { hall = { description = "An arch leads north.", exits.north = "yard" }, yard = {} }
        items.hat = { in = "player", description = "Felt." }
        items.arch = { in = "hall", scenery = true, description = "Stone." }
        npcs.cat = { in = "hall", description = "Asleep." }
        "#,
    )
    .does("x all", "arch: Stone.\ncat: Asleep.")
    .after(&["n"])
    .does("x all", "hat: Felt.");
}

#[test]
fn a_colon_hails_someone_as_a_comma_does() {
    let by_comma = house().game.step("guard, hello").text().to_string();
    house()
        .does("guard: hello", &by_comma)
        .refuses("say: hello there", "Nobody answers.");
}
