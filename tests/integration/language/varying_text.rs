//! Text that moves on each time that it is shown.

use crate::common::{Play, load, play, play_seeded};

fn waiting(text: &str) -> Play {
    play(&format!(
        "rooms.hall = {{}}\nrules = [{{ on = 'wait', say = '{text}' }}]"
    ))
}

fn replies(game: &mut Play, line: &str, count: usize) -> Vec<String> {
    (0..count).map(|_| game.game.step(line).text()).collect()
}

#[test]
fn each_tag_has_its_sequence() {
    for (text, shown) in [
        ("{first time}a{else}b{end}", ["a", "b", "b", "b"]),
        ("{first time}a{end}.", ["a.", ".", ".", "."]),
        ("{in order}a{or}b{or}c{end}", ["a", "b", "c", "c"]),
        ("{in turn}a{or}b{or}{end}", ["a", "b", "", "a"]),
        (
            "{in turn}a{or}{in order}b{or}c{end}{end}",
            ["a", "b", "a", "c"],
        ),
    ] {
        assert_eq!(replies(&mut waiting(text), "wait", 4), shown, "{text}");
    }
}

#[test]
fn random_text_never_repeats_reaches_every_part_and_leaves_the_luck_alone() {
    let world = load(
        "rooms.hall = {}\nrules = [{ on = 'jump', refuse = '{one of}a{or}b{or}c{or}d{end}' }]",
    )
    .unwrap();
    for seed in 0..5 {
        let mut game = play_seeded(&world, seed);
        let luck = game.saved()["chance"].clone();
        let shown = replies(&mut game, "jump", 60);
        assert!(shown.windows(2).all(|pair| pair[0] != pair[1]), "{shown:?}");
        assert!(
            ["a", "b", "c", "d"]
                .iter()
                .all(|part| shown.contains(&part.to_string()))
        );
        assert_eq!(game.saved()["chance"], luck);
    }
}

const CANDLES: &str = r#"
    rooms.hall = {}
    kinds.candle.description = "{in order}One.{or}Two.{or}Three.{end}"
    items.taper = { kind = "candle", in = "hall", absent = "{first time}Gone!{else}Still gone.{end}" }
    items.stub = { kind = "candle", in = "hall" }
    messages.tick = "{in turn}tick{or}tock{end}"
    rules = [
        { on = "jump", refuse = "{in order}No.{or}No!{or}NO.{end}" },
        { on = "sing", do = 'say @tick; refuse "Hoarse."' },
        { on = "pray", do = 'if try jump { say "Up." } else { say "{if @tick == "tick"}Early.{end}" }' },
        { on = "wait", do = 'for n in 1 to 2 { say "{@tick} {@tick}, {@tick}" }' },
        { on = "rub taper", do = "remove taper" },
    ]
"#;

#[test]
fn each_thing_of_a_kind_has_its_own_count_and_examine_moves_it_once() {
    play(CANDLES)
        .does("x taper", "One.")
        .does("x taper", "Two.")
        .does("x stub", "One.");
}

#[test]
fn a_refusal_moves_it_on_and_undo_takes_it_back() {
    let mut game = play(CANDLES);
    game.does("x taper", "One.")
        .does("x taper", "Two.")
        .refuses("jump", "No.")
        .refuses("jump", "No!");
    game.after(&["undo"])
        .refuses("jump", "No.")
        .does("x taper", "Two.");
    game.after(&["rub taper"]);
    assert_eq!(replies(&mut game, "x taper", 2), ["Gone!", "Still gone."]);
}

#[test]
fn text_that_is_taken_back_dropped_or_only_compared_does_not_move() {
    play(CANDLES)
        .refuses("sing", "Hoarse.")
        .does("pray", "Early.")
        .refuses("jump", "No.")
        .does("wait", "tick tock, tick\ntock tick, tock");
}

#[test]
fn a_description_moves_on_past_an_empty_part() {
    let mut game = play(
        "rooms.hall = {}\nitems.cat = { in = 'hall', description = '{in turn}{or}It blinks.{end}' }",
    );
    assert_eq!(
        replies(&mut game, "x cat", 2),
        ["You see nothing special about the cat.", "It blinks."]
    );
}

#[test]
fn it_is_saved_by_its_owner_and_its_text() {
    let save = play(CANDLES)
        .after(&["x taper", "x taper", "x stub"])
        .game
        .save();
    let edited = CANDLES.replace(
        "rooms.hall = {}",
        "rooms.hall.description = '{in turn}A.{or}B.{end}'",
    );
    let mut restored = play(&edited);
    restored.game.restore(&save).unwrap();
    restored
        .does("x taper", "Three.")
        .does("x stub", "Two.")
        .does("look", "Hall\nA.\nYou can see a taper and a stub here.");
}

#[test]
fn showing_the_room_after_undo_does_not_move_it() {
    play("rooms.hall.description = '{in order}A.{or}B.{or}C.{end}'")
        .does("look", "Hall\nB.")
        .after(&["undo"])
        .does("look", "Hall\nB.")
        .after(&["restart"])
        .does("look", "Hall\nB.");
}
