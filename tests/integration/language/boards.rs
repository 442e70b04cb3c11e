//! Boards: how they are declared and drawn, and what scripts can do with them.

use std::time::Duration;

use crate::common::{Play, load, play, play_seeded};
use advent::{Ending, Outcome};

/// A world that starts on the board `field`, whose keys begin `text`.
fn world(text: &str) -> String {
    format!("[world]\ntitle = 'Test'\nstart = 'field'\n[boards.field]\n{text}\n")
}

fn field(text: &str) -> Play {
    play(&world(text))
}

/// A rule that runs `script` on `verb`.
fn on(verb: &str, script: &str) -> String {
    format!("\n[[rules]]\non = '{verb}'\ndo = '''\n{script}\n'''\n")
}

const COIN: &str = "\n[items.coin]\nglyph = 'c'\ncounts = {}\n";

#[track_caller]
fn rejects(text: &str, message: &str) {
    let error = load(&world(text)).expect_err("the world loads").to_string();
    assert!(error.starts_with(&format!("error: {message}\n")), "{error}");
}

#[track_caller]
fn faults(play: &mut Play, line: &str, message: &str) {
    let reply = play.game.step(line);
    assert_eq!(reply.outcome(), Outcome::Fault);
    assert!(reply.text().contains(message), "{}", reply.text());
}

#[test]
fn rows_and_columns_make_a_board_that_starts_at_the_upper_left() {
    let mut play = field("rows = 2\ncolumns = 3\nglyph = '.'\ncolour = 'grey'");
    assert_eq!(play.said, "@..\n...");
    play.does("e", ".@.\n...")
        .does("s", "...\n.@.")
        .refuses("s", "The way is blocked.");
    assert_eq!(play.game.room(), "cell(field, 2, 2)");
}

#[test]
fn diagonal_steps_need_diagonals() {
    field("rows = 2\ncolumns = 2").refuses("se", "You can't go that way.");
    field("rows = 2\ncolumns = 2\nglyph = '.'\ndiagonals = true").does("se", "..\n.@");
}

#[test]
fn a_grid_is_ruled_and_a_wide_glyph_widens_every_cell() {
    assert_eq!(
        field("rows = 1\ncolumns = 2\ngrid = true").said,
        "+-+-+\n|@| |\n+-+-+"
    );
    assert_eq!(
        field("rows = 1\ncolumns = 2\ngrid = true\nglyph = '木'").said,
        "+--+--+\n|@ |木|\n+--+--+"
    );
}

#[test]
fn on_edge_runs_in_place_of_a_step_off_the_board() {
    let mut play = field(
        "rows = 1\ncolumns = 3\nglyph = '.'\non_edge = 'say \"Round you go.\"; move player to cell(field, 1, -1)'",
    );
    play.does("w", "..@\nRound you go.");
}

#[test]
fn a_map_has_walls_a_start_and_short_lines_filled_out() {
    let mut play = field(
        "map = '''\n\n####\n#.@\n##\n\n'''\nglyph = ','\nlegend.'#'.wall = true\nlegend.'@'.start = true",
    );
    assert_eq!(play.said, "####\n#,@,\n##,,");
    play.refuses("n", "The way is blocked.")
        .does("e", "####\n#,,@\n##,,");
}

#[test]
fn without_a_start_the_player_takes_the_first_cell_that_is_no_wall() {
    assert_eq!(field("map = '#..#'\nlegend.'#'.wall = true").said, "#@ #");
}

#[test]
fn a_legend_names_a_cell_draws_it_and_starts_things_there() {
    let legend = "map = 'cpkcw'\nglyph = '.'\nlegend.c.things = 'coin'\nlegend.p.things = 'player'\n\
                  legend.k.things = ['key']\nlegend.w = { id = 'well', glyph = 'O' }\n[items.key]\nglyph = 'K'";
    let mut play = field(&[legend, COIN, &on("jump", "move player to well")].concat());
    assert_eq!(play.said, "c@KcO");
    play.does("e", "c.@cO")
        .does("take key", "c.@cO\nTaken.")
        .does("jump", "c..c@");
    assert_eq!(play.game.room(), "well");
}

#[test]
fn a_legend_entry_takes_the_room_keys_that_it_leaves_out_from_the_board() {
    let mut play = field(
        "map = '.~'\nname = 'Meadow'\ndescription = 'Grass.'\non_leave = 'say \"Swish.\"'\nprops.wet = false\n\
         legend.'~' = { name = 'Pond', props.wet = true, on_enter = 'if here.wet { say \"Splash.\" }' }",
    );
    assert_eq!(play.said, "@~\n\nMeadow\nGrass.");
    play.does("e", " @\nSwish.\n\nPond\nGrass.\nSplash.");
}

