//! What a game says to one line of input.

use std::borrow::Cow;

use super::session::Session;
use super::{BoardView, SaveEvent, clarification, conversation, knowledge, saving};
use crate::diagnostic::{Diagnostic, printable};
use crate::engine::query::text;
use crate::engine::turn::command;
use crate::engine::{Event, Flow, Outcome, Prose, Query, Stop};
use crate::world::Stock;

/// The prompt, when the world's own cannot be rendered.
const PLAIN_PROMPT: &str = "> ";

/// The game's answer to one line of input. It holds no control character but the line break.
#[derive(Clone, Debug)]
pub struct Reply {
    events: Vec<Event>,
    prompt: String,
    outcome: Outcome,
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub(crate) fault: Option<Box<Diagnostic>>,
    pub(crate) save_events: Vec<SaveEvent>,
}

impl Reply {
    /// A reply that says nothing, and repeats the prompt of this one.
    #[cfg(feature = "cli")]
    pub(crate) fn silence(self) -> Reply {
        let outcome = Outcome::NotUnderstood;
        Reply {
            events: Vec::new(),
            prompt: self.prompt,
            outcome,
            fault: None,
            save_events: Vec::new(),
        }
    }

    /// What became of the input.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The reply piece by piece. A heading has an empty line before it, and none is doubled or at either end.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What to show where the player types next.
    pub fn prompt(&self) -> &str {
        &self.prompt
    }

