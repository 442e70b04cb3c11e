//! Finds scripts, functions and messages that call themselves, directly or through others.

use rustc_hash::FxHashMap;

use super::declare_names::Names;
use super::findings::{Callable, Findings};
use crate::diagnostic::{Problem, Report};

#[derive(Clone, Copy)]
enum Visit {
    Running,
    Finished,
}

/// Searches the graph of calls depth first. A call of something that is still running closes a cycle.
pub fn run(names: &Names, findings: &Findings, report: &mut Report) {
    let calls_of = |caller: Callable| findings.calls.get(&caller).into_iter().flatten();
    let mut visits = FxHashMap::default();
    for root in names.callables() {
        let mut path = vec![(root, calls_of(root))];
        while let Some((caller, calls)) = path.last_mut() {
            visits.insert(*caller, Visit::Running);
            let Some(&(callee, span)) = calls.next() else {
                visits.insert(*caller, Visit::Finished);
                path.pop();
                continue;
            };
            match visits.get(&callee) {
                None => path.push((callee, calls_of(callee))),
                Some(Visit::Running) => {
                    report.add(Problem::Recursion(names.id_of(callee).into()).at(span))
                }
                Some(Visit::Finished) => {}
            }
        }
    }
}
