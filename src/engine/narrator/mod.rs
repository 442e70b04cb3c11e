//! Telling: a turn hands its [`Narrator`] what happened, still unworded, and the narrator decides nothing.
//!
//! A game's narrator is a [`Writer`], which words it all as [`Event`]s. The solver's is [`Silent`].

mod board_view;
mod event;
mod notes;
mod people;
mod surroundings;
mod writer;

pub use board_view::{BoardView, Square, Window, around};
pub use event::{Event, Run};
pub use writer::Writer;

use super::{Flow, Noun, Prose, Query, Value};
use crate::world::{Direction, Expr, Id, PictureId, QuestionId, Stock, Template};

/// Text to tell, which is rendered only if it is told.
#[derive(Clone, Copy)]
pub enum Words<'a> {
    Value(&'a Expr),
    Template(&'a Template),
    Stock(Stock, &'a [Value]),
    Rendered(&'a Prose),
    /// Why the actor cannot touch a thing: it is out of sight, or only out of reach.
    Untouchable(Noun),
}

/// Something to tell the player.
#[derive(Clone, Copy)]
pub enum Narration<'a> {
    Words(Words<'a>),
    /// Words that are the library's account of the action, when the library says them. See [`Passage`].
    Account(Words<'a>),
    /// The room, as the library's account of `look`.
    Look,
    /// The player is leaving, which the library does not remark on, but a `report` may.
    Departure,
    /// The player has come into a room.
    Arrival,
    Picture(PictureId),
    Board(Id),
    /// An NPC is about to wander, or to follow the player.
    Wanders {
        moved: NpcMove,
        is_following: bool,
    },
    /// An NPC is about to `go`. A `report` may tell of that in other words.
    Goes(NpcMove),
    /// A question is put. Its words are rendered now, and come last in the reply.
    Question(QuestionId),
    /// The notes on what the player knows.
    Notes,
    /// A turn starts. A change of light is measured from here.
    TurnBegins,
    /// If the light has changed, the player should hear of it.
    LightMayHaveChanged,
    /// An empty line, if anything has been said.
    Pause,
}

#[derive(Clone, Copy)]
pub struct NpcMove {
    pub npc: Noun,
    pub from: Id,
    pub to: Id,
    /// A wanderer takes no particular exit.
    pub direction: Option<Direction>,
}

/// A stretch of a turn, which settles whether a [`Narration::Account`] in it is told. Passages nest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    /// One of the world's own scripts. All that it says is told.
    Script,
    /// A library rule whose account is left out: for a `report`, or because it is only a step on the way.
    Unaccounted,
    /// A library rule that an NPC goes through. Its words are left out, as they are written for the player.
    ByAnNpc,
}

/// A point in the telling, to return to or to insert at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    events: usize,
    asides: usize,
}

/// Every method does nothing unless a narrator says otherwise.
pub trait Narrator {
    fn tell(&mut self, _query: &mut Query, _narration: Narration) -> Flow {
        Ok(())
    }

    /// Renders words now that are told later, as a refusal is after its action has been rolled back.
    fn word(&mut self, _query: &mut Query, _words: Words) -> Flow<Prose> {
        Ok(Prose::default())
    }

    /// Tells words from [`Narrator::word`].
    fn say(&mut self, _query: &mut Query, _text: Prose) -> Flow {
        Ok(())
    }

    /// Whether the player can be told of what the NPC does.
    fn witnesses(&mut self, _query: &mut Query, _npc: Id) -> Flow<bool> {
        Ok(true)
    }

    /// While it is muted, it tells nothing. This gives whether it was before.
    fn set_muted(&mut self, _is_muted: bool) -> bool {
        false
    }

    fn begin_passage(&mut self, _passage: Passage) {}

    /// Ends the innermost passage. It gives where the library's account would have stood.
    fn end_passage(&mut self) -> Bookmark {
        Bookmark::default()
    }

    /// Tells a `report` at the place of the account that it replaces.
    fn report(&mut self, _query: &mut Query, _at: Bookmark, _report: &Template) -> Flow {
        Ok(())
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark::default()
    }

    /// Unsays all that came after the bookmark.
    fn take_back(&mut self, _query: &mut Query, _to: Bookmark) {}

    /// Puts `label` before the first words after the bookmark, as in "lamp: Taken."
    fn label(&mut self, _at: Bookmark, _label: &str) {}

    /// A transaction starts. A change of score is measured from here.
    fn begin_transaction(&mut self, _query: &mut Query) {}

    /// Closes a transaction that began at the bookmark and has succeeded, with the board, the score and any ending.
    fn conclude(&mut self, _query: &mut Query, _start: Bookmark) -> Flow {
        Ok(())
    }
}

/// A narrator for when only the state matters.
pub struct Silent;

impl Narrator for Silent {}
