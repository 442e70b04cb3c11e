//! Finds what a name or a property in an expression stands for.

use super::check_expression::Typed;
use super::checker::{Checker, Context, Owner};
use super::{check_sets, define_time};
#[cfg(feature = "tools")]
use crate::diagnostic::NameKind;
use crate::diagnostic::{Diagnostic, Problem, Span, did_you_mean};
use crate::source::Text;
use crate::source::syntax::{Expression, Form};
use crate::world::primitives::Aspect;
use crate::world::words::lower;
use crate::world::{
    Attribute, Builtin, BuiltinSet, Direction, Effect, Expr, Flag, Id, Named, Numbered, Primitive,
    Property, Quality, SceneFact, Symbol, Type,
};

/// A world's own id hides each of these, even where a value of the built-in's type is expected.
const WHOLLY_HIDDEN: [Builtin; 4] = [
    Builtin::Actor,
    Builtin::Ordered,
    Builtin::Time,
    Builtin::Day,
];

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
        .filter(|builtin| own.is_none() || !WHOLLY_HIDDEN.contains(builtin))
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
    let itself = itself(checker)
        .filter(|_| name == "self")
        .map(|itself| (itself, Type::Thing));
    [own, truth, builtin, itself, direction, verb]
        .into_iter()
        .flatten()
}

/// What `self` stands for here.
fn itself(checker: &Checker) -> Option<Expr> {
    match checker.owner {
        Owner::Entity(id) => Some(Expr::Thing(id)),
        Owner::Cells(_) => Some(Expr::Builtin(Builtin::Here)),
        // What is compiled for a kind by itself is thrown away, so any thing will do.
        Owner::AnyMember => Some(Expr::Builtin(Builtin::Noun)),
        Owner::None | Owner::Named(_) => None,
    }
}

/// Whether `name`, in lower case, is a local or one of the world's ids.
pub fn is_own(checker: &Checker, name: &str) -> bool {
    checker.locals.find(name).is_some()
        || !checker.in_library && checker.world.symbols.contains_key(name)
}

/// The error for a name that is known, but stands for no single value here.
fn not_a_value(checker: &Checker, name: &str, span: Span) -> Option<Diagnostic> {
    let wrong = |actual, hint: String| {
        Some(
            Problem::wrong_kind(name, actual, "one value")
                .at(span)
                .hint(hint),
        )
    };
    if let Some(kind) = super::resolve::kind(name, checker.world) {
        let member = checker.world.kinds[kind].members.first();
        let is_region = member.is_some_and(|&id| checker.world.is_room(id));
        let subject = if is_region { "here" } else { "noun" };
        let member = member.map(|&id| format!("name one (`{}`), ", checker.world.label(id)));
        return wrong(
            "a kind",
            format!(
                "{}test for the kind (`{subject} is {name}`), or loop over it (`for x in {name}`)",
                member.unwrap_or_default()
            ),
        );
    }
    if checker.names.scenes.get(name).is_some() {
        return wrong(
            "a scene",
            format!("read `{name}.playing`, `{name}.ended` or `{name}.turns`"),
        );
    }
    if checker.names.functions.get(name).is_some() {
        return wrong("a function", format!("call it with brackets: `{name}()`"));
    }
    if BuiltinSet::named(name).is_some_and(|set| set.primitive().parameters.is_empty()) {
        return wrong("a set", check_sets::USES.into());
    }
    let hint = "`self` is for the keys of a room, a thing or a kind; in a rule, write `noun`";
    name.eq_ignore_ascii_case("self").then(|| {
        Problem::unknown("var, room or thing", name)
            .at(span)
            .hint(hint.to_string())
    })
}

