//! Compiles rooms, their exits, alignments and the tiles of boards.

use super::checker::{Checker, Context, Owner};
use super::declare_entities::Declaration;
use super::resolve::{self, Sort};
use crate::diagnostic::{Problem, limits};
use crate::source::{self, Documents, Exit, FlagOrText, Located, Table, Text, WayTable};
use crate::world::words::phrase;
use crate::world::{Block, Board, Body, Colour, Direction, Entity, Exits, Id, Room, Template, Way};

/// The parts of an entity that its declaration left blank.
#[derive(Default)]
pub struct Definition {
    pub name: Template,
    pub description: Option<Template>,
    pub glyph: Option<char>,
    pub colour: Option<Colour>,
    pub body: Option<Body>,
}

impl Definition {
    pub fn new(
        id: &str,
        name: Option<&Text>,
        description: Option<&Text>,
        checker: &mut Checker,
    ) -> Self {
        let name = name.map_or_else(
            || Template::plain(id.replace('_', " ")),
            |name| checker.text(name),
        );
        Definition {
            name,
            description: description.map(|text| checker.text(text)),
            ..Definition::default()
        }
    }

    pub fn with_glyph(
        self,
        glyph: &Option<Text>,
        colour: &Option<Text>,
        checker: &mut Checker,
    ) -> Self {
        let glyph = glyph
            .as_ref()
            .and_then(|glyph| resolve::character(glyph, checker.report));
        Definition {
            glyph,
            colour: colour
                .as_ref()
                .and_then(|colour| resolve::colour(colour, checker.report)),
            ..self
        }
    }

    pub fn complete(self, entity: &mut Entity) {
        entity.name = self.name;
        entity.description = self.description;
        entity.glyph = self.glyph;
        entity.colour = self.colour;
        if let Some(body) = self.body {
            entity.body = body;
        }
    }
}

/// Compiles `own`, taking what it leaves out from `shared`.
pub fn room(
    id: &str,
    own: &source::Room,
    shared: Option<&source::Room>,
    checker: &mut Checker,
) -> (Definition, Room) {
    macro_rules! key {
        ($key:ident) => {
            own.$key
                .as_ref()
                .or(shared.and_then(|shared| shared.$key.as_ref()))
        };
    }
    let mut script =
        |text: Option<&Text>| text.map(|text| checker.script(text)).unwrap_or_default();
    let (on_enter, on_leave) = (script(key!(on_enter)), script(key!(on_leave)));
    let dark = match key!(dark).map(|dark| &dark.value) {
        Some(FlagOrText::Text(condition)) => checker.condition_in(condition, Context::Darkness),
        Some(FlagOrText::Boolean(_)) | None => None,
    };
    let alignment =
        key!(alignment).and_then(|name| checker.names.alignments.find(name, checker.report));
    let picture = key!(picture)
        .filter(|name| !name.is_empty())
        .and_then(|name| checker.names.pictures.find(name, checker.report));
    let mut all = exits(&own.exits, checker);
    if let Some(shared) = shared {
        all.0.extend(exits(&shared.exits, checker).0);
    }
    let definition = Definition::new(id, key!(name), key!(description), checker);
    let mut phrases = Vec::new();
    if !own.words.is_empty() {
        phrases.push(phrase(definition.name.constant().unwrap_or_default()).into());
        phrases.extend(own.words.iter().map(|word| phrase(word).into()));
    }
    let room = Room {
        phrases,
        exits: all,
        alignment,
        picture,
        dark,
        on_enter,
        on_leave,
        glyphs: Vec::new(),
    };
    (definition, room)
}

pub fn alignments(documents: &Documents, checker: &mut Checker) -> Vec<Vec<Exits>> {
    let alignment = |(id, tables): &(Text, Vec<Table<Exit>>)| {
        if tables.is_empty() {
            checker
                .report
                .add(Problem::missing("an alignment", "at least one table of exits").at(id.span));
        }
        tables.iter().map(|table| exits(table, checker)).collect()
    };
    documents
        .world
        .iter()
        .flat_map(|document| document.alignments.iter())
        .map(alignment)
        .collect()
}

fn exits(table: &Table<Exit>, checker: &mut Checker) -> Exits {
    let mut exits = Exits(Vec::with_capacity(table.len()));
    for (key, exit) in table.iter() {
        if let Exit::Text(way) = exit
            && Direction::parse(key).is_none()
            && Direction::parse(way).is_some()
        {
            let hint = format!(
                "the direction comes first: `exits.{} = \"{}\"`",
                way.value, key.value
            );
            checker
                .report
                .add(Problem::unknown("direction", key).at(key.span).hint(hint));
            continue;
        }
        let ways = match exit {
            Exit::Text(room) => vec![plain_way(room, checker)],
            Exit::Table(table) => vec![way(table, checker)],
            Exit::List(ways) => {
                let each = |written: &source::Way| match written {
                    source::Way::Text(room) => plain_way(room, checker),
                    source::Way::Table(table) => way(table, checker),
                };
                ways.iter().map(each).collect()
            }
        };
        match resolve::direction(key, checker.report) {
            Some(direction) if exits.get(direction).is_some() => checker
                .report
                .add(Problem::Repeated(direction.id().into()).at(key.span)),
            Some(direction) => exits.0.push((direction, ways)),
            None => {}
        }
    }
    exits
}

