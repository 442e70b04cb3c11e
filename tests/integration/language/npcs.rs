//! NPCs, conversation and questions.

use crate::common::play;
use advent::Outcome;

#[test]
fn what_an_npc_holds_is_unseen() {
    let mut game = play(
        r#"
        rooms.hall = {}
        npcs.cook = { in = "hall", talk = "Hello." }
        items.gem.in = "cook"
        "#,
    );
    assert_eq!(game.said, "Hall\nA cook is here.");
    game.does("talk to cook", "Hello.");
    assert_eq!(game.game.step("x gem").outcome(), Outcome::NotUnderstood);
}

#[test]
fn topics_have_conditions_and_points_and_can_retire() {
    let mut game = play(
        r#"
        rooms.hall = {}
        npcs.cook = { in = "hall", topics = [
          { words = ["soup", "broth"], say = "Hot.", once = true, points = 2, do = "told = true" },
          { words = ["salt"], when = "told", say = "Plenty." },
        ] }
        vars.told = false
        "#,
    );
    game.refuses(
        "ask cook about salt",
        "The cook has nothing to say about that.",
    );
    game.after(&["ask cook about the broth"]);
    assert!(game.said.starts_with("Hot.") && game.game.score() == 2);
    game.refuses(
        "ask cook about soup",
        "The cook has nothing to say about that.",
    );
    game.after(&["ask cook about salt"]);
}

#[test]
fn a_fight_goes_by_damage_and_health() {
    let mut game = play(
        r#"
        rooms.hall = {}
        player.health = 9
        npcs.rat = { in = "hall", health = 4, damage = 2, on_defeat = 'say "Gone: {rat in nowhere}, {health}."' }
        items.axe = { in = "hall", damage = 3 }
        "#,
    );
    game.does(
        "attack rat",
        "You hit the rat.\nThe rat strikes back, and you lose 2 health points.",
    );
    game.after(&["take axe"]);
    game.does(
        "attack rat with axe",
        "You hit the rat with the axe.\nThe rat is defeated.\nGone: true, 7.",
    );
}

#[test]
fn npcs_wander_before_events_run() {
    let mut game = play(
        r#"
        rooms = { hall.exits.n = "loft", loft.exits.s = "hall" }
        npcs.cat = { in = "hall", wander.route = ["hall", "loft"] }
        events = [{ say = "{room(cat)}" }]
        "#,
    );
    game.does("z", "Time passes.\nThe cat goes north.\nloft");
    game.does("z", "Time passes.\nThe cat arrives from the north.\nhall");
}

#[test]
fn wandering_keeps_to_its_rooms_its_chance_and_its_condition() {
    let mut game = play(
        r#"
        rooms = { hall = {}, a.exits = { n = "b", s = "hall" }, b = {} }
        npcs.cat = { in = "a", wander = { rooms = ["a", "b"], when = "turns > 1" } }
        npcs.dog = { in = "a", wander.chance = 0 }
        events = [{ say = "{room(cat)} {room(dog)}" }]
        "#,
    );
    game.does("z", "Time passes.\na a");
    game.does("z", "Time passes.\nb a");
}

#[test]
fn a_follower_comes_along() {
    let mut game = play(
        r#"
        rooms = { hall.exits.n = "loft", loft = {} }
        npcs.dog = { in = "hall", wander.follow = "player" }
        "#,
    );
    game.does("n", "Loft\nThe dog follows you.");
}

#[test]
fn the_next_line_is_tried_as_an_answer_and_anything_else_drops_the_question() {
    let mut game = play(
        r#"
        rooms.hall = {}
        questions.tea = { say = "Tea?", choices = [{ words = ["yes"], say = "Poured." }] }
        rules = [{ on = "jump", do = "ask tea" }]
        "#,
    );
    game.expect("jump", Outcome::Question, "Tea?");
    game.does("yes", "Poured.");
    game.expect("jump", Outcome::Question, "Tea?");
    game.does("wait", "Time passes.");
    game.refuses("yes", "Nobody has asked you anything.");
}

#[test]
fn a_question_can_insist() {
    let mut game = play(
        r#"
        rooms.hall = {}
        questions.tea = { say = "Tea?", insist = true, choices = [{ label = "Milk", say = "White." }, { label = "Gin", when = "false" }] }
        rules = [{ on = "jump", do = "ask tea" }]
        "#,
    );
    game.expect("jump", Outcome::Question, "Tea?\n1. Milk");
    assert!(
        game.game
            .step("wait")
            .text()
            .starts_with("You must answer first.")
    );
    game.does("1", "White.");
}
