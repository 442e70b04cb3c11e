//! Resolves the names in an expression and checks its types.

use super::checker::{Checker, Setting};
use crate::diagnostic::{Diagnostic, Problem, Span, did_you_mean};
use crate::source::Text;
use crate::source::syntax::{Expression, Form};
use crate::world::primitives::{Aspect, Restriction};
use crate::world::words::lower;
use crate::world::{
    Attribute, Builtin, Comparison, Direction, Effect, Expr, Flag, Function, Id, Named, Numbered,
    Operator, Part, Primitive, Procedure, Property, Symbol, Template, Type,
};

type Typed = Option<(Expr, Type)>;

pub enum Callee {
    Function(Function),
    Procedure(Procedure),
}

impl Checker<'_> {
    /// Compiles an expression that must be of type `wanted`.
    pub fn expect(&mut self, written: &Expression, wanted: Type) -> Expr {
        let typed = self.expression(written, Some(wanted));
        self.require(typed, wanted, written.span)
            .unwrap_or(Expr::Number(0))
    }

    fn require(&mut self, typed: Typed, wanted: Type, span: Span) -> Option<Expr> {
        let (value, found) = typed?;
        if found == wanted {
            return Some(value);
        }
        let text = self.world.sources.text(span);
        let hint = match (wanted, found) {
            (Type::Boolean, Type::Integer) if matches!(value, Expr::Number(_)) => Some(format!(
                "compare something with it, as in `turns == {text}`"
            )),
            (Type::Boolean, Type::Integer) => Some(format!("compare it: `{text} > 0`")),
            (Type::Boolean, Type::Thing) => Some(format!(
                "to ask whether the player carries it, write `has({text})`"
            )),
            (Type::Text, Type::Thing) if matches!(value, Expr::Thing(_)) => Some(format!(
                "for the word itself, write `\"{text}\"`; for the thing's name, `\"{{{text}}}\"`"
            )),
            (Type::Text, _) => Some(format!("to make text of it, write `\"{{{text}}}\"`")),
            (Type::Thing | Type::Direction | Type::Verb, Type::Text) => {
                Some("an id takes no quotes".into())
            }
            _ => None,
        };
        self.fail(
            Problem::Mismatch {
                expected: wanted.describe().into(),
                found: found.describe().into(),
            }
            .at(span)
            .hint(hint),
        )
    }

    /// `likely` picks among the meanings of a name that has several, such as `open` or `outside`.
    pub fn expression(&mut self, written: &Expression, likely: Option<Type>) -> Typed {
        let mut conditions = |parts: &[Expression]| {
            parts
                .iter()
                .map(|part| self.expect(part, Type::Boolean))
                .collect()
        };
        match &written.value {
            Form::And(parts) => Some((Expr::All(conditions(parts)), Type::Boolean)),
            Form::Or(parts) => Some((Expr::Any(conditions(parts)), Type::Boolean)),
            Form::Not(inner) => Some((
                Expr::Not(Box::new(self.expect(inner, Type::Boolean))),
                Type::Boolean,
            )),
            Form::Integer(number) => Some((Expr::Number(*number), Type::Integer)),
            Form::String(parts) => Some((Expr::Text(self.template(parts)), Type::Text)),
            Form::Name(name) => self.name(name, likely, written.span),
            Form::Property(owner, name) => self.property(owner, name),
            Form::Message(name, arguments) => self.message(name, arguments),
            Form::Compare(sides, comparison) => self.comparison(sides, *comparison),
            Form::In(sides) => Some((
                Expr::In(Box::new(
                    sides.each_ref().map(|side| self.expect(side, Type::Thing)),
                )),
                Type::Boolean,
            )),
            Form::Arithmetic(head, _) if self.is_hyphenated_id(head, written.span) => {
                let name = self.world.sources.text(written.span);
                let hint = format!("an id has no hyphens: `{}`", name.replace('-', "_"));
                self.fail(
                    Problem::Unknown {
                        kind: "var, room or thing",
                        name: name.into(),
                    }
                    .at(written.span)
                    .hint(hint),
                )
            }
            Form::Arithmetic(head, rest) => self.arithmetic(head, rest),
            Form::Call(name, arguments) => match self.call(name, arguments)? {
                (Callee::Function(function), arguments) => Some((
                    Expr::Call(function, arguments, written.span),
                    function.primitive().result?,
                )),
                (Callee::Procedure(_), _) => {
                    let misuse = Problem::WrongKind {
                        name: name.value.clone(),
                        actual: "a statement",
                        expected: "a value",
                    };
                    self.fail(misuse.at(name.span))
                }
            },
        }
    }

    /// Everything that `name` could stand for, the likeliest first.
    fn meanings(&self, name: &str) -> impl Iterator<Item = (Expr, Type)> {
        let own =
            self.world
                .symbols
                .get(name)
                .and_then(|&symbol| match symbol {
                    Symbol::Entity(id) => (!self.in_library || id <= Id::PLAYER)
                        .then_some((Expr::Thing(id), Type::Thing)),
                    Symbol::Var(var) => (!self.in_library)
                        .then(|| (Expr::Var(var), self.world.vars[var].variable.kind)),
                });
        let truth = ["false", "true"]
            .iter()
            .position(|&word| word == name)
            .map(|value| (Expr::Number(value as i64), Type::Boolean));
        let builtin = Builtin::named(name)
            .and_then(|builtin| Some((Expr::Builtin(builtin), builtin.primitive().result?)));
        let direction = Direction::parse(name)
            .map(|direction| direction.number())
            .or((name == "nowhere").then_some(0));
        let verb = self
            .names
            .verbs
            .get(name)
            .map(|verb| (Expr::Number(verb.number()), Type::Verb));
        [
            own,
            truth,
            builtin,
            direction.map(|number| (Expr::Number(number), Type::Direction)),
            verb,
        ]
        .into_iter()
        .flatten()
    }

    fn name(&mut self, written: &str, likely: Option<Type>, span: Span) -> Typed {
        let name = lower(written);
        if let Some((local, kind)) = self.locals.find(&name) {
            return Some((Expr::Local(local), kind?));
        }
        // A verb, or a short direction, is only taken as one where it is expected: elsewhere it is more likely a slip.
        let plain = |meaning: &(Expr, Type)| match meaning {
            (Expr::Number(_), Type::Verb) => false,
            (Expr::Number(_), Type::Direction) => Direction::ALL.iter().any(|way| way.id() == name),
            _ => true,
        };
        let candidates = self
            .meanings(&name)
            .filter(|meaning| Some(meaning.1) == likely || plain(meaning));
        let Some(meaning) = candidates.min_by_key(|(_, kind)| Some(*kind) != likely) else {
            return self.unknown_name(written, likely, span);
        };
        if let Expr::Var(var) = meaning.0
            && self.world.vars[var].variable.span == Span::STAND_IN
        {
            // Its declaration has a mistake, so its type is unknown.
            return None;
        }
        match meaning
            .0
            .primitive()
            .and_then(|primitive| self.misuse_of_value(primitive, span))
        {
            Some(misuse) => self.fail(misuse),
            None => Some(meaning),
        }
    }

    /// Why a built-in value cannot be read here, if it cannot.
    fn misuse_of_value(&self, primitive: &Primitive, span: Span) -> Option<Diagnostic> {
        let reads = |aspect| primitive.has(Effect::Reads(aspect));
        if reads(Aspect::Health) && !self.in_library && !self.names.has_health {
            let hint = "set `health` in [player]".to_string();
            return Some(Problem::NoSuchFeature("health").at(span).hint(hint));
        }
        if reads(Aspect::Clock) && !self.in_library && !self.names.has_clock {
            let hint = "set `time_limit` in [world]".to_string();
            return Some(Problem::NoSuchFeature("clock").at(span).hint(hint));
        }
        (reads(Aspect::Sight) && self.setting == Setting::Darkness)
            .then(|| Problem::UnsteadyDarkness("itself").at(span))
    }

    /// Whether what reads as a subtraction from `head` is one id, written with hyphens.
    fn is_hyphenated_id(&self, head: &Expression, whole: Span) -> bool {
        let Form::Name(first) = &head.value else {
            return false;
        };
        let (first, whole) = (lower(first), lower(self.world.sources.text(whole)));
        let is_number = self.locals.find(&first).is_some()
            || self
                .meanings(&first)
                .any(|(_, kind)| matches!(kind, Type::Integer | Type::Text));
        !is_number
            && [&*whole, &whole.replace('-', "_")]
                .iter()
                .any(|id| self.world.symbols.contains_key(*id))
    }

    fn unknown_name(&mut self, name: &str, likely: Option<Type>, span: Span) -> Typed {
        if self.report.is_full() {
            return None;
        }
        let locals = self.locals.names();
        let own = self
            .world
            .symbols
            .keys()
            .map(|id| &**id)
            .chain(locals.iter().copied());
        let (kind, hint) = match likely {
            Some(Type::Verb) => ("verb", did_you_mean(name, self.names.verbs.ids())),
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
        self.fail(
            Problem::Unknown {
                kind,
                name: name.into(),
            }
            .at(span)
            .hint(hint.or(fallback)),
        )
    }

    fn property(&mut self, owner: &Expression, written: &Text) -> Typed {
        let owner = Box::new(self.expect(owner, Type::Thing));
        let name = lower(written);
        let own = self
            .world
            .prop_ids
            .get(&*name)
            .filter(|_| !self.in_library)
            .map(|&prop| (Property::Own(prop), self.world.props[prop].kind));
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
        let known = self
            .world
            .props
            .iter()
            .map(|prop| prop.id.as_str())
            .chain(built_in);
        let hint = did_you_mean(&name, known)
            .unwrap_or_else(|| format!("declare it on the thing: `props = {{ {name} = false }}`"));
        self.fail(
            Problem::Unknown {
                kind: "prop",
                name: written.value.clone(),
            }
            .at(written.span)
            .hint(hint),
        )
    }

    fn arguments(
        &mut self,
        name: &Text,
        written: &[Expression],
        parameters: &[Type],
        required: usize,
    ) -> Option<Vec<Expr>> {
        if !(required..=parameters.len()).contains(&written.len()) {
            let kinds: Vec<&str> = parameters.iter().map(|kind| kind.describe()).collect();
            let expected = if kinds.is_empty() {
                "no values".into()
            } else {
                kinds.join(", then ")
            };
            return self.fail(
                Problem::Arguments {
                    name: name.value.clone(),
                    expected,
                }
                .at(name.span),
            );
        }
        Some(
            written
                .iter()
                .zip(parameters)
                .map(|(argument, &kind)| self.expect(argument, kind))
                .collect(),
        )
    }

    pub fn call(&mut self, name: &Text, written: &[Expression]) -> Option<(Callee, Vec<Expr>)> {
        let (callee, primitive) = if let Some(function) = Function::named(name) {
            (Callee::Function(function), function.primitive())
        } else if let Some(procedure) = Procedure::named(name) {
            (Callee::Procedure(procedure), procedure.primitive())
        } else {
            let script = self
                .names
                .scripts
                .get(name)
                .map(|_| format!("to call a script, write `run {}`", name.value));
            let hint =
                script.or_else(|| did_you_mean(name, Function::names().chain(Procedure::names())));
            return self.fail(
                Problem::Unknown {
                    kind: "function",
                    name: name.value.clone(),
                }
                .at(name.span)
                .hint(hint),
            );
        };
        if let Some(problem) = self.misuse_of_function(primitive) {
            return self.fail(problem.at(name.span));
        }
        let kinds: Vec<Type> = primitive
            .parameters
            .iter()
            .map(|parameter| parameter.kind)
            .collect();
        let arguments = self.arguments(name, written, &kinds, primitive.required())?;
        for ((argument, written), parameter) in
            arguments.iter().zip(written).zip(primitive.parameters)
        {
            if let (&Expr::Thing(id), Some(restriction)) = (argument, parameter.restriction) {
                self.check_restriction(id, restriction, written.span);
            }
        }
        Some((callee, arguments))
    }

    /// Why a function cannot be called here, if it cannot.
    fn misuse_of_function(&self, primitive: &Primitive) -> Option<Problem> {
        let draws = primitive.has(Effect::Draws);
        let reads_sight = primitive.has(Effect::Reads(Aspect::Sight));
        match self.setting {
            Setting::Refusal if draws => Some(Problem::RolledBack(primitive.name)),
            Setting::Darkness if draws => Some(Problem::UnsteadyDarkness("chance")),
            Setting::Darkness if reads_sight => Some(Problem::UnsteadyDarkness("what can be seen")),
            Setting::Anywhere | Setting::Refusal | Setting::Darkness => None,
        }
    }

    /// Catches a plainly named thing that is of no use to a function.
    fn check_restriction(&mut self, id: Id, restriction: Restriction, span: Span) {
        let (suits, actual, expected) = match restriction {
            Restriction::Board => (self.world.board(id).is_some(), "no board", "a board"),
            Restriction::Room => (self.world.is_room(id), "no room", "a room"),
            Restriction::NotARoom => (!self.world.is_room(id), "a room", "a thing"),
        };
        if !suits {
            self.report.add(
                Problem::WrongKind {
                    name: self.world.label(id),
                    actual,
                    expected,
                }
                .at(span),
            );
        }
    }

    fn message(&mut self, name: &Text, written: &[Expression]) -> Typed {
        let Some(message) = self.names.message(name, self.in_library) else {
            let hint = did_you_mean(
                name,
                self.names
                    .messages
                    .iter()
                    .map(|message| message.id.as_str()),
            );
            return self.fail(
                Problem::Unknown {
                    kind: "message",
                    name: name.value.clone(),
                }
                .at(name.span)
                .hint(hint),
            );
        };
        self.note_call(message.index(), name.span);
        let parameters: Vec<Type> = self.names.messages[message.index()]
            .parameters
            .iter()
            .map(|(_, kind)| *kind)
            .collect();
        Some((
            Expr::Message(
                message,
                self.arguments(name, written, &parameters, parameters.len())?,
            ),
            Type::Text,
        ))
    }

    fn comparison(&mut self, [left, right]: &[Expression; 2], comparison: Comparison) -> Typed {
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            let sides = [left, right].map(|side| self.expect(side, Type::Integer));
            return Some((
                Expr::Compare(Box::new(sides), comparison, Type::Integer),
                Type::Boolean,
            ));
        }
        let likely = self.shared_type(left, right);
        let Some((first, kind)) = self.expression(left, likely) else {
            return self.expression(right, likely).and(None);
        };
        Some((
            Expr::Compare(
                Box::new([first, self.expect(right, kind)]),
                comparison,
                kind,
            ),
            Type::Boolean,
        ))
    }

    /// The type that both sides of `==` can have, when that is plain from their form.
    fn shared_type(&self, left: &Expression, right: &Expression) -> Option<Type> {
        let types = |side: &Expression| match &side.value {
            Form::Name(name) => self.meanings(&lower(name)).map(|(_, kind)| kind).collect(),
            Form::Integer(_) | Form::Arithmetic(..) => vec![Type::Integer],
            Form::String(_) => vec![Type::Text],
            _ => Vec::new(),
        };
        let on_the_right = types(right);
        types(left)
            .into_iter()
            .find(|kind| on_the_right.contains(kind))
    }

    fn arithmetic(&mut self, head: &Expression, rest: &[(Operator, Expression)]) -> Typed {
        let first = self.expression(head, Some(Type::Integer));
        if let Some((text, Type::Text)) = &first
            && rest.iter().all(|(operator, _)| *operator == Operator::Add)
        {
            let others = rest
                .iter()
                .filter_map(|(_, part)| self.expression(part, None));
            let parts = std::iter::once((text.clone(), Type::Text))
                .chain(others)
                .map(|(value, kind)| Part::Value(value, kind));
            return Some((Expr::Text(Template(parts.collect())), Type::Text));
        }
        let first = self.require(first, Type::Integer, head.span);
        let rest = rest
            .iter()
            .map(|(operator, operand)| {
                (*operator, self.expect(operand, Type::Integer), operand.span)
            })
            .collect();
        Some((Expr::Arithmetic(Box::new(first?), rest), Type::Integer))
    }
}
