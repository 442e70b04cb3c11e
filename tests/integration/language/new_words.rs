//! A world that was written for the first release may use, as a name of its own, any word that the language has gained.
//!
//! Each world in `tests/fixtures/new_words/` uses `NEWWORD` as one sort of name. Its transcript holds what the first
//! release replies, whichever of the words stands there, and is never blessed.

use advent::{World, tools};

/// The keys, statement words, primitives, tags and messages that the first release lacks, or uses in fewer places.
const WORDS: &str = "
    kind kinds self copies part_of initial details one_of functions takes value replaces
    things rooms npcs doors contents all_in parts sides is where for to swap with try
    count any sum first pick list capitalised word pronoun dark
    time order turn one of bold italics width
    they them their themselves they_are they_have is_a_part only_a_detail
    in_words thousands_in_words hundreds_in_words tens_in_words units_in_words
    actor ordered day clock scenes subjects subject goal obeys schedule shows_held known knows between
    begin learn recall notes note by at during playing ended then while stays leaves minutes
    wait_for wait_until the_actor npc_takes time_of_day cancelled";

/// No release has let a script use these as a bare name.
const RESERVED: [&str; 2] = ["for", "to"];

/// Replays the world `name` with each word, but for those with which the first release could not play it.
#[track_caller]
fn plays_as_released(name: &str, except: &[&str]) {
    let path = format!(
        "{}/tests/fixtures/new_words/{name}",
        env!("CARGO_MANIFEST_DIR")
    );
    let text = std::fs::read_to_string(format!("{path}.toml")).unwrap();
    let transcript = std::fs::read(format!("{path}.transcript")).unwrap();
    for word in WORDS
        .split_whitespace()
        .filter(|word| !except.contains(word))
    {
        let world = World::from_text("test.toml", &text.replace("NEWWORD", word))
            .unwrap_or_else(|error| panic!("with `{word}`: {error}"));
        let report = tools::test(&world, transcript.clone()).unwrap();
        assert!(
            report.differences.is_empty() && report.fault.is_none(),
            "with `{word}`: {:?} {:?}",
            report.differences,
            report.fault
        );
    }
}

#[test]
fn as_the_id_of_an_item() {
    plays_as_released("item", &RESERVED);
    plays_as_released("counted", &RESERVED);
}

#[test]
fn as_the_id_of_a_room() {
    plays_as_released("room", &RESERVED);
}

#[test]
fn as_a_var() {
    plays_as_released("var", &RESERVED);
    plays_as_released("flag", &RESERVED);
}

#[test]
fn as_a_local_a_parameter_a_script_a_picture_a_question_and_an_ending() {
    plays_as_released("local", &RESERVED);
}

#[test]
fn as_a_prop() {
    plays_as_released("prop", &[]);
}

#[test]
fn as_a_verb() {
    plays_as_released("verb", &[]);
    plays_as_released("verb_value", &RESERVED);
}

#[test]
fn as_a_message() {
    // The first release has messages of these names, which plain text replaces.
    plays_as_released("message", &["contents", "is", "leaves"]);
    plays_as_released("message_with_value", &[]);
}
