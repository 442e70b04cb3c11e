//! Worlds and saves from strangers.

use super::*;
use crate::common::play;

/// Control characters as TOML and JSON both escape them: ESC, BEL, backspace, return, DEL, CSI and a reversal.
const CONTROLS: &str = r"\u001b[2J\u0007\u0008\u000d\u007f\u009b\u202e";

const NOISY: &str = r#"
[world]
title = "Title~"
author = "Author~"
start = "hall"
intro = "Intro~"
prompt = "Prompt~"
status = "Status~"
[vars]
name = { ask = "Name~", default = "Default~" }
motto = "Motto~"
zero = 0
[rooms.hall]
name = "Hall~"
description = "{motto} {name}~"
exits.north = { to = "yard", when = "zero == 1", otherwise = "Shut~" }
exits.east = { refuse = "No~" }
[rooms.yard]
name = "Yard~"
[items.pea]
name = "pea \u001b[2J\u009b"
article = "one~"
plural = "peas \u001b[2J\u009b"
words = "seed\u001b[2J\u009b"
counts.hall = 2
[items.cup]
name = "cup \u001b[2J\u009b"
in = "hall"
[npcs.bob]
in = "hall"
topics = [{ words = "tea\u001b[2J\u009b", say = "Tea~" }, { words = "jam", label = "Jam\u001b[2J\u009b", say = "Jam~" }]
[verbs.hum]
patterns = "hum"
default = "Hum~"
[pictures]
art = "Art~"
[[rules]]
on = "wait"
do = "show art; say 'Said~'"
[[rules]]
on = "jump"
do = "motto = '~'; zero = 1 / zero"
[[rules]]
on = "sleep"
do = "win 'Won~'"
"#;
const NOISY_MOVES: &str =
    "\nabout\nn\ne\ntake all\ni\ntalk to bob\n1\nhum\nwait\njump\nmap\nhelp\nsleep\n";

#[track_caller]
fn assert_printable(run: &Run) {
    fn strings(value: &serde_json::Value) -> String {
        match value {
            serde_json::Value::String(text) => text.clone(),
            serde_json::Value::Array(items) => items.iter().map(strings).collect(),
            serde_json::Value::Object(fields) => fields
                .iter()
                .map(|(key, value)| key.clone() + &strings(value))
                .collect(),
            _ => String::new(),
        }
    }
    let decoded = run
        .stdout
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .map(|value| strings(&value));
    let shown = format!(
        "{}{}{}",
        run.stdout,
        run.stderr,
        decoded.collect::<String>()
    );
    let steers = |letter: char| letter.is_control() && letter != '\n' || letter == '\u{202e}';
    assert_eq!(shown.split('\n').find(|line| line.contains(steers)), None);
    assert!(!shown.is_empty() && run.status != Some(101), "{run:?}");
}

fn assert_every_command_is_printable(folder: &Path, name: &str) {
    let commands: [&[&str]; 8] = [
        &["play"],
        &["play", "--commands"],
        &["check"],
        &["check", "--json"],
        &["test"],
        &["test", "--coverage"],
        &["map"],
        &["map", "-o", "map.dot"],
    ];
    for command in commands {
        let mut run = advent_in(folder, &[command, &[name]].concat(), NOISY_MOVES.as_bytes());
        run.stdout += &fs::read_to_string(folder.join("map.dot")).unwrap_or_default();
        assert!(!run.stderr.contains("Usage:"), "{run:?}");
        assert_printable(&run);
    }
}

#[test]
fn no_control_character_in_a_worlds_text_is_shown() {
    let transcript = "Wrong\u{1b}[2J\n\n> look\u{1b}[2J\u{9b}\nWrong\u{7}\n";
    let folder = folder_with(&[
        ("w.toml", &NOISY.replace('~', CONTROLS)),
        ("w.transcript", transcript),
    ]);
    let run = play_file(folder.path(), "w.toml", NOISY_MOVES);
    assert!(run.stdout.contains("Won[2J"), "{run:?}");
    assert_every_command_is_printable(folder.path(), "w.toml");
}

#[test]
fn no_control_character_in_a_worlds_mistakes_is_shown() {
    let mistakes = [
        "\"key~\" = 1".replace('~', CONTROLS),
        "[rooms.\"id~\"]\nexits.\"way~\" = \"room~\"\non_enter = \"~\"".replace('~', CONTROLS),
        "[world]\ninclude = \"file~\"".replace('~', CONTROLS),
        "# \u{1b}[2J\u{9b}\u{202e}\n\u{7} = '\u{8}'".into(),
    ];
    for text in mistakes {
        assert_every_command_is_printable(folder_with(&[("w.toml", &text)]).path(), "w.toml");
    }
}