fn plain_way(room: &Text, checker: &mut Checker) -> Way {
    Way {
        to: checker.entity(room, Sort::Room).unwrap_or(Id::NOWHERE),
        span: room.span,
        ..Way::default()
    }
}

fn way(table: &Located<WayTable>, checker: &mut Checker) -> Way {
    let problem = match (&table.to, &table.refuse) {
        (None, None) => Some(Problem::missing("an exit", "`to` or `refuse`")),
        (Some(_), Some(_)) => Some(Problem::Conflict("to", "refuse")),
        (None, Some(_)) if table.say.is_some() => Some(Problem::Conflict("say", "refuse")),
        _ if table.otherwise.is_some() && table.when.is_none() => {
            Some(Problem::missing("`otherwise`", "a `when`"))
        }
        _ => None,
    };
    if let Some(problem) = problem {
        checker.report.add(problem.at(table.span));
    }
    Way {
        to: table
            .to
            .as_ref()
            .and_then(|room| checker.entity(room, Sort::Room))
            .unwrap_or(Id::NOWHERE),
        when: checker.condition(&table.when, Context::Anywhere),
        when_span: table
            .when
            .as_ref()
            .map(|when| when.span)
            .unwrap_or_default(),
        otherwise: checker.optional_text(&table.otherwise),
        say: table
            .say
            .as_ref()
            .or(table.refuse.as_ref())
            .map(|text| checker.text(text)),
        span: table.span,
    }
}

/// The parts of a board that its declaration left blank.
#[derive(Default)]
pub struct BoardParts {
    on_edge: Option<Block>,
    tiles: Vec<Definition>,
}

impl BoardParts {
    pub fn complete(self, board: &mut Board) {
        board.on_edge = self.on_edge;
        for (definition, tile) in self.tiles.into_iter().zip(&mut board.tiles) {
            definition.complete(tile);
        }
    }
}

pub fn boards(declared: &[Declaration], checker: &mut Checker) -> Vec<BoardParts> {
    let mut boards = Vec::new();
    // Each tile compiles its board's text and scripts again, so a small file could make a huge world.
    let mut repeated_bytes = 0usize;
    for (id, declaration) in checker.world.ids().zip(declared) {
        let Declaration::Board(board) = declaration else {
            continue;
        };
        let entity = checker.world.entity(id);
        checker.owner = Owner::Cells(id);
        let before = checker.bytes;
        let (plain, room) = room(&entity.id, &board.room, None, checker);
        let shared = checker.bytes - before + entity.id.len();
        repeated_bytes = repeated_bytes.saturating_add(shared.saturating_mul(board.legend.len()));
        if repeated_bytes > limits::SOURCE_BYTES {
            let hint = "a board's text and scripts count again for each entry of its legend";
            let diagnostic = Problem::SourceTooLarge.at(entity.span);
            checker.report.add(diagnostic.hint(hint.to_string()));
            boards.push(BoardParts::default());
            continue;
        }
        let mut tiles = vec![Definition {
            body: Some(Body::Room(Box::new(room))),
            ..plain.with_glyph(&board.glyph, &board.colour, checker)
        }];
        for (key, entry) in board.legend.iter() {
            tiles.push(tile(&entity.id, key, entry, board, &tiles[0], checker));
        }
        let on_edge = board.on_edge.as_ref().map(|script| checker.script(script));
        boards.push(BoardParts { on_edge, tiles });
    }
    boards
}

fn tile(
    board_id: &str,
    key: &Text,
    entry: &source::Tile,
    board: &source::Board,
    plain: &Definition,
    checker: &mut Checker,
) -> Definition {
    let (definition, mut room) = room(board_id, &entry.room, Some(&board.room), checker);
    let glyph = |(thing, glyph): &(Text, Text)| {
        checker
            .entity(thing, Sort::Thing)
            .zip(resolve::character(glyph, checker.report))
    };
    room.glyphs = entry.glyphs.iter().filter_map(glyph).collect();
    let definition = definition.with_glyph(&entry.glyph, &entry.colour, checker);
    let marks_a_start = entry.start || !entry.things.is_empty();
    let glyph = definition.glyph.or(if marks_a_start {
        plain.glyph
    } else {
        key.chars().next()
    });
    Definition {
        glyph,
        colour: definition.colour.or(plain.colour),
        body: Some(Body::Room(Box::new(room))),
        ..definition
    }
}
