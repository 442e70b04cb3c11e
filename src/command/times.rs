//! Reads a time of day, or a length of time, as a player types it.

use super::tokens::{Line, Token};
use crate::world::words::{FunctionWord, TimeWord, Vocabulary, phrase};
use crate::world::{DAY, GameCommand, next_moment};

/// The most words in one of the phrases of `[words]` about time, such as "in the morning".
const LONGEST_PHRASE: usize = 3;

/// Whether the text after `wait` is meant for this command. If it starts with a digit it is, even if it makes no sense.
pub fn is_meant(command: GameCommand, tokens: &[Token], line: &Line, words: &Vocabulary) -> bool {
    let text = line.typed(tokens);
    text.starts_with(|letter: char| letter.is_ascii_digit())
        || minutes_to_wait(command, text, 0, words).is_some()
}

/// How long `command` waits from the moment `now`, if its text makes sense.
pub fn minutes_to_wait(
    command: GameCommand,
    text: &str,
    now: i64,
    words: &Vocabulary,
) -> Option<i64> {
    let terms = terms(text, words)?;
    if command != GameCommand::WaitUntil {
        return length(&terms);
    }
    let moments = times_of_day(&terms)?.map(|minute| next_moment(minute, now));
    Some(moments[0].min(moments[1]) - now)
}

/// The meanings of the words. A word such as "9pm" is two.
fn terms(text: &str, words: &Vocabulary) -> Option<Vec<TimeWord>> {
    let folded = phrase(text);
    let mut pieces = Vec::new();
    for word in folded.split(' ') {
        let (digits, letters) = word.split_at(
            word.find(|letter: char| !letter.is_ascii_digit())
                .unwrap_or(word.len()),
        );
        pieces.extend(
            [digits, letters]
                .into_iter()
                .filter(|piece| !piece.is_empty()),
        );
    }
    let mut terms = Vec::new();
    let mut rest = &pieces[..];
    while let Some(&first) = rest.first() {
        let known = (1..=LONGEST_PHRASE).rev().find_map(|length| {
            Some((
                *words.time_words.get(&*rest.get(..length)?.join(" "))?,
                length,
            ))
        });
        match (known, words.meaning(first), terms.last_mut()) {
            (Some((term, _)), ..) => terms.push(term),
            // "twenty five" is one number.
            (
                _,
                Some(FunctionWord::Number(units @ 1..=9)),
                Some(TimeWord::Number(tens @ (20 | 30 | 40 | 50))),
            ) => *tens += units,
            (_, Some(FunctionWord::Number(number)), _) => terms.push(TimeWord::Number(number)),
            _ if words.is_joint(first) => {}
            _ => terms.push(TimeWord::Number(first.parse::<u32>().ok()?.into())),
        }
        rest = &rest[known.map_or(1, |(_, length)| length)..];
    }
    Some(terms)
}

/// In minutes. A number alone is minutes.
fn length(terms: &[TimeWord]) -> Option<i64> {
    use TimeWord::{Half, Hours, Minutes, Number, Quarter};
    let (hours, rest) = match terms {
        [Number(hours), Hours, rest @ ..] => (*hours, rest),
        [Number(hours), Half, Hours] => (*hours, &terms[1..]),
        [Hours, rest @ ..] => (1, rest),
        [] => return None,
        _ => (0, terms),
    };
    let minutes = match rest {
        [] => 0,
        [Number(minutes)] | [Number(minutes), Minutes] => *minutes,
        [Half] | [Half, Hours] => 30,
        [Quarter] | [Quarter, Hours] => 15,
        [Minutes] => 1,
        _ => return None,
    };
    Some(hours * 60 + minutes)
}

/// The two minutes of the day that the terms may mean. They differ only if the terms leave open which half of the day it is.
fn times_of_day(terms: &[TimeWord]) -> Option<[i64; 2]> {
    use TimeWord::{
        Evening, Half, Midnight, Minutes, Morning, Noon, Number, OClock, Past, Quarter, To,
    };
    let (half_of_day, terms) = match terms {
        [rest @ .., Morning] => (Some(0), rest),
        [rest @ .., Evening] => (Some(DAY / 2), rest),
        _ => (None, terms),
    };
    let (offset, terms) = match terms {
        [Half, Past, rest @ ..] => (30, rest),
        [Quarter, Past, rest @ ..] => (15, rest),
        [Quarter, To, rest @ ..] => (-15, rest),
        [Number(minutes @ ..60), Past, rest @ ..]
        | [Number(minutes @ ..60), Minutes, Past, rest @ ..] => (*minutes, rest),
        [Number(minutes @ ..60), To, rest @ ..]
        | [Number(minutes @ ..60), Minutes, To, rest @ ..] => (-minutes, rest),
        _ => (0, terms),
    };
    let (hour, minute) = match *terms {
        [Noon] => return Some([DAY / 2 + offset; 2]),
        [Midnight] => return Some([offset; 2]),
        [Number(digits @ 100..)] => (digits / 100, digits % 100),
        [Number(hour)] | [Number(hour), OClock] => (hour, 0),
        [Number(hour), Number(minute)] => (hour, minute),
        _ => return None,
    };
    if minute >= 60 || hour * 60 + minute > DAY {
        return None;
    }
    let in_morning = hour % 12 * 60 + minute + offset;
    Some(match (hour, half_of_day) {
        (1..=12, Some(start)) => [start + in_morning; 2],
        (1..=12, None) => [in_morning, in_morning + DAY / 2],
        _ => [hour * 60 + minute + offset; 2],
    })
}
