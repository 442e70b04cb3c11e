//! Statements, expressions, and the built-in functions and properties.

use crate::common::play;

const WORLD: &str = r#"
rooms = { hall.exits.n = "loft", loft = { exits.s = "hall", on_enter = 'say "Up."' } }
doors.hatch = { between = ["hall", "loft"], key = "gem" }
items.bag = { in = "player", container = true }
items.gem = { in = "bag", description = "Red.", text = "Mine.", damage = 2, heals = 3 }
items.cup = { in = "hall", wearable = true, switchable = true }
items.coin = { counts = { hall = 2 }, max = 5 }
npcs.cook = { in = "loft", health = 3, talk = "Hello.", topics = [{ words = ["soup"], label = "", say = "Hot." }] }
boards.yard = { rows = 2, columns = 3 }
pictures.roof = ' /\  {x}'
scripts.greet = 'let x = 2; say x'
messages.twice = { takes = ["n: number", "x: thing"], say = "{n * 2} {x}" }
"#;

#[track_caller]
fn says(script: &str, reply: &str) {
    play(&format!(
        "{WORLD}[[rules]]\non = 'jump'\ndo = '''\n{script}\n'''"
    ))
    .does("jump", reply);
}

/// Each expression, and how it is written out.
#[track_caller]
fn values(cases: &[(&str, &str)]) {
    for (expression, value) in cases {
        says(&format!("say {expression}"), value);
    }
}

#[test]
fn operators_bind_from_or_to_times() {
    values(&[
        ("true or false and false", "true"),
        ("not false and false", "false"),
        ("not 1 == 2", "true"),
        ("not gem in hall", "true"),
        ("1 + 2 * 3 == 7", "true"),
        ("(1 + 2) * 3", "9"),
        ("9 - 3 - 2", "4"),
        ("-7 / 2", "-3"),
        ("7 % 4 * 2", "6"),
        ("1 <= 1 and 2 > 1 and 1 != 2 and not 1 >= 2", "true"),
        ("false and 1 / 0 == 1", "false"),
        ("'a' + 1", "a1"),
    ]);
}

#[test]
fn integers_saturate() {
    let most = "9007199254740991";
    values(&[
        ("9007199254740991 + 1", most),
        ("9007199254740991 * 9007199254740991", most),
        ("99999999999999999999", most),
        ("-9007199254740991 - 5", "-9007199254740991"),
    ]);
}

#[test]
fn functions_know_where_things_are() {
    values(&[
        ("has(gem)", "true"),
        ("gem in player", "false"),
        ("gem not in bag", "false"),
        ("within(gem, hall)", "true"),
        ("holder(gem)", "bag"),
        ("room(gem)", "hall"),
        ("sees(cup) and not sees(cook)", "true"),
        ("visited(hall) and not visited(loft)", "true"),
        ("count(coin) + count(coin, here)", "2"),
        ("list(player)", "a bag (in which you see a gem)"),
    ]);
}

#[test]
fn functions_know_the_map() {
    values(&[
        ("next(here, north)", "loft"),
        ("next(here, up) == nowhere", "true"),
        ("way_to(hatch)", "north"),
        ("opposite(way_to(loft))", "south"),
        ("exits()", "north"),
        ("cell(yard, 2, 3).row * 10 + cell(yard, 2, 3).column", "23"),
        ("yard.rows * yard.columns", "6"),
    ]);
}

#[test]
fn other_built_in_values() {
    values(&[
        ("min(1, 2) + max(3, 4)", "5"),
        ("verb", "jump"),
        ("direction == way_to(cup)", "true"),
        (
            "verb == jump and noun == nowhere and second == nowhere",
            "true",
        ),
        ("dark or hands_full or not implicit_actions", "false"),
        ("turns + score + max_score + max_health", "1"),
        (
            "talks(cook) and has_topic(cook, 'soup') and not has_topic(cook, 'gin')",
            "true",
        ),
        ("@twice(2, gem)", "4 gem"),
    ]);
}

#[test]
fn things_have_properties() {
    values(&[
        (
            "gem.name + gem.description + gem.text + gem.article",
            "gemRed.Mine.a",
        ),
        (
            "coin.plural + coin.max + coin.amount + coin.many",
            "coins51false",
        ),
        ("gem.damage * gem.heals * cook.health", "18"),
        ("hatch.key", "gem"),
        (
            "hatch.door and cook.npc and hall.room and coin.counted and not gem.container",
            "true",
        ),
    ]);
}

#[test]
fn statements_end_at_a_line_or_a_semicolon() {
    says("say 1; say 2 # say 3\n\nsay '#;'", "1\n2\n#;");
}

#[test]
fn the_first_true_branch_runs() {
    says(
        "if false { say 1 } else if true { say 2 } else { say 3 }\nif false {}\nelse { say 4 }",
        "2\n4",
    );
}

#[test]
fn a_local_belongs_to_its_block_and_its_script() {
    says(
        "let x = 1; if true { let x = 5; x += 1; say x }; run greet; x -= 3; say x",
        "6\n2\n-2",
    );
}

#[test]
fn for_walks_a_snapshot() {
    says("for x in contents(hall) { say x }", "hatch\ncup\ncoin");
    says("for x in contents(player) { give cup; say x }", "bag");
}

#[test]
fn qualities_can_be_assigned() {
    says(
        "give cup; cup.worn = true; cup.on = true; cup.fixed = true; hatch.open = true; hatch.locked = true\nsay cup.worn and cup.on and cup.fixed and hatch.open and hatch.locked",
        "true",
    );
}

#[test]
fn move_is_silent_and_contents_come_along() {
    says(
        "move bag to cook; say room(gem); remove bag; say room(gem) == nowhere; give gem; say holder(gem)",
        "loft\ntrue\nyourself",
    );
    says("move cup from loft to player; say has(cup)", "false");
}

#[test]
fn moving_the_player_is_an_arrival_and_placing_is_not() {
    says("move player to loft", "Loft\nA cook is here.\nUp.");
    says("place(player, loft); say here", "loft");
}

#[test]
fn a_picture_keeps_its_layout() {
    says("show roof", " /\\  {x}");
}

#[test]
fn procedures_do_what_the_library_does() {
    says(
        "hatch.open = true; travel(north)",
        "Loft\nA cook is here.\nUp.",
    );
    says("remove cup; describe()", "Hall\nYou can see 2 coins here.");
    says("converse(cook); discuss(cook, 'soup')", "Hello.\nHot.");
    says(
        "hurt(cook, 2); say cook.health; hurt(cook, 2)",
        "1\nThe cook is defeated.",
    );
    says(
        "scatter(3, coin, yard); say count(coin, yard); clear(coin, yard); say count(coin, yard)",
        "3\n0",
    );
}
