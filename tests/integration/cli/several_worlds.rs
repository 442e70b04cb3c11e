//! Which worlds a command line names.

use std::fs;

use crate::common::{Run, advent_in};
use tempfile::TempDir;

const BOTH_PASS: &str =
    "ok      castle.transcript\nok      manor.transcript\n2 transcripts: 2 passed, 0 failed.\n";

fn run(folder: &TempDir, command: &str) -> Run {
    advent_in(folder.path(), &command.split(' ').collect::<Vec<_>>(), b"")
}

fn edit(folder: &TempDir, name: &str, from: &str, to: &str) {
    let text = fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(text.contains(from));
    fs::write(folder.path().join(name), text.replace(from, to)).unwrap();
}

fn two_worlds() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, "new castle");
    run(&folder, "new manor");
    edit(&folder, "manor.toml", "Warm and dry.", "Grand.");
    edit(&folder, "manor.transcript", "Warm and dry.", "Grand.");
    folder
}

#[test]
fn each_world_is_tested_with_its_own_transcripts() {
    let folder = two_worlds();
    let manor = fs::read(folder.path().join("manor.toml")).unwrap();
    let commands = [
        "test castle.toml manor.toml",
        "test castle.toml manor.toml --bless",
        "test castle manor castle.toml",
        "test *.toml",
        "test castle.toml m????.toml",
        "test *.toml *.transcript",
        "test *.transcript *.toml",
    ];
    for command in commands {
        let run = run(&folder, command);
        assert_eq!(
            (run.status, run.stdout.as_str()),
            (Some(0), BOTH_PASS),
            "{command}"
        );
    }
    assert_eq!(fs::read(folder.path().join("manor.toml")).unwrap(), manor);
    assert!(
        run(&folder, "test *")
            .stdout
            .ends_with(&format!("it is not a world's main file\n{BOTH_PASS}"))
    );
    assert_eq!(
        run(&folder, "test *.tmol").stderr,
        "error: no file matches `*.tmol`\n"
    );
    assert!(
        run(&folder, "test manor.transcript")
            .stderr
            .contains("`advent test manor.toml manor.transcript`")
    );
}

#[test]
fn included_files_and_those_of_other_programs_are_skipped() {
    let folder = two_worlds();
    edit(
        &folder,
        "castle.toml",
        "[world]",
        "[world]\ninclude = ['attic.toml', 'castle.more.toml']",
    );
    for (name, text) in [
        ("attic.toml", "[rooms.attic]"),
        ("castle.more.toml", ""),
        ("taplo.toml", "[formatting]"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let skipped = "skipped attic.toml: it is part of castle.toml\nskipped castle.more.toml: it is part of castle.toml\n\
                   skipped taplo.toml: it is not a world's main file\n";
    let all = run(&folder, "test *.toml");
    assert_eq!(
        (all.status, all.stdout),
        (Some(0), format!("{skipped}{BOTH_PASS}"))
    );
    assert_eq!(run(&folder, "test attic.toml taplo.toml").status, Some(1));
}

#[test]
fn a_broken_world_fails_the_run_and_the_rest_are_still_tested() {
    for mistake in ["[wrold]", "[world", "[world]\ncolour = 1"] {
        let folder = two_worlds();
        edit(&folder, "castle.toml", "[world]", mistake);
        let run = run(&folder, "test *.toml");
        let expected = "FAILED  castle.toml\nok      manor.transcript\n\
                        1 transcript: 1 passed, 0 failed. 1 world could not be tested.\n";
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), expected));
        assert!(run.stderr.contains("castle.toml:"), "{run:?}");
    }
}

#[test]
fn an_authors_world_wins_over_a_bundled_one_of_its_name() {
    for (made, named) in [("doors", "doors"), ("doors", "DOORS"), ("Doors", "doors")] {
        let folder = tempfile::tempdir().unwrap();
        run(&folder, &format!("new {made}"));
        assert!(
            run(&folder, &format!("check {named}"))
                .stdout
                .starts_with("Doors: 3 rooms, 3 things, 1 rule.")
        );
        assert!(
            run(&folder, named)
                .stdout
                .starts_with("It is starting to rain")
        );
    }
}

#[test]
fn an_included_file_does_not_hide_a_bundled_world() {
    let folder = tempfile::tempdir().unwrap();
    let bundled = run(&folder, "check doors").stdout;
    fs::write(folder.path().join("doors.toml"), "[doors.gate]").unwrap();
    let run = run(&folder, "check doors");
    assert_eq!(run.stdout, bundled);
    assert_eq!(
        run.stderr,
        "note: `doors.toml` is not a world's main file, so this is the bundled `doors`\n"
    );
}