#[test]
fn each_cell_has_props_of_its_own() {
    let dig = on("jump", "here.holes += 1\nsay \"{here.holes}\"");
    let mut play = field(&format!("rows = 1\ncolumns = 2\nprops.holes = 0{dig}"));
    play.does("jump", "@\n1")
        .does("jump", "@\n2")
        .after(&["e"])
        .does("jump", " @\n1");
}

#[test]
fn npcs_are_drawn_over_the_player_over_items_over_fixtures_over_the_cell() {
    let things = "rows = 1\ncolumns = 2\nglyph = '.'\n[items]\nball = { glyph = 'o', in = 'cell(field, 1, 2)' }\n\
                  mat = { glyph = '_', fixed = true, in = 'cell(field, 1, 2)' }\ndust.in = 'cell(field, 1, 1)'\n[npcs.cat]\nglyph = 'C'";
    let mut play = field(
        &[
            things,
            &on("jump", "move cat to here"),
            &on("sing", "remove ball; remove cat"),
        ]
        .concat(),
    );
    assert_eq!(play.said, "@o");
    play.does("e", ".@")
        .does("jump", ".C")
        .does("sing", ".@")
        .does("w", "@_");
}

#[test]
fn a_cell_can_give_other_glyphs_to_what_stands_on_it() {
    let legend = "map = '.xy'\nlegend.x.glyphs.player = '+'\nlegend.y = { things = 'coin', glyphs.coin = '*' }";
    field(&[legend, COIN].concat())
        .does("e", " +*")
        .does("e", " x@");
}

#[test]
fn the_player_is_drawn_while_in_a_vehicle() {
    let mut play = field(
        "rows = 1\ncolumns = 3\nglyph = '.'\n[items.cart]\nvehicle = true\nglyph = 'c'\nin = 'field'",
    );
    play.after(&["enter cart"])
        .does("e", ".@.")
        .after(&["get out"])
        .does("e", ".c@");
}

#[test]
fn in_the_dark_only_the_player_is_drawn() {
    let cave = "map = '..c#'\ndark = true\nlegend.c.things = 'coin'\nlegend.'#'.wall = true\n\
                [items.lamp]\nin = 'player'\nlight = true\nswitchable = true";
    let mut play = field(&[cave, COIN].concat());
    assert!(
        play.does("e", " @")
            .after(&["switch on lamp"])
            .said
            .starts_with(" @c#\n")
    );
}

#[test]
fn the_status_goes_under_the_board() {
    let text =
        world("rows = 1\ncolumns = 2").replace("[boards", "status = 'Turn {turns}'\n[boards");
    play(&text).does("e", " @\nTurn 1");
}

#[test]
fn show_draws_a_board_in_place_of_the_players() {
    let chart = format!(
        "rows = 1\ncolumns = 1\n[boards.chart]\nmap = 'x.x'\nlegend.x = {{}}{}",
        on("jump", "say \"See:\"; show chart")
    );
    field(&chart).does("jump", "See:\nx x");
}

#[test]
fn cell_counts_from_one_or_from_the_far_side_and_is_nowhere_off_the_board() {
    for (place, room) in [
        ("1, 2", "1, 2"),
        ("-1, -1", "2, 3"),
        ("-2, turns + 2", "1, 3"),
    ] {
        let mut play = field(&format!(
            "rows = 2\ncolumns = 3{}",
            on("jump", &format!("move player to cell(field, {place})"))
        ));
        assert_eq!(
            play.after(&["jump"]).game.room(),
            format!("cell(field, {room})")
        );
    }
    for place in ["0, 1", "3, 1", "1, -4", "9007199254740991, 1"] {
        let script = format!("if cell(field, {place}) == nowhere {{ say \"Off.\" }}");
        field(&format!("rows = 1\ncolumns = 3{}", on("jump", &script))).does("jump", "@\nOff.");
    }
}

#[test]
fn scatter_reaches_every_cell_but_walls_and_the_players() {
    let scatter = on("jump", "scatter(200, coin, field)");
    field(&["rows = 1\ncolumns = 4", COIN, &scatter].concat())
        .after(&["e"])
        .does("jump", "c@cc")
        .does("w", "@ cc");
    field(&["map = '..#.'\nlegend.'#'.wall = true", COIN, &scatter].concat()).does("jump", "@c#c");
}

#[test]
fn scatter_follows_the_seed_and_takes_a_single_thing_too() {
    let text = [
        "rows = 9\ncolumns = 9\n[items.gem]\nglyph = 'g'",
        &on("jump", "scatter(1, gem, field)"),
    ]
    .concat();
    let world = load(&world(&text)).unwrap();
    let board = |seed| play_seeded(&world, seed).after(&["jump"]).said.clone();
    assert_eq!((board(1).matches('g').count(), board(1)), (1, board(1)));
    assert!((2..9).any(|seed| board(seed) != board(1)));
}

