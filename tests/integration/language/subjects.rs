//! Subjects, what the player knows, and topics and rules about those.

use crate::common::{Play, play};

fn inquiry(more: &str) -> Play {
    play(&format!(
        r#"
        rooms.hall.exits.north = "cellar"
        rooms.cellar.exits.south = "hall"
        items.phial = {{ in = "cellar", words = "bottle" }}
        subjects.debt = {{ name = "the debt", words = ["loan", "money"], note = "He owed {{debt.pounds}} pounds.", props.pounds = 40 }}
        subjects.weather = {{ known = true }}
        verbs.ponder.patterns = "mull over {{known}}"
        {more}
        [npcs.crake]
        name = "Crake"
        in = "hall"
        topics = [
          {{ about = "debt", say = "A trifle." }},
          {{ about = "phial", say = "He goes grey.", do = "learn debt" }},
          {{ about = "cellar", say = "Damp." }},
          {{ about = "weather", say = "Fine." }},
          {{ words = "old will", say = "The old one." }},
        ]
        "#
    ))
}

#[test]
fn a_topic_about_something_opens_once_that_is_known() {
    inquiry("")
        .does("talk to crake", "You can ask Crake about these, by number:\n1. weather\n2. old will")
        .refuses("ask crake about the bottle", "Crake has nothing to say about that.")
        .after(&["n", "s"])
        .refuses("ask crake about money", "Crake has nothing to say about that.")
        .does("ask crake about the bottle", "He goes grey.")
        .does("ask crake about his loans", "A trifle.")
        .does("ask crake about cellar", "Damp.")
        .does("talk to crake", "You can ask Crake about these, by number:\n1. the debt\n2. the phial\n3. the cellar\n4. weather\n5. old will");
}

#[test]
fn notes_lists_what_is_known_and_takes_no_turn() {
    let mut game = inquiry("rules = [{ on = 'jump', do = 'learn debt' }]");
    game.does("notes", "You have learnt nothing worth noting yet.")
        .after(&["jump"])
        .does("notes", "So far you know this:\n- He owed 40 pounds.");
    assert_eq!(game.game.view().turns(), 1);
    game.after(&["undo"])
        .does("notes", "You have learnt nothing worth noting yet.");
}

#[test]
fn knows_covers_things_rooms_and_subjects() {
    let rules = r#"rules = [
        { on = "think", say = "{knows(phial)} {knows(cellar)} {knows(debt)} {list(s in subjects where knows(s))}" },
        { on = "jump", do = "learn phial; learn cellar" },
    ]"#;
    inquiry(rules)
        .does("think", "false false false weather")
        .after(&["n", "s"])
        .does("think", "true true false weather");
    inquiry(rules)
        .after(&["jump"])
        .does("think", "true true false weather");
}

#[test]
fn a_thing_is_known_even_if_it_is_carried_off_in_the_turn_that_it_is_seen() {
    let thief = "npcs.thief = { in = 'cellar', schedule = [{ do = 'try take phial' }] }";
    inquiry(thief)
        .after(&["n", "s"])
        .does("ask crake about phial", "He goes grey.");
}

#[test]
fn the_slot_known_takes_whatever_the_player_knows() {
    let rules = r#"rules = [
        { on = "ponder debt", say = "Forty pounds." },
        { on = "ponder cellar", say = "Damp." },
        { on = "ponder", say = "You think of {the noun}." },
        { on = "jump", do = "learn debt" },
    ]"#;
    inquiry(rules)
        .misreads("mull over the loan", "You know nothing of \"loan\".")
        .misreads("mull over phial", "You know nothing of \"phial\".")
        .after(&["n", "s", "jump"])
        .does("mull over the loan", "Forty pounds.")
        .does("mull over cellar", "Damp.")
        .does("mull over bottle", "You think of the phial.")
        .does("mull over crake", "You think of Crake.");
}

#[test]
fn a_subject_in_a_rule_matches_any_of_its_words() {
    let mut game = inquiry("rules = [{ on = ['ask crake debt', 'say debt'], say = 'Ruled.' }]");
    for line in [
        "ask crake about the debt",
        "ask crake about that large loan",
        "say money",
    ] {
        game.does(line, "Ruled.");
    }
    game.does("ask crake about weather", "Fine.");
}

#[test]
fn a_rule_on_a_topic_matches_as_the_topic_does_and_yields_to_a_closer_one() {
    let rules = r#"rules = [
        { on = "ask crake will", say = "Which will?" },
        { on = "ask crake new will", say = "The new one." },
        { on = "say sesame", say = "It opens." },
    ]"#;
    inquiry(rules)
        .does("ask crake about the famous will", "Which will?")
        .does("tell crake about her will", "Which will?")
        .does("ask crake about the new will", "The new one.")
        .does("ask crake about the brand new will", "The new one.")
        .does("ask crake about the old will", "The old one.")
        .refuses("say barley sesame", "Nobody answers.");
}
