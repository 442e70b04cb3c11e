//! The narrator of a game in play.

use smallvec::SmallVec;

use super::{
    Bookmark, Event, Narration, Narrator, NpcMove, Passage, Run, Words, notes, people, surroundings,
};
use crate::diagnostic::{Problem, limits};
use crate::engine::query::{sight, text};
use crate::engine::{Context, Flow, Noun, Nouns, Prose, Query, Sense, Slot, Value};
use crate::world::{Direction, EndingId, Id, Numbered, QuestionId, Stock, Template, VariationId};

#[derive(Clone, Debug)]
struct OpenPassage {
    kind: Passage,
    start: usize,
    /// Where the first of the library's words was left out.
    omitted_at: Option<usize>,
}

/// What a reply has come to besides its events. It is taken back with them.
#[derive(Clone, Debug)]
enum Aside {
    /// A varying tag has been shown. The stack had this count for it before.
    Showing(VariationId, Option<i64>),
    /// The player has seen an NPC go this way.
    Departure(Id, Direction),
    Question(QuestionId, Prose),
}

/// Words what it is told, and gathers the events of one reply.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    pub events: Vec<Event>,
    /// Whether anything was said besides the library's account of the action itself.
    pub is_eventful: bool,
    /// Whether the reply must end with the words of the open question, though it has not put it.
    pub repeats_question: bool,
    /// The rooms that this reply has shown in the light.
    pub rooms_shown: SmallVec<[Id; 2]>,
    /// The things and people that the last of those descriptions has listed.
    pub things_listed: Nouns,
    /// The last thing that was said before the verdict, if the game has ended in this reply.
    pub last_words: Option<String>,
    passages: SmallVec<[OpenPassage; 4]>,
    /// Whether the player last heard that it is dark.
    pub(super) has_told_dark: bool,
    asides: Vec<Aside>,
    is_muted: bool,
    score_before: i64,
    bytes: usize,
}

impl Writer {
    /// Readies it for the next reply.
    pub fn reset(&mut self) {
        self.events.clear();
        self.is_eventful = false;
        self.repeats_question = false;
        self.rooms_shown.clear();
        self.things_listed.clear();
        self.last_words = None;
        self.asides.clear();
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

    /// Moves on the varying tags in `text`, which the player is about to be shown.
    pub fn count_as_shown(&mut self, query: &mut Query, text: &Prose) {
        for (variation, count) in text.showings() {
            let before = query.stack.shown.insert(variation, count);
            self.asides.push(Aside::Showing(variation, before));
        }
    }

    fn take_back_asides(&mut self, query: &mut Query, to: Bookmark) {
        while self.asides.len() > to.asides {
            match self.asides.pop() {
                Some(Aside::Showing(variation, Some(count))) => {
                    query.stack.shown.insert(variation, count)
                }
                Some(Aside::Showing(variation, None)) => query.stack.shown.remove(&variation),
                _ => None,
            };
        }
    }

    /// Who has been seen to go since this was last called, and which way.
    pub fn take_departures(&mut self) -> Vec<(Id, Direction)> {
        let mut departures = Vec::new();
        self.asides.retain(|aside| match aside {
            Aside::Departure(npc, direction) => {
                departures.push((*npc, *direction));
                false
            }
            _ => true,
        });
        departures
    }

    /// The words in which this reply has last put `question`, if it has put it.
    pub fn question_put(&self, question: QuestionId) -> Option<&Prose> {
        self.asides.iter().rev().find_map(|aside| match aside {
            Aside::Question(put, words) if *put == question => Some(words),
            _ => None,
        })
    }

    fn put_question(&mut self, query: &mut Query, question: QuestionId) -> Flow {
        let words = query.world.questions[question].say.as_ref();
        let words = words.map(|words| text::render(query, words)).transpose()?;
        self.is_eventful = true;
        self.asides
            .push(Aside::Question(question, words.unwrap_or_default()));
        Ok(())
    }

    fn tell_going(&mut self, query: &mut Query, moved: &NpcMove) -> Flow {
        if let Some(direction) = moved.direction
            && people::seen_from(query, moved)? == Some(moved.from)
        {
            self.asides.push(Aside::Departure(moved.npc.id, direction));
        }
        let is_reported = self
            .passages
            .last()
            .is_some_and(|passage| passage.kind == Passage::Unaccounted);
        if is_reported && self.suppress_stock_text() {
            return Ok(());
        }
        people::tell_move(self, query, moved, false)
    }

    /// Shows the player where they are after a jump in time, with their board if they are on one. That moves no
    /// varying text on, so that the game goes on just as it would have.
    pub fn reorient(&mut self, query: &mut Query) -> Flow {
        let start = self.bookmark();
        surroundings::describe_room(self, query, false)?;
        self.take_back_asides(query, start);
        surroundings::draw_own_board(self, query, start.events)
    }

    /// Says that the game is won, or lost.
    pub fn tell_verdict(&mut self, query: &mut Query, ending: EndingId) -> Flow {
        let verdict = if query.world.endings[ending].won {
            Stock::Won
        } else {
            Stock::Lost
        };
        let verdict = text::stock(query, verdict, &[])?;
        if !verdict.trim().is_empty() {
            self.emit(query, Event::Gap)?;
        }
        self.say(query, verdict)
    }

    /// Tells something again, which moves no varying text on.
    pub fn repeat(&mut self, query: &mut Query, template: &Template) -> Flow {
        let start = self.bookmark();
        self.tell_template(query, template)?;
        self.take_back_asides(query, start);
        Ok(())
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
            .filter(|passage| passage.kind != Passage::Script)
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
            surroundings::describe_room(self, query, false)
        }
    }
}

