//! Completion, mostly in text that is half typed.

use serde_json::json;

use super::client::{EVERY_NAME, Editor, HEADER, MAIN, uri};

/// An editor on a main file that ends with `typed`, and whose names are in an included file.
fn typing(typed: &str) -> Editor {
    let (before, rest) = EVERY_NAME.split_once("[world]").unwrap();
    let part = format!("{before}{}", &rest[rest.find("\n\n").unwrap()..]);
    let main = format!("{HEADER}include = \"part.toml\"\n{typed}");
    Editor::of_world(&[(MAIN, &main), ("part.toml", &part), ("spare.toml", "")])
}

fn labels(editor: &mut Editor) -> Vec<String> {
    let items = editor.list("completion");
    items
        .iter()
        .map(|item| item["label"].as_str().unwrap().into())
        .collect()
}

/// Each case is what has been typed, what must be offered, and what must not.
fn check(cases: &[(&str, &str, &str)]) {
    for (typed, wanted, unwanted) in cases {
        let labels = labels(&mut typing(typed));
        for word in wanted.split_whitespace() {
            assert!(
                labels.contains(&word.replace('+', " ")),
                "{typed}: no {word} in {labels:?}"
            );
        }
        for word in unwanted.split_whitespace() {
            assert!(
                !labels.contains(&word.into()),
                "{typed}: {word} in {labels:?}"
            );
        }
    }
}

#[test]
fn keys_are_those_that_the_table_takes_and_lacks() {
    check(&[
        (
            "[rooms.attic]\nname = \"Attic\"\nde‸\ndark = true",
            "description exits",
            "name dark fixed",
        ),
        (
            "[items]\nbox = { in = \"hall\", ‸",
            "container",
            "in between exits",
        ),
        (
            "[rooms.attic]\nexits.up = \"hall\"\nexits.‸",
            "north down",
            "up name",
        ),
        (
            "[[npcs.maid.topics]]\nsay = \"A\"\n[[npcs.maid.topics]]\n‸",
            "say about",
            "on",
        ),
        ("[items.pea]\ncounts.‸", "hall player indoors", "lamp"),
        ("[messages]\n‸", "waited", "hall"),
        ("[‸", "rooms rules player", "title"),
        ("[[‸]]", "rules events npcs", "vars player"),
        (
            "[rooms.attic]\nexits.up = \"roof\"\n[rooms.‸",
            "attic roof",
            "lamp",
        ),
    ]);
}

#[test]
fn ids_are_of_the_right_type() {
    check(&[
        (
            "[rooms.attic]\nexits.down = \"‸",
            "hall attic field gate",
            "lamp mood indoors",
        ),
        (
            "[items.pea]\nin = \"h‸\"",
            "hall cook player indoors",
            "lamp will stub",
        ),
        (
            "[items.pea]\nkind = [\"purse\", \"‸\n[items.pod]",
            "indoors",
            "hall",
        ),
        ("[items.pea]\nkey = ‸", "lamp stub_1", "hall stub true"),
        ("[items.pea]\nfixed = ‸", "true false", "lamp"),
        ("[items.pea]\ncolour = '‸'", "red", "lamp"),
        ("[rooms.attic]\npicture = \"‸\"", "sketch", "storm"),
        ("[[rules]]\nduring = \"‸\"", "storm", "sketch"),
        ("[[rules]]\non = \"‸", "take polish", "undo lamp"),
        ("[[rules]]\non = \"polish ‸", "lamp stub", "hall take north"),
        ("[[rules]]\non = \"go ‸\"", "north", "take"),
        ("[[rules]]\nby = \"‸\"", "cook npcs", "lamp"),
        ("[verbs.rub]\npatterns = \"rub {‸", "held npc", "lamp"),
        ("allow = \"‸\"", "one_way", "hall"),
        (
            "cover = \"sketch\"\n[pictures.a]\nfile = \"‸\"",
            "",
            "spare.toml",
        ),
    ]);
}

