//! Gives each room and thing the keys of its kinds, so that the later passes need know nothing of inheritance.

use rustc_hash::FxHashMap;

use super::declare_kinds::Kinds;
use super::inherit::{self, Key};
use crate::diagnostic::{Problem, Report, Span, limits};
use crate::source::{self, Document, Documents, Kind, Text};
use crate::world::Numbered;

/// Finds a key that only some can have, and says who those are.
type KeyOf = (fn(&Kind) -> Option<Key>, &'static str);

const OF_ROOMS: KeyOf = (inherit::room_key, "rooms");
const OF_THINGS: KeyOf = (inherit::thing_key, "things");
const OF_ITEMS: KeyOf = (inherit::item_key, "items and doors");
const OF_NPCS: KeyOf = (inherit::npc_key, "NPCs");

/// It gives none if the world would grow past its limit.
pub fn run(documents: &mut Documents, kinds: &Kinds, report: &mut Report) -> Option<()> {
    let sizes = documents.world.iter().flat_map(|document| &document.sizes);
    let mut heir = Heir {
        kinds,
        sizes: sizes.copied().collect(),
        expanded_bytes: 0,
        report,
    };
    for document in &mut documents.world {
        heir.document(document)?;
    }
    Some(())
}

struct Heir<'a> {
    kinds: &'a Kinds,
    sizes: FxHashMap<Span, usize>,
    expanded_bytes: usize,
    report: &'a mut Report,
}

impl<'a> Heir<'a> {
    fn document(&mut self, document: &mut Document) -> Option<()> {
        for (id, room) in &mut document.rooms.0 {
            self.room(id, room)?;
        }
        for (id, board) in &mut document.boards.0 {
            self.room(id, &mut board.room)?;
            for (_, tile) in &mut board.legend.0 {
                self.room(id, &mut tile.room)?;
            }
        }
        for (table, what) in [
            (&mut document.items, "an item"),
            (&mut document.doors, "a door"),
        ] {
            for (id, item) in &mut table.0 {
                let kinds = self.kinds_of(id, what, &item.thing.kind, &[OF_ROOMS, OF_NPCS]);
                self.count(id, &kinds, Some(&item.thing))?;
                if !kinds.is_empty() {
                    inherit::item(item, &written(&kinds));
                }
            }
        }
        for (id, subject) in &mut document.subjects.0 {
            let kinds = self.kinds_of(
                id,
                "a subject",
                &subject.kind,
                &[OF_ROOMS, OF_THINGS, OF_ITEMS, OF_NPCS],
            );
            self.count(id, &kinds, None)?;
            inherit::subject(subject, &written(&kinds));
        }
        for (id, npc) in &mut document.npcs.0 {
            let kinds = self.kinds_of(id, "an NPC", &npc.thing.kind, &[OF_ROOMS, OF_ITEMS]);
            self.count(id, &kinds, Some(&npc.thing))?;
            if !kinds.is_empty() {
                inherit::npc(npc, &written(&kinds));
            }
        }
        Some(())
    }

    fn room(&mut self, id: &Text, room: &mut source::Room) -> Option<()> {
        if !room.kind.is_empty() {
            let kinds = self.kinds_of(id, "a room", &room.kind, &[OF_THINGS, OF_ITEMS, OF_NPCS]);
            self.count(id, &kinds, None)?;
            inherit::room(room, &written(&kinds));
        }
        Some(())
    }

    /// The `named` kinds and theirs with the strongest first, each with the span of its id. None may have a `foreign` key.
    fn kinds_of(
        &mut self,
        id: &Text,
        actual: &'static str,
        named: &[Text],
        foreign: &[KeyOf],
    ) -> Vec<(Span, &'a Kind)> {
        let Some(first) = named.first() else {
            return Vec::new();
        };
        let mut kinds = Vec::new();
        for kind in self.kinds.lineage(named, self.report).into_iter().rev() {
            let written = &self.kinds.written[kind.index()];
            for &(find, owners) in foreign {
                if let Some((key, span)) = find(written) {
                    let name = id.value.clone();
                    let problem = Problem::ForeignKey {
                        key,
                        owners,
                        name,
                        actual,
                    };
                    let hint = format!("move `{key}` to a kind that only {owners} have");
                    self.report.add(
                        problem
                            .at(first.span)
                            .related(span, "its kind has this")
                            .hint(hint),
                    );
                }
            }
            kinds.push((self.kinds.names.declared[kind.index()].span, written));
        }
        kinds
    }

    /// Counts what one declaration comes to, with its kinds and for all its copies.
    fn count(
        &mut self,
        id: &Text,
        kinds: &[(Span, &Kind)],
        thing: Option<&source::Thing>,
    ) -> Option<()> {
        let size = |span: Span| self.sizes.get(&span).copied().unwrap_or(0);
        let bytes = size(id.span) + kinds.iter().map(|&(span, _)| size(span)).sum::<usize>();
        let mut things = thing
            .into_iter()
            .chain(kinds.iter().map(|(_, kind)| &kind.item.thing));
        let (copies, span) = match things.find_map(|thing| thing.copies.as_ref()) {
            Some(copies) => (usize::try_from(copies.value).unwrap_or(1), copies.span),
            None => (1, id.span),
        };
        self.expanded_bytes = self
            .expanded_bytes
            .saturating_add(bytes.saturating_mul(copies));
        if copies > limits::ENTITIES {
            self.report.add(Problem::TooManyEntities.at(span));
            return None;
        }
        if self.expanded_bytes > limits::EXPANDED_BYTES {
            self.report.add(Problem::ExpansionTooLarge.at(span));
            return None;
        }
        Some(())
    }
}

fn written<'k>(kinds: &[(Span, &'k Kind)]) -> Vec<&'k Kind> {
    kinds.iter().map(|&(_, kind)| kind).collect()
}
