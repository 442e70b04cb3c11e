use std::sync::LazyLock;

use super::*;
use crate::command::{Line, extent};
use crate::world::Access;

static WORLD: LazyLock<World> = LazyLock::new(|| {
    let source = "world = { title = \"Hall\", start = \"hall\" }\nrooms.hall = {}";
    crate::compile::compile("test.toml", source.into(), &mut |_| Err(String::new())).unwrap()
});

const NONE: [&str; 0] = [];

/// A pattern in which a slot is written as its role in capitals, and synonyms are divided by `/`.
fn elements(pattern: &str) -> Vec<Element> {
    let element = |word: &str| {
        let is_named = |role: &Role| format!("{role:?}").to_uppercase() == word;
        match Role::ALL.into_iter().find(is_named) {
            Some(role) => Element::Slot(role, Access::Reach),
            None => Element::Word(word.split('/').map(Box::from).collect()),
        }
    };
    pattern.split(' ').map(element).collect()
}

/// Each fit, as the text of its slots in brackets, and then `…` if it is unfinished.
fn fits(pattern: &str, text: &str) -> Vec<String> {
    let elements = elements(pattern);
    let line = Line::new(text, &WORLD.words);
    let draw = |fit: &Fit| {
        let slots = Role::ALL.map(|role| fit.slot(role, &line.tokens));
        let filled = slots.into_iter().filter(|slot| !slot.is_empty());
        let mut drawn: String = filled
            .map(|slot| format!("[{}]", &text[extent(slot)]))
            .collect();
        if !fit.is_whole(&elements) {
            drawn.push('…');
        }
        drawn
    };
    let mut matcher = Matcher::new(&line.tokens, &WORLD.words);
    matcher.fits(&elements).iter().map(draw).collect()
}

#[test]
fn a_word_matches_any_of_its_synonyms_but_not_quoted_text() {
    assert_eq!(fits("take/get NOUN", "GET lamp"), ["[lamp]"]);
    assert_eq!(fits("take/get NOUN", "drop lamp"), NONE);
    assert_eq!(fits("take/get NOUN", "\"take\" lamp"), NONE);
}

#[test]
fn a_fit_takes_every_token() {
    assert_eq!(fits("jump", "jump"), [""]);
    assert_eq!(fits("jump", "jump high"), NONE);
    assert_eq!(fits("take NOUN", "take the lamp, key"), ["[the lamp, key]"]);
}

#[test]
fn every_division_is_found_with_the_shortest_first_slot_first() {
    assert_eq!(
        fits("put NOUN in SECOND", "put ship in bottle in box"),
        [
            "[ship][bottle in box]",
            "[ship in bottle][box]",
            "[ship in bottle in box]…"
        ]
    );
}

#[test]
fn a_command_can_stop_short_of_a_slot() {
    assert_eq!(fits("put NOUN in SECOND", "put"), ["…"]);
    assert_eq!(
        fits("put NOUN in SECOND", "put key in"),
        ["[key]…", "[key in]…"]
    );
}

#[test]
fn an_unfinished_fit_must_have_a_word_and_lack_a_slot() {
    assert_eq!(fits("pick NOUN up", "pick lamp"), NONE);
    assert_eq!(fits("NOUN hit SECOND", "lamp"), NONE);
}

#[test]
fn a_direction_is_one_or_two_words() {
    assert_eq!(fits("go DIRECTION", "go n"), ["[n]"]);
    assert_eq!(fits("go DIRECTION", "go north east"), ["[north east]"]);
    assert_eq!(fits("go DIRECTION", "go lamp"), NONE);
}

#[test]
fn a_number_is_one_token_in_digits_or_words() {
    assert_eq!(fits("dial NUMBER", "dial -12"), ["[-12]"]);
    assert_eq!(fits("dial NUMBER", "dial three"), ["[three]"]);
    assert_eq!(fits("dial NUMBER", "dial 1 2"), NONE);
    assert_eq!(fits("dial NUMBER", "dial lamp"), NONE);
}

#[test]
fn one_short_run_of_articles_or_punctuation_is_skipped_inside_a_command() {
    assert_eq!(fits("go to DIRECTION", "go, to the north"), ["[north]"]);
    assert_eq!(fits("go DIRECTION", "the go north"), NONE);
    assert_eq!(fits("go DIRECTION", "go, the north"), NONE);
    assert_eq!(fits("go DIRECTION", "go the"), NONE);
    let with_articles = |count| format!("go {}north", "the ".repeat(count));
    assert_eq!(
        fits("go DIRECTION", &with_articles(MOST_SKIPPED)),
        ["[north]"]
    );
    assert_eq!(fits("go DIRECTION", &with_articles(MOST_SKIPPED + 1)), NONE);
}

#[test]
fn a_noun_phrase_has_a_longest_length_and_closing_text_has_none() {
    let with_words = |count| format!("say{}", " ho".repeat(count));
    assert_eq!(fits("say NOUN", &with_words(LONGEST_PHRASE)).len(), 1);
    assert_eq!(fits("say NOUN", &with_words(LONGEST_PHRASE + 1)), NONE);
    assert_eq!(fits("say TEXT", &with_words(LONGEST_PHRASE + 1)).len(), 1);
}

#[test]
fn the_search_stops_when_it_has_enough_fits() {
    let text = format!("give{}", " ho".repeat(200));
    let found = fits("give NOUN SECOND", &text);
    let whole = found.iter().filter(|fit| !fit.ends_with('…'));
    assert_eq!(whole.count(), MOST_FITS);
}

#[test]
fn the_furthest_token_is_kept_from_one_pattern_to_the_next() {
    let line = Line::new("look up sharply now", &WORLD.words);
    let mut matcher = Matcher::new(&line.tokens, &WORLD.words);
    assert!(matcher.fits(&elements("look up")).is_empty());
    assert!(matcher.fits(&elements("look")).is_empty());
    assert_eq!(matcher.furthest(), 2);
}

#[test]
fn the_first_whole_fit_passes_over_unfinished_ones() {
    let verb = |text| {
        let line = Line::new(text, &WORLD.words);
        let found = Matcher::new(&line.tokens, &WORLD.words).first_whole_fit(&WORLD.grammar);
        found.map(|(pattern, _)| pattern.verb)
    };
    let jobs = &WORLD.grammar.jobs;
    assert_eq!(verb("look"), Some(jobs.look));
    assert_eq!(verb("look at lamp"), Some(jobs.examine));
    assert_eq!(verb("north"), Some(jobs.go));
    assert_eq!(verb("take"), None);
    assert_eq!(verb(""), None);
}
