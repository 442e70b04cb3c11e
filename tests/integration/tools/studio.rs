//! `advent studio`, and what the studio's core answers. `web/tests/studio` uses the studio itself.

use std::cell::RefCell;
use std::fs;

use crate::common::{PNG, advent, advent_in, folder_with};
use serde_json::{Value, json};

const CELL: &str = r#"world = { title = "Cell", start = "cell" }
rooms.cell.description = "Bare {if has(file)}stone{else}walls{end}."
items.file.in = "cell"
rules = [
  { on = "eat file", do = "remove file" },
  { on = "jump", when = "has(file)", do = "win" },
]
"#;

fn ask(to: &str, fields: Value) -> Value {
    let request = json!({ to: fields }).to_string();
    serde_json::from_str(&advent::answer_studio(request.as_bytes(), &|_| {})).unwrap()
}

fn write(text: &str) {
    let changes = json!([{ "name": "game.toml", "text": text }]);
    assert_eq!(
        ask("update", json!({ "main": "game.toml", "changes": changes })),
        json!({ "ok": null })
    );
}

fn recording(lines: &[&str]) -> Value {
    let moves = lines
        .iter()
        .map(|line| json!({ "kind": "line", "input": line, "wait": 0 }));
    json!({ "seed": "0", "moves": moves.collect::<Value>() })
}

fn replay(lines: &[&str], is_new_project: bool) -> Value {
    let request = json!({ "game": recording(lines), "isNewProject": is_new_project, "script": "", "styles": "" });
    ask("replay", request)["ok"].take()
}

fn project_in(studio: &str) -> Value {
    let (_, rest) = studio.split_once("id=\"project\" data-z85=\"").unwrap();
    let gzipped = z85::decode(rest.split_once('"').unwrap().0.replace('~', "&")).unwrap();
    serde_json::from_reader(flate2::read::GzDecoder::new(&gzipped[..])).unwrap()
}

#[test]
fn a_world_with_errors_plays_as_it_last_was_but_never_as_another_project() {
    write(CELL);
    assert_eq!(replay(&[], true)["hasErrors"], false);
    write("[world");
    let replayed = replay(&["take file", "look"], false);
    assert_eq!(replayed["hasErrors"], true);
    assert_eq!(replayed["latest"]["turn"]["text"], "Cell\nBare stone.");
    assert_eq!(replayed["latest"]["exchange"]["origins"][1]["line"], 2);
    assert_eq!(replay(&[], true), Value::Null);
}

#[test]
fn a_kept_play_passes_as_a_test_unless_it_used_an_authors_command() {
    write(CELL);
    let kept = ask(
        "transcript",
        recording(&["take file", "undo", "save", "look"]),
    );
    let folder = folder_with(&[
        ("game.toml", CELL.as_bytes()),
        ("game.transcript", kept["ok"].as_str().unwrap().as_bytes()),
    ]);
    assert_eq!(
        advent_in(folder.path(), &["test", "game.toml"], b"").status,
        Some(0)
    );
    assert!(
        ask("transcript", recording(&["/fetch file"]))["error"]
            .as_str()
            .unwrap()
            .contains("`/` command")
    );
}

#[test]
fn the_solver_tells_of_a_soft_lock_before_it_answers() {
    write(CELL);
    let news = RefCell::new(String::new());
    let answer = advent::answer_studio(br#"{"solve": {}}"#, &|item| {
        news.borrow_mut().push_str(item)
    });
    let solved = serde_json::from_str::<Value>(&answer).unwrap()["ok"].take();
    assert!(news.borrow().contains("A soft-lock") && news.borrow().contains("Looking for a win"));
    assert_eq!(solved["verdict"], "flawed");
    assert_eq!(solved["discoveries"][0]["place"]["line"], 5);
}

#[test]
fn a_file_is_included_however_the_header_is_written() {
    for (header, wanted) in [
        (
            "[world]\n  start = 'a' # here\n",
            "[world]\n  include = [\"b.toml\"]\n  start = 'a' # here\n",
        ),
        (
            "world.title = 'A'\n",
            "world.include = [\"b.toml\"]\nworld.title = 'A'\n",
        ),
        (
            "world = { title = 'A', start = 'a' }",
            "world = { title = 'A', include = [\"b.toml\"], start = 'a' }",
        ),
        (
            "[world]\ninclude = 'a.toml'",
            "[world]\ninclude = ['a.toml', \"b.toml\"]",
        ),
        (
            "[world]\ninclude = [\n 'a.toml', # A\n]",
            "[world]\ninclude = [\n 'a.toml', \"b.toml\", # A\n]",
        ),
        ("[world]\ninclude = []", "[world]\ninclude = [\"b.toml\"]"),
    ] {
        write(header);
        assert_eq!(ask("include", json!({ "name": "b.toml" }))["ok"], wanted);
    }
}

#[test]
fn the_studio_is_under_four_megabytes_and_holds_a_worlds_files_and_tests() {
    let plain = advent(&["studio"], "").stdout;
    assert!(
        (1_000_000..4_000_000).contains(&plain.len()),
        "{}",
        plain.len()
    );
    let world = "world = { title = 'A', start = 'a', include = 'more/b.toml' }\npictures.c = { file = 'c.png', alt = '' }";
    let folder = folder_with(&[
        ("my_game.toml", world.as_bytes()),
        ("more/b.toml", b"[rooms.a]"),
        ("c.png", PNG),
        ("my_game.win.transcript", b"A"),
        ("other.toml", b""),
    ]);
    for _ in 0..2 {
        assert_eq!(
            advent_in(
                folder.path(),
                &["studio", "my_game.toml", "-o", "lesson.html"],
                b""
            )
            .status,
            Some(0)
        );
    }
    let project = project_in(&fs::read_to_string(folder.path().join("lesson.html")).unwrap());
    let names = project["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["name"].clone());
    assert_eq!(
        names.collect::<Value>(),
        json!([
            "my_game.toml",
            "more/b.toml",
            "my_game.win.transcript",
            "c.png"
        ])
    );
}

#[test]
fn a_studio_replaces_no_other_page_and_a_world_called_studio_still_plays() {
    let folder = folder_with(&[("studio.toml", CELL.as_bytes()), ("mine.html", b"<p>Mine")]);
    let run = advent_in(folder.path(), &["studio", "-o", "mine.html"], b"");
    assert!(run.stderr.contains("is not a studio"), "{}", run.stderr);
    assert!(
        advent_in(folder.path(), &["studio", "--seed", "1"], b"")
            .stdout
            .starts_with("Cell")
    );
}
