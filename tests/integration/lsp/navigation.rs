//! Hover, definitions, references, the outline and colours.

use serde_json::{Value, json};

use super::client::{EVERY_NAME, Editor, HEADER, MAIN, range, uri};
use crate::common::advent;

fn hover(editor: &mut Editor, marked: &str) -> String {
    let hover = editor.go_to(marked).ask("hover", json!({})).unwrap();
    hover["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .into()
}

/// The line of each location in the main file, with the location in angle brackets.
fn places(editor: &mut Editor, method: &str, marked: &str) -> Vec<String> {
    let locations = editor.go_to(marked).list(method);
    let text = &editor.folder.0[MAIN];
    let show = |location: &Value| {
        let range = range(text, &location["range"]);
        let before = text[..range.start].rsplit('\n').next().unwrap();
        format!("{before}<{}>", &text[range])
    };
    locations.iter().map(show).collect()
}

#[test]
fn a_key_shows_its_description_from_the_schema() {
    let schema: Value = serde_json::from_str(&advent(&["schema"], "").stdout).unwrap();
    let description = &schema["definitions"]["Topic"]["properties"]["about"]["description"];
    assert_eq!(
        hover(&mut Editor::of_text(EVERY_NAME), "ab‸out = "),
        *description
    );
}

#[test]
fn names_and_built_ins_show_what_they_are() {
    let mut editor = Editor::of_text(EVERY_NAME);
    for (marked, wanted) in [
        (
            "key = \"st‸ub_2",
            "stub: a kind\n\nDeclared in main.toml, line 47.",
        ),
        ("; suspect = wi‸ck", "wick: an item"),
        ("is {mo‸od}", "mood: a var that holds text"),
        ("try cook, ta‸ke", "pick up {thing}"),
        ("@sh‸ine", "{The what} shines {times} times."),
        ("or h‸as(stub)", "has(thing, who): boolean"),
        ("mo‸ve stub_1", "move 2 coin from box to yard"),
        (
            "{el‸se}dull",
            "Shows the first part whose condition is true.",
        ),
    ] {
        let shown = hover(&mut editor, marked);
        assert!(shown.contains(wanted), "{marked}: {shown}");
    }
    assert!(!hover(&mut editor, "f‸or lamp").contains("]("));
    assert_eq!(hover(&mut editor, "ho‸lds {count"), "");
}

#[test]
fn each_tag_is_explained_in_the_manuals_words() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scripts.md")).unwrap();
    let has_words = |row: &&str| {
        row.strip_prefix("| `{")
            .is_some_and(|tag| tag.starts_with(char::is_lowercase))
    };
    let rows = Vec::from_iter(manual.lines().filter(has_words));
    assert!(rows.len() > 10);
    let mut editor = Editor::of_text(&format!("{HEADER}intro = '''{}'''", rows.join("\n")));
    for row in rows {
        let meaning = row.split(" | ").nth(1).unwrap();
        assert!(
            hover(&mut editor, &row.replacen('{', "{‸", 1)).contains(meaning),
            "{row}"
        );
    }
}

#[test]
fn a_worlds_own_text_is_never_markdown() {
    let mut editor =
        Editor::with_files(&[(MAIN, &format!("{HEADER}[rooms.ha‸ll]\nname = '``` <b>'"))]);
    editor.server = Default::default();
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
    editor
        .request("initialize", json!({ "capabilities": capabilities }))
        .unwrap();
    editor.open(MAIN, "toml");
    assert!(hover(&mut editor, "rooms.ha‸ll").ends_with("````\n``` <b>\n````"));
}

#[test]
fn a_local_hides_an_id_only_within_its_block() {
    let mut editor = Editor::of_text(EVERY_NAME);
    let local = places(&mut editor, "references", "say \"{la‸mp}");
    assert_eq!(
        local,
        ["for <lamp>", "for lamp in [stub, wick] { say \"{<lamp>"]
    );
    assert_eq!(
        places(&mut editor, "definition", "say \"{la‸mp}"),
        ["for <lamp>"]
    );
    assert_eq!(
        places(&mut editor, "definition", "@shine(la‸mp"),
        ["<lamp>"]
    );
    assert_eq!(places(&mut editor, "references", "@shine(la‸mp").len(), 5);
    assert_eq!(
        places(&mut editor, "definition", "shines {ti‸mes}"),
        ["shine = { takes = [\"what: thing\", \"<times>"]
    );
}