#[cfg(unix)]
#[test]
fn no_control_character_in_a_files_name_is_shown() {
    let main = format!("{HALL}include = \"a\\u001b[2J\"\n[rooms.hall]");
    let part = "[rooms.lost]\n[[rules]]\non = 'jump'\ndo = 'score = 1 / score'";
    let files = [
        ("w\u{1b}.toml", &*main),
        ("a\u{1b}[2J", part),
        ("w\u{1b}.\u{7}.transcript", "Wrong\n"),
    ];
    assert_every_command_is_printable(folder_with(&files).path(), "w\u{1b}.toml");
}

#[test]
fn no_control_character_in_a_save_is_shown() {
    let world = format!("{HALL}[vars]\nmotto = ''\n[rooms.hall]\ndescription = 'Motto: {{motto}}'");
    let good = r#"{"format": 1, "game": "test", "chance": "08ec891f028fd99a", "vars": {"motto": "M~", "gone~": 1},
        "entities": {"lost~": {}, "player": {"in": "hall"}}, "parser": {"last": "word~"}}"#;
    let ended = good.replace(
        "\"vars\"",
        r#""ending": {"won": true, "id": "end~"}, "vars""#,
    );
    let saves = [
        good,
        &ended,
        &good.replace("test", "other~"),
        r#"{"format": "~"}"#,
    ];
    for (index, save) in saves.iter().enumerate() {
        let folder = folder_with(&[
            ("w.toml", &world),
            ("saves/game.json", &save.replace('~', CONTROLS)),
        ]);
        for form in [&[][..], &["--json"]] {
            let arguments = [&["play", "w.toml", "--save-dir", "saves"], form].concat();
            let run = advent_in(folder.path(), &arguments, b"restore\nagain\nlook\n");
            assert!(index > 0 || run.stdout.contains("Motto: M[2J"), "{run:?}");
            assert_printable(&run);
        }
    }
}

#[test]
fn no_control_character_in_a_save_reaches_a_caller_of_the_library() {
    let mut game = crate::common::play("[rooms.hall]").game;
    let saved = game.save();
    let foreign = game
        .restore(&saved.replace("\"test\"", "\"t\u{7f}st\""))
        .unwrap_err();
    assert_eq!(foreign.to_string(), "it is a save of another game, \"tst\"");
    let with =
        |field: &str| saved.replacen('{', &format!("{{{},", field.replace('~', CONTROLS)), 1);
    assert_eq!(
        game.restore(&with(r#""vars": {"gone~": 1}"#)).unwrap(),
        ["gone[2J"]
    );
    let damaged = game
        .restore(&with(r#""parser": {"pronouns": {"it~": []}}"#))
        .unwrap_err()
        .to_string();
    assert_eq!(damaged, "the file is damaged (part of it cannot be read)");
}

#[test]
fn a_glyph_must_be_one_visible_character() {
    for (glyph, shown) in [
        (r"\t", r"\t"),
        (r"\u001b", r"\u{1b}"),
        (r"\u0301", r"\u{301}"),
        (r"\u202e", r"\u{202e}"),
    ] {
        let error = crate::common::load(&format!("[rooms.hall]\n[player]\nglyph = \"{glyph}\""))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(&format!("`{shown}` must be one visible character")),
            "{error}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_title_cannot_steer_where_saves_go() {
    for title in [
        "../../out",
        "..",
        "a/b",
        "a\\\\b",
        "HOME/out",
        "\\u0000",
        &"long".repeat(200),
    ] {
        let home = folder_with(&[("input", "save\nsave ../../out\n")]);
        let title = title.replace("HOME", &home.path().display().to_string());
        fs::write(
            home.path().join("w.toml"),
            format!(
                "world = {{ title = \"T{title}\", id = \"{title}\", start = 'hall' }}\n[rooms.hall]"
            ),
        )
        .unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_advent"));
        command
            .arg("w.toml")
            .current_dir(&home)
            .env("XDG_DATA_HOME", home.path().join("data"));
        let output = command
            .stdin(fs::File::open(home.path().join("input")).unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        let inside = |path: &Path| {
            fs::read_dir(path)
                .unwrap()
                .map(|entry| entry.unwrap().path())
                .collect::<Vec<_>>()
        };
        let shelves = inside(&home.path().join("data/advent/saves"));
        assert!(
            matches!(&shelves[..], [shelf] if shelf.join("game.json").is_file()),
            "{shelves:?}"
        );
        assert_eq!(
            ["", "data", "data/advent"].map(|path| inside(&home.path().join(path)).len()),
            [3, 1, 1]
        );
    }
}

#[test]
fn controls_of_direction_are_no_part_of_a_word() {
    let world = "[rooms.hall]\n[items.lamp]\nin = 'hall'\nname = \"lan\\u202Etern\"";
    let mut play = play(world);
    assert!(play.game.commands().contains(&"take lantern".to_string()));
    play.does("take \u{2066}lantern\u{2069}", "Taken.");
}
