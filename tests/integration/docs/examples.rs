//! Runs every example in the README and `docs/`, and follows every link.
//!
//! The words after a code fence say what a block is:
//!
//! | Fence | The block is |
//! |---|---|
//! | `toml` | a whole world, which must load with no warning but those that the page shows |
//! | `toml file=PATH` | the same, and a copy of that file |
//! | `toml new` | all that follows the `id` line in a world that `advent new` wrote |
//! | `toml step` | tables for the world so far: each replaces the one with its heading, or else is added |
//! | `toml whole` | the world that `toml new` and the steps have built, without its `id` line |
//! | `toml mistake` | a step that must fail, and is then taken back |
//! | `text error` | what `advent check` says to that mistake |
//! | `transcript` | a game of the world so far, from its opening |
//! | `transcript continued` | more of the last game, whose commands are first typed again |
//! | `json play=COMMAND` | the line that `--json` gives for that first command |
//! | `python` | a program that must succeed, with the world so far in `game.toml` |
//!
//! An SVG picture is the map of the world so far. `ADVENT_BLESS=1` rewrites the copies, replies, errors and maps.
//! `ADVENT_PAGES=guide,kinds` runs the examples of those pages only.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::tables::is_blessing;
use crate::common::{PNG, Run, advent_in, folder_with};
use serde_json::Value;

const TOP: &str = env!("CARGO_MANIFEST_DIR");

fn read(path: &Path) -> String {
    fs::read_to_string(path)
        .unwrap_or_default()
        .replace("\r\n", "\n")
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(TOP).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    docs.chain([Path::new(TOP).join("README.md")]).collect()
}

enum Part<'p> {
    Prose(&'p str),
    Block { fence: &'p str, body: Range<usize> },
}

/// A page's lines of prose and its code blocks, each with its line number.
fn parts(page: &str) -> Vec<(usize, Part<'_>)> {
    let (mut parts, mut open, mut offset) = (Vec::new(), None, 0);
    for (number, line) in (1..).zip(page.split_inclusive('\n')) {
        match (line.strip_prefix("```"), open) {
            (Some(fence), None) => open = Some((number, fence.trim(), offset + line.len())),
            (Some(_), Some((first, fence, start))) => {
                parts.push((
                    first,
                    Part::Block {
                        fence,
                        body: start..offset,
                    },
                ));
                open = None;
            }
            (None, None) => parts.push((number, Part::Prose(line.trim_end()))),
            (None, Some(_)) => {}
        }
        offset += line.len();
    }
    assert!(open.is_none(), "a code block is never closed: {open:?}");
    parts
}

/// The targets of a line's links and pictures.
fn links(line: &str) -> Vec<String> {
    let outside_code: String = line.split('`').step_by(2).collect();
    let targets = outside_code
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split_once(')'));
    targets
        .map(|(target, _)| target.to_owned())
        .filter(|target| !target.contains("://"))
        .collect()
}

fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&c| c.is_alphanumeric() || "-_ ".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let headings = parts(page).into_iter().filter_map(|(_, part)| match part {
        Part::Prose(line) if line.starts_with('#') => Some(line),
        _ => None,
    });
    headings.map(anchor).collect()
}

fn tables(toml: &str) -> Vec<String> {
    let mut tables: Vec<String> = Vec::new();
    for line in toml.split_inclusive('\n') {
        match tables.last_mut() {
            Some(table) if !line.starts_with('[') => table.push_str(line),
            _ => tables.push(line.into()),
        }
    }
    tables
        .iter()
        .map(|table| format!("{}\n", table.trim_end()))
        .collect()
}

fn with_step(world: &str, step: &str) -> String {
    let mut all = tables(world);
    for table in tables(step) {
        match all
            .iter()
            .position(|old| !table.starts_with("[[") && old.lines().next() == table.lines().next())
        {
            Some(index) => all[index] = table,
            None => all.push(table),
        }
    }
    all.join("\n")
}

/// What `advent new` writes, down to the end of the `id` line.
fn top_of_new_world() -> String {
    let folder = tempfile::tempdir().unwrap();
    advent_in(folder.path(), &["new", "game"], b"");
    let world = read(&folder.path().join("game.toml"));
    let (above, rest) = world.split_once("\nid = ").unwrap();
    format!("{above}\nid = {}\n", rest.lines().next().unwrap())
}

/// Someone who works through a page, in a folder of their own that has one image.
struct Reader {
    folder: tempfile::TempDir,
    page: String,
    world: String,
    /// The commands of the last game, as a transcript that takes any reply.
    played: String,
    /// What the last mistake gave, until the page has shown it.
    error: Option<String>,
}

