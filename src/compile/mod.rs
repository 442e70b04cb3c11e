//! Source to world, in named passes.
//!
//! The `declare_*` passes give everything its number and type, so that any part of a world can name
//! any other. The `define_*` passes then compile the text and scripts against those declarations.

mod apply_kinds;
mod check_assignments;
mod check_calls;
mod check_expression;
mod check_kinds;
mod check_names;
mod check_one_of;
mod check_queries;
mod check_script;
mod check_sets;
mod check_text;
mod checker;
mod cures;
mod declare_boards;
mod declare_clock;
mod declare_details;
mod declare_entities;
mod declare_kinds;
mod declare_names;
mod declare_variables;
mod declare_verbs;
mod define_conversation;
mod define_details;
mod define_functions;
mod define_items;
mod define_messages;
mod define_npcs;
#[cfg(feature = "tools")]
mod define_page;
mod define_pictures;
mod define_places;
mod define_reactions;
mod define_rooms;
mod define_rules;
mod define_settings;
mod define_things;
mod define_time;
mod drop_cascading_errors;
#[cfg(feature = "tools")]
mod find_hiding_names;
mod findings;
mod index_world;
mod inherit;
mod locals;
mod qualities;
mod read_actors;
mod read_pattern;
mod read_trigger;
mod read_words;
mod reject_recursion;
mod reject_varying_logic;
#[cfg(feature = "tools")]
mod resolution;
mod resolve;

use checker::Checker;
use declare_boards::LegendStarts;
use declare_entities::Declaration;
use declare_kinds::Kinds;
use declare_names::Names;
use findings::Findings;
#[cfg(feature = "tools")]
pub use {
    declare_entities::is_letter,
    define_page::FONTS,
    define_things::PRONOUNS,
    read_pattern::SLOTS,
    resolution::{IdFacts, IdInPlay, Resolution, compile_and_resolve},
    resolve::Sort,
};

use crate::diagnostic::{Diagnostic, GIVES_ADVICE, Report, Sources};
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
    compile_with(path, bytes, read, source::read_images)
}

/// The same, but every image is left empty. An exported page holds its images apart from the engine.
pub fn compile_without_images(
    path: &str,
    bytes: Vec<u8>,
    read: ReadFile,
) -> Result<World, Failure> {
    compile_with(path, bytes, read, |_, _, _| {})
}

fn compile_with(
    path: &str,
    bytes: Vec<u8>,
    read: ReadFile,
    read_images: fn(&mut Documents, ReadFile, &mut Report),
) -> Result<World, Failure> {
    let mut world = World::default();
    let mut report = Report::default();
    let mut documents = source::load(path, bytes, read, &mut world.sources, &mut report);
    if let Some(documents) = &mut documents {
        read_images(documents, read, &mut report);
        run_passes(documents, &mut world, &mut report);
    }
    conclude(world, report, documents)
}

/// The world, or else its errors with their cures.
fn conclude(world: World, report: Report, documents: Option<Documents>) -> Result<World, Failure> {
    if report.is_empty() {
        return Ok(world);
    }
    let mut diagnostics = drop_cascading_errors::run(report.finish(), documents.as_ref());
    if let Some(documents) = documents.filter(|_| GIVES_ADVICE) {
        cures::add_to(&mut diagnostics, &documents, &world.sources);
    }
    Err(Failure {
        sources: world.sources,
        diagnostics,
    })
}

/// It stops early, and gives none, if the world is past a limit.
fn run_passes(documents: &mut Documents, world: &mut World, report: &mut Report) -> Option<()> {
    world.library_start = documents.library_start;
    declare_clock::run(documents, world, report);
    read_words::run(documents, world, report);
    let kinds = declare_kinds::run(documents, report)?;
    apply_kinds::run(documents, &kinds, report)?;
    let mut declared = declare_entities::run(documents, &kinds, world, report)?;
    declare_details::run(&mut declared, world, report);
    let starts = declare_boards::run(&declared, &kinds, world, report)?;
    declare_variables::run(documents, &declared, &kinds, world, report);
    let verbs = declare_verbs::run(documents, world, report);
    let names = declare_names::run(documents, world, verbs, report);
    define(documents, &declared, &kinds, &starts, &names, world, report);
    index_world::run(world, report);
    reject_varying_logic::run(world, report);
    Some(())
}

/// Runs the `define_*` passes. They only read the world, so their results go into it once all have run.
fn define(
    documents: &Documents,
    declared: &[Declaration],
    kinds: &Kinds,
    starts: &LegendStarts,
    names: &Names,
    world: &mut World,
    report: &mut Report,
) {
    let mut findings = Findings::default();
    let checker = &mut Checker::new(documents, world, names, report, &mut findings);
    let functions = define_functions::run(documents, checker);
    check_kinds::run(kinds, checker);
    let settings = define_settings::settings(documents, checker);
    let keys = define_settings::keys(documents, checker);
    let asks = define_settings::asks(documents, checker);
    let alignments = define_rooms::alignments(documents, checker);
    let board_parts = define_rooms::boards(declared, checker);
    let definitions = define_things::entities(documents, declared, starts, checker);
    let verb_parts = define_rules::verbs(documents, checker);
    let rules = define_rules::rules(documents, checker);
    let events = define_rules::events(documents, checker);
    let questions = define_conversation::questions(documents, checker);
    let scenes = define_time::scenes(documents, checker);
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
    world.scenes = scenes;
    world.questions = questions;
    world.scripts = scripts;
    world.functions = functions;
    world.messages = messages;
    world.pictures = define_pictures::run(documents, report);
    #[cfg(feature = "tools")]
    {
        world.hiding_names = find_hiding_names::run(documents, names, &findings, world);
    }
    findings.complete(world);
    define_conversation::add_words_of_subjects(world);
}
