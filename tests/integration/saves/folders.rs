//! Saves in a folder that other worlds, other programs and the player also put files in.

use std::fs;
use std::path::Path;

use crate::common::advent_in;
use tempfile::tempdir;

/// Writes a world of two rooms, the second north of the first.
fn write_world(path: &Path, title: &str, [first, second]: [&str; 2]) {
    let text = format!(
        "world = {{ title = '{title}', start = '{first}' }}\nrooms = {{ {first}.exits.north = '{second}', {second} = {{}} }}"
    );
    fs::write(path, text).unwrap();
}

/// The reply to each line of `input`.
fn replies(folder: &Path, world: &str, input: &str) -> Vec<String> {
    let run = advent_in(
        folder,
        &[world, "--json", "--save-dir", "saves"],
        input.as_bytes(),
    );
    run.json_lines()[1..]
        .iter()
        .map(|line| line["text"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_save_never_replaces_another_games() {
    for (title, rooms) in [
        ("Game", ["dock", "ship"]),
        ("Game", ["hall", "ship"]),
        ("Other", ["hall", "yard"]),
    ] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        write_world(&folder.join("one.toml"), "Game", ["hall", "yard"]);
        write_world(&folder.join("two.toml"), title, rooms);
        replies(folder, "one.toml", "n\nsave\n");
        let first = fs::read(folder.join("saves/game.json")).unwrap();
        let said = replies(folder, "two.toml", "saves\nsave\nsave\nn\nrestore\nsaves\n");
        assert_eq!(
            [&said[0], &said[5]],
            ["There are no saves.", "Saves: game."]
        );
        assert!(said[4].to_lowercase().ends_with(rooms[0]), "{said:?}");
        assert_eq!(fs::read(folder.join("saves/game.json")).unwrap(), first);
        assert_eq!(fs::read_dir(folder.join("saves")).unwrap().count(), 2);
        assert!(replies(folder, "one.toml", "restore\n")[0].ends_with("Yard"));
    }
}

#[test]
fn a_world_keeps_its_saves_when_it_is_edited_or_moved_or_both() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let edit = |name: &str| {
        let text = fs::read_to_string(folder.join(name)).unwrap();
        fs::write(folder.join(name), text + "\n# Edited.").unwrap();
    };
    let restores_and_saves = |name: &str| {
        let said = replies(folder, name, "restore\nsave\n");
        assert!(
            said[0].ends_with("Yard") && said[1].starts_with("Saved"),
            "{said:?}"
        );
        fs::read_dir(folder.join("saves")).unwrap().count()
    };
    write_world(&folder.join("a.toml"), "Game", ["hall", "yard"]);
    replies(folder, "a.toml", "n\nsave\n");
    edit("a.toml");
    assert_eq!(restores_and_saves("a.toml"), 1);
    fs::rename(folder.join("a.toml"), folder.join("b.toml")).unwrap();
    assert_eq!(restores_and_saves("b.toml"), 1);
    fs::rename(folder.join("b.toml"), folder.join("c.toml")).unwrap();
    edit("c.toml");
    // That could be another game, so the old file is left as it is.
    assert_eq!(restores_and_saves("c.toml"), 2);
}

#[test]
fn a_file_that_is_no_save_is_neither_listed_nor_replaced() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_world(&folder.join("a.toml"), "Game", ["hall", "yard"]);
    fs::create_dir(folder.join("saves")).unwrap();
    fs::write(folder.join("saves/package.json"), "{\"name\": \"mine\"}").unwrap();
    let said = replies(
        folder,
        "a.toml",
        "saves\nsave package\nn\nrestore package\n",
    );
    assert_eq!(
        [&said[0], &said[3]],
        ["There are no saves.", "Restored \"package\".\n\nHall"]
    );
    assert_eq!(
        fs::read_to_string(folder.join("saves/package.json")).unwrap(),
        "{\"name\": \"mine\"}"
    );
}

#[test]
fn every_listed_name_can_be_restored() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_world(&folder.join("a.toml"), "Game", ["hall", "yard"]);
    replies(folder, "a.toml", "save\nsave con\n");
    assert!(folder.join("saves/con_.json").exists());
    let long = "x".repeat(100);
    let stems = [
        "game (1)", "my_save", "my-save", "Backup", "v1.2", "a+b", "Été", "+++", "now then", "day",
        "please", &long,
    ];
    for stem in stems {
        fs::copy(
            folder.join("saves/game.json"),
            folder.join(format!("saves/{stem}.json")),
        )
        .unwrap();
    }
    let list = replies(folder, "a.toml", "saves\n")
        .remove(0)
        .replace(" and ", ", ");
    let listed: Vec<&str> = list
        .trim_start_matches("Saves: ")
        .trim_end_matches('.')
        .split(", ")
        .collect();
    assert_eq!(listed.len(), stems.len() + 2, "{list}");
    for name in listed.into_iter().chain(["game (1)", "my_save", "Backup"]) {
        let said = replies(folder, "a.toml", &format!("restore {name}\n"));
        assert!(said[0].starts_with("Restored"), "{name}: {said:?}");
    }
}

#[test]
fn a_file_that_cannot_be_restored_is_explained() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes.json"), "[]").unwrap();
    for (save, reason) in [
        (
            "notes.json",
            "`notes.json` was not restored: it is not a saved game",
        ),
        ("gone.json", "cannot read `gone.json`"),
        ("gone", "There is no save called \"gone\""),
    ] {
        let run = advent_in(folder.path(), &["cloak", "--restore", save], b"");
        assert!(
            run.status == Some(1) && run.stderr.contains(reason),
            "{run:?}"
        );
    }
}
