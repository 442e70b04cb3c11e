//! Reads the plain values of a world file: references to ids, bounded numbers, glyphs.

use crate::diagnostic::{Diagnostic, Problem, Report, did_you_mean};
use crate::source::{Located, Text};
use crate::world::words::lower;
use crate::world::{Colour, Direction, Id, Quality, Symbol, World, parse_cell};

/// What a reference must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// A room or a cell. A board stands for its starting cell.
    Room,
    /// A room, a cell or a whole board.
    Area,
    Thing,
    /// Somewhere that a thing can be.
    Holder,
    Any,
}

impl Sort {
    fn admits(self, id: Id, world: &World) -> bool {
        let is_area = world.is_area(id);
        let holds = |quality| world.has(id, quality) && !world.has(id, Quality::Counted);
        match self {
            Sort::Room | Sort::Area => is_area,
            Sort::Thing => !is_area && id != Id::NOWHERE,
            Sort::Holder => {
                is_area
                    || id == Id::NOWHERE
                    || id == Id::PLAYER
                    || [Quality::Container, Quality::Supporter, Quality::Npc]
                        .into_iter()
                        .any(holds)
            }
            Sort::Any => true,
        }
    }

    /// What errors call it: bare, and with an article.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Sort::Room | Sort::Area => ("room", "a room"),
            Sort::Thing => ("thing", "a thing"),
            Sort::Holder => ("room or holder", "a room, container, supporter or NPC"),
            Sort::Any => ("room or thing", "a room or thing"),
        }
    }
}

fn describe(symbol: Symbol, world: &World) -> &'static str {
    let Symbol::Entity(id) = symbol else {
        return "a var";
    };
    let kinds = [
        (Quality::Room, "a room"),
        (Quality::Counted, "counted"),
        (Quality::Door, "a door"),
        (Quality::Npc, "an NPC"),
        (Quality::Item, "an item"),
    ];
    let other = if world.board(id).is_some() {
        "a board"
    } else {
        "built in"
    };
    kinds
        .into_iter()
        .find(|&(quality, _)| world.has(id, quality))
        .map_or(other, |(_, words)| words)
}

pub fn entity(name: &Text, sort: Sort, world: &World, report: &mut Report) -> Option<Id> {
    if report.is_full() {
        return None;
    }
    find(name, sort, world)
        .map_err(|diagnostic| report.add(*diagnostic))
        .ok()
}

fn find(name: &Text, sort: Sort, world: &World) -> Result<Id, Box<Diagnostic>> {
    let (id, cell) = parse_cell(name).map_or((name.trim(), None), |(board, row, column)| {
        (board, Some((row, column)))
    });
    let (kind, expected) = sort.words();
    let Some(&symbol) = world.symbols.get(&*lower(id)) else {
        let suits =
            |symbol: &Symbol| matches!(*symbol, Symbol::Entity(id) if sort.admits(id, world));
        let ids = world
            .symbols
            .iter()
            .filter(|(_, symbol)| suits(symbol))
            .map(|(id, _)| &**id);
        let hint = did_you_mean(&id.replace(' ', "_"), ids);
        return Err(Problem::unknown(kind, id).at(name.span).hint(hint).into());
    };
    let wrong = |expected| {
        Problem::WrongKind {
            name: id.into(),
            actual: describe(symbol, world),
            expected,
        }
        .at(name.span)
    };
    let Symbol::Entity(mut found) = symbol else {
        return Err(wrong(expected).into());
    };
    if let Some((row, column)) = cell {
        let board = world.board(found).ok_or_else(|| wrong("a board"))?;
        found = board.at(row, column).ok_or_else(|| {
            Problem::OffBoard {
                board: id.into(),
                row,
                column,
            }
            .at(name.span)
        })?;
    }
    if !sort.admits(found, world) {
        let could_hold = sort == Sort::Holder
            && world.has(found, Quality::Item)
            && !world.has(found, Quality::Counted);
        let hint = could_hold
            .then(|| format!("give `{id}` the key `container = true` or `supporter = true`"));
        return Err(wrong(expected).hint(hint).into());
    }
    Ok(world
        .board(found)
        .filter(|_| matches!(sort, Sort::Room | Sort::Holder))
        .map_or(found, |board| board.start))
}

pub fn at_least(
    value: &Option<Located<i64>>,
    least: i64,
    key: &'static str,
    report: &mut Report,
) -> Option<i64> {
    let value = value.as_ref()?;
    if value.value < least {
        report.add(
            Problem::OutOfRange {
                key,
                bound: format!("at least {least}"),
            }
            .at(value.span),
        );
    }
    Some(value.value.max(least))
}

pub fn character(text: &Text, report: &mut Report) -> Option<char> {
    let problem = match text.parse::<char>() {
        Ok(letter)
            if unicode_width::UnicodeWidthChar::width(letter).is_some_and(|width| width > 0) =>
        {
            return Some(letter);
        }
        Ok(letter) => Problem::Invisible(letter),
        Err(_) => Problem::NotOneCharacter(text.value.clone()),
    };
    report.add(problem.at(text.span));
    None
}

pub fn direction(word: &Text, report: &mut Report) -> Option<Direction> {
    let direction = Direction::parse(word);
    if direction.is_none() {
        let ids = Direction::ALL.map(Direction::id);
        let hint = did_you_mean(word, ids)
            .unwrap_or_else(|| format!("the directions are {}", ids.join(", ")));
        report.add(Problem::unknown("direction", word).at(word.span).hint(hint));
    }
    direction
}

pub fn colour(text: &Text, report: &mut Report) -> Option<Colour> {
    one_of(text, "colour", &Colour::NAMED, report)
}

/// The value that `text` names among `choices`.
pub fn one_of<T: Copy>(
    text: &Text,
    kind: &'static str,
    choices: &[(&str, T)],
    report: &mut Report,
) -> Option<T> {
    let found = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text))
        .map(|(_, value)| *value);
    if found.is_none() {
        let names = || choices.iter().map(|(name, _)| *name);
        let hint = did_you_mean(text, names()).unwrap_or_else(|| {
            format!("the choices are {}", names().collect::<Vec<_>>().join(", "))
        });
        report.add(Problem::unknown(kind, text).at(text.span).hint(hint));
    }
    found
}
