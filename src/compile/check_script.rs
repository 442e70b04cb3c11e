//! Resolves the names in a script's statements and checks their types.

use super::checker::{Callable, Checker};
use super::declare_entities::RESERVED;
use super::{check_calls, read_trigger};
use crate::diagnostic::{Problem, Span};
use crate::source::Text;
use crate::source::syntax::{self, Destination, Expression, Form};
use crate::world::words::lower;
use crate::world::{
    Block, Effect, Ending, EndingId, Expr, Function, Id, LocalId, Move, Numbered, Part, Property,
    Quality, Role, Statement, StatementKind, Template, Type,
};

impl Checker<'_> {
    pub fn block(&mut self, written: &syntax::Block) -> Block {
        let outer = self.locals.count();
        let statements = written
            .iter()
            .filter_map(|line| {
                Some(Statement {
                    kind: self.statement(line, line.span)?,
                    span: line.span,
                })
            })
            .collect();
        self.locals.truncate(outer);
        Block {
            statements,
            span: written.span,
        }
    }

    fn statement(&mut self, written: &syntax::Statement, span: Span) -> Option<StatementKind> {
        use syntax::Statement as Written;
        Some(match written {
            Written::Say(text) => StatementKind::Say(self.text_value(text)?),
            Written::Refuse(text) => StatementKind::Refuse(self.text_value(text)?),
            Written::Show(name) => self.show(name)?,
            Written::Let(name, value) => {
                let typed = self.expression(value, None);
                let local = self.bind(name, typed.as_ref().map(|(_, kind)| *kind));
                StatementKind::Set {
                    target: Expr::Local(local),
                    value: typed?.0,
                }
            }
            Written::Assign {
                target,
                sign,
                value,
            } => self.assignment(target, *sign, value)?,
            Written::If(branches) => StatementKind::If(
                branches
                    .iter()
                    .map(|(when, body)| (self.guard(when), self.block(body)))
                    .collect(),
            ),
            Written::For(name, holder, body) => self.for_loop(name, holder, body, span)?,
            Written::Move {
                amount,
                thing,
                from,
                to,
            } => self.movement(amount, thing, from, to),
            Written::Try(verb, values) => self.try_action(verb, values)?,
            Written::Run(name) => {
                let script = self.names.scripts.find(name, self.report)?;
                self.note_call(Callable::Script(script), name.span);
                StatementKind::Run(script)
            }
            Written::Ask(name) => StatementKind::Ask(self.names.questions.find(name, self.report)?),
            Written::End { won, text, id } => StatementKind::End {
                text: text.as_ref().and_then(|text| self.text_value(text)),
                ending: self.ending(*won, id),
            },
            Written::Call(name, arguments) => check_calls::statement(self, name, arguments)?,
        })
    }

    /// A value of any type, as text.
    fn text_value(&mut self, written: &Expression) -> Option<Expr> {
        Some(match self.expression(written, Some(Type::Text))? {
            (text, Type::Text) => text,
            (value, kind) => Expr::Text(Template(Box::new([Part::Value(value, kind)]))),
        })
    }

    fn bind(&mut self, name: &Text, kind: Option<Type>) -> LocalId {
        if RESERVED.contains(&&*lower(name)) {
            self.report.add(
                Problem::Reserved(name.value.clone())
                    .at(name.span)
                    .hint("choose another name".to_string()),
            );
        }
        self.locals.add(lower(name).into(), kind)
    }

    fn show(&mut self, name: &Text) -> Option<StatementKind> {
        match self
            .world
            .find(name)
            .filter(|&id| self.world.board(id).is_some())
        {
            Some(board) if self.names.pictures.get(name).is_none() => {
                Some(StatementKind::ShowBoard(board))
            }
            _ => self
                .names
                .pictures
                .find(name, self.report)
                .map(StatementKind::ShowPicture),
        }
    }

    fn assignment(
        &mut self,
        written: &Expression,
        sign: i64,
        value: &Expression,
    ) -> Option<StatementKind> {
        let likely = (sign != 0 || matches!(value.value, Form::Integer(_) | Form::Arithmetic(..)))
            .then_some(Type::Integer);
        let Some((target, kind)) = self.expression(written, likely) else {
            // The value may have mistakes of its own to report.
            self.expression(value, None);
            return None;
        };
        if !self.is_assignable(&target) {
            let hint = "a script can set a var, a prop, `open`, `locked`, `on`, `worn`, `fixed`, `health`, `score`, or the `count` of a counted thing";
            return self.fail(
                Problem::NotAssignable
                    .at(written.span)
                    .hint(hint.to_string()),
            );
        }
        Some(match (sign, kind) {
            (0, _) => StatementKind::Set {
                value: self.expect(value, kind),
                target,
            },
            (1, Type::Text) => {
                let parts = [
                    Part::Value(target.clone(), Type::Text),
                    Part::Value(self.text_value(value)?, Type::Text),
                ];
                StatementKind::Set {
                    target,
                    value: Expr::Text(Template(Box::new(parts))),
                }
            }
            _ => StatementKind::Add {
                target: self.expect(written, Type::Integer),
                value: self.expect(value, Type::Integer),
                sign,
            },
        })
    }

    fn is_assignable(&self, target: &Expr) -> bool {
        let is_variable = matches!(
            target,
            Expr::Local(_) | Expr::Var(_) | Expr::Property(_, Property::Own(_))
        );
        let counts_a_single_thing = matches!(target, Expr::Call(Function::Count, arguments, _)
            if matches!(arguments[0], Expr::Thing(id) if !self.world.has(id, Quality::Counted)));
        is_variable || target.has(Effect::Settable) && !counts_a_single_thing
    }

    fn for_loop(
        &mut self,
        name: &Text,
        holder: &[Expression],
        body: &syntax::Block,
        span: Span,
    ) -> Option<StatementKind> {
        let [holder] = holder else {
            return self.fail(
                Problem::Arguments {
                    name: "contents".into(),
                    expected: Type::Thing.describe().into(),
                }
                .at(span),
            );
        };
        let holder = self.expect(holder, Type::Thing);
        let local = self.bind(name, Some(Type::Thing));
        let body = self.block(body);
        self.locals.truncate(local.index());
        Some(StatementKind::For {
            local,
            holder,
            body,
        })
    }

    fn movement(
        &mut self,
        amount: &Option<Expression>,
        written: &Expression,
        from: &Option<Expression>,
        to: &Destination,
    ) -> StatementKind {
        let thing = self.expect(written, Type::Thing);
        if let Expr::Thing(id) = thing {
            self.check_movable(id, amount.is_some(), written.span);
        }
        let to = match to {
            Destination::Player => Expr::Thing(Id::PLAYER),
            Destination::Nowhere => Expr::Thing(Id::NOWHERE),
            Destination::Holder(holder) => self.expect(holder, Type::Thing),
        };
        let amount = amount
            .as_ref()
            .map(|amount| self.expect(amount, Type::Integer));
        let from = from.as_ref().map(|from| self.expect(from, Type::Thing));
        StatementKind::Move(Box::new(Move {
            amount,
            thing,
            from,
            to,
        }))
    }

    fn check_movable(&mut self, id: Id, has_amount: bool, span: Span) {
        let wrong = |actual, expected| {
            Problem::wrong_kind(&self.world.label(id), actual, expected).at(span)
        };
        if self.world.is_area(id) {
            self.report.add(wrong("a place", "a thing"));
        } else if has_amount && !self.world.has(id, Quality::Counted) {
            let hint = "give it `counts = {}`, or leave out the number".to_string();
            self.report
                .add(wrong("a single thing", "a counted one").hint(hint));
        }
    }

    fn try_action(&mut self, name: &Text, written: &[Expression]) -> Option<StatementKind> {
        let verb = read_trigger::verb(self, name)?;
        let mut roles = self.world.verbs[verb].roles.clone();
        let mut values = Vec::new();
        for argument in written {
            let (value, kind) = self.expression(argument, roles.first().copied().map(type_of))?;
            let Some(index) = roles.iter().position(|&role| type_of(role) == kind) else {
                let value = self.world.sources.text(argument.span).into();
                return self.fail(
                    Problem::NoSlot {
                        verb: name.value.clone(),
                        value,
                    }
                    .at(argument.span)
                    .hint(read_trigger::slots_hint(&self.world.verbs[verb])),
                );
            };
            values.push((roles.remove(index), value));
        }
        Some(StatementKind::Try { verb, values })
    }

    fn ending(&mut self, won: bool, id: &Option<Text>) -> EndingId {
        let Some(id) = id.as_ref().map(|id| lower(id).into_owned()) else {
            return if won { Ending::WIN } else { Ending::LOSE };
        };
        let endings = &mut self.findings.endings;
        let is_same = |ending: &Ending| ending.won == won && ending.id.as_ref() == Some(&id);
        let index = endings.iter().position(is_same).unwrap_or(endings.len());
        if index == endings.len() {
            endings.push(Ending { id: Some(id), won });
        }
        EndingId::from_index(index)
    }
}

fn type_of(role: Role) -> Type {
    match role {
        Role::Noun | Role::Second => Type::Thing,
        Role::Direction => Type::Direction,
        Role::Number => Type::Integer,
        Role::Text => Type::Text,
    }
}
