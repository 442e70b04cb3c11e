//! The binary from outside: finding a world, piped play and `--json`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use crate::common::{Run, advent, advent_in, bundled_world};
use serde_json::json;

const MILL: &str = "tests/fixtures/mill.toml";
const HALL: &str = "world = { title = 'T', start = 'hall' }\nrooms.hall = {}\n";

fn run_world(text: &str, options: &[&str], input: &[u8]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("w.toml"), format!("{HALL}{text}")).unwrap();
    advent_in(folder.path(), &[&["w.toml"], options].concat(), input)
}

#[test]
fn the_mill_plays_to_its_win() {
    let input = "Ann\nask miller about key\ntake lamp\nturn on lantern\nunlock door with key\nn\npull lever\ntake flour\ns\ne\nn\npull lever\ns\ne\n";
    let lines = advent(&[MILL, "--json"], input).json_lines();
    assert_eq!(lines[10]["text"], "The water is too fast.");
    assert_eq!((lines.len(), &lines[14]["ended"]), (15, &json!("win")));
}

#[test]
fn editing_a_world_changes_the_game() {
    let folder = tempfile::tempdir().unwrap();
    for bananas in [5, 41] {
        let text = bundled_world("doors").replace("player = 5", &format!("player = {bananas}"));
        std::fs::write(folder.path().join("doors.toml"), text).unwrap();
        assert!(
            advent_in(folder.path(), &["doors.toml"], b"a\nb\n")
                .stdout
                .contains(&format!("carrying {bananas} bananas"))
        );
    }
}

#[test]
fn a_bundled_world_plays_in_any_folder() {
    let run = advent_in(tempfile::tempdir().unwrap().path(), &["doors"], b"");
    assert!(
        run.status == Some(0) && run.stdout.starts_with("What is your name?"),
        "{run:?}"
    );
}

#[test]
fn bare_advent_shows_usage_and_the_bundled_worlds() {
    let run = advent(&[], "");
    assert!(
        ["Usage: advent", "\n  doors ", "\n  bakery "]
            .iter()
            .all(|part| run.stderr.contains(part)),
        "{run:?}"
    );
    assert_eq!(run.status, Some(2));
    assert_eq!(advent(&["doors", "--seed", "x"], "").status, Some(2));
}

#[test]
fn a_missing_file_and_a_folder_get_a_plain_error() {
    for (path, start) in [
        (
            "no.toml",
            "error: there is no file or bundled world called `no.toml`",
        ),
        ("src", "error: `src` is a folder"),
    ] {
        let run = advent(&[path], "");
        assert!(
            run.stderr.starts_with(start) && run.stderr.lines().count() == 1,
            "{run:?}"
        );
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
    }
}

#[test]
fn piped_play_echoes_does_not_wrap_and_ends_quietly() {
    let long = ["word"; 60].join(" ");
    let run = run_world(&format!("messages.waited = '{long}'"), &[], b"wait\r\nz");
    assert_eq!(
        run.stdout,
        format!("Hall\n\n> wait\n{long}\n\n> z\n{long}\n\n> \n")
    );
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn a_json_line_has_the_published_fields() {
    let mut line = advent(&[MILL, "--json"], "Ann\ntake lamp\n")
        .json_lines()
        .pop()
        .unwrap();
    let vars = json!({"wheel_turning": false, "oil": 20, "name": "Ann"});
    assert_eq!(line["vars"].take(), vars);
    let expected = json!({"text": "Taken.", "outcome": "done", "room": "yard", "inventory": {"lamp": 1, "apple": 2},
        "health": 3, "score": 0, "max_score": 0, "turns": 1, "vars": null, "ended": null, "ending_id": null});
    assert_eq!(line, expected);
}

#[test]
fn each_line_read_gets_one_line_and_its_outcome() {
    let world = "items.cup.in = 'hall'\nitems.hat.in = 'hall'\nitems.gem = {}\nrules = [{ on = 'jump', do = 'score = 1 / score' }]";
    let run = run_world(
        world,
        &["--json"],
        b"n\ntake\ncup\n\n\xff\ntake gem\njump\nz. z\nquit\nz\n",
    );
    let lines = run.json_lines();
    let outcomes: Vec<_> = lines
        .iter()
        .map(|line| line["outcome"].as_str().unwrap())
        .collect();
    assert_eq!(
        outcomes.join(" "),
        "done refused question done not_understood not_understood not_understood fault done done"
    );
    assert_eq!(
        (&lines[9]["ended"], &lines[9]["health"], run.status),
        (&json!("quit"), &json!(null), Some(0))
    );
    assert!(
        run.stderr
            .starts_with("error: division by zero\n --> w.toml:6:"),
        "{run:?}"
    );
}

#[test]
fn a_lost_game_exits_with_zero() {
    let run = run_world("events = [{ do = 'lose' }]", &["--json"], b"z\n");
    assert_eq!(
        (&run.json_lines()[1]["ended"], run.status),
        (&json!("lose"), Some(0))
    );
}

#[test]
fn commands_are_listed_only_on_request() {
    let first = |options| {
        run_world("items.cup.in = 'hall'", options, b"")
            .json_lines()
            .remove(0)
    };
    assert!(
        first(&["--json", "--commands"])["commands"]
            .as_array()
            .unwrap()
            .contains(&json!("take cup"))
    );
    assert_eq!(first(&["--json"]).get("commands"), None);
}

/// A reply that was held back would leave this test waiting for ever.
#[test]
fn a_reply_is_flushed_before_waiting_even_with_half_a_line_read() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_advent"));
    command
        .args(["bakery", "--json", "--save-dir"])
        .arg(home.path());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()),
    );
    for (turns, typed) in ["", "wait\n", "wait\nwa", "it\n"].into_iter().enumerate() {
        input.write_all(typed.as_bytes()).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&line).unwrap()["turns"],
            turns
        );
    }
    drop(input);
    assert_eq!(output.read_to_end(&mut Vec::new()).unwrap(), 0);
    assert!(child.wait().unwrap().success());
}
