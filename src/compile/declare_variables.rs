//! Gives each var and prop its type, its start and its bounds.

use super::check_one_of;
use super::declare_entities::{Declaration, check_id, claim};
use super::declare_kinds::Kinds;
use super::resolve::{self, Sort};
use crate::diagnostic::{Problem, Report, Span, limits};
use crate::source::{self, Documents, Scalar, Table, Text, VarTable};
use crate::world::words::lower;
use crate::world::{
    Body, Effect, Flag, Id, Named, Numbered, Prop, PropId, Symbol, Type, Var, VarId, Variable,
    World,
};

pub fn run(
    documents: &Documents,
    declared: &[Declaration],
    kinds: &Kinds,
    world: &mut World,
    report: &mut Report,
) {
    for (id, var) in documents
        .world
        .iter()
        .flat_map(|document| document.vars.iter())
    {
        claim(
            id,
            Symbol::Var(VarId::from_index(world.vars.len())),
            world,
            report,
        );
        let variable = variable(var, id.span, world, report);
        let one_of = one_of(var, &variable, report);
        check_one_of::start(id, &variable, &one_of, report);
        world.vars.push(Var {
            id: id.value.clone(),
            variable,
            ask: None,
            one_of,
        });
    }
    // A kind declares its props even if it has no members.
    for kind in &kinds.written {
        for (id, var) in kind.item.thing.props.iter() {
            if !matches!(var, source::Var::Text(_)) || !world.prop_ids.contains_key(&*lower(id)) {
                prop(id, var, world, report);
            }
        }
    }
    for (index, declaration) in declared.iter().enumerate() {
        let own = declaration
            .props()
            .map(|table| props(table, world, report))
            .unwrap_or_default();
        if let Declaration::Board(source) = declaration
            && let Body::Board(board) = world.entities[index].body
        {
            // The plain tile has the board's props. One from the legend has its own too, and those come first.
            world.boards[board.index()].tiles[0].props = own.clone();
            for (tile, (_, entry)) in (1..).zip(source.legend.iter()) {
                let entry_props = props(&entry.room.props, world, report);
                world.boards[board.index()].tiles[tile].props = [entry_props, own.clone()].concat();
            }
        }
        world.entities[index].props = own;
    }
    for (prop, variable) in world.declarations().flat_map(|entity| &entity.props) {
        let prop = &world.props[*prop];
        check_one_of::start(&prop.id, variable, &prop.one_of, report);
    }
}

fn props(
    table: &Table<source::Var>,
    world: &mut World,
    report: &mut Report,
) -> Vec<(PropId, Variable)> {
    table
        .iter()
        .map(|(id, var)| prop(id, var, world, report))
        .collect()
}

fn prop(
    id: &Text,
    var: &source::Var,
    world: &mut World,
    report: &mut Report,
) -> (PropId, Variable) {
    check_id(id, report);
    let key = lower(id);
    if key == "health"
        || Flag::named(&key).is_some_and(|flag| flag.primitive().has(Effect::Settable))
    {
        let hint = format!("every thing has `{key}` already; choose another name");
        report.add(Problem::Reserved(id.value.clone()).at(id.span).hint(hint));
    }
    if let source::Var::Table(table) = var
        && let Some(ask) = &table.ask
    {
        report.add(Problem::Conflict("props", "ask").at(ask.span));
    }
    let variable = variable(var, id.span, world, report);
    let index = *world
        .prop_ids
        .entry(key.into())
        .or_insert(PropId::from_index(world.props.len()));
    match world.props.get(index.index()) {
        None => world.props.push(Prop {
            id: id.value.clone(),
            kind: variable.kind,
            span: id.span,
            one_of: Vec::new(),
        }),
        Some(earlier) if earlier.kind == variable.kind => {}
        Some(earlier) => {
            let problem = Problem::Mismatch {
                expected: earlier.kind.describe().into(),
                found: variable.kind.describe().into(),
            };
            let hint = "a prop has one type in the whole world".to_string();
            report.add(
                problem
                    .at(id.span)
                    .related(earlier.span, "first declared here")
                    .hint(hint),
            );
        }
    }
    for text in one_of(var, &variable, report) {
        if !world.props[index].one_of.contains(&text) {
            world.props[index].one_of.push(text);
        }
    }
    (index, variable)
}

