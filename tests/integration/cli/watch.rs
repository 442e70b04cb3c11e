//! `--watch` through pipes: reloading, and the author's commands.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::common::{PNG, advent};
use serde_json::Value;
use tempfile::TempDir;

const WORLD: &str = r#"world = { title = "Test", start = "hall", include = "part.toml" }
vars = { oil = { start = 2, max = 9 }, motto = "Go", pet = { thing = "lamp" } }
rooms.hall.description = "Bare."
items.lamp = { in = "attic", props.wet = false }
rules = [
  { on = "jump", when = "oil > 5", say = "High." },
  { on = "jump", once = true, say = "Low." },
]
events = [{ when = "lamp.wet", say = "Drip." }]
"#;

pub struct Watch {
    folder: TempDir,
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Watch {
    fn start() -> Watch {
        Watch::of(WORLD)
    }

    pub fn of(world: &str) -> Watch {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.toml"), world).unwrap();
        fs::write(folder.path().join("part.toml"), "rooms.attic = {}").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_advent"));
        command
            .args(["game.toml", "--watch", "--json", "--save-dir", "saves"])
            .current_dir(&folder);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        replies.next().unwrap().unwrap();
        Watch {
            folder,
            child,
            replies,
        }
    }

    pub fn save(&mut self, name: &str, text: &str) -> &mut Self {
        fs::write(self.folder.path().join(name), text).unwrap();
        self
    }

    pub fn send(&mut self, line: &str) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        serde_json::from_str(&self.replies.next().unwrap().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn says(&mut self, line: &str, text: &str) -> &mut Self {
        assert_eq!(self.send(line)["text"], text, "after {line:?}");
        self
    }

    /// Ends the game, and gives its standard error.
    pub fn errors(self) -> String {
        String::from_utf8(self.child.wait_with_output().unwrap().stderr).unwrap()
    }
}

#[test]
fn a_reload_keeps_the_state() {
    let mut watch = Watch::start();
    watch
        .says("/fetch lamp", "Fetched.")
        .says("/set oil 7", "oil = 7")
        .says("jump", "High.");
    watch
        .save("game.toml", &WORLD.replace("High.", "Very high."))
        .says("jump", "[Reloaded.]\nVery high.");
    let now = watch.send("wait");
    assert_eq!(
        [
            &now["turns"],
            &now["inventory"]["lamp"],
            &now["vars"]["oil"]
        ],
        [3, 1, 7]
    );
    assert_eq!(watch.errors(), "");
}

#[test]
fn an_error_keeps_the_old_world_until_it_is_mended() {
    let mut watch = Watch::start();
    watch.save("game.toml", "[world").says(
        "jump",
        "[The world has an error, so the old one is still in play.]\nLow.",
    );
    watch.says("look", "Hall\nBare.");
    watch
        .save("game.toml", &WORLD.replace("Bare.", "Painted."))
        .says("", "[Reloaded.]\n\nHall\nPainted.");
    assert!(watch.errors().contains("--> game.toml:1:"));
}

#[test]
fn included_files_are_watched_even_before_they_exist() {
    let mut watch = Watch::start();
    watch
        .says("/jump attic", "Attic\nYou can see a lamp here.")
        .says("take lamp", "Taken.");
    watch
        .save("part.toml", "rooms.attic.description = 'Dusty.'")
        .says("", "[Reloaded.]\n\nAttic\nDusty.");
    assert_eq!(
        watch
            .save("part.toml", "world.include = 'more.toml'")
            .send("")["outcome"],
        "refused"
    );
    watch
        .save("more.toml", "rooms.attic.description = 'Swept.'")
        .says("", "[Reloaded.]\n\nAttic\nSwept.");
    assert!(watch.errors().contains("more.toml"));
}

#[test]
fn values_are_shown_and_set_without_a_turn_and_can_be_undone() {
    let mut watch = Watch::start();
    watch.says(
        "/show",
        "oil = 2\nmotto = \"Go\"\npet = \"lamp\"\nscore = 0",
    );
    watch
        .says("/set oil = 50", "oil = 9")
        .says("/set motto \"On we go\"", "motto = \"On we go\"");
    watch
        .says("/set pet attic", "pet = \"attic\"")
        .says("/set lamp.wet true", "lamp.wet = true");
    watch.says(
        "/show lamp",
        "lamp is in attic\ntrue of it: item\nlamp.wet = true",
    );
    assert_eq!(watch.send("undo")["turns"], 0);
    watch.says("/show lamp.wet", "lamp.wet = false");
    assert_eq!(watch.send("/set pet nowhere")["outcome"], "done");
    assert_eq!(watch.errors(), "");
}

#[test]
fn a_slip_in_an_authors_command_is_explained() {
    let mut watch = Watch::start();
    watch
        .says("/jump", "Give a room's id, as in `/jump cellar`.")
        .says(
            "/jump atic",
            "There is no room with the id `atic`; did you mean `attic`?",
        )
        .says("/fetch hall", "There is no thing with the id `hall`.")
        .says("/set oil", "Give an id and a value, as in `/set score 3`.")
        .says("/set oil lots", "`oil` must be a number.")
        .says(
            "/set lamp 1",
            "`lamp` is not a var; name a prop, as `lamp.PROP`.",
        )
        .says("/set health 3", "The player has no health in this world.")
        .says("/set lamp.health 3", "`lamp` has no health.");
    assert_eq!(watch.send("/nonsense")["text"], watch.send("/help")["text"]);
    assert_eq!(watch.errors(), "");
}

#[test]
fn a_trace_says_why_each_rule_did_or_did_not_fire() {
    let mut watch = Watch::start();
    watch.says("/trace", "Tracing is on.").says(
        "jump",
        "[game.toml:6:3 rule on jump: no, its `when` is false]\n[game.toml:7:3 rule on jump: fires]\n\
         [game.toml:9:11 event: no, its `when` is false]\nLow.",
    );
    watch.save("part.toml", "rooms.attic.dark = true");
    assert!(
        watch.send("jump")["text"]
            .as_str()
            .unwrap()
            .contains("7:3 rule on jump: no, it has fired `once` already")
    );
    watch
        .says("/trace", "Tracing is off.")
        .says("look", "Hall\nBare.");
    assert_eq!(watch.errors(), "");
}

#[test]
fn a_player_has_no_authors_commands_and_a_bundled_world_cannot_be_watched() {
    assert_eq!(
        advent(&["cloak", "--json"], "/jump bar\n").json_lines()[1]["room"],
        "foyer"
    );
    let run = advent(&["cloak", "--watch"], "");
    assert!(
        run.status == Some(1) && run.stderr.contains("a bundled world cannot change"),
        "{run:?}"
    );
}

#[test]
fn saves_follow_a_change_of_title() {
    let mut watch = Watch::start();
    watch
        .says("/set oil 7", "oil = 7")
        .says("save early", "Saved as \"early\".");
    watch
        .save("game.toml", &WORLD.replace("Test", "Trial"))
        .says("save late", "[Reloaded.]\nSaved as \"late\".");
    let input = b"saves\nrestore early\n";
    let run = crate::common::advent_in(
        watch.folder.path(),
        &["game.toml", "--json", "--save-dir", "saves"],
        input,
    );
    let lines = run.json_lines();
    assert_eq!(lines[1]["text"], "Saves: early and late.");
    assert_eq!(lines[2]["vars"]["oil"], 7);
}

#[test]
fn an_image_is_watched_even_while_it_is_missing() {
    let mut watch = Watch::start();
    let image = watch.folder.path().join("a.png");
    let part = "rooms.attic = {}\npictures.a = { file = 'a.png', alt = 'A.' }";
    watch.save("part.toml", part).send("jump");
    for bytes in [PNG, &PNG.repeat(2)] {
        fs::write(&image, bytes).unwrap();
        watch.says("wait", "[Reloaded.]\nTime passes.");
    }
    assert!(watch.errors().contains("cannot read `a.png`"));
}