    /// The reply as plain, unwrapped text.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text.pop();
        text
    }

    /// Appends the reply to `text`, each line ended.
    pub(crate) fn write(&self, text: &mut String) {
        for event in &self.events {
            match event {
                Event::Mention { .. } => continue,
                Event::Image(image) if image.alt.is_empty() => continue,
                Event::Board(view) => text.push_str(&view.to_text()),
                other => text.push_str(other.words().unwrap_or_default()),
            }
            text.push('\n');
        }
    }

    /// The last board that it shows.
    pub(crate) fn last_board(&self) -> Option<&BoardView> {
        self.events.iter().rev().find_map(|event| match event {
            Event::Board(view) => Some(&**view),
            _ => None,
        })
    }

    /// Puts a front end's own words before the game's.
    #[cfg(feature = "cli")]
    pub(crate) fn prepend(&mut self, events: Vec<Event>) {
        if !events.is_empty() {
            self.events.splice(0..0, events);
            tidy(&mut self.events);
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn append(&mut self, event: Event) {
        self.events.push(event);
        tidy(&mut self.events);
    }
}

/// Runs `task`, and gathers what it said with whatever the player must be told before typing again.
pub(super) fn compose(
    session: &mut Session,
    task: impl FnOnce(&mut Session) -> Flow<Outcome>,
) -> Reply {
    session.writer.reset();
    session.log.reset();
    session.renew_limits();
    let mut outcome = task(session).unwrap_or_else(|stop| stopped(session, stop));
    session.renew_limits();
    let prompt = finish_reply(session, &mut outcome).unwrap_or_else(|stop| {
        outcome = stopped(session, stop);
        PLAIN_PROMPT.into()
    });
    session.keep_showings();
    if let Some(words) = session.writer.last_words.take() {
        session.memory.last_words = words;
    }
    if session.ending().is_none() {
        session.memory.last_words.clear();
    }
    let mentions = knowledge::finish_reply(session);
    let fault = session.log.fault.take();
    if let Some(fault) = &fault {
        tell_fault(session, fault);
    }
    let mut events = std::mem::take(&mut session.writer.events);
    if outcome != Outcome::NotUnderstood {
        let room = session.read(|query| query.here()).unwrap_or_default();
        session.told.add(&events, room);
    }
    tidy(&mut events);
    events.extend(mentions);
    Reply {
        events,
        prompt: cleaned(prompt),
        outcome,
        fault,
        save_events: saving::autosave(session),
    }
}

/// A reply of `words` alone. Unlike [`compose`], it teaches the player nothing and moves no varying text on.
pub(super) fn aside(session: &Session, words: String) -> Reply {
    let prompt = session.peek(|query| whole_prompt(query, is_playing(session)));
    let last_line = prompt
        .as_ref()
        .ok()
        .and_then(|prompt| prompt.rsplit('\n').next());
    let awaits_answer =
        session.is_asking() || session.question().is_some() || clarification::is_awaited(session);
    Reply {
        events: words.lines().map(Event::text).collect(),
        prompt: cleaned(last_line.unwrap_or(PLAIN_PROMPT).into()),
        outcome: if awaits_answer {
            Outcome::Question
        } else {
            Outcome::Done
        },
        fault: None,
        save_events: Vec::new(),
    }
}

fn stopped(session: &mut Session, stop: Stop) -> Outcome {
    session.turn(|turn| command::stopped(turn, stop))
}

/// Lists the choices that are open, and gives the prompt.
fn finish_reply(session: &mut Session, outcome: &mut Outcome) -> Flow<String> {
    if session.is_live() {
        conversation::list_topics(session)?;
    }
    if let Some(question) = session
        .question()
        .filter(|_| !session.has_quit && !clarification::is_awaited(session))
    {
        conversation::show_question(session, question)?;
        if *outcome == Outcome::Done {
            *outcome = Outcome::Question;
        }
    }
    if session.ending().is_some() && !session.has_quit && session.world.keys.is_empty() {
        session.narrate(|writer, query| writer.emit(query, Event::Gap))?;
        session.tell(Stock::GameOver, &[session.can_undo().into()])?;
    }
    prompt(session)
}

/// The last line of the world's prompt. Its earlier lines become part of the reply.
fn prompt(session: &mut Session) -> Flow<String> {
    let is_playing = is_playing(session);
    let prompt = session.read(|query| whole_prompt(query, is_playing))?;
    let Some(last_break) = prompt.bytes().rposition(|byte| byte == b'\n') else {
        return Ok(prompt.into());
    };
    session.narrate(|writer, query| writer.emit(query, Event::Gap))?;
    session.say(&prompt[..last_break])?;
    Ok(prompt[last_break + 1..].into())
}

fn is_playing(session: &Session) -> bool {
    !session.is_asking() && session.is_live()
}

fn whole_prompt(query: &mut Query, is_playing: bool) -> Flow<Prose> {
    match query.world.settings.prompt.as_ref().filter(|_| is_playing) {
        Some(own) => text::render(query, own),
        None => text::stock(query, Stock::Prompt, &[]),
    }
}

fn tell_fault(session: &mut Session, fault: &Diagnostic) {
    let reason = format!(
        "{}: {}",
        session.world.sources.location(fault.span),
        fault.problem
    );
    let reason = reason.trim_start_matches(": ");
    let told = session.peek(|query| text::stock(query, Stock::Fault, &[reason.into()]));
    session
        .writer
        .events
        .push(Event::text(told.unwrap_or_else(|_| reason.into())));
}

fn cleaned(mut text: String) -> String {
    clean(&mut text);
    text
}

fn clean(text: &mut String) {
    if let Cow::Owned(printable) = printable(text) {
        *text = printable;
    }
}

/// Takes out control characters, and leaves just the empty lines that [`Reply::events`] promises.
fn tidy(events: &mut Vec<Event>) {
    let mut needs_spacing = false;
    for (index, event) in events.iter_mut().enumerate() {
        needs_spacing |=
            matches!(event, Event::Gap) || index > 0 && matches!(event, Event::Heading(_));
        match event {
            Event::Text { text, runs } => {
                clean(text);
                for run in runs {
                    clean(&mut run.text);
                }
            }
            Event::Heading(text) | Event::Picture(text) => clean(text),
            Event::Choice { label, text, .. } => {
                clean(label);
                clean(text);
            }
            Event::Board(view) => clean(&mut view.caption),
            // An image's `alt` was cleaned when it was compiled.
            Event::Image(_) | Event::Mention { .. } | Event::Gap => {}
        }
    }
    if needs_spacing {
        space(events);
    }
}

fn space(events: &mut Vec<Event>) {
    let mut wants_gap = false;
    for event in std::mem::take(events) {
        match event {
            Event::Gap => wants_gap = true,
            Event::Mention { .. } => events.push(event),
            _ => {
                if (wants_gap || matches!(event, Event::Heading(_))) && !events.is_empty() {
                    events.push(Event::Gap);
                }
                wants_gap = false;
                events.push(event);
            }
        }
    }
}
