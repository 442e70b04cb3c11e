//! Finds what a name or a property in an expression stands for.

use super::check_expression::Typed;
use super::checker::{Checker, Context};
use crate::diagnostic::{Diagnostic, Problem, Span, did_you_mean};
use crate::source::Text;
use crate::source::syntax::{Expression, Form};
use crate::world::primitives::Aspect;
use crate::world::words::lower;
use crate::world::{
    Attribute, Builtin, Direction, Effect, Expr, Flag, Id, Named, Numbered, Primitive, Property,
    Symbol, Type,
};

/// Everything that `name` could stand for, the likeliest first.
pub fn meanings(checker: &Checker, name: &str) -> impl Iterator<Item = (Expr, Type)> {
    let own = match checker.world.symbols.get(name) {
        Some(&Symbol::Entity(id))
            if !checker.in_library || id == Id::NOWHERE || id == Id::PLAYER =>
        {
            Some((Expr::Thing(id), Type::Thing))
        }
        Some(&Symbol::Var(var)) if !checker.in_library => {
            Some((Expr::Var(var), checker.world.vars[var].variable.kind))
        }
        _ => None,
    };
    let truth = name
        .parse::<bool>()
        .ok()
        .map(|truth| (Expr::Number(truth.into()), Type::Boolean));
    let builtin = Builtin::named(name)
        .and_then(|builtin| Some((Expr::Builtin(builtin), builtin.primitive().result?)));
    let direction = Direction::parse(name)
        .map(Direction::number)
        .or((name == "nowhere").then_some(0))
        .map(|number| (Expr::Number(number), Type::Direction));
    let verb = checker
        .names
        .verbs
        .get(name)
        .map(|verb| (Expr::Number(verb.number()), Type::Verb));
    [own, truth, builtin, direction, verb].into_iter().flatten()
}

pub fn name(checker: &mut Checker, written: &str, likely: Option<Type>, span: Span) -> Typed {
    let name = lower(written);
    if let Some((local, kind)) = checker.locals.find(&name) {
        return Some((Expr::Local(local), kind?));
    }
    // A verb, or a short direction, is only taken as one where it is expected: elsewhere it is more likely a typo.
    let plain = |meaning: &(Expr, Type)| match meaning {
        (Expr::Number(_), Type::Verb) => false,
        (Expr::Number(_), Type::Direction) => Direction::ALL.iter().any(|way| way.id() == name),
        _ => true,
    };
    let candidates =
        meanings(checker, &name).filter(|meaning| Some(meaning.1) == likely || plain(meaning));
    let Some(meaning) = candidates.min_by_key(|(_, kind)| Some(*kind) != likely) else {
        return unknown_name(checker, written, likely, span);
    };
    if let Expr::Var(var) = meaning.0
        && checker.world.vars[var].variable.span == Span::STAND_IN
    {
        // Its declaration has a mistake, so its type is unknown.
        return None;
    }
    match meaning
        .0
        .primitive()
        .and_then(|primitive| misuse_of_value(checker, primitive, span))
    {
        Some(misuse) => checker.fail(misuse),
        None => Some(meaning),
    }
}

/// Why a built-in value cannot be read here, if it cannot.
fn misuse_of_value(checker: &Checker, primitive: &Primitive, span: Span) -> Option<Diagnostic> {
    let reads = |aspect| primitive.has(Effect::Reads(aspect));
    if reads(Aspect::Health) && !checker.in_library && !checker.names.has_health {
        let hint = "set `health` in [player]".to_string();
        return Some(Problem::NoSuchFeature("health").at(span).hint(hint));
    }
    if reads(Aspect::Clock) && !checker.in_library && !checker.names.has_clock {
        let hint = "set `time_limit` in [world]".to_string();
        return Some(Problem::NoSuchFeature("clock").at(span).hint(hint));
    }
    (reads(Aspect::Sight) && checker.context == Context::Darkness)
        .then(|| Problem::UnsteadyDarkness("itself").at(span))
}

/// Whether what reads as a subtraction from `head` is one id, written with hyphens.
pub fn is_hyphenated_id(checker: &Checker, head: &Expression, whole: Span) -> bool {
    let Form::Name(first) = &head.value else {
        return false;
    };
    let (first, whole) = (lower(first), lower(checker.world.sources.text(whole)));
    let is_number = checker.locals.find(&first).is_some()
        || meanings(checker, &first).any(|(_, kind)| matches!(kind, Type::Integer | Type::Text));
    !is_number
        && [&*whole, &whole.replace('-', "_")]
            .iter()
            .any(|id| checker.world.symbols.contains_key(*id))
}

fn unknown_name(checker: &mut Checker, name: &str, likely: Option<Type>, span: Span) -> Typed {
    if checker.report.is_full() {
        return None;
    }
    let locals = checker.locals.names();
    let own = checker
        .world
        .symbols
        .keys()
        .map(|id| &**id)
        .chain(locals.iter().copied());
    let (kind, hint) = match likely {
        Some(Type::Verb) => ("verb", did_you_mean(name, checker.names.verbs.ids())),
        Some(Type::Direction) => (
            "direction",
            did_you_mean(name, Direction::ALL.map(Direction::id)),
        ),
        _ => (
            "var, room or thing",
            did_you_mean(
                name,
                own.chain(Builtin::names().map(|name| -> &str { name }))
                    .chain(["true", "false"]),
            ),
        ),
    };
    let fallback = match likely {
        Some(Type::Text) => Some(format!("text goes in quotes: \"{name}\"")),
        None | Some(Type::Boolean | Type::Integer) => {
            Some("a var is declared in [vars], with its starting value".into())
        }
        _ => None,
    };
    checker.fail(
        Problem::unknown(kind, name)
            .at(span)
            .hint(hint.or(fallback)),
    )
}

pub fn property(checker: &mut Checker, owner: &Expression, written: &Text) -> Typed {
    let owner = Box::new(checker.expect(owner, Type::Thing));
    let name = lower(written);
    let own = checker
        .world
        .prop_ids
        .get(&*name)
        .filter(|_| !checker.in_library)
        .map(|&prop| (Property::Own(prop), checker.world.props[prop].kind));
    let flag = || {
        Some((
            Property::Quality(Flag::named(&name)?.quality()),
            Type::Boolean,
        ))
    };
    let attribute = || {
        let attribute = Attribute::named(&name)?;
        Some((
            Property::Attribute(attribute),
            attribute.primitive().result?,
        ))
    };
    if let Some((property, kind)) = own.or_else(flag).or_else(attribute) {
        return Some((Expr::Property(owner, property), kind));
    }
    let built_in = Flag::names()
        .chain(Attribute::names())
        .map(|name| -> &str { name });
    let known = checker
        .world
        .props
        .iter()
        .map(|prop| prop.id.as_str())
        .chain(built_in);
    let hint = did_you_mean(&name, known)
        .unwrap_or_else(|| format!("declare it on the thing: `props = {{ {name} = false }}`"));
    checker.fail(
        Problem::unknown("prop", written)
            .at(written.span)
            .hint(hint),
    )
}
