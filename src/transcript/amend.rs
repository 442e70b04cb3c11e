//! Changes the replies in a transcript's text, and nothing else in it.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::exchange::{Exchange, escape_for};
use super::format::{Transcript, is_note};

/// `text`, from which `expected` was parsed, with the replies of `actual`. Every other line stays where it is.
pub fn amend(text: &str, expected: &Transcript, actual: &Transcript) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let mut amended: Vec<String> = Vec::new();
    for (index, (old, new)) in expected.exchanges.iter().zip(&actual.exchanges).enumerate() {
        let next = expected.exchanges.get(index + 1);
        let end = next.map_or(lines.len(), |next| next.line - 1);
        let own = &lines[old.line - 1..end];
        if old.reply == new.reply {
            amended.extend(own.iter().map(|line| line.to_string()));
        } else {
            amended.extend(amend_exchange(own, new, next.is_some()));
        }
    }
    amended.into_iter().map(|line| line + "\n").collect()
}

/// The `lines` of one exchange, with the reply of `actual`.
fn amend_exchange(lines: &[&str], actual: &Exchange, has_next: bool) -> Vec<String> {
    // A reply comes after its input. The opening comes after the notes at the top.
    let head_length = if actual.input.is_some() {
        1
    } else {
        lines.iter().take_while(|line| is_note(line)).count()
    };
    let (head, body) = lines.split_at(head_length);
    let reply: Vec<String> = actual
        .reply
        .lines()
        .map(|line| format!("{}{line}", escape_for(line)))
        .collect();
    let mut amended: Vec<String> = head.iter().map(|line| line.to_string()).collect();
    if body.iter().any(is_reply_text) {
        amended.extend(replace_reply(body, &reply));
        return amended;
    }
    // There was no reply, so the new one needs an empty line between it and whatever follows.
    amended.extend(reply);
    let needs_gap = match body.first() {
        Some(line) => !line.trim().is_empty(),
        None => has_next,
    };
    if needs_gap {
        amended.push(String::new());
    }
    amended.extend(body.iter().map(|line| line.to_string()));
    amended
}

fn is_reply_text(line: &&str) -> bool {
    !is_note(line) && !line.trim().is_empty()
}

/// `lines` with `reply` in place of the reply among them. A note stays between the lines that it was between.
fn replace_reply(lines: &[&str], reply: &[String]) -> Vec<String> {
    let first = lines.iter().position(is_reply_text).unwrap_or_default();
    let last = lines.iter().rposition(is_reply_text).unwrap_or_default();
    let reply_indices: Vec<usize> = (first..=last)
        .filter(|&index| !is_note(lines[index]))
        .collect();
    let old: Vec<&str> = reply_indices
        .iter()
        .map(|&index| lines[index].trim_end())
        .collect();
    let new: Vec<&str> = reply.iter().map(String::as_str).collect();

    // What each of `lines` becomes.
    let mut results: Vec<Vec<&str>> = lines.iter().map(|&line| vec![line]).collect();
    let mut before_first = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, removed, added) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        let mut added = new[added].iter().copied();
        for &index in &reply_indices[removed.clone()] {
            results[index] = added.next().into_iter().collect();
        }
        match removed.end.checked_sub(1) {
            Some(previous) => results[reply_indices[previous]].extend(added),
            None => before_first.extend(added),
        }
    }
    results.insert(first, before_first);
    results.into_iter().flatten().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_takes_any_replies_and_keeps_its_inputs_and_notes(
            lines in prop::collection::vec(r"|  |a|b|c |\\|\\> a|> go|>|% note|%x  |% wait 1|% seed 3", 0..14),
            replies in prop::collection::vec(r"((|a|b|c|> a|% b|\\)\n){0,5}", 15),
        ) {
            let text = lines.join("\n");
            let expected = Transcript::parse(&text).unwrap();
            let exchanges = expected.exchanges.iter().zip(&replies).map(|(was, reply)| was.answered(reply)).collect();
            let actual = Transcript { seed: expected.seed, exchanges };
            let amended = amend(&text, &expected, &actual);

            let replies_of = |of: &Transcript| of.exchanges.iter().map(|one| one.reply.clone()).collect::<Vec<_>>();
            prop_assert_eq!(replies_of(&Transcript::parse(&amended).unwrap()), replies_of(&actual));
            let frame = |text: &str| text.lines().filter(|line| line.starts_with(['>', '%'])).collect::<Vec<_>>().join("\n");
            prop_assert_eq!(frame(&amended), frame(&text));
        }
    }
}
