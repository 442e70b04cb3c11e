//! Draws a diagnostic with its source line and a caret.

use std::borrow::Cow;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer};
use unicode_width::UnicodeWidthStr;

use super::{Diagnostic, Sources, Span};

/// The most bytes of a source line shown on each side of the caret, and of a message.
const CONTEXT: usize = 400;

pub fn render(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let title = shorten(&diagnostic.problem.to_string());
    let mut group = Group::with_title(match diagnostic.warning_name() {
        Some(name) => Level::WARNING.primary_title(title).id(name),
        None => Level::ERROR.primary_title(title),
    });
    group = excerpt(group, sources, diagnostic.span, None);
    if let Some((span, label)) = diagnostic.related {
        group = excerpt(group, sources, span, Some(label));
    }
    if let Some(hint) = &diagnostic.hint {
        group = group.element(Level::HELP.message(shorten(hint)));
    }
    let renderer = if colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    renderer.render(&[group])
}

/// Adds the source line of `span` to `group`. A span with a `label` is a related one, and gets no caret.
fn excerpt<'a>(
    group: Group<'a>,
    sources: &'a Sources,
    span: Span,
    label: Option<&'a str>,
) -> Group<'a> {
    let Some(at) = sources.position(span) else {
        return group;
    };
    let path = printable(&at.file.name);
    let (line, marked) = (at.line_text, at.within_line);
    let from = line.floor_char_boundary(marked.start.saturating_sub(CONTEXT));
    let to = line.ceil_char_boundary(marked.start + CONTEXT);
    let blank_controls = |text: &str| text.replace(|c: char| c.is_control() && c != '\t', "?");
    let before = blank_controls(&line[from..marked.start]);
    let under = blank_controls(&line[marked.start..marked.end.min(to)]);
    let after = blank_controls(&line[marked.end.min(to)..to]);
    let kind = if label.is_some() {
        AnnotationKind::Context
    } else {
        AnnotationKind::Primary
    };
    let visible = if under.width() == 0 { 0 } else { under.len() };
    let mark = kind.span(before.len()..before.len() + visible).label(label);
    let snippet = annotate_snippets::Snippet::source(before + &under + &after)
        .line_start(at.line)
        .annotation(mark);
    if from == 0 {
        return group.element(snippet.path(path));
    }
    // The start of a very long line is cut, so the renderer cannot count the column itself.
    group
        .element(Origin::path(path).line(at.line).char_column(at.column))
        .element(snippet)
}

fn shorten(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(2 * CONTEXT)];
    let ellipsis = if kept.len() < text.len() { "…" } else { "" };
    format!("{}{ellipsis}", printable(kept))
}

/// `text` without the characters that could steer a terminal. Line breaks stay, and a tab is a space.
pub fn printable(text: &str) -> Cow<'_, str> {
    // This looks at every byte, where `all` would stop early, so that the compiler can vectorise it.
    let is_plain_ascii = text.bytes().fold(true, |is_plain, byte| {
        is_plain & (matches!(byte, b' '..=b'~') | (byte == b'\n'))
    });
    if is_plain_ascii {
        return Cow::Borrowed(text);
    }
    let is_bidi_control = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let keep = |c: char| match c {
        '\t' => Some(' '),
        '\n' => Some(c),
        _ => (!c.is_control() && !is_bidi_control(c)).then_some(c),
    };
    Cow::Owned(text.chars().filter_map(keep).collect())
}
