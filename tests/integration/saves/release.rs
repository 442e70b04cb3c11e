//! What users stored with the first release: its worlds, transcripts and saves.

use std::fs;
use std::path::{Path, PathBuf};

use super::editing::without_notes;
use crate::common::{advent, advent_in};
use advent::{Game, World};

fn frozen(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/release")
        .join(path)
}

fn load(name: &str) -> World {
    load_from(&frozen("worlds"), name)
}

/// The world as it is bundled today.
fn load_bundled(name: &str) -> World {
    load_from(&Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds"), name)
}

fn load_from(folder: &Path, name: &str) -> World {
    let read = |file: &str| fs::read(folder.join(file)).map_err(|error| error.to_string());
    let main = format!("{name}.toml");
    World::from_files(&main, read(&main).unwrap(), read).unwrap()
}

/// Each input of a transcript, with its reply.
fn exchanges(name: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(frozen(&format!("worlds/{name}.transcript"))).unwrap();
    let mut exchanges: Vec<(String, String)> = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with('%')) {
        if let Some(input) = line.strip_prefix('>') {
            exchanges.push((input.trim().into(), String::new()));
        } else if let Some((_, reply)) = exchanges.last_mut() {
            reply.extend([line.strip_prefix('\\').unwrap_or(line), "\n"]);
        }
    }
    exchanges
}

#[test]
fn every_transcript_plays_as_it_did() {
    for name in ["bakery", "cloak", "crates", "doors", "frodo", "thursday"] {
        let run = advent(
            &[
                "test",
                frozen(&format!("worlds/{name}.toml")).to_str().unwrap(),
            ],
            "",
        );
        assert_eq!(run.status, Some(0), "{run:?}");
    }
}

#[test]
fn every_save_opens_whole_and_plays_on_as_its_transcript_does() {
    for (name, played) in [
        ("bakery", 14),
        ("cloak", 7),
        ("crates", 30),
        ("doors", 5),
        ("thursday", 70),
    ] {
        let save =
            fs::read_to_string(frozen(&format!("saves/{name}.after-{played}.json"))).unwrap();
        let (mut game, _) = Game::new(&load(name), 99);
        assert_eq!(game.restore(&save).unwrap(), [""; 0]);
        for (input, expected) in &exchanges(name)[played..] {
            let reply = if name == "crates" {
                game.press(input).unwrap()
            } else {
                game.step(input)
            };
            if expected.trim() != "..." {
                assert_eq!(
                    reply.text().trim(),
                    expected.trim(),
                    "{name}, after {input:?}"
                );
            }
        }
        assert!(game.ending().is_some(), "{name}");
    }
}

#[test]
fn the_released_save_of_thursday_opens_in_the_bundled_game_without_a_remark() {
    let folder = tempfile::tempdir().unwrap();
    let save = frozen("saves/thursday.after-70.json");
    fs::copy(save, folder.path().join("old.json")).unwrap();
    let arguments = ["thursday", "--json", "--save-dir", "."];
    let replies = advent_in(folder.path(), &arguments, b"restore old\n").json_lines();
    let text = replies[1]["text"].as_str().unwrap();
    assert!(
        text.starts_with("Restored \"old\".\n\nPost Office"),
        "{text}"
    );
}

#[test]
fn the_released_thursday_can_be_saved_before_any_puzzle_and_go_on_in_the_bundled_one() {
    let (mut released, _) = Game::new(&load("thursday"), 0);
    let (mut bundled, _) = Game::new(&load_bundled("thursday"), 0);
    for (input, _) in exchanges("thursday") {
        let (save, score) = (released.save(), released.score());
        let expected = released.step(&input).text();
        if released.score() == score {
            continue;
        }
        for form in [&save, &without_notes(&save)] {
            assert_eq!(bundled.restore(form).unwrap(), [""; 0], "before {input:?}");
            assert_eq!(bundled.step(&input).text(), expected);
            assert_eq!(bundled.score(), released.score(), "after {input:?}");
        }
    }
}

#[test]
fn a_worlds_own_message_keeps_its_meaning_when_the_library_gains_the_name() {
    let world = |message: &str| {
        format!(
            "rooms.hall = {{}}\nrules = [{{ on = 'wait', say = '{{@autosave_entry}}' }}]\nmessages.autosave_entry = {message}"
        )
    };
    crate::common::play(&world("'Mine.'")).does("wait", "Mine.");
    let replacing = crate::common::load(&world("{ replaces = true, say = '{name}' }"))
        .unwrap_err()
        .to_string();
    assert!(
        replacing.contains("`autosave_entry` takes text, then a number"),
        "{replacing}"
    );
    let unused = crate::common::load("rooms.hall = {}\nmessages.autosave_entry = 'Mine.'")
        .unwrap_err()
        .to_string();
    assert!(unused.contains("replaces = true"), "{unused}");
}
