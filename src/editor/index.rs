//! Every occurrence of every name in a world.
//!
//! Within strings they are the compiler's own mentions. The syntax tree adds the keys, which the compiler sees only once
//! however often they are repeated, and guesses at the strings that it could not read.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::locals::{self, Locals};
use super::pieces::{self, Piece, Slot};
use super::project::Project;
use super::roles::{self, WordRole};
use super::source_file::SourceFile;
use super::toml::{Contents, NodeId, Scalar, touching};
use crate::diagnostic::{Name, NameKind, Scope};
use crate::world::parse_cell;

pub struct Occurrence {
    pub range: Range<usize>,
    pub name: Name,
    /// If it declares the name: the key's node, or that of the string which holds it.
    pub declares: Option<NodeId>,
    /// Whether the word may mean something else, because the compiler did not get as far as resolving it.
    pub is_guess: bool,
}

/// Where a name is declared. A prop can be declared many times.
pub struct Declaration {
    /// An index into the project's files.
    pub file: usize,
    pub range: Range<usize>,
    pub node: NodeId,
}

#[derive(Default)]
pub struct Index {
    /// Those of each file in order, by its path.
    occurrences: FxHashMap<String, Vec<Occurrence>>,
    declarations: FxHashMap<Name, Vec<Declaration>>,
    /// The names that are declared, in order.
    pub declared: Vec<Name>,
}

impl Index {
    pub fn of(project: &Project) -> Index {
        let mut index = Index::default();
        // A guess depends on what is declared, so the keys of all files come first.
        for (number, file) in project.files.iter().enumerate() {
            index.add(number, file, in_keys(file));
        }
        let mut mentions = Vec::from_iter(&project.resolution.mentions);
        mentions.sort_unstable_by_key(|(span, _)| **span);
        for (number, file) in project.files.iter().enumerate() {
            let mut resolved = Vec::new();
            if let Some(&base) = project.resolution.bases.get(&file.path) {
                let first = mentions.partition_point(|(span, _)| span.start < base);
                for (span, name) in &mentions[first..] {
                    let range = (span.start - base) as usize..(span.end - base) as usize;
                    if range.start > file.text.len() {
                        break;
                    }
                    resolved.extend(in_mention(file, range, name, base));
                }
            }
            index.add(number, file, resolved);
            let strings = file.tree().scalars.iter();
            let unresolved = strings
                .flat_map(|scalar| index.unresolved(project, file, scalar))
                .collect();
            index.add(number, file, unresolved);
        }
        index.attribute_copies(project);
        index
    }

    pub fn in_file(&self, file: &SourceFile) -> &[Occurrence] {
        self.occurrences.get(&file.path).map_or(&[], Vec::as_slice)
    }

    /// The occurrence that the cursor is in or beside.
    pub fn at(&self, file: &SourceFile, offset: usize) -> Option<&Occurrence> {
        touching(self.in_file(file), offset, |occurrence| &occurrence.range)
    }

    pub fn of_piece(&self, file: &SourceFile, piece: &Piece) -> Option<&Occurrence> {
        let found = self.at(file, piece.range.start);
        found.filter(|occurrence| piece.range.start < occurrence.range.end)
    }

    pub fn declarations(&self, name: &Name) -> &[Declaration] {
        self.declarations.get(name).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, number: usize, file: &SourceFile, more: Vec<Occurrence>) {
        for Occurrence {
            range,
            name,
            declares,
            ..
        } in &more
        {
            let Some(node) = *declares else { continue };
            let known = self.declarations.entry(name.clone()).or_default();
            if known.is_empty() {
                self.declared.push(name.clone());
            }
            // A key that is repeated in several headers declares its name once.
            let head = &file.tree().nodes[node].head;
            if name.kind == NameKind::Local
                || file.tree().key_at(range.start).is_none()
                || head.contains(&range.start)
            {
                known.push(Declaration {
                    file: number,
                    range: range.clone(),
                    node,
                });
            }
        }
        let all = self.occurrences.entry(file.path.clone()).or_default();
        all.extend(more);
        all.sort_by_key(|occurrence| occurrence.range.start);
        all.dedup_by_key(|occurrence| occurrence.range.start);
    }

    /// The names in a string for which the compiler has no mention.
    fn unresolved(&self, project: &Project, file: &SourceFile, scalar: &Scalar) -> Vec<Occurrence> {
        let pieces = pieces::of_string(file, scalar);
        let may_guess = project.has_errors && !pieces.is_empty();
        let mut locals = may_guess.then(|| Locals::around(file, scalar.node, project.base(file)));
        let mut found = Vec::new();
        for (place, piece) in pieces.iter().enumerate() {
            if let Some(locals) = &mut locals {
                locals.pass(piece);
            }
            if self.of_piece(file, piece).is_some() {
                continue;
            }
            let certain = certain(file, scalar, piece);
            let is_guess = certain.is_none();
            let guess = || self.guess(project, &pieces[place..], locals.as_ref()?);
            if let Some(name) = certain.or_else(guess) {
                let is_declaration = matches!(
                    piece.slot,
                    Slot::Binding | Slot::Parameter | Slot::Word(WordRole::Declares(_))
                );
                let declares = is_declaration.then_some(scalar.node);
                found.push(Occurrence {
                    range: piece.range.clone(),
                    name,
                    declares,
                    is_guess,
                });
            }
        }
        found
    }

