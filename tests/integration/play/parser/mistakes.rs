//! What the parser says of a line that fails.

use super::*;

#[test]
fn an_error_names_the_word_at_fault() {
    house()
        .expect(
            "frobnicate lamp",
            NotUnderstood,
            "I don't know the verb \"frobnicate\".",
        )
        .expect(
            "look at the walls",
            NotUnderstood,
            "You see no \"walls\" here.",
        )
        .expect("x floor", NotUnderstood, "You see no \"floor\" here.")
        .expect(
            "take lamp yesterday",
            NotUnderstood,
            "I didn't expect \"yesterday\" there.",
        )
        .expect(
            "rope",
            NotUnderstood,
            "Say what to do with the rope, as in \"examine rope\".",
        );
}

#[test]
fn a_typo_that_might_do_harm_gets_a_suggestion_and_is_not_run() {
    let mut house = house();
    house
        .expect(
            "ptu lamp on table",
            NotUnderstood,
            "I don't know the verb \"ptu\". Did you mean \"put\"?",
        )
        .expect(
            "put lamp on tbale",
            NotUnderstood,
            "You see no \"tbale\" here. Did you mean \"table\"?",
        );
    assert!(house.saved().get("turns").is_none());
}

#[test]
fn nothing_gives_away_what_the_player_has_not_met() {
    for form in [
        "take #",
        "look at #",
        "put lamp in #",
        "go to #",
        "#, hello",
        "take all but #",
        "#",
    ] {
        let reply = |word: &str| {
            house()
                .game
                .step(&form.replace('#', word))
                .text()
                .replace(word, "#")
        };
        for word in ["diamond", "daimond", "pantry"] {
            assert_eq!(reply(word), reply("zzqqzz"), "{form} with {word}");
        }
    }
    house()
        .after(&["n", "s"])
        .expect("x kettle", NotUnderstood, "The kettle is not here.");
}

#[test]
fn a_thing_in_a_shut_glass_case_is_seen_but_not_touched() {
    let mut house = house();
    house.does("x gem", "It glitters.");
    for line in [
        "take gem",
        "touch gem",
        "put gem in bag",
        "give gem to guard",
        "eat gem",
    ] {
        house.refuses(
            line,
            "You can't reach the gem: something closed is in the way.",
        );
    }
    house.after(&["open case"]).does("take gem", "Taken.");
}

#[test]
fn nothing_goes_inside_itself_and_no_implicit_step_is_left() {
    let mut house = house();
    let before = house.after(&["put red box in bag", "drop bag"]).saved()["entities"].take();
    for line in ["put bag in bag", "put bag in red box"] {
        house.expect(line, Refused, "You can't put the bag inside itself.");
        assert_eq!(house.saved()["entities"], before);
    }
}

#[test]
fn darkness_is_announced_in_the_same_turn() {
    let cellar = ["take lamp and red box", "light lamp", "d"];
    house().after(&cellar).does(
        "turn lamp off",
        "You switch the brass lamp off.\nIt is now pitch dark.",
    );
    house()
        .after(&cellar)
        .after(&["put lamp in box"])
        .does("shut box", "You close the red box.\nIt is now pitch dark.");
}

#[test]
fn a_number_with_no_list_says_so() {
    house().expect("1", NotUnderstood, "There is no list to choose from.");
}

#[test]
fn no_one_thing_is_named_when_several_elsewhere_fit() {
    house()
        .after(&["n"])
        .expect("x the key", NotUnderstood, "You see no \"key\" here.")
        .expect("x gold key", NotUnderstood, "The gold key is not here.");
}
