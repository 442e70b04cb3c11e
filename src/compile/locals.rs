//! The local variables of the script or message being compiled.

use rustc_hash::FxHashMap;

#[cfg(feature = "tools")]
use crate::diagnostic::Span;
use crate::world::{LocalId, Type};

struct Local {
    name: String,
    /// One whose value had a mistake has no type.
    kind: Option<Type>,
    /// The earlier local of the same name.
    hides: Option<LocalId>,
    /// Where a script names it. A parameter is not named in its script.
    #[cfg(feature = "tools")]
    bound_at: Option<Span>,
}

/// The locals in scope, numbered from the outermost. Finding one costs the same however many there are.
#[derive(Default)]
pub struct Locals {
    all: Vec<Local>,
    latest: FxHashMap<String, LocalId>,
}

impl Locals {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, name: String, kind: Option<Type>) -> LocalId {
        let id = LocalId::from_index(self.all.len());
        let hides = self.latest.insert(name.clone(), id);
        self.all.push(Local {
            name,
            kind,
            hides,
            #[cfg(feature = "tools")]
            bound_at: None,
        });
        id
    }

    /// Starts afresh with the parameters of a message, a script or a function.
    pub fn start_with(&mut self, parameters: &[(String, Type)]) {
        self.truncate(0);
        for (name, kind) in parameters {
            self.add(name.clone(), Some(*kind));
        }
    }

    /// Ends the scope of all but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        for Local { name, hides, .. } in self.all.drain(count..).rev() {
            match hides {
                Some(earlier) => self.latest.insert(name, earlier),
                None => self.latest.remove(&name),
            };
        }
    }

    pub fn find(&self, name: &str) -> Option<(LocalId, Option<Type>)> {
        self.latest
            .get(name)
            .map(|&id| (id, self.all[id.index()].kind))
    }

    #[cfg(feature = "tools")]
    pub fn set_bound_at(&mut self, local: LocalId, span: Span) {
        self.all[local.index()].bound_at = Some(span);
    }

    #[cfg(feature = "tools")]
    pub fn bound_at(&self, local: LocalId) -> Option<Span> {
        self.all[local.index()].bound_at
    }

    pub fn names(&self) -> Vec<&str> {
        self.all.iter().map(|local| local.name.as_str()).collect()
    }
}