#[test]
fn scattering_none_does_nothing_and_scattering_on_a_full_board_is_a_fault() {
    let rules = [
        on("sing", "scatter(0, coin, field); scatter(-1, coin, field)"),
        on("jump", "scatter(1, coin, field)"),
    ];
    let mut play = field(&["rows = 1\ncolumns = 1", COIN, &rules.concat()].concat());
    faults(play.does("sing", "@"), "jump", "no cell of `field` is free");
}

#[test]
fn clear_takes_a_thing_off_one_board_and_nowhere_else() {
    let boards = "map = '.cck'\nlegend.c.things = 'coin'\nlegend.k.things = 'key'\n\
                  [boards.other]\nmap = 'c'\nlegend.c.things = 'coin'\n[items.key]\nglyph = 'k'";
    let rules = [
        on("jump", "clear(coin, field); say \"{count(coin)}\""),
        on("sing", "clear(key, field)"),
        on("sleep", "show other"),
    ];
    let mut play = field(&[boards, COIN, &rules.concat()].concat());
    play.after(&["e", "take coin"])
        .does("jump", " @ k\n1")
        .does("sing", " @")
        .does("sleep", "c");
}

#[test]
fn reset_puts_back_what_the_board_started_with() {
    let board = "map = '.ck.'\nglyph = '.'\nlegend.c.things = 'coin'\nlegend.k.things = 'key'\n[items.key]\nglyph = 'k'";
    let mut play = field(&[board, COIN, &on("jump", "reset(field)")].concat());
    play.after(&["e", "take coin", "e", "take key", "e", "drop coin"])
        .does("jump", ".ck@")
        .does("w", ".c@.");
}

#[test]
fn a_cell_is_no_board() {
    let mut play = field(&["rows = 1\ncolumns = 1", &on("jump", "reset(here)")].concat());
    faults(&mut play, "jump", "a board is needed here");
}

#[test]
fn a_wanderer_keeps_out_of_walls() {
    let mut play = field(
        "map = '.#r.'\nlegend.'#'.wall = true\nlegend.r.things = 'rat'\n[npcs.rat]\nglyph = 'r'\nwander.rooms = 'field'",
    );
    play.does("z", "@# r\nTime passes.")
        .does("z", "@#r\nTime passes.")
        .does("z", "@# r\nTime passes.");
}

const MIXED: &str = "[rooms.hall]\ndescription = 'Stairs go down.'\nexits.down = 'maze'\n[items.gem]\nglyph = '*'\n\
    [boards.maze]\nmap = '#<.g#'\nlegend.'#'.wall = true\nlegend.g.things = 'gem'\n\
    legend.'<' = { start = true, glyph = '<', exits.up = 'hall' }\n";

#[test]
fn typed_commands_lead_onto_a_board_and_off_it_again() {
    let mut play = play(MIXED);
    play.does("down", "#@ *#")
        .does("e", "#<@*#")
        .refuses("up", "You can't go that way.");
    play.after(&["e"])
        .does("take the gem", "#< @#\nTaken.")
        .after(&["w then w"])
        .does("up", "Hall\nStairs go down.");
    play.does("drop gem", "Dropped.").does("down", "#@  #");
}

#[test]
fn a_save_and_undo_hold_places_on_a_board() {
    let mut first = play(MIXED);
    let saved = first
        .after(&["down", "e", "e", "take gem", "w", "drop gem", "e"])
        .game
        .save();
    let mut second = play(MIXED);
    second.game.restore(&saved).unwrap();
    second.does("z", "#<*@#\nTime passes.");
    first.does("undo", "[Undone.]\n#<@ #");
}

#[test]
fn a_key_stands_for_any_command_and_its_own_case_wins() {
    let mut play =
        field("rows = 1\ncolumns = 3\n[keys]\nd = 'go east'\nD = 'west'\ne = 'east'\n' ' = 'wait'");
    let replies = ["d", "D", "E", "space"].map(|key| play.game.press(key).unwrap().text());
    assert_eq!(replies, [" @", "@", " @", " @\nTime passes."]);
}

#[test]
fn time_spent_on_a_refused_move_still_counts() {
    let mut play =
        play(&world("rows = 1\ncolumns = 2").replace("[boards", "time_limit = 10\n[boards"));
    play.game.pass_time(Duration::from_secs(10));
    play.refuses("w", "The way is blocked.").after(&["e"]);
    assert!(play.said.contains("Your time is up."));
    assert_eq!(play.game.ending(), Some(Ending::Lose));
}

