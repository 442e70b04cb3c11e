//! Darkness, and what lifts it.

use crate::common::play;
use advent::Outcome;

#[test]
fn in_darkness_only_carried_things_are_at_hand() {
    let mut game = play(
        r#"
        rooms.hall = { dark = true, description = "Secret." }
        items = { cup.in = "hall", hat = { in = "player", description = "Felt." } }
        "#,
    );
    assert_eq!(
        game.said,
        "Darkness\nIt is pitch dark, and you can't see a thing."
    );
    game.does("x hat", "Felt.");
    assert_eq!(game.game.step("take cup").outcome(), Outcome::NotUnderstood);
}

#[test]
fn a_switchable_light_shines_only_while_on() {
    let mut game = play(
        r#"
        rooms.hall.dark = true
        items.lamp = { in = "player", light = true, switchable = true }
        "#,
    );
    game.does("switch on lamp", "You switch the lamp on.\n\nHall");
    game.does(
        "switch off lamp",
        "You switch the lamp off.\nIt is now pitch dark.",
    );
}

#[test]
fn light_passes_through_glass_but_not_a_lid() {
    let mut game = play(
        r#"
        rooms.hall.dark = true
        items.gem = { in = "player", light = true }
        items.box = { in = "player", container = true, openable = true, open = true }
        items.jar = { in = "player", container = true, openable = true, open = true, transparent = true }
        "#,
    );
    game.after(&["put gem in jar"]);
    game.does("close jar", "You close the jar.");
    game.after(&["put jar in box"]);
    game.does("close box", "You close the box.\nIt is now pitch dark.");
}

#[test]
fn darkness_can_be_a_condition() {
    let mut game = play(
        r#"
        rooms.hall.dark = "night"
        vars.night = false
        events = [{ do = "night = not night" }]
        "#,
    );
    game.does("wait", "Time passes.\nIt is now pitch dark.");
    game.does("wait", "Time passes.\n\nHall");
}

#[test]
fn a_closed_box_is_dark_inside() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.crate = { in = "hall", enterable = true, container = true, openable = true, open = true }
        "#,
    );
    game.after(&["enter crate"]);
    game.does("close crate", "You close the crate.\nIt is now pitch dark.");
    game.after(&["open crate", "get out"]);
}

#[test]
fn a_room_entered_only_in_the_dark_keeps_its_first_time_text() {
    let dark = "Darkness\nIt is pitch dark, and you can't see a thing.";
    play(
        r#"
        rooms.hall.exits.down = "cellar"
        rooms.cellar = { dark = true, exits.up = "hall", description = "{first time}Cobwebs!{else}Dust.{end}" }
        items.lamp = { in = "player", light = true, switchable = true }
    "#,
    )
    .does("d", dark)
    .does("look", dark)
    .after(&["u", "d", "u", "switch on lamp"])
    .does("d", "Cellar\nCobwebs!")
    .does("look", "Cellar\nDust.");
}
