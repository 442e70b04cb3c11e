//! Checks the types of an expression.

use super::checker::Checker;
use super::{check_calls, check_names, check_one_of, check_sets, check_text};
use crate::diagnostic::{Problem, Span};
use crate::source::syntax::{Expression, Form};
use crate::world::words::lower;
use crate::world::{Comparison, Expr, Operator, Part, Template, Type};

/// An expression and its type. There is none if it has a mistake, which has been reported.
pub type Typed = Option<(Expr, Type)>;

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
            (Type::Thing, Type::Boolean) if text.contains(" in ") && text.contains(" and ") => {
                Some(
                    "in a query, the condition follows `where`: `count(x in things where x.light)`"
                        .into(),
                )
            }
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
        let condition = |expr| Some((expr, Type::Boolean));
        match &written.value {
            Form::And(parts) => condition(Expr::All(self.conditions(parts))),
            Form::Or(parts) => condition(Expr::Any(self.conditions(parts))),
            Form::Not(inner) => condition(Expr::Not(Box::new(self.expect(inner, Type::Boolean)))),
            Form::Integer(number) | Form::Time(number) => {
                Some((Expr::Number(*number), Type::Integer))
            }
            Form::String(parts) => {
                let text = check_text::template(self, parts).written_at(written.span);
                Some((Expr::Text(text), Type::Text))
            }
            Form::Name(name) => check_names::name(self, name, likely, written.span),
            Form::Property(owner, name) => check_names::property(self, owner, name),
            Form::Message(name, arguments) => check_calls::message(self, name, arguments),
            Form::Compare(sides, comparison) => self.comparison(sides, *comparison),
            Form::In(sides) => self.is_in(&sides[0], &sides[1]),
            Form::Is(sides) => check_sets::is(self, &sides[0], &sides[1]),
            Form::List(_) => {
                let problem = Problem::Mismatch {
                    expected: "one value".into(),
                    found: "a list".into(),
                };
                self.fail(problem.at(written.span).hint(check_sets::USES.to_string()))
            }
            // The world has a function of its own with the name of a query, so this `in` is the ordinary one.
            Form::Selection(selection) => {
                if let Some(extra) = selection.last.as_ref().or(selection.filter.as_ref()) {
                    let problem = Problem::missing("a `where` or a range", "a query");
                    let hint =
                        "one of [functions] has this query's name, and hides it: rename that";
                    return self.fail(problem.at(extra.span).hint(hint.to_string()));
                }
                let thing = Expression {
                    value: Form::Name(selection.member.value.clone()),
                    span: selection.member.span,
                };
                self.is_in(&thing, &selection.set)
            }
            Form::Arithmetic(head, _)
                if check_names::is_hyphenated_id(self, head, written.span) =>
            {
                let name = self.world.sources.text(written.span);
                let hint = format!("an id has no hyphens: `{}`", name.replace('-', "_"));
                let problem = Problem::unknown("var, room or thing", name);
                self.fail(problem.at(written.span).hint(hint))
            }
            Form::Arithmetic(head, rest) => self.arithmetic(head, rest),
            Form::Call(name, arguments) => check_calls::value(self, name, arguments, written.span),
        }
    }

    /// A value of any type, as text.
    pub fn text_value(&mut self, written: &Expression) -> Option<Expr> {
        Some(match self.expression(written, Some(Type::Text))? {
            (text, Type::Text) => text,
            (value, kind) => Expr::Text(Template::new([Part::Value(value, kind)])),
        })
    }

    fn is_in(&mut self, thing: &Expression, holder: &Expression) -> Typed {
        if check_sets::is_set(self, holder) {
            return check_sets::is_in_any(self, thing, holder);
        }
        let sides = [thing, holder].map(|side| self.expect(side, Type::Thing));
        Some((Expr::In(Box::new(sides)), Type::Boolean))
    }

    fn conditions(&mut self, written: &[Expression]) -> Vec<Expr> {
        written
            .iter()
            .map(|part| self.expect(part, Type::Boolean))
            .collect()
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
            // The other side may have mistakes of its own to report.
            self.expression(right, likely);
            return None;
        };
        let second = self.expect(right, kind);
        check_one_of::comparison(self, &first, &second, right.span);
        check_one_of::comparison(self, &second, &first, left.span);
        Some((
            Expr::Compare(Box::new([first, second]), comparison, kind),
            Type::Boolean,
        ))
    }

    /// The type that both sides of `==` can have, when that is plain from their form.
    fn shared_type(&self, left: &Expression, right: &Expression) -> Option<Type> {
        let types = |side: &Expression| match &side.value {
            Form::Name(name) => check_names::meanings(self, &lower(name))
                .map(|(_, kind)| kind)
                .collect(),
            Form::Integer(_) | Form::Time(_) | Form::Arithmetic(..) => vec![Type::Integer],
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
            return Some((Expr::Text(Template::new(Vec::from_iter(parts))), Type::Text));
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
