//! Getting about, getting into things, how places are listed, and the commands offered in them.

use super::street;
use crate::common::{advent, play};
use advent::Outcome::{Done, NotUnderstood, Question, Refused};

const HOUSE: &str = include_str!("../../fixtures/parser/house.toml");

#[test]
fn go_to_walks_to_a_visited_room_a_turn_a_step() {
    let mut street = street("");
    street.expect(
        "go to quay",
        NotUnderstood,
        "You don't know a place called \"quay\".",
    );
    street.refuses("go to the lane", "You have not been there yet.");
    street
        .after(&["e", "e"])
        .refuses("go to quay", "You are there already.");
    street.does("go to the hall", "(west: Lane)\n\nHall");
    assert_eq!(street.saved()["turns"], 4);
}

#[test]
fn go_to_stops_when_something_happens() {
    let mut street = street(r#"events = [{ when = "turns == 3", say = "A bell rings." }]"#);
    street
        .after(&["e", "e"])
        .does("go to hall", "Lane\nA bell rings.");
}

#[test]
fn go_to_needs_an_open_way() {
    let mut street = street(
        r#"doors.gate = { between = ["lane", "quay"], key = "key" }
        items.key.in = "player""#,
    );
    street.after(&["e", "e", "close gate", "lock gate"]);
    street.refuses("go to hall", "You know no open way from here to hall.");
}

#[test]
fn go_to_a_thing_says_where_it_is_not() {
    play(HOUSE)
        .refuses("go to guard", "The guard is right here.")
        .after(&["n"])
        .expect("go to guard", NotUnderstood, "The guard is not here.");
}

#[test]
fn go_back_returns_to_the_last_room() {
    street("")
        .refuses("go back", "You know no way back.")
        .after(&["e", "e"])
        .does("go back", "Lane")
        .does("g", "Quay");
}

#[test]
fn exits_are_listed() {
    street("")
        .does("exits", "Exits: east.")
        .after(&["e"])
        .does("exits", "Exits: east and west.");
    play("rooms.hall = {}").does("exits", "You see no way out.");
}

#[test]
fn a_seat_is_left_before_walking() {
    street(r#"items.bench = { in = "hall", supporter = true, enterable = true }"#)
        .does("sit on bench", "You get onto the bench.")
        .does("look", "Hall (on the bench)")
        .refuses("take bench", "You would have to get off the bench first.")
        .does("stand up", "You get off the bench.")
        .after(&["get on bench"])
        .does("e", "(first getting off the bench)\n\nLane");
}

#[test]
fn a_shut_wardrobe_is_dark_and_holds_the_player() {
    street(
        r#"items.wardrobe = { in = "hall", container = true, enterable = true, openable = true }"#,
    )
    .refuses("enter wardrobe", "The wardrobe is closed.")
    .after(&["open wardrobe", "get in it"])
    .does(
        "close wardrobe",
        "You close the wardrobe.\nIt is now pitch dark.",
    )
    .refuses("get out", "The wardrobe is closed.")
    .after(&["open wardrobe"])
    .does("out", "You get out of the wardrobe.");
}

#[test]
fn a_vehicle_travels_with_the_player() {
    street(r#"items.cart = { in = "hall", container = true, vehicle = true }"#)
        .after(&["board cart"])
        .does("drive east", "Lane (in the cart)")
        .does("get out", "You get out of the cart.")
        .does("look", "Lane\nYou can see a cart here.");
}

#[test]
fn lists_have_articles_plurals_nesting_and_things_worn() {
    play(
        r#"rooms.hall = {}
        npcs = { ann = { name = "Ann", proper = true, in = "hall" }, owl.in = "hall" }
        [items]
        egg.in = "hall"
        sand = { in = "hall", article = "some" }
        mouse = { plural = "mice", counts = { hall = 3, player = 1 } }
        cap = { in = "player", wearable = true, worn = true }
        sack = { in = "player", container = true }
        tin = { in = "sack", container = true, openable = true }
        pin.in = "tin""#,
    )
    .does(
        "look",
        "Hall\nYou can see an egg, some sand and 3 mice here.\nAnn and an owl are here.",
    )
    .does(
        "i",
        "You are carrying a mouse, a cap (worn) and a sack (in which you see a tin).",
    )
    .does("open tin", "You open the tin, revealing a pin.");
}

#[test]
fn every_offered_command_is_understood_without_a_question() {
    let mut house = play(HOUSE);
    for step in 0..40 {
        let commands = house.game.commands();
        assert_eq!(commands, house.game.commands());
        for command in &commands {
            let mut game = house.game.clone();
            let reply = game.step(command);
            let is_the_worlds_question =
                reply.outcome() == Question && reply.text().contains("1. Yes");
            assert!(
                matches!(reply.outcome(), Done | Refused) || is_the_worlds_question,
                "{command}: {}",
                reply.text()
            );
        }
        house.game.step(
            commands
                .get(step * 37 % commands.len().max(1))
                .map_or("undo", String::as_str),
        );
    }
}

#[test]
fn offered_commands_are_the_same_in_every_run() {
    let run = || {
        advent(
            &[
                "tests/fixtures/parser/house.toml",
                "--json",
                "--commands",
                "--seed",
                "1",
            ],
            "take all\nn\n",
        )
    };
    let lines = run().json_lines();
    assert!(
        lines[0]["commands"]
            .as_array()
            .unwrap()
            .contains(&"take brass lamp".into())
    );
    assert_eq!(lines, run().json_lines());
}

#[test]
fn a_walk_in_a_vehicle_names_only_the_rooms() {
    play(
        r#"
        rooms = { hall.exits.east = "lane", lane.exits = { west = "hall", east = "yard" }, yard.exits.west = "lane" }
        items.cart = { in = "hall", container = true, vehicle = true }
        "#,
    )
    .after(&["enter cart", "e", "e"])
    .does("go to hall", "(west: Lane)\n\nHall (in the cart)");
}

#[test]
fn a_room_seen_from_outside_has_not_been_visited() {
    play(
        r#"
        rooms = { hall.exits.north = "shed", shed = {}, crypt = {} }
        items.outside_of_shed = { name = "shed", in = "hall", scenery = true }
        "#,
    )
    .refuses("go to shed", "You have not been there yet.")
    .expect(
        "go to crypt",
        NotUnderstood,
        "You don't know a place called \"crypt\".",
    );
}
