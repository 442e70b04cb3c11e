//! No world can hang a turn.

use super::*;

#[test]
fn nested_loops_run_out_of_steps() {
    let items = format!(
        "[items]\n{}",
        each(0..30, |n| format!("i{n}.in = 'hall'\n"))
    );
    let loops = |depth| {
        each(0..depth, |n| format!("for x{n} in contents(hall) {{ "))
            + "n += 1"
            + &" }".repeat(depth)
    };
    assert_eq!(
        play(&waiting(&loops(3), &items)).after(&["wait"]).saved()["vars"]["n"],
        27_000
    );
    assert_stops(&waiting(&loops(20), &items), "wait", STEPS);
}

#[test]
fn doubling_runs_run_out_of_steps() {
    assert_stops(
        &waiting("run s0", &scripts(60, "run NEXT; run NEXT", "")),
        "wait",
        STEPS,
    );
}

#[test]
fn doubling_messages_stop() {
    assert_stops(
        &waiting("say @s0", &messages(60, "{@NEXT}{@NEXT}", "")),
        "wait",
        STEPS,
    );
    assert_stops(
        &waiting("say @s0", &messages(60, "{@NEXT}{@NEXT}", "some words")),
        "wait",
        TEXT,
    );
}

/// A script that uses most of a line's steps in little time, so that what follows it soon meets the limit.
fn most_steps() -> String {
    "t += t\n".repeat(20) + &"t += \"\"\n".repeat(72)
}

#[test]
fn a_huge_crowd_that_wanders_runs_out_of_steps() {
    let world = |ants: u64| {
        waiting(
            &most_steps(),
            &format!("[npcs.ant]\ncounts.nest = {ants}\nwander.rooms = []\n[rooms.nest]"),
        )
    };
    play(&world(100)).after(&["wait"]);
    assert_stops(&world((1 << 53) - 1), "wait", STEPS);
}

#[test]
fn a_huge_scatter_runs_out_of_steps() {
    let field = "[boards.field]\nrows = 3\ncolumns = 3\n[items.seed]";
    let world = |seeds: u64| {
        waiting(
            &format!("{}scatter({seeds}, seed, field)", most_steps()),
            field,
        )
    };
    play(&world(100)).after(&["wait"]);
    assert_stops(&world((1 << 53) - 1), "wait", STEPS);
}

#[test]
fn the_steps_are_for_a_whole_line() {
    let world = waiting("run s0", &scripts(18, "run NEXT; run NEXT", ""));
    let said = play(&world).game.step(&"wait. ".repeat(5_000)).text();
    assert_eq!(said.matches(STEPS).count(), 1, "{said:.500}");
}

// Work that grows with its size is charged by its size.

#[test]
fn long_texts_cost_steps_to_assign_and_compare() {
    for script in ["t = u\n", "if u == u { }\n"] {
        let world = |times| {
            waiting(&script.repeat(times), "")
                .replace("t = 'x'", &format!("t = 'x', u = '{}'", "x".repeat(MIB)))
        };
        play(&world(10)).after(&["wait"]);
        assert_stops(&world(200), "wait", STEPS);
    }
}

#[test]
fn long_topics_cost_steps_to_search() {
    let npc = format!(
        "[npcs.bob]\nin = 'hall'\ntopics = [{{ words = '{}', say = 'Hm.' }}]",
        "x".repeat(MIB)
    );
    let world = |times| waiting(&"if has_topic(bob, \"y\") { }\n".repeat(times), &npc);
    play(&world(1)).after(&["wait"]);
    assert_stops(&world(200), "wait", STEPS);
}

#[test]
fn a_huge_scatter_stops_before_it_starts() {
    let tables = "[boards.yard]\nrows = 1000\ncolumns = 1000\n[items.straw]\ncounts = {}";
    assert_stops(
        &waiting("scatter(9000000000000000, straw, yard)", tables),
        "wait",
        STEPS,
    );
}
