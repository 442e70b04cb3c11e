//! Every request, at any position in a damaged world, gets a well-formed answer.
//!
//! `ADVENT_LSP_CASES` sets the number of worlds.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::client::{EVERY_NAME, Editor, MAIN, range};

const DEBRIS: [&str; 24] = [
    "\"", "'", "'''", "\"\"\"", "\\", "\\\n", "\\u00e9", "{", "}", "[", "]", "[[", "\n", "\r\n",
    ".", ",", "=", "#", "@", "(", "😀", "\u{301}", "\u{feff}", "",
];

/// Each damage replaces a few characters with some debris.
fn damaged(damages: &[(Index, usize, &str)], cut: Option<Index>) -> (String, Vec<usize>) {
    let mut text = EVERY_NAME.to_string();
    let mut sites = Vec::new();
    for (place, length, debris) in damages {
        let start = text.floor_char_boundary(place.index(text.len()));
        text.replace_range(start..text.floor_char_boundary(start + length), debris);
        sites.extend([start, start + debris.len()]);
    }
    if let Some(cut) = cut {
        text.truncate(text.floor_char_boundary(cut.index(text.len())));
    }
    sites.push(text.len());
    (text, sites)
}

fn check_nesting(text: &str, symbol: &Value) {
    let whole = range(text, &symbol["range"]);
    let children = symbol["children"].as_array().unwrap();
    for inner in children
        .iter()
        .map(|child| &child["range"])
        .chain([&symbol["selectionRange"]])
    {
        let inner = range(text, inner);
        assert!(
            whole.start <= inner.start && inner.end <= whole.end,
            "{symbol}"
        );
    }
    children.iter().for_each(|child| check_nesting(text, child));
}

fn ask_everything(text: &str, offsets: impl Iterator<Item = usize>) {
    let mut editor = Editor::of_text(text);
    for symbol in editor.list("documentSymbol") {
        check_nesting(text, &symbol);
    }
    let tokens = editor.ask("semanticTokens/full", json!({})).unwrap();
    let data: Vec<u32> = serde_json::from_value(tokens["data"].clone()).unwrap();
    for (token, next) in data.chunks(5).zip(data.chunks(5).skip(1)) {
        assert!(
            token[2] > 0 && (next[0] > 0 || next[1] >= token[2]),
            "tokens overlap"
        );
    }
    for offset in offsets {
        editor.cursor = (MAIN.into(), text.floor_char_boundary(offset));
        for method in [
            "hover",
            "definition",
            "references",
            "codeAction",
            "semanticTokens/range",
        ] {
            editor.ask(method, json!({})).unwrap();
        }
        if let Some(item) = editor.list("completion").first() {
            let replaced = range(text, &item["textEdit"]["range"]);
            assert!(replaced.start <= replaced.end, "{item}");
        }
        if let Ok(edit) = editor.ask("rename", json!({ "newName": "fresh" })) {
            editor.folder.clone().apply(&[edit]);
        }
    }
}

#[test]
fn no_request_about_a_damaged_world_panics() {
    let cases = std::env::var("ADVENT_LSP_CASES").map_or(16, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let damages = prop::collection::vec((any::<Index>(), 0..4usize, select(&DEBRIS[..])), 0..5);
    let strategy = (damages, any::<Option<Index>>(), any::<[Index; 6]>());
    let result = TestRunner::new(config).run(&strategy, |(damages, cut, places)| {
        let (text, sites) = damaged(&damages, cut);
        let elsewhere = places.iter().map(|place| place.index(text.len() + 1));
        ask_everything(&text, sites.into_iter().chain(elsewhere));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn deep_nesting_overflows_no_stack() {
    for unit in ["[", "{a=", "a.", "\"{'", "("] {
        let nested = unit.repeat(20_000);
        for text in [
            format!("a = {nested}"),
            format!("[{nested}"),
            format!("scripts.a = '''say {nested}'''"),
        ] {
            ask_everything(&text, [text.len() - 3].into_iter());
        }
    }
}
