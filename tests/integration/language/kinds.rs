//! Kinds, regions and `self`.

use crate::common::play;

#[test]
fn a_thing_takes_the_keys_that_it_leaves_out_and_later_kinds_win() {
    play(
        r#"
        rooms.hall = {}
        kinds.heavy = { fixed = true, description = "Heavy.", words = "weight" }
        kinds.shiny = { description = "{The self} shines.", words = "gleam" }
        items.anvil = { kind = ["heavy", "shiny"], in = "hall" }
        items.feather = { kind = ["shiny", "heavy"], in = "hall", fixed = false, words = "plume" }
    "#,
    )
    .does("x anvil", "The anvil shines.")
    .refuses("take anvil", "The anvil can't be moved.")
    .does("x gleam weight plume", "Heavy.")
    .does("take feather", "Taken.");
}

#[test]
fn a_kind_that_two_kinds_share_does_not_undo_the_first_of_them() {
    play(
        r#"
        rooms.hall = {}
        kinds.base = { description = "Plain." }
        kinds.red = { kind = "base", description = "Red." }
        kinds.round = { kind = "base" }
        items.ball = { kind = ["red", "round"], in = "hall" }
    "#,
    )
    .does("x ball", "Red.");
}

#[test]
fn a_plain_value_keeps_the_bounds_of_an_inherited_prop() {
    play(r#"
        rooms.hall = {}
        kinds.candle = { props.wax = { start = 3, min = 0, max = 5 }, props.owner = { thing = "nowhere" } }
        items.taper = { kind = "candle", in = "hall", props = { wax = 4, owner = "player" } }
        rules = [{ on = "rub candle", do = 'say noun.wax; noun.wax += 9; say "{noun.wax} {noun.owner}"' }]
    "#)
    .does("rub taper", "4\n5 yourself");
}

#[test]
fn topics_add_up_with_the_npcs_own_first_and_each_npc_has_its_own_once() {
    play(
        r#"
        rooms.hall = {}
        kinds.guard.topics = [
            { words = "gate", say = "{The self} shrugs." },
            { words = "pay", id = "pay", once = true, points = 1, say = "Poor." },
        ]
        npcs.tall = { kind = "guard", in = "hall", topics = [{ words = "gate", say = "Shut." }] }
        npcs.short = { kind = "guard", in = "hall" }
    "#,
    )
    .does("ask tall about gate", "Shut.")
    .does("ask short about gate", "The short shrugs.")
    .after(&["ask tall about pay", "ask short about pay"])
    .does("score", "You have scored 2 of 2 points in 4 turns.");
}

#[test]
fn rules_on_kinds_and_on_things_decide_in_file_order() {
    play(
        r#"
        rooms.hall = {}
        kinds.metal = {}
        kinds.coin = { kind = "metal" }
        items.penny = { kind = "coin", in = "hall" }
        items.crown = { kind = "coin", in = "hall" }
        items.nail = { kind = "metal", in = "hall" }
        items.rag = { in = "hall" }
        rules = [
            { on = "rub crown", say = "Crown." },
            { on = "rub metal", say = "Metal." },
            { on = "rub penny", say = "Never." },
            { on = "compare * coin", say = "Cheaper." },
        ]
    "#,
    )
    .does("rub crown", "Crown.")
    .does("rub penny", "Metal.")
    .does("rub nail", "Metal.")
    .does("compare rag with penny", "Cheaper.")
    .refuses(
        "compare penny with nail",
        "The comparison tells you nothing new.",
    );
}

#[test]
fn a_kinds_id_is_no_word_for_the_player() {
    let mut game = play(
        r#"
        rooms.hall = {}
        kinds.murderer = {}
        npcs.cook = { kind = "murderer", in = "hall" }
    "#,
    );
    assert_eq!(
        game.game.step("x murderer").text(),
        "You see no \"murderer\" here."
    );
}

#[test]
fn has_and_count_ask_about_what_the_player_holds() {
    play(r#"
        rooms.hall = {}
        kinds.money = {}
        items.purse = { in = "hall", container = true }
        items.note = { kind = "money", in = "purse" }
        items.penny = { kind = "money", counts = { hall = 3 } }
        rules = [{ on = "wait", say = "{has(money)} {count(money)} {count(money, hall)} {sees(money)}" }]
    "#)
    .does("wait", "false 0 3 true")
    .after(&["take purse"])
    .does("wait", "true 0 3 true")
    .after(&["take note", "take pennies"])
    .does("wait", "true 4 0 true");
}

#[test]
fn a_kind_of_rooms_is_a_region() {
    play(r#"
        kinds.outdoors = { description = "Rain falls on the {self}.", exits.in = "hall", props.wet = true }
        rooms.hall.exits = { north = "yard", south = "lane" }
        rooms.yard = { kind = "outdoors", exits.south = "hall" }
        rooms.lane = { kind = "outdoors", exits.inside = "yard" }
        items.sky = { in = "outdoors", scenery = true, description = "Grey." }
        items.snail.counts = { outdoors = 2 }
        rules = [{ on = "wait", say = "{here is outdoors} {player in outdoors} {here.wet} {sees(sky)}" }]
    "#)
    .does("wait", "false false false false")
    .does("s", "Lane\nRain falls on the lane.\nYou can see 2 snails here.")
    .does("wait", "true true true true")
    .does("in", "Yard\nRain falls on the yard.\nYou can see 2 snails here.")
    .does("x sky", "Grey.")
    .does("in", "Hall");
}

#[test]
fn the_cells_of_a_board_are_of_its_kinds() {
    play(r#"
        kinds.outdoors = {}
        kinds.wet = { details.mud = "Deep." }
        rooms.hall.exits.north = "moor"
        boards.moor = { kind = "outdoors", map = ".~", legend."~" = { kind = "wet" } }
        vars.seen = ""
        rules = [{ on = "wait", do = 'seen = "{here is outdoors} {here is wet} {count(r in outdoors)} {count(r in rooms)}"; refuse seen' }]
    "#)
    .after(&["n"])
    .refuses("wait", "true false 2 3")
    .after(&["e", "x mud"])
    .refuses("wait", "true true 2 3");
}

#[test]
fn a_script_can_set_a_rooms_dark() {
    play(
        r#"
        rooms.hall = { exits.down = "cellar" }
        rooms.cellar = { dark = true, description = "{first time}Cobwebs!{else}Dust.{end}" }
        rules = [{ on = "wait", do = "here.dark = not here.dark" }]
    "#,
    )
    .does("wait", "It is now pitch dark.")
    .does("undo", "[Undone.]\n\nHall")
    .does(
        "d",
        "Darkness\nIt is pitch dark, and you can't see a thing.",
    )
    .does("wait", "Cellar\nCobwebs!")
    .does("look", "Cellar\nDust.");
}

#[test]
fn an_initial_sentence_stands_until_the_first_move() {
    play(r#"
        rooms.hall = {}
        items.taper = { in = "hall", initial = "A taper stands in a niche." }
        items.table = { in = "hall", supporter = true }
        items.cup = { in = "table", initial = "A cup steams on the table." }
        items.moth = { initial = "A moth has flown in." }
        rules = [{ on = "wait", do = "move moth to hall" }]
    "#)
    .does("look", "Hall\nA taper stands in a niche.\nYou can see a table here.\nA cup steams on the table.")
    .after(&["take taper", "drop taper", "take cup", "put cup on table", "wait"])
    .does("look", "Hall\nA moth has flown in.\nYou can see a taper and a table (on which you see a cup) here.");
}
