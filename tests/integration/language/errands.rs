//! Goals, schedules and following.

use crate::common::{Play, play};

/// From the hall, the vault is two steps away through a door, and three by the yard.
const HOUSE: &str = r#"
    clock = { start = "20:00", minutes = 1 }
    vars = { flooded = false, rung = false }
    rooms.hall.exits = { north = "study", east = { to = "yard", when = "not flooded" } }
    rooms.study.exits = { south = "hall", north = "vault" }
    rooms.yard.exits = { west = "hall", north = "shed" }
    rooms.shed.exits = { south = "yard", west = "vault" }
    rooms.vault.exits = { south = "study", east = "shed" }
    doors.grille = { between = ["study", "vault"], locked = true, key = "key" }
    items.key.in = "hall"
    verbs.ring_bell.patterns = "ding"
    rules = [
      { on = "jump", do = "tibbs.goal = vault" },
      { on = "sing", do = "move key to tibbs" },
      { on = "swim", do = "flooded = not flooded" },
      { on = "pray", do = "grille.locked = false" },
      { on = "ring_bell", do = "rung = not rung" },
      { on = "sleep", do = "time += 1440" },
      { on = "think", say = "{tibbs.goal}" },
    ]
    [npcs.tibbs]
    name = "Tibbs"
    in = "hall"
    pronoun = "him"
"#;

fn house(tibbs: &str) -> Play {
    play(&format!("{HOUSE}{tibbs}"))
}

