//! Tells of the player's surroundings: the room and what is in it, the board, and who comes and goes.

use super::{Event, Narrator, Window, Writer};
use crate::engine::query::{boards, exits, listing, sight, text};
use crate::engine::{Action, Context, Flow, Noun, Nouns, Query, Sense};
use crate::world::words::capitalised;
use crate::world::{Id, Quality, Stock};

/// Describes where the player is. A cell that has no description is passed over, unless the player has `asked`.
pub fn describe_room(writer: &mut Writer, query: &mut Query, asked: bool) -> Flow {
    let room = query.here()?;
    let root = sight::scope_root(query, Sense::Sight)?;
    let entity = query.world.entity(room);
    writer.has_told_dark = sight::is_dark(query)?;
    if !asked && entity.description.is_none() && query.world.cell(room).is_some() {
        return Ok(());
    }
    let query = &mut query.without_rng();
    let heading = listing::heading(query)?;
    if !heading.is_empty() {
        writer.emit(query, Event::Heading(heading))?;
    }
    if writer.has_told_dark {
        return writer.tell_stock(query, Stock::Darkness, &[]);
    }
    writer.rooms_shown.push(room);
    if let Some(description) = entity.description.as_ref().filter(|_| root == room) {
        query.with_span(entity.span, |query| {
            writer.tell_template(query, description)
        })?;
    }
    describe_contents(writer, query, root)
}

fn describe_contents(writer: &mut Writer, query: &mut Query, holder: Id) -> Flow {
    let world = query.world;
    let mut things = Nouns::new();
    let mut people = Nouns::new();
    for thing in query.contents(holder)? {
        let own_sentence = world
            .thing(thing.id)
            .and_then(|thing| thing.listed.as_ref());
        let surrounds_player = !thing.is_pile()
            && world.has(thing.id, Quality::Enterable)
            && query.is_within(Noun::of(query.viewer), thing.id)?;
        if let Some(sentence) = own_sentence.filter(|_| !surrounds_player) {
            writer.tell_template(&mut query.with_action(&Action::about(thing)), sentence)?;
            describe_fixture(writer, query, thing.id)?;
        } else if surrounds_player || world.has(thing.id, Quality::Scenery) {
            describe_fixture(writer, query, thing.id)?;
        } else if world.has(thing.id, Quality::Npc) {
            people.push(thing);
        } else {
            things.push(thing);
        }
    }
    if !things.is_empty() {
        let list = listing::things(query, &things)?;
        writer.tell_stock(query, Stock::ThingsHere, &[list.into()])?;
    }
    describe_people(writer, query, &people)
}

fn describe_people(writer: &mut Writer, query: &mut Query, people: &[Noun]) -> Flow {
    let Some(first) = people.first() else {
        return Ok(());
    };
    let are_many = people.len() > 1 || first.is_many(query.world);
    let list = listing::things(query, people)?;
    let sentence = text::stock(query, Stock::PeopleHere, &[list.into(), are_many.into()])?;
    writer.say(query, capitalised(&sentence))
}

/// Says what is in or on a thing that the room's own list leaves out.
fn describe_fixture(writer: &mut Writer, query: &mut Query, fixture: Id) -> Flow {
    if !sight::lets_through(query, fixture, Sense::Sight) {
        return Ok(());
    }
    let list = listing::contents(query, fixture)?;
    if !list.is_empty() {
        writer.tell_stock(query, Stock::HeldByFixture, &[fixture.into(), list.into()])?;
    }
    for inner in query.contents(fixture)? {
        if query.world.has(inner.id, Quality::Scenery) {
            query.nested(|query| describe_fixture(writer, query, inner.id))?;
        }
    }
    Ok(())
}

pub fn draw_board(writer: &mut Writer, query: &mut Query, board: Id) -> Flow {
    let board = boards::board(query, board)?;
    let view = boards::view(query, board, Window::default())?;
    writer.emit(query, Event::Board(Box::new(view)))
}

/// Draws the player's board before the events from `start` on, unless a script has drawn a board among them.
pub fn draw_own_board(writer: &mut Writer, query: &mut Query, start: usize) -> Flow {
    let Some(cell) = query.world.cell(query.here()?) else {
        return Ok(());
    };
    if writer.events[start..]
        .iter()
        .any(|event| matches!(event, Event::Board(_)))
    {
        return Ok(());
    }
    let later = writer.events.split_off(start);
    draw_board(writer, query, cell.board.id)?;
    writer.events.extend(later);
    Ok(())
}

/// Tells of an NPC who comes or goes in the player's sight. On a board the picture does that.
pub fn tell_npc_move(
    writer: &mut Writer,
    query: &mut Query,
    npc: Noun,
    [from, to]: [Id; 2],
    is_following: bool,
) -> Flow {
    if query.world.cell(from).is_some() && query.world.cell(to).is_some() {
        return Ok(());
    }
    let root = sight::scope_root(query, Sense::Sight)?;
    if root != from && root != to || sight::is_dark(query)? {
        return Ok(());
    }
    if is_following {
        return writer.tell_stock(query, Stock::Follows, &[npc.into()]);
    }
    let (message, other_room) = if root == from {
        (Stock::Leaves, to)
    } else {
        (Stock::Arrives, from)
    };
    let direction = exits::direction_between(query, root, |room| room == other_room)?;
    writer.is_eventful = true;
    writer.tell_stock(query, message, &[npc.into(), direction.into()])
}
