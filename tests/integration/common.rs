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

    /// Plays a line after which a question is open.
    #[track_caller]
    pub fn asks(&mut self, line: &str, reply: &str) -> &mut Self {
        self.expect(line, Outcome::Question, reply)
    }

    #[track_caller]
    pub fn misreads(&mut self, line: &str, reply: &str) -> &mut Self {
        self.expect(line, Outcome::NotUnderstood, reply)
    }

    /// Where a thing is, by the game's save. There is none if it has not moved.
    pub fn place_of(&self, id: &str) -> Option<String> {
        self.saved()["entities"][id]["in"]
            .as_str()
            .map(String::from)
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
    let others =
        "new check test solve map export lsp schema completions help -h --help -V --version";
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

/// The names and texts of the world's files in an exported page.
pub fn files_in_page(page: &str) -> Value {
    let (_, rest) = page.split_once("id=\"world\" data-z85=\"").unwrap();
    let (digits, _) = rest.split_once('"').unwrap();
    let gzipped = z85::decode(digits.replace('~', "&")).unwrap();
    serde_json::from_reader(flate2::read::GzDecoder::new(&gzipped[..])).unwrap()
}

/// The start of a PNG file, which is as much as a world's loader looks at.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

/// A new folder that holds these files, each by its path.
pub fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}
