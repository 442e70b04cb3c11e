//! Builds statements from the script grammar's pairs.

use pest::iterators::Pair;

use super::{Block, Destination, Expression, Parsed, Reader, Rule, Statement, child, first};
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
            Rule::run => Statement::Run(named(Rule::identifier)),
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
                named(Rule::name),
                self.arguments(pair)?,
                self.body(part(pair, Rule::block))?,
            ),
            Rule::move_to => self.movement(pair, Destination::Holder(value()?))?,
            Rule::give => self.movement(pair, Destination::Player)?,
            Rule::remove => self.movement(pair, Destination::Nowhere)?,
            Rule::attempt => Statement::Try(named(Rule::identifier), self.expressions(pair)?),
            Rule::ending => Statement::End {
                won: first(pair.clone()).as_str().eq_ignore_ascii_case("win"),
                text: self.expressions(pair)?.pop(),
                id: child(pair, Rule::identifier).map(|id| self.text(&id)),
            },
            _ => Statement::Call(named(Rule::name), self.arguments(pair)?),
        })
    }

    fn body(self, block: Pair<Rule>) -> Parsed<Block> {
        self.deeper(self.span(&block))?.block(block)
    }

    fn branch(self, pair: Pair<Rule>) -> Parsed<(Option<Expression>, Block)> {
        if pair.as_rule() == Rule::block {
            return Ok((None, self.body(pair)?));
        }
        Ok((
            self.expressions(&pair)?.pop(),
            self.body(part(&pair, Rule::block))?,
        ))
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
