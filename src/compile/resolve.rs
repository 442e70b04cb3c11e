//! Reads the plain values of a world file: references to ids, bounded numbers, glyphs.

use crate::diagnostic::{Diagnostic, Problem, Report, did_you_mean};
#[cfg(feature = "tools")]
use crate::diagnostic::{Name, NameKind};
use crate::source::{Located, Text};
use crate::world::words::lower;
use crate::world::{
    Colour, DAY, Direction, Id, KindId, Quality, Symbol, World, parse_cell, parse_time,
};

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
    /// A room, a cell or a thing. A board stands for its starting cell.
    Destination,
    Any,
}

impl Sort {
    pub fn admits(self, id: Id, world: &World) -> bool {
        let is_area = world.is_area(id);
        let holds = |quality| world.has(id, quality) && !world.has(id, Quality::Counted);
        match self {
            _ if world.has(id, Quality::Detail) => false,
            Sort::Room | Sort::Area => is_area,
            Sort::Any => true,
            _ if world.has(id, Quality::Subject) => false,
            Sort::Thing => !is_area && id != Id::NOWHERE,
            Sort::Destination => true,
            Sort::Holder => {
                is_area
                    || id == Id::NOWHERE
                    || id == Id::PLAYER
                    || [Quality::Container, Quality::Supporter, Quality::Npc]
                        .into_iter()
                        .any(holds)
            }
        }
    }

    /// What errors call it: bare, and with an article.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Sort::Room | Sort::Area => ("room", "a room"),
            Sort::Thing => ("thing", "a thing"),
            Sort::Holder => ("room or holder", "a room, container, supporter or NPC"),
            Sort::Destination | Sort::Any => ("room or thing", "a room or thing"),
        }
    }
}

pub fn describe(symbol: Symbol, world: &World) -> &'static str {
    let id = match symbol {
        Symbol::Entity(id) => id,
        Symbol::Var(_) => return "a var",
        Symbol::Kind(_) => return "a kind",
    };
    let kinds = [
        (Quality::Room, "a room"),
        (Quality::Detail, "only a detail"),
        (Quality::Subject, "a subject"),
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
    #[cfg(feature = "tools")]
    report.mention_with(name.span, || {
        let id = parse_cell(name).map_or(name.as_str(), |(board, ..)| board);
        Some(Name::new(NameKind::Id, id))
    });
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
        let hint = only_a_detail(id, world).or_else(|| did_you_mean(&id.replace(' ', "_"), ids));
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
    let mut found = match symbol {
        Symbol::Entity(id) => id,
        Symbol::Var(_) => return Err(wrong(expected).into()),
        Symbol::Kind(kind) => return Err(wrong(expected).hint(name_a_member(kind, world)).into()),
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
        let for_a_door = (sort == Sort::Room && world.has(found, Quality::Door)).then(|| {
            "an exit names the room beyond the door; the door's `between` puts it in the way"
                .to_string()
        });
        return Err(wrong(expected).hint(hint.or(for_a_door)).into());
    }
    Ok(world
        .board(found)
        .filter(|_| matches!(sort, Sort::Room | Sort::Holder | Sort::Destination))
        .map_or(found, |board| board.start))
}

/// The hint for an unknown `name` that is the name of a detail.
pub fn only_a_detail(name: &str, world: &World) -> Option<String> {
    let ending = format!(".{}", lower(name));
    let is_detail = world.symbols.keys().any(|id| id.ends_with(&ending));
    is_detail.then(|| {
        format!("`{name}` is only a detail; to name it here, make it an item with `scenery = true`")
    })
}

/// Whether things can be put in it, or start in it.
pub fn is_holder(id: Id, world: &World) -> bool {
    Sort::Holder.admits(id, world)
}

/// The kind with the id `name`.
pub fn kind(name: &str, world: &World) -> Option<KindId> {
    if world.kinds.is_empty() {
        return None;
    }
    match world.symbols.get(&*lower(name.trim()))? {
        Symbol::Kind(kind) => Some(*kind),
        Symbol::Entity(_) | Symbol::Var(_) => None,
    }
}

/// The error for a kind that has no rooms, where a list of rooms is wanted.
pub fn kind_without_rooms(name: &Text, kind: KindId, world: &World) -> Diagnostic {
    let hint = name_a_member(kind, world)
        .unwrap_or_else(|| format!("give some rooms `kind = \"{}\"`", name.value));
    Problem::wrong_kind(name, "a kind that has no rooms", "a place")
        .at(name.span)
        .hint(hint)
}

fn name_a_member(kind: KindId, world: &World) -> Option<String> {
    let member = world.kinds[kind].members.first()?;
    Some(format!(
        "name one of them, such as `{}`",
        world.label(*member)
    ))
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

/// The minute of the day. A time without quotes may have come with seconds of 0.
pub fn time_of_day(text: &Text, report: &mut Report) -> Option<i64> {
    let written = text.trim();
    let time = parse_time(written).or_else(|| parse_time(written.strip_suffix(":00")?));
    if time.is_none() {
        report.add(Problem::BadTime(written.into()).at(text.span));
    }
    time.map(|time| time % DAY)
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
