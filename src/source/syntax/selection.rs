//! Reads argument lists, and the `x in SET where CONDITION` of loops and queries.

use pest::iterators::Pair;

use super::{Expression, Form, Parsed, Reader, Rule, Selection, child, first};
use crate::diagnostic::{Problem, Span};
use crate::source::{Located, Text};
use crate::world::{Aggregate, Named};

impl Reader<'_> {
    /// The arguments of a call, a message or a `run`.
    pub(super) fn arguments(self, call: &Pair<Rule>) -> Parsed<Vec<Expression>> {
        let Some(list) = child(call, Rule::arguments) else {
            return Ok(Vec::new());
        };
        let reader = self.deeper(self.span(&list))?;
        let mut arguments = reader.expressions(&list)?;
        let is_query = call.as_rule() == Rule::call_or_name
            && Aggregate::named(first(call.clone()).as_str()).is_some();
        let limit = child(&list, Rule::range_end).or_else(|| child(&list, Rule::filter));
        if is_query && arguments.first().is_some_and(binds_a_name) {
            let head = arguments.remove(0);
            arguments.insert(0, reader.query_selection(head, &list)?);
        } else if let Some(limit) = limit {
            return Err(misplaced(&limit, self.span(&limit)));
        }
        Ok(arguments)
    }

    /// `member in set`, with the range's end and the condition that `owner` has among its children.
    pub(super) fn selection(
        self,
        member: Text,
        set: Expression,
        owner: &Pair<Rule>,
    ) -> Parsed<Selection> {
        let optional = |rule| {
            child(owner, rule)
                .map(|part| self.expression(first(part)))
                .transpose()
        };
        Ok(Selection {
            member,
            set,
            last: optional(Rule::range_end)?,
            filter: optional(Rule::filter)?,
        })
    }

    fn query_selection(self, head: Expression, list: &Pair<Rule>) -> Parsed<Expression> {
        let Form::In(sides) = head.value else {
            return Ok(head);
        };
        let [member, set] = *sides;
        let Form::Name(name) = member.value else {
            return Ok(member);
        };
        let member = Located {
            value: name,
            span: member.span,
        };
        Ok(Located {
            value: Form::Selection(Box::new(self.selection(member, set, list)?)),
            span: head.span,
        })
    }
}

fn binds_a_name(argument: &Expression) -> bool {
    matches!(&argument.value, Form::In(sides) if matches!(sides[0].value, Form::Name(_)))
}

fn misplaced(limit: &Pair<Rule>, span: Span) -> Box<crate::diagnostic::Diagnostic> {
    let word = if limit.as_rule() == Rule::filter {
        "`where`"
    } else {
        "`to`"
    };
    let problem = Problem::Syntax {
        expected: "`)`".into(),
        found: word.into(),
    };
    let hint = format!(
        "{word} belongs in a loop or a query that names each member: `count(n in 1 to 9 where n % 2 == 0)`"
    );
    problem.at(span).hint(hint).into()
}
