//! What the studio can ask. An error is a sentence for the author, without its capital and its full stop.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Studio;
use super::overview::WorldView;
use super::play::{Exchange, Latest, Move, Player, Recording};
use super::project::{FileChange, from_base64};
use super::solving::{self, Solved};
use super::testing::{self, TestResult};
use crate::author;
use crate::export;
use crate::game::view::{Completion, Offer};
use crate::source::{self, decode};
use crate::web::requests::{Ask, Complete, ListOffers, requests};

requests! {
    Studio<'_>:
    "update" => Update,
    "lsp" => Lsp,
    "replay" => Replay,
    "move" => Move,
    "offer" => ListOffers,
    "complete" => Complete,
    "transcript" => Recording,
    "test" => RunTests,
    "solve" => Solve,
    "export" => Export,
    "library" => ReadLibrary,
    "decode" => Decode,
    "findMain" => FindMain,
    "include" => Include,
}

/// Brings the worker's copy of the project up to date.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Update {
    main: String,
    changes: Vec<FileChange>,
}

impl Ask<Studio<'_>> for Update {
    type Answer = ();

    fn answer(self, studio: &mut Studio) -> Result<(), String> {
        let project = &mut studio.worker.project;
        project.main = self.main;
        self.changes
            .into_iter()
            .try_for_each(|change| project.change(change))
    }
}

/// A message for the language server.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lsp {
    #[cfg_attr(test, ts(type = "object"))]
    message: Value,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LspMessages(#[cfg_attr(test, ts(type = "object[]"))] Vec<Value>);

impl Ask<Studio<'_>> for Lsp {
    type Answer = LspMessages;

    fn answer(self, Studio { worker, .. }: &mut Studio) -> Result<LspMessages, String> {
        Ok(LspMessages(
            worker.server.handle(self.message, &worker.project),
        ))
    }
}

/// Plays a game from its start. While the project has errors, it plays in the last world that had none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    game: Recording,
    /// Whether the last world was another project's.
    is_new_project: bool,
    /// The script and the styles of the player's frame.
    script: String,
    styles: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Replayed {
    has_errors: bool,
    world: WorldView,
    /// The page for the player's frame, unless it is the same as the last.
    page: Option<String>,
    /// The opening and each reply, but for the last of them.
    earlier: Vec<Exchange>,
    latest: Latest,
}

impl Ask<Studio<'_>> for Replay {
    type Answer = Option<Replayed>;

    fn answer(self, Studio { worker, .. }: &mut Studio) -> Result<Option<Replayed>, String> {
        let last = worker.player.take().filter(|_| !self.is_new_project);
        let current = worker.project.compile_for_play().ok();
        let has_errors = current.is_none();
        let Some(compiled) = current.or(last.map(|player| player.compiled)) else {
            return Ok(None);
        };
        let page = export::frame(&compiled.world, &compiled.files, &self.script, &self.styles);
        let is_same_page = std::mem::replace(&mut worker.frame, page.clone()) == page;
        let (player, mut earlier) = Player::replay(compiled, &self.game);
        let player = worker.player.insert(player);
        Ok(Some(Replayed {
            has_errors,
            world: WorldView::new(&player.compiled, player.game.view()),
            page: (!is_same_page).then_some(page),
            latest: player.latest(earlier.pop().unwrap_or_default()),
            earlier,
        }))
    }
}

fn player<'s>(studio: &'s mut Studio) -> Result<&'s mut Player, String> {
    studio
        .worker
        .player
        .as_mut()
        .ok_or_else(|| "no game has begun".into())
}

impl Ask<Studio<'_>> for Move {
    type Answer = Option<Latest>;

    fn answer(self, studio: &mut Studio) -> Result<Option<Latest>, String> {
        let player = player(studio)?;
        Ok(player.play(&self).map(|exchange| player.latest(exchange)))
    }
}

impl Ask<Studio<'_>> for ListOffers {
    type Answer = Vec<Offer>;

    fn answer(self, studio: &mut Studio) -> Result<Vec<Offer>, String> {
        Ok(self.among(player(studio)?.game.view()))
    }
}

