//! Groups the grammar's flat run of operands and operators by precedence.

use pest::iterators::Pair;

use super::{Expression, Form, Parsed, Reader, Rule, child, first, template};
use crate::diagnostic::{Problem, Span, limits};
use crate::source::Located;
use crate::world::{Comparison, Operator, parse_time};

#[derive(Clone, Copy, PartialEq)]
enum Infix {
    Or,
    And,
    Compare(Comparison),
    In { negated: bool },
    Is { negated: bool },
    Sum(Operator),
    Product(Operator),
}

fn infix(pair: &Pair<Rule>) -> Option<Infix> {
    if pair.as_rule() == Rule::is {
        let negated = pair.as_str().len() > "is".len();
        return Some(Infix::Is { negated });
    }
    if pair.as_rule() != Rule::operator {
        return None;
    }
    Some(match pair.as_str().as_bytes() {
        b"==" => Infix::Compare(Comparison::Equal),
        b"!=" => Infix::Compare(Comparison::NotEqual),
        b"<" => Infix::Compare(Comparison::Less),
        b"<=" => Infix::Compare(Comparison::LessOrEqual),
        b">" => Infix::Compare(Comparison::Greater),
        b">=" => Infix::Compare(Comparison::GreaterOrEqual),
        b"+" => Infix::Sum(Operator::Add),
        b"-" => Infix::Sum(Operator::Subtract),
        b"*" => Infix::Product(Operator::Multiply),
        b"/" => Infix::Product(Operator::Divide),
        b"%" => Infix::Product(Operator::Remainder),
        [b'o' | b'O', ..] => Infix::Or,
        [b'a' | b'A', ..] => Infix::And,
        word => Infix::In {
            negated: word.len() > 2,
        },
    })
}

/// Operands and operators, side by side as the grammar gives them.
type Run<'a, 'i> = &'a [Pair<'i, Rule>];

