//! Runs the grammar in `grammar/command.pest`.

use std::cell::RefCell;
use std::ops::Range;

use pest::Parser as _;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/command.pest"]
struct CommandGrammar;

/// The letters that stand for tokens in the rules `chain` and `phrase`. Each is named after its own rule.
pub mod letter {
    pub const PLAIN: char = 'w';
    pub const QUOTATION: char = 'q';
    pub const QUANTITY: char = '9';
    pub const ALL: char = '*';
    pub const AND: char = '&';
    pub const THEN: char = '.';
    pub const EXCEPT: char = '-';
    pub const FROM: char = '<';
    pub const HAIL: char = ':';
}

/// The parts of `input` as `rule` reads it, or else the byte at which it fails.
pub fn parts(rule: Rule, input: &str) -> Result<Pairs<'_, Rule>, usize> {
    match CommandGrammar::parse(rule, input) {
        Ok(mut roots) => roots.next().map(Pair::into_inner).ok_or(0),
        Err(error) => match error.location {
            InputLocation::Pos(at) | InputLocation::Span((at, _)) => Err(at),
        },
    }
}

/// The bytes of the input that `part` covers. Where the input is letters, these are also indices of tokens.
pub fn range(part: &Pair<Rule>) -> Range<usize> {
    let span = part.as_span();
    span.start()..span.end()
}

/// A word, a number, quoted text or a punctuation mark: the rule that matched it, and its bytes in the line.
pub type Lexeme = (Rule, Range<usize>);

const LONGEST_CACHED_LINE: usize = 32;
const MOST_CACHED_SHAPES: usize = 512;

/// A line with each of the letters `a` to `z` replaced by `a`.
type Shape = SmallVec<[u8; LONGEST_CACHED_LINE]>;

thread_local! {
    static LEXEMES_BY_SHAPE: RefCell<FxHashMap<Shape, Vec<Lexeme>>> = RefCell::default();
}

/// Gives `task` the lexemes of `line`.
///
/// The grammar treats the letters `a` to `z` alike, so it cuts "take lamp" and "drop coin" at the same bytes. Running
/// it is a large share of a simple turn, so its result for a short line is cached under the line's [`Shape`].
pub fn with_lexemes<T>(line: &str, task: impl FnOnce(&[Lexeme]) -> T) -> T {
    if line.len() > LONGEST_CACHED_LINE {
        return task(&lexemes(line));
    }
    LEXEMES_BY_SHAPE.with_borrow_mut(|cache| {
        if cache.len() >= MOST_CACHED_SHAPES {
            cache.clear();
        }
        task(cache.entry(shape(line)).or_insert_with(|| lexemes(line)))
    })
}

fn shape(line: &str) -> Shape {
    let mut shape = Shape::from_slice(line.as_bytes());
    for byte in &mut shape {
        if byte.is_ascii_lowercase() {
            *byte = b'a';
        }
    }
    shape
}

fn lexemes(line: &str) -> Vec<Lexeme> {
    let Ok(parts) = parts(Rule::line, line) else {
        return Vec::new();
    };
    parts.map(|part| (part.as_rule(), range(&part))).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_cache_gives_what_the_grammar_gives(line in "[a-z]{0,6}([ A-Z0-9é日.,\"“:_-][a-z]{0,4}){0,8}") {
            let same_shape = line.replace(|letter: char| letter.is_ascii_lowercase(), "x");
            with_lexemes(&same_shape, |_| ());
            prop_assert_eq!(with_lexemes(&line, <[Lexeme]>::to_vec), lexemes(&line));
        }
    }

    #[test]
    fn the_cache_is_bounded() {
        for number in 0..2 * MOST_CACHED_SHAPES {
            with_lexemes(&number.to_string(), |_| ());
        }
        assert!(LEXEMES_BY_SHAPE.with_borrow(FxHashMap::len) <= MOST_CACHED_SHAPES);
    }
}
