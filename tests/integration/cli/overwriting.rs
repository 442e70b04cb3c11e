//! No command destroys an author's file.

use std::fs;
use std::path::PathBuf;

use crate::common::{Run, advent_in};

const WORLD: &str = include_str!("../../fixtures/written/hall.toml");
const STALE: &str = "% seed 0\nCellar\n";
const SOLVE: &str = "solve hall.toml --transcripts .";
const SOLVED: &str = "hall.solved-win.transcript";

/// Each command that replaces a file, with that file's name and contents that it may replace.
const WRITERS: [(&str, &str, &str); 6] = [
    (
        "map hall.toml -o out.svg",
        "out.svg",
        include_str!("../../fixtures/written/hall.svg"),
    ),
    (
        "map hall.toml -o out.dot",
        "out.dot",
        include_str!("../../fixtures/written/hall.dot"),
    ),
    (
        "export hall.toml -o out.html",
        "out.html",
        include_str!("../../fixtures/written/hall.html"),
    ),
    (
        SOLVE,
        SOLVED,
        include_str!("../../fixtures/written/hall.solved-win.transcript"),
    ),
    ("test hall.toml --bless", "hall.transcript", STALE),
    (
        "schema -o out.json",
        "out.json",
        "{\n  \"title\": \"advent world\"\n}\n",
    ),
];

struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder with a world whose every product differs from the fixtures.
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("hall.toml", WORLD.replace("yard", "garden"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, command: &str) -> Run {
        advent_in(self.0.path(), &command.split(' ').collect::<Vec<_>>(), b"")
    }

    #[track_caller]
    fn succeeds(&self, command: &str) -> Run {
        let run = self.run(command);
        assert_eq!(run.status, Some(0), "{command}: {run:?}");
        run
    }

    /// Checks that `command` fails for `reason`, and leaves the file `name` alone.
    #[track_caller]
    fn spares(&self, command: &str, name: &str, reason: &str) {
        let before = fs::read(self.path(name)).unwrap();
        let run = self.run(command);
        assert!(
            run.status == Some(1) && run.stderr.contains(reason),
            "{command}: {run:?}"
        );
        assert_eq!(fs::read(self.path(name)).unwrap(), before, "{command}");
    }
}

#[test]
fn a_command_replaces_what_it_or_the_first_release_wrote() {
    for (command, name, earlier) in WRITERS {
        let from_powershell = format!("\u{feff}{}", earlier.replace('\n', "\r\n"));
        let from_powershell: Vec<u8> = from_powershell
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [earlier.as_bytes(), &from_powershell, b""] {
            let folder = Folder::new();
            folder.write(name, bytes);
            folder.succeeds(command);
            assert_ne!(fs::read(folder.path(name)).unwrap(), bytes, "{command}");
            folder.succeeds(command);
        }
    }
}

#[test]
fn no_command_replaces_a_world_or_a_binary_file_whatever_its_name() {
    for (command, name, _) in WRITERS {
        for contents in [WORLD.as_bytes(), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"] {
            let folder = Folder::new();
            folder.write(name, contents);
            folder.spares(command, name, "left as it is");
        }
    }
}

#[test]
fn an_authors_own_picture_graph_or_page_is_spared() {
    let own = [
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\" height=\"9\"><circle r=\"4\"/></svg>\n",
        "digraph \"Plot\" {\n  node [shape=box];\n  key -> door;\n}\n",
        "<!doctype html>\n<html lang=\"en\"><title>My games</title><div id=\"world\"></div></html>\n",
    ];
    for ((command, name, _), contents) in WRITERS.into_iter().zip(own) {
        let folder = Folder::new();
        folder.write(name, contents);
        folder.spares(command, name, "choose another name");
    }
}

#[test]
fn a_read_only_file_is_spared() {
    for (command, name, earlier) in WRITERS {
        let folder = Folder::new();
        folder.write(name, earlier);
        let mut permissions = folder.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(name), permissions).unwrap();
        folder.spares(command, name, "it is read-only");
    }
}

#[test]
fn bless_spares_what_is_no_transcript_and_is_not_advised_for_it() {
    let files = [
        ("notes.txt", "Ideas for the cellar.\n"),
        ("README.md", "# Hall\n\n> north\n...\n\nHave fun.\n"),
        ("quotes.md", "> To be\nor not\n"),
        ("game.json", "{\"format\": 1}\n"),
        ("Makefile", ""),
    ];
    for (name, contents) in files {
        let folder = Folder::new();
        folder.write(name, contents);
        assert!(
            !folder
                .run(&format!("test hall.toml {name}"))
                .stdout
                .contains("--bless"),
            "{name}"
        );
        folder.spares(
            &format!("test hall.toml {name} --bless"),
            name,
            "does not look like a transcript",
        );
    }
}

#[test]
fn bless_takes_a_transcript_of_any_name() {
    for (name, contents) in [
        ("a.txt", STALE),
        ("a.toml", STALE),
        ("a.log", "Hall\n> n\nNo.\n"),
        ("a", "> n\n> undo\n"),
    ] {
        let folder = Folder::new();
        folder.write(name, contents);
        assert!(
            folder
                .succeeds(&format!("test hall.toml {name} --bless"))
                .stdout
                .starts_with("blessed")
        );
        folder.succeeds(&format!("test hall.toml {name}"));
    }
}

#[test]
fn bless_spares_the_transcript_of_another_world() {
    let folder = Folder::new();
    folder.succeeds("new manor");
    folder.spares(
        "test hall.toml manor.transcript --bless",
        "manor.transcript",
        "a transcript of `manor.toml`",
    );
}

