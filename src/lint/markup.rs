//! Warnings about Markdown, HTML and other systems' tags in prose, which the player would see as it is written.
//!
//! Compiled text has no locations, and the source does not say which strings are prose. So markup is looked for in
//! both, and is reported where the source has some that the prose has too.

use std::ops::Range;

use rustc_hash::FxHashSet;
use toml_parser::lexer::Token;

use super::Warnings;
use crate::diagnostic::{Span, Warning};
use crate::world::{Expr, Node, Part, Style, Template, Visit, World};

/// What opens and closes each style, or else a tag of Inform's or Twine's. Of two that start alike, the longer comes first.
const MARKS: [(&str, &str, Option<Style>); 15] = [
    ("[if ", "]", None),
    ("<<", ">>", None),
    ("(if:", ")", None),
    ("[[", "]]", None),
    ("**", "**", Some(Style::Bold)),
    ("__", "__", Some(Style::Bold)),
    ("*", "*", Some(Style::Italics)),
    ("_", "_", Some(Style::Italics)),
    ("<b>", "</b>", Some(Style::Bold)),
    ("<strong>", "</strong>", Some(Style::Bold)),
    ("<i>", "</i>", Some(Style::Italics)),
    ("<em>", "</em>", Some(Style::Italics)),
    ("<code>", "</code>", Some(Style::FixedWidth)),
    ("<tt>", "</tt>", Some(Style::FixedWidth)),
    ("<pre>", "</pre>", Some(Style::FixedWidth)),
];

/// The most bytes that are searched for a closing mark, which keeps the check fast in a huge text.
const LONGEST: usize = 500;

/// A stretch of text between two marks.
struct Markup<'t> {
    range: Range<usize>,
    /// Its opening mark and its first word, which are the same in the source and in the compiled text.
    head: &'t str,
    marks: (&'static str, &'static str, Option<Style>),
}

/// The first markup of each string of the world's.
pub fn in_prose(world: &World, warnings: &mut Warnings) {
    let heads = heads_in_prose(world);
    if heads.is_empty() {
        return;
    }
    let files = world.sources.files();
    for file in files.filter(|file| file.base < world.library_start) {
        let tokens = toml_parser::Source::new(&file.text).lex();
        for token in tokens.filter(|token: &Token| token.kind().encoding().is_some()) {
            let start = token.span().start();
            let string = &file.text[start..token.span().end()];
            let Some(found) = markup(string).find(|found| heads.contains(found.head)) else {
                continue;
            };
            let (open, close, style) = found.marks;
            let advice = match style {
                Some(style) => format!("for a style, write `{{{}}}…{{end}}`", style.tag()),
                None if open == "[[" => "text has no links; give the room an exit".into(),
                None => "for text that changes, write `{if lit}…{else}…{end}`".into(),
            };
            let span = Span::new(file.base + start as u32, found.range);
            warnings.warn(Warning::Markup(open, close), span, &advice, None);
        }
    }
}

fn heads_in_prose(world: &World) -> FxHashSet<String> {
    let mut heads = FxHashSet::default();
    let mut search = |template: &Template| {
        let mut prose = String::new();
        flatten(template, &mut prose);
        heads.extend(markup(&prose).map(|found| found.head.to_string()));
    };
    for node in world.nodes() {
        if let Node::Text(template) = node {
            search(template);
        }
        node.visit(&mut |visit| {
            if let Visit::Read(Expr::Text(template)) = visit {
                search(template);
            }
        });
    }
    heads
}

/// Appends the prose of every branch, with `{}` for each tag. Fixed-width text is meant as it is written.
fn flatten(template: &Template, prose: &mut String) {
    for part in &template.parts {
        let inner: Vec<&Template> = match part {
            Part::Prose(words) => {
                prose.push_str(words);
                continue;
            }
            Part::Choice(branches) => branches.iter().map(|(_, text)| text).collect(),
            Part::Varying(_, variants) => variants.iter().collect(),
            Part::Styled(_, text) => vec![text],
            Part::Value(..) | Part::Capital(_) | Part::Verbatim(_) => Vec::new(),
        };
        for text in inner {
            prose.push_str("{}");
            flatten(text, prose);
        }
        prose.push_str("{}");
    }
}

fn markup(text: &str) -> impl Iterator<Item = Markup<'_>> {
    let starts = text.match_indices(['*', '_', '<', '[', '(']);
    starts.filter_map(|(start, _)| markup_at(text, start))
}

/// Stars and underscores count only at the edges of words, so `*** The End ***`, `2 * 3` and `brass_key` are left alone.
fn markup_at(text: &str, start: usize) -> Option<Markup<'_>> {
    let rest = &text[start..];
    let marks = MARKS
        .into_iter()
        .find(|(open, ..)| rest.starts_with(open))?;
    let (open, close, _) = marks;
    let rest = &rest[..rest.floor_char_boundary(LONGEST)];
    let (inside, after) = rest[open.len()..].split_once(close)?;
    if open == close {
        let is_mark = |letter: char| letter == '*' || letter == '_';
        let joins = |letter: char| letter.is_alphanumeric() || is_mark(letter);
        let is_gap = |letter: char| letter.is_whitespace() || is_mark(letter);
        let before = &text[..start];
        let is_emphasis = (!before.ends_with(joins) || before.ends_with("\\n"))
            && !after.starts_with(joins)
            && !inside.starts_with(is_gap)
            && !inside.ends_with(is_gap)
            && inside.contains(|letter: char| letter.is_alphanumeric() || letter == '{');
        if !is_emphasis {
            return None;
        }
    }
    let first_word = inside.find(|letter: char| !letter.is_alphanumeric());
    Some(Markup {
        range: start..start + open.len() + inside.len() + close.len(),
        head: &rest[..open.len() + first_word.unwrap_or(inside.len())],
        marks,
    })
}