impl Reader {
    fn new(page: &str) -> Self {
        let folder = folder_with(&[("art/cove.png", PNG)]);
        Reader {
            folder,
            page: page.into(),
            world: String::new(),
            played: String::new(),
            error: None,
        }
    }

    fn advent(&self, world: &str, arguments: &[&str], input: &str) -> Run {
        fs::write(self.folder.path().join("game.toml"), world).unwrap();
        advent_in(self.folder.path(), arguments, input.as_bytes())
    }

    /// Runs a block, and gives what it should hold.
    fn block(&mut self, fence: &str, body: &str) -> Result<String, String> {
        match fence.split([' ', '=']).collect::<Vec<_>>()[..] {
            ["toml"] => self.adopt(body.into())?,
            ["toml", "new"] => self.adopt(top_of_new_world() + body)?,
            ["toml", "step"] => self.adopt(with_step(&self.world, body))?,
            ["toml", "file", path] => {
                return self
                    .adopt(read(&Path::new(TOP).join(path)))
                    .map(|()| self.world.clone());
            }
            ["toml", "whole"] => return self.whole_world(),
            ["toml", "mistake"] => self.make_mistake(body)?,
            ["text", "error"] => {
                return self
                    .error
                    .take()
                    .ok_or("no mistake comes before this error".into());
            }
            ["transcript"] => return self.replay(String::new(), body),
            ["transcript", "continued"] => return self.replay(self.played.clone(), body),
            ["json", "play", ref words @ ..] => return self.json(&words.join(" "), body),
            ["python"] => self.python(body)?,
            ["toml" | "transcript", ..] => return Err(format!("`{fence}` is no known fence")),
            _ => {}
        }
        Ok(body.into())
    }

    fn adopt(&mut self, world: String) -> Result<(), String> {
        self.world = world;
        let run = self.advent(&self.world, &["check", "game.toml"], "");
        let is_shown = run
            .stderr
            .lines()
            .filter(|line| line.starts_with("warning"))
            .all(|line| self.page.contains(line));
        if run.status == Some(0) && is_shown {
            Ok(())
        } else {
            Err(run.stderr)
        }
    }

    /// The world so far, less the comments and the `id` that `advent new` put at its top.
    fn whole_world(&mut self) -> Result<String, String> {
        let (_, below_id) = self
            .world
            .split_once("\nid = ")
            .and_then(|(_, rest)| rest.split_once('\n'))
            .ok_or("no `toml new` comes before this whole world")?;
        self.adopt(format!("[world]\n{below_id}"))?;
        Ok(self.world.clone())
    }

    fn make_mistake(&mut self, step: &str) -> Result<(), String> {
        let run = self.advent(&with_step(&self.world, step), &["check", "game.toml"], "");
        self.error = Some(format!("{}\n", run.stderr.trim_end()));
        if run.status == Some(1) {
            Ok(())
        } else {
            Err("this mistake is no error".into())
        }
    }

    fn replay(&mut self, earlier: String, body: &str) -> Result<String, String> {
        let path = self.folder.path().join("game.transcript");
        fs::write(&path, format!("{earlier}{body}")).unwrap();
        let inputs = body.lines().filter(|line| line.starts_with(['>', '%']));
        let inputs = inputs.map(|line| {
            format!(
                "{line}\n{}",
                if line.starts_with('>') { "...\n" } else { "" }
            )
        });
        self.played = if earlier.is_empty() {
            "...\n".into()
        } else {
            earlier.clone()
        };
        self.played.extend(inputs);

        let arguments = ["test", "game.toml", "--bless"];
        let run = self.advent(
            &self.world,
            &arguments[..2 + usize::from(is_blessing())],
            "",
        );
        if run.status != Some(0) {
            return Err(run.stdout + &run.stderr);
        }
        let now = read(&path);
        let skipped = earlier.lines().filter(|line| line.starts_with('>')).count();
        let start = now
            .match_indices("\n>")
            .nth(skipped)
            .filter(|_| !earlier.is_empty())
            .map_or(0, |(at, _)| at + 1);
        Ok(if run.stdout.contains("blessed") {
            now[start..].trim_start_matches("% seed 0\n")
        } else {
            body
        }
        .into())
    }

    fn json(&self, command: &str, body: &str) -> Result<String, String> {
        let run = self.advent(
            &self.world,
            &["game.toml", "--json", "--seed", "0"],
            command,
        );
        let line = run.stdout.lines().nth(1).ok_or(run.stderr)?;
        let is_same = serde_json::from_str::<Value>(body).ok() == serde_json::from_str(line).ok();
        Ok(if is_same {
            body.into()
        } else {
            format!("{line}\n")
        })
    }

