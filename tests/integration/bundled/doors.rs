//! Four Doors, through the real binary.

use advent::Ending;
use serde_json::{Value, json};

use crate::common::{bundled_world, load, play_seeded};

const ASKS: &str = "Which door do you take: N, E, S or W?";

/// The lines from the opening on, once the two questions are answered.
fn play(seed: u64, input: &str) -> Vec<Value> {
    let run = crate::common::advent(
        &["worlds/doors.toml", "--json", "--seed", &seed.to_string()],
        &format!("Ann\nyeti\n{input}"),
    );
    run.json_lines().split_off(2)
}

fn text(line: &Value) -> &str {
    line["text"].as_str().unwrap()
}

/// The last line of the first game in which `input` leads through `rooms`.
fn through(input: &str, rooms: &[&str]) -> Value {
    let fits = |lines: &Vec<Value>| lines[1..].iter().map(|line| &line["room"]).eq(rooms);
    (0..200)
        .map(|seed| play(seed, input))
        .find(fits)
        .unwrap()
        .pop()
        .unwrap()
}

#[test]
fn it_asks_for_a_name_then_a_monster_and_starts_with_fruit() {
    let lines = crate::common::advent(&["worlds/doors.toml", "--json"], "Ann\nyeti\n").json_lines();
    assert!(text(&lines[0]).starts_with("What is your name?"));
    assert!(text(&lines[1]).starts_with("What is the scariest monster you can think of?"));
    assert!(text(&lines[2]).starts_with("Welcome, Ann."));
    assert!(text(&lines[2]).ends_with(&format!(
        "You are carrying 5 bananas and 3 oranges.\n{ASKS}"
    )));
    assert_eq!(lines[2]["inventory"], json!({"banana": 5, "orange": 3}));
}

#[test]
fn a_door_is_a_letter_or_a_word_in_either_case() {
    for (letter, word) in [("n", "north"), ("e", "east"), ("s", "south"), ("w", "west")] {
        let expected = play(3, letter);
        assert_eq!(expected[1]["turns"], 1);
        for input in [letter.to_uppercase(), word.into(), word.to_uppercase()] {
            assert_eq!(play(3, &input), expected);
        }
    }
}

