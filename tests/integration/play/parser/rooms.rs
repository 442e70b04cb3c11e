//! Rooms as nouns, and the words of their prose.

use super::*;
use crate::common::Play;

fn town(more: &str) -> Play {
    play(&format!(
        r#"
        [rooms.hall]
        name = "High Street"
        description = "Gulls wheel over the cobbles. {{first time}}A dray rumbles by. {{end}}The tea shop is north."
        exits = {{ north = "cafe", east = "alley", west = {{ to = "bank", when = "false", otherwise = "It is shut." }} }}
        [rooms.cafe]
        name = "Tea Shop"
        words = "cafe"
        description = "An urn hisses. The kitchen is east, and the street south."
        exits = {{ south = "hall", east = "kitchen" }}
        [rooms]
        kitchen.exits.west = "cafe"
        alley = {{ name = "Thieves' Alley", exits.west = "hall" }}
        bank = {{}}
        {more}"#
    ))
}

#[track_caller]
fn ends_in(mut play: Play, lines: &[&str], room: &str) {
    assert_eq!(play.after(lines).game.room(), room, "{lines:?}");
}

#[test]
fn a_room_next_door_that_the_text_names_can_be_entered() {
    for line in [
        "enter tea shop",
        "go into the shop",
        "go to the teashop",
        "walk to cafe",
        "go in tea shop",
        "visit the tea shop",
    ] {
        ends_in(town(""), &[line], "cafe");
    }
    ends_in(
        town(""),
        &["n", "enter kitchen", "enter high street"],
        "hall",
    );
    town("").refuses("enter street", "You are there already.");
}

#[test]
fn a_room_that_no_text_has_named_stays_unknown() {
    town("")
        .refuses("go to alley", "You have not been there yet.")
        .misreads("enter alley", "You see no \"alley\" here.")
        .misreads("x kitchen", "You see no \"kitchen\" here.");
}

#[test]
fn a_room_can_be_named_by_someone_and_its_exit_still_refuses() {
    let boy = r#"[npcs.boy]
        in = "hall"
        talk = '"Try the alley, or the bank."'"#;
    ends_in(town(boy), &["talk to boy", "go to the alley"], "alley");
    town(boy)
        .after(&["talk to boy"])
        .refuses("enter bank", "It is shut.");
}

#[test]
fn a_room_is_left_by_its_only_exit() {
    for line in [
        "leave",
        "out",
        "go outside",
        "get out",
        "leave the kitchen",
        "exit kitchen",
        "get out of the kitchen",
    ] {
        ends_in(town(""), &["n", "e", line], "cafe");
    }
    town("")
        .after(&["n"])
        .refuses(
            "leave the shop",
            "Say which way to go. Exits: east and south.",
        )
        .refuses("go outside", "You can't go that way.");
}

#[test]
fn a_rule_about_going_out_keeps_its_say() {
    town("[[rules]]\non = 'go outside'\nrefuse = 'It is raining.'")
        .after(&["n", "e"])
        .refuses("leave", "It is raining.")
        .refuses("out", "It is raining.");
}

#[test]
fn in_takes_the_only_thing_that_can_be_entered() {
    town("[items]\ncart = { in = 'hall', enterable = true }")
        .does("go in", "You get into the cart.");
}

#[test]
fn a_room_is_seen_from_next_door() {
    town("").refuses(
        "x tea shop",
        "That is to the north. You would see more if you went there.",
    );
    assert!(
        town("")
            .after(&["n", "x teashop"])
            .said
            .starts_with("Tea Shop\nAn urn")
    );
}

#[test]
fn scenery_that_stands_for_a_room_leads_to_it() {
    let front = "[items]\nfront = { name = 'tea shop', in = 'hall', scenery = true }";
    ends_in(town(front), &["enter tea shop"], "cafe");
    ends_in(town(front), &["go to tea shop"], "cafe");
}

