//! What renaming writes, and what it refuses.

use serde_json::json;

use super::client::{EVERY_NAME, Editor, HEADER, MAIN};

fn rename(editor: &mut Editor, new: &str) -> Result<(), String> {
    let edit = editor.ask("rename", json!({ "newName": new }))?;
    editor.folder.apply(&[edit]);
    editor.sync(MAIN);
    Ok(())
}

#[test]
fn a_thing_that_was_called_by_its_id_keeps_its_name_however_it_is_written() {
    for (before, after) in [
        (
            "[items.old_‸box] # A\r\nin = 'hall'\r\n",
            "[items.bin] # A\r\nname = \"old box\"\r\nin = 'hall'\r\n",
        ),
        ("items.b‸ox = {}\n", "items.bin = { name = \"box\" }\n"),
        (
            "items.b‸ox = { in = 'hall' }\n",
            "items.bin = { name = \"box\", in = 'hall' }\n",
        ),
        (
            "[items]\n  b‸ox.in = 'hall'\n",
            "[items]\n  bin.name = \"box\"\n  bin.in = 'hall'\n",
        ),
        (
            "items = { b‸ox.in = 'hall' }\n",
            "items = { bin.name = \"box\", bin.in = 'hall' }\n",
        ),
        (
            "[[npcs.b‸o.topics]]\nwords = 'a'\nsay = 'A'\n",
            "[npcs.bin]\nname = \"bo\"\n\n[[npcs.bin.topics]]\nwords = 'a'\nsay = 'A'\n",
        ),
        ("items.b‸ox.name = 'crate'\n", "items.bin.name = 'crate'\n"),
        (
            "items.b‸ox = { name = '{turns}', words = 'a' }\n",
            "items.bin = { name = '{turns}', words = ['a', \"box\"] }\n",
        ),
    ] {
        let rest = format!("[rooms.hall]\n{HEADER}");
        let mut editor = Editor::of_text(&format!("{before}{rest}"));
        rename(&mut editor, "bin").unwrap();
        assert_eq!(editor.folder.0[MAIN], format!("{after}{rest}"));
        assert!(editor.shown[0].contains("Saved games know things by id"));
    }
}

#[test]
fn a_name_with_accents_is_quoted_where_it_is_a_key() {
    let mut editor = Editor::of_text(EVERY_NAME);
    rename(editor.go_to("rooms.ha‸ll"), "cafe\u{301}").unwrap();
    assert!(editor.folder.0[MAIN].contains("[rooms.\"café\".exits]"));
    editor.folder.load();
}

#[test]
fn a_local_is_renamed_alone_and_without_a_warning() {
    let mut editor = Editor::of_text(EVERY_NAME);
    assert_eq!(
        editor
            .go_to("for la‸mp")
            .ask("prepareRename", json!({}))
            .unwrap()["placeholder"],
        "lamp"
    );
    rename(&mut editor, "each").unwrap();
    let renamed = "for each in [stub, wick] { say \"{each}\" }";
    assert_eq!(
        editor.folder.0[MAIN],
        EVERY_NAME.replace(&renamed.replace("each", "lamp"), renamed)
    );
    assert!(editor.shown.is_empty());
}

#[test]
fn unsafe_renames_are_refused_in_plain_words() {
    let mut editor = Editor::of_text(EVERY_NAME);
    for (marked, new, reason) in [
        ("‸wick = ", "two words", "only letters, digits and `_`"),
        ("‸wick = ", "else", "reserved"),
        ("‸wick = ", "Cook", "`Cook` is taken: it is an NPC."),
        ("‸wick = ", "stub_1", "is taken"),
        ("‸wick = ", "turns", "already means something"),
        ("‸polish = ", "take", "already means something"),
        ("‸burden = ", "has", "already means something"),
        ("‸number = ", "x", "expected a number"),
        ("cook, ‸take", "grab", "belongs to advent"),
        ("burden(‸player", "me", "belongs to advent"),
        ("‸title", "name", "no id"),
    ] {
        let result = editor
            .go_to(marked)
            .ask("rename", json!({ "newName": new }));
        assert!(
            result
                .as_ref()
                .is_err_and(|message| message.contains(reason)),
            "{new}: {result:?}"
        );
    }
}

#[test]
fn a_name_that_a_local_would_capture_is_refused_though_it_compiles() {
    let script = "on_start = 'for x in things { move x to hall }'";
    let mut editor = Editor::of_text(&format!("{HEADER}{script}\n[rooms.ha‸ll]"));
    assert!(
        rename(&mut editor, "x")
            .unwrap_err()
            .contains("whose meaning would change")
    );
}

#[test]
fn it_says_when_random_text_will_come_in_another_order() {
    let rooms = "[rooms.hall]\n[rooms.attic]\ndescription = '{one of}A{or}B{end}'";
    let mut editor = Editor::of_text(&format!("{HEADER}{rooms}"));
    rename(editor.go_to("rooms.ha‸ll"), "lobby").unwrap();
    rename(editor.go_to("rooms.at‸tic"), "loft").unwrap();
    assert!(!editor.shown[0].contains("random order") && editor.shown[1].contains("random order"));
}

#[test]
fn errors_stop_a_rename_only_if_they_could_hide_a_use() {
    for (mistake, is_safe) in [
        ("[[events]]\ndo = 'give lamq'", true),
        ("[[events]]\ndo = 'give wick wick wick'", false),
        ("[[events]]\ndoo = 'give wick'", false),
        ("[[rules]]\non = 'tak wick'\nsay = 'No.'", false),
        ("[[events", false),
    ] {
        let mut editor = Editor::of_text(&format!("{EVERY_NAME}{mistake}"));
        let result = rename(editor.go_to("‸wick = "), "cord");
        assert_eq!(result.is_ok(), is_safe, "{mistake}: {result:?}");
        assert!(
            is_safe
                || result
                    .unwrap_err()
                    .starts_with("Mend the world's errors first")
        );
    }
}

#[test]
fn a_file_that_has_changed_unannounced_is_read_again_first() {
    let main = format!("{HEADER}include = 'part.toml'\n[rooms.ha‸ll]\n");
    let mut editor = Editor::of_world(&[(MAIN, &main), ("part.toml", "items.a.in = 'hall'")]);
    editor
        .folder
        .0
        .insert("part.toml".into(), "# New.\nitems.a.in = 'hall'".into());
    rename(&mut editor, "lobby").unwrap();
    assert_eq!(editor.folder.0["part.toml"], "# New.\nitems.a.in = 'lobby'");
}
