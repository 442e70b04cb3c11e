//! Rooms, exits, doors, alignments and arrivals.

use crate::common::{load, play, play_seeded};
use advent::Outcome;

#[test]
fn exits_are_one_way_and_names_come_from_ids() {
    let mut game = play(
        r#"
        rooms.hall.exits = { N = "Back_Yard" }
        rooms.back_yard.description = "Weeds."
        "#,
    );
    game.does("north", "Back yard\nWeeds.");
    game.refuses("south", "You can't go that way.");
}

#[test]
fn short_directions_mean_the_same_in_exits_rules_and_input() {
    let mut game = play(
        r#"
        rooms.hall.exits = { ne = "hall", in = "hut", up = "hall" }
        rooms.hut.exits.outside = "hall"
        rules = [{ on = "go U", refuse = "No ladder." }]
        "#,
    );
    game.does("northeast", "Hall");
    game.does("inside", "Hut");
    game.does("out", "Hall");
    game.refuses("up", "No ladder.");
}

#[test]
fn the_first_true_way_of_an_exit_wins() {
    let mut game = play(
        r#"
        rooms.hall.exits.n = [{ to = "loft", when = "turns > 2", say = "You climb." }, { to = "hall", when = "turns == 2" }, { refuse = "Not yet." }]
        rooms.hall.exits.e = { to = "loft", when = "false", otherwise = "Barred." }
        rooms.loft = {}
        "#,
    );
    game.refuses("n", "Not yet.");
    game.refuses("e", "Barred.");
    game.after(&["wait"]);
    game.does("n", "Hall");
    game.does("n", "You climb.\n\nLoft");
}

#[test]
fn an_arrival_leaves_moves_describes_marks_and_enters() {
    let mut game = play(
        r#"
        rooms.hall = { exits.n = "loft", on_leave = 'say "Leaving {here}."' }
        rooms.loft = { exits.n = "loft", description = "Seen: {visited(loft)}.", on_enter = 'say "In {here}: {visited(loft)}."' }
        "#,
    );
    game.does("n", "Leaving hall.\n\nLoft\nSeen: false.\nIn loft: true.");
    game.does("n", "Loft\nSeen: true.\nIn loft: true.");
}

#[test]
fn the_opening_is_asks_then_on_start_then_intro_then_arrival_with_no_events() {
    let mut game = play(
        r#"
        [world]
        title = "T"
        start = "hall"
        on_start = 'say "Start {age} {name}."'
        intro = "Intro."
        [vars]
        name = { ask = "Name?", default = "Nobody" }
        age = { ask = "Age?", default = 3 }
        [rooms.hall]
        on_enter = 'say "Entered."'
        [[events]]
        say = "Tick."
        "#,
    );
    assert_eq!(game.said, "Name?");
    game.expect("", Outcome::Question, "Age?");
    game.does("7", "Start 7 Nobody.\nIntro.\n\nHall\nEntered.");
}

#[test]
fn going_opens_a_closed_door_through_the_ordinary_open() {
    let mut game = play(
        r#"
        rooms = { hall.exits = { n = "loft", up = "loft" }, loft.exits.s = "hall" }
        doors.hatch.between = ["hall", "loft"]
        rules = [{ on = "open hatch", after = 'say "Creak."' }]
        "#,
    );
    game.does("n", "(first opening the hatch)\nCreak.\n\nLoft");
    game.after(&["s", "close hatch"]);
    game.does("up", "(first opening the hatch)\nCreak.\n\nLoft");
}

#[test]
fn a_locked_door_needs_its_key() {
    let mut game = play(
        r#"
        rooms = { hall.exits.n = "loft", loft = {} }
        doors.hatch = { between = ["hall", "loft"], locked = true, key = "key" }
        items = { key.in = "player", pin.in = "player" }
        "#,
    );
    game.refuses("n", "The hatch is locked.");
    game.refuses("unlock hatch with pin", "The pin does not fit the lock.");
    game.after(&[
        "unlock hatch with key",
        "n",
        "close hatch",
        "lock hatch with key",
    ]);
}

#[test]
fn without_implicit_actions_nothing_is_done_unasked() {
    let mut game = play(
        r#"
        world = { title = "T", start = "hall", implicit_actions = false } # [world]
        rooms = { hall.exits.n = "loft", loft = {} }
        doors.hatch.between = ["hall", "loft"]
        items.hat = { in = "hall", wearable = true }
        "#,
    );
    game.refuses("n", "The hatch is closed.");
    game.refuses("wear hat", "You are not carrying the hat.");
}

#[test]
fn an_alignment_is_kept_until_the_player_leaves_and_no_listing_gives_it_away() {
    let world = load("alignments.a = [{ n = 'left' }, { n = 'right', e = 'left' }]\nrooms = { hall.alignment = 'a', left = {}, right = {} }").unwrap();
    let mut rooms = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let (mut hasty, mut slow) = (play_seeded(&world, seed), play_seeded(&world, seed));
        slow.does("exits", "Exits: north and east.")
            .after(&["look", "wait", "n"]);
        assert_eq!(hasty.after(&["n"]).game.room(), slow.game.room());
        rooms.insert(slow.game.room());
    }
    assert_eq!(rooms.len(), 2);
}

#[test]
fn a_vehicle_travels_and_a_seat_is_left_behind() {
    let mut game = play(
        r#"
        rooms = { hall.exits.n = "loft", loft.exits.s = "hall" }
        items = { cart = { in = "hall", vehicle = true }, bed = { in = "hall", enterable = true, supporter = true } }
        "#,
    );
    game.after(&["enter cart"]);
    game.does("n", "Loft (in the cart)");
    game.after(&["s", "get out", "sit on bed"]);
    game.does("n", "(first getting off the bed)\n\nLoft");
}
