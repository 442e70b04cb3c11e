//! The words that the story has used, which the parser should not then deny.

use super::{Failure, Repair};
use crate::command::names::{self, naming_words};
use crate::command::tokens::without_articles;
use crate::command::{ParseError, Parser, Token, absence};
use crate::engine::query::{listing, sight, spoilers, text};
use crate::engine::{Action, Event, Flow, Noun, Query};
use crate::world::words::{Vocabulary, phrase};
use crate::world::{Id, Quality, Stock, Template, WordList};

/// The latest of the story is kept: at least so many bytes, and at most twice as many.
const STORY_BYTES: usize = 4096;

/// What the player has lately read. It is not saved, so a restored game knows only the words that it would show now.
#[derive(Clone, Debug, Default)]
pub struct Told {
    story: String,
    /// The room that was last described, and the words of that reply from its heading on.
    room: Id,
    room_text: String,
}

impl Told {
    /// Keeps the words of a reply, which has left the player in `room`.
    pub fn add(&mut self, events: &[Event], room: Id) {
        let mut heading = None;
        for event in events {
            match event {
                Event::Heading(_) => heading = Some(self.story.len()),
                Event::Text { text, .. } => self.story.extend([text, " "]),
                _ => {}
            }
        }
        if let Some(start) = heading {
            self.room = room;
            self.room_text.replace_range(.., &self.story[start..]);
        }
        if self.story.len() > 2 * STORY_BYTES {
            let cut = self
                .story
                .floor_char_boundary(self.story.len() - STORY_BYTES);
            self.story.drain(..cut);
        }
    }
}

/// Some of the story's words, folded.
pub struct Prose(String);

impl Prose {
    /// What the room's text says, and said when it was last shown.
    pub fn of_room(query: &mut Query, told: &Told) -> Flow<Prose> {
        let here = query.here()?;
        let mut prose = Prose(String::new());
        if sight::is_dark(query)? {
            return Ok(prose);
        }
        if told.room == here {
            prose.add(&told.room_text);
        }
        prose.add_rendered(
            query,
            Noun::NONE,
            query.world.entity(here).description.as_ref(),
        );
        for noun in query.contents(here)? {
            let listed = query
                .world
                .thing(noun.id)
                .and_then(|thing| thing.listed.as_ref());
            let sentence = listing::initial(query, noun.id).or(listed);
            prose.add_rendered(query, noun, sentence);
        }
        Ok(prose)
    }

    fn of_thing(query: &mut Query, noun: Noun) -> Prose {
        let mut prose = Prose(String::new());
        let description = query.world.entity(noun.id).description.as_ref();
        prose.add_rendered(query, noun, description);
        prose
    }

    /// The room's text, and whatever else has lately been told.
    pub fn of_story(query: &mut Query, told: &Told) -> Flow<Prose> {
        let mut prose = Prose::of_room(query, told)?;
        prose.add(&told.story);
        Ok(prose)
    }

    fn add(&mut self, text: &str) {
        self.0.extend([" ", &phrase(text), " "]);
    }

    /// A text that has a mistake in it adds nothing.
    fn add_rendered(&mut self, query: &mut Query, noun: Noun, template: Option<&Template>) {
        let about = Action::about(noun);
        if let Some(Ok(words)) =
            template.map(|words| text::render(&mut query.with_action(&about), words))
        {
            self.add(&words);
        }
    }

    pub fn has_word(&self, word: &str, vocabulary: &Vocabulary) -> bool {
        self.0
            .split_whitespace()
            .any(|own| vocabulary.same_word(own, word))
    }

    pub fn has_phrase(&self, phrase: &str) -> bool {
        self.0.contains(&format!(" {phrase} "))
    }
}

/// The reply, if the name that the parser did not know is only a word of the prose here.
pub fn as_scenery(parser: &mut Parser, failure: &Failure) -> Flow<Option<Repair>> {
    let world = parser.query.world;
    let only_scenery = || Repair::refusal(world, Stock::OnlyScenery, Vec::new());
    let name = match failure.error {
        ParseError::UnknownPlace { word, .. } => {
            let start = failure
                .tokens
                .partition_point(|token| token.range.start < word.start);
            &failure.tokens[start..]
        }
        // A thing that the player has met and that could have been here is better said not to be.
        &ParseError::NotHere(thing) if !is_rooted(thing, &mut parser.query) => return Ok(None),
        _ => without_articles(failure.unknown_name),
    };
    let room = Prose::of_room(&mut parser.query, failure.told)?;
    if is_named_in(parser, name, &room)? {
        return Ok(only_scenery());
    }
    // A thing's description may speak of what is elsewhere, as a lock does of its key.
    let here = parser.query.here()?;
    for thing in absence::all_things(&mut parser.query, name)? {
        if !is_rooted(thing.id(), &mut parser.query) && parser.query.room_of(thing.noun)? != here {
            return Ok(None);
        }
    }
    let mut owners = Vec::new();
    for noun in spoilers::known_things(&mut parser.query)? {
        let description = Prose::of_thing(&mut parser.query, noun);
        if is_named_in(parser, name, &description)? {
            owners.push(noun);
        }
    }
    let may_name_owner =
        world.has_reworded(Stock::SceneryOf) || !world.has_reworded(Stock::OnlyScenery);
    Ok(match owners[..] {
        [] => None,
        [owner] if may_name_owner => Repair::refusal(world, Stock::SceneryOf, vec![owner.into()]),
        _ => only_scenery(),
    })
}

/// Whether a thing stays where it is, and has no reply of its own for when it is absent.
fn is_rooted(id: Id, query: &mut Query) -> bool {
    query.is(id, Quality::Fixed)
        && query
            .world
            .thing(id)
            .is_some_and(|thing| thing.absent.is_none())
}

/// The prose must have the name's last word. If that is also a thing's, as in "red key" beside a blue one, it must have
/// the whole name.
fn is_named_in(parser: &mut Parser, name: &[Token], prose: &Prose) -> Flow<bool> {
    let vocabulary = &parser.query.world.words;
    let is_a_small_word = |word: &str| {
        let lists = [
            WordList::Preposition,
            WordList::Particle,
            WordList::Adverb,
            WordList::QuestionWord,
        ];
        lists.iter().any(|&list| vocabulary.is_listed(list, word))
    };
    let Some(last) = name
        .last()
        .filter(|last| last.function.is_none() && !is_a_small_word(&last.word))
    else {
        return Ok(false);
    };
    if names::in_scope(parser, std::slice::from_ref(last))?.is_empty() {
        return Ok(prose.has_word(&last.word, vocabulary));
    }
    Ok(prose.has_phrase(&naming_words(name, vocabulary).join(" ")))
}
