//! Saves as files: the player's commands, and what happens when a file or a folder is at fault.

use std::fs;
use std::path::Path;

use crate::common::{advent, advent_in};
use tempfile::tempdir;

const HOUSE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/fixtures/parser/house.toml"
);

/// The reply to each line of `input`, with saves kept in `folder`.
fn replies(folder: &Path, input: &str) -> Vec<String> {
    let run = advent(
        &[HOUSE, "--json", "--save-dir", folder.to_str().unwrap()],
        input,
    );
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    run.json_lines()[1..]
        .iter()
        .map(|line| line["text"].as_str().unwrap().into())
        .collect()
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_game_is_saved_listed_and_restored_in_another_run() {
    let folder = tempdir().unwrap();
    let said = replies(folder.path(), "saves\nsave\nn\nsave My Kitchen\nsaves\n");
    assert_eq!(
        [&said[0], &said[1], &said[4]],
        [
            "There are no saves.",
            "Saved as \"game\".",
            "Saves: game and my-kitchen."
        ]
    );
    assert_eq!(files(folder.path()), ["game.json", "my-kitchen.json"]);
    let said = replies(folder.path(), "restore my kitchen\nrestore\nundo\n");
    assert!(
        said[0].starts_with("Restored \"my-kitchen\".\n\nKitchen"),
        "{said:?}"
    );
    assert!(
        said[1].starts_with("Restored \"game\".\n\nHall"),
        "{said:?}"
    );
    assert_eq!(said[2], "There is nothing to undo.");
}

#[test]
fn a_name_that_is_also_a_word_of_the_game_is_only_a_name() {
    let folder = tempdir().unwrap();
    for name in ["lamp", "kettle", "guard", "2", "north", "all"] {
        let said = replies(folder.path(), &format!("save {name}\nload {name}\n"));
        assert!(
            said[1].starts_with(&format!("Restored \"{name}\".")),
            "{said:?}"
        );
    }
}

#[test]
fn a_name_never_leaves_the_folder() {
    let folder = tempdir().unwrap();
    let said = replies(
        &folder.path().join("saves"),
        &format!("save \"../out\"\nsave a/b\nsave {}\n", "x".repeat(65)),
    );
    assert_eq!(
        said,
        ["A save's name is up to 64 letters, digits and spaces."; 3]
    );
    assert_eq!(files(folder.path()), [""; 0]);
}

#[test]
fn piped_play_writes_nothing_unasked() {
    let folder = tempdir().unwrap();
    let run = advent_in(
        folder.path(),
        &[HOUSE, "--save-dir", "saves"],
        b"take all\nn\nsaves\nrestore\nquit\n",
    );
    assert_eq!((run.status, files(folder.path())), (Some(0), Vec::new()));
}

#[test]
fn a_bad_save_is_explained_and_the_game_goes_on() {
    let folder = tempdir().unwrap();
    replies(folder.path(), "save\n");
    let good = fs::read_to_string(folder.path().join("game.json")).unwrap();
    let knotted = good.replace("\"bag\": {", "\"bag\": {\"in\": \"bag\",");
    for (json, reason) in [
        ("", "it is not a saved game"),
        ("\0\u{1b}[2J", "it is not a saved game"),
        ("{\"name\": \"x\"}", ": it is not a saved game."),
        (
            &good.replacen(':', ";", 1),
            "the file is damaged (part of it cannot be read)",
        ),
        (
            &good[..good.len() / 2],
            "the file is damaged (it has been cut short)",
        ),
        (&"[".repeat(100_000), "it is not a saved game"),
        (&knotted, "bag is inside itself"),
        (
            &good.replace("the house", "the barn"),
            "it is a save of another game, \"the barn\"",
        ),
        (
            "{\"format\": 2, \"turns\": []}",
            "it was made by a newer advent (save format 2)",
        ),
    ] {
        fs::write(folder.path().join("bad.json"), json).unwrap();
        let said = replies(folder.path(), "take lamp\nrestore bad\ndrop it\n");
        assert!(
            said[1].starts_with("\"bad\" was not restored: ") && said[1].contains(reason),
            "{said:?}"
        );
        assert_eq!(said[2], "Dropped.");
    }
}

#[test]
fn a_failed_restore_at_the_ending_gives_its_reason_and_the_prompt_returns() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.json"), "{").unwrap();
    let said = replies(
        folder.path(),
        "save\npull rope\nrestore lost\nrestore bad\nrestore\ntake lamp\n",
    );
    for (reply, reason) in [
        (&said[2], "There is no save called \"lost\"."),
        (&said[3], "the file is damaged"),
    ] {
        assert!(
            reply.contains(reason) && reply.ends_with("You can undo, restore, restart or quit."),
            "{reply}"
        );
    }
    assert_eq!(said[5], "Taken.");
}

#[test]
fn a_save_that_cannot_be_placed_loses_nothing_and_leaves_nothing() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("game.json")).unwrap();
    let said = replies(folder.path(), "take lamp\nsave\ndrop it\n");
    assert!(said[1].starts_with("The game was not saved: "), "{said:?}");
    assert_eq!(
        (said[2].as_str(), files(folder.path())),
        ("Dropped.", vec!["game.json".to_string()])
    );
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_part_way_keeps_the_earlier_save() {
    let folder = tempdir().unwrap();
    replies(folder.path(), "save\n");
    let earlier = fs::read(folder.path().join("game.json")).unwrap();
    let script = r#"trap "" XFSZ; ulimit -f 1; printf 'take all\nsave\ndrop lamp\n' | "$0" "$1" --save-dir ."#;
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_advent"), HOUSE])
        .current_dir(folder.path())
        .output()
        .unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        said.contains("The game was not saved: ") && said.contains("Dropped."),
        "{said}"
    );
    assert_eq!(files(folder.path()), ["game.json"]);
    assert_eq!(fs::read(folder.path().join("game.json")).unwrap(), earlier);
}

#[test]
fn what_a_kill_in_the_middle_of_writing_leaves_is_no_save_and_harms_none() {
    let folder = tempdir().unwrap();
    replies(folder.path(), "n\nsave\n");
    let whole = fs::read(folder.path().join("game.json")).unwrap();
    let (_, stray) = tempfile::NamedTempFile::new_in(folder.path())
        .unwrap()
        .keep()
        .unwrap();
    fs::write(stray, &whole[..whole.len() / 2]).unwrap();
    let said = replies(folder.path(), "saves\nrestore\nsave\nsaves\n");
    assert!(
        said[1].starts_with("Restored \"game\".\n\nKitchen"),
        "{said:?}"
    );
    assert_eq!(
        [&said[0], &said[2], &said[3]],
        ["Saves: game.", "Saved as \"game\".", "Saves: game."]
    );
}

#[test]
fn a_finished_game_that_is_restored_says_how_it_ended_and_offers_no_undo() {
    let folder = tempdir().unwrap();
    let ended = replies(folder.path(), "pull rope\nsave\n");
    let (ending, offer) = ended[0].rsplit_once('\n').unwrap();
    assert!(
        ending.contains("***") && offer.contains("undo"),
        "{ended:?}"
    );
    let said = replies(folder.path(), "restore\n");
    let expected = format!("{ending}\nThe game is over. You can restore, restart or quit.");
    assert!(said[0].ends_with(&expected), "{said:?}");
}
