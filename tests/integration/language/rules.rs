//! Verbs, the four kinds of rule, and the order in which a command runs.

use crate::common::{load, play};
use advent::Ending;

#[test]
fn slots_fill_the_values_that_rules_match() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { dial.in = "hall", hat.in = "player" }
        verbs.hang.patterns = ["hang {held} on/onto {thing}"]
        verbs.chant.patterns = ["chant {text}", "chant {number} times {direction}"]
        rules = [
          { on = "hang * dial", say = "{noun}, {second}" },
          { on = "set dial 417", say = "Click." },
          { on = "chant", say = "[{typed}|{number}|{direction}]" },
        ]
        "#,
    );
    game.does("hang hat onto dial", "hat, dial");
    game.does("set dial to 417", "Click.");
    game.refuses("set dial to 418", "You can't set the dial to that.");
    game.does("chant Om {turns}", "[Om {turns}|0|]");
    game.does("chant 3 times n", "[|3|north]");
}

#[test]
fn the_first_matching_rule_decides_in_file_order() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { cup.in = "hall", hat.in = "hall" }
        rules = [
          { on = ["take hat", "wait"], say = "First.", once = true },
          { on = "take", when = "turns < 3", say = "Second." },
          { on = "take hat", refuse = "Third." },
        ]
        "#,
    );
    game.does("take hat", "First.");
    game.does("take hat", "Second.");
    game.refuses("take hat", "Third.");
    game.does("take cup", "Taken.");
}

#[test]
fn a_star_matches_any_verb_but_a_free_one_or_a_game_command() {
    let mut game = play(
        r#"
        rooms.hall = {}
        verbs.note = { patterns = ["note"], free = true }
        rules = [{ on = "*", refuse = "No." }, { on = "note", say = "{turns}" }]
        events = [{ say = "Tick." }]
        "#,
    );
    game.refuses("look", "No.");
    game.does("note", "0");
    game.does("score", "You have scored 0 points in 0 turns.");
}

#[test]
fn looking_takes_a_turn_and_refusals_do_not() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.cup.in = "hall"
        "#,
    );
    game.after(&["look", "x cup", "i", "help"]);
    game.refuses("n", "You can't go that way.");
    game.does("score", "You have scored 0 points in 3 turns.");
}

#[test]
fn report_is_tested_before_the_action_and_after_afterwards() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.cup.in = "hall"
        rules = [
          { on = "take", when = "has(cup)", report = "Wrong." },
          { on = "take", when = "has(cup)", after = 'say "One."' },
          { on = "take", when = "not has(cup)", report = "Yours: {has(cup)}." },
          { on = "take", report = "Too late." },
          { on = "take", when = "not has(cup)", after = 'say "Wrong."' },
          { on = "take", after = 'say "Two."' },
        ]
        "#,
    );
    game.does("take cup", "Yours: true.\nOne.\nTwo.");
    game.refuses("take cup", "You already have the cup.");
}

#[test]
fn a_rule_in_place_of_the_stock_action_skips_report_and_after() {
    let mut game = play(
        r#"
        rooms.hall = {}
        rules = [{ on = "wait", after = 'say "After."' }, { on = "wait", report = "Report." }, { on = "wait", say = "Said.", do = 'say "Done."' }]
        "#,
    );
    game.does("wait", "Said.\nDone.");
}

#[test]
fn points_are_scored_once() {
    let mut game = play(
        r#"
        rooms.hall = {}
        rules = [{ on = "wait", points = 5 }]
        "#,
    );
    game.does("wait", "Time passes.\n[Your score has gone up by 5.]");
    game.does("wait", "Time passes.");
}

#[test]
fn a_held_thing_is_taken_through_the_ordinary_take() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { pie = { in = "hall", edible = true }, bun = { in = "hall", edible = true } }
        rules = [{ on = "take pie", refuse = "Too hot." }]
        "#,
    );
    game.refuses("eat pie", "Too hot.");
    game.does("eat bun", "(first taking the bun)\nYou eat the bun.");
}

#[test]
fn a_refusal_rolls_back_implicit_steps_and_scripts() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.cup.in = "hall"
        rules = [{ on = "take", points = 1 }, { on = "wait", do = 'give cup; say "Lost."; refuse "No."' }]
        "#,
    );
    let before = game.saved();
    game.refuses("eat cup", "You can't eat the cup.");
    game.refuses("wait", "No.");
    assert_eq!(
        (&game.saved()["entities"], game.game.score()),
        (&before["entities"], 0)
    );
}

#[test]
fn a_list_is_one_turn_and_one_undo_step_and_each_item_rolls_back_alone() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { cup.in = "hall", hat.in = "hall", pin.in = "hall" }
        rules = [{ on = "take hat", after = 'refuse "Stuck."' }]
        events = [{ say = "Turn {turns}: {list(player)}." }]
        "#,
    );
    game.does(
        "take all",
        "cup: Taken.\nhat: Stuck.\npin: Taken.\nTurn 1: a cup and a pin.",
    );
    game.after(&["undo"]);
    game.does("i", "You are carrying nothing.\nTurn 1: .");
}

#[test]
fn a_chain_stops_at_the_first_failure() {
    let mut game = play("rooms.hall = {}");
    game.game.step("wait. north. wait");
    game.does("score", "You have scored 0 points in 1 turn.");
}

#[test]
fn try_reaches_the_library_from_inside_its_own_rule() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.gem.in = "hall"
        rules = [{ on = "take gem", do = 'say "Before."; try take gem; say "After."' }, { on = "take", after = 'say "Also."' }]
        events = [{ say = "Tick." }]
        "#,
    );
    game.does("take gem", "Before.\nTaken.\nAlso.\nAfter.\nTick.");
}

#[test]
fn a_refusal_of_try_refuses_the_whole_command() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.gem = {}
        rules = [{ on = "wait", do = 'score = 1; try take gem' }]
        "#,
    );
    game.refuses("wait", "You can't see the gem.");
    assert_eq!(game.game.score(), 0);
}

#[test]
fn winning_ends_the_turn_at_once() {
    let mut game = play(
        r#"
        rooms.hall = {}
        rules = [{ on = "wait", do = 'win "Yes." as best; say "Never."' }]
        events = [{ say = "Never." }]
        "#,
    );
    game.does(
        "wait",
        "Yes.\n\n*** You have won ***\n\nThe game is over. You can undo, restore, restart or quit.",
    );
    assert_eq!(game.game.ending(), Some(Ending::Win));
}

#[test]
fn the_library_has_every_published_verb() {
    let verbs = "go look examine inventory wait take drop put_in put_on open close lock unlock eat drink read wear take_off switch_on switch_off push pull search enter get_out give show talk ask attack use";
    for verb in verbs.split(' ') {
        assert!(
            load(&format!(
                "rooms.hall = {{}}\nrules = [{{ on = '{verb}', say = 'x' }}]"
            ))
            .is_ok(),
            "{verb}"
        );
    }
}
