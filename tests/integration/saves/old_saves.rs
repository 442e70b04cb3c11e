//! Saves that outlive an edit to their world, or the release that wrote them.

use crate::common::{Play, play};
use advent::Ending;
use advent::Outcome::Question;
use serde_json::{Value, json};

const KEEP: &str = include_str!("../../fixtures/saves/format_1.toml");
const ASKING: &str = include_str!("../../fixtures/saves/format_1_asking.json");
const PLAYING: &str = include_str!("../../fixtures/saves/format_1_playing.json");
const ENDED: &str = include_str!("../../fixtures/saves/format_1_ended.json");

/// Plays `lines` in the world `before`, and restores that game in the world `after`. It gives what was dropped.
fn carried_over(before: &str, lines: &[&str], after: &str) -> (Play, Vec<String>) {
    let mut edited = play(after);
    let dropped = edited
        .game
        .restore(&play(before).after(lines).game.save())
        .unwrap();
    (edited, dropped)
}

fn keep(save: &str) -> Play {
    let mut keep = play(KEEP);
    assert_eq!(keep.game.restore(save).unwrap(), [""; 0]);
    keep
}

#[test]
fn saves_of_format_1_lose_nothing() {
    for save in [ASKING, PLAYING, ENDED] {
        let mut again = keep(save).saved();
        again.as_object_mut().unwrap().remove("edition");
        assert_eq!(again, serde_json::from_str::<Value>(save).unwrap());
    }
}

#[test]
fn a_save_of_an_unedited_world_is_restored_as_it_is_with_or_without_notes() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds");
    let read = |file: &str| std::fs::read(folder.join(file)).map_err(|error| error.to_string());
    for name in ["bakery", "cloak", "crates", "doors", "frodo", "thursday"] {
        let main = format!("{name}.toml");
        let world = advent::World::from_files(&main, read(&main).unwrap(), read).unwrap();
        let mut game = advent::Game::new(&world, 0).0;
        let transcript = String::from_utf8(read(&format!("{name}.transcript")).unwrap()).unwrap();
        for input in transcript
            .lines()
            .filter_map(|line| line.strip_prefix("> "))
        {
            game.press(input).unwrap_or_else(|| game.step(input));
            let (save, mut restored) = (game.save(), game.clone());
            for form in [&save, &super::editing::without_notes(&save)] {
                assert_eq!(restored.restore(form).unwrap(), [""; 0]);
                assert_eq!(restored.save(), save, "{name}, after {input:?}");
            }
        }
    }
}

#[test]
fn saves_of_format_1_play_on() {
    assert_eq!(keep(ASKING).after(&["Bo"]).saved()["vars"]["name"], "Bo");
    keep(PLAYING)
        .does("yes", "Ann rolls 366.")
        .expect("1", Question, "Will you bet?");
    keep(PLAYING).after(&["w"]).does("push anvil", "It hums.");
    assert_eq!(keep(ENDED).game.ending(), Some(Ending::Win));
}

#[test]
fn rooms_things_and_vars_can_be_added_and_reordered() {
    let (mut edited, dropped) = carried_over(
        r#"vars = { a = 0, b = 0 }
        rooms = { hall.exits.east = "yard", yard = {} }
        items = { cup.in = "hall", jug.in = "yard" }
        events = [{ do = "a += 1; b += 2" }]"#,
        &["take cup", "e"],
        r#"vars = { c = 7, b = 0, a = 0 }
        rooms = { loft = {}, yard = {}, hall.exits.east = "yard" }
        items = { pan.in = "yard", jug.in = "yard", cup.in = "hall" }"#,
    );
    assert_eq!(
        (dropped, &edited.saved()["vars"]),
        (Vec::new(), &json!({"a": 2, "b": 4}))
    );
    edited.does(
        "drop it. look",
        "Dropped.\n\nYard\nYou can see a pan, a jug and a cup here.",
    );
}

#[test]
fn a_game_whose_opening_question_is_gone_can_be_saved_again() {
    let (edited, _) = carried_over(
        "vars.name.ask = 'Who?'\nrooms.hall = {}",
        &[],
        "rooms.hall = {}",
    );
    let mut again = play("rooms.hall = {}");
    again.game.restore(&edited.game.save()).unwrap();
    again.does("Bo", "Hall");
}

