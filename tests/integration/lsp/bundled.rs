//! Renames the ids of whole worlds, which must then compile and play as before.
//!
//! Each rename compiles its world again. So of a large world only a sample is renamed, unless `ADVENT_RENAME_ALL=1`.

use std::fs;
use std::path::Path;

use advent::{Game, tools};
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use super::client::{EVERY_NAME, Editor, MAIN};

const WORLDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/worlds");
const SAMPLE: usize = 6;

/// The file, the offset and the id of each declaration, as the `toml` crate reads them.
fn declarations(editor: &Editor) -> Vec<(String, usize, String)> {
    let tables = "rooms boards items doors npcs subjects kinds vars verbs scripts functions messages pictures questions scenes alignments";
    let mut found = Vec::new();
    let mut seen = std::collections::BTreeSet::new();
    for (file, text) in &editor.folder.0 {
        let document = DeValue::Table(DeTable::parse(text).unwrap().into_inner());
        let mut add = |namespace: &'static str, table: Option<&toml::Spanned<DeValue>>| {
            for id in table
                .and_then(|table| table.get_ref().as_table())
                .into_iter()
                .flat_map(|table| table.keys())
            {
                if seen.insert((namespace, id.get_ref().to_lowercase())) {
                    found.push((file.clone(), id.span().start + 1, id.get_ref().to_string()));
                }
            }
        };
        for name in tables.split(' ') {
            add(name, document.get(name));
            for entry in document
                .get(name)
                .and_then(|table| table.get_ref().as_table())
                .into_iter()
                .flat_map(|table| table.values())
            {
                add("props", entry.get_ref().get("props"));
            }
        }
    }
    found
}

/// Renames about `most` ids, all at once. It leaves those that are said to reshuffle random text.
fn rename_ids(editor: &mut Editor, most: usize) {
    let declarations = declarations(editor);
    let mut edits = Vec::new();
    for (number, (file, offset, id)) in declarations
        .iter()
        .enumerate()
        .step_by(declarations.len().div_ceil(most))
    {
        editor.cursor = (file.clone(), *offset);
        match editor.ask("rename", json!({ "newName": format!("renamed{number}") })) {
            Ok(_)
                if editor
                    .shown
                    .drain(..)
                    .any(|warning| warning.contains("random order")) => {}
            Ok(edit) => edits.push(edit),
            Err(refusal) => assert!(refusal.contains("belongs to advent"), "{id}: {refusal}"),
        }
    }
    assert!(!edits.is_empty());
    editor.folder.apply(&edits);
}

fn open_bundled(name: &str) -> Editor {
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let mut editor =
        Editor::with_files(&[(MAIN, &read(&Path::new(WORLDS).join(format!("{name}.toml"))))]);
    for entry in fs::read_dir(Path::new(WORLDS).join(name))
        .into_iter()
        .flatten()
        .flatten()
    {
        let file = format!("{name}/{}", entry.file_name().to_str().unwrap());
        if file.ends_with(".toml") {
            editor.folder.0.insert(file, read(&entry.path()));
        }
    }
    editor.open(MAIN, "advent");
    editor
}

fn bundled_names() -> Vec<String> {
    let files = fs::read_dir(WORLDS)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    files
        .filter_map(|file| Some(file.strip_suffix(".toml")?.into()))
        .collect()
}

#[test]
fn the_bundled_worlds_pass_their_transcripts_after_renames() {
    let renames_all = std::env::var_os("ADVENT_RENAME_ALL").is_some();
    for name in bundled_names() {
        let mut editor = open_bundled(&name);
        rename_ids(&mut editor, if renames_all { usize::MAX } else { SAMPLE });
        let world = editor.folder.load();
        for entry in fs::read_dir(WORLDS).unwrap().flatten() {
            let file = entry.file_name().into_string().unwrap();
            let is_its_own = file.starts_with(&format!("{name}.")) && file.ends_with(".transcript");
            if is_its_own && (renames_all || file == format!("{name}.transcript")) {
                let report = tools::test(&world, fs::read(entry.path()).unwrap()).unwrap();
                assert!(
                    report.fault.is_none() && report.differences.is_empty(),
                    "{file}: {:?}",
                    report.differences.first()
                );
            }
        }
    }
}

/// A use that was missed would name an id that is gone, and the world would not compile.
#[test]
fn the_references_of_every_id_in_the_bundled_worlds_are_complete() {
    for name in bundled_names() {
        let mut editor = open_bundled(&name);
        let mut edits = Vec::new();
        for (number, (file, offset, _)) in declarations(&editor).into_iter().enumerate() {
            editor.cursor = (file, offset);
            if editor.ask("prepareRename", json!({})).is_ok() {
                let edit = |place: &Value| {
                    let edit =
                        json!({ "range": place["range"], "newText": format!("renamed{number}") });
                    json!({ "changes": { place["uri"].as_str().unwrap(): [edit] } })
                };
                edits.extend(editor.list("references").iter().map(edit));
            }
        }
        assert!(!edits.is_empty());
        editor.folder.apply(&edits);
        editor.folder.load();
    }
}

#[test]
fn a_world_that_names_things_in_every_way_plays_and_warns_the_same_with_every_id_renamed() {
    let commands = "x well. x orb. take lamp. polish lamp. x wick. talk to cook. ask cook about will. yes. z. z. n. i. s. e. w";
    let outcome = |editor: &Editor| {
        let (mut game, opening) = Game::new(&editor.folder.load(), 1);
        let replies = Vec::from_iter(
            commands
                .split(". ")
                .map(|command| game.step(command).text()),
        );
        let warnings = Vec::from_iter(
            editor
                .problems(MAIN)
                .iter()
                .map(|warning| warning["code"].clone()),
        );
        (opening.text(), replies, warnings)
    };
    let mut editor = Editor::of_text(EVERY_NAME);
    let (opening, replies, mut warnings) = outcome(&editor);
    assert!(
        replies[3].contains("The lamp shines 6 times."),
        "{replies:#?}"
    );
    rename_ids(&mut editor, usize::MAX);
    editor.sync(MAIN);
    // The var `number` no longer hides the built-in value.
    warnings.retain(|code| code != "hidden_builtin");
    assert_eq!(outcome(&editor), (opening, replies, warnings));
}
