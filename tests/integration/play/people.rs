//! Talking to people, answering questions, fighting, and people who move.

use super::{house, street};
use crate::common::advent;
use advent::Outcome::{NotUnderstood, Question};

const MENU: &str =
    "You can ask the guard about these, by number:\n1. The weather\n2. A secret\n3. A wager";
const WAGER: &str = "Will you bet?\n1. Yes\n2. No";

#[test]
fn a_topic_is_reached_however_it_is_asked() {
    let lines = "ask guard about rain|ask him about the WEATHER|tell guard about rain|talk to guard about rain|\
        guard, rain|guard, tell me about the rain|ask guard when the rain stops|say \"rain\" to guard";
    for line in lines.split('|') {
        house().does(line, "Wet.");
    }
    house().refuses(
        "ask guard about cheese",
        "The guard has nothing to say about that.",
    );
    house().refuses("ask lamp about rain", "The brass lamp does not respond.");
}

#[test]
fn talking_lists_topics_by_number() {
    for line in [
        "talk to guard",
        "guard, hello",
        "Guard, HELLO!",
        "hello, guard",
    ] {
        house()
            .does(line, &format!("He nods.\n{MENU}"))
            .does("1", &format!("Wet.\n{MENU}"));
    }
    house()
        .after(&["talk"])
        .expect("9", NotUnderstood, "That number is not on the list.");
}

#[test]
fn a_topic_that_is_asked_once_leaves_the_list() {
    let mut house = house();
    assert!(
        house
            .after(&["talk to guard", "2"])
            .said
            .ends_with("1. The weather\n2. A wager")
    );
    house.refuses(
        "ask guard about secret",
        "The guard has nothing to say about that.",
    );
    assert_eq!(house.game.score(), 1);
}

#[test]
fn numbers_mean_nothing_once_the_person_is_left_behind() {
    assert_eq!(
        house()
            .after(&["talk to guard", "n"])
            .game
            .step("1")
            .outcome(),
        NotUnderstood
    );
}

#[test]
fn a_question_takes_words_numbers_and_y_or_n() {
    for (answers, reply) in [
        (["yes", "Y", "1", "ok", "Yes, please!"], "He rolls."),
        (["no", "n", "2", "nope", "second"], "He shrugs."),
    ] {
        for answer in answers {
            house()
                .expect("ask guard about wager", Question, WAGER)
                .does(answer, reply);
        }
    }
}

#[test]
fn another_command_drops_a_question() {
    house()
        .expect("guard, wager", Question, WAGER)
        .does("take lamp", "Taken.")
        .refuses("yes", "Nobody has asked you anything.");
}

const RIDDLE: &str = r#"
    rules = [{ on = "pray", do = "ask riddle" }]
    [questions.riddle]
    say = "What has keys?"
    insist = true
    [[questions.riddle.choices]]
    words = ["piano"]
    label = "An instrument"
    say = "Right."
"#;

#[test]
fn a_question_that_insists_stops_actions_but_not_commands_about_the_game() {
    let mut hall = street(RIDDLE);
    hall.expect("pray. east", Question, "What has keys?\n1. An instrument")
        .expect(
            "east",
            Question,
            "You must answer first.\nWhat has keys?\n1. An instrument",
        )
        .expect(
            "5",
            Question,
            "That number is not on the list.\nWhat has keys?\n1. An instrument",
        );
    assert_eq!(hall.game.commands(), ["1"]);
    assert!(
        hall.game
            .step("score")
            .text()
            .starts_with("You have scored")
    );
    hall.does("it is a piano", "Right.").does("east", "Lane");
}

#[test]
fn a_choice_without_words_catches_every_other_answer() {
    let mut hall = street(&format!(
        "{RIDDLE}\n[[questions.riddle.choices]]\nwords = [\"*\"]\nsay = \"Not {{typed}}.\""
    ));
    hall.game.step("pray");
    hall.does("Locksmith", "Not Locksmith.")
        .does("east", "Lane");
}

#[test]
fn input_may_end_in_the_middle_of_a_question() {
    for input in ["take key\n", "ask guard about wager\n", "put"] {
        let run = advent(&["tests/fixtures/parser/house.toml"], input);
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    }
}

#[test]
fn an_order_is_turned_down_unless_a_rule_takes_it() {
    house().refuses("guard, go north", "The guard does not seem inclined to.");
    let world = r#"npcs.dog.in = "hall"
        rules = [{ on = "order dog", when = "direction == east", say = "Off it goes.", do = "move dog to lane" }]"#;
    for line in [
        "dog, go east",
        "Dog, e!",
        "please, dog, go east",
        "tell dog to go east",
    ] {
        street(world).does(line, "Off it goes.").expect(
            "dog, sit",
            NotUnderstood,
            "The dog is not here.",
        );
    }
}

#[test]
fn a_route_is_walked_in_order_and_announced() {
    street(r#"npcs.porter = { in = "quay", wander.route = ["lane", "hall", "lane", "quay"] }"#)
        .does("z", "Time passes.")
        .does("z", "Time passes.\nThe porter arrives from the east.")
        .does("z", "Time passes.\nThe porter goes east.");
}

#[test]
fn a_wanderer_keeps_to_its_rooms() {
    let mut hall =
        street(r#"npcs.cat = { in = "hall", wander = { rooms = ["hall", "lane"], chance = 50 } }"#);
    let mut place = || {
        hall.after(&["z"]).saved()["entities"]["cat"]["in"]
            .as_str()
            .unwrap_or("hall")
            .to_string()
    };
    let places: std::collections::BTreeSet<String> = (0..40).map(|_| place()).collect();
    assert_eq!(Vec::from_iter(places), ["hall", "lane"]);
}

#[test]
fn a_follower_comes_along_while_its_condition_holds() {
    street(
        r#"npcs.dog = { in = "hall", wander = { follow = "player", when = "has(bone)" } }
        items.bone.in = "player""#,
    )
    .does("e", "Lane\nThe dog follows you.")
    .after(&["drop bone"])
    .does("e", "Quay");
}

#[test]
fn a_fight_uses_the_weapon_and_the_foe_strikes_back() {
    house()
        .refuses(
            "attack guard",
            "(with the sword)\nAttacking the guard would get you nowhere.",
        )
        .after(&["n", "n"])
        .does(
            "hit rat with sword",
            "You hit the rat with the sword.\nThe rat strikes back, and you lose 2 health points.",
        )
        .does(
            "kill it",
            "(with the sword)\nYou hit the rat with the sword.\nThe rat is defeated.",
        )
        .expect("g", NotUnderstood, "The rat is not here.");
}

#[test]
fn a_fight_can_be_won_for_a_prize_or_lost() {
    let ogre = |health: u8| {
        street(&format!(
            r#"player = {{ health = 2, max_health = 2 }}
            items.club = {{}}
            npcs.ogre = {{ in = "hall", health = {health}, damage = 1, on_defeat = "give club" }}"#
        ))
    };
    ogre(2)
        .after(&["hit ogre", "g"])
        .does("i", "You are carrying a club.");
    assert_eq!(
        ogre(9).after(&["hit ogre", "g"]).game.ending(),
        Some(advent::Ending::Lose)
    );
}
