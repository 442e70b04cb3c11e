//! Sets, loops and queries.

use advent::Outcome;

use crate::common::{Play, play};

fn running(script: &str) -> Play {
    play(&format!(
        r#"
        rooms = {{ hall.exits.north = "crypt", crypt.exits.south = "hall" }}
        doors.gate = {{ between = ["hall", "crypt"], locked = true }}
        kinds.gem = {{ props.weight = 1 }}
        items.bag = {{ in = "player", container = true, props.weight = 2 }}
        items.box = {{ in = "bag", container = true }}
        items.ruby = {{ kind = "gem", in = "box" }}
        items.opal = {{ kind = "gem", in = "bag", props.weight = 5 }}
        items.hat = {{ worn = true }}
        npcs.ghost = {{ in = "crypt" }}
        [[rules]]
        on = "wait"
        do = '''{script}'''
    "#
    ))
}

#[track_caller]
fn gives(expression: &str, value: &str) {
    running(&format!("let value = {expression}; say \"[{{value}}]\""))
        .does("wait", &format!("[{value}]"));
}

#[test]
fn each_set_goes_in_its_order() {
    let names = |set: &str| format!("list(x in {set}, x.name)");
    gives(&names("gem"), "ruby and opal");
    gives(&names("[opal, hat, gem]"), "opal, hat, ruby and opal");
    gives(&names("contents(bag)"), "box and opal");
    gives(&names("all_in(player)"), "bag, hat, box, opal and ruby");
    gives(&names("sides(gate)"), "hall and crypt");
    gives(
        &names("things"),
        "gate, bag, box, ruby, opal, hat and ghost",
    );
    gives(&names("rooms"), "hall and crypt");
    gives(&names("npcs"), "ghost");
    gives(&names("doors"), "gate");
}

#[test]
fn queries_count_add_find_and_list() {
    gives("count(x in things where x.weight > 1)", "2");
    gives("any(d in doors where not d.locked)", "false");
    gives("sum(x in all_in(player), x.weight)", "8");
    gives("sum(n in 1 to 10 where n % 2 == 0)", "30");
    gives("first(x in gem where x.weight > 1)", "opal");
    gives("first(x in gem where x.weight > 9) == nowhere", "true");
    gives("pick(w in [\"a\", \"b\"] where false)", "");
    gives("pick(x in gem where x != ruby)", "opal");
    gives("list(x in contents(player) where x.worn)", "a hat (worn)");
    gives("list(n in 3 to 1)", "");
    gives("list(way in [north, up])", "north and up");
    gives(
        "count(a in gem where any(b in gem where b.weight > a.weight))",
        "1",
    );
}

#[test]
fn is_tests_membership_and_in_keeps_its_meaning() {
    gives("ruby is gem and hat is not gem", "true");
    gives("here is [crypt, hall]", "true");
    gives(
        "1 + 1 is [2, 3] and \"Calm!\" is [\"calm\"] and verb is [take, wait] and north is not [s, e]",
        "true",
    );
    gives(
        "holder(ruby) is [gem, box] and gate is doors and hall is rooms and player is not things",
        "true",
    );
    gives(
        "opal is contents(bag) and ruby is not contents(bag) and ruby is all_in(bag)",
        "true",
    );
    gives("ruby in [bag, hall]", "false");
    gives("ghost in rooms", "true");
}

#[test]
fn the_value_before_is_is_worked_out_once() {
    running("for n in 1 to 200 { if random(1, 3) is not [1, 2, 3] { say n } }; say 0")
        .does("wait", "0");
}

#[test]
fn a_loop_walks_the_set_as_it_was_at_its_start() {
    running("for x in gem where not x.fixed { say x; for y in gem { y.fixed = true } }")
        .does("wait", "ruby\nopal");
    running("for n in 1 to 2 { for m in n to 2 { say n * 10 + m } }").does("wait", "11\n12\n22");
}

#[test]
fn pick_draws_on_the_games_luck() {
    let mut game = running("say pick(n in 1 to 1000000)");
    let first = game.after(&["wait"]).said.clone();
    assert_ne!(game.after(&["wait"]).said, first);
    game.after(&["undo", "undo"]).does("wait", &first);
}

#[test]
fn a_query_in_a_condition_leaves_the_locals_of_the_running_script_alone() {
    play(r#"
        rooms.hall.exits.north = { to = "hall", when = "any(n in 5 to 6 where n == 6)" }
        npcs.bob = { in = "hall", topics = [{ words = "x", when = "any(n in 5 to 6 where n == 6)", say = "Hm." }] }
        rules = [{ on = "wait", do = 'let kept = 1; if talks(bob) and next(here, north) == hall { say kept }' }]
    "#)
    .does("wait", "1");
}

#[test]
fn a_huge_range_in_play_is_a_located_fault() {
    let reply = running("for n in 1 to turns * 99999999999 { say n }")
        .game
        .step("wait");
    assert_eq!(reply.outcome(), Outcome::Fault);
    assert!(
        reply
            .text()
            .contains("test.toml:13:26: this range is over the limit"),
        "{}",
        reply.text()
    );
}
