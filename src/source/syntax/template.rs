//! Nests a template's `{if}` tags, and reflows its prose.

use super::{Expression, Parsed, Part, Reader, Rule, Template, child, first};
use crate::diagnostic::{Problem, Span};

/// An `{if}` that has not met its `{end}` yet.
struct Open {
    span: Span,
    outer: Template,
    branches: Vec<(Option<Expression>, Template)>,
    condition: Option<Expression>,
}

impl Reader<'_> {
    /// `escapes` says whether backslashes are escapes, as they are in a script's strings.
    pub(super) fn template(self, text: &str, escapes: bool) -> Parsed<Template> {
        if !text.contains(['{', '}']) {
            return Ok(vec![Part::Prose(reflow(text, escapes))]);
        }
        let mut parts = Template::new();
        let mut open: Vec<Open> = Vec::new();
        for pair in self.parse(Rule::template, text)?.into_inner() {
            let span = self.span(&pair);
            let inner = Reader {
                depth: self.depth + open.len(),
                ..self
            };
            let operand = || {
                child(&pair, Rule::expression)
                    .map(|operand| inner.expression(operand))
                    .transpose()
            };
            match pair.as_rule() {
                Rule::prose => parts.push(Part::Prose(reflow(pair.as_str(), escapes))),
                Rule::brace => parts.push(Part::Prose(pair.as_str()[..1].into())),
                Rule::break_tag => parts.push(Part::Prose("\n".into())),
                Rule::expression => parts.push(Part::Value(inner.deeper(span)?.expression(pair)?)),
                Rule::naming => {
                    let article = first(pair.clone()).as_str();
                    let (definite, capital) =
                        (article.ends_with('e'), article.starts_with(['T', 'A']));
                    parts.extend(operand()?.map(|thing| Part::Naming {
                        definite,
                        capital,
                        thing,
                    }));
                }
                Rule::if_tag => {
                    inner.deeper(span)?;
                    open.push(Open {
                        span,
                        outer: std::mem::take(&mut parts),
                        branches: Vec::new(),
                        condition: operand()?,
                    });
                }
                Rule::else_if_tag | Rule::else_tag => {
                    let choice = open.last_mut().ok_or(Problem::StrayTag.at(span))?;
                    if choice.condition.is_none() {
                        return Err(Problem::SecondElse.at(span).into());
                    }
                    let finished = std::mem::replace(&mut choice.condition, operand()?);
                    choice.branches.push((finished, std::mem::take(&mut parts)));
                }
                Rule::end_tag => {
                    let mut choice = open.pop().ok_or(Problem::StrayTag.at(span))?;
                    choice.branches.push((
                        choice.condition,
                        std::mem::replace(&mut parts, choice.outer),
                    ));
                    parts.push(Part::Choice(choice.branches));
                }
                _ => {}
            }
        }
        let Some(unended) = open.pop() else {
            return Ok(parts);
        };
        let slip = ["{endif}", "{end_if}", "{fi}"]
            .into_iter()
            .find(|slip| text.contains(slip));
        Err(Problem::MissingEnd
            .at(unended.span)
            .hint(slip.map(|slip| format!("write `{{end}}` for `{slip}`")))
            .into())
    }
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
