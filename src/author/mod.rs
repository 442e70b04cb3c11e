//! The author's commands under `--watch` and in the studio. Each starts with `/`.

mod names;
mod show;
mod trace;

pub use show::whole_state;
pub use trace::{TraceLine, take_trace};

use self::names::Setting;
use crate::engine::turn::{assignment, holding};
use crate::engine::{Noun, Value};
use crate::game::{Game, Outcome, Reply};
use crate::world::parse_time;
use crate::world::words::lower;
use crate::world::{Id, Quality, Type, World};

pub const HELP: &str = "\
/jump ROOM: go straight to a room
/fetch THING: put a thing, or one of a kind, in your hands
/show: every var
/show ID: a var, health, score, THING.PROP, or all about a room, a thing or a kind
/set ID VALUE: change a var, health, score or THING.PROP
/trace: show which rules are tried, or stop showing them";

/// The reply, or what is wrong with the command.
type CommandResult = Result<Reply, String>;

pub fn is_command(line: &str) -> bool {
    line.trim_start().starts_with('/')
}

/// Carries out the author's command on `line`.
pub fn run(game: &mut Game, world: &World, line: &str) -> Reply {
    let line = line.trim();
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let result = match (&*lower(command), rest.trim()) {
        ("/help", _) => Ok(game.remark(HELP, Outcome::Done)),
        ("/jump", "") => Err("Give a room's id, as in `/jump cellar`.".into()),
        ("/jump", id) => jump(game, world, id),
        ("/fetch", "") => Err("Give a thing's id, as in `/fetch lamp`.".into()),
        ("/fetch", id) => fetch(game, world, id),
        ("/show", name) => {
            let text = game.inspector().read(|query| show::show(query, name));
            text.map(|text| game.remark(&text, Outcome::Done))
        }
        ("/set", assignment) => set(game, world, assignment),
        ("/trace", _) => Ok(toggle_trace(game)),
        _ => Err(HELP.into()),
    };
    result.unwrap_or_else(|mistake| game.remark(&mistake, Outcome::NotUnderstood))
}

/// A region stands for its first room.
fn jump(game: &mut Game, world: &World, name: &str) -> CommandResult {
    let room = names::one_or_members(name, "room", world, |id| world.is_area(id))?[0];
    Ok(game.inspector().change(
        |turn| holding::move_thing(turn, Noun::of(Id::PLAYER), room),
        |_| String::new(),
    ))
}

/// A kind stands for its first member that the player does not hold.
fn fetch(game: &mut Game, world: &World, name: &str) -> CommandResult {
    if world
        .find(name)
        .is_some_and(|id| world.has(id, Quality::Detail))
    {
        return Err(format!("`{name}` is a detail, and cannot be moved."));
    }
    let things = names::one_or_members(name, "thing", world, |id| {
        id != Id::PLAYER && world.thing(id).is_some() && !world.has(id, Quality::Detail)
    })?;
    let lacking = game.inspector().read(|query| {
        let mut things = things.iter().copied();
        things.find(|&thing| !query.is_in(thing, Id::PLAYER))
    });
    let thing = lacking.unwrap_or(things[0]);
    let report = match names::kind(name, world) {
        None => "Fetched.".into(),
        Some(_) if lacking.is_none() => return Err(format!("You hold every `{name}` already.")),
        Some(_) => format!("Fetched {}.", world.label(thing)),
    };
    Ok(game.inspector().change(
        |turn| holding::move_thing(turn, Noun::of(thing), Id::PLAYER),
        |_| report,
    ))
}

fn toggle_trace(game: &mut Game) -> Reply {
    let is_on = !game.inspector().is_tracing();
    game.inspector().set_tracing(is_on);
    let text = if is_on {
        "Tracing is on."
    } else {
        "Tracing is off."
    };
    game.remark(text, Outcome::Done)
}

fn set(game: &mut Game, world: &World, assignment: &str) -> CommandResult {
    let (name, text) = assignment
        .split_once([' ', '='])
        .ok_or("Give an id and a value, as in `/set score 3`.")?;
    let text = text.trim_start_matches([' ', '=']).trim_matches('"');
    let setting = Setting::named(name, world)?;
    let value = match setting.kind {
        Type::Boolean => text.parse::<bool>().ok().map(Value::from),
        Type::Integer => text
            .parse()
            .ok()
            .or_else(|| parse_time(text))
            .map(Value::from),
        Type::Thing if lower(text) == "nowhere" => Some(Id::NOWHERE.into()),
        Type::Thing => Some(names::entity(text, "room or thing", world, |_| true)?.into()),
        _ => Some(text.into()),
    };
    let value = value.ok_or_else(|| format!("`{name}` must be {}.", setting.kind.describe()))?;
    setting.check(name, &value, world)?;
    Ok(game.inspector().change(
        |turn| assignment::assign(turn, &setting.expr, value),
        |query| setting.shown(name, query),
    ))
}
