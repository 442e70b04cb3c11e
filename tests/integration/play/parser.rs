//! The parser: names, lists, chains, pronouns, its own questions, and what it says of mistakes.

use std::sync::LazyLock;

use crate::common::{Play, load, play, play_seeded};
use advent::Outcome::{Done, NotUnderstood, Question, Refused};
use advent::World;

const WHICH_KEY: &str = "Which do you mean: the iron key (1) or the gold key (2)?";
const WHICH_BOX: &str = "Which do you mean: the red box (1) or the blue box (2)?";

fn house() -> Play {
    static HOUSE: LazyLock<World> =
        LazyLock::new(|| load(include_str!("../../fixtures/parser/house.toml")).unwrap());
    play_seeded(&HOUSE, 0)
}

/// Where things are after `lines`, which are divided by `|`. The last must be carried out.
#[track_caller]
fn state_after(lines: &str) -> serde_json::Value {
    let mut house = house();
    let last = lines
        .split('|')
        .map(|line| house.game.step(line))
        .last()
        .unwrap();
    assert_eq!(last.outcome(), Done, "after {lines:?}: {}", last.text());
    let mut things = house.saved()["entities"].take();
    // It wanders, so its place depends on how many turns have passed.
    things.as_object_mut().unwrap().remove("duck");
    things
}

/// Checks that each of `variants` leaves things as `plain` does.
#[track_caller]
fn all_mean(plain: &str, variants: &[&str]) {
    let expected = state_after(plain);
    assert_ne!(expected, state_after("look"), "{plain:?} changes nothing");
    for variant in variants {
        assert_eq!(state_after(variant), expected, "{variant:?}");
    }
}

#[test]
fn articles_adjectives_and_synonyms_name_a_thing() {
    all_mean(
        "take lamp",
        &[
            "get the brass lamp",
            "take a lantern",
            "take brass",
            "pick that lamp up",
            "take 'lamp'",
        ],
    );
}

#[test]
fn case_accents_spaces_and_punctuation_make_no_difference() {
    let variants = [
        "TAKE ÉCLAIR",
        "take e\u{301}clair",
        "  take \t éclair  ",
        "Take the eclair.",
        "take eclair?!",
    ];
    all_mean("take eclair", &variants);
    all_mean(
        "take eclair",
        &[
            "ｔａｋｅ\u{3000}eclair。",
            "take\u{a0}eclair",
            "take “éclair”",
        ],
    );
}

#[test]
fn polite_filler_makes_no_difference() {
    all_mean(
        "take lamp",
        &[
            "please take lamp",
            "please, take lamp",
            "take lamp, please",
            "I want to take the lamp",
            "I’d like to take the lamp",
            "could you please take the lamp, thanks",
            "try and take lamp",
            "ok, go ahead and take the lamp",
        ],
    );
}

#[test]
fn a_command_that_is_also_filler_is_played() {
    house().does(
        "i, z",
        "You are carrying a bag, a hat (worn) and a sword.\nTime passes.",
    );
}

#[test]
fn numbers_and_plurals_count_things() {
    all_mean(
        "take 2 coins",
        &[
            "take two coins",
            "take coin. take another coin",
            "take 2 of the coins",
        ],
    );
    all_mean(
        "take 5 coins",
        &[
            "take coins",
            "take all coins",
            "take all of the coins",
            "take every coin",
        ],
    );
    all_mean(
        "take iron key and gold key",
        &[
            "take keys",
            "take both keys",
            "take 2 keys",
            "take iron, gold",
        ],
    );
    house()
        .refuses("take 9 coins", "There are only 5.")
        .refuses("take 3 keys", "There are only 2.");
    house().expect(
        "take 0 coins",
        NotUnderstood,
        "I didn't expect \"0\" there.",
    );
}

#[test]
fn a_whole_name_is_tried_before_a_list_is_split() {
    house().does("take salt and pepper", "Taken.");
    all_mean(
        "take salt",
        &[
            "take the salt and the pepper",
            "take salt & pepper",
            "take salt and pepper from table",
        ],
    );
    house().does(
        "take lamp and salt and pepper and rope",
        "brass lamp: Taken.\nsalt and pepper: Taken.\nrope: Taken.",
    );
}

#[test]
fn exclusions_work() {
    all_mean(
        "take all|drop lamp and keys",
        &[
            "take all except the lamp and the key",
            "take everything but lamp, keys",
            "take all except for lamp and keys",
            "take all apart from lamp and keys",
            "take all other than lamp and keys",
            "pick up all but not lamp, keys",
        ],
    );
    all_mean(
        "take iron key",
        &["take keys but the gold one", "take all keys except gold"],
    );
}

#[test]
fn each_thing_in_a_list_is_acted_on_once() {
    for line in [
        "take lamp, all",
        "take all and lamp",
        "take lamp, lantern and rope",
    ] {
        let said = house().after(&[line]).said.clone();
        assert_eq!(said.matches("brass lamp").count(), 1, "{said}");
    }
}

