//! The author's commands under `--watch`. Each starts with `/`.

use crate::diagnostic::did_you_mean;
use crate::engine::{Engine, Flow, Noun, Outcome, Output, Slot, Trace, Value, Verdict};
use crate::world::words::lower;
use crate::world::{Builtin, Expr, Id, Property, Quality, Symbol, Type, World};
use crate::{Game, Reply};

pub const HELP: &str = "\
/jump ROOM: go straight to a room
/fetch THING: put a thing in your hands
/show: every var
/show ID: a var, health, score, THING.PROP, or all about a thing
/set ID VALUE: change a var, health, score or THING.PROP
/trace: show which rules are tried, or stop showing them";

pub fn obey(game: &mut Game, line: &str) -> Reply {
    let world = game.world.clone();
    let (command, rest) = line
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((line.trim(), ""));
    let rest = rest.trim();
    game.replying(|game| {
        let result = match (&*lower(command), rest) {
            ("/help", _) => Ok(Ok(say(game, HELP, Outcome::Done))),
            ("/jump", "") => Err("Give a room's id, as in `/jump cellar`.".into()),
            ("/fetch", "") => Err("Give a thing's id, as in `/fetch lamp`.".into()),
            ("/jump", id) => entity(id, "room", &world, |id| world.is_area(id)).map(|room| {
                change(game, "", |engine| {
                    engine.move_thing(Noun::of(Id::PLAYER), room)
                })
            }),
            ("/fetch", id) => entity(id, "thing", &world, |id| {
                id != Id::PLAYER && world.thing(id).is_some()
            })
            .map(|thing| {
                change(game, "Fetched.", |engine| {
                    engine.move_thing(Noun::of(thing), Id::PLAYER)
                })
            }),
            ("/show", name) => show(game, name).map(|text| Ok(say(game, &text, Outcome::Done))),
            ("/set", assignment) => set(game, assignment),
            ("/trace", _) => {
                game.record.trace = game.record.trace.is_none().then(Vec::new);
                Ok(Ok(say(
                    game,
                    if game.record.trace.is_some() {
                        "Tracing is on."
                    } else {
                        "Tracing is off."
                    },
                    Outcome::Done,
                )))
            }
            _ => Err(HELP.into()),
        };
        result.unwrap_or_else(|complaint| Ok(say(game, &complaint, Outcome::NotUnderstood)))
    })
}

fn say(game: &mut Game, text: &str, outcome: Outcome) -> Outcome {
    game.record
        .output
        .extend(text.lines().map(|line| Output::Text(line.into())));
    outcome
}

/// Makes a change that takes no turn, but can be undone.
fn change(game: &mut Game, report: &str, steps: impl FnOnce(&mut Engine) -> Flow) -> Flow<Outcome> {
    let outcome = game.take_turn(game.state.mark(), |engine, _| {
        engine.transaction(|engine| steps(engine).map(|()| true))
    })?;
    Ok(if outcome == Outcome::Done {
        say(game, report, outcome)
    } else {
        outcome
    })
}

fn unknown(name: &str, kind: &str, known: Vec<&str>) -> String {
    let hint = did_you_mean(name, known)
        .map(|hint| format!("; {hint}"))
        .unwrap_or(".".into());
    format!("There is no {kind} with the id `{name}`{hint}")
}

fn entity(name: &str, kind: &str, world: &World, suits: impl Fn(Id) -> bool) -> Result<Id, String> {
    let found = world
        .find(name)
        .or_else(|| world.find(&name.replace(' ', "_")))
        .filter(|&id| suits(id));
    found.ok_or_else(|| {
        unknown(
            name,
            kind,
            world
                .ids()
                .filter(|&id| suits(id))
                .map(|id| &*world.entity(id).id)
                .collect(),
        )
    })
}

/// What `name` stands for, as a script would set it, as a slot, and its type.
fn target(name: &str, world: &World) -> Result<(Expr, Slot, Type), String> {
    let Some((owner, prop)) = name.rsplit_once('.') else {
        return match (world.symbols.get(&*lower(name)), &*lower(name)) {
            (Some(&Symbol::Var(var)), _) => Ok((
                Expr::Var(var),
                Slot::Var(var as u32),
                world.vars[var].variable.kind,
            )),
            (_, "health") if world.max_health(Id::PLAYER) == 0 => {
                Err("The player has no health in this world.".into())
            }
            (_, "health") => Ok((
                Expr::Builtin(Builtin::Health),
                Slot::Health(Id::PLAYER),
                Type::Integer,
            )),
            (_, "score") => Ok((Expr::Builtin(Builtin::Score), Slot::Score, Type::Integer)),
            _ if world.find(name).is_some() => Err(format!(
                "`{name}` is not a var; name a prop, as `{name}.PROP`."
            )),
            _ => Err(unknown(
                name,
                "var",
                world.symbols.keys().map(|id| &**id).collect(),
            )),
        };
    };
    let (id, prop) = (
        entity(owner, "room or thing", world, |_| true)?,
        lower(prop),
    );
    let flags = || {
        Quality::NAMED
            .into_iter()
            .filter(|(_, quality)| quality.is_assignable())
    };
    let (property, slot, kind) = match (
        world.prop_ids.get(&*prop),
        flags().find(|(name, _)| *name == prop),
    ) {
        (Some(&own), _) => (
            Property::Own(own),
            Slot::Prop(id, own as u32),
            world.props[own].kind,
        ),
        (_, Some((_, quality))) => (
            Property::Quality(quality),
            Slot::Quality(id, quality),
            Type::Boolean,
        ),
        _ if prop == "health" && world.max_health(id) == 0 => {
            return Err(format!("`{owner}` has no health."));
        }
        _ if prop == "health" => (Property::Health, Slot::Health(id), Type::Integer),
        _ => {
            return Err(unknown(
                &prop,
                "prop",
                world
                    .prop_ids
                    .keys()
                    .map(|id| &**id)
                    .chain(flags().map(|(name, _)| name))
                    .collect(),
            ));
        }
    };
    Ok((
        Expr::Property(Box::new(Expr::Thing(id)), property),
        slot,
        kind,
    ))
}

