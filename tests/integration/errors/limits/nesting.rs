//! The limits on depth.

use super::*;

#[test]
fn toml_nests_at_most_64_deep() {
    let dotted = |parts: usize| vec!["a"; parts].join(".");
    assert_refused(load(&format!("{} = 1", dotted(64))), "unknown key `a`");
    for depth in [65, 50_000] {
        assert_refused(load(&format!("{} = 1", dotted(depth))), DEEP);
        assert_refused(load(&format!("[{}]", dotted(depth))), DEEP);
        assert_refused(load(&format!("a = {}", nest("[", "", "]", depth))), DEEP);
        assert_refused(
            load(&format!("a = {}", nest("{ a = ", "1", "}", depth))),
            DEEP,
        );
    }
}

#[test]
fn toml_tables_under_dotted_keys_add_up() {
    let key = vec!["a"; 79].join(".");
    let tables = nest(&format!("{{ {key} = "), "1", "}", 79);
    assert_refused(load(&format!("a = {tables}")), DEEP);
    assert_refused(load(&format!("a = {tables}\na = {tables}")), DEEP);
    assert_refused(load(&format!("a = 1\na = {tables}")), "error");
}

#[test]
fn parentheses_nest_at_most_64_deep() {
    assert_nests(
        |depth| format!("n = {}; say \"{{n}}\"", nest("1 + (", "1", ")", depth)),
        64,
        "65",
    );
}

#[test]
fn calls_nest_at_most_64_deep() {
    assert_nests(
        |depth| format!("n = {}; say \"{{n}}\"", nest("max(1, ", "7", ")", depth)),
        64,
        "7",
    );
}

#[test]
fn negations_nest_at_most_64_deep() {
    assert_nests(
        |depth| format!("if {} {{ say t }}", nest("not (", "true", ")", depth)),
        64,
        "x",
    );
}

#[test]
fn every_operator_at_every_level_fits_the_stack() {
    let deepest = nest("false or true and not not true == (", "true", ")", 64);
    play(&waiting(&format!("if {deepest} {{ say t }}"), "")).does("wait", "x");
}

#[test]
fn blocks_nest_at_most_64_deep() {
    assert_nests(|depth| nest("if true { ", "say t", " }", depth), 64, "x");
    assert_nests(
        |depth| nest("if false { } else { ", "say t", " }", depth),
        64,
        "x",
    );
}

#[test]
fn properties_nest_at_most_64_deep() {
    assert_nests(
        |depth| format!("if player{} == nowhere {{ say t }}", ".key".repeat(depth)),
        64,
        "x",
    );
}

#[test]
fn if_tags_nest_at_most_64_deep() {
    assert_nests(
        |depth| format!("say \"{}\"", nest("{if true}", "x", "{end}", depth)),
        64,
        "x",
    );
}

#[test]
fn different_kinds_of_nesting_add_up() {
    let text = nest(
        "{if true}",
        &format!("{{{}}}", nest("(", "1", ")", 30)),
        "{end}",
        30,
    );
    assert_refused(
        load(&waiting(
            &nest("if true { ", &format!("say \"{text}\""), " }", 30),
            "",
        )),
        DEEP,
    );
}

#[test]
fn brackets_that_never_close_are_an_error() {
    for open in ["(", "max(1, ", "@a(", "not ("] {
        assert_refused(
            load(&waiting(&format!("say {}", open.repeat(60)), "")),
            "expected",
        );
    }
    for open in [
        "if true { ",
        "if false { } else { ",
        "for x in contents(here) { ",
    ] {
        assert_refused(load(&waiting(&open.repeat(60), "")), "expected");
    }
}

/// Boxes `b0` to `b{count - 1}`, each in the one before.
fn boxes(count: usize) -> String {
    let inner = each(1..count, |n| {
        format!("b{n} = {{ in = 'b{}', container = true }}\n", n - 1)
    });
    format!("[items]\nb0 = {{ in = 'hall', container = true }}\n{inner}")
}

#[test]
fn things_nest_at_most_64_deep() {
    play(&waiting("", &boxes(65))).after(&["look", "take b64"]);
    for count in [66, 5_000] {
        assert_refused(load(&waiting("", &boxes(count))), DEEP);
    }
    assert_stops(
        &waiting("move pea to b64", &(boxes(65) + "pea = {}")),
        "wait",
        DEEP,
    );
}

