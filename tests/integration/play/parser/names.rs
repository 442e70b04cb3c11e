//! Naming things: adjectives, numbers, lists and holders.

use super::*;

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
