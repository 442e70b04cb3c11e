//! Worlds as editors save them, worlds in several files, and worlds and saves from strangers.

use std::fs;
use std::path::Path;

use crate::common::{Run, advent_in};
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;

const CAFE: &str = r##"[world]
title = "Le Café"
start = "café"
intro = """
It’s late.

The door
is open."""

[vars]
"crèmes" = 0

[rooms."café"]
description = "You have had {crèmes}."
exits.down = "cellar"

[boards.cellar]
map = '''
####
#.é#
####
'''
legend."é" = { things = "éclair" }
legend."#" = { wall = true }

[items]
"éclair" = { glyph = "é" }
"crème" = { in = "café", drinkable = true }

[pictures]
cup = '''
 ( )
[___]
'''

[scripts]
sip = '''
crèmes += 1 # one more
if has(crème) or crème in café {
    show cup
    say "Très bon."
}
'''

[[rules]]
on = "drink crème"
do = "run sip"
"##;
const MOVES: &str = "drink crème\nlook\ndown\neast\ntake éclair\ninventory\n";
const HALL: &str = "[world]\ntitle = 'Test'\nstart = 'hall'\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn play_file(folder: &Path, name: &str, input: &str) -> Run {
    advent_in(folder, &["play", name, "--seed", "1"], input.as_bytes())
}

fn played(bytes: &[u8]) -> String {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("w.toml"), bytes).unwrap();
    let run = play_file(folder.path(), "w.toml", MOVES);
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    run.stdout
}

#[track_caller]
fn assert_plays_the_same(bytes: impl AsRef<[u8]>) {
    assert_ne!(bytes.as_ref(), CAFE.as_bytes());
    assert_eq!(played(bytes.as_ref()), played(CAFE.as_bytes()));
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars()
        .map(|letter| {
            if letter == '’' {
                0x92
            } else {
                u8::try_from(letter).unwrap()
            }
        })
        .collect()
}

#[test]
fn the_clean_world_shows_all_that_the_others_must_match() {
    let said = played(CAFE.as_bytes());
    for part in [
        "It’s late.\n\nThe door is open.",
        " ( )\n[___]\nTrès bon.",
        "You have had 1.",
        "#@é#",
        "éclair",
    ] {
        assert!(said.contains(part), "no {part:?} in {said}");
    }
}

#[test]
fn a_byte_order_mark() {
    assert_plays_the_same(format!("\u{feff}{CAFE}"));
}

#[test]
fn other_line_ends() {
    for end in ["\r\n", "\r", "\r\r\n"] {
        assert_plays_the_same(CAFE.replace('\n', end));
    }
    assert_plays_the_same(CAFE.trim_end());
}

#[test]
fn utf16_in_either_order() {
    let text = format!("\u{feff}{}", CAFE.replace('\n', "\r\n"));
    assert_plays_the_same(utf16(&text, u16::to_le_bytes));
    assert_plays_the_same(utf16(&text, u16::to_be_bytes));
}

#[test]
fn the_windows_code_page() {
    assert_plays_the_same(windows_1252(CAFE));
}

#[test]
fn tabs() {
    assert_plays_the_same(
        CAFE.replace("    ", "\t")
            .replace(" = ", "\t=\t")
            .replace("run sip", "run\tsip"),
    );
    assert_plays_the_same(
        CAFE.replace("drink crème", "drink\tcrème")
            .replace("\nis open", "\n\tis open"),
    );
}

#[test]
fn trailing_spaces() {
    assert_plays_the_same(CAFE.replace('\n', "  \n"));
    assert_plays_the_same(CAFE.replace('\n', "\t\n"));
}

#[test]
fn decomposed_accents() {
    assert_plays_the_same(CAFE.nfd().collect::<String>());
    assert_plays_the_same(CAFE.replace("in = \"café\"", "in = \"cafe\u{301}\""));
}

#[test]
fn another_letter_case_in_references() {
    let changes = [
        "= \"café\"",
        "\"cellar\"",
        "{crèmes}",
        "= \"éclair\"",
        "has(crème)",
        "show cup",
        "drink crème",
        "run sip",
    ];
    assert_plays_the_same(changes.iter().fold(CAFE.to_string(), |text, part| {
        text.replace(part, &part.to_uppercase())
    }));
}

#[test]
fn a_transcript_is_read_however_it_was_saved() {
    let folder = folder_with(&[("w.toml", CAFE)]);
    advent_in(
        folder.path(),
        &["play", "w.toml", "--record", "w.transcript"],
        MOVES.as_bytes(),
    );
    let path = folder.path().join("w.transcript");
    let clean = fs::read_to_string(&path).unwrap();
    let forms = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', " \n").into_bytes(),
        clean.nfd().collect::<String>().into_bytes(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        windows_1252(&clean),
    ];
    for bytes in forms {
        fs::write(&path, bytes).unwrap();
        let run = advent_in(folder.path(), &["test", "w.toml"], b"");
        assert_eq!(run.status, Some(0), "{run:?}");
    }
}

