//! What a page can ask. The errors are for whoever works on the page, but for the reason why a restore failed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cover::Cover;
use super::page::Page;
use super::turn::Turn;
use crate::game::view::{Completion, InputMode, Offer};
use crate::game::{Remembered, View, World};

/// A request, which is answered from the state that the module keeps between requests.
pub trait Ask<State = Option<Page>> {
    type Answer: Serialize;

    fn answer(self, state: &mut State) -> Result<Self::Answer, String>;
}

/// Declares each request's name in JSON, and the type of its fields.
macro_rules! requests {
    ($state:ty: $($name:literal => $request:ident,)*) => {
        #[derive(Deserialize)]
        pub enum Request {
            $(#[serde(rename = $name)] $request($request),)*
        }

        impl Request {
            /// The answer as JSON.
            pub fn answer(self, state: &mut $state) -> Result<String, String> {
                let json = match self {
                    $(Request::$request(request) => serde_json::to_string(&Ask::<$state>::answer(request, state)?),)*
                };
                json.map_err(|error| error.to_string())
            }
        }

        #[cfg(test)]
        pub fn declare_each(declarations: &mut crate::web::typescript::Declarations) {
            $(declarations.add_request::<$request, <$request as Ask<$state>>::Answer>($name);)*
        }
    };
}
#[cfg(feature = "tools")]
pub(crate) use requests;

requests! {
    Option<Page>:
    "load" => Load,
    "shelve" => Shelve,
    "start" => Start,
    "play" => Play,
    "press" => Press,
    "undo" => Undo,
    "save" => Save,
    "restore" => Restore,
    "remind" => Remembered,
    "offer" => ListOffers,
    "complete" => Complete,
}

/// Compiles a world.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Load {
    /// The name and text of each file, the main one first.
    files: Vec<(String, String)>,
}

impl Ask for Load {
    type Answer = Cover;

    fn answer(self, page: &mut Option<Page>) -> Result<Cover, String> {
        let (main, text) = self.files.first().ok_or("the world has no files")?;
        let read = |wanted: &str| {
            let (_, text) = self
                .files
                .iter()
                .find(|(name, _)| name == wanted)
                .ok_or("no such file")?;
            Ok(text.clone().into_bytes())
        };
        // `advent export` has reported any errors, so the module does without the code that draws them.
        let world = World::without_images(main, text.clone().into_bytes(), read)
            .map_err(|_| "the world has errors")?;
        let page = page.insert(Page::new(&world));
        Ok(Cover::new(&world, page.game.view()))
    }
}

/// Tells what the browser's storage has under a save's name.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shelve {
    name: String,
    save: Option<String>,
}

impl Ask for Shelve {
    type Answer = ();

    fn answer(self, page: &mut Option<Page>) -> Result<(), String> {
        Page::loaded(page)?.storage.stock(self.name, self.save);
        Ok(())
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    /// In decimal, because JavaScript would round it as a number.
    seed: String,
}

impl Ask for Start {
    type Answer = Turn;

    fn answer(self, page: &mut Option<Page>) -> Result<Turn, String> {
        let page = Page::loaded(page)?;
        Ok(page.start(self.seed.parse().map_err(|_| "that is no seed")?))
    }
}

/// A line, after `wait` milliseconds.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Play {
    input: String,
    wait: u64,
}

impl Ask for Play {
    type Answer = Turn;

    fn answer(self, page: &mut Option<Page>) -> Result<Turn, String> {
        let page = Page::playing(page)?;
        Ok(page.play(&self.input, Duration::from_millis(self.wait)))
    }
}

/// A key's name, after `wait` milliseconds. A key that stands for nothing has no turn, though its wait passes.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Press {
    input: String,
    wait: u64,
}

impl Ask for Press {
    type Answer = Option<Turn>;

    fn answer(self, page: &mut Option<Page>) -> Result<Option<Turn>, String> {
        let page = Page::playing(page)?;
        Ok(page.press(&self.input, Duration::from_millis(self.wait)))
    }
}

/// It has no turn during the opening questions.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Undo {}

impl Ask for Undo {
    type Answer = Option<Turn>;

    fn answer(self, page: &mut Option<Page>) -> Result<Option<Turn>, String> {
        let page = Page::playing(page)?;
        if page.game.view().input_mode() == InputMode::OpeningQuestion {
            return Ok(None);
        }
        Ok(Some(page.undo()))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Save {}

impl Ask for Save {
    type Answer = String;

    fn answer(self, page: &mut Option<Page>) -> Result<String, String> {
        Ok(Page::playing(page)?.game.save())
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restore {
    save: String,
}

impl Ask for Restore {
    type Answer = Turn;

    fn answer(self, page: &mut Option<Page>) -> Result<Turn, String> {
        Page::loaded(page)?.restore(&self.save)
    }
}

impl Ask for Remembered {
    type Answer = Turn;

    fn answer(self, page: &mut Option<Page>) -> Result<Turn, String> {
        Page::playing(page)?.remind(&self)
    }
}

/// What can be done with a thing of the scene, or with none. With a `pattern`, how that offer can be finished.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ListOffers {
    thing: Option<usize>,
    pattern: Option<usize>,
}

impl Ask for ListOffers {
    type Answer = Vec<Offer>;

    fn answer(self, page: &mut Option<Page>) -> Result<Vec<Offer>, String> {
        Ok(self.among(Page::playing(page)?.game.view()))
    }
}

impl ListOffers {
    pub fn among(&self, view: View) -> Vec<Offer> {
        match self.pattern {
            Some(pattern) => view.continuations(self.thing, pattern),
            None => view.offers(self.thing),
        }
    }
}

/// What the last word of a half-typed line could become.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Complete {
    pub line: String,
}

impl Ask for Complete {
    type Answer = Completion;

    fn answer(self, page: &mut Option<Page>) -> Result<Completion, String> {
        Ok(Page::playing(page)?.game.view().complete(&self.line))
    }
}
