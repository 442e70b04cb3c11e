//! Copies of one thing, each with its own state.

use crate::common::play;

const STUBS: &str = r#"
    rooms.hall = {}
    items.stub = { in = "hall", copies = 3, light = true, switchable = true }
    items.long_stub = { in = "hall" }
    rules = [{ on = "wait", say = "{count(stub)} {stub_1.on} {stub_2.on} {stub_3.on}" }]
"#;

#[test]
fn copies_that_are_alike_are_listed_together() {
    play(STUBS)
        .does("look", "Hall\nYou can see 3 stubs and a long stub here.")
        .does("switch on stub", "You switch the stub on.")
        .after(&["switch on stub"])
        .does(
            "look",
            "Hall\nYou can see 2 stubs (lit), a stub and a long stub here.",
        )
        .does("wait", "0 true true false");
}

#[test]
fn the_parser_takes_any_one_or_so_many() {
    play(STUBS)
        .does("take stub", "Taken.")
        .does("i", "You are carrying a stub.")
        .after(&["take 2 stubs"])
        .does("i", "You are carrying 3 stubs.")
        .does("drop stub", "Dropped.")
        .does("wait", "2 false false false");
}

#[test]
fn a_copy_that_would_be_refused_gives_way_to_one_that_will_do() {
    play(STUBS)
        .after(&["light stub", "light stub", "light stub"])
        .does("wait", "0 true true true")
        .refuses("light stub", "The stub is already on.");
}

#[test]
fn a_pronoun_keeps_to_its_own_copy() {
    play(STUBS)
        .after(&["light stub"])
        .refuses("light it", "The stub is already on.");
}

#[test]
fn a_question_names_the_copies_once() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.red_ball = { in = "hall", copies = 2 }
        items.blue_ball = { in = "hall" }
    "#,
    );
    assert_eq!(
        game.game.step("take ball").text(),
        "Which do you mean: the red ball (1) or the blue ball (2)?"
    );
    game.does("red", "Taken.");
}

#[test]
fn copies_that_hold_things_or_differ_in_a_prop_are_listed_apart() {
    play(r#"
        rooms.hall = {}
        items.jar = { in = "hall", copies = 4, container = true, props.label = "", description = "{self.label}" }
        items.pea = { in = "jar_2" }
        npcs.guard = { in = "hall", copies = 2 }
        rules = [{ on = "wait", do = 'jar_4.label = "Jam"' }]
    "#)
    .after(&["wait"])
    .does("look", "Hall\nYou can see 2 jars, a jar (in which you see a pea) and a jar here.\n2 guards are here.");
}
