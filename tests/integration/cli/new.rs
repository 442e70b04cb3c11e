//! Getting started: `advent new`, the schema, help and completions.

use std::fs;
use std::path::Path;

use crate::common::{advent, advent_in};
use serde_json::{Value, json};

#[test]
fn a_new_world_is_won_by_its_transcript_and_has_no_warnings() {
    for (name, stem, title) in [
        ("my_game", "my_game", "My Game"),
        ("a/old-mill.toml", "a/old-mill", "Old Mill"),
        ("é {x}", "é {x}", "É {x}"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (run, world) = (
            |arguments: &[&str]| advent_in(folder.path(), arguments, b""),
            format!("{stem}.toml"),
        );
        assert_eq!(run(&["new", name]).stderr, "");
        assert_eq!(
            run(&["check", &world]).stdout,
            format!("{title}: 3 rooms, 3 things, 1 rule. No problems found.\n")
        );
        assert!(
            run(&["test", &world, "--coverage"])
                .stdout
                .ends_with("branches.\n1 transcript: 1 passed, 0 failed.\n")
        );
        let path = folder.path().join(&world);
        assert!(
            fs::read_to_string(path.with_extension("transcript"))
                .unwrap()
                .contains("You have won")
        );
        assert!(
            fs::read_to_string(&path)
                .unwrap()
                .starts_with("#:schema ./advent.schema.json\n")
        );
        assert_eq!(
            fs::read_to_string(path.with_file_name("advent.schema.json")).unwrap(),
            run(&["schema"]).stdout
        );
    }
}

#[test]
fn the_commands_that_new_suggests_name_the_new_world() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        advent_in(folder.path(), &["new", "cloak"], b"")
            .stdout
            .ends_with("Test it:  advent test cloak.toml\n")
    );
    assert!(
        advent_in(folder.path(), &["new", "a b"], b"")
            .stdout
            .ends_with("advent test \"a b.toml\"\n")
    );
}

#[test]
fn new_never_overwrites() {
    for (file, status, files) in [
        ("a.toml", 1, 1),
        ("a.transcript", 1, 1),
        ("advent.schema.json", 0, 3),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), "mine").unwrap();
        assert_eq!(
            advent_in(folder.path(), &["new", "a"], b"").status,
            Some(status)
        );
        assert_eq!(
            fs::read_to_string(folder.path().join(file)).unwrap(),
            "mine"
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), files);
    }
}

#[test]
fn new_needs_a_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".", "..", "games/", ".toml"] {
        assert!(
            advent_in(folder.path(), &["new", name], b"")
                .stderr
                .contains("is no name for a world"),
            "{name}"
        );
    }
}

#[test]
fn each_new_world_has_a_uuid_of_its_own_in_upper_case() {
    let fresh_id = || {
        let folder = tempfile::tempdir().unwrap();
        advent_in(folder.path(), &["new", "game"], b"");
        let world: Value =
            toml::from_str(&fs::read_to_string(folder.path().join("game.toml")).unwrap()).unwrap();
        world["world"]["id"].as_str().unwrap().to_string()
    };
    let id = fresh_id();
    assert_eq!(
        id.replace(|digit| matches!(digit, '0'..='9' | 'A'..='F'), "x"),
        "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
    );
    assert_ne!(id, fresh_id());
}

#[test]
fn new_refuses_the_name_of_a_windows_device() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["con", "games/NUL.toml", "aux.old", "com1"] {
        assert!(
            advent_in(folder.path(), &["new", name], b"")
                .stderr
                .contains("Windows cannot have a file"),
            "{name}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

fn schema() -> Value {
    serde_json::from_str(&advent(&["schema"], "").stdout).unwrap()
}

fn documents(path: &Path) -> Vec<(String, Value)> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| documents(&entry.unwrap().path()))
            .collect();
    }
    let read = || {
        (
            path.display().to_string(),
            toml::from_str(&fs::read_to_string(path).unwrap()).unwrap(),
        )
    };
    path.extension()
        .is_some_and(|ending| ending == "toml")
        .then(read)
        .into_iter()
        .collect()
}

#[test]
fn the_schema_accepts_every_bundled_file() {
    let (validator, documents) = (
        jsonschema::validator_for(&schema()).unwrap(),
        documents(Path::new("worlds")),
    );
    assert!(documents.len() > 20);
    for (name, document) in documents {
        let errors: Vec<String> = validator
            .iter_errors(&document)
            .map(|error| error.to_string())
            .collect();
        assert!(errors.is_empty(), "{name}: {errors:#?}");
    }
}

#[test]
fn the_schema_rejects_a_misspelt_key_and_a_wrong_type() {
    let validator = jsonschema::validator_for(&schema()).unwrap();
    let slips = [
        json!({ "room": {} }),
        json!({ "world": { "titel": "A" } }),
        json!({ "rooms": { "a": { "descripton": "A" } } }),
        json!({ "rooms": { "a": { "exits": { "north": { "too": "b" } } } } }),
        json!({ "items": { "a": { "fixd": true } } }),
        json!({ "items": { "a": { "fixed": "yes" } } }),
        json!({ "npcs": { "a": { "topics": [{ "word": "a" }] } } }),
        json!({ "rules": [{ "on": "jump", "sya": "A" }] }),
    ];
    slips
        .iter()
        .for_each(|slip| assert!(!validator.is_valid(slip), "{slip}"));
}

#[test]
fn every_key_in_the_schema_has_a_description() {
    let schema = schema();
    let (mut pending, mut keys) = (vec![&schema], 0);
    while let Some(value) = pending.pop() {
        for (key, about) in value["properties"].as_object().into_iter().flatten() {
            assert!(
                about["description"]
                    .as_str()
                    .is_some_and(|text| !text.is_empty()),
                "{key}"
            );
            keys += 1;
        }
        pending.extend(
            value
                .as_object()
                .into_iter()
                .flat_map(|object| object.values()),
        );
        pending.extend(value.as_array().into_iter().flatten());
    }
    assert!(keys > 100);
}

#[test]
fn each_command_has_an_example_and_is_completed_by_each_shell() {
    let help = advent(&["--help"], "").stdout;
    let lines = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = lines
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() >= 7, "{help}");
    for command in &commands {
        let help = advent(&[command, "--help"], "").stdout;
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, rest)| rest.contains(&format!("advent {command}"))),
            "{help}"
        );
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = advent(&["completions", shell], "").stdout;
        assert!(
            commands
                .iter()
                .chain(&["bless", "watch"])
                .all(|word| script.contains(word)),
            "{shell}"
        );
    }
}
