//! Finds scripts and messages that call themselves, directly or through others.

use super::checker::Findings;
use super::declare_names::Names;
use crate::diagnostic::{Problem, Report};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Running,
    Finished,
}

pub fn run(names: &Names, findings: &Findings, report: &mut Report) {
    let ids: Vec<&str> = names
        .messages
        .iter()
        .map(|message| message.id.as_str())
        .chain(names.scripts.ids())
        .collect();
    let mut visits = vec![Visit::NotYet; ids.len()];
    for root in 0..ids.len() {
        let mut path = vec![(root, findings.calls[root].iter())];
        while let Some((caller, calls)) = path.last_mut() {
            visits[*caller] = Visit::Running;
            match calls.next() {
                Some(&(callee, span)) if visits[callee] == Visit::Running => {
                    report.add(Problem::Recursion(ids[callee].into()).at(span))
                }
                Some(&(callee, _)) if visits[callee] == Visit::NotYet => {
                    path.push((callee, findings.calls[callee].iter()))
                }
                Some(_) => {}
                None => {
                    visits[*caller] = Visit::Finished;
                    path.pop();
                }
            }
        }
    }
}
