//! Files that are not UTF-8.

use std::fs;

use crate::common::{Run, advent_in, files_in_page};
use serde_json::json;

const HEADER: &[u8] = b"[world]\r\ntitle = 'Test'\r\nstart = 'hall'\r\n";
/// In Windows-1252. Its last two letters are also one valid character of UTF-8.
const ON_FOOT: &[u8] = b"[rooms.hall]\r\ndescription = '\x84zu Fu\xdf\x93'\r\n";

fn run(files: &[(&str, &[u8])], arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    advent_in(folder.path(), arguments, b"")
}

#[test]
fn windows_1252_is_read_as_a_whole_in_play_a_transcript_and_a_page() {
    let world = [HEADER, ON_FOOT].concat();
    let files = [
        ("w.toml", &world[..]),
        ("w.transcript", b"Hall\r\n\x84zu Fu\xdf\x93\r\n"),
    ];
    let played = run(&files, &["w.toml"]);
    assert!(
        played.stdout.contains("„zu Fuß“") && played.stderr.is_empty(),
        "{played:?}"
    );
    assert_eq!(run(&files, &["test", "w.toml"]).status, Some(0));
    let page = run(&files, &["export", "w.toml"]).stdout;
    assert!(files_in_page(&page).to_string().contains("„zu Fuß“"));
}

#[test]
fn check_warns_of_windows_1252() {
    let checked = run(
        &[("w.toml", &[HEADER, ON_FOOT].concat())],
        &["check", "w.toml"],
    );
    let expected = r#"warning[encoding]: this file is not UTF-8, so it was read as Windows-1252
 --> w.toml:5:16
  |
5 | description = '„zu Fuß“'
  |                ^
  |
  = help: see that its accents and quotation marks are right, and save it as UTF-8
          if it is intended, put "encoding" in the `allow` list of [world]

"#;
    assert_eq!(
        (checked.status, checked.stderr.as_str()),
        (Some(0), expected)
    );
    let allowed = [HEADER, b"allow = 'encoding'\n", ON_FOOT].concat();
    assert_eq!(
        run(&[("w.toml", &allowed)], &["check", "w.toml"]).stderr,
        ""
    );
}

#[test]
fn the_warning_points_at_the_first_bad_byte_of_each_file() {
    let main = [
        HEADER,
        b"include = ['mixed.toml', 'clean.toml', 'marked.toml']\n[rooms.hall]",
    ]
    .concat();
    let files = [
        ("w.toml", &main[..]),
        ("mixed.toml", b"# caf\xc3\xa9\r\n# caf\xe9"),
        ("clean.toml", "# café".as_bytes()),
        ("marked.toml", b"\xef\xbb\xbf# \xe9"),
    ];
    let report = run(&files, &["check", "w.toml", "--json"])
        .json_lines()
        .remove(0);
    let places = report["diagnostics"].as_array().unwrap().iter();
    let places: Vec<_> = places
        .map(|one| json!([one["name"], one["file"], one["line"], one["column"]]))
        .collect();
    assert_eq!(
        places,
        [
            json!(["encoding", "mixed.toml", 2, 6]),
            json!(["encoding", "marked.toml", 1, 3])
        ]
    );
    assert_eq!(
        report["diagnostics"][1]["message"],
        "this file is marked as UTF-8, but some of it is not"
    );
    assert_eq!(report["ok"], true);
}

#[test]
fn utf16_with_a_mark_gives_no_warning() {
    let text = "\u{feff}world = { title = 'Fuß', start = 'hall' }\r\n[rooms.hall]\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let checked = run(&[("w.toml", &bytes)], &["check", "w.toml"]);
    assert_eq!(
        checked.stdout,
        "Fuß: 1 room, 0 things, 0 rules. No problems found.\n"
    );
}

#[test]
fn utf16_without_a_mark_gives_one_error_that_names_the_cause() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "[world]\ntitle = 'Test'\n"
            .encode_utf16()
            .flat_map(order)
            .collect();
        let errors = run(&[("w.toml", &bytes)], &["check", "w.toml"]).stderr;
        assert!(
            errors.starts_with("error: cannot read `w.toml`: it is binary, or UTF-16 without"),
            "{errors}"
        );
        assert_eq!(errors.matches("error").count(), 1, "{errors}");
    }
}

#[test]
fn a_transcript_that_may_be_misread_says_so_when_it_fails() {
    let world = [HEADER, ON_FOOT].concat();
    let tested = run(
        &[("w.toml", &world), ("w.transcript", b"Caf\xe9")],
        &["test", "w.toml"],
    );
    assert!(
        tested.stdout.contains("note: this file is not UTF-8"),
        "{tested:?}"
    );
    let blessed = run(
        &[("w.toml", &world), ("w.transcript", b"\xef\xbb\xbf% \xe9")],
        &["test", "w.toml", "--bless"],
    );
    assert!(
        blessed
            .stderr
            .contains("left as it is: this file is marked as UTF-8"),
        "{blessed:?}"
    );
}
