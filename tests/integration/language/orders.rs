//! Orders: the world's rules first, then obedience, then topics.

use advent::OfferEffect;

use crate::common::{Play, play};

fn hall(obeys: &str, more: &str) -> Play {
    play(&format!(
        r#"
        rooms.hall.exits.north = "study"
        rooms.study.exits = {{ south = "hall", north = "attic" }}
        rooms.attic.exits.south = "study"
        items.red_cup.in = "hall"
        items.blue_cup.in = "hall"
        items.key.in = "hall"
        items.stove = {{ in = "hall", fixed = true }}
        {more}
        [npcs.tibbs]
        name = "Tibbs"
        in = "hall"
        obeys = {obeys}
        topics = [{{ words = "key", once = true, say = "It is brass." }}, {{ words = "open sesame", say = "He smiles." }}]
        "#
    ))
}

#[test]
fn an_obeyed_order_is_the_npcs_own_action() {
    hall("['take', 'give']", "")
        .does("tibbs, take key", "Tibbs takes the key.")
        .does("tell tibbs to give me the key", "Tibbs gives you the key.")
        .refuses("tibbs, take key", "You have the key.")
        .does(
            "ask tibbs to give the red cup to me",
            "Tibbs takes the red cup.\nTibbs gives you the red cup.",
        )
        .refuses("tibbs, drop all", "Tibbs does not seem inclined to.");
}

#[test]
fn a_refusal_is_told_of_the_npc_and_takes_no_turn() {
    let mut game = hall("true", "");
    game.refuses("tibbs, open stove", "Tibbs can't open the stove.")
        .refuses("tibbs, west", "Tibbs can't go that way.")
        .refuses("tibbs, drop key", "Tibbs is not carrying the key.")
        .refuses("tibbs, take stove", "The stove can't be moved.");
    assert_eq!(game.game.view().turns(), 0);
}

#[test]
fn an_order_takes_lists_and_asks_questions() {
    hall("true", "")
        .asks(
            "tibbs, take cup",
            "Which do you mean: the red cup (1) or the blue cup (2)?",
        )
        .does("blue", "Tibbs takes the blue cup.")
        .asks("tibbs, take", "What do you want Tibbs to take?")
        .does("key", "Tibbs takes the key.")
        .does(
            "tibbs, take red cup and stove",
            "Tibbs takes the red cup.\nstove: The stove can't be moved.",
        )
        .does(
            "tibbs, drop all",
            "Tibbs puts down the red cup.\nTibbs puts down the blue cup.\nTibbs puts down the key.",
        )
        .refuses(
            "tibbs, eat key and red cup",
            "key: Tibbs can't eat the key.\nred cup: Tibbs can't eat the red cup.",
        )
        .misreads("tibbs, take zebra", "You see no \"zebra\" here.");
}

#[test]
fn the_worlds_rules_on_order_come_first() {
    let rules = r#"rules = [
        { on = "order tibbs take cup", say = "Neither, sir." },
        { on = "order tibbs", when = "second == key", say = "Not {the second}: {typed}." },
    ]"#;
    hall("true", rules)
        .does("tibbs, take cup", "Neither, sir.")
        .does("tibbs, get the key", "Not the key: get the key.")
        .does("tibbs, take red cup", "Tibbs takes the red cup.");
}

#[test]
fn ordered_tells_an_order_from_the_npcs_own_doing() {
    let rules = r#"rules = [
        { on = "take key", by = "tibbs", when = "ordered", refuse = "Rather not." },
        { on = "jump", do = "try tibbs, take key" },
    ]"#;
    hall("true", rules)
        .refuses("tibbs, give me the key", "Rather not.")
        .does("jump", "Tibbs takes the key.");
}

#[test]
fn a_report_and_an_after_rule_go_with_an_obeyed_order() {
    let rules = r#"rules = [{ on = "order", report = "He bows." }, { on = "order", after = 'say "He waits."' }]"#;
    hall("true", rules).does(
        "tibbs, take key",
        "He bows.\nTibbs takes the key.\nHe waits.",
    );
}

#[test]
fn commands_about_the_game_and_verbs_without_a_rule_are_not_obeyed() {
    hall("true", "")
        .refuses("tibbs, undo", "Tibbs does not seem inclined to.")
        .refuses("tibbs, dance", "Tibbs does not seem inclined to.")
        .does("tibbs, open sesame", "He smiles.")
        .does("tibbs, tell me about the key", "It is brass.");
}

#[test]
fn an_order_to_go_to_a_room_is_an_errand() {
    let mut game = hall("'go'", "");
    game.after(&["n", "n", "s", "s"])
        .does("tibbs, go to the attic", "Tibbs goes north.");
    assert_eq!(game.place_of("tibbs").unwrap(), "study");
    assert_eq!(game.after(&["z"]).place_of("tibbs").unwrap(), "attic");
}

#[test]
fn an_order_to_handle_a_thing_is_not_its_topic() {
    for order in [
        "tibbs, eat the key",
        "tell tibbs to pick up the key",
        "tibbs, put the key on the stove",
    ] {
        hall("false", "")
            .refuses(order, "Tibbs does not seem inclined to.")
            .does("ask tibbs about key", "It is brass.");
    }
    for request in [
        "tibbs, key",
        "tibbs, give me the key",
        "tibbs, where is the key",
        "tibbs, what about the key",
    ] {
        hall("false", "").does(request, "It is brass.");
    }
}

#[test]
fn an_order_to_someone_absent_says_so() {
    let others = "npcs.bob.in = 'attic'\nnpcs.cook.in = 'study'";
    hall("false", others)
        .misreads("bob, take key", "You see no \"bob\" here.")
        .misreads("gertrude, take key", "You see no \"gertrude\" here.")
        .after(&["n", "n"])
        .misreads("tibbs, take key", "Tibbs is not here.")
        .misreads("cook, take key", "The cook is not here.")
        .misreads(
            "invetory, s",
            "I don't know the verb \"invetory\". Did you mean \"inventory\"?",
        );
}

#[test]
fn yourself_is_whoever_is_given_the_order() {
    hall("true\npronoun = 'him'", "")
        .does("tibbs, examine me", "Tibbs looks at you.")
        .does("tibbs, examine yourself", "Tibbs looks at himself.")
        .does("examine yourself", "You look much as you always do.");
}

#[test]
fn a_menu_offers_an_order_to_whoever_obeys() {
    let game = hall("true", "npcs.cat.in = 'hall'").game;
    let view = game.view();
    let offers_an_order = |name: &str| {
        let index = view.things().iter().position(|thing| thing.name == name);
        let draft = OfferEffect::Draft(format!("tell {name} to "));
        assert!(index.is_some());
        view.offers(index)
            .iter()
            .any(|offer| offer.is_likely && offer.effect == draft)
    };
    assert!(offers_an_order("Tibbs"));
    assert!(!offers_an_order("cat"));
}
