//! The transcript that a page keeps.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::testers::SHED;
use crate::common::{advent_in, bundled_world, folder_with};

const LINES: [&str; 24] = [
    "n",
    "s",
    "w",
    "look",
    "x die",
    "take key",
    "red",
    "g",
    "undo",
    "restart",
    "save",
    "restore",
    "saves",
    "restore autosave-earlier",
    "save. n",
    "* a note",
    "script",
    "jump",
    "yes",
    "sing",
    "x dye thing",
    "oops die",
    "1",
    "",
];
const KEYS: [&str; 8] = ["up", "down", "left", "right", "u", "r", "1", "~"];

fn ask(to: &str, fields: Value) -> Value {
    let request = json!({ to: fields }).to_string();
    let mut answer: Value = serde_json::from_str(&advent::answer_page(request.as_bytes())).unwrap();
    assert_eq!(answer["error"], Value::Null, "{request}");
    answer["ok"].take()
}

fn load(world: &str) {
    ask("load", json!({ "files": [["world.toml", world]] }));
}

/// Does all that a page can, at random. It gives the transcript, and the offset in it of the last restore's text.
fn play_at_random(world: &str, seed: u64) -> (String, usize) {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    load(world);
    let opening = ask("start", json!({ "seed": seed.to_string() }));
    assert_eq!(opening["transcript"]["isNew"], true);
    let mut text = opening["transcript"]["text"].as_str().unwrap().to_string();
    let (mut picked_save, mut last_restore) = (ask("save", json!({})), 0);
    for _ in 0..150 {
        let wait = chance.random_range(0..3000);
        let turn = match chance.random_range(0..24) {
            0 => {
                picked_save = ask("save", json!({}));
                load(world);
                last_restore = text.len();
                ask("restore", json!({ "save": picked_save }))
            }
            1 => ask("restore", json!({ "save": picked_save })),
            2 => ask(
                "remind",
                json!({ "things": ["die"], "verbs": [], "speakers": [] }),
            ),
            3 | 4 => ask("undo", json!({})),
            5..12 => {
                let key = KEYS[chance.random_range(0..KEYS.len())];
                ask("press", json!({ "input": key, "wait": wait }))
            }
            _ => {
                let line = LINES[chance.random_range(0..LINES.len())];
                ask("play", json!({ "input": line, "wait": wait }))
            }
        };
        assert_ne!(turn["transcript"]["isNew"], true);
        text += turn["transcript"]["text"].as_str().unwrap_or_default();
    }
    (text, last_restore)
}

#[test]
fn a_random_players_transcript_replays_whole_and_from_a_restore() {
    let bundled = ["cloak", "crates", "doors", "frodo"].map(bundled_world);
    for world in bundled.iter().map(String::as_str).chain([SHED]) {
        let folder = folder_with(&[("world.toml", world.as_bytes())]);
        for seed in 0..5 {
            let (text, last_restore) = play_at_random(world, seed);
            for (name, text) in [("whole", &*text), ("part", &text[last_restore..])] {
                let file = format!("world.{name}-{seed}.transcript");
                fs::write(folder.path().join(file), text).unwrap();
            }
        }
        let run = advent_in(folder.path(), &["test", "world.toml"], b"");
        assert!(
            run.stdout.contains("10 passed, 0 failed"),
            "{}{}",
            run.stdout,
            run.stderr
        );
    }
}

#[test]
fn script_in_a_page_points_to_the_download() {
    load(SHED);
    ask("start", json!({ "seed": "0" }));
    let turn = ask("play", json!({ "input": "script", "wait": 0 }));
    assert!(turn["text"].as_str().unwrap().contains("Options"));
    let turn = ask("play", json!({ "input": "n", "wait": 1500 }));
    assert_eq!(turn["transcript"]["text"], "\n% wait 1.5\n> n\nYard\n");
}