/// Where Tibbs is after each command.
fn track(game: &mut Play, commands: &str) -> String {
    let place = |command| {
        game.after(&[command])
            .place_of("tibbs")
            .unwrap_or("hall".into())
    };
    commands.split(' ').map(place).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_goal_is_reached_by_the_shortest_way_that_can_be_opened() {
    assert_eq!(track(&mut house(""), "jump z z z"), "yard shed vault vault");
    assert_eq!(
        track(&mut house(""), "sing jump z z"),
        "hall study vault vault"
    );
}

#[test]
fn a_goal_is_nowhere_again_on_arrival() {
    house("")
        .does("jump", "Tibbs goes east.")
        .does("think", "vault")
        .after(&["z"])
        .does("think", "");
}

#[test]
fn he_unlocks_and_opens_a_door_on_the_way() {
    house("").after(&["sing", "jump"]).does("n", "Study\nTibbs is here.\nTibbs unlocks the grille.\nTibbs opens the grille.\nTibbs goes north.");
}

#[test]
fn with_no_way_he_waits_until_there_is_one() {
    assert_eq!(
        track(&mut house(""), "swim jump z swim z"),
        "hall hall hall yard shed"
    );
    assert_eq!(
        track(&mut house(""), "swim jump z pray z"),
        "hall hall hall study vault"
    );
}

#[test]
fn a_goal_can_be_a_person() {
    let mut game =
        house("schedule = [{ when = 'here == shed', go = 'player', say = 'He pants.' }]");
    game.after(&["e", "n"])
        .does("z", "Time passes.\nTibbs arrives from the south.")
        .does("z", "Time passes.\nHe pants.");
}

#[test]
fn a_step_waits_walks_and_then_acts() {
    let mut game = house(
        "schedule = [{ at = 20:02, do = 'try take key' }, { go = 'study' }, { when = 'rung', go = 'hall', say = 'He coughs.' }]",
    );
    game.does("z", "Time passes.")
        .does("z", "Time passes.\nTibbs takes the key.")
        .does("z", "Time passes.\nTibbs goes north.")
        .after(&["z", "z", "z"])
        .does("ding", "Tibbs arrives from the north.")
        .does("ding", "He coughs.")
        .does("ding", "");
}

#[test]
fn a_refusal_in_a_step_does_not_stop_it() {
    house("schedule = [{ do = 'try eat key; say \"He sighs.\"' }, { do = 'refuse \"No.\"' }, { say = 'He stands.' }]")
        .does("z", "Time passes.\nHe sighs.")
        .does("z", "Time passes.")
        .does("z", "Time passes.\nHe stands.");
}

#[test]
fn a_later_step_whose_time_has_come_abandons_those_before() {
    let mut game = house(
        "schedule = [{ go = 'vault', do = 'lose' }, { when = 'false' }, { at = '20:03', go = 'study' }]",
    );
    assert_eq!(
        track(&mut game, "z z z z z z"),
        "yard shed yard hall study study"
    );
    assert_eq!(game.game.ending(), None);
}

#[test]
fn a_goal_only_interrupts_a_schedule_and_an_order_takes_up_a_turn() {
    let mut game = house("obeys = true\nschedule = [{ at = '20:02', go = 'study' }]");
    assert_eq!(
        track(&mut game, "jump z z z z z z"),
        "yard shed vault shed yard hall study"
    );
    house("obeys = true\nschedule = [{ go = 'study' }]")
        .does("tibbs, take key", "Tibbs takes the key.")
        .does("z", "Time passes.\nTibbs goes north.");
}

#[test]
fn a_schedule_that_repeats_means_the_next_days_times() {
    let mut game = house(
        "schedule_repeats = true\nschedule = [{ at = '8:00', say = 'Morning.' }, { at = '19:00', say = 'Evening.' }, { at = '20:02', say = 'Night.' }]",
    );
    game.does("z", "Time passes.\nEvening.")
        .does("z", "Time passes.\nNight.")
        .does("z", "Time passes.");
    game.does(
        "wait until 19:00",
        "Time passes.\nMorning.\nEvening.\nIt is 7:00 pm, on day 2.",
    )
    .does("sleep", "Evening.");
}

#[test]
fn times_run_on_past_midnight() {
    let mut game =
        house("schedule = [{ at = '23:00', say = 'Late.' }, { at = '1:00', say = 'Later.' }]");
    game.does(
        "wait until midnight",
        "Time passes.\nLate.\nIt is 12:00 am, on day 2.",
    )
    .does(
        "wait 1 hour",
        "Time passes.\nLater.\nIt is 1:00 am, on day 2.",
    );
    house("schedule = [{ at = '1:00', say = 'Later.' }]").does("z", "Time passes.");
}

#[test]
fn follow_goes_his_way_just_after_he_has_left() {
    house("")
        .after(&["x tibbs", "jump"])
        .does("follow tibbs", "Yard\nTibbs is here.\nTibbs goes north.")
        .does("follow him", "Shed\nTibbs is here.\nTibbs goes west.")
        .does("undo", "[Undone.]\n\nYard")
        .does("follow", "Shed\nTibbs is here.\nTibbs goes west.")
        .after(&["z"])
        .misreads("follow tibbs", "Tibbs is not here.");
}

#[test]
fn a_turn_that_takes_no_minutes_leaves_a_trail_fresh() {
    let mut game = play(
        r#"
        clock.start = "9:00"
        verbs.inventory.minutes = 0
        rooms = { hall.exits.north = "yard", yard = {} }
        npcs.cat = { in = "hall", schedule = [{ go = "yard" }] }
        "#,
    );
    game.after(&["wait", "inventory", "inventory"])
        .does("follow cat", "Yard\nA cat is here.");
}

#[test]
fn a_schedule_keeps_its_place_when_a_step_is_added_before_it() {
    let steps = "{ say = 'One.' }, { say = 'Two.' }, { say = 'Three.' }";
    let save = house(&format!("schedule = [{steps}]"))
        .after(&["z", "z"])
        .game
        .save();
    let mut edited = house(&format!("schedule = [{{ say = 'Zero.' }}, {steps}]"));
    assert_eq!(edited.game.restore(&save).unwrap(), Vec::<String>::new());
    edited.does("z", "Time passes.\nThree.");
}

#[test]
fn an_errand_starts_with_getting_up_even_without_implicit_actions() {
    for implicit_actions in [true, false] {
        play(&format!(
            r#"
            rooms = {{ hall.exits.north = "yard", yard = {{}} }}
            items.bench = {{ in = "hall", supporter = true, enterable = true }}
            items.basket = {{ in = "bench", container = true, enterable = true }}
            npcs.cat = {{ in = "basket", schedule = [{{ go = "yard" }}] }}
            [world]
            title = "Test"
            start = "hall"
            implicit_actions = {implicit_actions}
            "#
        ))
        .does(
            "wait",
            "Time passes.\nThe cat gets out of the basket.\nThe cat gets up.\nThe cat goes north.",
        );
    }
}
