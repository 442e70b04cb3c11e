//! `advent test` and `--record`.

use std::fs;

use crate::common::{Run, advent, advent_in, bundled_world};
use tempfile::TempDir;

const WORLD: &str = r#"world = { title = "Test", start = "hall" }
rooms.hall = { description = "A café.", exits.north = "yard" }
rooms.yard.exits.south = "hall"
[[rules]]
on = "jump"
do = 'if here == hall { say "Thud." } else { say "> % Splash." }'
"#;
const TRANSCRIPT: &str = "% seed 0\nHall\nA café.\n\n% A note.\n> jump\nThud.\n";

struct Folder(TempDir);

impl Folder {
    fn new(world: &str) -> Folder {
        Folder(tempfile::tempdir().unwrap()).with("game.toml", world)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn test(&self, options: &[&str]) -> Run {
        advent_in(
            self.0.path(),
            &[&["test", "game.toml"], options].concat(),
            b"",
        )
    }

    fn record(&self, input: &str) -> Run {
        advent_in(
            self.0.path(),
            &["game.toml", "--record", "game.transcript"],
            input.as_bytes(),
        )
    }

    #[track_caller]
    fn passes(&self) {
        let run = self.test(&[]);
        assert_eq!(
            (run.status, run.stdout.as_str()),
            (
                Some(0),
                "ok      game.transcript\n1 transcript: 1 passed, 0 failed.\n"
            )
        );
    }
}

#[test]
fn a_difference_is_shown_by_line_and_blessing_keeps_the_comments() {
    let folder = Folder::new(WORLD).with("game.transcript", TRANSCRIPT.replace("Thud", "Bump"));
    let run = folder.test(&[]);
    let expected = "FAILED  game.transcript: 1 different reply (- expected, + actual)\n  game.transcript:6: > jump\n  \
                    - Bump.\n  + Thud.\n\n\
                    1 transcript: 0 passed, 1 failed. If the game is right, accept its replies with --bless.\n";
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), expected));
    assert!(
        folder
            .test(&["--bless"])
            .stdout
            .starts_with("blessed game.transcript (1 reply changed)\n")
    );
    assert_eq!(folder.read("game.transcript"), TRANSCRIPT);
    folder.passes();
}

#[test]
fn three_dots_take_any_reply_and_outlive_a_blessing() {
    let folder = Folder::new(WORLD).with("game.transcript", "...\n> jump\n> n\n...");
    folder.test(&["--bless"]);
    assert_eq!(
        folder.read("game.transcript"),
        "...\n> jump\nThud.\n\n> n\n...\n"
    );
}

