//! Resolves the names in a script's statements and checks their types.

use super::checker::Checker;

use super::declare_entities::RESERVED;
use super::define_reactions::one_statement;
use super::{check_assignments, check_calls, check_queries, read_actors, read_trigger};
#[cfg(feature = "tools")]
use crate::diagnostic::NameKind;
use crate::diagnostic::{Problem, Span};
use crate::source::Text;
use crate::source::syntax::{self, Destination, Expression, Form};
use crate::world::words::lower;
use crate::world::{
    Block, Ending, EndingId, Expr, Id, LocalId, Move, Numbered, Quality, Role, Statement,
    StatementKind, Test, Type,
};

impl Checker<'_> {
    pub fn block(&mut self, written: &syntax::Block) -> Block {
        let outer = self.locals.count();
        let mut statements = Vec::new();
        for line in written.iter() {
            let span = line.span;
            if let syntax::Statement::Swap(sides) = &line.value {
                let kinds = check_assignments::swap(self, sides).unwrap_or_default();
                statements.extend(kinds.into_iter().map(|kind| Statement { kind, span }));
            } else {
                statements.extend(self.statement(line).map(|kind| Statement { kind, span }));
            }
        }
        self.locals.truncate(outer);
        Block {
            statements: statements.into(),
            span: written.span,
        }
    }

    fn statement(&mut self, written: &syntax::Statement) -> Option<StatementKind> {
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
            } => check_assignments::assignment(self, target, *sign, value)?,
            Written::If(branches) => StatementKind::If(
                branches
                    .iter()
                    .map(|(when, body)| (self.test(when), self.block(body)))
                    .collect(),
            ),
            Written::For(selection, body) => self.for_loop(selection, body)?,
            // It may come to several statements, so `block` has dealt with it.
            Written::Swap(_) => return None,
            Written::Move {
                amount,
                thing,
                from,
                to,
            } => self.movement(amount, thing, from, to),
            Written::Try {
                actor,
                verb,
                values,
            } => self.try_action(actor, verb, values)?,
            Written::BeginScene(name) => {
                StatementKind::BeginScene(self.names.scenes.find(name, self.report)?)
            }
            Written::EndScene(name) => {
                StatementKind::EndScene(self.names.scenes.find(name, self.report)?)
            }
            Written::Learn(known) => StatementKind::Learn(self.expect(known, Type::Thing)),
            Written::Run(name, arguments) => check_calls::run(self, name, arguments)?,
            Written::Ask(name) => StatementKind::Ask(self.names.questions.find(name, self.report)?),
            Written::End { won, text, id } => StatementKind::End {
                text: text.as_ref().and_then(|text| self.text_value(text)),
                ending: self.ending(*won, id),
            },
            Written::Call(name, arguments) => check_calls::statement(self, name, arguments)?,
        })
    }

    fn test(&mut self, written: &syntax::Test) -> Test {
        match written {
            syntax::Test::Holds(condition) => Test::Holds(self.expect(condition, Type::Boolean)),
            syntax::Test::Else => Test::Holds(Expr::Number(1)),
            syntax::Test::Tries { attempt, wanted } => Test::Tries {
                attempt: self
                    .statement(attempt)
                    .map(|kind| one_statement(kind, attempt.span))
                    .unwrap_or_default(),
                wanted: *wanted,
            },
        }
    }

    /// Declares a local variable.
    pub fn bind(&mut self, name: &Text, kind: Option<Type>) -> LocalId {
        if RESERVED.contains(&&*lower(name)) {
            self.report.add(
                Problem::Reserved(name.value.clone())
                    .at(name.span)
                    .hint("choose another name".to_string()),
            );
        }
        let local = self.locals.add(lower(name).into(), kind);
        #[cfg(feature = "tools")]
        {
            self.locals.set_bound_at(local, name.span);
            self.mention_local(name, local, name.span);
        }
        local
    }

    fn show(&mut self, name: &Text) -> Option<StatementKind> {
        match self
            .world
            .find(name)
            .filter(|&id| self.world.board(id).is_some())
        {
            Some(board) if self.names.pictures.get(name).is_none() => {
                #[cfg(feature = "tools")]
                self.report.mention(NameKind::Id, name, name.span);
                Some(StatementKind::ShowBoard(board))
            }
            _ => self
                .names
                .pictures
                .find(name, self.report)
                .map(StatementKind::ShowPicture),
        }
    }

    fn for_loop(
        &mut self,
        selection: &syntax::Selection,
        body: &syntax::Block,
    ) -> Option<StatementKind> {
        let outer = self.locals.count();
        let selection = check_queries::selection(self, selection);
        let body = self.block(body);
        self.locals.truncate(outer);
        Some(StatementKind::For {
            selection: Box::new(selection?.0),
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
        } else if self.world.has(id, Quality::Subject) {
            let hint = "a subject is nowhere; `learn` makes it known".to_string();
            self.report.add(wrong("a subject", "a thing").hint(hint));
        } else if has_amount && !self.world.has(id, Quality::Counted) {
            let hint = "give it `counts = {}`, or leave out the number".to_string();
            self.report
                .add(wrong("a single thing", "a counted one").hint(hint));
        }
    }

    fn actor(&mut self, written: &Expression) -> Expr {
        let actor = self.expect(written, Type::Thing);
        if let Expr::Thing(id) = actor {
            read_actors::check_can_act(id, written.span, self);
        }
        self.findings.has_actors = true;
        actor
    }

    fn try_action(
        &mut self,
        actor: &Option<Expression>,
        name: &Text,
        written: &[Expression],
    ) -> Option<StatementKind> {
        let actor = actor.as_ref().map(|actor| self.actor(actor));
        let verb = read_trigger::verb(self, name, written.len())?;
        let mut roles = self.world.verbs[verb].roles.clone();
        let mut values = Vec::new();
        for argument in written {
            if let Form::And(parts) | Form::Or(parts) = &argument.value {
                let problem = Problem::NoSlot {
                    verb: name.value.clone(),
                    value: self.world.sources.text(parts[1].span).into(),
                };
                let hint = "a `try` is the whole condition of its `if`: put another `if` inside"
                    .to_string();
                return self.fail(problem.at(parts[1].span).hint(hint));
            }
            let (value, kind) = self.expression(argument, roles.first().copied().map(type_of))?;
            let Some(index) = roles.iter().position(|&role| type_of(role) == kind) else {
                let value = self.world.sources.text(argument.span).into();
                let hint = read_trigger::slots_hint(&self.world.verbs[verb]);
                return self.fail(
                    Problem::NoSlot {
                        verb: name.value.clone(),
                        value,
                    }
                    .at(argument.span)
                    .hint(hint),
                );
            };
            values.push((roles.remove(index), value));
        }
        Some(StatementKind::Try {
            actor,
            verb,
            values,
        })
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
