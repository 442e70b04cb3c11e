//! Errors, warnings and fixes, and which world a file belongs to.

use serde_json::json;

use super::client::{Editor, HEADER, MAIN, uri};

const PART: &str = "my parts/hall.toml";

fn with_part(part: &str) -> Editor {
    let main = format!("{HEADER}include = \"{PART}\"\n");
    Editor::with_files(&[(MAIN, &main), (PART, part)])
}

#[test]
fn an_error_in_an_included_file_has_its_hint_and_is_cleared_when_mended() {
    let mut editor = with_part("[rooms.hall]\nexits.up = \"hal\"\n");
    editor.open(MAIN, "advent");
    let [error] = editor.problems(PART) else {
        panic!("{:?}", editor.diagnostics)
    };
    assert_eq!(editor.text_at(PART, &error["range"]), "\"hal\"");
    assert_eq!(error["severity"], 1);
    assert!(
        error["message"]
            .as_str()
            .unwrap()
            .ends_with("\ndid you mean `hall`?"),
        "{error}"
    );
    assert!(editor.problems(MAIN).is_empty());

    editor.folder.0.insert(PART.into(), "[rooms.hall]\n".into());
    editor.sync(MAIN);
    assert!(editor.problems(PART).is_empty());
}

#[test]
fn a_hidden_rule_points_to_the_rule_that_hides_it() {
    let rule = "[[rules]]\non = \"jump\"\nsay = \"Up.\"\n";
    let mut editor = with_part(&format!("[rooms.hall]\n{rule}{rule}"));
    editor.open(MAIN, "advent");
    let related = &editor.problems(PART)[0]["relatedInformation"][0];
    assert_eq!(related["location"]["uri"], uri(PART));
    assert_eq!(related["location"]["range"]["start"]["line"], 1);
    assert_eq!(related["message"], "this rule always decides first");
}

#[test]
fn a_file_that_leaves_the_world_loses_its_diagnostics() {
    let mut editor = with_part("[rooms.hall]\n[items.ghost]\n");
    editor.open(MAIN, "advent");
    assert_eq!(editor.problems(PART)[0]["code"], "unused_thing");
    editor
        .folder
        .0
        .insert(MAIN.into(), format!("{HEADER}[rooms.hall]\n"));
    editor.sync(MAIN);
    assert!(editor.problems(PART).is_empty());
}

#[test]
fn an_included_file_finds_its_main_file_even_if_that_is_broken() {
    let mut editor = with_part("[rooms.hall]\n");
    editor
        .folder
        .0
        .get_mut(MAIN)
        .unwrap()
        .push_str("author = \"\n");
    editor.open(PART, "advent");
    assert!(editor.problems(PART).is_empty());
    assert_eq!(editor.problems(MAIN).len(), 1);

    editor.notify("didClose", json!({ "textDocument": { "uri": uri(PART) } }));
    assert!(editor.problems(MAIN).is_empty());
}

#[test]
fn a_file_that_is_no_world_is_left_alone_unless_the_editor_says_that_it_is_one() {
    let mut editor = Editor::with_files(&[("Cargo.toml", "[package]\nna‸me = \n"), (MAIN, "")]);
    editor.open("Cargo.toml", "toml");
    assert!(editor.diagnostics.is_empty());
    assert!(editor.ask("completion", json!({})).unwrap().is_null());
    editor.open(MAIN, "advent");
    assert!(!editor.problems(MAIN).is_empty());
}

#[test]
fn positions_count_in_the_text_as_the_editor_has_it() {
    let line = "rooms.hall.description = \"😀 cafe\u{301} \\u00e9\\\" \u{1112}\u{1161} {lamq} é\"";
    let multi_line = "rooms.hall.description = \"\"\"\r\n😀 \\\r\n  e\u{301} {lamq}\"\"\"";
    for first in [line, multi_line] {
        let editor = Editor::of_text(&format!(
            "\u{feff}{first}\r\n{}",
            HEADER.replace('\n', "\r\n")
        ));
        assert_eq!(
            editor.text_at(MAIN, &editor.problems(MAIN)[0]["range"]),
            "lamq"
        );
    }
}

#[test]
fn a_quick_fix_mends_its_error() {
    let rule = "[rooms.hall]\n[items.lamp]\nin = \"hall\"\n[[rules]]\non = \"pi‸ck up lamp\"\nsay = \"No.\"\n";
    let mut editor = Editor::of_text(&format!("{HEADER}{rule}"));
    let actions = editor.list("codeAction");
    assert_eq!(actions[0]["title"], "Change to \"take lamp\"");
    assert_eq!(actions[0]["diagnostics"], json!(editor.problems(MAIN)));
    assert!(editor.go_to("‸[world]").list("codeAction").is_empty());

    editor.folder.apply(&[actions[0]["edit"].clone()]);
    editor.sync(MAIN);
    assert!(editor.problems(MAIN).is_empty());
}
