//! The local variables of the script or message being compiled.

use rustc_hash::FxHashMap;

use crate::world::Type;

struct Local {
    name: String,
    /// One whose value had a mistake has no type.
    kind: Option<Type>,
    /// The earlier local of the same name.
    hides: Option<usize>,
}

/// The locals in scope, numbered from the outermost. Finding one costs the same however many there are.
#[derive(Default)]
pub struct Locals {
    all: Vec<Local>,
    latest: FxHashMap<String, usize>,
}

impl Locals {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Gives the new local's number.
    pub fn add(&mut self, name: String, kind: Option<Type>) -> usize {
        let number = self.all.len();
        let hides = self.latest.insert(name.clone(), number);
        self.all.push(Local { name, kind, hides });
        number
    }

    /// Ends the scope of all but the first `count`.
    pub fn keep(&mut self, count: usize) {
        for Local { name, hides, .. } in self.all.drain(count..).rev() {
            match hides {
                Some(earlier) => self.latest.insert(name, earlier),
                None => self.latest.remove(&name),
            };
        }
    }

    pub fn find(&self, name: &str) -> Option<(usize, Option<Type>)> {
        self.latest
            .get(name)
            .map(|&number| (number, self.all[number].kind))
    }

    pub fn names(&self) -> Vec<&str> {
        self.all.iter().map(|local| local.name.as_str()).collect()
    }
}