    fn python(&self, program: &str) -> Result<(), String> {
        if !Command::new("python3")
            .arg("--version")
            .output()
            .is_ok_and(|output| output.status.success())
        {
            eprintln!("There is no python3, so a Python example was not run.");
            return Ok(());
        }
        let beside = Path::new(env!("CARGO_BIN_EXE_advent")).with_file_name("");
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([beside].into_iter().chain(std::env::split_paths(&others)))
            .unwrap();
        let mut python = Command::new("python3");
        let output = python
            .args(["-c", program])
            .env("PATH", path)
            .current_dir(self.folder.path())
            .output()
            .unwrap();
        if output.status.success() {
            Ok(())
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into())
        }
    }

    fn map(&self, picture: &Path) -> Result<(), String> {
        self.advent(&self.world, &["map", "game.toml", "-o", "game.svg"], "");
        let drawn = read(&self.folder.path().join("game.svg"));
        if is_blessing() {
            fs::write(picture, &drawn).unwrap();
        }
        if !drawn.is_empty() && read(picture) == drawn {
            Ok(())
        } else {
            Err("this map is stale".into())
        }
    }
}

/// Works through one page, and lists what is wrong with it.
fn run_examples(path: &Path) -> Vec<String> {
    let page = read(path);
    let (mut reader, mut faults, mut stale) = (Reader::new(&page), Vec::new(), Vec::new());
    for (line, part) in parts(&page) {
        let result = match part {
            Part::Prose(text) => links(text)
                .iter()
                .filter(|target| target.ends_with(".svg"))
                .try_for_each(|target| reader.map(&path.with_file_name(target))),
            Part::Block { fence, body } => match reader.block(fence, &page[body.clone()]) {
                Ok(wanted) if wanted != page[body.clone()] && !is_blessing() => {
                    Err(format!("should be:\n{wanted}"))
                }
                result => result.map(|wanted| stale.push((body, wanted))),
            },
        };
        faults.extend(
            result
                .err()
                .map(|fault| format!("{}:{line}: {fault}", path.display())),
        );
    }
    faults.extend(
        reader
            .error
            .map(|error| format!("{}: this error is never shown:\n{error}", path.display())),
    );
    let mut fresh = page.clone();
    stale
        .into_iter()
        .rev()
        .for_each(|(body, wanted)| fresh.replace_range(body, &wanted));
    if fresh != page {
        fs::write(path, fresh).unwrap();
    }
    faults
}

#[test]
fn every_example_runs() {
    let mut pages = pages();
    if let Ok(names) = std::env::var("ADVENT_PAGES") {
        pages.retain(|path| {
            names
                .split(',')
                .any(|name| path.file_stem().unwrap() == name)
        });
        assert_eq!(
            pages.len(),
            names.split(',').count(),
            "a page of {names} is missing"
        );
    }
    let faults: Vec<String> = pages.iter().flat_map(|path| run_examples(path)).collect();
    assert!(
        faults.is_empty(),
        "{}\nIf the game is right, run this test with ADVENT_BLESS=1.",
        faults.join("\n")
    );
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for path in pages() {
        for (line, part) in parts(&read(&path)) {
            let Part::Prose(text) = part else { continue };
            for link in links(text) {
                let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
                let target = if file.is_empty() {
                    path.clone()
                } else {
                    path.with_file_name(file)
                };
                if !target.exists()
                    || !anchor.is_empty() && !anchors(&read(&target)).contains(&anchor.into())
                {
                    broken.push(format!("{}:{line}: {link}", path.display()));
                }
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}

#[test]
fn a_wrong_example_is_caught() {
    let world = "[world]\ntitle = \"Hall\"\nstart = \"hall\"\n[rooms.hall]\n";
    let mut reader = Reader::new("");
    assert!(reader.block("toml", world).is_ok());
    assert!(is_blessing() || reader.block("transcript", "Cellar\n").is_err());
    assert!(
        reader
            .block("toml mistake", "[rooms.hall]\nname = \"Fine\"\n")
            .is_err()
    );
    assert!(
        reader
            .block("toml step", "[rooms.with_no_way_in]\n")
            .is_err()
    );
}

#[test]
fn a_whole_file_is_what_the_steps_have_built() {
    let top = "title = \"Hall\"\nstart = \"hall\"\n\n[rooms.hall]\n";
    let mut reader = Reader::new("");
    assert!(reader.block("toml whole", top).is_err());
    reader.block("toml new", top).unwrap();
    reader
        .block("toml step", "[rooms.hall]\nname = \"Lobby\"\n")
        .unwrap();
    assert_eq!(
        reader.block("toml whole", top).unwrap(),
        format!("[world]\n{top}name = \"Lobby\"\n")
    );
}