#[test]
fn a_tower_built_from_the_bottom_is_at_most_64_deep() {
    let world = |count| {
        let items = each(0..count, |n| {
            format!("b{n} = {{ in = 'hall', container = true }}\n")
        });
        waiting(
            &each(1..count, |n| format!("move b{} to b{n}\n", n - 1)),
            &format!("[items]\n{items}"),
        )
    };
    play(&world(65)).after(&["wait", "look", "take b0"]);
    for count in [66, 3_000] {
        assert_stops(&world(count), "wait", DEEP);
    }
}

#[test]
fn includes_nest_at_most_64_deep() {
    let chain = |depth| {
        with_files("'1'", move |n| {
            if n < depth {
                format!("world.include = '{}'", n + 1)
            } else {
                String::new()
            }
        })
    };
    assert_eq!(chain(64).unwrap().title(), "Test");
    assert_refused(chain(65), DEEP);
    assert_refused(chain(usize::MAX), DEEP);
}

#[test]
fn runs_nest_at_most_64_deep() {
    let world = |count| waiting("run s0", &scripts(count, "run NEXT", "say t"));
    play(&world(64)).does("wait", "x");
    assert_stops(&world(65), "wait", DEEP);
    assert_stops(&world(5_000), "wait", DEEP);
}

#[test]
fn messages_nest_at_most_64_deep() {
    let world = |count| waiting("say @s0", &messages(count, "{@NEXT}", "x"));
    play(&world(64)).does("wait", "x");
    assert_stops(&world(65), "wait", DEEP);
    assert_stops(&world(5_000), "wait", DEEP);
}

#[test]
fn tries_nest_at_most_64_deep() {
    let rules = |count| {
        each(0..count, |_| {
            "[[rules]]\non = 'wait'\ndo = 'try wait'\n".into()
        })
    };
    let world = |count| waiting("say t", &rules(count));
    play(&world(64)).does("wait", "x");
    assert_stops(&world(65), "wait", DEEP);
    assert_stops(&world(1_000), "wait", DEEP);
}

#[test]
fn the_deepest_try_can_say_the_deepest_message() {
    let rules = "[[rules]]\non = 'wait'\ndo = 'try wait'\n".repeat(64);
    play(&waiting(
        "say @s0",
        &(messages(64, "{@NEXT}", "x") + &rules),
    ))
    .does("wait", "x");
}

#[test]
fn calls_that_are_each_deeply_nested_stop_before_the_stack_ends() {
    assert_stops(
        &waiting(
            "run s0",
            &scripts(60, &nest("if true { ", "run NEXT", " }", 60), ""),
        ),
        "wait",
        DEEP,
    );
    assert_stops(
        &waiting(
            "say @s0",
            &messages(60, &nest("{if true}", "{@NEXT}", "{end}", 60), ""),
        ),
        "wait",
        DEEP,
    );
    let sum = format!("{{{}}}", nest("t + (", "@NEXT", ")", 60));
    assert_stops(&waiting("say @s0", &messages(60, &sum, "")), "wait", DEEP);
}

#[test]
fn what_leads_back_to_itself_in_play_stops() {
    assert_stops(
        &waiting(
            "move player to pit",
            "[rooms.pit]\non_enter = 'move player to pit'",
        ),
        "wait",
        DEEP,
    );
    assert_stops(
        &waiting("say \"{echo}\"", "[items.echo]\nname = 'echo {echo}'"),
        "wait",
        DEEP,
    );
    assert_stops(
        &waiting("say echo.text", "[items.echo]\ntext = '{echo.text}'"),
        "wait",
        DEEP,
    );
    assert_stops(
        &waiting(
            "give echo; say list(player)",
            "[items.echo]\nname = '{list(player)}'",
        ),
        "wait",
        DEEP,
    );
    assert_stops(
        &waiting(
            "hurt(imp, 1)",
            "[npcs.imp]\nhealth = 1\non_defeat = 'hurt(imp, 1)'",
        ),
        "wait",
        DEEP,
    );
    assert_stops(
        &waiting("converse(imp)", "[npcs.imp]\ntalk.do = 'converse(imp)'"),
        "wait",
        DEEP,
    );
    let gate = "[rooms.pit]\nexits.up = { to = 'hall', when = 'next(pit, up) == hall' }";
    assert_stops(&waiting("say \"{next(pit, up)}\"", gate), "wait", DEEP);
}
