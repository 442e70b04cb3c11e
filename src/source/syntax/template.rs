//! Nests a template's tags, and reflows its prose.

use std::iter::Peekable;
use std::mem;
use std::str::Chars;

use pest::iterators::Pair;

use super::{Expression, Parsed, Part, Reader, Rule, Template, child, first};
use crate::diagnostic::{Problem, Span};
use crate::source::hints;
use crate::world::{Sequence, Style};

/// A tag that has not met its `{end}` yet.
struct OpenTag {
    span: Span,
    /// The parts that come before it.
    outer: Template,
    form: OpenForm,
}

enum OpenForm {
    If {
        branches: Vec<(Option<Expression>, Template)>,
        /// The condition of the branch that is being read. An `{else}` has none.
        condition: Option<Expression>,
    },
    Varying(Sequence, Vec<Template>),
    Styled(Style),
}

impl OpenForm {
    fn name(&self) -> &'static str {
        match self {
            OpenForm::If { .. } => "if",
            OpenForm::Varying(sequence, _) => sequence.tag(),
            OpenForm::Styled(style) => style.tag(),
        }
    }
}

#[derive(Default)]
struct Builder {
    /// The parts so far of the innermost branch, or of the template if no tag is open.
    parts: Template,
    open: Vec<OpenTag>,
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
    Err(Problem::MissingEnd(unended.form.name())
        .at(unended.span)
        .hint(hint)
        .into())
}

impl Builder {
    /// Adds a piece of prose or a tag.
    fn add(&mut self, reader: Reader, pair: Pair<Rule>, escapes: bool) -> Parsed<()> {
        let span = reader.span(&pair);
        let is_fixed = |open: &OpenTag| matches!(open.form, OpenForm::Styled(Style::FixedWidth));
        let parts = &mut self.parts;
        match pair.as_rule() {
            Rule::prose if self.open.iter().any(is_fixed) => {
                let mut prose = unescaped(pair.as_str(), escapes);
                // A line break straight after a tag is ordinary, so that it adds no line to an empty one before the tag.
                if parts.is_empty() && prose.starts_with('\n') {
                    parts.push(Part::Prose(prose.drain(..1).collect()));
                }
                parts.push(Part::Verbatim(prose))
            }
            Rule::prose => parts.push(Part::Prose(reflow(pair.as_str(), escapes))),
            Rule::brace => parts.push(Part::Prose(pair.as_str()[..1].into())),
            Rule::break_tag => parts.push(Part::Prose("\n".into())),
            Rule::expression => parts.push(Part::Value(reader.deeper(span)?.expression(pair)?)),
            Rule::naming => parts.extend(naming(reader, &pair)?),
            Rule::if_tag | Rule::varying_tag | Rule::style_tag => {
                reader.deeper(span)?;
                self.open.push(OpenTag {
                    span,
                    outer: mem::take(parts),
                    form: opening(reader, &pair)?,
                });
            }
            Rule::else_if_tag | Rule::else_tag => self.add_else(operand(reader, &pair)?, span)?,
            Rule::or_tag => self.add_or(span)?,
            Rule::end_tag => self.close(span)?,
            _ => {}
        }
        Ok(())
    }

    fn add_else(&mut self, next: Option<Expression>, span: Span) -> Parsed<()> {
        let finished = mem::take(&mut self.parts);
        match self.open.last_mut().map(|open| &mut open.form) {
            Some(OpenForm::If {
                branches,
                condition,
            }) => {
                if condition.is_none() {
                    return Err(Problem::SecondElse("if").at(span).into());
                }
                branches.push((mem::replace(condition, next), finished));
            }
            Some(OpenForm::Varying(Sequence::FirstTime, variants)) if next.is_none() => {
                if !variants.is_empty() {
                    return Err(Problem::SecondElse("first time").at(span).into());
                }
                variants.push(finished);
            }
            other => return Err(stray(Problem::StrayTag, other.as_deref(), span)),
        }
        Ok(())
    }

    fn add_or(&mut self, span: Span) -> Parsed<()> {
        match self.open.last_mut().map(|open| &mut open.form) {
            Some(OpenForm::Varying(sequence, variants)) if *sequence != Sequence::FirstTime => {
                variants.push(mem::take(&mut self.parts));
                Ok(())
            }
            other => Err(stray(Problem::StrayOr, other.as_deref(), span)),
        }
    }

    fn close(&mut self, end: Span) -> Parsed<()> {
        let Some(open) = self.open.pop() else {
            return Err(stray(Problem::StrayEnd, None, end));
        };
        let last = mem::replace(&mut self.parts, open.outer);
        self.parts.push(match open.form {
            OpenForm::If {
                mut branches,
                condition,
            } => {
                branches.push((condition, last));
                Part::Choice(branches)
            }
            OpenForm::Varying(sequence, mut variants) => {
                variants.push(last);
                if sequence == Sequence::FirstTime {
                    variants.resize_with(2, Template::new);
                } else if variants.len() == 1 {
                    return Err(Problem::OnePart(sequence.tag()).at(open.span).into());
                }
                let span = Span {
                    end: end.end,
                    ..open.span
                };
                Part::Varying(sequence, variants, span)
            }
            OpenForm::Styled(style) => Part::Styled(style, last),
        });
        Ok(())
    }
}

fn opening(reader: Reader, tag: &Pair<Rule>) -> Parsed<OpenForm> {
    let varying = |sequence| OpenForm::Varying(sequence, Vec::new());
    Ok(match first(tag.clone()).as_rule() {
        Rule::first_time => varying(Sequence::FirstTime),
        Rule::in_order => varying(Sequence::InOrder),
        Rule::in_turn => varying(Sequence::InTurn),
        Rule::one_of => varying(Sequence::OneOf),
        Rule::bold => OpenForm::Styled(Style::Bold),
        Rule::italics => OpenForm::Styled(Style::Italics),
        Rule::fixed_width => OpenForm::Styled(Style::FixedWidth),
        _ => OpenForm::If {
            branches: Vec::new(),
            condition: operand(reader, tag)?,
        },
    })
}

/// The error for an `{else}`, an `{or}` or an `{end}` that does not suit the `open` tag, if there is one.
fn stray(
    problem: Problem,
    open: Option<&OpenForm>,
    span: Span,
) -> Box<crate::diagnostic::Diagnostic> {
    let hint = open.map(|open| {
        let name = open.name();
        match open {
            OpenForm::If { .. } | OpenForm::Varying(Sequence::FirstTime, _) => {
                format!("the parts of `{{{name}}}` are divided by `{{else}}`")
            }
            OpenForm::Varying(..) => format!("the parts of `{{{name}}}` are divided by `{{or}}`"),
            OpenForm::Styled(_) => format!("first close `{{{name}}}` with `{{end}}`"),
        }
    });
    let hint = hint.unwrap_or_else(|| hints::TAGS.into());
    problem.at(span).hint(hint).into()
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
            '\\' if escapes => flowed.push(escaped(&mut letters)),
            _ => flowed.push(letter),
        }
    }
    flowed
}

/// `text` as it stands, but for its escapes if it has any.
fn unescaped(text: &str, escapes: bool) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        plain.push(if letter == '\\' && escapes {
            escaped(&mut letters)
        } else {
            letter
        });
    }
    plain
}

/// What a backslash stands for, with the letter after it.
fn escaped(letters: &mut Peekable<Chars>) -> char {
    match letters.next_if(|next| ['n', '"', '\'', '\\'].contains(next)) {
        Some('n') => '\n',
        other => other.unwrap_or('\\'),
    }
}
