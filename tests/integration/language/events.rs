//! What happens as time passes.

use crate::common::play;

#[test]
fn events_run_in_order_and_each_is_tested_as_it_is_reached() {
    let mut game = play(
        r#"
        rooms.hall = {}
        vars.lit = false
        events = [{ when = "lit", say = "Early." }, { do = "lit = true" }, { when = "lit", say = "Late.", once = true }, {}]
        "#,
    );
    game.does("z", "Time passes.\nLate.");
    game.does("z", "Time passes.\nEarly.");
}

#[test]
fn an_event_scores_once() {
    let mut game = play(
        r#"
        rooms.hall = {}
        events = [{ points = 2, say = "Tick." }]
        "#,
    );
    game.after(&["z", "z"]);
    assert_eq!(game.game.score(), 2);
}

#[test]
fn health_is_tested_after_each_event() {
    let mut game = play(
        r#"
        rooms.hall = {}
        player.health = 1
        events = [{ do = "health -= 1" }, { do = "health += 1" }]
        "#,
    );
    game.does("z", "Time passes.\nYour strength is gone.\n\n*** You have lost ***\n\nThe game is over. You can undo, restore, restart or quit.");
}

#[test]
fn the_clock_is_an_input_to_the_turn() {
    let mut game = play(
        r#"
        rooms.hall = {}
        world = { title = "T", start = "hall", time_limit = 10, on_timeout = 'lose "Late."' } # [world]
        events = [{ say = "{seconds_left}" }]
        "#,
    );
    game.game.pass_time(std::time::Duration::from_secs(4));
    game.does("z", "Time passes.\n6");
    game.game.pass_time(std::time::Duration::from_secs(6));
    game.does(
        "z",
        "Time passes.\nLate.\n\n*** You have lost ***\n\nThe game is over. You can undo, restore, restart or quit.",
    );
}
