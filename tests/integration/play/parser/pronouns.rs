//! Pronouns follow the replies, as well as the commands.

use super::*;
use crate::common::Play;

fn yard(more: &str) -> Play {
    play(&format!(
        r#"rooms = {{ hall.exits = {{ north = "lane", east = "shed" }}, lane = {{}}, shed.exits.west = "hall" }}
        doors.gate = {{ between = ["hall", "lane"], locked = true, key = "key" }}
        [items]
        key.in = "player"
        box = {{ in = "hall", container = true, openable = true }}
        note = {{ in = "box", text = "Boo." }}
        rake.in = "shed"
        {more}"#
    ))
}

#[test]
fn it_is_what_was_in_the_way() {
    yard("")
        .after(&["x box"])
        .refuses("n", "The gate is locked.")
        .does("unlock it", "(with the key)\nYou unlock the gate.");
    yard("hedge = { in = 'hall', scenery = true, description = 'Thorny.' }\n[[rules]]\non = 'go west'\nrefuse = 'The hedge stops you.'")
        .refuses("w", "The hedge stops you.")
        .does("x it", "Thorny.");
}

#[test]
fn it_is_what_was_revealed_unless_only_the_other_suits() {
    yard("").after(&["open box"]).does("read it", "Boo.");
    yard("")
        .after(&["open box"])
        .does("close it", "You close the box.");
    let mat = "mat.in = 'hall'\ncoin = {}\n[[rules]]\non = 'move mat'\nsay = 'You find a coin.'\ndo = 'move coin to hall'";
    assert_eq!(
        yard(mat)
            .after(&["move mat", "take it"])
            .place_of("coin")
            .unwrap(),
        "player"
    );
}

#[test]
fn it_stays_with_what_was_examined_where_that_suits() {
    let opened = ["open box", "x key", "x box"];
    assert_eq!(
        yard("")
            .after(&opened)
            .after(&["take it"])
            .place_of("box")
            .unwrap(),
        "player"
    );
    yard("").after(&opened).does("read it", "Boo.");
}

#[test]
fn it_may_be_the_one_thing_in_a_new_room() {
    assert_eq!(
        yard("")
            .after(&["x key", "e", "take it"])
            .place_of("rake")
            .unwrap(),
        "player"
    );
    assert_eq!(
        yard("")
            .after(&["x key", "e", "drop it"])
            .place_of("key")
            .unwrap(),
        "shed"
    );
}

#[test]
fn them_is_all_that_was_revealed() {
    yard("pin.in = 'box'")
        .after(&["open box"])
        .does("take them", "note: Taken.\npin: Taken.");
}

#[test]
fn number_is_as_the_player_used_it() {
    let things = "boots = { in = 'hall', article = 'some', wearable = true }
        pair = { name = 'trousers', words = 'pair', pronoun = 'them', in = 'hall' }
        glass.in = 'hall'";
    yard(things)
        .after(&["take boots", "x glass"])
        .does("wear them", "You put on the boots.")
        .after(&["take pair"])
        .does("drop it", "Dropped.")
        .does("i", "You are carrying a key and some boots (worn).");
}

#[test]
fn a_save_keeps_all_that_a_pronoun_stands_for() {
    let save = yard("").after(&["open box"]).game.save();
    let mut restored = yard("");
    restored.game.restore(&save).unwrap();
    restored.does("close it", "You close the box.");
}

#[test]
fn things_are_taken_out_of_what_holds_them() {
    yard("")
        .refuses("take all from box", "The box is closed.")
        .after(&["open box"])
        .does("take everything out of it", "note: Taken.");
}

#[test]
fn a_pronoun_is_for_whoever_was_asked_for_even_if_they_are_away() {
    yard("[npcs]\nAnn = { in = 'shed', pronoun = 'her' }\nDot = { in = 'hall', pronoun = 'her' }")
        .after(&["e", "w", "x dot"])
        .misreads("talk to ann", "Ann is not here.")
        .misreads("ask her about rain", "Ann is not here.");
}
