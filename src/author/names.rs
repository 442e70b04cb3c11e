//! Finds what the names in an author's command stand for.

use crate::diagnostic::{did_you_mean, printable};
use crate::engine::query::evaluate;
use crate::engine::{Query, Slot, Value};
use crate::world::words::lower;
use crate::world::{
    Attribute, Builtin, Effect, Expr, Flag, Id, Kind, Named, Property, Quality, Symbol, Type,
    World, written_time,
};

fn unknown<'a>(name: &str, sort: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = did_you_mean(name, known).map_or(".".into(), |hint| format!("; {hint}"));
    format!("There is no {sort} with the id `{name}`{hint}")
}

pub fn kind<'w>(name: &str, world: &'w World) -> Option<&'w Kind> {
    match world.symbols.get(&*lower(name).replace(' ', "_"))? {
        Symbol::Kind(kind) => Some(&world.kinds[*kind]),
        _ => None,
    }
}

/// The room or thing called `name`, if it `suits`. Otherwise it says that there is no such `sort` of thing.
pub fn entity(
    name: &str,
    sort: &str,
    world: &World,
    suits: impl Fn(Id) -> bool,
) -> Result<Id, String> {
    if let Some(&member) = kind(name, world).and_then(|kind| kind.members.first()) {
        let member = world.label(member);
        return Err(format!("`{name}` is a kind; name one, such as `{member}`."));
    }
    let found = world
        .find(name)
        .or_else(|| world.find(&name.replace(' ', "_")));
    found.filter(|&id| suits(id)).ok_or_else(|| {
        let suitable = world.ids().filter(|&id| suits(id));
        unknown(name, sort, suitable.map(|id| &*world.entity(id).id))
    })
}

/// As [`entity`], but a kind stands for its members that suit. There is at least one.
pub fn one_or_members(
    name: &str,
    sort: &str,
    world: &World,
    suits: impl Fn(Id) -> bool,
) -> Result<Vec<Id>, String> {
    let Some(kind) = kind(name, world) else {
        return Ok(vec![entity(name, sort, world, suits)?]);
    };
    let members: Vec<Id> = kind
        .members
        .iter()
        .copied()
        .filter(|&id| suits(id))
        .collect();
    if members.is_empty() {
        return Err(format!("No {sort} is of the kind `{name}`."));
    }
    Ok(members)
}

/// A value that `/show` and `/set` can name.
pub struct Setting {
    /// How a script would name it.
    pub expr: Expr,
    pub kind: Type,
}

impl Setting {
    pub fn named(name: &str, world: &World) -> Result<Setting, String> {
        match name.rsplit_once('.') {
            Some((owner, prop)) => Setting::property(owner, &lower(prop), world),
            None => Setting::global(name, world),
        }
    }

    fn global(name: &str, world: &World) -> Result<Setting, String> {
        if let Some(&Symbol::Var(var)) = world.symbols.get(&*lower(name)) {
            return Ok(Setting {
                expr: Expr::Var(var),
                kind: world.vars[var].variable.kind,
            });
        }
        let counter = |builtin| Setting {
            expr: Expr::Builtin(builtin),
            kind: Type::Integer,
        };
        match &*lower(name) {
            "health" if world.max_health(Id::PLAYER) == 0 => {
                Err("The player has no health in this world.".into())
            }
            "health" => Ok(counter(Builtin::Health)),
            "score" => Ok(counter(Builtin::Score)),
            "time" if world.clock.is_some() => Ok(counter(Builtin::Time)),
            _ if world.find(name).is_some() => Err(format!(
                "`{name}` is not a var; name a prop, as `{name}.PROP`."
            )),
            _ if kind(name, world).is_some() => Err(format!("`{name}` is a kind, and not a var.")),
            _ => Err(unknown(name, "var", world.symbols.keys().map(|id| &**id))),
        }
    }

