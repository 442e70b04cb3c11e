//! The author's commands under `--watch`. Each starts with `/`.

use crate::diagnostic::did_you_mean;
use crate::engine::turn::{holding, statements};
use crate::engine::{Noun, Query, Slot, State, Trace, Value, Verdict};
use crate::world::words::lower;
use crate::world::{
    Attribute, Builtin, Expr, Flag, Id, Named, Property, Quality, Symbol, Type, World,
};
use crate::{Event, Game, Outcome, Reply};

pub const HELP: &str = "\
/jump ROOM: go straight to a room
/fetch THING: put a thing in your hands
/show: every var
/show ID: a var, health, score, THING.PROP, or all about a thing
/set ID VALUE: change a var, health, score or THING.PROP
/trace: show which rules are tried, or stop showing them";

/// The reply, or what is wrong with the command.
type Obeyed = Result<Reply, String>;

pub fn obey(game: &mut Game, world: &World, line: &str) -> Reply {
    let line = line.trim();
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let obeyed = match (&*lower(command), rest.trim()) {
        ("/help", _) => Ok(game.remark(HELP, Outcome::Done)),
        ("/jump", "") => Err("Give a room's id, as in `/jump cellar`.".into()),
        ("/jump", id) => jump(game, world, id),
        ("/fetch", "") => Err("Give a thing's id, as in `/fetch lamp`.".into()),
        ("/fetch", id) => fetch(game, world, id),
        ("/show", name) => show(game, world, name).map(|text| game.remark(&text, Outcome::Done)),
        ("/set", assignment) => set(game, world, assignment),
        ("/trace", _) => Ok(toggle_trace(game)),
        _ => Err(HELP.into()),
    };
    obeyed.unwrap_or_else(|mistake| game.remark(&mistake, Outcome::NotUnderstood))
}

fn jump(game: &mut Game, world: &World, name: &str) -> Obeyed {
    let room = entity(name, "room", world, |id| world.is_area(id))?;
    Ok(game.inspector().change(
        |turn| holding::move_thing(turn, Noun::of(Id::PLAYER), room),
        |_| String::new(),
    ))
}

fn fetch(game: &mut Game, world: &World, name: &str) -> Obeyed {
    let thing = entity(name, "thing", world, |id| {
        id != Id::PLAYER && world.thing(id).is_some()
    })?;
    Ok(game.inspector().change(
        |turn| holding::move_thing(turn, Noun::of(thing), Id::PLAYER),
        |_| "Fetched.".into(),
    ))
}

fn toggle_trace(game: &mut Game) -> Reply {
    let is_on = !game.inspector().is_tracing();
    game.inspector().set_tracing(is_on);
    game.remark(
        if is_on {
            "Tracing is on."
        } else {
            "Tracing is off."
        },
        Outcome::Done,
    )
}

fn unknown<'a>(name: &str, kind: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = did_you_mean(name, known).map_or(".".into(), |hint| format!("; {hint}"));
    format!("There is no {kind} with the id `{name}`{hint}")
}

fn entity(name: &str, kind: &str, world: &World, suits: impl Fn(Id) -> bool) -> Result<Id, String> {
    let found = world
        .find(name)
        .or_else(|| world.find(&name.replace(' ', "_")));
    found.filter(|&id| suits(id)).ok_or_else(|| {
        let suitable = world.ids().filter(|&id| suits(id));
        unknown(name, kind, suitable.map(|id| &*world.entity(id).id))
    })
}

/// Something that `/show` and `/set` can name.
struct Target {
    /// How a script would name it.
    expr: Expr,
    slot: Slot,
    kind: Type,
}

impl Target {
    fn named(name: &str, world: &World) -> Result<Target, String> {
        match name.rsplit_once('.') {
            Some((owner, prop)) => Target::property(owner, &lower(prop), world),
            None => Target::global(name, world),
        }
    }

    fn global(name: &str, world: &World) -> Result<Target, String> {
        let counter = |builtin, slot| {
            Ok(Target {
                expr: Expr::Builtin(builtin),
                slot,
                kind: Type::Integer,
            })
        };
        if let Some(&Symbol::Var(var)) = world.symbols.get(&*lower(name)) {
            return Ok(Target {
                expr: Expr::Var(var),
                slot: Slot::Var(var),
                kind: world.vars[var].variable.kind,
            });
        }
        match &*lower(name) {
            "health" if world.max_health(Id::PLAYER) == 0 => {
                Err("The player has no health in this world.".into())
            }
            "health" => counter(Builtin::Health, Slot::Health(Id::PLAYER)),
            "score" => counter(Builtin::Score, Slot::Score),
            _ if world.find(name).is_some() => Err(format!(
                "`{name}` is not a var; name a prop, as `{name}.PROP`."
            )),
            _ => Err(unknown(name, "var", world.symbols.keys().map(|id| &**id))),
        }
    }

