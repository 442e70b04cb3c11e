//! Cuts scripts, expressions and the tags of texts into pieces. Each can be nested in the others.

use super::{Cut, Slot, is_letter, is_number};
use crate::diagnostic::NameKind;
use crate::editor::builtins::{CONNECTIVES, RESERVED_CONNECTIVES};
use crate::editor::roles::WordRole;
use crate::world::{Aggregate, Named};

pub fn text(source: &str) -> Vec<Cut> {
    Lexer::run(source, Mode::Prose(None), Slot::Value)
}

pub fn script(source: &str) -> Vec<Cut> {
    Lexer::run(source, Mode::Script, Slot::Statement)
}

pub fn expression(source: &str, first: Slot) -> Vec<Cut> {
    Lexer::run(source, Mode::Expression, first)
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// With the quote that ends it, if it is a string in a script.
    Prose(Option<char>),
    Tag,
    Script,
    Expression,
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    /// The innermost is last.
    modes: Vec<Mode>,
    /// What a word would be if it came next.
    expected: Slot,
    open_brackets: usize,
    /// Whether a `try` has named who acts, so that a verb follows the next comma.
    awaits_verb: bool,
    cuts: Vec<Cut>,
}

const fn naming(kind: NameKind) -> Slot {
    Slot::Word(WordRole::Names(kind))
}

impl<'a> Lexer<'a> {
    fn run(source: &'a str, mode: Mode, expected: Slot) -> Vec<Cut> {
        let mut lexer = Lexer {
            source,
            at: 0,
            modes: vec![mode],
            expected,
            open_brackets: 0,
            awaits_verb: false,
            cuts: Vec::new(),
        };
        while let (Some(next), Some(&mode)) = (lexer.rest().chars().next(), lexer.modes.last()) {
            match mode {
                Mode::Prose(quote) => lexer.prose(next, quote),
                Mode::Tag | Mode::Script | Mode::Expression => lexer.code(next, mode),
            }
        }
        lexer.cuts
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    /// The text of a piece that has been cut, counting back from 0.
    fn previous(&self, back: usize) -> &'a str {
        let cut = self.cuts.iter().rev().nth(back);
        cut.map_or("", |(range, _)| &self.source[range.clone()])
    }

    fn cut(&mut self, length: usize, slot: Slot, then: Slot) {
        self.cuts.push((self.at..self.at + length, slot));
        self.at += length;
        self.expected = then;
    }

    fn prose(&mut self, next: char, quote: Option<char>) {
        let rest = self.rest();
        if rest.starts_with("{{") || quote.is_some() && next == '\\' {
            self.at += rest.chars().take(2).map(char::len_utf8).sum::<usize>();
        } else if next == '{' {
            self.modes.push(Mode::Tag);
            self.cut(1, Slot::Tag, Slot::TagStart);
        } else {
            self.at += next.len_utf8();
            if quote == Some(next) {
                self.modes.pop();
                self.expected = Slot::AfterValue;
            }
        }
    }

    fn code(&mut self, next: char, mode: Mode) {
        let rest = self.rest();
        match next {
            '\n' if mode == Mode::Script && self.ends_statement() => {
                self.at += 1;
                self.expected = Slot::Statement;
            }
            '#' => self.cut(
                rest.find('\n').unwrap_or(rest.len()),
                Slot::Comment,
                self.expected,
            ),
            '"' | '\'' => self.open_string(next),
            '}' if mode == Mode::Tag => {
                self.modes.pop();
                self.cut(1, Slot::Tag, Slot::Value);
            }
            '{' | '}' | ';' if mode == Mode::Script => {
                self.open_brackets = 0;
                self.cut(1, Slot::Operator, Slot::Statement);
            }
            _ if is_letter(next) => self.word(mode),
            _ if next.is_ascii_punctuation() => self.operator(next),
            _ => self.at += next.len_utf8(),
        }
    }

    /// A statement runs on over a line break inside brackets, or after an operator.
    fn ends_statement(&self) -> bool {
        let last = self
            .cuts
            .iter()
            .rev()
            .find(|(_, slot)| *slot != Slot::Comment);
        let is_after_operator = matches!(last, Some((_, Slot::Operator | Slot::Keyword)));
        self.open_brackets == 0 && !(self.expected == Slot::Value && is_after_operator)
    }

    fn open_string(&mut self, quote: char) {
        self.at += 1;
        self.modes.push(Mode::Prose(Some(quote)));
        let (word, after) = split_word(self.rest());
        let is_alone = !word.is_empty() && !after.starts_with(' ');
        if is_alone && self.previous(0).ends_with('=') {
            self.cut(word.len(), Slot::Quoted, Slot::AfterValue);
        }
    }

