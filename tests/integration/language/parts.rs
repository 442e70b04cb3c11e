//! Parts, and `swap`.

use crate::common::{Play, play};

fn workshop(script: &str) -> Play {
    play(&format!(
        r#"
        [world]
        title = "Test"
        start = "hall"
        carry_limit = 2
        [rooms]
        hall.exits.north = "yard"
        yard = {{}}
        [items]
        robot = {{ in = "hall" }}
        arm = {{ part_of = "robot", description = "Jointed." }}
        hook = {{ in = "hall" }}
        desk = {{ in = "yard", fixed = true }}
        drawer = {{ part_of = "desk", container = true, openable = true }}
        seat = {{ part_of = "desk", supporter = true, enterable = true }}
        pen = {{ in = "drawer" }}
        nose = {{ part_of = "player" }}
        [[rules]]
        on = "wait"
        do = '{script}'
    "#
    ))
}

#[test]
fn a_part_goes_with_its_whole_and_is_neither_listed_nor_taken() {
    workshop(r#"say "{holder(arm)}: {list(x in parts(robot))}; {count(x in contents(robot))}""#)
        .does("look", "Hall\nYou can see a robot and a hook here.")
        .refuses("take arm", "The arm is part of the robot.")
        .does("take all", "robot: Taken.\nhook: Taken.")
        .refuses("drop nose", "The nose is part of you.")
        .after(&["n"])
        .does("x arm", "Jointed.")
        .does("i", "You are carrying a robot and a hook.")
        .does("wait", "robot: an arm; 0");
}

#[test]
fn a_part_can_hold_things_and_the_player() {
    workshop("")
        .after(&["n", "open drawer"])
        .does(
            "look",
            "Yard\nYou can see a desk here.\nIn the drawer you see a pen.",
        )
        .after(&["sit on seat", "take pen", "stand"])
        .does("look", "Yard\nYou can see a desk here.");
}

#[test]
fn a_move_frees_a_part_and_part_of_fixes_it_on() {
    workshop("if arm.part_of == robot { move arm to here } else { arm.part_of = hook }")
        .after(&["wait", "take arm", "wait"])
        .does("i", "You are carrying nothing.")
        .refuses("take arm", "The arm is part of the hook.")
        .after(&["undo", "undo"])
        .does("i", "You are carrying an arm.");
}

#[test]
fn a_part_that_is_let_go_lies_beside_its_whole() {
    workshop("arm.part_of = nowhere")
        .after(&["take robot", "wait"])
        .does("i", "You are carrying a robot and an arm.");
}

#[test]
fn parts_are_saved() {
    let script = "swap arm with hook";
    let save = workshop(script).after(&["wait"]).game.save();
    let mut restored = workshop(script);
    assert_eq!(restored.game.restore(&save).unwrap(), [""; 0]);
    restored
        .does("take arm", "Taken.")
        .refuses("take hook", "The hook is part of the robot.");
}

#[test]
fn swap_exchanges_places_and_what_is_worn() {
    play(r#"
        rooms = { hall = {}, yard = {} }
        items.rags = { worn = true }
        items.gown = { wearable = true }
        npcs.twin = { in = "yard" }
        rules = [{ on = "wait", do = "swap rags with gown" }, { on = "jump", do = "swap player with twin" }]
    "#)
    .after(&["wait"])
    .does("i", "You are carrying a gown (worn).")
    .does("jump", "Yard");
}

#[test]
fn swap_exchanges_the_values_of_vars_and_props() {
    play(r#"
        rooms.hall = {}
        vars = { a = 1, b = 2, near = { thing = "cup" }, far = { thing = "pot" } }
        items = { cup = { in = "hall", props.word = "x" }, pot = { props.word = "y" } }
        [[rules]]
        on = "wait"
        do = 'swap a with b; swap near with far; swap near.word with far.word; say "{a} {b} {near} {cup.word} {cup in hall}"'
    "#)
    .does("wait", "2 1 pot y true");
}

#[test]
fn a_part_of_an_npc_can_be_named_as_theirs() {
    play(
        r#"
        rooms.hall = {}
        npcs = { cook.in = "hall", maid.in = "hall" }
        items.snout = { name = "nose", part_of = "cook", description = "Red." }
        items.nose = { part_of = "maid", description = "Freckled." }
    "#,
    )
    .does("x cook's nose", "Red.")
    .does("x the maid's nose", "Freckled.")
    .does("x cook", "You see nothing special about the cook.");
}

#[test]
fn a_vehicle_that_is_a_part_takes_its_whole_along() {
    let mut game = play(
        r#"
        rooms = { hall.exits.north = "yard", yard.exits.south = "hall" }
        npcs.horse = { in = "hall", obeys = "go" }
        items.saddle = { part_of = "horse", supporter = true, vehicle = true }
        "#,
    );
    game.after(&["sit on saddle", "north"]);
    assert_eq!(game.place_of("horse").as_deref(), Some("yard"));
    game.after(&["horse, go south", "get off"]);
    assert_eq!(game.place_of("player").as_deref(), Some("hall"));
    game.refuses("take saddle", "The saddle is part of the horse.");
}
