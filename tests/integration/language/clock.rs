//! The story's clock, `at`, and waiting.

use crate::common::{Play, play};

fn evening(more: &str) -> Play {
    play(&format!(
        "clock = {{ start = 20:00, minutes = 2 }}\nrooms.hall.exits.north = 'study'\nrooms.study.exits.south = 'hall'\n{more}"
    ))
}

#[test]
fn a_turn_takes_the_clocks_minutes_or_its_verbs() {
    let mut game =
        evening("verbs = { search.minutes = 15, look.minutes = 0 }\nitems.desk.in = 'hall'");
    game.does("time", "It is 8:00 pm.")
        .after(&["z", "look", "search desk"])
        .does("what time is it", "It is 8:17 pm.");
    assert_eq!(game.game.view().status(), "Hall | 8:17 pm");
    let clock = game.game.view().clock().unwrap();
    assert_eq!(
        (clock.minute, clock.day, &*clock.text),
        (20 * 60 + 17, 1, "8:17 pm")
    );
}

#[test]
fn a_world_without_a_clock_has_none_of_its_verbs() {
    play("rooms.hall = {}")
        .misreads("time", "I don't know the verb \"time\".")
        .does("wait until 9", "Time passes.");
}

#[test]
fn time_wraps_at_midnight_and_never_goes_back() {
    let script = "say '{time} {time + 0} {day} {between(19:00, 21:00)} {between(22:00, 1:00)} {between(19:00, 20:00)}'";
    let rules = format!(
        r#"rules = [
          {{ on = "jump", do = "{script}" }},
          {{ on = "sleep", do = "time += 4:26; time += -30" }},
          {{ on = "pray", do = "time = 0:15" }},
        ]"#
    );
    evening(&rules)
        .does("jump", "8:00 pm 1200 1 true false false")
        .after(&["sleep"])
        .does("jump", "12:30 am 30 2 false true false")
        .after(&["pray"])
        .does("time", "It is 12:17 am, on day 3.");
}

#[test]
fn an_event_fires_as_the_clock_reaches_or_passes_its_time_each_day() {
    let events = r#"events = [{ at = "20:00", say = "Eight." }, { at = 20:03, say = "Three past." }, { at = 20:04, say = "Four past." }]"#;
    evening(events)
        .does("z", "Time passes.")
        .does("z", "Time passes.\nThree past.\nFour past.")
        .does("z", "Time passes.")
        .does(
            "wait 24 hours",
            "Time passes.\nEight.\nThree past.\nFour past.\nIt is 8:06 pm, on day 2.",
        );
}

#[test]
fn a_time_that_an_event_jumps_over_is_not_lost_even_across_a_save() {
    let events = r#"events = [{ at = "20:30", say = "Half past." }, { once = true, do = "time += 60" }, { at = "20:30", say = "Again." }]"#;
    let mut game = evening(events);
    let save = game.does("z", "Time passes.\nAgain.").game.save();
    let mut restored = evening(events);
    restored.game.restore(&save).unwrap();
    for game in [&mut game, &mut restored] {
        game.does("z", "Time passes.\nHalf past.")
            .does("z", "Time passes.");
    }
}

#[test]
fn time_passes_in_order() {
    evening(
        r#"
        npcs.cat = { in = "hall", schedule = [{ say = "Cat at {time}." }] }
        scenes.rain = { begins = "true", on_begin = 'say "Scene."' }
        events = [{ say = "Event." }]
        "#,
    )
    .does("z", "Time passes.\nCat at 8:02 pm.\nScene.\nEvent.");
}

#[test]
fn waiting_is_understood_as_people_type_it() {
    for (line, time) in [
        ("wait 10 minutes", "8:10 pm"),
        ("wait for 5 mins", "8:06 pm"),
        ("wait 10", "8:10 pm"),
        ("wait twenty minutes", "8:20 pm"),
        ("wait forty five minutes", "8:46 pm"),
        ("wait an hour", "9:00 pm"),
        ("wait half an hour", "8:30 pm"),
        ("wait an hour and a half", "9:30 pm"),
        ("wait 1 hour and 20 minutes", "9:20 pm"),
        ("wait 99999 hours", "8:00 pm, on day 2"),
        ("wait until 9", "9:00 pm"),
        ("wait until 7", "7:00 am, on day 2"),
        ("wait until 9:30", "9:30 pm"),
        ("wait till 9.30", "9:30 pm"),
        ("wait until 21:30", "9:30 pm"),
        ("wait until 9am", "9:00 am, on day 2"),
        ("wait until 9:30 p.m.", "9:30 pm"),
        ("wait until nine o'clock", "9:00 pm"),
        ("wait until nine thirty", "9:30 pm"),
        ("wait until half past eight", "8:30 pm"),
        ("wait until ten to nine", "8:50 pm"),
        ("wait until noon", "12:00 pm, on day 2"),
    ] {
        evening("").does(line, &format!("Time passes.\nIt is {time}."));
    }
    evening("")
        .refuses("wait until 8", "It is 8:00 pm.")
        .misreads("wait until 25", "Give a time, as in \"wait until 9:30\".")
        .misreads(
            "wait 3 fortnights",
            "Say how long, as in \"wait 10 minutes\".",
        )
        .does("wait for the bus", "Time passes.");
}

#[test]
fn a_wait_is_whole_turns_and_one_step_of_undo() {
    let mut game = evening("");
    game.after(&["z", "wait 10 minutes"])
        .does("again", "Time passes.\nIt is 8:22 pm.");
    assert_eq!(game.game.view().turns(), 11);
    game.after(&["undo"])
        .does("time", "It is 8:12 pm.")
        .after(&["undo"])
        .does("time", "It is 8:02 pm.");
}

#[test]
fn a_wait_stops_for_a_person_a_question_or_the_end() {
    let more = r#"
        npcs.cat = { in = "study", schedule = [{ at = "20:10", go = "hall" }, { at = "20:20", go = "study" }] }
        questions.tea = { say = "Tea?", choices = [{ words = "yes", say = "Good." }] }
        events = [{ at = "20:30", do = "ask tea" }, { at = "20:40", do = "lose" }]
    "#;
    let mut game = evening(more);
    game.does(
        "wait until 10",
        "Time passes.\nThe cat arrives from the north.\nIt is 8:10 pm.",
    )
    .does(
        "wait until 10",
        "Time passes.\nThe cat goes north.\nIt is 8:20 pm.",
    )
    .asks("wait until 10", "Time passes.\nIt is 8:30 pm.\nTea?")
    .after(&["wait until 10"]);
    assert_eq!(game.game.view().clock().unwrap().text, "8:40 pm");
}