    fn property(owner: &str, prop: &str, world: &World) -> Result<Target, String> {
        let id = entity(owner, "room or thing", world, |_| true)?;
        let is_settable = |flag: &Flag| flag.quality().is_assignable();
        let (property, slot, kind) = if let Some(&own) = world.prop_ids.get(prop) {
            (
                Property::Own(own),
                Slot::Prop(id, own),
                world.props[own].kind,
            )
        } else if let Some(quality) = Flag::named(prop).filter(is_settable).map(Flag::quality) {
            (
                Property::Quality(quality),
                Slot::Quality(id, quality),
                Type::Boolean,
            )
        } else if prop != "health" {
            let flags = Flag::ALL
                .iter()
                .copied()
                .filter(is_settable)
                .map(|flag| flag.primitive().name);
            return Err(unknown(
                prop,
                "prop",
                world.prop_ids.keys().map(|id| &**id).chain(flags),
            ));
        } else if world.max_health(id) == 0 {
            return Err(format!("`{owner}` has no health."));
        } else {
            (
                Property::Attribute(Attribute::Health),
                Slot::Health(id),
                Type::Integer,
            )
        };
        Ok(Target {
            expr: Expr::Property(Box::new(Expr::Thing(id)), property),
            slot,
            kind,
        })
    }

    /// "name = value".
    fn shown(&self, name: &str, world: &World, state: &State) -> String {
        match self.kind {
            Type::Boolean => format!("{name} = {}", state.get(world, self.slot) != 0),
            _ => format!("{name} = {}", state.json_value(world, self.slot)),
        }
    }
}

fn show(game: &mut Game, world: &World, name: &str) -> Result<String, String> {
    let inspector = game.inspector();
    let value = |name: &str| Ok(Target::named(name, world)?.shown(name, world, inspector.state()));
    if name.is_empty() {
        let names = world
            .vars
            .iter()
            .map(|var| var.id.as_str())
            .chain(["score"]);
        return Ok(names
            .map(value)
            .collect::<Result<Vec<_>, String>>()?
            .join("\n"));
    }
    let Some(id) = world.find(name) else {
        return value(name);
    };
    let mut lines = inspector.read(|query| describe(query, id, name));
    let props = world
        .entity(id)
        .props
        .iter()
        .map(|(prop, _)| world.props[*prop].id.as_str());
    for prop in props.chain((world.max_health(id) > 0).then_some("health")) {
        lines.extend(value(&format!("{name}.{prop}")));
    }
    Ok(lines.join("\n"))
}

/// Where a thing is, and which of the yes-or-no properties are true of it.
fn describe(query: &mut Query, id: Id, name: &str) -> Vec<String> {
    let mut lines = Vec::new();
    if query.world.thing(id).is_some() {
        lines.push(format!("{name} is in {}", holders(query, id)));
    }
    let flags = Flag::ALL.iter().filter(|flag| query.is(id, flag.quality()));
    let flags: Vec<&str> = flags.map(|flag| flag.primitive().name).collect();
    if !flags.is_empty() {
        lines.push(format!("true of it: {}", flags.join(", ")));
    }
    lines
}

fn holders(query: &mut Query, thing: Id) -> String {
    let world = query.world;
    if !world.has(thing, Quality::Counted) {
        return world.label(query.holder(Noun::of(thing)));
    }
    let mut piles = Vec::new();
    for pile in query.store.piles(thing) {
        piles.push(format!(
            "{} ({})",
            world.label(pile),
            query.store.get(Slot::Count(thing, pile))
        ));
    }
    if piles.is_empty() {
        world.label(Id::NOWHERE)
    } else {
        piles.join(", ")
    }
}

fn set(game: &mut Game, world: &World, assignment: &str) -> Obeyed {
    let (name, text) = assignment
        .split_once([' ', '='])
        .ok_or("Give an id and a value, as in `/set score 3`.")?;
    let text = text.trim_start_matches([' ', '=']).trim_matches('"');
    let target = Target::named(name, world)?;
    let value = match target.kind {
        Type::Boolean => text.parse::<bool>().ok().map(Value::from),
        Type::Integer => text.parse::<i64>().ok().map(Value::from),
        Type::Thing if lower(text) == "nowhere" => Some(Id::NOWHERE.into()),
        Type::Thing => Some(entity(text, "room or thing", world, |_| true)?.into()),
        _ => Some(text.into()),
    };
    let value = value.ok_or_else(|| format!("`{name}` must be {}.", target.kind.describe()))?;
    let inspector = game.inspector();
    Ok(inspector.change(
        |turn| statements::assign(turn, &target.expr, value),
        |state| target.shown(name, world, state),
    ))
}

/// The rules and events that the last input tried, and what became of each.
pub fn take_trace(game: &mut Game, world: &World) -> Vec<Event> {
    let traces = game.inspector().take_trace();
    traces
        .into_iter()
        .filter_map(|trace| trace_line(trace, world))
        .map(Event::text)
        .collect()
}

fn trace_line(trace: Trace, world: &World) -> Option<String> {
    let (reaction, verdict, what) = match trace {
        Trace::Rule(rule, verdict) => {
            let rule = &world.rules.all[rule];
            let verbs = rule
                .triggers
                .iter()
                .map(|trigger| trigger.verb.map_or("*", |verb| &world.verbs[verb].id));
            (
                &rule.reaction,
                verdict,
                format!("rule on {}", verbs.collect::<Vec<_>>().join(", ")),
            )
        }
        Trace::Event(event, verdict) => (&world.events[event], verdict, "event".into()),
        Trace::Reached(_) | Trace::Entered(_) => return None,
    };
    let why = match verdict {
        Verdict::OtherValues => "no, its `on` names other values",
        Verdict::Retired => "no, it has fired `once` already",
        Verdict::Running => "no, it is running already",
        Verdict::ConditionFalse => "no, its `when` is false",
        Verdict::Fired => "fires",
    };
    Some(format!(
        "[{} {what}: {why}]",
        world.sources.location(reaction.span)
    ))
}