#[test]
fn a_character_that_toml_cannot_take_is_explained() {
    let slips = [
        ("```toml\n[rooms.hall]\n```", "a block of code in Markdown"),
        (
            "rooms.hall.name =\u{a0}'Hall'",
            "a no-break or other special space",
        ),
        (
            "rooms.hall.name\u{a0}= 'Hall'",
            "a no-break or other special space",
        ),
        (
            "\u{200b}rooms.hall.name = 'Hall'",
            "a no-break or other special space",
        ),
        ("[rooms.café]", "put it in quotes"),
        ("rooms.hall.exits.up = 'ｈａｌｌ'", "did you mean `hall`?"),
    ];
    for (text, hint) in slips {
        let error = crate::common::load(text).unwrap_err().to_string();
        assert!(error.contains(hint), "{error}");
    }
}

// Includes.

fn including(paths: &str) -> String {
    format!("{HALL}include = [{paths}]\n[rooms.hall]\n")
}

#[track_caller]
fn assert_fails(run: &Run, reason: &str) {
    assert!(
        run.status != Some(0) && run.stderr.contains(reason),
        "{run:?}"
    );
    assert!(!format!("{run:?}").contains("SECRET"), "{run:?}");
}

#[test]
fn each_file_loads_once_and_its_rules_follow_those_of_the_file_that_includes_it() {
    let rule = |name: &str| {
        format!("[[rules]]\non = 'wait'\nonce = true\nsay = 'From {name}.'\n[items.{name}]\n")
    };
    let folder = folder_with(&[
        (
            "w.toml",
            &(including("'parts/a.toml', 'c.toml', './parts/../c.toml', 'parts\\b.toml'")
                + &rule("w")),
        ),
        (
            "parts/a.toml",
            &format!("world.include = ['b.toml', '../w.toml']\n{}", rule("a")),
        ),
        (
            "parts/b.toml",
            &format!("world.include = ['parts/a.toml', 'b.toml']\n{}", rule("b")),
        ),
        ("c.toml", &rule("c")),
    ]);
    let run = play_file(folder.path(), "w.toml", &"wait\n".repeat(8));
    let said: Vec<_> = run
        .stdout
        .lines()
        .filter(|line| line.starts_with("From"))
        .collect();
    assert_eq!(
        said,
        ["From w.", "From a.", "From b.", "From c."],
        "{run:?}"
    );
}

#[test]
fn an_id_repeated_in_another_file_is_shown_in_both() {
    let folder = folder_with(&[
        ("w.toml", &including("'a.toml'")),
        ("a.toml", "[items.HALL]"),
    ]);
    let run = play_file(folder.path(), "w.toml", "");
    for part in ["is declared twice", "w.toml:5", "a.toml:1"] {
        assert_fails(&run, part);
    }
}

#[test]
fn a_path_cannot_lead_out_of_the_folder() {
    let folder = folder_with(&[("secret.toml", "SECRET"), ("game/parts/a.toml", "")]);
    let absolute = folder.path().join("secret.toml").display().to_string();
    for path in [
        "../secret.toml",
        "parts/../../secret.toml",
        "..\\secret.toml",
        "C:secret.toml",
        &absolute,
    ] {
        fs::write(
            folder.path().join("game/w.toml"),
            including(&format!("'{path}'")),
        )
        .unwrap();
        assert_fails(
            &play_file(folder.path(), "game/w.toml", ""),
            "is outside the world's folder",
        );
    }
}

#[test]
fn a_folder_or_a_missing_file_cannot_be_included() {
    for (path, reason) in [
        ("parts", "not a regular file"),
        (".", "not a regular file"),
        ("b.toml", "cannot read"),
    ] {
        let folder = folder_with(&[
            ("w.toml", &including(&format!("'{path}'"))),
            ("parts/a.toml", ""),
        ]);
        assert_fails(&play_file(folder.path(), "w.toml", ""), reason);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_folder() {
    let folder = folder_with(&[
        ("secret.toml", "SECRET"),
        ("game/real.toml", "items.pea.in = 'hall'"),
    ]);
    let game = folder.path().join("game");
    for (link, target) in [
        ("out", "../secret.toml"),
        ("up", ".."),
        ("in", "real.toml"),
        ("round", "round"),
    ] {
        std::os::unix::fs::symlink(target, game.join(link)).unwrap();
    }
    let include = |path: &str| {
        fs::write(game.join("w.toml"), including(path)).unwrap();
        play_file(&game, "w.toml", "")
    };
    assert_fails(&include("'out'"), "leads outside the world's folder");
    assert_fails(
        &include("'up/secret.toml'"),
        "leads outside the world's folder",
    );
    assert_fails(&include("'round'"), "cannot read `round`");
    assert!(include("'in'").stdout.contains("a pea"));

    std::os::unix::fs::symlink("../secret.toml", game.join("w.transcript")).unwrap();
    for arguments in [&["test", "w.toml"][..], &["test", "w.toml", "--bless"]] {
        assert_fails(&advent_in(&game, arguments, b""), "");
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("secret.toml")).unwrap(),
        "SECRET"
    );
}

#[cfg(unix)]
#[test]
fn a_fifo_is_refused_without_waiting_for_it() {
    let folder = folder_with(&[("w.toml", &including("'pipe'"))]);
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path().join("pipe"))
            .status()
            .unwrap()
            .success()
    );
    assert_fails(
        &play_file(folder.path(), "w.toml", ""),
        "not a regular file",
    );
}

// Strangers.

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
    assert!(damaged.contains("`it[2J`"), "{damaged:?}");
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