#[test]
fn the_doors_lead_by_one_of_two_alignments() {
    let alignments = [
        ["monster_room", "genie_room", "picture_room", "way_out"],
        ["way_out", "monster_room", "genie_room", "picture_room"],
    ];
    let mut seen = [false; 2];
    for seed in 0..8 {
        let rooms = ["n", "s", "e", "w"].map(|door| play(seed, door)[1]["room"].clone());
        seen[alignments
            .iter()
            .position(|alignment| rooms == *alignment)
            .unwrap()] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn the_odds_are_equal_over_many_seeds_and_many_turns() {
    // A hundred games share one world, where the binary would load it for each.
    let world = load(&bundled_world("doors")).unwrap();
    let leaves_at_once = |&seed: &u64| {
        let mut game = play_seeded(&world, seed).game;
        for line in ["Ann", "yeti", "n"] {
            game.step(line);
        }
        game.ending() == Some(Ending::Win)
    };
    let first = (0..100).filter(leaves_at_once).count();
    assert!((35..=65).contains(&first), "{first} of 100");
    let lines = play(1, &"e\n".repeat(2000));
    let genies = lines
        .iter()
        .filter(|line| line["room"] == "genie_room")
        .count();
    let repeats = lines
        .windows(2)
        .filter(|pair| pair[0]["room"] == pair[1]["room"])
        .count();
    assert!(
        (920..=1080).contains(&genies) && (920..=1080).contains(&repeats),
        "{genies} and {repeats} of 2000"
    );
    assert!(lines.iter().all(|line| text(line).ends_with(ASKS)));
}

#[test]
fn anything_else_asks_again_and_draws_nothing() {
    let plain = play(7, &"e\n".repeat(12));
    let others = [
        "",
        "x",
        "examine",
        "up",
        "ne",
        "look",
        "i",
        "wait",
        "drop banana",
        "take",
        "go",
        "7",
        "qwerty",
        "back",
        "undo",
    ];
    for other in others {
        let lines = play(7, &format!("{other}\ne\n").repeat(12));
        assert_eq!(
            lines.iter().step_by(2).cloned().collect::<Vec<_>>(),
            plain,
            "with {other:?}"
        );
        assert!(
            lines.iter().all(|line| text(line).ends_with(ASKS)),
            "with {other:?}"
        );
    }
}

#[test]
fn the_monster_has_the_name_given_and_steals_everything() {
    let line = through("s", &["monster_room"]);
    assert!(text(&line).contains("The yeti leaps at you and steals all your fruit!"));
    assert!(text(&line).contains("You are carrying 0 bananas and 0 oranges."));
    assert_eq!(line["inventory"], json!({}));
    assert!(text(&through("s\ns", &["monster_room"; 2])).contains("no fruit left"));
}

#[test]
fn the_genie_gives_at_each_visit() {
    let line = through("e\ne", &["genie_room"; 2]);
    assert!(text(&line).contains("gives you 2 bananas and 1 orange."));
    assert_eq!(line["inventory"], json!({"banana": 9, "orange": 5}));
}

#[test]
fn one_orange_is_singular() {
    assert!(
        text(&through("s\ns", &["monster_room", "genie_room"]))
            .contains("carrying 2 bananas and 1 orange.")
    );
}

#[test]
fn the_picture_is_drawn_and_gives_nothing() {
    let line = through("e", &["picture_room"]);
    assert!(text(&line).contains("You have found a picture!"));
    assert!(
        text(&line)
            .lines()
            .filter(|row| row.starts_with('|') && row.len() == 36)
            .count()
            >= 8
    );
    assert_eq!(line["inventory"], json!({"banana": 5, "orange": 3}));
}

#[test]
fn the_exit_wins_with_the_sum_and_each_count() {
    let line = through("e\nn", &["genie_room", "way_out"]);
    assert!(text(&line).contains("Your score is 11: 7 bananas and 4 oranges."));
    assert!(!text(&line).contains(ASKS));
    assert_eq!(
        (&line["ended"], &line["score"]),
        (&json!("win"), &json!(11))
    );
}

#[test]
fn a_blank_line_follows_each_input() {
    let shown = crate::common::advent(&["worlds/doors.toml"], "Ann\nyeti\nzz\ne\n").stdout;
    for input in ["Ann", "yeti", "zz", "e"] {
        assert!(shown.contains(&format!("> {input}\n\n")), "{shown}");
    }
}

#[test]
fn a_seed_repeats_and_no_seed_differs() {
    let input = format!("Ann\nyeti\n{}", "e\n".repeat(64));
    let shown = |arguments| crate::common::advent(arguments, &input).stdout;
    assert_eq!(
        shown(&["doors", "--seed", "500"]),
        shown(&["worlds/doors.toml", "--seed", "500"])
    );
    assert_ne!(shown(&["doors"]), shown(&["doors"]));
    let rooms: Vec<_> = play(500, "e\ns\nw")
        .iter()
        .map(|line| line["room"].clone())
        .collect();
    assert_eq!(
        rooms,
        ["first_room", "picture_room", "monster_room", "way_out"]
    );
}

#[test]
fn a_door_can_be_opened_or_taken_by_its_direction() {
    let room_after = |line: &str| {
        let input = format!("Ann\nyeti\n{line}\n");
        let run = crate::common::advent(&["doors", "--json", "--seed", "1"], &input);
        run.json_lines().pop().unwrap()["room"].take()
    };
    assert_ne!(room_after("e"), "first_room");
    assert_eq!(room_after("take the east door"), room_after("e"));
    assert_eq!(room_after("open the north door"), room_after("n"));
}