#[test]
fn a_built_in_is_no_use_of_an_id_with_its_name() {
    let rules = "[rooms.hall]\n[items.number]\n[[events]]\nwhen = 'number > 1'\ndo = 'give number'";
    let mut editor = Editor::of_text(&format!("{HEADER}{rules}"));
    assert_eq!(
        places(&mut editor, "references", "items.num‸ber"),
        ["[items.<number>", "do = 'give <number>"]
    );
}

#[test]
fn names_are_found_in_a_script_that_does_not_parse_and_in_files_that_are_not_open() {
    let main = format!("{HEADER}include = 'part.toml'\non_start = 'if has(la‸mp");
    let mut editor =
        Editor::of_world(&[(MAIN, &main), ("part.toml", "[rooms.hall]\n[items.lamp]")]);
    let found = editor.list("definition");
    assert_eq!(found[0]["uri"], uri("part.toml"));
    assert_eq!(editor.text_at("part.toml", &found[0]["range"]), "lamp");
    assert_eq!(
        editor.go_to("'pa‸rt").list("definition")[0]["uri"],
        uri("part.toml")
    );
    editor.cursor = ("part.toml".into(), 22);
    assert_eq!(editor.list("references").len(), 2);
}

#[test]
fn the_outline_lists_declarations_under_their_tables_and_rules_by_their_on() {
    let symbols = Editor::of_text(EVERY_NAME).list("documentSymbol");
    let names = |symbol: &Value| {
        Value::from_iter(
            symbol["children"]
                .as_array()
                .unwrap()
                .iter()
                .map(|child| child["name"].clone()),
        )
    };
    let table = |name: &str| {
        symbols
            .iter()
            .find(|symbol| symbol["name"] == name)
            .unwrap()
    };
    assert_eq!(names(table("rooms")), json!(["hall", "cellar"]));
    assert_eq!(
        names(table("rules")),
        json!(["polish lamp, polish stub", "ask cook will"])
    );
    assert_eq!(names(&table("npcs")["children"][0])[0], "will");
}

#[test]
fn only_code_inside_strings_is_coloured() {
    let source = r#"[rooms.hall]
description = "If 😀 the hall {if lit}glows{end}, \"{the lamp}\""
[vars]
lit = true
[items.lamp]
in = "hall"
[[events]]
do = '''
say "if {lamp.name}" # why
lit = has(lamp) and turns >= 2
'''"#;
    let mut editor = Editor::of_text(&format!("{HEADER}{source}"));
    let types = "keyword operator macro function property variable parameter class type enumMember number comment";
    let mut tokens = |method: &str, params: Value| {
        let data: Vec<usize> =
            serde_json::from_value(editor.ask(method, params).unwrap()["data"].take()).unwrap();
        let (mut line, mut column) = (0, 0);
        let tokens = data.chunks(5).map(|token| {
            column = if token[0] == 0 { column + token[1] } else { token[1] };
            line += token[0];
            let range = json!({ "start": { "line": line, "character": column }, "end": { "line": line, "character": column + token[2] } });
            format!("{}:{}", editor.text_at(MAIN, &range), types.split(' ').nth(token[3]).unwrap())
        });
        Vec::from_iter(tokens).join(" ")
    };
    let last_line = "lit:variable =:operator has:function (:operator lamp:class ):operator and:keyword turns:variable >=:operator 2:number";
    assert_eq!(
        tokens("semanticTokens/full", json!({})),
        format!(
            "hall:class {{:macro if:macro lit:variable }}:macro {{:macro end:macro }}:macro {{:macro the:macro lamp:class }}:macro \
             hall:class say:keyword {{:macro lamp:class .:operator name:property }}:macro # why:comment {last_line}"
        )
    );
    let range =
        json!({ "start": { "line": 12, "character": 0 }, "end": { "line": 99, "character": 0 } });
    assert_eq!(
        tokens("semanticTokens/range", json!({ "range": range })),
        last_line
    );
}
