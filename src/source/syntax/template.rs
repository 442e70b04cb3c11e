//! Nests a template's `{if}` tags, and reflows its prose.

use std::mem;

use pest::iterators::Pair;

use super::{Expression, Parsed, Part, Reader, Rule, Template, child, first};
use crate::diagnostic::{Problem, Span};

/// An `{if}` that has not met its `{end}` yet.
struct OpenIf {
    span: Span,
    /// The parts that come before it.
    outer: Template,
    branches: Vec<(Option<Expression>, Template)>,
    /// The condition of the branch that is being read. An `{else}` has none.
    condition: Option<Expression>,
}

#[derive(Default)]
struct Builder {
    /// The parts so far of the innermost branch, or of the template if no `{if}` is open.
    parts: Template,
    open: Vec<OpenIf>,
}

/// `escapes` says whether backslashes are escapes, as they are in a script's strings.
pub(super) fn read(reader: Reader, text: &str, escapes: bool) -> Parsed<Template> {
    if !text.contains(['{', '}']) {
        return Ok(vec![Part::Prose(reflow(text, escapes))]);
    }
    let mut builder = Builder::default();
    for pair in reader.parse(Rule::template, text)?.into_inner() {
        let depth = reader.depth + builder.open.len();
        builder.add(Reader { depth, ..reader }, pair, escapes)?;
    }
    let Some(unended) = builder.open.pop() else {
        return Ok(builder.parts);
    };
    let hint = ["{endif}", "{end_if}", "{fi}"]
        .into_iter()
        .find(|tag| text.contains(tag))
        .map(|tag| format!("write `{{end}}` for `{tag}`"));
    Err(Problem::MissingEnd.at(unended.span).hint(hint).into())
}

impl Builder {
    /// Adds a piece of prose or a tag.
    fn add(&mut self, reader: Reader, pair: Pair<Rule>, escapes: bool) -> Parsed<()> {
        let span = reader.span(&pair);
        let parts = &mut self.parts;
        match pair.as_rule() {
            Rule::prose => parts.push(Part::Prose(reflow(pair.as_str(), escapes))),
            Rule::brace => parts.push(Part::Prose(pair.as_str()[..1].into())),
            Rule::break_tag => parts.push(Part::Prose("\n".into())),
            Rule::expression => parts.push(Part::Value(reader.deeper(span)?.expression(pair)?)),
            Rule::naming => parts.extend(naming(reader, &pair)?),
            Rule::if_tag => {
                reader.deeper(span)?;
                self.open.push(OpenIf {
                    span,
                    outer: mem::take(parts),
                    branches: Vec::new(),
                    condition: operand(reader, &pair)?,
                });
            }
            Rule::else_if_tag | Rule::else_tag => {
                let open = self.open.last_mut().ok_or(Problem::StrayTag.at(span))?;
                if open.condition.is_none() {
                    return Err(Problem::SecondElse.at(span).into());
                }
                let finished = mem::replace(&mut open.condition, operand(reader, &pair)?);
                open.branches.push((finished, mem::take(parts)));
            }
            Rule::end_tag => {
                let mut open = self.open.pop().ok_or(Problem::StrayTag.at(span))?;
                let last_branch = mem::replace(parts, open.outer);
                open.branches.push((open.condition, last_branch));
                parts.push(Part::Choice(open.branches));
            }
            _ => {}
        }
        Ok(())
    }
}

/// The expression in a tag, if it has one.
fn operand(reader: Reader, tag: &Pair<Rule>) -> Parsed<Option<Expression>> {
    child(tag, Rule::expression)
        .map(|operand| reader.expression(operand))
        .transpose()
}

fn naming(reader: Reader, tag: &Pair<Rule>) -> Parsed<Option<Part>> {
    let article = first(tag.clone()).as_str();
    Ok(operand(reader, tag)?.map(|thing| Part::Naming {
        definite: article.ends_with('e'),
        capital: article.starts_with(['T', 'A']),
        thing,
    }))
}

/// `text` without the blank space that a multi-line string starts and ends with.
pub fn trim_lines(text: &str) -> &str {
    if text.contains('\n') {
        text.trim()
    } else {
        text
    }
}

/// Prose in which a single line break has become a space, and an empty line a paragraph break.
pub fn reflow(text: &str, escapes: bool) -> String {
    if !text.contains(['\n', '\\']) {
        return text.into();
    }
    let mut flowed = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\n' => {
                flowed.truncate(flowed.trim_end_matches([' ', '\t']).len());
                let blanks =
                    std::iter::from_fn(|| letters.next_if(|next| [' ', '\t', '\n'].contains(next)));
                let empty_lines = blanks.filter(|&blank| blank == '\n').count();
                flowed.push_str(if empty_lines > 0 { "\n\n" } else { " " });
            }
            '\\' if escapes => flowed.push(
                match letters.next_if(|next| ['n', '"', '\'', '\\'].contains(next)) {
                    Some('n') => '\n',
                    other => other.unwrap_or('\\'),
                },
            ),
            _ => flowed.push(letter),
        }
    }
    flowed
}
