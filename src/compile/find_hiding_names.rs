//! Finds the world's names that hide a built-in, for `check` to warn of. The built-ins are whatever the table of
//! primitives and the library declare.

use rustc_hash::FxHashSet;

use super::declare_names::Names;
use super::declare_verbs;
use super::findings::Findings;
use crate::diagnostic::Span;
use crate::source::{Documents, Message};
use crate::world::words::lower;
use crate::world::{
    Aggregate, Attribute, Builtin, BuiltinSet, Flag, Function, Hidden, HidingName, Job, Named,
    Numbered, Symbol, World,
};

pub fn run(
    documents: &Documents,
    names: &Names,
    findings: &Findings,
    world: &World,
) -> Vec<HidingName> {
    let mut found = Vec::new();
    let mut add = |name: &str, span: Span, hides: Hidden| {
        let name = lower(name).into_owned();
        found.push(HidingName { name, span, hides });
    };
    ids(world, &mut add);
    for prop in &world.props {
        if Flag::named(&prop.id).is_some() || Attribute::named(&prop.id).is_some() {
            add(&prop.id, prop.span, Hidden::Property);
        }
    }
    for function in &names.functions.declared {
        if is_called_with_brackets(function) {
            add(function, function.span, Hidden::Function);
        }
    }
    verbs(documents, names, world, &mut add);
    messages(documents, names, findings, &mut add);
    found
}

/// Rooms, things, vars and kinds. A kind is no single value, so it leaves the built-in values in reach.
fn ids(world: &World, add: &mut impl FnMut(&str, Span, Hidden)) {
    let values = Builtin::names().chain(["self"]);
    let sets = BuiltinSet::ALL
        .iter()
        .map(|set| set.primitive())
        .filter(|set| set.parameters.is_empty());
    let built_in = values
        .map(|name| (name, Hidden::Value))
        .chain(sets.map(|set| (set.name, Hidden::Set)));
    for (name, hides) in built_in {
        match world.symbols.get(name) {
            Some(&Symbol::Entity(id)) => add(name, world.entity(id).span, hides),
            Some(&Symbol::Var(var)) => add(name, world.vars[var].variable.span, hides),
            Some(&Symbol::Kind(kind)) if hides == Hidden::Set => {
                add(name, world.kinds[kind].span, hides)
            }
            Some(Symbol::Kind(_)) | None => {}
        }
    }
}

fn is_called_with_brackets(name: &str) -> bool {
    Function::named(name).is_some()
        || Aggregate::named(name).is_some()
        || BuiltinSet::named(name).is_some_and(|set| !set.primitive().parameters.is_empty())
}

/// A verb that only adds patterns to the library's, or rewords a refusal, hides nothing.
fn verbs(
    documents: &Documents,
    names: &Names,
    world: &World,
    add: &mut impl FnMut(&str, Span, Hidden),
) {
    let library_rules = documents.library.iter().flat_map(|file| &file.rules);
    let with_stock_action: FxHashSet<_> = library_rules
        .filter_map(|rule| rule.on.as_ref())
        .flat_map(|on| on.iter())
        .filter_map(|on| names.verbs.get(on.split_whitespace().next()?))
        .collect();
    let is_game_command = |job: &str| {
        Job::NAMED
            .iter()
            .any(|(name, named)| *name == job && matches!(named, Job::Game(_)))
    };
    for (name, written, from_library) in declare_verbs::written(documents) {
        let Some(id) = names.verbs.get(name) else {
            continue;
        };
        let verb = &world.verbs[id];
        let Some(span) = verb.declared else {
            continue;
        };
        if from_library {
            let job = written.job.as_ref();
            if verb.game_command.is_none() && job.is_some_and(|job| is_game_command(job)) {
                add(name, span, Hidden::GameCommand);
            }
        } else if written.default.is_some() && !verb.is_core && with_stock_action.contains(&id) {
            add(name, span, Hidden::StockAction);
        }
    }
}

/// A message that only rewords the library's hides nothing. Nor does one that says that it `replaces` it.
fn messages(
    documents: &Documents,
    names: &Names,
    findings: &Findings,
    add: &mut impl FnMut(&str, Span, Hidden),
) {
    for (name, message) in documents.world.iter().flat_map(|file| file.messages.iter()) {
        let Some(stock) = names.library_messages.get(name) else {
            continue;
        };
        if matches!(message, Message::Table(table) if table.replaces) {
            continue;
        }
        // A world that gives one the values that it takes knows that it is the library's.
        let takes_values = !names.messages[stock.index()].parameters.is_empty();
        if names.message(name, false) != Some(stock) {
            add(name, name.span, Hidden::Message);
        } else if !takes_values && findings.messages_of_the_story.contains(&stock) {
            add(name, name.span, Hidden::Wording);
        }
    }
}