#[test]
fn what_is_gone_is_dropped_and_named() {
    let (mut edited, dropped) = carried_over(
        r#"vars = { a = 0, b = 0, c = 0 }
        rooms = { hall.exits.east = "yard", yard = {} }
        items = { cup.in = "hall", sack = { in = "hall", container = true } }
        events = [{ do = "a += 1; b += 1; c += 10" }]"#,
        &["put cup in sack", "e"],
        r#"vars = { b = false, c = { start = 0, min = 0, max = 5 } }
        rooms.hall = {}
        items.cup.in = "hall""#,
    );
    assert_eq!(dropped, ["a", "b", "sack", "yard"]);
    assert_eq!(
        edited.does("look", "Hall\nYou can see a cup here.").saved()["vars"],
        json!({"c": 5})
    );
}

#[test]
fn the_same_rules_are_done_and_open_after_an_edit() {
    let world = |words: &[&str]| {
        let rule = |word| format!("[[rules]]\non = \"pray\"\nonce = true\nsay = \"{word}\"\n");
        format!(
            "rooms.hall = {{}}\n{}",
            words.iter().map(rule).collect::<String>()
        )
    };
    for (after, open) in [
        (&["New", "One", "Two"][..], &["New", "Two"][..]),
        (&["Two", "One"], &["Two"]),
        (&["One, reworded", "Two"], &["Two"]),
        (&["Two"], &["Two"]),
    ] {
        let (mut edited, _) = carried_over(&world(&["One", "Two"]), &["pray"], &world(after));
        open.iter()
            .fold(&mut edited, |edited, word| edited.does("pray", word))
            .refuses("pray", "If there is an answer, you miss it.");
    }
}

#[test]
fn the_same_topics_are_done_and_open_after_an_edit() {
    let world = |words: &[&str]| {
        let topic = |word| {
            format!("{{ words = [\"{word}\"], once = true, points = 1, say = \"Ah, {word}.\" }},")
        };
        format!(
            "rooms.hall = {{}}\nnpcs.sage = {{ in = \"hall\", topics = [{}] }}",
            words.iter().map(topic).collect::<String>()
        )
    };
    let (mut edited, dropped) = carried_over(
        &world(&["sun", "moon"]),
        &["talk", "1"],
        &world(&["stars", "moon", "sun"]),
    );
    assert_eq!(dropped, [""; 0]);
    // The number means what it meant when the player last saw the list.
    assert!(edited.after(&["1"]).said.starts_with("Ah, moon."));
    edited
        .refuses(
            "ask sage about sun",
            "The sage has nothing to say about that.",
        )
        .after(&["ask sage about stars"]);
    assert_eq!(edited.game.score(), 3);
}

#[test]
fn a_save_with_any_one_value_spoilt_is_rejected_whole_or_plays_on() {
    fn pointers(value: &Value, at: &str) -> Vec<String> {
        let fields = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, inner)| (key.clone(), inner));
        let members = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(index, inner)| (index.to_string(), inner));
        fields
            .chain(members)
            .flat_map(|(key, inner)| pointers(inner, &format!("{at}/{key}")))
            .chain([at.into()])
            .collect()
    }
    let (start, save) = (
        keep(ENDED).game,
        serde_json::from_str::<Value>(PLAYING).unwrap(),
    );
    for pointer in pointers(&save, "") {
        for value in [
            json!(i64::MAX),
            json!(i64::MIN),
            json!("player"),
            json!("nowhere"),
            json!("g"),
            json!("coin"),
            json!(null),
        ] {
            let (mut game, mut spoilt) = (start.clone(), save.clone());
            *spoilt.pointer_mut(&pointer).unwrap() = value.clone();
            if game.restore(&spoilt.to_string()).is_err() {
                assert_eq!(game.save(), start.save());
                continue;
            }
            for line in [
                "g", "look", "1", "x it", "go back", "take all", "hit rat", "undo",
            ] {
                assert!(
                    !game.step(line).text().is_empty(),
                    "{line} with {pointer} = {value}"
                );
            }
        }
    }
}