impl Reader<'_> {
    /// Reads an `expression`, or a `target`, which is one without operators.
    pub(super) fn expression(self, pair: Pair<Rule>) -> Parsed<Expression> {
        let run: Vec<_> = pair
            .into_inner()
            .filter(|inner| inner.as_rule() != Rule::close)
            .collect();
        self.joined(&run, Infix::Or)
    }

    pub(super) fn expressions(self, pair: &Pair<Rule>) -> Parsed<Vec<Expression>> {
        let inner = pair
            .clone()
            .into_inner()
            .filter(|inner| inner.as_rule() == Rule::expression);
        inner.map(|inner| self.expression(inner)).collect()
    }

    /// `value` with the span of the whole run.
    fn located(self, value: Form, run: Run) -> Expression {
        let ends = run.first().zip(run.last());
        let span = ends.map_or(Span::STAND_IN, |(start, end)| Span {
            start: self.span(start).start,
            end: self.span(end).end,
        });
        Located { value, span }
    }

    /// A run of `or`, or of `and`.
    fn joined(self, run: Run, joint: Infix) -> Parsed<Expression> {
        let tighter = |part| {
            if joint == Infix::Or {
                self.joined(part, Infix::And)
            } else {
                self.negation(part)
            }
        };
        if !run.iter().any(|pair| infix(pair) == Some(joint)) {
            return tighter(run);
        }
        let parts = run
            .split(|pair| infix(pair) == Some(joint))
            .map(tighter)
            .collect::<Parsed<_>>()?;
        Ok(self.located(
            if joint == Infix::Or {
                Form::Or(parts)
            } else {
                Form::And(parts)
            },
            run,
        ))
    }

    fn negation(self, run: Run) -> Parsed<Expression> {
        let nots = run
            .iter()
            .take_while(|pair| pair.as_rule() == Rule::not)
            .count();
        let mut inner = self.comparison(&run[nots..])?;
        // An even number stays as two, so that the operand is still checked to be a condition.
        let kept = nots.min(2 - nots % 2);
        for _ in 0..kept {
            inner = self.located(Form::Not(Box::new(inner)), run);
        }
        Ok(inner)
    }

    fn comparison(self, run: Run) -> Parsed<Expression> {
        let compares = |at: &usize| {
            matches!(
                infix(&run[*at]),
                Some(Infix::Compare(_) | Infix::In { .. } | Infix::Is { .. })
            )
        };
        let mut indices = (0..run.len()).filter(compares);
        let Some(at) = indices.next() else {
            return self.arithmetic(run, true);
        };
        if let Some(another) = indices.next() {
            return Err(Problem::ChainedComparison
                .at(self.span(&run[another]))
                .into());
        }
        let sides = Box::new([
            self.arithmetic(&run[..at], true)?,
            self.arithmetic(&run[at + 1..], true)?,
        ]);
        let form = match infix(&run[at]) {
            Some(Infix::Compare(comparison)) => Form::Compare(sides, comparison),
            Some(Infix::In { negated: true }) => {
                Form::Not(Box::new(self.located(Form::In(sides), run)))
            }
            Some(Infix::Is { negated: true }) => {
                Form::Not(Box::new(self.located(Form::Is(sides), run)))
            }
            Some(Infix::Is { negated: false }) => Form::Is(sides),
            _ => Form::In(sides),
        };
        Ok(self.located(form, run))
    }

    /// A run of `+` and `-` if `sum`, else of `*`, `/` and `%`.
    fn arithmetic(self, run: Run, sum: bool) -> Parsed<Expression> {
        let operator = |pair: &Pair<Rule>| match infix(pair)? {
            Infix::Sum(operator) if sum => Some(operator),
            Infix::Product(operator) if !sum => Some(operator),
            _ => None,
        };
        let tighter = |part| {
            if sum {
                self.arithmetic(part, false)
            } else {
                self.operand(part)
            }
        };
        let mut parts = run.split(|pair| operator(pair).is_some());
        let head = tighter(parts.next().unwrap_or_default())?;
        let steps = run.iter().filter_map(operator).zip(parts);
        let rest = steps
            .map(|(operator, part)| Ok((operator, tighter(part)?)))
            .collect::<Parsed<Vec<_>>>()?;
        Ok(if rest.is_empty() {
            head
        } else {
            self.located(Form::Arithmetic(Box::new(head), rest), run)
        })
    }

    /// A primary, with any minus signs before it and any properties after it.
    fn operand(self, run: Run) -> Parsed<Expression> {
        let minuses = run
            .iter()
            .take_while(|pair| pair.as_rule() == Rule::negate)
            .count();
        let body = &run[minuses..];
        let Some((primary, properties)) = body
            .split_first()
            .filter(|(primary, _)| primary.as_rule() != Rule::not)
        else {
            let problem = Problem::Syntax {
                expected: "a value".into(),
                found: "`not`".into(),
            };
            let span = self.located(Form::Integer(0), run).span;
            return Err(problem
                .at(span)
                .hint("put `(` and `)` around it".to_string())
                .into());
        };
        let inner = properties
            .iter()
            .try_fold(self, |reader, property| reader.deeper(self.span(property)))?;
        let mut value = self.located(inner.primary(primary)?, &body[..1]);
        for (index, property) in properties.iter().enumerate() {
            let name = self.text(&first(property.clone()));
            value = self.located(Form::Property(Box::new(value), name), &body[..index + 2]);
        }
        Ok(match value.value {
            _ if minuses % 2 == 0 => value,
            Form::Integer(number) => self.located(Form::Integer(-number), run),
            _ => {
                let zero = Box::new(self.located(Form::Integer(0), run));
                self.located(
                    Form::Arithmetic(zero, vec![(Operator::Subtract, value)]),
                    run,
                )
            }
        })
    }

    fn primary(self, pair: &Pair<Rule>) -> Parsed<Form> {
        let text = pair.as_str();
        let name = || self.text(&first(pair.clone()));
        Ok(match pair.as_rule() {
            Rule::integer => Form::Integer(text.parse().unwrap_or(i64::MAX).min(limits::INTEGER)),
            Rule::time => match parse_time(text) {
                Some(minutes) => Form::Time(minutes),
                None => return Err(Problem::BadTime(text.into()).at(self.span(pair)).into()),
            },
            Rule::string => {
                let inside = Reader {
                    offset: self.offset + pair.as_span().start() + 1,
                    ..self
                };
                Form::String(template::read(inside, &text[1..text.len() - 1], true)?)
            }
            Rule::message => Form::Message(name(), self.arguments(pair)?),
            Rule::list => Form::List(self.deeper(self.span(pair))?.expressions(pair)?),
            Rule::expression => {
                self.deeper(self.span(pair))?
                    .expression(pair.clone())?
                    .value
            }
            _ if child(pair, Rule::arguments).is_some() => {
                Form::Call(name(), self.arguments(pair)?)
            }
            _ => Form::Name(text.into()),
        })
    }
}