/// The thing is out of the actor's sight, in someone else's hands, or shut away.
fn why_untouchable(query: &mut Query, thing: Noun) -> Flow<Prose> {
    let actor = query.action.actor;
    if !sight::perceives(&mut query.with_viewer(actor), thing, Sense::Sight)? {
        return text::stock(query, Stock::CannotSee, &[thing.into()]);
    }
    let mut holder = query.holder(thing);
    for _ in 0..limits::DEPTH {
        if holder != actor && query.world.can_act(holder) {
            return text::stock(query, Stock::HeldByPerson, &[thing.into(), holder.into()]);
        }
        holder = query.holder(Noun::of(holder));
    }
    text::stock(query, Stock::CannotReach, &[thing.into()])
}

impl Narrator for Writer {
    fn tell(&mut self, query: &mut Query, narration: Narration) -> Flow {
        match narration {
            _ if self.is_muted => Ok(()),
            Narration::Account(_) | Narration::Look | Narration::Departure
                if self.suppress_stock_text() =>
            {
                Ok(())
            }
            Narration::Words(words) | Narration::Account(words) => self.tell_words(query, words),
            Narration::Look => surroundings::describe_room(self, query, true),
            Narration::Departure => Ok(()),
            Narration::Arrival => surroundings::describe_room(self, query, false),
            Narration::Picture(picture) => surroundings::show_picture(self, query, picture),
            Narration::Board(board) => surroundings::draw_board(self, query, board),
            Narration::Wanders {
                moved,
                is_following,
            } => people::tell_move(self, query, &moved, is_following),
            Narration::Goes(moved) => self.tell_going(query, &moved),
            Narration::Question(question) => self.put_question(query, question),
            Narration::Notes => notes::list(self, query),
            Narration::TurnBegins => {
                self.has_told_dark = sight::is_dark(query)?;
                Ok(())
            }
            Narration::LightMayHaveChanged => self.tell_change_of_light(query),
            Narration::Pause if self.events.is_empty() => Ok(()),
            Narration::Pause => self.emit(query, Event::Gap),
        }
    }

    fn word(&mut self, query: &mut Query, words: Words) -> Flow<Prose> {
        match words {
            _ if self.is_muted => Ok(Prose::default()),
            Words::Value(value) => text::of_value(query, value),
            Words::Template(template) => text::render(query, template),
            Words::Stock(message, arguments) => text::stock(query, message, arguments),
            Words::Rendered(text) => Ok(text.clone()),
            Words::Untouchable(thing) => why_untouchable(query, thing),
        }
    }

    fn witnesses(&mut self, query: &mut Query, npc: Id) -> Flow<bool> {
        sight::perceives(query, Noun::of(npc), Sense::Sight)
    }

    fn set_muted(&mut self, is_muted: bool) -> bool {
        std::mem::replace(&mut self.is_muted, is_muted)
    }

    /// Says `text` on a line of its own, unless it is blank.
    fn say(&mut self, query: &mut Query, mut text: Prose) -> Flow {
        text.drop_margins();
        let mut runs = Vec::new();
        if text.has_marks() {
            self.count_as_shown(query, &text);
            runs = text.runs();
        }
        if text.is_empty() {
            return Ok(());
        }
        self.emit(
            query,
            Event::Text {
                text: text.into(),
                runs,
            },
        )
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
        Bookmark {
            events: passage.omitted_at.unwrap_or(passage.start),
            ..self.bookmark()
        }
    }

    fn report(&mut self, query: &mut Query, at: Bookmark, report: &Template) -> Flow {
        if self.is_muted {
            return Ok(());
        }
        let later = self.events.split_off(at.events);
        self.tell_template(query, report)?;
        self.events.extend(later);
        Ok(())
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark {
            events: self.events.len(),
            asides: self.asides.len(),
        }
    }

    fn take_back(&mut self, query: &mut Query, to: Bookmark) {
        self.events.truncate(to.events);
        self.take_back_asides(query, to);
    }

    fn label(&mut self, at: Bookmark, label: &str) {
        if let Some(Event::Text { text, runs }) = self.events.get_mut(at.events) {
            text.insert_str(0, label);
            if !runs.is_empty() {
                runs.insert(
                    0,
                    Run {
                        text: label.into(),
                        ..Run::default()
                    },
                );
            }
        }
    }

    fn begin_transaction(&mut self, query: &mut Query) {
        self.score_before = query.store.get(Slot::Score);
    }

    fn conclude(&mut self, query: &mut Query, start: Bookmark) -> Flow {
        surroundings::draw_own_board(self, query, start.events)?;
        if let Some(ending) = EndingId::from_number(query.store.get(Slot::Ending)) {
            let mut said = self.events.iter().skip(start.events);
            let last = said.rfind(|event| matches!(event, Event::Text { .. }));
            self.last_words = Some(last.and_then(Event::words).unwrap_or_default().into());
            return self.tell_verdict(query, ending);
        }
        match query.store.get(Slot::Score) - self.score_before {
            0 => Ok(()),
            gain => self.tell_stock(query, Stock::Scored, &[gain.into()]),
        }
    }
}
