//! Each limit, from just within and from just past it. A test's thread has a stack of only 2 MiB.

use crate::common::{load, play};
use advent::{Game, Outcome, World};

const MIB: usize = 1 << 20;
const DEEP: &str = "over the limit of 64 deep";
const STEPS: &str = "over the limit of 10,000,000 steps";
const TEXT: &str = "a text is over the limit of 1 MiB";
const ENTITIES: &str = "over the limit of 2,000,000 rooms, cells and things";
const HEADER: &str = "[world]\ntitle = 'Test'\nstart = 'hall'\n";

fn each(numbers: std::ops::Range<usize>, text: impl Fn(usize) -> String) -> String {
    numbers.map(text).collect()
}

fn nest(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

/// A world in which `wait` runs `script`.
fn waiting(script: &str, tables: &str) -> String {
    format!(
        "vars = {{ n = 0, t = 'x' }}\n[rooms.hall]\n{tables}\n[[rules]]\non = 'wait'\ndo = '''\n{script}\n'''\n"
    )
}

#[track_caller]
fn assert_refused(loaded: Result<World, advent::LoadError>, limit: &str) {
    let error = loaded.unwrap_err().to_string();
    assert!(error.contains(limit), "{error}");
    assert!(
        error.len() < 200_000,
        "the error takes {} bytes",
        error.len()
    );
}

/// Checks that `line` stops at `limit`, and changes nothing.
#[track_caller]
fn assert_stops(world: &str, line: &str, limit: &str) {
    let mut game = play(world).game;
    let without_parser = |game: &Game| {
        let mut saved: serde_json::Value = serde_json::from_str(&game.save()).unwrap();
        saved["parser"].take();
        saved
    };
    let before = without_parser(&game);
    let said = game.step(line).text();
    assert!(said.contains(limit), "{said:.500}");
    assert_eq!(without_parser(&game), before);
}

/// Checks that a script nested `within` deep says `reply`, and that one level more, or very many, is refused.
#[track_caller]
fn assert_nests(script: impl Fn(usize) -> String, within: usize, reply: &str) {
    play(&waiting(&script(within), "")).does("wait", reply);
    for depth in [within + 1, 50_000] {
        assert_refused(load(&waiting(&script(depth), "")), DEEP);
    }
}

/// Loads a world whose main file includes `first`, and whose file `N` holds `file(N)`.
fn with_files(first: &str, file: impl Fn(usize) -> String) -> Result<World, advent::LoadError> {
    let main = format!("{HEADER}include = [{first}]\n[rooms.hall]");
    World::from_files("main.toml", main.into(), |name| {
        Ok(file(name.parse().unwrap()).into())
    })
}

// Sizes.

#[test]
fn source_is_at_most_64_mib_over_all_files() {
    assert_refused(
        World::from_text("big.toml", &" ".repeat(64 * MIB + 1)),
        "over the limit of 64 MiB",
    );
    assert_refused(
        with_files("'1'", |_| " ".repeat(64 * MIB - 10)),
        "over the limit of 64 MiB",
    );
}

#[test]
fn a_world_has_at_most_1000_files() {
    let world = |files| {
        with_files(&each(1..files, |n| format!("'{n}',")), |n| {
            format!("[rooms.r{n}]")
        })
    };
    assert_eq!(world(1000).unwrap().title(), "Test");
    assert_refused(world(1001), "over the limit of 1,000 files");
}

#[test]
fn a_world_has_at_most_two_million_rooms_cells_and_things() {
    let board = |id: &str, rows: u64, columns: u64| {
        format!("[boards.{id}]\nrows = {rows}\ncolumns = {columns}\n")
    };
    assert_eq!(
        play(&board("hall", 1000, 2000))
            .game
            .step("south")
            .outcome(),
        Outcome::Done
    );
    assert_refused(load(&board("hall", 1, 2_000_001)), ENTITIES);
    assert_refused(
        load(&(board("hall", 1000, 2000) + "[items.straw]")),
        ENTITIES,
    );
    assert_refused(
        load(&(board("hall", 1000, 1000) + &board("yard", 1000, 1001))),
        ENTITIES,
    );
    assert_refused(load(&board("hall", 1 << 32, 1 << 32)), ENTITIES);
    let ragged = format!(
        "[boards.hall]\nmap = '''\n{}{}'''",
        ".".repeat(100_000),
        "\n.".repeat(100_000)
    );
    assert_refused(load(&ragged), ENTITIES);
}

#[test]
fn the_piles_that_a_legend_starts_are_at_most_two_million() {
    let (map, things) = (".".repeat(2_001), each(0..1_000, |n| format!("'i{n}',")));
    let items = each(0..1_000, |n| format!("items.i{n}.counts = {{}}\n"));
    assert_refused(
        load(&format!(
            "{items}[boards.hall]\nmap = '{map}'\nlegend.'.'.things = [{things}]"
        )),
        ENTITIES,
    );
}

#[test]
fn a_boards_text_counts_as_source_for_each_entry_of_its_legend() {
    let legend: String = ('一'..)
        .take(4_000)
        .map(|letter| format!("legend.'{letter}' = {{}}\n"))
        .collect();
    let world = format!(
        "[boards.hall]\nmap = '.'\ndescription = '{}'\n{legend}",
        "x".repeat(20_000)
    );
    assert_refused(load(&world), "over the limit of 64 MiB");
}

#[test]
fn a_written_text_is_at_most_1_mib() {
    let room = |bytes| format!("rooms.hall.description = '{}'", "x".repeat(bytes));
    assert_eq!(play(&room(MIB)).said.len(), "Hall\n".len() + MIB);
    assert_refused(load(&room(MIB + 1)), TEXT);
    assert_refused(
        load(&format!("vars.t = '{}'\n[rooms.hall]", "x".repeat(MIB + 1))),
        TEXT,
    );
}

#[test]
fn a_text_made_in_play_is_at_most_1_mib() {
    for double in ["t = t + t\n", "t += t\n", "t = \"{t}{t}\"\n"] {
        let full = double.repeat(20);
        assert_eq!(
            play(&waiting(&format!("{full}say t"), ""))
                .after(&["wait"])
                .said
                .len(),
            MIB
        );
        assert_stops(&waiting(&format!("{full}t += \"x\""), ""), "wait", TEXT);
        assert_stops(&waiting(&double.repeat(60), ""), "wait", TEXT);
    }
}

#[test]
fn a_list_is_measured_before_it_is_joined() {
    let items = each(0..50_000, |n| format!("i{n}.in = 'hall'\n"));
    let world = format!(
        "[rooms.hall]\n[messages]\nlist_comma = '{}'\n[items]\n{items}",
        "x".repeat(MIB - 1)
    );
    assert_stops(&world, "look", TEXT);
}

#[test]
fn a_reply_is_at_most_16_mib() {
    let world = |times| waiting(&("t += t\n".repeat(20) + &"say t\n".repeat(times)), "");
    assert_eq!(play(&world(15)).after(&["wait"]).said.lines().count(), 15);
    assert_stops(&world(16), "wait", "one reply is over the limit of 16 MiB");
}

#[test]
fn an_input_line_is_at_most_64_kib() {
    let line = |bytes: usize| format!("wait{}", " ".repeat(bytes - 4));
    let world = waiting("say \"Done.\"", "");
    play(&world).does(&line(64 * 1024), "Done.");
    assert_stops(&world, &line(64 * 1024 + 1), "64 KiB");
}

#[test]
fn a_full_line_of_any_one_word_is_answered() {
    let world =
        "[rooms.hall]\n[items]\nbox = { in = 'hall', container = true }\n[npcs.bob]\nin = 'hall'";
    for start in ["", "put "] {
        for word in [
            "box ",
            "box, ",
            "box in ",
            "all except ",
            "bob, ",
            "\"",
            "9",
            "-",
            "x",
        ] {
            let line = format!("{start}{}", word.repeat(65_000 / word.len()));
            assert_ne!(play(world).game.step(&line).text(), "", "{start}{word}");
        }
    }
}

#[test]
fn a_save_is_at_most_64_mib_and_cannot_nest_without_end() {
    let mut game = play("[rooms.hall]").game;
    let saved = game.save();
    let error = game
        .restore(&(saved.clone() + &" ".repeat(64 * MIB)))
        .unwrap_err()
        .to_string();
    assert!(error.contains("64 MiB"), "{error}");
    let deep = format!("{{\"vars\": {{\"n\": {}}},", nest("[", "", "]", 100_000));
    assert!(game.restore(&saved.replacen('{', &deep, 1)).is_err());
    assert_eq!(game.save(), saved);
}

fn undo_all(game: &mut Game) -> usize {
    (0..)
        .take_while(|_| game.step("undo").outcome() == Outcome::Done)
        .count()
}

#[test]
fn undo_keeps_the_last_10000_turns() {
    let mut play = play(&waiting("n += 1", ""));
    play.after(&["wait"; 10_001]);
    assert_eq!(undo_all(&mut play.game), 10_000);
    assert_eq!(play.saved()["vars"]["n"], 1);
}

#[test]
fn undo_keeps_at_most_64_mib() {
    let mut play = play(&waiting(
        "n += 1; t = \"{n}{@pad}\"",
        &format!("[messages]\npad = '{}'", "x".repeat(MIB - 9)),
    ));
    play.after(&["wait"; 80]);
    let undone = undo_all(&mut play.game);
    assert!((60..=64).contains(&undone), "{undone}");
}

#[test]
fn at_most_100_errors_are_shown() {
    let errors = |count| {
        load(&each(0..count, |n| format!("rooms.hall.bad{n} = 1\n")))
            .unwrap_err()
            .to_string()
    };
    assert!(errors(100).ends_with("100 errors."));
    for count in [101, 20_000] {
        let shown = errors(count);
        assert_eq!(shown.matches("error: ").count(), 100);
        assert!(shown.ends_with("There are more errors than the limit of 100 shown."));
    }
}

// Long flat chains are not nesting.

#[test]
fn a_sum_of_200000_terms() {
    play(&waiting(
        &format!(
            "say \"{{n}}\"; n = 1{}; say \"{{n}}\"",
            "+1".repeat(199_999)
        ),
        "",
    ))
    .does("wait", "0\n200000");
}

#[test]
fn long_runs_of_other_operators() {
    for (start, more) in [
        ("true", " and true"),
        ("true", " or false"),
        ("1 == 1", "*1"),
        ("\"x\" == t", "+\"\""),
    ] {
        play(&waiting(
            &format!("if {start}{} {{ say \"Yes.\" }}", more.repeat(10_000)),
            "",
        ))
        .does("wait", "Yes.");
    }
    play(&waiting(
        &format!("if {}false {{ say \"Yes.\" }}", "not ".repeat(50_001)),
        "",
    ))
    .does("wait", "Yes.");
    play(&waiting(
        &format!("say \"{{{}7}}\"", "-".repeat(50_001)),
        "",
    ))
    .does("wait", "-7");
}

#[test]
fn ten_thousand_else_ifs_in_a_script() {
    let branches = each(1..10_001, |n| {
        format!(" else if n == {n} {{ say \"{n}\" }}")
    });
    play(&waiting(
        &format!("n = 10000; if false {{ }}{branches}"),
        "",
    ))
    .does("wait", "10000");
}

#[test]
fn ten_thousand_else_ifs_in_a_text() {
    let branches = each(1..10_001, |n| format!("{{else if n == {n}}}{n}"));
    let world = format!("vars.n = 10000\nrooms.hall.description = '{{if false}}{branches}{{end}}'");
    assert_eq!(play(&world).said, "Hall\n10000");
}

#[test]
fn ten_thousand_lets() {
    let lets = each(1..10_001, |n| format!("let v{n} = v{} + v0\n", n - 1));
    play(&waiting(
        &format!("let v0 = 1\n{lets}say \"{{v10000}}\""),
        "",
    ))
    .does("wait", "10001");
}

#[test]
fn a_let_hides_an_earlier_one_until_its_block_ends() {
    let script = "let v = 1; if true { let v = 2; let v = v + 1; say \"{v}\" }; say \"{v}\"";
    play(&waiting(script, "")).does("wait", "3\n1");
    assert_refused(
        load(&waiting("if true { let inner = 1 }; n = inner", "")),
        "called `inner`",
    );
}

// Nesting.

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

/// Scripts from `s0` on. Each is `link` with `NEXT` for the one after it, and the last is `last`.
fn scripts(count: usize, link: &str, last: &str) -> String {
    let links = each(1..count, |n| {
        format!(
            "s{} = '{}'\n",
            n - 1,
            link.replace("NEXT", &format!("s{n}"))
        )
    });
    format!("[scripts]\n{links}s{} = '{last}'\n", count - 1)
}

fn messages(count: usize, link: &str, last: &str) -> String {
    scripts(count, link, last).replace("[scripts]", "[messages]")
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

// No world can hang a turn.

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

#[test]
fn controls_of_direction_are_no_part_of_a_word() {
    let world = "[rooms.hall]\n[items.lamp]\nin = 'hall'\nname = \"lan\\u202Etern\"";
    let mut play = play(world);
    assert!(play.game.commands().contains(&"take lantern".to_string()));
    play.does("take \u{2066}lantern\u{2069}", "Taken.");
}