#[test]
fn a_word_of_the_prose_is_only_scenery() {
    let mut town = town("");
    for line in [
        "x gulls",
        "x the gull",
        "take wet cobbles",
        "climb dray",
        "go to the dray",
        "search street",
    ] {
        town.refuses(line, "That is only scenery.");
    }
    town.misreads("x urn", "You see no \"urn\" here.");
    town.after(&["n"])
        .misreads("x gulls", "You see no \"gulls\" here.");
}

#[test]
fn a_things_description_is_prose_too_unless_it_speaks_of_what_is_elsewhere() {
    town(
        r#"[items]
        chest = { in = "hall", description = "It has brass hinges, and wants a silver key." }
        key = { name = "silver key", in = "bank" }
        pin = { name = "blue pin", in = "hall" }"#,
    )
    .refuses("x hinges", "That is only scenery: a detail of the chest.")
    .refuses(
        "put pin on hinges",
        "That is only scenery: a detail of the chest.",
    )
    .misreads("take silver key", "You see no \"silver key\" here.")
    .misreads("x brass pin", "You see no \"brass pin\" here.");
}

#[test]
fn a_world_with_its_own_errors_gets_no_stock_advice() {
    town("[messages]\nunknown_noun = 'Pas de {word} ici.'")
        .misreads("x gulls", "Pas de gulls ici.");
    town(
        "[messages]\nunknown_noun = 'Non.'\nonly_scenery = { replaces = true, say = 'Du décor.' }",
    )
    .refuses("x gulls", "Du décor.");
}

#[test]
fn any_word_of_motion_goes_into_a_room() {
    for line in ["tea shop", "head over to the tea shop", "cross the cafe"] {
        ends_in(town(""), &[line], "cafe");
    }
    ends_in(town(""), &["n", "walk down the street"], "hall");
}

#[test]
fn a_room_further_off_that_has_been_named_is_not_denied() {
    town("[items]\nsign = { in = 'hall', text = 'Free soup in the kitchen.' }")
        .misreads(
            "go to the kitchen",
            "You don't know a place called \"kitchen\".",
        )
        .after(&["read sign"])
        .refuses("go to the kitchen", "You have not been there yet.");
}

#[test]
fn go_to_a_fixed_thing_walks_to_where_it_was_seen() {
    let stove = "[items]\nstove = { in = 'kitchen', fixed = true }";
    ends_in(
        town(stove),
        &["n", "e", "w", "s", "go back to the stove"],
        "kitchen",
    );
}

#[test]
fn go_to_someone_is_not_to_a_place_that_is_named_after_them() {
    play("rooms = { hall = { name = \"Cook's Lane\", exits.north = 'yard' }, yard.exits = { south = 'hall', north = 'shed' }, shed.exits.south = 'yard' }\nnpcs.cook.in = 'shed'")
        .after(&["n", "n", "s"])
        .misreads("go to the cook", "The cook is not here.");
}

#[test]
fn a_way_in_the_prose_leads_where_the_prose_says() {
    let moor = || {
        play(
            r#"[rooms.lake]
            [rooms.loft]
            [rooms.hall]
            description = "A yew stands to the west. A path follows the water west, and stairs go up."
            exits = { west = "lake", up = "loft" }
            details.path = "Muddy.""#,
        )
    };
    moor().does("follow the path", "(go west)\n\nLake");
    moor().does("take the path down to the lake", "(go west)\n\nLake");
    moor().does("take the stairs", "(go up)\n\nLoft");
    moor()
        .refuses("climb yew", "That is only scenery.")
        .refuses("go down the stairs", "That is only scenery.")
        .does("search path", "Muddy.");
}

#[test]
fn the_room_next_door_wins_over_a_word_in_the_name_of_this_one() {
    let street = "[rooms]\nhall = { name = 'Mill Street', description = 'The mill is east.', exits.east = 'mill' }\nmill.name = 'Mill Yard'";
    ends_in(play(street), &["go to the mill"], "mill");
}