fn value_of(game: &Game, name: &str) -> Result<String, String> {
    let (_, slot, kind) = target(name, &game.world)?;
    let value = if kind == Type::Boolean {
        (game.get(slot) != 0).into()
    } else {
        game.json_value(slot)
    };
    Ok(format!("{name} = {value}"))
}

fn show(game: &mut Game, name: &str) -> Result<String, String> {
    let world = game.world.clone();
    let Some(id) = world.find(name) else {
        let all = world
            .vars
            .iter()
            .map(|var| var.id.as_str())
            .chain(["score"]);
        let names: Vec<&str> = if name.is_empty() {
            all.collect()
        } else {
            vec![name]
        };
        return Ok(names
            .into_iter()
            .map(|name| value_of(game, name))
            .collect::<Result<Vec<_>, _>>()?
            .join("\n"));
    };
    let places = game.engine(|engine| match world.has(id, Quality::Counted) {
        true => engine
            .store
            .piles(id)
            .into_iter()
            .map(|pile| {
                format!(
                    "{} ({})",
                    world.label(pile),
                    engine.store.get(Slot::Count(id, pile))
                )
            })
            .collect(),
        false => vec![world.label(engine.holder(Noun::of(id)))],
    });
    let mut lines = Vec::from_iter(world.thing(id).map(|_| {
        format!(
            "{name} is in {}",
            if places.is_empty() {
                "nowhere".into()
            } else {
                places.join(", ")
            }
        )
    }));
    let qualities: Vec<&str> = Quality::NAMED
        .into_iter()
        .filter(|&(_, quality)| game.engine(|engine| engine.is(id, quality)))
        .map(|(name, _)| name)
        .collect();
    lines.extend((!qualities.is_empty()).then(|| format!("true of it: {}", qualities.join(", "))));
    let props = world
        .entity(id)
        .props
        .iter()
        .map(|(prop, _)| world.props[*prop].id.as_str())
        .chain((world.max_health(id) > 0).then_some("health"));
    lines.extend(props.filter_map(|prop| value_of(game, &format!("{name}.{prop}")).ok()));
    Ok(lines.join("\n"))
}

fn set(game: &mut Game, assignment: &str) -> Result<Flow<Outcome>, String> {
    let world = game.world.clone();
    let (name, text) = assignment
        .split_once([' ', '='])
        .ok_or("Give an id and a value, as in `/set score 3`.")?;
    let text = text.trim_start_matches([' ', '=']).trim_matches('"');
    let (target, _, kind) = target(name, &world)?;
    let value = match kind {
        Type::Boolean => text.parse::<bool>().ok().map(Value::from),
        Type::Integer => text.parse::<i64>().ok().map(Value::from),
        Type::Thing if lower(text) == "nowhere" => Some(Id::NOWHERE.into()),
        Type::Thing => Some(entity(text, "room or thing", &world, |_| true)?.into()),
        _ => Some(text.into()),
    };
    let value = value.ok_or_else(|| format!("`{name}` must be {}.", kind.describe()))?;
    let outcome = change(game, "", |engine| engine.assign(&target, value));
    let report = value_of(game, name)?;
    Ok(outcome.map(|outcome| say(game, &report, outcome)))
}

/// The rules and events that the last input tried, and what became of each.
pub fn take_trace(game: &mut Game) -> Vec<Output> {
    let world = &game.world;
    let line = |trace: Trace| {
        let (reaction, verdict, what) = match trace {
            Trace::Rule(index, verdict) => {
                let rule = &world.rules.all[index as usize];
                let verbs: Vec<&str> = rule
                    .triggers
                    .iter()
                    .map(|trigger| trigger.verb.map_or("*", |verb| &world.verbs[verb].id))
                    .collect();
                (
                    &rule.reaction,
                    verdict,
                    format!("rule on {}", verbs.join(", ")),
                )
            }
            Trace::Event(index, verdict) => {
                (&world.events[index as usize], verdict, "event".into())
            }
            Trace::Reached(_) | Trace::Entered(_) => return None,
        };
        let why = match verdict {
            Verdict::OtherValues => "no, its `on` names other values",
            Verdict::Retired => "no, it has fired `once` already",
            Verdict::Running => "no, it is running already",
            Verdict::ConditionFalse => "no, its `when` is false",
            Verdict::Fired => "fires",
        };
        Some(Output::Text(format!(
            "[{} {what}: {why}]",
            world.sources.location(reaction.span)
        )))
    };
    game.record
        .trace
        .iter_mut()
        .flat_map(|traces| traces.drain(..))
        .filter_map(line)
        .collect()
}
