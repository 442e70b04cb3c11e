//! Works out which of the ids that a world has lost are only renamed.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues::{self, Clues, Hashes, replace_identifiers};
use super::format::{Edition, Save, Scalar};
use super::{edition, legacy_renames, rename_clues};
use crate::world::words::lower;
use crate::world::{Id, Memory, Symbol, World, parse_cell};

/// Each rename that is found gives clues to its neighbours, so the search is repeated up to this many times.
const MAX_ROUNDS: usize = 4;

/// The id that the save has for each renamed symbol, by the world's id in lower case.
#[derive(Clone, Default)]
pub struct Aliases(FxHashMap<String, String>);

impl Aliases {
    pub fn insert(&mut self, id: &str, saved_id: &str) {
        self.0.insert(lower(id).into(), saved_id.into());
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The id that the save has for the world's `id`, in lower case.
    pub fn saved_id<'a>(&'a self, id: &'a str) -> Cow<'a, str> {
        lower(self.0.get(&*lower(id)).map_or(id, String::as_str))
    }

    /// `text` as it was before the renames.
    pub fn saved_text(&self, text: &str) -> String {
        replace_identifiers(text, |word| self.0.get(&*lower(word)).map(String::as_str))
    }

    /// The two hashes that a reaction may have had before the renames. The first assumes that they changed only its
    /// code, and the second that they changed its prose as well.
    pub fn saved_fingerprints(&self, memory: &Memory) -> [u32; 2] {
        let with_prose = memory.texts.each_ref().map(|text| self.saved_text(text));
        let [when, _, script, _, after] = with_prose.clone();
        let [_, say, _, report, _] = &memory.texts;
        let code_only = [when, say.clone(), script, report.clone(), after];
        [
            Memory::fingerprint(&code_only),
            Memory::fingerprint(&with_prose),
        ]
    }
}

#[derive(Default)]
pub struct Renames {
    /// The symbol that each renamed id of the save stands for. The keys are in lower case.
    symbols: FxHashMap<String, Symbol>,
    pub aliases: Aliases,
    /// Every id in the save, in lower case.
    named: FxHashSet<String>,
}

impl Renames {
    pub fn find(world: &World, save: &Save) -> Renames {
        let named = named_in(save);
        let mut renames = Renames {
            named: named.iter().map(|id| lower(id).into()).collect(),
            ..Renames::default()
        };
        for _ in 0..MAX_ROUNDS {
            let missing: Vec<&str> = named
                .iter()
                .copied()
                .filter(|id| renames.symbol(world, id).is_none())
                .collect();
            if missing.is_empty() {
                break;
            }
            let found = match &save.edition {
                Some(edition) => renames.by_notes(world, edition, &missing),
                None => legacy_renames::find(&renames, world, save, &missing),
            };
            if found.is_empty() {
                break;
            }
            for (old, symbol) in found {
                renames.symbols.insert(lower(old).into(), symbol);
                renames
                    .aliases
                    .insert(rename_clues::id_of(world, symbol), old);
            }
        }
        renames
    }

    /// What an id in the save stands for.
    pub fn symbol(&self, world: &World, id: &str) -> Option<Symbol> {
        let id = lower(id);
        world
            .symbols
            .get(&*id)
            .or_else(|| self.symbols.get(&*id))
            .copied()
    }

    /// As [`World::find`], for a label in the save.
    pub fn entity(&self, world: &World, label: &str) -> Option<Id> {
        if let Some((board, row, column)) = parse_cell(label) {
            return world.board(self.entity(world, board)?)?.at(row, column);
        }
        match self.symbol(world, label)? {
            Symbol::Entity(id) => Some(id),
            Symbol::Var(_) | Symbol::Kind(_) => None,
        }
    }

    /// Whether the save names the world's `id`, under that id or an earlier one.
    pub fn is_named(&self, id: &str) -> bool {
        self.named.contains(&*self.aliases.saved_id(id))
    }

    /// Pairs `missing` ids with the world's new symbols, by the clues in the edition's notes.
    fn by_notes<'s>(
        &self,
        world: &World,
        edition: &Edition,
        missing: &[&'s str],
    ) -> Vec<(&'s str, Symbol)> {
        let roster: FxHashSet<u32> = edition
            .world
            .roster
            .iter()
            .flat_map(|roster| roster.0.iter().copied())
            .collect();
        let is_new = |&(symbol, _): &(Symbol, Clues)| {
            let id = rename_clues::id_of(world, symbol);
            !self.is_named(id) && !roster.contains(&edition::roster_entry("symbol", id))
        };
        let all = rename_clues::symbols(world).zip(rename_clues::of_world(world, &self.aliases));
        let (symbols, candidates): (Vec<Symbol>, Vec<Clues>) = all.filter(is_new).unzip();
        let clues = |id: &&str| {
            edition
                .notes
                .get(*id)
                .map(|note| note.clues.clone())
                .unwrap_or_default()
        };
        let saved: Vec<Hashes> = missing.iter().map(clues).collect();
        let pairs = clues::link_records(&saved, &candidates, |_, _| true);
        pairs
            .into_iter()
            .map(|(old, new)| (missing[old], symbols[new]))
            .collect()
    }
}

/// The ids of the rooms, boards, things and vars in a save.
fn named_in(save: &Save) -> BTreeSet<&str> {
    let mut labels: Vec<&String> = save.vars.keys().chain(&save.came_from).collect();
    let mut values: Vec<&Scalar> = save.vars.values().collect();
    for (label, entity) in &save.entities {
        labels.push(label);
        labels.extend(entity.place.iter().chain(entity.counts.keys()));
        values.extend(entity.props.values());
    }
    for value in values {
        if let Scalar::Thing { thing } = value {
            labels.push(thing);
        }
    }
    labels.extend(save.edition.iter().flat_map(|edition| edition.notes.keys()));
    labels
        .into_iter()
        .map(|label| parse_cell(label).map_or(label.as_str(), |(board, ..)| board))
        .collect()
}
