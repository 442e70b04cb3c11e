//! Changes the replies in a transcript's text, and nothing else in it.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Transcript;
use super::format::{escaped, is_note};

/// `text`, from which `expected` was parsed, with the replies of `actual`. Every other line stays where it is.
pub fn amend(text: &str, expected: &Transcript, actual: &Transcript) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let mut amended: Vec<String> = Vec::new();
    for (index, (was, is)) in expected.exchanges.iter().zip(&actual.exchanges).enumerate() {
        let next = expected.exchanges.get(index + 1);
        let own = &lines[was.line - 1..next.map_or(lines.len(), |next| next.line - 1)];
        if was.reply == is.reply {
            amended.extend(own.iter().map(|line| line.to_string()));
            continue;
        }
        // A reply comes after its input. The opening comes after the notes at the top.
        let head = if was.input.is_some() {
            1
        } else {
            own.iter().take_while(|line| is_note(line)).count()
        };
        amended.extend(own[..head].iter().map(|line| line.to_string()));
        let reply: Vec<String> = is.reply.lines().map(escaped).collect();
        if !own[head..].iter().any(is_words) {
            amended.extend(reply);
            let following = own
                .get(head)
                .copied()
                .or(next.map(|next| lines[next.line - 1]));
            if following.is_some_and(|line| !line.trim().is_empty()) {
                amended.push(String::new());
            }
            amended.extend(own[head..].iter().map(|line| line.to_string()));
        } else {
            amended.extend(replace_reply(&own[head..], &reply));
        }
    }
    amended.into_iter().map(|line| line + "\n").collect()
}

fn is_words(line: &&str) -> bool {
    !is_note(line) && !line.trim().is_empty()
}

/// `lines` with `reply` in place of the reply among them. A note stays between the lines that it was between.
fn replace_reply(lines: &[&str], reply: &[String]) -> Vec<String> {
    let first = lines.iter().position(is_words).unwrap_or_default();
    let last = lines.iter().rposition(is_words).unwrap_or_default();
    let places: Vec<usize> = (first..=last)
        .filter(|&place| !is_note(lines[place]))
        .collect();
    let old: Vec<&str> = places
        .iter()
        .map(|&place| lines[place].trim_end())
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
        for &place in &places[removed.clone()] {
            results[place] = added.next().into_iter().collect();
        }
        match removed.end.checked_sub(1) {
            Some(previous) => results[places[previous]].extend(added),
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