    fn property(owner: &str, prop: &str, world: &World) -> Result<Setting, String> {
        let id = entity(owner, "room or thing", world, |_| true)?;
        if let Some(&own) = world.prop_ids.get(prop) {
            return Ok(Setting::of(id, Property::Own(own), world));
        }
        let flags = Flag::ALL
            .iter()
            .map(|flag| (flag.primitive(), Property::Quality(flag.quality())));
        let attributes = Attribute::ALL
            .iter()
            .map(|&row| (row.primitive(), Property::Attribute(row)));
        let settable = flags
            .chain(attributes)
            .filter(|(primitive, _)| primitive.has(Effect::Settable));
        let Some((_, property)) = settable
            .clone()
            .find(|(primitive, _)| primitive.name == prop)
        else {
            let props = world.prop_ids.keys().map(|id| &**id);
            let known = props.chain(settable.map(|(primitive, _)| primitive.name));
            return Err(unknown(prop, "prop", known));
        };
        match Attribute::named(prop) {
            Some(Attribute::Health) if world.max_health(id) == 0 => {
                Err(format!("`{owner}` has no health."))
            }
            Some(Attribute::Goal) if id == Id::PLAYER || !world.can_act(id) => Err(format!(
                "`{owner}` is not a single NPC, so it has no `goal`."
            )),
            Some(Attribute::Dark) if !world.is_room(id) => {
                Err(format!("`{owner}` is not a room, so it has no `dark`."))
            }
            _ => Ok(Setting::of(id, property, world)),
        }
    }

    pub fn of(id: Id, property: Property, world: &World) -> Setting {
        let kind = match property {
            Property::Own(prop) => world.props[prop].kind,
            Property::Quality(_) => Type::Boolean,
            Property::Attribute(attribute) => attribute.primitive().result.unwrap_or(Type::Text),
        };
        Setting {
            expr: Expr::Property(Box::new(Expr::Thing(id)), property),
            kind,
        }
    }

    /// Makes the checks that the compiler makes of a script's assignment.
    pub fn check(&self, name: &str, value: &Value, world: &World) -> Result<(), String> {
        let (slot, one_of) = match &self.expr {
            Expr::Var(var) => (Slot::Var(*var), &world.vars[*var].one_of),
            Expr::Property(owner, property) => match (&**owner, property) {
                (&Expr::Thing(id), &Property::Own(prop)) => {
                    (Slot::Prop(id, prop), &world.props[prop].one_of)
                }
                (&Expr::Thing(id), Property::Attribute(Attribute::Dark)) => {
                    return check_darkness(id, world);
                }
                (&Expr::Thing(id), Property::Attribute(Attribute::PartOf)) => {
                    return check_attachment(id, value.noun().id, world);
                }
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        if self.kind != Type::Text || slot.allows(value.text(), world) {
            return Ok(());
        }
        let texts: Vec<String> = one_of.iter().map(|text| quoted(text)).collect();
        Err(format!("`{name}` must be one of {}.", texts.join(", ")))
    }

    /// The setting and its value, as `name = value`.
    pub fn shown(&self, name: &str, query: &mut Query) -> String {
        let Ok(value) = evaluate::value(query, &self.expr) else {
            return format!("{name} has a fault");
        };
        let value = match self.kind {
            _ if matches!(self.expr, Expr::Builtin(Builtin::Time)) => written_time(value.number()),
            Type::Boolean => (value.number() != 0).to_string(),
            Type::Text => quoted(value.text()),
            Type::Thing => quoted(&query.world.label(value.noun().id)),
            Type::Integer | Type::Direction | Type::Verb => value.number().to_string(),
        };
        format!("{name} = {value}")
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(printable(text)).to_string()
}

fn check_darkness(room: Id, world: &World) -> Result<(), String> {
    if world.has(room, Quality::DarkByCondition) {
        let room = world.label(room);
        return Err(format!(
            "The `dark` of `{room}` is a condition; set what that tests."
        ));
    }
    Ok(())
}

fn check_attachment(part: Id, whole: Id, world: &World) -> Result<(), String> {
    let is_single = |id| {
        world.thing(id).is_some()
            && !world.has(id, Quality::Counted)
            && !world.has(id, Quality::Detail)
    };
    if part == Id::PLAYER || !is_single(part) {
        return Err(format!("`{}` cannot be made a part.", world.label(part)));
    }
    if whole != Id::NOWHERE && !is_single(whole) {
        return Err(format!("`{}` cannot have parts.", world.label(whole)));
    }
    Ok(())
}