#[test]
fn things_can_be_named_by_where_they_are() {
    all_mean(
        "take salt, apple, eclair, book",
        &[
            "take all from table",
            "take all on the table",
            "take all off table",
        ],
    );
    all_mean(
        "take book",
        &["take book on table", "take the book that is on the table"],
    );
    all_mean("put book in bag", &["put the book on the table in the bag"]);
    house().refuses(
        "take lamp from table",
        "The brass lamp is not on the table.",
    );
}

#[test]
fn take_all_goes_on_past_the_carrying_limit() {
    let mut hall = play(
        r#"rooms.hall = {}
        items = { cup.in = "hall", jug.in = "hall", pot.in = "hall", pan.in = "hall" }
        [world]
        title = "Test"
        start = "hall"
        carry_limit = 2"#,
    );
    hall.does(
        "take all",
        "cup: Taken.\njug: Taken.\npot: Your hands are full.\npan: Your hands are full.",
    );
    assert_eq!(hall.saved()["turns"], 1);
}

#[test]
fn a_chain_plays_each_command_until_one_fails() {
    all_mean(
        "take lamp|n",
        &[
            "take lamp then n",
            "take lamp. n",
            "take lamp.n",
            "take lamp and go north",
            "take lamp, and then n",
        ],
    );
    let mut house = house();
    house.refuses("take lamp. s. take rope", "Taken.\nYou can't go that way.");
    assert_eq!(house.saved()["turns"], 1);
}

#[test]
fn pronouns_stand_for_what_was_last_named() {
    all_mean(
        "take lamp",
        &[
            "x lamp|take it",
            "x lamp. take that",
            "x lamp|take this one",
            "x lamp|x guard|take it",
        ],
    );
    all_mean(
        "take keys",
        &["x keys|take them", "x iron and gold|take those"],
    );
    house()
        .does("ask him about rain", "Wet.")
        .after(&["n"])
        .does("ask her about soup", "Leek.");
    house()
        .after(&["x lamp", "n"])
        .expect("take it", NotUnderstood, "The brass lamp is not here.");
}

#[test]
fn a_pronoun_has_no_meaning_before_anything_is_named() {
    for (line, word) in [
        ("put coin in it", "it"),
        ("take them", "them"),
        ("give sword to her", "her"),
    ] {
        house().expect(
            line,
            NotUnderstood,
            &format!("The word \"{word}\" has no meaning yet: name the thing first."),
        );
    }
}

#[test]
fn again_repeats_the_last_command_with_its_answers() {
    house().refuses("again", "There is no command to repeat.");
    all_mean(
        "take 3 coins",
        &[
            "take coin|g|again",
            "take coin. g. g",
            "take coin|score|g|g",
        ],
    );
    all_mean(
        "put 2 coins in blue box",
        &["take 2 coins|put coin in box|blue|g"],
    );
}

#[test]
fn oops_repairs_whichever_word_failed() {
    all_mean(
        "put lamp in bag",
        &[
            "ptu lamp in bag|oops put",
            "put lmap in bag|oops lamp",
            "put lamp in bgg|o bag",
            "put lamp in it|oops bag",
            "put lmap in bgg|oops lamp|oops bag",
            "put lmap in bag|oops lmp|oops brass lamp",
        ],
    );
    all_mean(
        "take lamp|take rope|n",
        &["take lamp. take rpoe. n|oops rope"],
    );
    house()
        .refuses("oops", "There is no word to correct.")
        .after(&["z"])
        .refuses("oops x", "There is no word to correct.");
}

#[test]
fn quoted_text_is_never_divided() {
    let mut house = house();
    house.does("write \"One. Two, then three\"", "You scribble.");
    assert_eq!(house.saved()["vars"]["word"], "One. Two, then three");
}

#[test]
fn the_sensible_thing_is_picked_without_a_question() {
    all_mean("take keys", &["take iron key|take key"]);
    house()
        .after(&["take gold key"])
        .does("drop key", "Dropped.");
    house()
        .after(&["close red box"])
        .does("open box", "You open the red box.");
    house()
        .after(&["take keys"])
        .does("unlock door with key", "You unlock the oak door.");
}

#[test]
fn which_is_answered_by_a_word_or_a_number() {
    house()
        .expect("take key", Question, WHICH_KEY)
        .expect("7", Question, WHICH_KEY)
        .does("2", "Taken.");
    for answer in [
        "gold",
        "the gold one",
        "Gold key, please.",
        "2",
        "two",
        "the second one",
    ] {
        all_mean("take gold key", &[&format!("take key|{answer}")]);
    }
    all_mean("take keys", &["take key|both", "take the key|all of them"]);
}