#[test]
fn a_recording_replaces_nothing() {
    Folder::new().spares(
        "hall.toml --record hall.toml",
        "hall.toml",
        "exists already",
    );
}

#[test]
fn the_solver_spares_a_transcript_that_was_edited() {
    let edits: [fn(String) -> String; 4] = [
        |text| text + "% Mine.\n",
        |text| text + "\n> undo\n",
        |text| text.replace("\nHall\n", "\n...\n"),
        |text| text.replace("% seed 0", "% seed 1"),
    ];
    for edit in edits {
        let folder = Folder::new();
        folder.succeeds(SOLVE);
        folder.write(SOLVED, edit(folder.read(SOLVED)));
        folder.spares(SOLVE, SOLVED, "not as the solver wrote it");
        folder.run("test hall.toml --bless");
        folder.spares(SOLVE, SOLVED, "not as the solver wrote it");
    }
}

#[test]
fn the_solver_replaces_its_own_transcript_after_a_blessing_or_a_change_of_line_ends() {
    let folder = Folder::new();
    folder.succeeds(SOLVE);
    folder.write(SOLVED, folder.read(SOLVED).replace('\n', "\r\n"));
    folder.write("hall.toml", WORLD);
    assert!(
        folder
            .succeeds("test hall.toml --bless")
            .stdout
            .starts_with("blessed")
    );
    folder.write("hall.toml", WORLD.replace("north", "east"));
    assert_eq!(
        folder.succeeds(SOLVE).stderr.trim_end(),
        format!("Wrote {}", PathBuf::from(".").join(SOLVED).display())
    );
    assert!(folder.read(SOLVED).contains("east"));
}

#[test]
fn the_solver_keeps_a_copy_of_a_transcript_that_has_no_checksum() {
    let folder = Folder::new();
    for (earlier, copy) in [(WRITERS[3].2, "bak"), (STALE, "2.bak")] {
        folder.write(SOLVED, earlier);
        assert!(
            folder
                .succeeds(SOLVE)
                .stderr
                .contains("kept the earlier one")
        );
        assert_eq!(folder.read(&format!("{SOLVED}.{copy}")), earlier);
    }
    folder.write(SOLVED, format!("{}% Mine.\n", WRITERS[3].2));
    folder.spares(SOLVE, SOLVED, "not as the solver wrote it");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
        for (command, name, earlier) in WRITERS {
            let folder = Folder::new();
            fs::create_dir(folder.path("real")).unwrap();
            folder.write("real/file", earlier);
            fs::set_permissions(folder.path("real/file"), PermissionsExt::from_mode(0o750))
                .unwrap();
            symlink("file", folder.path("real/link")).unwrap();
            symlink("real/link", folder.path(name)).unwrap();
            folder.succeeds(command);
            assert!(
                folder.path(name).is_symlink() && folder.path("real/link").is_symlink(),
                "{command}"
            );
            assert_ne!(folder.read("real/file"), earlier, "{command}");
            assert_eq!(
                folder
                    .path("real/file")
                    .metadata()
                    .unwrap()
                    .permissions()
                    .mode()
                    & 0o777,
                0o750,
                "{command}"
            );
        }
    }

    #[test]
    fn a_link_to_the_world_does_not_get_it_overwritten() {
        for (command, name, _) in WRITERS {
            let folder = Folder::new();
            symlink("hall.toml", folder.path(name)).unwrap();
            folder.spares(command, "hall.toml", "left as it is");
        }
    }

    #[test]
    fn a_link_to_nothing_gets_its_file_and_a_circle_or_a_pipe_is_refused() {
        let folder = Folder::new();
        symlink("later.svg", folder.path("link.svg")).unwrap();
        folder.succeeds("map hall.toml -o link.svg");
        assert!(folder.read("later.svg").starts_with("<svg"));
        symlink("round.svg", folder.path("round.svg")).unwrap();
        assert!(
            folder
                .run("map hall.toml -o round.svg")
                .stderr
                .contains("in a circle")
        );
        assert!(
            Command::new("mkfifo")
                .arg(folder.path("pipe.svg"))
                .status()
                .unwrap()
                .success()
        );
        assert!(
            folder
                .run("map hall.toml -o pipe.svg")
                .stderr
                .contains("not a regular file")
        );
    }

    /// Runs advent under a limit on the size of files. That stands in for a full disk, or without the trap for a kill.
    fn run_limited(folder: &Folder, trap: &str, blocks: u32, command: &str) {
        let script =
            format!("{trap}\nulimit -c 0; ulimit -f {blocks}; \"$0\" {command} </dev/null");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_advent")])
            .current_dir(&folder.0);
        assert!(!shell.output().unwrap().status.success(), "{command}");
    }

    #[test]
    fn a_full_disk_leaves_nothing_in_the_way_of_another_try() {
        // Eight blocks hold the world and its transcript, but not the schema.
        for (blocks, command) in [
            (0, "new a"),
            (1, "new a"),
            (8, "new a"),
            (0, "hall.toml --record a.transcript"),
        ] {
            let folder = Folder::new();
            run_limited(&folder, "trap '' XFSZ", blocks, command);
            assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1, "{command}");
            folder.succeeds(command);
        }
    }

    #[test]
    fn a_killed_write_spares_the_file_and_the_next_clears_up() {
        let (command, name, earlier) = WRITERS[2];
        let folder = Folder::new();
        folder.write(name, earlier);
        run_limited(&folder, "", 8, command);
        assert_eq!(
            (
                folder.read(name).as_str(),
                fs::read_dir(&folder.0).unwrap().count()
            ),
            (earlier, 3)
        );
        folder.succeeds(command);
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
    }
}