#[test]
fn an_on_timeout_that_does_not_end_the_game_runs_once() {
    let clock = "time_limit = 1\non_timeout = 'say \"Dusk.\"'\n[boards";
    let mut play = play(&world("rows = 1\ncolumns = 2").replace("[boards", clock));
    play.game.pass_time(Duration::MAX);
    play.does("e", " @\nDusk.").does("w", "@");
}

#[test]
fn a_board_of_a_million_cells_draws_only_a_window_around_the_player() {
    let board = "rows = 1000\ncolumns = 1000\nglyph = '.'\ndiagonals = true\n[npcs.wolf]\nglyph = 'w'\ncounts = {}\nwander.rooms = 'field'";
    let census = "let n = 0\nfor one in contents(field) { n += count(wolf, holder(one)) }\nsay \"{n} wolves\"";
    let rules = [
        on(
            "sing",
            "scatter(24, wolf, field); move player to cell(field, 500, 500)",
        ),
        on("jump", "move player to cell(field, -1, -1)"),
        on("sleep", census),
    ];
    let window = |play: &Play| {
        let rows: Vec<&str> = play.said.lines().collect();
        assert!(
            rows.len() == 24 && rows.iter().all(|row| row.len() == 39),
            "{}",
            play.said
        );
        rows.iter()
            .enumerate()
            .find_map(|(row, line)| Some((row, line.find('@')?)))
    };
    let mut play = field(&[board, &rules.concat()].concat());
    assert_eq!(window(&play), Some((0, 0)));
    assert_eq!(
        window(play.after(&["sing"]).after(&["se"; 100])),
        Some((12, 19))
    );
    assert_eq!(window(play.after(&["jump"])), Some((23, 38)));
    assert!(play.after(&["sleep"]).said.ends_with("\n24 wolves"));
}

#[test]
fn a_board_needs_one_sound_size() {
    rejects("rows = 2", "a board needs `rows` and `columns`, or a `map`");
    rejects("rows = 0\ncolumns = 1", "`rows` must be at least 1");
    rejects("rows = 1\ncolumns = -1", "`columns` must be at least 1");
    rejects(
        "map = '.'\nrows = 1",
        "`map` and `rows` or `columns` cannot be used together",
    );
    rejects("map = ' '", "a map needs at least one cell");
    for side in [2000_i64, 9007199254740991] {
        let message = "the world is over the limit of 2,000,000 rooms, cells and things";
        rejects(&format!("rows = {side}\ncolumns = {side}"), message);
    }
}

#[test]
fn a_character_that_the_legend_lacks_is_pointed_at() {
    let error = load(&world("map = '''\n...\n.?.\n'''"))
        .unwrap_err()
        .to_string();
    assert_eq!(
        error.trim_end(),
        "error: the map's `?` is not in the legend\n --> test.toml:7:2\n  |\n7 | .?.\n  |  ^"
    );
}

#[test]
fn mistakes_in_a_legend_are_found_at_load() {
    rejects("map = '.'\nlegend.ab = {}", "`ab` must be one character");
    rejects(
        "map = 'aa'\nlegend.a.id = 'x'",
        "a legend entry with an `id` needs exactly one cell in the map",
    );
    rejects(
        "map = 'aa'\nlegend.a.start = true",
        "the player's start needs exactly one cell in the map",
    );
    rejects(
        "map = 'aa'\nlegend.a.things = 'player'",
        "the player's start needs exactly one cell in the map",
    );
    rejects(
        "map = 'a'\nlegend.a = { start = true, wall = true }",
        "`wall` and `start` cannot be used together",
    );
    rejects(
        "map = 'a'\nlegend.a.things = 'gem'",
        "there is no thing called `gem`",
    );
    rejects(
        "map = 'a'\nlegend.a.glyphs.gem = '*'",
        "there is no thing called `gem`",
    );
    rejects(
        "map = 'aa'\nlegend.a.things = 'gem'\n[items.gem]",
        "a thing in several places needs `scenery = true`, or `counts`",
    );
}

#[test]
fn mistakes_in_glyphs_cells_and_keys_are_found_at_load() {
    rejects("map = '.'\nglyph = 'ab'", "`ab` must be one character");
    rejects(
        "map = '.'\ncolour = 'pink'",
        "there is no colour called `pink`",
    );
    rejects(
        "map = '.'\n[items.gem]\nin = 'cell(field, 2, 1)'",
        "`field` has no cell at row 2, column 1",
    );
    rejects(
        &["map = '.'\n[rooms.hall]", &on("jump", "reset(hall)")].concat(),
        "`hall` is no board, but a board is needed here",
    );
    rejects(
        "map = '.'\n[keys]\npgup = 'north'",
        "there is no key called `pgup`",
    );
    rejects(
        "map = '.'\n[keys]\na = 'flurb'",
        "there is no command called `flurb`",
    );
}
