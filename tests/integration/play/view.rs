//! What a front end is shown between turns, and what is kept from it.

use advent::Event;

use crate::common::{Play, play};

const HOUSE: &str = r#"
    rooms.hall.exits.down = "crypt"
    rooms.crypt = { dark = true, exits.up = "hall" }
    items.niche = { in = "hall", description = "One brick is loose." }
    items.brick = { in = "hall", scenery = true, description = "It wobbles." }
    verbs.plugh.patterns = ["plugh"]
    rules = [{ on = "plugh", do = 'win "Away." as magic' }]
    [npcs.guard]
    in = "hall"
    topics = [{ words = ["weather"], say = "Wet." }]
"#;

/// Whether any of the things, the commands and the completions has `word` in it. They must agree.
#[track_caller]
fn shows(play: &Play, word: &str) -> bool {
    let view = play.game.view();
    let is_thing = view.things().iter().any(|thing| thing.name == word);
    let is_command = view.commands().iter().any(|line| line.contains(word));
    let is_completion = view.completions().nouns.iter().any(|noun| noun == word);
    assert_eq!([is_thing; 2], [is_command, is_completion], "{word}");
    is_thing
}

#[test]
fn scenery_is_a_secret_until_the_story_names_it() {
    let mut play = play(HOUSE);
    assert!(shows(&play, "niche") && !shows(&play, "brick"));
    assert!(!play.game.step("x all").text().contains("wobbles"));
    let mut play = crate::common::play(HOUSE);
    let reply = play.game.step("x niche");
    let is_mention = |event: &Event| matches!(event, Event::Mention { id, .. } if id == "brick");
    assert!(reply.events().iter().any(is_mention));
    assert!(shows(&play, "brick"));
}

#[test]
fn knowledge_is_saved_undone_and_restarted_with_the_game() {
    let mut first = play(HOUSE);
    first.game.step("x niche");
    let mut second = play(HOUSE);
    second.game.restore(&first.game.save()).unwrap();
    assert!(shows(&second, "brick"));
    first.game.step("undo");
    assert!(!shows(&first, "brick"));
    second.game.step("restart");
    assert!(!shows(&second, "brick"));
}

#[test]
fn a_magic_word_is_not_offered() {
    let mut play = play(HOUSE);
    assert!(!play.game.commands().contains(&"plugh".to_string()));
    play.game.step("plugh");
    assert_eq!(play.game.view().ending_id(), Some("magic"));
}

#[test]
fn topics_are_offered_once_they_have_been_listed_even_after_a_restore() {
    let offers_weather = |play: &mut Play| {
        play.game
            .commands()
            .iter()
            .any(|line| line.contains("weather"))
    };
    let mut first = play(HOUSE);
    assert!(!offers_weather(&mut first));
    let reply = first.game.step("talk to guard");
    let is_choice = |event: &Event| matches!(event, Event::Choice { number: 1, .. });
    assert!(reply.events().iter().any(is_choice));
    let mut second = play(HOUSE);
    second.game.restore(&first.game.save()).unwrap();
    assert!(offers_weather(&mut second));
}

#[test]
fn a_room_that_was_only_ever_dark_is_unnamed_on_the_map() {
    let mut play = play(HOUSE);
    play.game.step("down");
    assert!(!play.game.step("map").text().contains("CRYPT"));
    play.game.step("up");
    let map = play.game.view().map().unwrap();
    let names: Vec<&str> = map.rooms.iter().map(|room| room.name.as_str()).collect();
    assert_eq!(names, ["hall", "Darkness"]);
}

#[test]
fn a_worlds_verb_can_ask_to_be_offered() {
    let world = |key: &str| {
        format!(
            r#"rooms.hall = {{}}
            items.bell.in = "hall"
            [verbs.toll]
            patterns = ["toll {{thing}}"]
            default = "Not now."
            {key}"#
        )
    };
    let toll = "toll bell".to_string();
    assert!(!play(&world("")).game.commands().contains(&toll));
    assert!(play(&world("offered = 5")).game.commands().contains(&toll));
}

#[test]
fn undo_is_possible_only_with_a_turn_to_take_back() {
    let mut play = play(HOUSE);
    assert!(!play.game.view().can_undo());
    play.game.step("wait");
    assert!(play.game.view().can_undo());
    play.game.restore(&play.game.save()).unwrap();
    assert!(!play.game.view().can_undo());
}
