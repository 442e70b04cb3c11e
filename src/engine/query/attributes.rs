//! The properties that every thing has. `world/primitives/table.rs` says what each means.

use super::{Query, sight};
use crate::engine::value::Quantity;
use crate::engine::{Context, Flow, Noun, Slot, Value};
use crate::world::{Id, Pronoun, Quality, Template};

fn rendered(query: &mut Query, template: Option<&Template>) -> Flow<Value> {
    match template {
        Some(template) => super::text::render(query, template).map(Value::from),
        None => Ok(Value::Text(Default::default())),
    }
}

pub fn name(query: &mut Query, owner: Noun) -> Flow<Value> {
    rendered(query, Some(&query.world.entity(owner.id).name))
}

pub fn plural(query: &mut Query, owner: Noun) -> Flow<Value> {
    rendered(query, Some(query.world.plural_name(owner.id)))
}

pub fn article(query: &mut Query, owner: Noun) -> Flow<Value> {
    super::text::article(query, owner.id).map(Value::from)
}

/// A reply may ask whether a description is empty and then show it. Both must get the same random text.
pub fn description(query: &mut Query, owner: Noun) -> Flow<Value> {
    let entity = query.world.entity(owner.id);
    let mut shown = query.stack.shown_descriptions.iter().flatten();
    if let Some((_, description)) = shown.find(|(id, _)| *id == owner.id) {
        return Ok(description.clone());
    }
    let description = query.with_span(entity.span, |query| {
        rendered(query, entity.description.as_ref())
    })?;
    if let Some(shown) = &mut query.stack.shown_descriptions {
        shown.push((owner.id, description.clone()));
    }
    Ok(description)
}

pub fn text(query: &mut Query, owner: Noun) -> Flow<Value> {
    rendered(
        query,
        query
            .world
            .thing(owner.id)
            .and_then(|thing| thing.text.as_ref()),
    )
}

pub fn pronoun(query: &mut Query, owner: Noun) -> Flow<&'static str> {
    let pronoun = query.world.thing(owner.id).map(|thing| thing.pronoun);
    Ok(match pronoun.unwrap_or_default() {
        Pronoun::It => "it",
        Pronoun::Them => "them",
        Pronoun::Him => "him",
        Pronoun::Her => "her",
    })
}

pub fn part_of(query: &mut Query, owner: Noun) -> Flow<Id> {
    Ok(if query.is_part(owner.id) {
        query.holder(owner)
    } else {
        Id::NOWHERE
    })
}

pub fn dark(query: &mut Query, owner: Noun) -> Flow<Quantity> {
    Ok(match query.world.room(owner.id) {
        Some(room) if room.dark.is_none() => {
            Quantity::Stored(Slot::Quality(owner.id, Quality::Dark))
        }
        _ => sight::needs_light(query, owner.id)?.into(),
    })
}

pub fn many(query: &mut Query, owner: Noun) -> Flow<bool> {
    Ok(owner.is_many(query.world))
}

pub fn amount(_: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(owner.amount)
}

pub fn max(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query.world.thing(owner.id).map_or(0, |thing| thing.max))
}

pub fn damage(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query.world.thing(owner.id).map_or(0, |thing| thing.damage))
}

pub fn heals(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query.world.thing(owner.id).map_or(0, |thing| thing.heals))
}

pub fn health(_: &mut Query, owner: Noun) -> Flow<Slot> {
    Ok(Slot::Health(owner.id))
}

pub fn max_health(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query.world.max_health(owner.id))
}

pub fn goal(query: &mut Query, owner: Noun) -> Flow<Id> {
    Ok(Id::from_number(query.store.get(Slot::Goal(owner.id))))
}

pub fn key(query: &mut Query, owner: Noun) -> Flow<Id> {
    Ok(query
        .world
        .thing(owner.id)
        .map_or(Id::NOWHERE, |thing| thing.key))
}

pub fn row(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query
        .world
        .cell(owner.id)
        .map_or(0, |cell| i64::from(cell.row) + 1))
}

pub fn column(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query
        .world
        .cell(owner.id)
        .map_or(0, |cell| i64::from(cell.column) + 1))
}

pub fn rows(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query
        .world
        .board(owner.id)
        .map_or(0, |board| i64::from(board.rows)))
}

pub fn columns(query: &mut Query, owner: Noun) -> Flow<i64> {
    Ok(query
        .world
        .board(owner.id)
        .map_or(0, |board| i64::from(board.columns)))
}
