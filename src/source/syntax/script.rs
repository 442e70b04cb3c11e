//! Builds statements from the script grammar's pairs.

use pest::iterators::Pair;

use super::{Block, Destination, Expression, Parsed, Reader, Rule, Statement, Test, child, first};
use crate::source::{Located, Text};

impl Reader<'_> {
    pub(super) fn block(self, pair: Pair<Rule>) -> Parsed<Block> {
        let span = self.span(&pair);
        let punctuation = [
            Rule::block_start,
            Rule::block_end,
            Rule::statement_end,
            Rule::EOI,
        ];
        let statements = pair
            .into_inner()
            .filter(|inner| !punctuation.contains(&inner.as_rule()));
        let located = |inner: Pair<Rule>| {
            Ok(Located {
                span: self.span(&inner),
                value: self.statement(&inner)?,
            })
        };
        Ok(Located {
            value: statements.map(located).collect::<Parsed<_>>()?,
            span,
        })
    }

    fn statement(self, pair: &Pair<Rule>) -> Parsed<Statement> {
        let value = || self.expression(part(pair, Rule::expression));
        let named = |rule| -> Text { self.text(&part(pair, rule)) };
        Ok(match pair.as_rule() {
            Rule::say => Statement::Say(value()?),
            Rule::refuse => Statement::Refuse(value()?),
            Rule::show => Statement::Show(named(Rule::identifier)),
            Rule::run => Statement::Run(named(Rule::identifier), self.arguments(pair)?),
            Rule::ask => Statement::Ask(named(Rule::identifier)),
            Rule::binding => Statement::Let(named(Rule::name), value()?),
            Rule::assignment => {
                let sign = match part(pair, Rule::assign).as_str() {
                    "+=" => 1,
                    "-=" => -1,
                    _ => 0,
                };
                Statement::Assign {
                    target: self.expression(first(pair.clone()))?,
                    sign,
                    value: value()?,
                }
            }
            Rule::branches => Statement::If(
                pair.clone()
                    .into_inner()
                    .map(|inner| self.branch(inner))
                    .collect::<Parsed<_>>()?,
            ),
            Rule::each => Statement::For(
                self.selection(named(Rule::name), value()?, pair)?,
                self.body(part(pair, Rule::block))?,
            ),
            Rule::swap => {
                let other = pair.clone().into_inner().next_back();
                Statement::Swap([
                    value()?,
                    self.expression(other.unwrap_or_else(|| pair.clone()))?,
                ])
            }
            Rule::move_to => self.movement(pair, Destination::Holder(value()?))?,
            Rule::give => self.movement(pair, Destination::Player)?,
            Rule::remove => self.movement(pair, Destination::Nowhere)?,
            Rule::begin_scene => Statement::BeginScene(named(Rule::identifier)),
            Rule::end_scene => Statement::EndScene(named(Rule::identifier)),
            Rule::learn => Statement::Learn(value()?),
            Rule::attempt => Statement::Try {
                actor: child(pair, Rule::target)
                    .map(|actor| self.expression(actor))
                    .transpose()?,
                verb: named(Rule::identifier),
                values: self.slot_values(pair)?,
            },
            Rule::ending => Statement::End {
                won: first(pair.clone()).as_str().eq_ignore_ascii_case("win"),
                text: self.expressions(pair)?.pop(),
                id: child(pair, Rule::identifier).map(|id| self.text(&id)),
            },
            _ => Statement::Call(named(Rule::name), self.arguments(pair)?),
        })
    }

    fn slot_values(self, attempt: &Pair<Rule>) -> Parsed<Vec<Expression>> {
        let inner = attempt.clone().into_inner();
        let values = inner.filter(|inner| inner.as_rule() == Rule::slot_value);
        values.map(|value| self.expression(value)).collect()
    }

    fn body(self, block: Pair<Rule>) -> Parsed<Block> {
        self.deeper(self.span(&block))?.block(block)
    }

    fn branch(self, pair: Pair<Rule>) -> Parsed<(Test, Block)> {
        if pair.as_rule() == Rule::block {
            return Ok((Test::Else, self.body(pair)?));
        }
        let test = match child(&pair, Rule::trial) {
            Some(trial) => {
                let attempt = part(&trial, Rule::attempt);
                Test::Tries {
                    attempt: Box::new(Located {
                        value: self.statement(&attempt)?,
                        span: self.span(&attempt),
                    }),
                    wanted: child(&trial, Rule::not).is_none(),
                }
            }
            None => Test::Holds(self.expression(part(&pair, Rule::expression))?),
        };
        Ok((test, self.body(part(&pair, Rule::block))?))
    }

    fn movement(self, pair: &Pair<Rule>, to: Destination) -> Parsed<Statement> {
        let mut goods = first(pair.clone()).into_inner().rev();
        let thing = self.expression(goods.next().unwrap_or_else(|| pair.clone()))?;
        let amount = goods
            .next()
            .map(|amount| self.expression(amount))
            .transpose()?;
        let from = child(pair, Rule::source)
            .map(|source| self.expression(first(source)))
            .transpose()?;
        Ok(Statement::Move {
            amount,
            thing,
            from,
            to,
        })
    }
}

/// A child that the grammar says is there.
fn part<'i>(pair: &Pair<'i, Rule>, rule: Rule) -> Pair<'i, Rule> {
    child(pair, rule).unwrap_or_else(|| pair.clone())
}
