//! Source to world, in named passes.
//!
//! The `declare_*` passes give everything its number and type, so that any part of a world can name
//! any other. The `define_*` passes then compile the text and scripts against those declarations.

mod check_calls;
mod check_expression;
mod check_names;
mod check_script;
mod checker;
mod declare_boards;
mod declare_entities;
mod declare_names;
mod declare_variables;
mod declare_verbs;
mod define_items;
mod define_messages;
mod define_npcs;
mod define_rooms;
mod define_rules;
mod define_settings;
mod define_things;
mod drop_cascading_errors;
mod index_world;
mod locals;
mod read_pattern;
mod read_trigger;
mod read_words;
mod reject_recursion;
mod resolve;

use checker::{Checker, Findings};
use declare_boards::LegendStarts;
use declare_entities::Declaration;
use declare_names::Names;

use crate::diagnostic::{Diagnostic, Report, Sources};
use crate::source::{self, Documents, ReadFile};
use crate::world::World;

/// Why a world did not load.
#[derive(Debug)]
pub struct Failure {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles the world whose main file is at `path` and holds `bytes`.
pub fn compile(path: &str, bytes: Vec<u8>, read: ReadFile) -> Result<World, Failure> {
    let mut world = World::default();
    let mut report = Report::default();
    let documents = source::load(path, bytes, read, &mut world.sources, &mut report);
    if let Some(documents) = &documents {
        run_passes(documents, &mut world, &mut report);
    }
    if report.is_empty() {
        return Ok(world);
    }
    Err(Failure {
        sources: world.sources,
        diagnostics: drop_cascading_errors::run(report.finish(), documents.as_ref()),
    })
}

fn run_passes(documents: &Documents, world: &mut World, report: &mut Report) {
    world.library_start = documents.library_start;
    read_words::run(documents, world, report);
    let Some(declared) = declare_entities::run(documents, world, report) else {
        return;
    };
    let Some(starts) = declare_boards::run(&declared, world, report) else {
        return;
    };
    declare_variables::run(documents, &declared, world, report);
    let verbs = declare_verbs::run(documents, world, report);
    let names = declare_names::run(documents, world, verbs, report);
    define(documents, &declared, &starts, &names, world, report);
    index_world::run(world, report);
}

/// Runs the `define_*` passes. They only read the world, so their results go into it once all have run.
fn define(
    documents: &Documents,
    declared: &[Declaration],
    starts: &LegendStarts,
    names: &Names,
    world: &mut World,
    report: &mut Report,
) {
    let mut findings = Findings::default();
    let checker = &mut Checker::new(world, names, report, &mut findings);
    let settings = define_settings::settings(documents, checker);
    let keys = define_settings::keys(documents, checker);
    let asks = define_settings::asks(documents, checker);
    let alignments = define_rooms::alignments(documents, checker);
    let board_parts = define_rooms::boards(declared, checker);
    let definitions = define_things::entities(documents, declared, starts, checker);
    let verb_parts = define_rules::verbs(documents, checker);
    let rules = define_rules::rules(documents, checker);
    let events = define_rules::events(documents, checker);
    let questions = define_rules::questions(documents, checker);
    let scripts = define_messages::scripts(documents, checker);
    let messages = define_messages::messages(checker);
    reject_recursion::run(names, &findings, report);

    for (var, ask) in world.vars.iter_mut().zip(asks) {
        var.ask = ask;
    }
    for (entity, definition) in world.entities.iter_mut().zip(definitions) {
        definition.complete(entity);
    }
    for (board, parts) in world.boards.iter_mut().zip(board_parts) {
        parts.complete(board);
    }
    for (verb, parts) in world.verbs.iter_mut().zip(verb_parts) {
        verb.default = parts.default;
        verb.fits = parts.fits;
    }
    world.settings = settings;
    world.keys = keys;
    world.alignments = alignments;
    world.rules = rules;
    world.events = events;
    world.questions = questions;
    world.scripts = scripts;
    world.messages = messages;
    world.pictures = define_messages::pictures(documents);
    findings.complete(world);
}
