//! Scenes, and `during`.

use crate::common::{Play, play};

fn with_storm(keys: &str) -> Play {
    play(&format!(
        r#"
        clock.start = "20:00"
        rooms.hall = {{}}
        items.storm.in = "hall"
        vars.windy = false
        verbs.peek = {{ patterns = "peek", free = true }}
        messages.waited = ""
        rules = [
          {{ on = "jump", do = "begin storm" }},
          {{ on = "pray", do = "end storm" }},
          {{ on = "sing", do = "windy = not windy" }},
          {{ on = "listen", during = "storm", say = "Thunder." }},
          {{ on = "peek", say = "{{storm.playing}} {{storm.ended}} {{storm.turns}}" }},
        ]
        [scenes.storm]
        on_begin = 'say "Rain."'
        on_end = 'say "Calm."'
        {keys}
        "#
    ))
}

/// The reply to each command, on one line.
fn replies(keys: &str, commands: &str) -> String {
    let mut game = with_storm(keys);
    let reply = |command| game.game.step(command).text().replace('\n', " ");
    commands.split(' ').map(reply).collect::<Vec<_>>().join("|")
}

#[test]
fn beats_come_one_a_turn_after_the_turn_of_beginning() {
    let beats = "beats = ['One.', { say = 'Two.', do = 'windy = true' }]";
    assert_eq!(
        replies(&format!("begins = 20:02\n{beats}"), "z z z z z"),
        "|Rain.|One.|Two. Calm.|"
    );
    assert_eq!(replies(beats, "z jump z z z"), "|Rain.|One.|Two. Calm.|");
}

#[test]
fn a_scene_that_an_event_or_a_later_scene_begins_has_its_first_beat_in_the_next_turn() {
    let later = "[scenes.later]\nbegins = 'true'\non_begin = 'begin storm'";
    for starter in ["[[events]]\nonce = true\ndo = 'begin storm'", later] {
        assert_eq!(
            replies(&format!("beats = ['One.']\n{starter}"), "z z"),
            "Rain.|One. Calm."
        );
    }
}

#[test]
fn it_ends_by_its_length_its_time_or_its_condition() {
    assert_eq!(
        replies("lasts = 2\nbeats = ['One.']", "jump z z"),
        "Rain.|One.|Calm."
    );
    assert_eq!(
        replies("ends = '20:03'\nbeats = ['One.']", "jump z z"),
        "Rain.|One.|Calm."
    );
    assert_eq!(replies("ends = 'windy'", "jump z sing"), "Rain.||Calm.");
    assert_eq!(replies("ends = '20:01'", "z jump z"), "|Rain.|");
}

#[test]
fn it_plays_once_unless_it_repeats_and_its_condition_comes_true_anew() {
    let keys = "begins = 'windy'\nlasts = 1";
    assert_eq!(replies(keys, "sing z z sing sing"), "Rain.|Calm.|||");
    assert_eq!(
        replies(&format!("{keys}\nrepeats = true"), "sing z z sing sing"),
        "Rain.|Calm.|||Rain."
    );
}

#[test]
fn begin_restarts_it_and_end_stops_it() {
    assert_eq!(
        replies("lasts = 2", "pray jump z jump z z"),
        "|Rain.||Rain.||Calm."
    );
    assert_eq!(replies("lasts = 2", "jump pray z z"), "Rain.|Calm.||");
}

#[test]
fn scripts_read_it_and_during_tests_it() {
    assert_eq!(
        replies("lasts = 2", "peek jump peek listen peek z peek listen"),
        "false false 0|Rain.|true false 0|Thunder.|true false 1|Calm.|false true 2|You hear nothing unexpected."
    );
}

#[test]
fn a_scene_that_is_begun_out_of_sight_is_told() {
    play(
        r#"
        rooms = { hall = {}, cellar = {} }
        npcs.imp = { in = "cellar", schedule = [{ say = "Unseen.", do = "begin fire" }] }
        scenes.fire.on_begin = 'say "Smoke."'
        "#,
    )
    .does("z", "Time passes.\nSmoke.");
}