impl Ask<Studio<'_>> for Complete {
    type Answer = Completion;

    fn answer(self, studio: &mut Studio) -> Result<Completion, String> {
        Ok(player(studio)?.game.view().complete(&self.line))
    }
}

/// The answer is the text of a transcript.
impl Ask<Studio<'_>> for Recording {
    type Answer = String;

    fn answer(self, studio: &mut Studio) -> Result<String, String> {
        if self
            .moves
            .iter()
            .any(|each| author::is_command(&each.input))
        {
            return Err(
                "a test cannot hold a `/` command, so restart the game and play without them"
                    .into(),
            );
        }
        let (player, _) = Player::replay(studio.worker.project.compile()?, &self);
        Ok(player.into_transcript())
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunTests {}

impl Ask<Studio<'_>> for RunTests {
    type Answer = Vec<TestResult>;

    fn answer(self, studio: &mut Studio) -> Result<Vec<TestResult>, String> {
        let project = &studio.worker.project;
        let world = project.compile()?.world;
        Ok(project
            .transcripts()
            .map(|(name, bytes)| testing::run(&world, name, bytes.clone()))
            .collect())
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solve {}

impl Ask<Studio<'_>> for Solve {
    type Answer = Solved;

    fn answer(self, studio: &mut Studio) -> Result<Solved, String> {
        let project = &studio.worker.project;
        let transcripts = project
            .transcripts()
            .map(|(_, bytes)| decode(bytes.clone()))
            .collect();
        Ok(solving::solve(
            &project.compile()?.world,
            transcripts,
            studio.tell,
        ))
    }
}

/// The answer is the page that `advent export` would write.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Export {}

impl Ask<Studio<'_>> for Export {
    type Answer = String;

    fn answer(self, studio: &mut Studio) -> Result<String, String> {
        let compiled = studio.worker.project.compile()?;
        Ok(export::page(&compiled.world, &compiled.files))
    }
}

/// The text of one of the library's files.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadLibrary {
    file: String,
}

impl Ask<Studio<'_>> for ReadLibrary {
    type Answer = String;

    fn answer(self, _: &mut Studio) -> Result<String, String> {
        let found = source::LIBRARY.iter().find(|(name, _)| *name == self.file);
        let (_, text) =
            found.ok_or_else(|| format!("the project has no file called `{}`", self.file))?;
        Ok(source::normalise(text.to_string()))
    }
}

/// A file's bytes as text, with plain line ends.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Decode {
    base64: String,
}

impl Ask<Studio<'_>> for Decode {
    type Answer = String;

    fn answer(self, _: &mut Studio) -> Result<String, String> {
        Ok(decode(from_base64(&self.base64)?))
    }
}

/// Which of some files, each a name and a text, is a world's main file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FindMain {
    files: Vec<(String, String)>,
}

impl Ask<Studio<'_>> for FindMain {
    type Answer = String;

    /// A world that is too broken to say so is still opened, to be mended. The file nearest the top is taken.
    fn answer(self, _: &mut Studio) -> Result<String, String> {
        let worlds = self
            .files
            .into_iter()
            .filter(|(name, _)| name.to_lowercase().ends_with(".toml"));
        let main = worlds.min_by_key(|(name, text)| {
            (
                !source::header::is_main_file(text),
                name.matches('/').count(),
            )
        });
        main.map(|(name, _)| name)
            .ok_or_else(|| "it has no `.toml` file".into())
    }
}

/// The text of the main file, with this name in its `include` list.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Include {
    name: String,
}

impl Ask<Studio<'_>> for Include {
    type Answer = String;

    fn answer(self, studio: &mut Studio) -> Result<String, String> {
        let project = &studio.worker.project;
        let text = decode(project.bytes(&project.main)?);
        source::header::with_include(&text, &self.name).ok_or_else(|| {
            "the main file needs a `[world]` table with a `title` or a `start`".into()
        })
    }
}
