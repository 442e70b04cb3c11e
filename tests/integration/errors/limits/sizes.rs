//! The limits on sizes and counts.

use super::*;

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
