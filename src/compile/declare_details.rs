//! Makes a piece of scenery for each entry of a room's or a thing's `details`.

use super::declare_entities::Declaration;
use super::qualities;
use crate::diagnostic::{Problem, Report};
use crate::source::{Table, Text};
use crate::world::words::{lower, phrase};
use crate::world::{Entity, Id, Symbol, World};

#[derive(Clone, Copy)]
pub struct Detail<'s> {
    pub owner: Id,
    pub is_of_a_thing: bool,
    /// For one in a board's legend, the index of its tile.
    pub tile: Option<usize>,
    pub words: &'s Text,
    pub description: &'s Text,
}

impl<'s> Detail<'s> {
    /// Its name and its other words, without any "the".
    pub fn names(self) -> impl Iterator<Item = &'s str> {
        let names = self.words.split('/').map(str::trim);
        names.map(|name| name.strip_prefix("the ").unwrap_or(name))
    }

    pub fn name(self) -> &'s str {
        self.names().next().unwrap_or_default()
    }
}

/// The details come after all other things, so that the parser meets them last.
pub fn run(declared: &mut Vec<Declaration>, world: &mut World, report: &mut Report) {
    for (owner, declaration) in world.ids().zip(declared.clone()) {
        let mut tables: Vec<(Option<usize>, &Table<Text>)> = Vec::new();
        tables.extend(declaration.details().map(|details| (None, details)));
        if let Declaration::Board(board) = declaration {
            let tiles = (1..).zip(board.legend.iter());
            tables.extend(tiles.map(|(tile, (_, entry))| (Some(tile), &entry.room.details)));
        }
        for (tile, details) in tables {
            for (words, description) in details.iter() {
                let is_of_a_thing = declaration.thing().is_some();
                let detail = Detail {
                    owner,
                    is_of_a_thing,
                    tile,
                    words,
                    description,
                };
                declare(detail, world, report);
                declared.push(Declaration::Detail(detail));
            }
        }
    }
}

/// Its id, as in `yard.well`, is one that no world can declare.
fn declare(detail: Detail, world: &mut World, report: &mut Report) {
    let span = detail.words.span;
    if detail.names().any(|name| phrase(name).is_empty()) {
        let hint =
            "write its words as the key, with `/` between them: `\"well/bucket\" = \"Dry.\"`";
        report.add(
            Problem::missing("a detail", "words")
                .at(span)
                .hint(hint.to_string()),
        );
    }
    let tile = detail
        .tile
        .map(|tile| format!(".{tile}"))
        .unwrap_or_default();
    let name = phrase(detail.name()).replace(' ', "_");
    let id = format!("{}{tile}.{name}", world.entity(detail.owner).id);
    let symbol = Symbol::Entity(Id::from_index(world.entities.len()));
    if world.symbols.insert(lower(&id).into(), symbol).is_some() && report.is_empty() {
        report.add(Problem::Repeated(detail.name().into()).at(span));
    }
    world.entities.push(Entity {
        id: id.into(),
        span,
        qualities: qualities::of_detail(detail),
        ..Entity::default()
    });
}
