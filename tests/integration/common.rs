//! What the test files share: playing a world through the library, and running the real binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use advent::{Game, Outcome, World};
use serde_json::Value;

/// Loads a world. One with no `[world]` table gets a title, and starts in `hall`.
pub fn load(text: &str) -> Result<World, advent::LoadError> {
    let header = if text.contains("[world]") {
        ""
    } else {
        "\n[world]\ntitle = \"Test\"\nstart = \"hall\"\n"
    };
    World::from_text("test.toml", &format!("{text}{header}"))
}

/// The main file of a bundled world. It is read as the test runs, so that an edit to it recompiles nothing.
pub fn bundled_world(name: &str) -> String {
    let path = format!("{}/worlds/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

/// A game in play, with what it last said.
pub struct Play {
    pub game: Game,
    pub said: String,
}

pub fn play(text: &str) -> Play {
    play_seeded(&load(text).unwrap_or_else(|error| panic!("{error}")), 0)
}

pub fn play_seeded(world: &World, seed: u64) -> Play {
    let (game, opening) = Game::new(world, seed);
    Play {
        game,
        said: opening.text(),
    }
}

impl Play {
    /// Plays `line`, and checks its outcome and its whole reply.
    #[track_caller]
    pub fn expect(&mut self, line: &str, outcome: Outcome, reply: &str) -> &mut Self {
        let actual = self.game.step(line);
        self.said = actual.text();
        assert_eq!(
            (actual.outcome(), self.said.as_str()),
            (outcome, reply),
            "after {line:?}"
        );
        self
    }

    #[track_caller]
    pub fn does(&mut self, line: &str, reply: &str) -> &mut Self {
        self.expect(line, Outcome::Done, reply)
    }

    #[track_caller]
    pub fn refuses(&mut self, line: &str, reply: &str) -> &mut Self {
        self.expect(line, Outcome::Refused, reply)
    }

    /// Plays lines that must each be carried out, whatever they say.
    #[track_caller]
    pub fn after(&mut self, lines: &[&str]) -> &mut Self {
        for line in lines {
            let reply = self.game.step(line);
            self.said = reply.text();
            assert_eq!(
                reply.outcome(),
                Outcome::Done,
                "after {line:?}: {}",
                self.said
            );
        }
        self
    }

    /// The game's save, which holds what differs from the start.
    pub fn saved(&self) -> Value {
        serde_json::from_str(&self.game.save()).unwrap()
    }
}

/// What a run of the binary left behind.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// Runs `advent` at the top of the project, with `input` piped in.
pub fn advent(arguments: &[&str], input: &str) -> Run {
    advent_in(
        Path::new(env!("CARGO_MANIFEST_DIR")),
        arguments,
        input.as_bytes(),
    )
}

fn plays_with_the_usual_saves(arguments: &[&str]) -> bool {
    let others = "new check test solve map export schema completions help -h --help -V --version";
    let is_play = arguments
        .first()
        .is_some_and(|first| !others.split(' ').any(|other| other == *first));
    is_play && !arguments.contains(&"--save-dir")
}

/// Runs `advent` in `folder`. Its data folder is one that is thrown away.
pub fn advent_in(folder: &Path, arguments: &[&str], input: &[u8]) -> Run {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_advent"));
    command
        .args(arguments)
        .current_dir(folder)
        .env("HOME", home.path())
        .env("XDG_DATA_HOME", home.path());
    // Windows finds its data folder without the environment.
    if cfg!(windows) && plays_with_the_usual_saves(arguments) {
        command.arg("--save-dir").arg(home.path());
    }
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The game may end before it has read everything.
        scope.spawn(move || pipe.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