#[test]
fn scripts_and_tags_offer_what_can_stand_at_the_cursor() {
    check(&[
        (
            "[[events]]\ndo = '‸",
            "say move describe mood",
            "has north and",
        ),
        (
            "[[events]]\ndo = '''\nsay \"A\"\nrun ‸\n\n[scripts]\nlater = 'win'",
            "boast later",
            "say",
        ),
        ("[[events]]\ndo = \"say \\\"{@‸\"", "shine waited", "lamp"),
        ("[[events]]\ndo = 'if not try ‸'", "polish", "lamp"),
        ("[[events]]\ndo = 'try cook, ‸'", "take", "lamp"),
        ("[[events]]\ndo = 'show ‸'", "sketch field", "hall"),
        (
            "[[events]]\ndo = 'let a1 = 1; for b1 in things { let c1 = 2 }; for d1 in npcs { say ‸'",
            "a1 d1",
            "b1 c1",
        ),
        (
            "[[events]]\nwhen = 'lamp.‸'",
            "wax open name",
            "lamp playing",
        ),
        ("[[events]]\nwhen = 'storm.‸'", "playing", "wax"),
        ("[[events]]\nwhen = 'dark ‸'", "and or is", "say"),
        ("[[events]]\nwhen = 'verb is [take, ‸'", "polish", "lamp"),
        ("[[events]]\nwhen = 'mood == \"‸'", "calm wary", "lamp"),
        (
            "[[events]]\nsay = \"It is {if ‸",
            "mood has burden turns",
            "say end",
        ),
        ("[[events]]\nsay = \"{‸}\"", "if first+time lamp", "say"),
        ("[[events]]\nsay = \"{in ‸}\"", "bold fixed+width", "lamp"),
        (
            "[messages]\nwet = { takes = \"depth: number\", say = \"{‸\" }",
            "depth",
            "times",
        ),
    ]);
}

#[test]
fn prose_and_comments_get_nothing() {
    for typed in [
        "intro = \"A la‸\"",
        "intro = \"{{la‸\"",
        "# la‸",
        "on_start = 'say \"la‸\"'",
        "on_start = 'win # la‸'",
    ] {
        assert_eq!(labels(&mut typing(typed)), [""; 0], "{typed}");
    }
}

#[test]
fn another_file_may_be_broken_or_missing() {
    let main =
        format!("{HEADER}include = [\"gone.toml\", \"part.toml\"]\n[rooms.hall]\nexits.up = \"‸\"");
    let part = "[rooms.attic]\nname = \n[rooms.\nname = 1\n[rooms.roof]\ndark = true\ndark = true";
    let mut editor = Editor::of_world(&[(MAIN, &main), ("part.toml", part)]);
    assert_eq!(labels(&mut editor), ["attic", "hall", "roof"]);
}

#[test]
fn an_include_offers_the_files_that_are_not_yet_in_the_world() {
    let main = format!("{HEADER}include = [\"parts/a.toml\", \"parts/‸\"]");
    let files = [
        (MAIN, &*main),
        ("parts/a.toml", ""),
        ("parts/b.toml", ""),
        ("parts/c.txt", ""),
    ];
    assert_eq!(labels(&mut Editor::of_world(&files)), ["b.toml"]);
}

#[test]
fn an_item_replaces_the_whole_word_and_brings_its_punctuation() {
    for (typed, label, result) in [
        ("[rooms.attic]\nde‸s", "description", "description = "),
        ("[rooms.attic]\nde‸ = 1", "description", "description = 1"),
        ("[ru‸]", "rules", "[[rules]]"),
        ("[[ru‸", "rules", "[[rules]]"),
        ("[ro‸", "rooms", "[rooms."),
        ("[items.pea]\nin = h‸", "hall", "in = \"hall\""),
        (
            "intro = \"😀e\u{301} \\\"{l‸a}\"",
            "lamp",
            "intro = \"😀e\u{301} \\\"{lamp}\"",
        ),
    ] {
        let mut editor = typing(typed);
        let items = editor.list("completion");
        let item = items.iter().find(|item| item["label"] == label).unwrap();
        assert!(
            item["documentation"]["value"].is_string() && item["detail"].is_string(),
            "{item}"
        );
        editor
            .folder
            .apply(&[json!({ "changes": { uri(MAIN): [item["textEdit"]] } })]);
        assert_eq!(editor.folder.0[MAIN].lines().last(), Some(result));
    }
}
