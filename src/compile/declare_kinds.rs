//! Numbers the kinds, and works out the kinds of each.

use indexmap::IndexSet;

use super::declare_names::Namespace;
use crate::diagnostic::{Problem, Report, limits};
use crate::source::{self, Documents, Text};
use crate::world::{KindId, Numbered};

/// The world's `[kinds]`, as written.
pub struct Kinds {
    pub names: Namespace<KindId>,
    pub written: Vec<source::Kind>,
    lineages: Vec<Lineage>,
}

#[derive(Clone, Default)]
enum Lineage {
    #[default]
    Unknown,
    BeingTraced,
    /// The kind's own kinds and theirs, and last itself; and how deep they are nested.
    Known(Vec<KindId>, usize),
}

/// Takes the kinds out of the documents. There are none if tracing them would be too much work.
pub fn run(documents: &mut Documents, report: &mut Report) -> Option<Kinds> {
    let mut kinds = Kinds {
        names: Namespace::new("kind"),
        written: Vec::new(),
        lineages: Vec::new(),
    };
    for document in &mut documents.world {
        for (id, kind) in std::mem::take(&mut document.kinds).0 {
            kinds.names.declare(&id, report);
            kinds.written.push(kind);
            kinds.lineages.push(Lineage::Unknown);
        }
    }
    let mut work = 0;
    for index in 0..kinds.written.len() {
        kinds.trace(KindId::from_index(index), 1, &mut work, report)?;
    }
    Some(kinds)
}

impl Kinds {
    /// The kinds that `named` lists and all theirs, from the weakest to the strongest. Each comes once, and before
    /// those that are of it.
    pub fn lineage(&self, named: &[Text], report: &mut Report) -> Vec<KindId> {
        let mut lineage = IndexSet::<KindId, rustc_hash::FxBuildHasher>::default();
        for name in named {
            if let Some(kind) = self.names.find(name, report)
                && let Lineage::Known(own, _) = &self.lineages[kind.index()]
            {
                lineage.extend(own);
            }
        }
        lineage.into_iter().collect()
    }

    /// Works out the lineage of `kind`, depth first, and gives how deep it is nested. It gives none at a limit.
    fn trace(
        &mut self,
        kind: KindId,
        depth: usize,
        work: &mut usize,
        report: &mut Report,
    ) -> Option<usize> {
        if let Lineage::Known(_, height) = self.lineages[kind.index()] {
            return Some(height);
        }
        let span = self.names.declared[kind.index()].span;
        let parents = self.written[kind.index()].item.thing.kind.to_vec();
        self.lineages[kind.index()] = Lineage::BeingTraced;
        let mut height = 1;
        for name in &parents {
            let Some(parent) = self.names.get(name) else {
                continue;
            };
            if let Lineage::BeingTraced = self.lineages[parent.index()] {
                let hint = "this `kind` closes a circle: take it out".to_string();
                let problem = Problem::KindOfItself(name.value.clone());
                report.add(problem.at(name.span).hint(hint));
            } else if depth < limits::DEPTH {
                height = height.max(1 + self.trace(parent, depth + 1, work, report)?);
                *work += self.size_of_lineage(parent);
            } else {
                height = limits::DEPTH + 1;
            }
        }
        if height > limits::DEPTH {
            report.add(Problem::TooDeep("kinds are nested").at(span));
            return None;
        }
        if *work > limits::STEPS as usize {
            report.add(Problem::ExpansionTooLarge.at(span));
            return None;
        }
        let mut lineage = self.lineage(&parents, report);
        lineage.push(kind);
        self.lineages[kind.index()] = Lineage::Known(lineage, height);
        Some(height)
    }

    fn size_of_lineage(&self, kind: KindId) -> usize {
        match &self.lineages[kind.index()] {
            Lineage::Known(lineage, _) => lineage.len(),
            Lineage::Unknown | Lineage::BeingTraced => 0,
        }
    }
}
