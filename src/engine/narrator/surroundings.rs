//! Tells of the player's surroundings: the room and what is in it, and the board.

use super::{Event, Narrator, Window, Writer};
use crate::engine::query::listing::Listing;
use crate::engine::query::{boards, copies, listing, sight, text};
use crate::engine::{Action, Context, Flow, Noun, Nouns, Query, Sense};

use crate::world::{Id, PictureId, Quality, Stock};

/// Describes where the player is. A cell that has no description or picture is passed over, unless the player has `asked`.
pub fn describe_room(writer: &mut Writer, query: &mut Query, asked: bool) -> Flow {
    let room = query.here()?;
    let root = sight::scope_root(query, Sense::Sight)?;
    let entity = query.world.entity(room);
    let picture = entity.room().and_then(|room| room.picture);
    writer.has_told_dark = sight::is_dark(query)?;
    let is_bare = entity.description.is_none() && picture.is_none();
    if !asked && is_bare && query.world.cell(room).is_some() {
        return Ok(());
    }
    let query = &mut query.without_rng();
    let heading = listing::heading(query)?;
    writer.count_as_shown(query, &heading);
    if !heading.is_empty() {
        writer.emit(query, Event::Heading(heading.into()))?;
    }
    if writer.has_told_dark {
        return writer.tell_stock(query, Stock::Darkness, &[]);
    }
    writer.rooms_shown.push(room);
    writer.things_listed.clear();
    if let Some(picture) = picture.filter(|_| root == room) {
        show_picture(writer, query, picture)?;
    }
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
    let contents = query.contents(holder)?;
    for thing in copies::grouped(query, &contents)? {
        let listed = world
            .thing(thing.id)
            .and_then(|thing| thing.listed.as_ref());
        let own_sentence = listing::initial(query, thing.id).or(listed);
        let surrounds_player = !thing.is_pile()
            && world.has(thing.id, Quality::Enterable)
            && query.is_within(Noun::of(query.viewer), thing.id)?;
        if let Some(sentence) = own_sentence.filter(|_| !surrounds_player) {
            let told = writer.events.len();
            writer.tell_template(&mut query.with_action(&Action::about(thing)), sentence)?;
            if writer.events.len() > told {
                writer.things_listed.push(thing);
            }
            describe_fixture(writer, query, thing.id)?;
        } else if surrounds_player || world.has(thing.id, Quality::Scenery) {
            describe_fixture(writer, query, thing.id)?;
        } else if world.has(thing.id, Quality::Npc) {
            people.push(thing);
        } else {
            things.push(thing);
        }
    }
    writer.things_listed.extend_from_slice(&things);
    writer.things_listed.extend_from_slice(&people);
    if !things.is_empty() {
        let list = listing::entries(query, &things, Listing::OfRoom)?;
        writer.tell_stock(query, Stock::ThingsHere, &[list.into()])?;
    }
    describe_people(writer, query, &people)?;
    if world.index.has_parts {
        for thing in contents {
            describe_parts(writer, query, thing.id)?;
        }
    }
    if world.index.has_initials {
        describe_inner_initials(writer, query, holder)?;
    }
    Ok(())
}

/// Says what is in or on the parts of a thing.
fn describe_parts(writer: &mut Writer, query: &mut Query, whole: Id) -> Flow {
    for part in query.parts(whole)? {
        describe_fixture(writer, query, part.id)?;
        query.nested(|query| describe_parts(writer, query, part.id))?;
    }
    Ok(())
}

/// Tells the `initial` sentences of what can be seen in and on the things in `holder`. The lists have left those out.
fn describe_inner_initials(writer: &mut Writer, query: &mut Query, holder: Id) -> Flow {
    let mut fresh = sight::seen_in(query, holder)?;
    fresh.retain(|thing| {
        listing::initial(query, thing.id).is_some() && !query.is_in(thing.id, holder)
    });
    for thing in copies::grouped(query, &fresh)? {
        if let Some(sentence) = listing::initial(query, thing.id) {
            writer.tell_template(&mut query.with_action(&Action::about(thing)), sentence)?;
            describe_fixture(writer, query, thing.id)?;
        }
    }
    Ok(())
}

fn describe_people(writer: &mut Writer, query: &mut Query, people: &[Noun]) -> Flow {
    let Some(first) = people.first() else {
        return Ok(());
    };
    let are_many = people.len() > 1 || first.is_many(query.world);
    let list = listing::entries(query, people, Listing::OfRoom)?;
    let sentence = text::stock(query, Stock::PeopleHere, &[list.into(), are_many.into()])?;
    writer.say(query, sentence.capitalised())
}

/// Says what is in or on a thing that the room's own list leaves out.
fn describe_fixture(writer: &mut Writer, query: &mut Query, fixture: Id) -> Flow {
    if !sight::lets_through(query, fixture, Sense::Sight) {
        return Ok(());
    }
    let list = listing::contents(query, fixture, Listing::OfRoom)?;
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

pub fn show_picture(writer: &mut Writer, query: &mut Query, picture: PictureId) -> Flow {
    let event = Event::picture(&query.world.pictures[picture]);
    writer.emit(query, event)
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