    /// The declared name that the first of `pieces` most likely is.
    fn guess(&self, project: &Project, pieces: &[Piece], locals: &Locals) -> Option<Name> {
        use NameKind::*;
        let piece = pieces.first()?;
        let id = piece.text.to_lowercase();
        let is_before_a_dot = pieces.get(1).is_some_and(|next| next.text == ".");
        let kinds: &[NameKind] = match piece.slot {
            Slot::Binding => &[Local],
            Slot::Value | Slot::AfterValue | Slot::TagStart if is_before_a_dot => {
                &[Local, Id, Scene]
            }
            Slot::Value | Slot::AfterValue | Slot::TagStart | Slot::Statement => &[Local, Id],
            Slot::Argument => &[Id],
            Slot::Drawing => &[Picture, Id],
            Slot::Call => &[Function],
            Slot::Property => &[Prop],
            _ => &[],
        };
        kinds.iter().find_map(|&kind| {
            if kind == Local {
                return locals.find(&id).cloned();
            }
            let name = Name::new(kind, &id);
            let is_known = self.declarations.contains_key(&name)
                || kind == Id && project.resolution.ids.contains_key(&id);
            is_known.then_some(name)
        })
    }

    /// The `stub` in `stub_2` is an occurrence of the id that the copies are declared under.
    fn attribute_copies(&mut self, project: &Project) {
        for occurrence in self.occurrences.values_mut().flatten() {
            let Name {
                kind: NameKind::Id,
                id,
                ..
            } = &occurrence.name
            else {
                continue;
            };
            let facts = project.resolution.ids.get(id);
            if let Some(declared) = facts.and_then(|facts| facts.copy_of.as_ref()) {
                let number = id.len() - id.rfind('_').unwrap_or(id.len());
                occurrence.range.end -= number;
                occurrence.name = Name::new(NameKind::Id, declared);
            }
        }
    }
}

fn name_in_role(role: WordRole, word: &str) -> Option<Name> {
    match role {
        WordRole::Declares(kind) | WordRole::Names(kind) => Some(Name::new(kind, word)),
        WordRole::Id(_) => Some(Name::new(NameKind::Id, word)),
        WordRole::OneOf(_) => None,
    }
}

/// The name that a piece must be, because nothing can hide a name in its place.
fn certain(file: &SourceFile, scalar: &Scalar, piece: &Piece) -> Option<Name> {
    match piece.slot {
        Slot::Word(role) => name_in_role(role, &piece.text),
        Slot::Parameter => Some(Name::local(
            &piece.text,
            locals::callable(file, scalar.node)?.0,
        )),
        _ => None,
    }
}

fn in_keys(file: &SourceFile) -> Vec<Occurrence> {
    let tree = file.tree();
    let occurrences = tree.keys.iter().filter_map(|key| {
        let role = roles::of_key(&file.field(key.node)?)?;
        let is_declaration = matches!(role, WordRole::Declares(_));
        let written = tree.name(key.node);
        let id = parse_cell(written).map_or(written, |(board, ..)| board);
        let name = name_in_role(role, id)?;
        let range = word_within(file, key.range.clone(), &name.id)?;
        Some(Occurrence {
            range,
            name,
            declares: is_declaration.then_some(key.node),
            is_guess: false,
        })
    });
    occurrences.collect()
}

fn in_mention(file: &SourceFile, span: Range<usize>, name: &Name, base: u32) -> Option<Occurrence> {
    let is_bound_here = name.scope == Scope::Binding(base + span.start as u32);
    let string = file.tree().scalar_at(span.start).filter(|_| is_bound_here);
    Some(Occurrence {
        range: word_within(file, span, &name.id)?,
        name: name.clone(),
        declares: string.map(|scalar| scalar.node),
        is_guess: false,
    })
}

/// Where `id` is spelt in `span`, which may also hold quotes, brackets or the rest of a `cell(…)`.
fn word_within(file: &SourceFile, span: Range<usize>, id: &str) -> Option<Range<usize>> {
    let written = file.text.get(span.clone())?;
    let mut words = pieces::words(written);
    let found = words
        .find(|(range, word)| word.to_lowercase() == id && !written[range.end..].starts_with('('));
    let range = match found {
        Some((range, _)) => span.start + range.start..span.start + range.end,
        // It is spelt with escapes, or is no valid id.
        None => Contents::inside(&file.text, &span),
    };
    (!range.is_empty()).then_some(range)
}
