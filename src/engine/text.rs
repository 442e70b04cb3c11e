//! Renders templates and messages, and says them.

use std::fmt::Write;

use super::{Engine, Flow, Output, Stop, Value};
use crate::diagnostic::{Problem, limits};
use crate::world::{
    Direction, Expr, Id, Part, Pronoun, Property, Quality, Stock, Template, Type, append_prose,
};

/// How many bytes of text cost one step.
const BYTES_A_STEP: usize = 16;

/// Room for most sentences, so that a text seldom has to grow as it is written.
const USUAL_BYTES: usize = 64;

impl Engine<'_> {
    /// Counts the work of copying or comparing so much text.
    pub(super) fn spend_on_text(&mut self, bytes: usize) -> Flow {
        self.spend(1 + bytes / BYTES_A_STEP)
    }

    pub fn render(&mut self, template: &Template) -> Flow<String> {
        let mut text = String::with_capacity(USUAL_BYTES);
        self.write(template, &mut text)?;
        Ok(text)
    }

    fn write(&mut self, template: &Template, text: &mut String) -> Flow {
        for part in &template.0 {
            let from = text.len();
            match part {
                Part::Prose(prose) => append_prose(text, prose),
                _ => self.looking(|engine| engine.nested(|engine| engine.write_tag(part, text)))?,
            }
            self.spend_on_text(text.len().saturating_sub(from))?;
            if text.len() > limits::TEXT_BYTES {
                return self.fault(Problem::TextTooLong);
            }
        }
        Ok(())
    }

    fn write_tag(&mut self, part: &Part, text: &mut String) -> Flow {
        match part {
            Part::Prose(prose) => append_prose(text, prose),
            Part::Value(value, kind) => self.write_value(value, *kind, text)?,
            Part::Capital(value) => {
                let mut words = String::new();
                self.write_value(value, Type::Text, &mut words)?;
                text.push_str(&capitalised(&words));
            }
            Part::Choice(branches) => {
                if let Some(branch) = self.first_true(branches)? {
                    self.write(branch, text)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn write_value(&mut self, value: &Expr, kind: Type, text: &mut String) -> Flow {
        let world = self.world;
        match (value, kind) {
            (Expr::Text(template), _) => return self.write(template, text),
            (Expr::Message(message, arguments), _) => {
                return match &arguments[..] {
                    [] => self.write_message(*message, &[], text),
                    [only] => self
                        .value(only)
                        .and_then(|only| self.write_message(*message, &[only], text)),
                    _ => self
                        .values(arguments)
                        .and_then(|all| self.write_message(*message, &all, text)),
                };
            }
            (Expr::Property(owner, Property::Article), _) => {
                return self.nested(|engine| {
                    engine
                        .noun(owner)
                        .and_then(|owner| engine.write_article(owner.id, text))
                });
            }
            (_, Type::Thing) => {
                let name = &world.entity(self.noun(value)?.id).name;
                return match name.constant() {
                    Some(_) => self.write(name, text),
                    None => self.call("names are nested", |engine| engine.write(name, text)),
                };
            }
            (_, Type::Text) => text.push_str(self.value(value)?.text()),
            (_, Type::Integer) => write!(text, "{}", self.number(value)?).unwrap_or_default(),
            (_, Type::Boolean) => write!(text, "{}", self.truth(value)?).unwrap_or_default(),
            (_, Type::Direction) => text.extend(
                Direction::from_number(self.number(value)?)
                    .map(|way| world.words.direction_name(way)),
            ),
            (_, Type::Verb) => text.extend(
                world
                    .verbs
                    .get((self.number(value)? as usize).wrapping_sub(1))
                    .map(|verb| verb.id.as_str()),
            ),
        }
        Ok(())
    }

    /// The declared article, or the one of the library's three that the name calls for.
    pub(super) fn write_article(&mut self, id: Id, text: &mut String) -> Flow {
        let (world, thing) = (self.world, self.world.thing(id));
        if let Some(article) = thing.and_then(|thing| thing.article.as_deref()) {
            text.push_str(article);
            return Ok(());
        }
        let name = &world.entity(id).name;
        let takes_an = match name.constant() {
            Some(name) => starts_with_vowel_sound(name),
            None => starts_with_vowel_sound(&self.text_of(Some(name))?),
        };
        let is_plural = thing.is_some_and(|thing| thing.pronoun == Pronoun::Them)
            && !world.has(id, Quality::Npc);
        self.write_message(
            world.stock[Stock::Article as usize],
            &[is_plural.into(), takes_an.into()],
            text,
        )
    }

    fn write_message(&mut self, message: usize, arguments: &[Value], text: &mut String) -> Flow {
        let template = &self.world.messages[message].text;
        if self.calls < limits::DEPTH && template.constant().is_some() {
            return self.write(template, text);
        }
        self.call("messages are nested", |engine| {
            arguments
                .iter()
                .for_each(|argument| engine.locals.push(argument.clone()));
            engine.write(template, text)
        })
    }

    /// One of the library's sentences, as the world words it. It is empty when text is skipped.
    pub fn stock(&mut self, message: Stock, arguments: &[Value]) -> Flow<String> {
        self.unless_quiet(|engine, text| {
            engine.write_message(engine.world.stock[message as usize], arguments, text)
        })
    }

    /// Text for the player to read. It is empty when text is skipped.
    pub(super) fn words(&mut self, value: &Expr) -> Flow<String> {
        self.unless_quiet(|engine, text| {
            engine.looking(|engine| engine.write_value(value, Type::Text, text))
        })
    }

    /// As [`Engine::words`], for a template.
    pub fn prose(&mut self, template: &Template) -> Flow<String> {
        self.unless_quiet(|engine, text| {
            engine.call("texts are nested", |engine| engine.write(template, text))
        })
    }

    /// Runs `inner` with nothing skipped, because a script is going to use its text as a value.
    pub(super) fn with_real_text(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Flow<String>,
    ) -> Flow<String> {
        let was_quiet = std::mem::replace(&mut self.record.quiet, false);
        let text = inner(self);
        self.record.quiet = was_quiet;
        text
    }

    fn unless_quiet(&mut self, write: impl FnOnce(&mut Self, &mut String) -> Flow) -> Flow<String> {
        if self.record.quiet {
            return Ok(String::new());
        }
        let mut text = String::with_capacity(USUAL_BYTES);
        write(self, &mut text).map(|()| text)
    }

    pub fn emit(&mut self, output: Output) -> Flow {
        self.record.bytes += match &output {
            Output::Text(text) | Output::Heading(text) | Output::Picture(text) => text.len() + 1,
            Output::Board(view) => view.squares.len() * 4,
            Output::Gap => 1,
        };
        if self.record.bytes > limits::REPLY_BYTES {
            return self.fault(Problem::ReplyTooLong);
        }
        if !self.record.quiet {
            self.record.output.push(output);
        }
        Ok(())
    }

    /// Says `text` on a line of its own, unless it is blank.
    pub fn say(&mut self, mut text: String) -> Flow {
        text.truncate(text.trim_end().len());
        text.drain(..text.len() - text.trim_start().len());
        if text.is_empty() {
            Ok(())
        } else {
            self.emit(Output::Text(text))
        }
    }

    pub fn tell(&mut self, message: Stock, arguments: &[Value]) -> Flow {
        let text = self.stock(message, arguments)?;
        self.say(text)
    }

    pub fn narrate(&mut self, template: &Template) -> Flow {
        let text = self.prose(template)?;
        self.say(text)
    }

    pub(super) fn refuse<T>(&mut self, message: Stock, arguments: &[Value]) -> Flow<T> {
        Err(Stop::Refused(self.stock(message, arguments)?.into()))
    }

    pub(super) fn refuse_with<T>(&mut self, template: &Template) -> Flow<T> {
        Err(Stop::Refused(self.prose(template)?.into()))
    }

    /// Whether the library's own words are wanted here. If not, this is where a `report` will stand.
    pub(super) fn library_speaks(&mut self) -> bool {
        if self.hushed {
            self.hushed_at.get_or_insert(self.record.output.len());
        }
        !self.hushed
    }

    /// "a, b and c", with `last` before the final one.
    pub fn join(&mut self, items: &[String], last: Stock) -> Flow<String> {
        let Some((final_item, others)) = items.split_last() else {
            return Ok(String::new());
        };
        if others.is_empty() {
            return Ok(final_item.clone());
        }
        let (comma, last) = (self.stock(Stock::ListComma, &[])?, self.stock(last, &[])?);
        let joints = comma
            .len()
            .saturating_mul(others.len() - 1)
            .saturating_add(last.len());
        if items
            .iter()
            .map(String::len)
            .fold(joints, usize::saturating_add)
            > limits::TEXT_BYTES
        {
            return self.fault(Problem::TextTooLong);
        }
        Ok(others.join(&comma) + &last + final_item)
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

fn starts_with_vowel_sound(name: &str) -> bool {
    let starts = |prefix: &&str| {
        name.as_bytes()
            .get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
    };
    let is_vowel = |first| {
        matches!(
            char::to_ascii_lowercase(&first),
            'a' | 'e' | 'i' | 'o' | 'u' | 'é' | 'É' | '8'
        )
    };
    let silent = ["hour", "honest", "hono", "heir"];
    let consonants = [
        "eu", "ewe", "one ", "one-", "once", "unic", "unif", "unio", "uniq", "unit", "univ", "use",
        "usu", "ute", "uku", "ura", "uri",
    ];
    (name.starts_with(is_vowel) || silent.iter().any(starts)) && !consonants.iter().any(starts)
}
