//! Renders templates and messages. Text never draws on the game's luck.

use super::{Query, evaluate, variation};
use crate::diagnostic::{Problem, limits};
use crate::engine::prose::Mark;
use crate::engine::{Context, Flow, Prose, Value};
use crate::world::english::starts_with_vowel_sound;
use crate::world::{
    Attribute, Direction, Expr, Id, MessageId, Numbered, Part, Pronoun, Property, Quality, Stock,
    Template, Type, VerbId,
};

/// Room for most sentences, so that a text seldom has to grow as it is written.
const USUAL_BYTES: usize = 64;

/// A runaway turn must not fill the memory with the record of what it has rendered.
#[cfg(feature = "tools")]
const MOST_RENDERINGS: usize = 4096;

pub fn render(query: &mut Query, template: &Template) -> Flow<Prose> {
    collect(query, |query, text| {
        query.call("texts are nested", |query| write(query, template, text))
    })
}

/// As [`render`], for a text that reads the locals in hand.
pub fn render_here(query: &mut Query, template: &Template) -> Flow<Prose> {
    collect(query, |query, text| write(query, template, text))
}

/// The text that an expression of type text comes to.
pub fn of_value(query: &mut Query, value: &Expr) -> Flow<Prose> {
    of_any(query, value, Type::Text)
}

/// One of the library's messages, as the world words it.
pub fn stock(query: &mut Query, message: Stock, arguments: &[Value]) -> Flow<Prose> {
    any_message(query, query.world.stock_message(message), arguments)
}

pub fn any_message(query: &mut Query, message: MessageId, arguments: &[Value]) -> Flow<Prose> {
    collect(query, |query, text| {
        write_message(query, message, arguments, text)
    })
}

/// The declared article, or else the one that the name calls for.
pub fn article(query: &mut Query, id: Id) -> Flow<Prose> {
    collect(query, |query, text| write_article(query, id, text))
}

/// "a, b and c", with the message `last` before the final item.
pub fn join(query: &mut Query, items: &[Prose], last: Stock) -> Flow<Prose> {
    let Some((first, others)) = items.split_first() else {
        return Ok(Prose::default());
    };
    let mut joined = first.clone();
    let Some((final_item, middle)) = others.split_last() else {
        return Ok(joined);
    };
    let comma = stock(query, Stock::ListComma, &[])?;
    let last = stock(query, last, &[])?;
    for (joint, item) in middle
        .iter()
        .map(|item| (&comma, item))
        .chain([(&last, final_item)])
    {
        joined.push(joint);
        joined.push(item);
        if joined.size() > limits::TEXT_BYTES {
            return query.fault(Problem::TextTooLong);
        }
    }
    Ok(joined)
}

/// A value of any type, as a tag would show it.
pub fn of_any(query: &mut Query, value: &Expr, kind: Type) -> Flow<Prose> {
    collect(query, |query, text| write_value(query, value, kind, text))
}

/// Gives what `write` appends to an empty text.
#[inline]
fn collect(query: &mut Query, write: impl FnOnce(&mut Query, &mut Prose) -> Flow) -> Flow<Prose> {
    let mut text = Prose::with_capacity(USUAL_BYTES);
    write(&mut query.without_rng(), &mut text)?;
    Ok(text)
}

fn write(query: &mut Query, template: &Template, text: &mut Prose) -> Flow {
    #[cfg(feature = "tools")]
    let beginning = text.len();
    for part in &template.parts {
        let start = text.len();
        match part {
            Part::Prose(prose) => text.push_flowing(prose),
            Part::Verbatim(prose) => text.push_str(prose),
            Part::Value(value, kind) => {
                query.nested(|query| write_value(query, value, *kind, text))?
            }
            Part::Capital(value) => {
                text.push(&query.nested(|query| of_value(query, value))?.capitalised())
            }
            Part::Varying(id, variants) => {
                let variant = variation::next(query, *id, variants.len(), text)?;
                query.nested(|query| write(query, &variants[variant], text))?
            }
            Part::Styled(style, inner) => {
                text.mark(Mark::Begin(*style));
                query.nested(|query| write(query, inner, text))?;
                text.mark(Mark::End);
            }
            Part::Choice(branches) => {
                query.nested(|query| match evaluate::first_true(query, branches)? {
                    Some(branch) => write(query, branch, text),
                    None => Ok(()),
                })?
            }
        }
        query.spend_on_text(text.len().saturating_sub(start))?;
        if text.size() > limits::TEXT_BYTES {
            return query.fault(Problem::TextTooLong);
        }
    }
    #[cfg(feature = "tools")]
    if let Some(renderings) = &mut query.stack.renderings
        && renderings.len() < MOST_RENDERINGS
    {
        renderings.push((
            template.span,
            text.get(beginning..).unwrap_or_default().into(),
        ));
    }
    Ok(())
}