/// The texts in the declaration's `one_of`.
fn one_of(var: &source::Var, variable: &Variable, report: &mut Report) -> Vec<String> {
    const MOST: usize = 1_000;
    let source::Var::Table(table) = var else {
        return Vec::new();
    };
    let Some(texts) = &table.one_of else {
        return Vec::new();
    };
    let problem = if table.ask.is_some() {
        Problem::Conflict("one_of", "ask")
    } else if !(1..=MOST).contains(&texts.len()) {
        Problem::out_of_range("one_of", "a list of 1 to 1,000 texts")
    } else if variable.kind != Type::Text {
        Problem::missing("a var with `one_of`", "text to start with")
    } else {
        return texts.iter().map(|text| text.value.clone()).collect();
    };
    report.add(problem.at(texts.span));
    Vec::new()
}

fn variable(var: &source::Var, span: Span, world: &World, report: &mut Report) -> Variable {
    match var {
        source::Var::Boolean(flag) => Variable::new(Type::Boolean, i64::from(*flag), span),
        source::Var::Number(number) => Variable::new(Type::Integer, *number, span),
        source::Var::Text(text) => text_variable(text, span, report),
        source::Var::Table(table) => from_table(table, table.span, world, report).map_or(
            Variable::new(Type::Integer, 0, Span::STAND_IN),
            |variable| Variable { span, ..variable },
        ),
    }
}

fn text_variable(text: &Text, span: Span, report: &mut Report) -> Variable {
    if text.len() > limits::TEXT_BYTES {
        report.add(Problem::TextTooLong.at(text.span));
    }
    Variable {
        text: text.as_str().into(),
        ..Variable::new(Type::Text, 0, span)
    }
}

/// There is none if the table does not show the variable's type.
fn from_table(
    table: &VarTable,
    span: Span,
    world: &World,
    report: &mut Report,
) -> Option<Variable> {
    if let Some(default) = &table.default {
        if table.start.is_some() {
            report.add(Problem::Conflict("start", "default").at(default.span));
        } else if table.ask.is_none() {
            let hint = "did you mean `start`?".to_string();
            report.add(
                Problem::missing("`default`", "`ask`")
                    .at(default.span)
                    .hint(hint),
            );
        }
    }
    let start = table.start.as_ref().or(table.default.as_ref());
    let bound = table.min.as_ref().or(table.max.as_ref());
    let mut variable = match (start.map(|start| &start.value), &table.thing) {
        (_, Some(thing)) => {
            if start.is_some() || table.ask.is_some() {
                report.add(Problem::Conflict("thing", "start` or `ask").at(thing.span));
            }
            let id = resolve::entity(thing, Sort::Any, world, report).unwrap_or(Id::NOWHERE);
            Variable::new(Type::Thing, id.number(), span)
        }
        (Some(Scalar::Boolean(flag)), _) => Variable::new(Type::Boolean, i64::from(*flag), span),
        (Some(Scalar::Number(number)), _) => Variable::new(Type::Integer, *number, span),
        (Some(Scalar::Text(text)), _) => text_variable(text, span, report),
        (None, _) if let Some(first) = table.one_of.as_ref().and_then(|texts| texts.first()) => {
            text_variable(first, span, report)
        }
        (None, _) if bound.is_some() => Variable::new(Type::Integer, 0, span),
        (None, _) if table.ask.is_some() => Variable::new(Type::Text, 0, span),
        (None, _) => {
            report.add(Problem::missing("this var", "`start`, `thing` or `ask`").at(span));
            return None;
        }
    };
    if let Some(bound) = bound {
        if variable.kind == Type::Integer {
            apply_bounds(&mut variable, table, report);
        } else {
            let problem = Problem::missing("a var with `min` or `max`", "a number to start with");
            report.add(problem.at(bound.span));
        }
    }
    Some(variable)
}

fn apply_bounds(variable: &mut Variable, table: &VarTable, report: &mut Report) {
    variable.min = table.min.as_ref().map_or(variable.min, |min| min.value);
    variable.max =
        resolve::at_least(&table.max, variable.min, "max", report).unwrap_or(variable.max);
    let clamped = variable.start.clamp(variable.min, variable.max);
    if clamped != variable.start
        && let Some(start) = table.start.as_ref().or(table.default.as_ref())
    {
        report.add(Problem::out_of_range("start", "within `min` and `max`").at(start.span));
    }
    variable.start = clamped;
}
