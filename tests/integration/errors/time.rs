//! Mistakes in the clock, times and scenes.

use super::rejection::rejects;

#[test]
fn a_clock_without_a_start() {
    rejects(
        r#"clock.minutes = 2"#,
        r#"
error: [clock] needs a `start`
 --> test.toml:1:1
  |
1 | clock.minutes = 2
  | ^^^^^
  |
  = help: give it a time, as in `start = "20:00"`"#,
    );
}

#[test]
fn a_time_that_is_none() {
    rejects(
        r#"clock.start = "8pm""#,
        r#"
error: `8pm` is not a time of day
 --> test.toml:1:15
  |
1 | clock.start = "8pm"
  |               ^^^^^
  |
  = help: write the hours from 0 to 23, and two digits of minutes: `9:05`, `21:30`"#,
    );
}

#[test]
fn a_time_as_a_number() {
    rejects(
        r#"clock.start = 8"#,
        r#"
error: expected text in quotes or a time such as 20:00, found a whole number
 --> test.toml:1:15
  |
1 | clock.start = 8
  |               ^"#,
    );
}

#[test]
fn a_time_in_a_script_that_is_none() {
    rejects(
        r#"clock.start = "20:00"
scripts.s = "if time > 9:75 { }""#,
        r#"
error: `9:75` is not a time of day
 --> test.toml:2:24
  |
2 | scripts.s = "if time > 9:75 { }"
  |                        ^^^^
  |
  = help: write the hours from 0 to 23, and two digits of minutes: `9:05`, `21:30`"#,
    );
}

#[test]
fn a_time_without_a_clock() {
    rejects(
        r#"events = [{ at = 22:00, say = "Bong." }]"#,
        r#"
error: this world has no `[clock]`
 --> test.toml:1:18
  |
1 | events = [{ at = 22:00, say = "Bong." }]
  |                  ^^^^^
  |
  = help: declare one:
          [clock]
          start = "20:00""#,
    );
}

#[test]
fn reading_the_time_without_a_clock() {
    rejects(
        r#"scripts.s = "if day > 1 { }""#,
        r#"
error: this world has no `[clock]`
 --> test.toml:1:17
  |
1 | scripts.s = "if day > 1 { }"
  |                 ^^^
  |
  = help: declare one:
          [clock]
          start = "20:00""#,
    );
}

#[test]
fn minutes_without_a_clock() {
    rejects(
        r#"verbs.search.minutes = 5"#,
        r#"
error: this world has no `[clock]`
 --> test.toml:1:24
  |
1 | verbs.search.minutes = 5
  |                        ^
  |
  = help: declare one:
          [clock]
          start = "20:00""#,
    );
}

#[test]
fn turning_the_clock_back() {
    rejects(
        r#"clock.start = "20:00"
scripts.s = "time -= 5""#,
        r#"
error: time never goes back
 --> test.toml:2:14
  |
2 | scripts.s = "time -= 5"
  |              ^^^^"#,
    );
}

#[test]
fn an_unknown_scene() {
    rejects(
        r#"scenes.storm = {}
rules = [{ on = "jump", during = "strom", say = "Wet." }]"#,
        r#"
error: there is no scene called `strom`
 --> test.toml:2:34
  |
2 | rules = [{ on = "jump", during = "strom", say = "Wet." }]
  |                                  ^^^^^^^
  |
  = help: did you mean `storm`?"#,
    );
}

#[test]
fn a_scene_as_a_condition() {
    rejects(
        r#"scenes.storm = {}
events = [{ when = "storm", say = "Wet." }]"#,
        r#"
error: `storm` is a scene, but one value is needed here
 --> test.toml:2:21
  |
2 | events = [{ when = "storm", say = "Wet." }]
  |                     ^^^^^
  |
  = help: read `storm.playing`, `storm.ended` or `storm.turns`"#,
    );
}

#[test]
fn setting_a_scene() {
    rejects(
        r#"scenes.storm = {}
scripts.s = "storm.playing = true""#,
        r#"
error: this cannot be changed by a script
 --> test.toml:2:14
  |
2 | scripts.s = "storm.playing = true"
  |              ^^^^^^^^^^^^^
  |
  = help: start a scene with `begin`, and stop it with `end`"#,
    );
}

#[test]
fn a_scene_that_lasts_no_turn() {
    rejects(
        r#"scenes.storm.lasts = 0"#,
        r#"
error: `lasts` must be at least 1
 --> test.toml:1:22
  |
1 | scenes.storm.lasts = 0
  |                      ^"#,
    );
}

#[test]
fn a_scene_that_repeats_and_has_no_cue() {
    rejects(
        r#"scenes.storm.repeats = true"#,
        r#"
error: a scene that `repeats` needs `begins`
 --> test.toml:1:8
  |
1 | scenes.storm.repeats = true
  |        ^^^^^"#,
    );
}