pub fn name(checker: &mut Checker, written: &str, likely: Option<Type>, span: Span) -> Typed {
    let name = lower(written);
    if let Some((local, kind)) = checker.locals.find(&name) {
        #[cfg(feature = "tools")]
        checker.mention_local(&name, local, span);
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
    #[cfg(feature = "tools")]
    checker.mention_value(&name, &meaning, span);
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
    if reads(Aspect::Clock) && !checker.in_library && !checker.names.has_time_limit {
        let hint = "set `time_limit` in [world]".to_string();
        return Some(Problem::NoSuchFeature("clock").at(span).hint(hint));
    }
    if reads(Aspect::Time) && !checker.in_library && checker.world.clock.is_none() {
        return Some(define_time::no_clock(span));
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
    if let Some(diagnostic) = not_a_value(checker, name, span) {
        return checker.fail(diagnostic);
    }
    let locals = checker.locals.names();
    let own = checker
        .world
        .symbols
        .keys()
        .map(|id| &**id)
        .filter(|id| !id.contains('.'))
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
    let hint = super::resolve::only_a_detail(name, checker.world)
        .or_else(|| through_self(checker, name))
        .or(hint);
    let fallback = match likely {
        Some(Type::Text) => Some(format!("text goes in quotes: \"{name}\"")),
        None | Some(Type::Boolean | Type::Integer) => {
            Some(crate::source::hints::DECLARE_A_VAR.into())
        }
        _ => None,
    };
    checker.fail(
        Problem::unknown(kind, name)
            .at(span)
            .hint(hint.or(fallback)),
    )
}

/// The hint for an unknown `name` in the keys of a room, a thing or a kind, where it means `self` or a prop of it.
fn through_self(checker: &Checker, name: &str) -> Option<String> {
    itself(checker)?;
    if ["it", "this"].contains(&name) {
        return Some("did you mean `self`?".into());
    }
    let is_prop = checker.world.prop_ids.contains_key(&*lower(name));
    is_prop.then(|| format!("did you mean `self.{name}`?"))
}

/// `storm.playing` and the like. Scenes have ids of their own, so a thing can be called `storm` too.
fn scene_fact(checker: &Checker, owner: &Expression, name: &str) -> Typed {
    let Form::Name(id) = &owner.value else {
        return None;
    };
    let scene = checker
        .names
        .scenes
        .get(id)
        .filter(|_| checker.locals.find(&lower(id)).is_none())?;
    let (_, fact) = SceneFact::NAMED
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let kind = if fact == SceneFact::Turns {
        Type::Integer
    } else {
        Type::Boolean
    };
    Some((Expr::Scene(scene, fact), kind))
}

pub fn property(checker: &mut Checker, owner: &Expression, written: &Text) -> Typed {
    if let Some(fact) = scene_fact(checker, owner, written) {
        #[cfg(feature = "tools")]
        checker.mention_expression(NameKind::Scene, owner);
        return Some(fact);
    }
    let owner = Box::new(checker.expect(owner, Type::Thing));
    let name = lower(written);
    let own = checker
        .world
        .prop_ids
        .get(&*name)
        .filter(|_| !checker.in_library)
        .map(|&prop| (Property::Own(prop), checker.world.props[prop].kind));
    #[cfg(feature = "tools")]
    if own.is_some() {
        checker
            .report
            .mention(NameKind::Prop, written, written.span);
    }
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
        let is_plain_room =
            matches!(*owner, Expr::Thing(id) if !checker.world.has(id, Quality::DarkByCondition));
        if property == Property::Attribute(Attribute::Dark)
            && checker.context == Context::Darkness
            && !is_plain_room
        {
            return checker.fail(
                Problem::UnsteadyDarkness("a `dark` that may be a condition too").at(written.span),
            );
        }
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
    let hint = if name == "kind" {
        "test for a kind with `is`, as in `noun is candle`".into()
    } else {
        did_you_mean(&name, known)
            .unwrap_or_else(|| format!("declare it on the thing: `props = {{ {name} = false }}`"))
    };
    checker.fail(
        Problem::unknown("prop", written)
            .at(written.span)
            .hint(hint),
    )
}