#[test]
fn a_reply_that_picks_is_an_answer_and_anything_else_a_command() {
    let world = r#"rooms.hall.exits.north = "yard"
        rooms.yard = {}
        items = { north_flag.in = "hall", light_flag.in = "hall" }"#;
    for (answer, id) in [("north", "north_flag"), ("light", "light_flag")] {
        let mut hall = play(world);
        hall.game.step("take flag");
        assert_eq!(
            hall.does(answer, "Taken.").saved()["entities"][id]["in"],
            "player"
        );
    }
    all_mean("n", &["take key|north"]);
    all_mean("take rope", &["take key|take rope"]);
}

#[test]
fn an_answer_fills_the_second_slot_and_keeps_the_rest() {
    house()
        .expect("put sword in box", Question, WHICH_BOX)
        .does("blue", "You put the sword in the blue box.");
    all_mean(
        "put gold key in red box|n",
        &["put key in box then n|gold|1"],
    );
    all_mean(
        "put sword and bag in blue box",
        &["put sword and bag in box|blue"],
    );
}

#[test]
fn a_missing_noun_is_inferred_when_only_one_fits() {
    house().refuses(
        "give sword",
        "(to the guard)\nThe guard does not want the sword.",
    );
    house().does("read", "(the book)\nOnce upon a time.");
    house().after(&["take iron key"]).does(
        "unlock",
        "(the oak door)\n(with the iron key)\nYou unlock the oak door.",
    );
}

#[test]
fn a_missing_noun_is_otherwise_asked_for() {
    house()
        .expect("put", Question, "What do you want to put?")
        .expect("sword", Question, "What do you want to put the sword in?")
        .does("bag", "You put the sword in the bag.");
    all_mean("put sword on table", &["put sword|on the table"]);
    all_mean("put sword in bag", &["put sword|in bag"]);
    all_mean("n", &["go|north", "take|n"]);
    house().expect("go", Question, "Which way do you want to go?");
    house()
        .expect(
            "ask guard about",
            Question,
            "What do you want to ask the guard about?",
        )
        .does("rain", "Wet.");
}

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
            "take lamp sideways",
            NotUnderstood,
            "I didn't expect \"sideways\" there.",
        )
        .expect(
            "rope",
            NotUnderstood,
            "Say what to do with the rope, as in \"examine rope\".",
        );
}

#[test]
fn a_typo_gets_a_suggestion_and_is_not_run() {
    let mut house = house();
    house
        .expect(
            "tkae lamp",
            NotUnderstood,
            "I don't know the verb \"tkae\". Did you mean \"take\"?",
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
fn free_text_does_not_swallow_a_known_thing() {
    house()
        .after(&["w", "e"])
        .expect("enter cart", NotUnderstood, "The cart is not here.");
    play(
        r#"
        rooms = { hall.exits.north = "yard", yard = {} }
        items.horn = { in = "hall" }
        verbs.hail = { patterns = ["say ahoy into {thing}"], default = "It echoes." }
        "#,
    )
    .refuses("say ahoy into horn", "It echoes.")
    .after(&["n"])
    .expect("say ahoy into horn", NotUnderstood, "The horn is not here.")
    .refuses("say ahoy into thin air", "Nobody answers.");
}

#[test]
fn a_whole_command_beats_an_unfinished_one_even_when_it_is_refused() {
    play(
        r#"
        rooms.hall = {}
        items = { hat.in = "player", fork.in = "player", spoon.in = "player" }
        verbs.hook = { patterns = ["take {thing} with {held}"], default = "No." }
        "#,
    )
    .refuses("take all", "There is nothing here to do that with.");
}

#[test]
fn a_bare_verb_asks_for_what_it_most_often_takes() {
    for line in ["x", "examine", "x also"] {
        house()
            .expect(line, Question, "What do you want to examine?")
            .does("gem", "It glitters.");
    }
    house().expect("walk", Question, "Which way do you want to go?");
    house().expect("push", Question, "What do you want to push?");
}

#[test]
fn examining_the_room_by_name_looks_unless_a_thing_answers() {
    play(
        r#"
        rooms.hall = { name = "Great Bell Hall", description = "Lofty." }
        items.bell = { in = "hall", scenery = true, description = "Cracked." }
        "#,
    )
    .does("x the great hall", "Great Bell Hall\nLofty.")
    .does("x bell", "Cracked.")
    .expect("take hall", NotUnderstood, "You see no \"hall\" here.");
}

#[test]
fn examining_all_takes_in_the_surroundings_before_what_is_carried() {
    play(
        r#"
        rooms = { hall = { description = "An arch leads north.", exits.north = "yard" }, yard = {} }
        items.hat = { in = "player", description = "Felt." }
        items.arch = { in = "hall", scenery = true, description = "Stone." }
        npcs.cat = { in = "hall", description = "Asleep." }
        "#,
    )
    .does("x all", "arch: Stone.\ncat: Asleep.")
    .after(&["n"])
    .does("x all", "hat: Felt.");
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

#[test]
fn a_colon_hails_someone_as_a_comma_does() {
    let by_comma = house().game.step("guard, hello").text().to_string();
    house()
        .does("guard: hello", &by_comma)
        .refuses("say: hello there", "Nobody answers.");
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