    fn operator(&mut self, sign: char) {
        let then = match sign {
            '@' => naming(NameKind::Message),
            '.' => Slot::Property,
            '(' | '[' => {
                self.open_brackets += 1;
                Slot::Value
            }
            ')' | ']' => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                Slot::AfterValue
            }
            ',' if self.awaits_verb && self.open_brackets == 0 => {
                self.awaits_verb = false;
                naming(NameKind::Verb)
            }
            _ => Slot::Value,
        };
        let is_double = "=!<>+-".contains(sign) && self.rest()[1..].starts_with('=');
        self.cut(1 + usize::from(is_double), Slot::Operator, then);
    }

    fn word(&mut self, mode: Mode) {
        let (written, after) = split_word(self.rest());
        let word = written.to_lowercase();
        let (slot, then) = match self.expected {
            Slot::Statement => self.start_of_statement(&word, after),
            Slot::TagStart => self.start_of_tag(&word, after),
            Slot::Value if word == "try" && mode == Mode::Script && self.is_after_if() => {
                (Slot::Statement, naming(NameKind::Verb))
            }
            Slot::Value | Slot::AfterValue => self.in_expression(&word, after),
            Slot::Tag => (Slot::Tag, Slot::Tag),
            Slot::Word(WordRole::Names(NameKind::Verb))
                if after.trim_start_matches(' ').starts_with([',', '.', '(']) =>
            {
                self.awaits_verb = true;
                self.in_expression(&word, after)
            }
            expected => (expected, Slot::AfterValue),
        };
        self.cut(written.len(), slot, then);
    }

    fn is_after_if(&self) -> bool {
        let back = usize::from(self.previous(0).eq_ignore_ascii_case("not"));
        self.previous(back).eq_ignore_ascii_case("if")
    }

    fn start_of_statement(&self, word: &str, after: &str) -> (Slot, Slot) {
        let after = after.trim_start_matches([' ', '\t']);
        let is_assigned = ["=", "+=", "-=", "."]
            .iter()
            .any(|sign| after.starts_with(sign));
        let then = match word {
            _ if is_assigned => return (Slot::Value, Slot::AfterValue),
            "else" => return (Slot::Keyword, Slot::Statement),
            // The condition of an `if` may go on in the next line.
            "and" | "or" | "where" => return (Slot::Keyword, Slot::Value),
            "let" | "for" => Slot::Binding,
            "show" => Slot::Drawing,
            "run" => naming(NameKind::Script),
            "ask" => naming(NameKind::Question),
            "begin" | "end" => naming(NameKind::Scene),
            "try" => naming(NameKind::Verb),
            _ => Slot::Value,
        };
        (Slot::Statement, then)
    }

    fn start_of_tag(&self, word: &str, after: &str) -> (Slot, Slot) {
        let spaced = after.strip_prefix([' ', '\n']).map(str::trim_start);
        let is_before_a_word = spaced.is_some_and(|next| next.starts_with(is_letter));
        let stands_alone = after
            .trim_start()
            .chars()
            .next()
            .is_none_or(|next| next == '}');
        match word {
            "if" => (Slot::Tag, Slot::Value),
            "else" => (Slot::Tag, Slot::TagStart),
            "end" | "or" | "break" if stands_alone => (Slot::Tag, Slot::Tag),
            "in" | "first" | "one" if is_before_a_word => (Slot::Tag, Slot::Tag),
            "the" | "a" | "an" if is_before_a_word => (Slot::Tag, Slot::Value),
            _ => match self.in_expression(word, after) {
                (Slot::Value, then) => (Slot::TagStart, then),
                other => other,
            },
        }
    }

    fn in_expression(&self, word: &str, after: &str) -> (Slot, Slot) {
        let is_after_value = self.expected == Slot::AfterValue;
        if word == "as" && (is_after_value || ["win", "lose"].contains(&self.previous(0))) {
            return (Slot::Keyword, Slot::Label);
        }
        if RESERVED_CONNECTIVES.contains(&word) || is_after_value && CONNECTIVES.contains(&word) {
            return (Slot::Keyword, Slot::Value);
        }
        let starts_a_query =
            self.previous(0) == "(" && Aggregate::named(self.previous(1)).is_some();
        let slot = if is_number(word) {
            Slot::Number
        } else if after.starts_with('(') {
            Slot::Call
        } else if starts_a_query && after.starts_with(" in ") {
            Slot::Binding
        } else if is_after_value {
            Slot::AfterValue
        } else {
            Slot::Value
        };
        (slot, Slot::AfterValue)
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !is_letter(letter)).unwrap_or(text.len()))
}