#[test]
fn a_blessing_changes_only_the_replies_and_keeps_the_line_ends() {
    let right = "% Before the seed.\n% seed 0\n\nHall\n%   Inside the opening.\nA café.\n% After it.\n\n\n\
                 % wait 1\n% Between two waits.\n% wait 0.50\n>jump  \n%Before a reply.\nThud.\n\n% At the end.\n";
    for (mark, end) in [("", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let right = format!("{mark}{}", right.replace('\n', end));
        let wrong = right
            .replace("Hall", "Room")
            .replace("café", "bar")
            .replace("Thud.", &format!("A{end}bump."));
        let folder = Folder::new(WORLD).with("game.transcript", wrong);
        folder.test(&["--bless"]);
        assert_eq!(folder.read("game.transcript"), right);
    }
}

#[test]
fn coverage_lists_what_is_never_reached_and_adds_up_over_transcripts() {
    let folder = Folder::new(WORLD).with("game.transcript", TRANSCRIPT);
    let report = folder.test(&["--coverage"]).stdout;
    for line in [
        "Coverage: 3 of 5 ",
        "  game.toml:3:7: room: rooms.yard",
        "  game.toml:6:44: branch: do = ",
    ] {
        assert!(report.contains(line), "{report}");
    }
    let folder = folder.with(
        "game.yard.transcript",
        "...\n> n\n...\n> jump\n\\> % Splash.",
    );
    let run = folder.test(&["--coverage"]);
    assert!(
        run.status == Some(0) && run.stdout.contains("Coverage: 5 of 5 "),
        "{run:?}"
    );
    assert!(
        folder
            .test(&["game.yard.transcript"])
            .stdout
            .ends_with("1 transcript: 1 passed, 0 failed.\n")
    );
}

#[test]
fn finding_none_fails_and_those_of_other_worlds_do_not_count() {
    let folder = Folder::new(WORLD)
        .with("games.transcript", "")
        .with("game.old.toml", "")
        .with("game.old.transcript", "");
    let run = folder.test(&[]);
    let expected = "error: there is no transcript to replay; make one with `advent game.toml --record game.transcript`\n";
    assert_eq!((run.status, run.stderr.as_str()), (Some(1), expected));
}

#[test]
fn a_malformed_transcript_fails_with_its_line_and_the_rest_still_run() {
    for (line, needs) in [
        ("seed x", "seed` needs a whole number"),
        ("wait -1", "wait` needs a number of seconds"),
    ] {
        let folder = Folder::new(WORLD)
            .with("game.a.transcript", format!("\n% {line}"))
            .with("game.transcript", TRANSCRIPT);
        let run = folder.test(&[]);
        assert_eq!(
            (run.status, run.stderr),
            (Some(1), format!("error: game.a.transcript:2: `% {needs}\n"))
        );
        assert_eq!(
            run.stdout,
            "ok      game.transcript\n2 transcripts: 1 passed, 1 failed.\n"
        );
    }
}

#[test]
fn a_fault_cannot_be_blessed() {
    let world = format!("{WORLD}[[events]]\ndo = 'score = 1 / score'");
    let folder = Folder::new(&world).with("game.transcript", TRANSCRIPT);
    let run = folder.test(&["--bless"]);
    assert!(
        run.status == Some(1)
            && run
                .stdout
                .contains("game.transcript:6: the world has a fault"),
        "{run:?}"
    );
    assert_eq!(folder.read("game.transcript"), TRANSCRIPT);
}

#[test]
fn a_transcript_passes_however_an_editor_saved_it() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{TRANSCRIPT}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let forms: [Vec<u8>; 8] = [
        format!("\u{feff}{TRANSCRIPT}").into(),
        TRANSCRIPT.replace('\n', "\r\n").into(),
        TRANSCRIPT.replace('\n', "\r").into(),
        TRANSCRIPT.replace('\n', " \t\n").into(),
        TRANSCRIPT.replace('é', "e\u{301}").into(),
        TRANSCRIPT.chars().map(|letter| letter as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    forms
        .into_iter()
        .for_each(|bytes| Folder::new(WORLD).with("game.transcript", bytes).passes());
}

#[test]
fn a_recording_keeps_its_luck_and_is_never_overwritten() {
    let folder = Folder::new(&format!(
        "{WORLD}[[events]]\nsay = '{{random(1, 1000000)}}'"
    ));
    assert_eq!(
        folder
            .record("n\njump\n\nsave\nrestore\nundo\n% x\n")
            .status,
        Some(0)
    );
    folder.passes();
    let (recorded, again) = (folder.read("game.transcript"), folder.record(""));
    assert!(recorded.contains("> jump\n\\> % Splash.\n"), "{recorded}");
    assert!(
        again.status == Some(1) && again.stderr.contains("exists already"),
        "{again:?}"
    );
    assert_eq!(folder.read("game.transcript"), recorded);
}

#[test]
fn a_recording_of_keys_keeps_its_timing() {
    let world = bundled_world("frodo").replace("riders_per_stage = 3", "riders_per_stage = 0");
    let folder = Folder::new(&world);
    folder.record(&"5".repeat(500));
    assert!(folder.read("game.transcript").contains("\n% wait 0."));
    folder.passes();
}

#[test]
fn every_bundled_world_has_no_warnings_and_transcripts_that_reach_all_its_rules() {
    let names = fs::read_dir("worlds")
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in names.filter_map(|name| name.strip_suffix(".toml").map(String::from)) {
        let run = advent(&["test", &name, "--coverage"], "");
        assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
        assert!(
            ![": rule: ", ": event: ", ": room: "]
                .iter()
                .any(|kind| run.stdout.contains(kind)),
            "{}",
            run.stdout
        );
        assert_eq!(advent(&["check", &name], "").stderr, "");
    }
}

#[test]
fn coverage_counts_what_a_kind_declares_once_and_each_loop_and_if_try() {
    let world = r#"world = { title = "Test", start = "hall" }
rooms.hall.details.floor = "Bare."
kinds.guard.topics = [{ words = "pay", say = "Poor." }]
npcs.sentry = { kind = "guard", in = "hall", copies = 3 }
items.box = { in = "hall", openable = true }
scripts.drill = { takes = ["n: number"], do = 'for i in 2 to n { say "Left." }' }
rules = [
  { on = "push guard", do = 'if try open box { run drill(1) } else { run drill(2) }' },
]
"#;
    let folder = Folder::new(world).with("game.transcript", "...\n> push sentry\n...");
    let report = folder.test(&["--coverage"]).stdout;
    let missed: Vec<&str> = report
        .lines()
        .filter(|line| line.starts_with("  "))
        .collect();
    assert!(report.contains("Coverage: 3 of 6 "), "{report}");
    assert_eq!(missed.len(), 3, "{report}");
    for (line, place) in missed
        .iter()
        .zip(["3:23: topic", "6:64: branch", "8:68: branch"])
    {
        assert!(line.contains(place), "{report}");
    }
    let rest = "...\n> open box\n...\n> push sentry\nLeft.\n> ask sentry about pay\nPoor.";
    let report = folder
        .with("game.rest.transcript", rest)
        .test(&["--coverage"])
        .stdout;
    assert!(report.contains("Coverage: 6 of 6 "), "{report}");
}

#[test]
fn coverage_counts_varying_text_once_it_is_shown() {
    let world = r#"world = { title = "Test", start = "hall" }
rooms.hall.description = "{first time}New.{end}"
items.stub = { in = "hall", copies = 2, description = "{one of}Wax.{or}Tallow.{end}" }
"#;
    let folder = Folder::new(world).with("game.transcript", "...");
    let report = folder.test(&["--coverage"]).stdout;
    assert!(report.contains("Coverage: 2 of 3 "), "{report}");
    assert!(report.contains("game.toml:3:57: varying text"), "{report}");
    let folder = folder.with("game.transcript", "...\n> x stub\n...");
    let report = folder.test(&["--coverage"]).stdout;
    assert!(report.contains("Coverage: 3 of 3 "), "{report}");
}
