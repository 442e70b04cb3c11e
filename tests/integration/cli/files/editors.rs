//! One world, as different editors save it.

use super::*;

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
