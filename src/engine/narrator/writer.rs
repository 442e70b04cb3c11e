//! The narrator of a game in play.

use smallvec::SmallVec;

use super::{Bookmark, Event, Narration, Narrator, Passage, Words, scenes};
use crate::diagnostic::{Problem, limits};
use crate::engine::query::{sight, text};
use crate::engine::{Context, Flow, Query, Sense, Slot, Value};
use crate::world::{EndingId, Id, Numbered, Stock, Template};

#[derive(Clone, Debug)]
struct OpenPassage {
    kind: Passage,
    start: usize,
    /// Where the first of the library's words was left out.
    omitted_at: Option<usize>,
}

/// Words what it is told, and gathers the events of one reply.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    pub events: Vec<Event>,
    /// Whether anything was said besides the library's account of the action itself.
    pub is_eventful: bool,
    /// The rooms that this reply has shown in the light.
    pub rooms_shown: SmallVec<[Id; 2]>,
    passages: SmallVec<[OpenPassage; 4]>,
    /// Whether the player last heard that it is dark.
    pub(super) has_told_dark: bool,
    score_before: i64,
    bytes: usize,
}

impl Writer {
    /// Readies it for the next reply.
    pub fn reset(&mut self) {
        self.events.clear();
        self.is_eventful = false;
        self.rooms_shown.clear();
        self.renew_limits();
    }

    pub fn renew_limits(&mut self) {
        self.bytes = 0;
    }

    /// Adds an event, unless the reply would pass its limit.
    pub fn emit(&mut self, query: &mut Query, event: Event) -> Flow {
        self.bytes += match &event {
            Event::Board(view) => view.squares.len() * 4,
            other => other.words().map_or(0, str::len) + 1,
        };
        if self.bytes > limits::REPLY_BYTES {
            return query.fault(Problem::ReplyTooLong);
        }
        self.events.push(event);
        Ok(())
    }

    pub fn tell_stock(&mut self, query: &mut Query, message: Stock, arguments: &[Value]) -> Flow {
        let text = text::stock(query, message, arguments)?;
        self.say(query, text)
    }

    pub fn tell_template(&mut self, query: &mut Query, template: &Template) -> Flow {
        let text = text::render(query, template)?;
        self.say(query, text)
    }

    /// Shows the player where they are after a jump in time, with their board if they are on one.
    pub fn reorient(&mut self, query: &mut Query) -> Flow {
        let start = self.events.len();
        scenes::describe_room(self, query, false)?;
        scenes::draw_own_board(self, query, start)
    }

    fn tell_words(&mut self, query: &mut Query, words: Words) -> Flow {
        let text = self.word(query, words)?;
        self.say(query, text)
    }

    /// Whether the library's account is being left out here. If so, this is where a `report` will stand.
    fn suppress_stock_text(&mut self) -> bool {
        let Some(passage) = self
            .passages
            .last_mut()
            .filter(|passage| passage.kind == Passage::Unaccounted)
        else {
            return false;
        };
        passage.omitted_at.get_or_insert(self.events.len());
        true
    }

    /// Announces darkness, or shows the room, if the light has changed.
    fn tell_change_of_light(&mut self, query: &mut Query) -> Flow {
        let is_dark = sight::is_dark(query)?;
        if is_dark == self.has_told_dark {
            return Ok(());
        }
        self.has_told_dark = is_dark;
        self.is_eventful = true;
        if is_dark {
            self.tell_stock(query, Stock::NowDark, &[])
        } else {
            scenes::describe_room(self, query, false)
        }
    }
}

impl Narrator for Writer {
    fn tell(&mut self, query: &mut Query, narration: Narration) -> Flow {
        match narration {
            Narration::Account(_) | Narration::Look | Narration::Departure
                if self.suppress_stock_text() =>
            {
                Ok(())
            }
            Narration::Words(words) | Narration::Account(words) => self.tell_words(query, words),
            Narration::Look => scenes::describe_room(self, query, true),
            Narration::Departure => Ok(()),
            Narration::Arrival => scenes::describe_room(self, query, false),
            Narration::Picture(picture) => {
                self.emit(query, Event::Picture(query.world.pictures[picture].clone()))
            }
            Narration::Board(board) => scenes::draw_board(self, query, board),
            Narration::NpcMoves {
                npc,
                from,
                to,
                is_following,
            } => scenes::tell_npc_move(self, query, npc, [from, to], is_following),
            Narration::TurnBegins => {
                self.has_told_dark = sight::is_dark(query)?;
                Ok(())
            }
            Narration::LightMayHaveChanged => self.tell_change_of_light(query),
            Narration::Pause if self.events.is_empty() => Ok(()),
            Narration::Pause => self.emit(query, Event::Gap),
        }
    }

    fn word(&mut self, query: &mut Query, words: Words) -> Flow<String> {
        match words {
            Words::Value(value) => text::of_value(query, value),
            Words::Template(template) => text::render(query, template),
            Words::Stock(message, arguments) => text::stock(query, message, arguments),
            Words::Untouchable(thing) => {
                let actor = query.action.actor;
                let is_seen = sight::perceives(&mut query.with_viewer(actor), thing, Sense::Sight)?;
                text::stock(
                    query,
                    if is_seen {
                        Stock::CannotReach
                    } else {
                        Stock::CannotSee
                    },
                    &[thing.into()],
                )
            }
        }
    }

    /// Says `text` on a line of its own, unless it is blank.
    fn say(&mut self, query: &mut Query, mut text: String) -> Flow {
        text.truncate(text.trim_end().len());
        text.drain(..text.len() - text.trim_start().len());
        if text.is_empty() {
            Ok(())
        } else {
            self.emit(query, Event::Text { text })
        }
    }

    fn begin_passage(&mut self, kind: Passage) {
        self.passages.push(OpenPassage {
            kind,
            start: self.events.len(),
            omitted_at: None,
        });
    }

    fn end_passage(&mut self) -> Bookmark {
        let Some(passage) = self.passages.pop() else {
            return self.bookmark();
        };
        self.is_eventful |= passage.kind == Passage::Script && self.events.len() > passage.start;
        Bookmark(passage.omitted_at.unwrap_or(passage.start))
    }

    fn report(&mut self, query: &mut Query, at: Bookmark, report: &Template) -> Flow {
        let later = self.events.split_off(at.0);
        self.tell_template(query, report)?;
        self.events.extend(later);
        Ok(())
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark(self.events.len())
    }

    fn take_back(&mut self, to: Bookmark) {
        self.events.truncate(to.0);
    }

    fn label(&mut self, at: Bookmark, label: &str) {
        if let Some(Event::Text { text }) = self.events.get_mut(at.0) {
            text.insert_str(0, label);
        }
    }

    fn begin_transaction(&mut self, query: &mut Query) {
        self.score_before = query.store.get(Slot::Score);
    }

    fn conclude(&mut self, query: &mut Query, start: Bookmark) -> Flow {
        scenes::draw_own_board(self, query, start.0)?;
        if let Some(ending) = EndingId::from_number(query.store.get(Slot::Ending)) {
            let verdict = if query.world.endings[ending].won {
                Stock::Won
            } else {
                Stock::Lost
            };
            let verdict = text::stock(query, verdict, &[])?;
            if !verdict.trim().is_empty() {
                self.emit(query, Event::Gap)?;
            }
            return self.say(query, verdict);
        }
        match query.store.get(Slot::Score) - self.score_before {
            0 => Ok(()),
            gain => self.tell_stock(query, Stock::Scored, &[gain.into()]),
        }
    }
}
