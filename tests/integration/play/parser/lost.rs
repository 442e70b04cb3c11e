//! A player who is lost gets help.

use super::*;

const HALL: &str =
    "rooms = { hall.exits = { north = 'hall', east = 'hall' } }\nitems.lamp.in = 'hall'\n";

#[track_caller]
fn all_say(lines: &[&str], words: &str) {
    for line in lines {
        let reply = play(HALL).game.step(line).text();
        assert!(reply.contains(words), "{line}: {reply}");
    }
}

#[test]
fn a_plea_shows_the_help() {
    let pleas = [
        "i'm stuck",
        "I am so confused",
        "what am I supposed to do",
        "how do I win?",
        "what should I do next",
        "I don't know what to do",
        "what's the goal",
        "I give up",
        "help me out here",
        "I need help",
    ];
    all_say(&pleas, "Type short commands");
    play(HALL).misreads("take the stuck drawer", "You see no \"stuck drawer\" here.");
}

#[test]
fn other_questions_get_an_answer_or_a_pointer() {
    all_say(
        &["who am i", "What do I look like?"],
        "You look much as you always do.",
    );
    all_say(
        &["how much is the lamp", "what does the lamp cost"],
        "try to buy it.",
    );
    all_say(&["why is it dark", "is anyone here"], "Type \"help\"");
}

#[test]
fn left_and_right_get_a_word_about_the_compass() {
    let lines = [
        "left",
        "forward",
        "go straight ahead",
        "turn right",
        "walk to the left",
        "look right",
    ];
    all_say(&lines, "by the compass");
    all_say(&["left"], "Exits: north and east.");
}

#[test]
fn exit_and_a_shells_commands_point_to_quit() {
    all_say(
        &[
            "exit",
            "ls -la",
            "cd ..",
            "clear",
            "logout",
            "stop playing",
            "sudo make me win",
        ],
        "type \"quit\"",
    );
}

#[test]
fn an_authors_command_says_what_it_needs() {
    all_say(&["/jump hall", "/show", "/help"], "--watch");
}

#[test]
fn help_names_hint_where_there_is_one() {
    assert!(!play(HALL).after(&["help"]).said.contains("hint"));
    for hints in [
        "rules = [{ on = 'hint', say = 'Look up.' }]",
        "verbs.nudge = { patterns = 'hint', default = 'Up.' }",
    ] {
        let said = play(&format!("{HALL}{hints}"))
            .after(&["i'm stuck"])
            .said
            .clone();
        assert!(said.ends_with("If you are stuck, type \"hint\"."), "{said}");
    }
}

#[test]
fn a_question_goes_to_the_one_who_can_answer_it() {
    play(&format!("{HALL}npcs.clerk = {{ in = 'hall', topics = [{{ words = ['lamp', 'sell'], say = 'Tuppence.', label = '' }}] }}"))
        .does("how much is the lamp?", "Tuppence.")
        .does("what do you sell", "Tuppence.");
}
