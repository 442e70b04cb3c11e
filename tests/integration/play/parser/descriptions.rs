//! Things named by their state, their owner or where they lie, or spaced otherwise.

use super::*;

#[test]
fn a_thing_is_named_by_its_state() {
    play(
        r#"rooms.hall = {}
        [items]
        candle = { in = "player", light = true, switchable = true, copies = 2 }
        tin = { name = "tin box", in = "hall", container = true, openable = true, description = "Tin." }
        oak = { name = "oak box", in = "hall", container = true, openable = true, open = true, description = "Oak." }"#,
    )
    .misreads("drop lit candle", "You see no \"lit candle\" here.")
    .after(&["light candle", "drop lit candle"])
    .does("i", "You are carrying a candle.")
    .after(&["drop unlit candle", "take candle (lit)"])
    .does("i", "You are carrying a candle (lit).")
    .does("x closed box", "Tin.\nThe tin box is closed.")
    .does("x the empty box", "Oak.\nThe oak box is open.")
    .asks("x box", "Which do you mean: the tin box (1) or the oak box (2)?")
    .does("the open one", "Oak.\nThe oak box is open.");
}

#[test]
fn a_thing_is_named_by_its_owner() {
    play(
        r#"rooms.hall = {}
        [npcs]
        Nora = { in = "hall", pronoun = "her", shows_held = true }
        Tom = { in = "hall", pronoun = "him" }
        [items]
        straw = { name = "straw hat", in = "Nora", description = "Straw." }
        felt = { name = "Tom's hat", in = "hall", scenery = true, description = "Felt." }
        wool = { name = "wool hat", in = "player", description = "Wool." }"#,
    )
    .after(&["x nora"])
    .does("x her hat", "Straw.")
    .does("x his hat", "Felt.")
    .does("x my hat", "Wool.");
}

#[test]
fn a_thing_is_named_by_where_it_lies() {
    play(
        r#"rooms = { hall.exits = { north = "pantry", east = "yard" }, pantry = {}, yard = {} }
        doors.oak = { name = "oak door", between = ["hall", "pantry"] }
        doors.pine = { name = "pine door", between = ["hall", "yard"] }
        [items]
        desk = { in = "hall", supporter = true, fixed = true }
        drawer = { part_of = "desk", description = "Stuck." }
        red = { name = "red pen", in = "desk", description = "Red." }
        blue = { name = "blue pen", in = "hall", description = "Blue." }"#,
    )
    .does("open the north door", "You open the oak door.")
    .does("open yard door", "You open the pine door.")
    .does("x desk drawer", "Stuck.")
    .does("x the desk's drawer", "Stuck.")
    .does("x pen on the floor", "Blue.")
    .asks(
        "x pen",
        "Which do you mean: the red pen (1) or the blue pen (2)?",
    )
    .does("the one on the desk", "Red.");
}

#[test]
fn words_may_be_run_together_or_apart() {
    let mut hall = play(
        r#"rooms.hall = {}
        [items]
        shirt = { name = "T-shirt", in = "hall" }
        suit = { name = "orange flight suit", in = "hall" }
        notebook.in = "hall"
        toy = { name = "jack-in-box", in = "hall" }"#,
    );
    for line in [
        "take tshirt",
        "take orange flightsuit",
        "take note book",
        "take jackinbox",
    ] {
        hall.does(line, "Taken.");
    }
}
