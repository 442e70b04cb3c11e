//! The Bakery, through the real binary.

use std::collections::BTreeSet;

use serde_json::{Value, json};

/// Reaches the northwest corner from any of the centre four: a step off the map is only refused.
const TO_BAKERY: &str = "n, n, w, w";
const FETCH_SWORD: &str = "e, e, e, open tomb, take sword, s, s, s";

fn play(seed: u64, commands: &str) -> Vec<Value> {
    let input = commands.replace(", ", "\n");
    crate::common::advent(
        &["worlds/bakery.toml", "--json", "--seed", &seed.to_string()],
        &input,
    )
    .json_lines()
}

fn from_bakery(commands: &str) -> Value {
    play(0, &format!("{TO_BAKERY}, {commands}")).pop().unwrap()
}

#[test]
fn play_starts_in_the_centre_with_nothing_and_three_health() {
    let openings: Vec<_> = (0..30).map(|seed| play(seed, "").remove(0)).collect();
    let rooms: BTreeSet<_> = openings
        .iter()
        .map(|line| line["room"].as_str().unwrap())
        .collect();
    assert_eq!(
        rooms,
        BTreeSet::from(["green", "pond", "meadow", "crossroads"])
    );
    assert!(
        openings
            .iter()
            .all(|line| line["inventory"] == json!({}) && line["health"] == 3)
    );
    assert_eq!(
        play(0, "i")[1]["text"],
        "Your backpack is empty. Your health is 3 of 5."
    );
}

#[test]
fn the_map_is_four_by_four_and_every_place_is_described() {
    let map = [
        ["bakery", "market", "well", "chapel"],
        ["lane", "green", "pond", "graveyard"],
        ["orchard", "meadow", "crossroads", "thicket"],
        ["mill", "marsh", "riverbank", "bridge"],
    ];
    for (row, column) in (0..16usize).map(|cell| (cell / 4, cell % 4)) {
        let walk = format!(
            "{TO_BAKERY}, {}{}look",
            "s, ".repeat(row),
            "e, ".repeat(column)
        );
        let look = play(0, &walk).pop().unwrap();
        assert_eq!(look["room"], map[row][column]);
        assert!(look["text"].as_str().unwrap().lines().nth(1).unwrap().len() > 30);
        let steps = [
            ("n", row.saturating_sub(1), column),
            ("s", 3.min(row + 1), column),
            ("w", row, column.saturating_sub(1)),
            ("e", row, 3.min(column + 1)),
        ];
        for (way, row, column) in steps {
            assert_eq!(
                play(0, &format!("{walk}, {way}")).pop().unwrap()["room"],
                map[row][column]
            );
        }
    }
}

#[test]
fn the_baker_gives_a_loaf_each_time() {
    let line = from_bakery("talk to baker, talk to baker");
    assert_eq!(
        (&line["text"], &line["inventory"]),
        (
            &json!("The baker gives you a loaf of bread."),
            &json!({"bread": 2})
        )
    );
    assert_eq!(
        from_bakery("e, talk to baker")["text"],
        "The baker is not here."
    );
    assert_eq!(
        play(0, "talk to baker")[1]["text"],
        "The baker is not here."
    );
}

#[test]
fn a_loaf_heals_one_point() {
    let line = from_bakery("talk to baker, talk to baker, eat bread");
    assert_eq!(line["text"], "You eat the bread.\nYou gain 1 health point.");
    assert_eq!(
        (&line["health"], &line["inventory"]),
        (&json!(4), &json!({"bread": 1}))
    );
}

#[test]
fn at_full_health_the_loaf_still_goes() {
    let line = from_bakery(&["talk to baker, eat bread"; 3].join(", "));
    assert_eq!(
        line["text"],
        "You eat the bread.\nYour health is already full."
    );
    assert_eq!(
        (&line["health"], &line["inventory"]),
        (&json!(5), &json!({}))
    );
}

#[test]
fn only_bread_in_the_backpack_is_eaten() {
    for commands in [
        "eat bread",
        "talk to baker, drop bread, eat bread",
        "talk to baker, eat bread, eat bread",
    ] {
        assert_eq!(
            from_bakery(commands)["text"],
            "You are not carrying the bread."
        );
    }
    let line = from_bakery("talk to baker, talk to baker, drop bread, eat bread, take bread");
    assert_eq!(
        (&line["health"], &line["inventory"]),
        (&json!(4), &json!({"bread": 1}))
    );
}

#[test]
fn nonsense_has_one_reply() {
    for line in [
        "qwerty",
        "eat qwerty",
        "talk to qwerty",
        "baker",
        "north banana",
        "?",
        "tlak to baker",
    ] {
        assert_eq!(
            from_bakery(line)["text"],
            "I don't understand. Please try another action.",
            "for {line:?}"
        );
    }
}

#[test]
fn the_sword_and_bread_win_from_any_start() {
    let fight = "attack troll with sword, attack troll with sword, eat bread, eat bread";
    let commands = format!(
        "{TO_BAKERY}, {}eat bread, eat bread, {FETCH_SWORD}, {fight}, attack troll, attack troll",
        "talk to baker, ".repeat(4)
    );
    for seed in 0..8 {
        assert_eq!(play(seed, &commands).pop().unwrap()["ended"], "win");
    }
}

#[test]
fn the_sword_without_bread_loses() {
    let line = from_bakery(&format!(
        "{FETCH_SWORD}, attack troll with sword, attack troll with sword"
    ));
    assert_eq!(
        (&line["ended"], &line["health"]),
        (&json!("lose"), &json!(0))
    );
}
