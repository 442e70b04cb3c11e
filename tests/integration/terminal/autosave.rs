//! The autosave at a terminal: whatever replaces a game keeps it, and two terminals lose nothing of each other's.

use std::fs;
use std::path::Path;

use super::pty::Terminal;
use tempfile::{TempDir, tempdir};

const WORLD: &str = r#"
world = { title = "Tide", start = "shore" }
rooms.shore = {}
rules = [{ on = "jump", do = 'lose "Splash."' }]
"#;

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("tide.toml"), WORLD).unwrap();
    folder
}

fn start(folder: &TempDir, flags: &[&str]) -> Terminal {
    let mut terminal = Terminal::new(
        folder.path(),
        &[&["tide.toml"], flags].concat(),
        (200, 200),
        &[],
    );
    terminal.prompt();
    terminal
}

fn waits(turns: usize) -> String {
    vec!["z"; turns].join(". ")
}

/// The turn of each save under `folder`, in order.
fn saved_turns(folder: &Path) -> Vec<i64> {
    let turn = |entry: std::io::Result<fs::DirEntry>| {
        let save: serde_json::Value =
            serde_json::from_slice(&fs::read(entry.unwrap().path()).unwrap()).unwrap();
        save["turns"].as_i64().unwrap_or(0)
    };
    let mut turns: Vec<i64> = fs::read_dir(folder.join("saves"))
        .unwrap()
        .map(turn)
        .collect();
    turns.sort();
    turns
}

#[test]
fn restart_keeps_the_game_and_says_how_to_get_it_back() {
    let folder = folder();
    start(&folder, &[])
        .enter(&format!("{}. restart", waits(7)))
        .has("[Your earlier game is kept, at turn 7.\nTo go back to it, type \"restore autosave-earlier\".]")
        .enter("z")
        .enter("saves")
        .has("Saves: autosave (turn 1) and autosave-earlier (turn 7).")
        .enter("restore autosave-earlier")
        .has("Turn 7")
        .has("at turn 1.\nTo go back to it, type \"restore autosave-earlier-2\".");
}

#[test]
fn restore_keeps_the_game_only_if_it_differs() {
    let folder = folder();
    let mut terminal = start(&folder, &[]);
    terminal
        .enter("z")
        .enter("save")
        .enter("restore")
        .enter("restore nothing")
        .lacks("kept");
    terminal
        .enter(&waits(4))
        .enter("restore")
        .has("kept, at turn 5");
    assert_eq!(saved_turns(folder.path()), [1, 1, 5]);
}

#[test]
fn a_lost_game_is_kept_at_the_turn_before_its_end() {
    let folder = folder();
    start(&folder, &[])
        .enter(&waits(3))
        .enter("jump")
        .enter("restart")
        .has("kept, at turn 3");
}

#[test]
fn each_fresh_start_keeps_the_game_before_it() {
    let folder = folder();
    start(&folder, &[]).enter(&waits(9)).lacks("kept");
    start(&folder, &[]).enter("z").has("kept, at turn 9");
    start(&folder, &[]).enter(&waits(2)).has("kept, at turn 1");
    start(&folder, &["--resume"]).enter("z").lacks("kept");
    assert_eq!(saved_turns(folder.path()), [1, 3, 9]);
    start(&folder, &["--restore", "autosave-earlier"])
        .has("Turn 9")
        .has("kept, at turn 3");
}

#[test]
fn a_long_game_is_never_pushed_out_for_a_short_one() {
    let folder = folder();
    let mut terminal = start(&folder, &[]);
    for turns in (20..30).chain([2, 3, 4, 5]) {
        terminal.enter(&format!("{}. restart", waits(turns)));
    }
    // The autosave itself still holds the last of them.
    assert_eq!(
        saved_turns(folder.path()),
        [5, 5, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29]
    );
}

#[test]
fn two_terminals_lose_nothing_of_each_other() {
    let folder = folder();
    let mut older = start(&folder, &[]);
    older.enter(&waits(15));
    let mut newer = start(&folder, &["--resume"]);
    newer.enter(&waits(30));
    older.enter("xyzzyq").lacks("window");
    assert_eq!(saved_turns(folder.path()), [45]);

    older
        .enter("z")
        .has("Another window has played this game to turn 45.")
        .has("apart, as \"autosave-earlier\"");
    for _ in 0..3 {
        newer.enter("z").lacks("window");
        older.enter("z");
    }
    assert_eq!(saved_turns(folder.path()), [19, 48]);
    start(&folder, &["--resume"]).has("Turn 48");

    older
        .enter(&waits(31))
        .has("played in another window too. That one is kept, at turn 48.");
    newer
        .enter("z")
        .has("Another window has played this game to turn 50.");
    assert_eq!(saved_turns(folder.path()), [49, 50]);
}

#[test]
fn a_failing_autosave_warns_once_and_keeps_trying() {
    let folder = folder();
    let obstacle = folder.path().join("saves");
    fs::write(&obstacle, "").unwrap();
    let mut terminal = start(&folder, &[]);
    terminal
        .enter(&waits(6))
        .enter("z")
        .enter("restart")
        .has("kept, at turn 7")
        .enter("z");
    assert_eq!(terminal.count("could not be autosaved"), 1);
    terminal.enter("restore autosave-earlier").has("Turn 7");
    fs::remove_file(obstacle).unwrap();
    terminal.enter("z").has("being autosaved again");
    assert_eq!(saved_turns(folder.path()), [1, 7, 8]);
}

#[test]
fn a_game_of_keys_is_kept_and_comes_back_by_a_flag_or_from_a_file() {
    let folder = tempdir().unwrap();
    let start = |arguments: &[&str]| Terminal::new(folder.path(), arguments, (120, 30), &[]);
    start(&["crates"])
        .shows("quit")
        .press("d")
        .press("d")
        .send("q")
        .ends();
    start(&["crates"])
        .shows("quit")
        .press("d")
        .has("start the game with --restore autosave-earlier");
    start(&["crates", "--restore", "autosave-earlier"])
        .shows("quit")
        .has("Moves: 2");
    fs::rename(
        folder.path().join("saves/autosave-earlier.json"),
        folder.path().join("crates (1).json"),
    )
    .unwrap();
    start(&["crates", "--restore", "crates (1).json"])
        .shows("quit")
        .has("Moves: 2");
}

#[test]
fn a_recording_passes_whatever_the_saves_were() {
    let folder = folder();
    start(&folder, &[])
        .enter(&waits(4))
        .enter("save old")
        .enter("z");
    let mut terminal = start(&folder, &["--record", "tide.transcript"]);
    for line in [
        "saves",
        "restore autosave",
        "score",
        "restore old",
        "score",
        "save new",
        "z",
        "restore new",
        "restart",
    ] {
        terminal.enter(line);
    }
    let transcript = fs::read_to_string(folder.path().join("tide.transcript")).unwrap();
    assert!(
        transcript.contains("in 5 turns") && transcript.contains("in 4 turns"),
        "{transcript}"
    );
    fs::remove_dir_all(folder.path().join("saves")).unwrap();
    let mut test = std::process::Command::new(env!("CARGO_BIN_EXE_advent"));
    let output = test
        .args(["test", "tide.toml"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}