fn write_value(query: &mut Query, value: &Expr, kind: Type, text: &mut Prose) -> Flow {
    let world = query.world;
    match kind {
        Type::Text => return write_text_value(query, value, text),
        Type::Thing => {
            let id = evaluate::noun(query, value)?.id;
            return write_name(query, id, text);
        }
        Type::Integer => text.push_str(&evaluate::number(query, value)?.to_string()),
        Type::Boolean => text.push_str(&evaluate::truth(query, value)?.to_string()),
        Type::Direction => {
            if let Some(direction) = Direction::from_number(evaluate::number(query, value)?) {
                text.push_str(world.words.direction_name(direction));
            }
        }
        Type::Verb => {
            if let Some(verb) = VerbId::from_number(evaluate::number(query, value)?) {
                text.push_str(&world.verbs[verb].id);
            }
        }
    }
    Ok(())
}

/// Templates, messages and articles are written straight into `text`, so that their spaces merge with its own.
fn write_text_value(query: &mut Query, value: &Expr, text: &mut Prose) -> Flow {
    match value {
        Expr::Text(template) => write(query, template, text),
        Expr::Message(message, arguments) => match &arguments[..] {
            [] => write_message(query, *message, &[], text),
            [only] => {
                let only = evaluate::value(query, only)?;
                write_message(query, *message, &[only], text)
            }
            several => {
                let several = evaluate::values(query, several)?;
                write_message(query, *message, &several, text)
            }
        },
        Expr::Property(owner, Property::Attribute(Attribute::Article)) => query.nested(|query| {
            let owner = evaluate::noun(query, owner)?;
            write_article(query, owner.id, text)
        }),
        other => {
            match evaluate::value(query, other)? {
                Value::Prose(prose) => text.push(&prose),
                plain => text.push_str(plain.text()),
            }
            Ok(())
        }
    }
}

fn write_name(query: &mut Query, id: Id, text: &mut Prose) -> Flow {
    let name = &query.world.entity(id).name;
    if name.constant().is_some() {
        return write(query, name, text);
    }
    query.call("names are nested", |query| write(query, name, text))
}

fn write_article(query: &mut Query, id: Id, text: &mut Prose) -> Flow {
    let world = query.world;
    let thing = world.thing(id);
    if let Some(article) = thing.and_then(|thing| thing.article.as_deref()) {
        text.push_str(article);
        return Ok(());
    }
    let name = &world.entity(id).name;
    let takes_an = match name.constant() {
        Some(name) => starts_with_vowel_sound(name),
        None => starts_with_vowel_sound(&render(query, name)?),
    };
    let is_plural =
        thing.is_some_and(|thing| thing.pronoun == Pronoun::Them) && !world.has(id, Quality::Npc);
    write_message(
        query,
        world.stock_message(Stock::Article),
        &[is_plural.into(), takes_an.into()],
        text,
    )
}

fn write_message(
    query: &mut Query,
    message: MessageId,
    arguments: &[Value],
    text: &mut Prose,
) -> Flow {
    let template = &query.world.messages[message].text;
    if query.stack.calls < limits::DEPTH && template.constant().is_some() {
        return write(query, template, text);
    }
    query.call("messages are nested", |query| {
        query.stack.locals.extend_from_slice(arguments);
        write(query, template, text)
    })
}
