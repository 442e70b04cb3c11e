//! Evaluates expressions. Comparisons with state go to the store as questions.

use smallvec::SmallVec;

use super::{Engine, Flow, Noun, Slot, Value};
use crate::diagnostic::{Problem, Span, limits};
use crate::world::words::phrase;
use crate::world::{
    Builtin, Comparison, Expr, Function, Id, Operator, Pronoun, Property, Quality, Template, Type,
};

/// Where an expression's value is kept, or the value itself if it is kept nowhere.
pub(super) enum Source {
    Slot(Slot),
    Value(Value),
}

impl Engine<'_> {
    pub(super) fn number(&mut self, expr: &Expr) -> Flow<i64> {
        Ok(self.value(expr)?.number())
    }

    pub(super) fn noun(&mut self, expr: &Expr) -> Flow<Noun> {
        match expr {
            Expr::Builtin(Builtin::Noun) => Ok(self.action.nouns[0]),
            Expr::Local(local) => Ok(self
                .locals
                .get(self.base + local)
                .map_or(Noun::NONE, Value::noun)),
            _ => Ok(self.value(expr)?.noun()),
        }
    }

    pub(super) fn truth(&mut self, expr: &Expr) -> Flow<bool> {
        match expr {
            Expr::Not(inner) => self.nested(|engine| Ok(!engine.truth(inner)?)),
            Expr::All(parts) => self.nested(|engine| Ok(!engine.any_is(parts, false)?)),
            Expr::Any(parts) => self.nested(|engine| engine.any_is(parts, true)),
            Expr::Compare(sides, comparison, kind) => {
                self.nested(|engine| engine.compare(sides, *comparison, *kind))
            }
            Expr::Property(owner, Property::Quality(quality))
                if matches!(**owner, Expr::Builtin(_) | Expr::Local(_)) =>
            {
                self.noun(owner).map(|owner| self.is(owner.id, *quality))
            }
            Expr::Property(owner, Property::Quality(quality)) => self.nested(|engine| {
                engine
                    .noun(owner)
                    .map(|owner| engine.is(owner.id, *quality))
            }),
            _ => Ok(self.number(expr)? != 0),
        }
    }

    /// Whether a condition holds. One that is absent does.
    pub fn holds(&mut self, condition: &Option<Expr>) -> Flow<bool> {
        condition
            .as_ref()
            .map_or(Ok(true), |condition| self.truth(condition))
    }

    pub(super) fn values(&mut self, exprs: &[Expr]) -> Flow<SmallVec<[Value; 3]>> {
        let mut values = SmallVec::new();
        for expr in exprs {
            values.push(self.value(expr)?);
        }
        Ok(values)
    }

    pub(super) fn first_true<'b, T>(&mut self, branches: &'b [(Expr, T)]) -> Flow<Option<&'b T>> {
        for (condition, branch) in branches {
            if self.truth(condition)? {
                return Ok(Some(branch));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Flow<Value> {
        self.record.steps += 1;
        match expr {
            Expr::Number(number) => Ok(Value::Number(*number)),
            Expr::Thing(id) => Ok((*id).into()),
            Expr::Local(local) => Ok(self
                .locals
                .get(self.base + local)
                .cloned()
                .unwrap_or(Value::Number(0))),
            Expr::Builtin(builtin) => self.builtin(*builtin),
            Expr::Var(var) => Ok(self.read(Slot::Var(*var as u32))),
            Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Compare(..) => {
                self.truth(expr).map(Value::from)
            }
            _ => self.nested(|engine| engine.compound(expr)),
        }
    }

    // Its large frame would otherwise be set up for the simplest values too.
    #[inline(never)]
    fn compound(&mut self, expr: &Expr) -> Flow<Value> {
        Ok(match expr {
            Expr::In(sides) => {
                let (thing, holder) = (self.noun(&sides[0])?.id, self.noun(&sides[1])?.id);
                self.is_in(thing, holder).into()
            }
            Expr::Arithmetic(head, rest) => self.arithmetic(head, rest)?.into(),
            Expr::Property(..) | Expr::Call(Function::Count, ..) => {
                let source = self.source(expr)?;
                self.fetch(source)
            }
            Expr::Call(function, arguments, span) => {
                let arguments = self.values(arguments)?;
                self.blaming(*span, |engine| engine.function(*function, &arguments))?
            }
            _ => {
                let mut text = String::new();
                self.looking(|engine| engine.write_value(expr, Type::Text, &mut text))?;
                text.into()
            }
        })
    }

    /// Runs `inner` with `span` as the place of any fault.
    pub(super) fn blaming<T>(
        &mut self,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        // A fault inside the library is laid at the door of the world's script that led there.
        if span.start >= self.world.library_start && self.span != Span::STAND_IN {
            return inner(self);
        }
        let outer = std::mem::replace(&mut self.span, span);
        let result = inner(self);
        self.span = outer;
        result
    }

    fn any_is(&mut self, parts: &[Expr], wanted: bool) -> Flow<bool> {
        for part in parts {
            if self.truth(part)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read(&mut self, slot: Slot) -> Value {
        match slot.kind(self.world) {
            Some(Type::Text) => Value::Text(self.store.text(slot)),
            _ => Value::Number(self.store.get(slot)),
        }
    }

    fn fetch(&mut self, source: Source) -> Value {
        match source {
            Source::Slot(slot) => self.read(slot),
            Source::Value(value) => value,
        }
    }

    pub(super) fn source(&mut self, expr: &Expr) -> Flow<Source> {
        Ok(Source::Slot(match expr {
            Expr::Var(var) => Slot::Var(*var as u32),
            Expr::Builtin(Builtin::Health) => Slot::Health(Id::PLAYER),
            Expr::Builtin(Builtin::Score) => Slot::Score,
            Expr::Builtin(Builtin::Turns) => Slot::Turns,
            Expr::Property(owner, Property::Amount) => {
                return Ok(Source::Value(self.noun(owner)?.amount.into()));
            }
            Expr::Property(owner, property) => {
                let owner = self.noun(owner)?;
                return self.property(owner, *property);
            }
            Expr::Call(Function::Count, arguments, _) => {
                let arguments = self.values(arguments)?;
                return self.count(
                    arguments[0].id(),
                    arguments.get(1).map_or(Id::PLAYER, Value::id),
                );
            }
            _ => return self.value(expr).map(Source::Value),
        }))
    }

    fn count(&mut self, thing: Id, holder: Id) -> Flow<Source> {
        if !self.world.has(thing, Quality::Counted) {
            return Ok(Source::Value(self.is_in(thing, holder).into()));
        }
        let Some(board) = self.world.board(holder) else {
            return Ok(Source::Slot(Slot::Count(thing, holder)));
        };
        let piles = self.store.piles(thing);
        self.spend(piles.len())?;
        let counts = piles
            .into_iter()
            .filter(|&cell| board.contains(cell))
            .map(|cell| self.store.get(Slot::Count(thing, cell)));
        Ok(Source::Value(
            counts
                .fold(0, |sum, count| limits::INTEGER.min(sum + count))
                .into(),
        ))
    }

    fn compare(
        &mut self,
        [left, right]: &[Expr; 2],
        comparison: Comparison,
        kind: Type,
    ) -> Flow<bool> {
        let wants_same = comparison == Comparison::Equal;
        if kind == Type::Text {
            let (left, right) = (self.value(left)?, self.value(right)?);
            return Ok(self.same_text(left.text(), right.text())? == wants_same);
        }
        if let (Expr::Call(Function::Holder, thing, _), other)
        | (other, Expr::Call(Function::Holder, thing, _)) = (left, right)
        {
            let (thing, holder) = (self.noun(&thing[0])?, self.noun(other)?.id);
            return Ok(self.is_held_by(thing, holder) == wants_same);
        }
        if let (Expr::Builtin(Builtin::Here), Expr::Thing(room)) = (left, right)
            && self.world.is_room(*room)
        {
            return Ok(self.is_within(Noun::of(Id::PLAYER), *room)? == wants_same);
        }
        Ok(match (self.source(left)?, self.source(right)?) {
            (Source::Value(left), Source::Value(right)) => {
                comparison.holds(left.number(), right.number())
            }
            (Source::Value(left), Source::Slot(right)) => {
                self.store.test(right, comparison.mirrored(), left.number())
            }
            (Source::Slot(left), right) => {
                let right = self.fetch(right).number();
                self.store.test(left, comparison, right)
            }
        })
    }

    /// Texts are the same when they differ only in case, accents and punctuation.
    fn same_text(&mut self, left: &str, right: &str) -> Flow<bool> {
        if left == right || left.is_empty() || right.is_empty() {
            self.spend_on_text(left.len().min(right.len()))?;
            return Ok(left == right);
        }
        self.spend(left.len() + right.len())?;
        let folded = phrase(left);
        Ok(!folded.is_empty() && folded == phrase(right))
    }

    fn arithmetic(&mut self, head: &Expr, rest: &[(Operator, Expr, Span)]) -> Flow<i64> {
        let mut total = self.number(head)?;
        for (operator, operand, span) in rest {
            let operand = self.number(operand)?;
            let result = match operator {
                Operator::Add => Some(total + operand),
                Operator::Subtract => Some(total - operand),
                Operator::Multiply => Some(total.saturating_mul(operand)),
                Operator::Divide => total.checked_div(operand),
                Operator::Remainder => total.checked_rem(operand),
            };
            let Some(result) = result else {
                return self.blaming(*span, |engine| engine.fault(Problem::DivisionByZero));
            };
            total = result.clamp(-limits::INTEGER, limits::INTEGER);
        }
        Ok(total)
    }

    fn builtin(&mut self, builtin: Builtin) -> Flow<Value> {
        let (action, settings) = (&self.action, &self.world.settings);
        Ok(match builtin {
            Builtin::Verb => action.verb.map_or(0, |verb| verb as i64 + 1).into(),
            Builtin::Noun => action.nouns[0].into(),
            Builtin::Second => action.nouns[1].into(),
            Builtin::Direction => action.direction.into(),
            Builtin::Number => action.number.unwrap_or(0).into(),
            Builtin::Typed => Value::Text(action.typed.clone().unwrap_or_default()),
            Builtin::Amount => action.nouns[0].amount.into(),
            Builtin::Here => self.here()?.into(),
            Builtin::Dark => self.is_dark()?.into(),
            Builtin::Turns => self.store.get(Slot::Turns).into(),
            Builtin::Health => self.store.get(Slot::Health(Id::PLAYER)).into(),
            Builtin::MaxHealth => self.world.max_health(Id::PLAYER).into(),
            Builtin::Score => self.store.get(Slot::Score).into(),
            Builtin::ImplicitActions => settings.implicit_actions.into(),
            Builtin::MaxScore => settings.max_score.into(),
            Builtin::SecondsLeft => settings
                .time_limit
                .map_or(0, |limit| {
                    (limit - self.store.get(Slot::Elapsed) / 1000).max(0)
                })
                .into(),
            Builtin::HandsFull => settings
                .carry_limit
                .is_some_and(|limit| {
                    self.store
                        .test(Slot::Load, Comparison::GreaterOrEqual, limit)
                })
                .into(),
        })
    }

    fn property(&mut self, owner: Noun, property: Property) -> Flow<Source> {
        let (entity, thing) = (self.world.entity(owner.id), self.world.thing(owner.id));
        let (cell, board) = (|| self.world.cell(owner.id), || self.world.board(owner.id));
        Ok(Source::Value(match property {
            Property::Own(prop) => return Ok(Source::Slot(Slot::Prop(owner.id, prop as u32))),
            Property::Quality(quality) if quality.can_change() => {
                return Ok(Source::Slot(Slot::Quality(owner.id, quality)));
            }
            Property::Health => return Ok(Source::Slot(Slot::Health(owner.id))),
            Property::Quality(quality) => entity.qualities.has(quality).into(),
            Property::Name => self.text_of(Some(&entity.name))?.into(),
            Property::Plural => self
                .text_of(
                    thing
                        .and_then(|thing| thing.plural.as_ref())
                        .or(Some(&entity.name)),
                )?
                .into(),
            Property::Description => self
                .blaming(entity.span, |engine| {
                    engine.text_of(entity.description.as_ref())
                })?
                .into(),
            Property::Text => self
                .text_of(thing.and_then(|thing| thing.text.as_ref()))?
                .into(),
            Property::Article => {
                let mut article = String::new();
                self.write_article(owner.id, &mut article)
                    .map(|()| article.into())?
            }
            Property::Many => (owner.amount != 1
                || thing.is_some_and(|thing| thing.pronoun == Pronoun::Them))
            .into(),
            Property::Amount => owner.amount.into(),
            Property::Max => thing.map_or(0, |thing| thing.max).into(),
            Property::Damage => thing.map_or(0, |thing| thing.damage).into(),
            Property::Heals => thing.map_or(0, |thing| thing.heals).into(),
            Property::Key => thing.map_or(Id::NOWHERE, |thing| thing.key).into(),
            Property::Row => cell().map_or(0, |cell| i64::from(cell.row) + 1).into(),
            Property::Column => cell().map_or(0, |cell| i64::from(cell.column) + 1).into(),
            Property::Rows => board().map_or(0, |board| i64::from(board.rows)).into(),
            Property::Columns => board().map_or(0, |board| i64::from(board.columns)).into(),
        }))
    }

    pub(super) fn property_value(&mut self, owner: Noun, property: Property) -> Flow<Value> {
        self.property(owner, property)
            .map(|source| self.fetch(source))
    }

    pub(super) fn text_of(&mut self, template: Option<&Template>) -> Flow<String> {
        template.map_or(Ok(String::new()), |template| {
            self.call("texts are nested", |engine| engine.render(template))
        })
    }
}
