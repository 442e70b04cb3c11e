//! After an edit to rooms, things or boards, a restored game is legal, and the player is told what changed.

use super::editing::{Edited, edited};
use crate::common::bundled_world;
use serde_json::{Value, json};

const HOUSE: &str = r#"
rooms.hall.exits = { down = "cellar", east = "study" }
rooms.study.exits.west = "hall"
rooms.cellar = { name = "Wine Cellar", exits.up = "hall" }
items.k1 = { name = "brass key", in = "player" }
items.sack = { name = "old sack", in = "study", container = true }
items.hat = { in = "hall", wearable = true }
items.cart = { in = "hall", vehicle = true }
items.coin = { counts = { study = 5 } }
"#;

const KEY_IN_CELLAR: [&str; 3] = ["d", "drop key", "u"];
const KEY_IN_SACK: [&str; 3] = ["e", "put key in sack", "w"];
const NO_CELLAR: [(&str, &str); 2] = [("down = \"cellar\", ", ""), ("rooms.cellar", "# ")];

fn place(edited: &Edited, thing: &str) -> Value {
    edited.restored().saved()["entities"][thing]["in"].take()
}

#[test]
fn scenery_that_becomes_a_detail_is_not_missed() {
    let well =
        r#"items.well = { words = "bucket", in = "hall", scenery = true, description = "Dry." }"#;
    let world = format!("rooms.hall.name = 'Hall'\n{well}");
    for words in ["well", "old well/bucket", "bucket/well"] {
        let detail = format!("rooms.hall.details.'{words}' = 'Dry.'");
        for form in edited(&world, &["x well"], &[(well, &detail)]).in_both_forms() {
            assert_eq!(form.told(), "", "{words}");
            form.restored().does("x it", "Dry.");
        }
    }
    let another = "rooms.hall.details.clock = 'Stopped.'";
    for form in edited(&world, &["x well"], &[(well, another)]).in_both_forms() {
        assert!(form.told().contains("well"), "{}", form.told());
    }
}

#[test]
fn a_renamed_room_keeps_its_things_and_the_player() {
    let renamed = edited(HOUSE, &KEY_IN_CELLAR[..2], &[("cellar", "vault")]);
    assert_eq!(
        [place(&renamed, "k1"), place(&renamed, "player")],
        ["vault", "vault"]
    );
    assert_eq!(renamed.told(), "");
    for edited in edited(HOUSE, &KEY_IN_CELLAR[..2], &[("cellar", "wine_cellar")]).in_both_forms() {
        assert_eq!(place(&edited, "k1"), place(&edited, "player"));
    }
    for edited in edited(HOUSE, &["e", "drop key"], &[("study", "den")]).in_both_forms() {
        assert_eq!(
            [place(&edited, "k1"), place(&edited, "player")],
            ["den", "den"]
        );
    }
}

#[test]
fn things_in_a_removed_room_are_brought_to_the_player() {
    let [new, released] = edited(HOUSE, &KEY_IN_CELLAR, &NO_CELLAR).in_both_forms();
    for (edited, name) in [(new, "Wine Cellar"), (released, "cellar")] {
        assert_eq!(place(&edited, "k1"), "hall");
        assert_eq!(
            edited.told(),
            format!(
                "The game has changed since then, so these were dropped: {name}.\n\
                 The game has changed, so you will find the brass key here."
            )
        );
    }
}

#[test]
fn a_room_that_nothing_leads_to_any_more_gives_up_its_things_and_the_player() {
    for edited in edited(HOUSE, &KEY_IN_CELLAR, &NO_CELLAR[..1]).in_both_forms() {
        assert_eq!(place(&edited, "k1"), "hall");
    }
    for edited in edited(
        HOUSE,
        &KEY_IN_CELLAR[..2],
        &[NO_CELLAR[0], (", exits.up = \"hall\"", "")],
    )
    .in_both_forms()
    {
        assert_eq!(
            [place(&edited, "k1"), place(&edited, "player")],
            ["hall", "hall"]
        );
    }
}

#[test]
fn a_vehicle_in_a_removed_room_moves_with_the_player_in_it() {
    for edited in edited(HOUSE, &["enter cart", "d"], &NO_CELLAR).in_both_forms() {
        assert_eq!(place(&edited, "player"), "cart");
        assert_eq!(edited.restored().game.room(), "hall");
    }
}

#[test]
fn a_renamed_container_keeps_its_contents_and_a_renamed_thing_stays_held() {
    for edited in edited(HOUSE, &KEY_IN_SACK, &[("items.sack", "items.bag")]).in_both_forms() {
        assert_eq!(place(&edited, "k1"), "bag");
    }
    for edited in edited(HOUSE, &["wear hat"], &[("hat", "top_hat")]).in_both_forms() {
        assert_eq!(
            edited.restored().saved()["entities"]["top_hat"],
            json!({"in": "player", "worn": true, "met": true})
        );
    }
    assert_eq!(
        place(&edited(HOUSE, &["wear hat"], &[("hat", "cap")]), "cap"),
        "player"
    );
}

#[test]
fn a_removed_thing_is_not_taken_for_its_twin_or_for_a_different_new_thing() {
    let world = r#"rooms = { hall = {}, vault = {} }
        items.a = { name = "gem", description = "Red.", in = "hall" }
        items.b = { name = "gem", description = "Red.", in = "vault" }"#;
    let pan = "items.pan = { description = \"Iron.\", in = \"hall\" } #";
    for edited in edited(world, &["take gem"], &[("items.a", pan)]).in_both_forms() {
        edited.restored().does("i", "You are carrying nothing.");
    }
}

#[test]
fn a_container_that_is_gone_or_is_no_longer_one_spills_its_contents() {
    for edited in edited(HOUSE, &KEY_IN_SACK, &[(", container = true", "")]).in_both_forms() {
        assert_eq!(place(&edited, "k1"), "study");
        assert_eq!(
            edited.told(),
            "The game has changed, so you will find the brass key elsewhere (study)."
        );
    }
    let [new, released] = edited(HOUSE, &KEY_IN_SACK, &[("items.sack", "# ")]).in_both_forms();
    assert_eq!(
        [place(&new, "k1"), place(&released, "k1")],
        ["study", "hall"]
    );
    assert!(new.told().contains("dropped: old sack."));
    for edited in edited(HOUSE, &["enter cart"], &[("vehicle", "container")]).in_both_forms() {
        assert_eq!(place(&edited, "player"), "hall");
    }
}

#[test]
fn a_holder_that_now_starts_inside_its_contents_makes_no_loop() {
    let world = "rooms.hall = {}\nitems.box = { in = 'hall', container = true }\nitems.bag = { container = true, in = 'hall' }";
    for edited in edited(
        world,
        &["put box in bag"],
        &[("true, in = 'hall'", "true, in = 'box'")],
    )
    .in_both_forms()
    {
        edited.restored().after(&["take box", "take bag"]);
    }
}

#[test]
fn a_state_that_the_player_could_not_undo_is_put_back() {
    let world = HOUSE.replace(
        "container = true",
        "container = true, openable = true, open = true",
    );
    let lines = ["wear hat", "e", "put key in sack", "close sack"];
    for edited in edited(
        &world,
        &lines,
        &[
            (", openable = true, open = true", ""),
            (", wearable = true", ""),
        ],
    )
    .in_both_forms()
    {
        assert_eq!(
            edited.told(),
            "The game has changed, so the old sack and the hat could not stay as before."
        );
        edited
            .restored()
            .does("take key", "Taken.")
            .does("drop hat", "Dropped.");
    }
}

#[test]
fn a_new_lock_is_undone_only_if_it_keeps_the_player_from_its_key() {
    let door = [(
        "items.hat",
        "doors.hatch = { between = ['hall', 'cellar'], locked = true, key = 'k1' }\nitems.hat",
    )];
    for lines in [&KEY_IN_CELLAR[..], &["drop key", "d"]] {
        for edited in edited(HOUSE, lines, &door).in_both_forms() {
            assert_eq!(
                edited.told(),
                "The game has changed, so the hatch had to be unlocked for you."
            );
            edited.restored().after(&["open hatch"]);
        }
    }
    for edited in edited(HOUSE, &["d", "u", "e", "drop key", "w"], &door).in_both_forms() {
        assert_eq!(
            edited.restored().game.step("d").outcome(),
            advent::Outcome::Refused
        );
    }
    for edited in edited(
        HOUSE,
        &KEY_IN_SACK,
        &[(
            "container = true",
            "container = true, locked = true, key = 'k1'",
        )],
    )
    .in_both_forms()
    {
        edited.restored().after(&["e", "open sack", "take key"]);
    }
}

#[test]
fn what_only_scripts_can_bring_about_is_left_as_it_is() {
    let world = r#"rooms = { hall = {}, jail.exits.east = "hall" }
        doors.bars = { between = ["jail", "hall"], locked = true, key = "key" }
        items = { key.in = "hall", stone.in = "hall", sword.in = "hall" }
        rules = [{ on = "pray", do = "move sword to stone; move player to jail" }]"#;
    for edits in [
        &[][..],
        &[("hall = {}", "hall.exits.up = 'loft', loft = {}")],
    ] {
        for edited in edited(world, &["pray"], edits).in_both_forms() {
            assert_eq!(
                (edited.told().as_str(), place(&edited, "sword")),
                ("", json!("stone"))
            );
        }
    }
}

#[test]
fn coins_are_neither_doubled_nor_lost() {
    let total = |edited: &Edited| {
        let mut house = edited.restored();
        for line in [
            "take all coins",
            "e",
            "take all coins",
            "w",
            "d",
            "take all coins",
        ] {
            house.game.step(line);
        }
        house.saved()["entities"]["coin"]["counts"]["player"].take()
    };
    for edited in edited(
        HOUSE,
        &["e", "take 2 coins", "w"],
        &[("study = 5", "cellar = 5")],
    )
    .in_both_forms()
    {
        assert_eq!(total(&edited), 5);
    }
    for edited in edited(
        HOUSE,
        &["e", "take 5 coins", "w"],
        &[("study = 5", "cellar = 5")],
    )
    .in_both_forms()
    {
        assert_eq!(total(&edited), 5);
    }
    for edited in edited(
        HOUSE,
        &["e", "take 2 coins", "w", "d", "drop 2 coins", "u"],
        &NO_CELLAR,
    )
    .in_both_forms()
    {
        assert_eq!(total(&edited), 5);
    }
}

const DOCK: &str = "#######\n#     #\n# @$ .#\n#  $ .#\n#     #\n#######";

/// The first level with a new map, restored after one push.
fn docks(map: &str) -> [String; 2] {
    edited(&bundled_world("crates"), &["e"], &[(DOCK, map)])
        .in_both_forms()
        .map(|edited| {
            let said = edited.restored().game.step("look").text();
            said.lines()
                .filter(|line| line.starts_with('#'))
                .map(|line| line.replace(' ', ""))
                .collect::<Vec<_>>()
                .join("\n")
        })
}

#[test]
fn a_changed_board_has_its_own_crates_and_the_player_on_an_open_cell() {
    for map in [
        "#######\n#  $  #\n# @  .#\n#  $ .#\n#     #\n#######",
        "#######\n# $   #\n# @# .#\n#  $ .#\n#     #\n#######",
        "#######\n#     #\n# @$#.#\n#  $ .#\n#     #\n#######",
        "###\n#@#\n#$#\n#$#\n#.#\n###",
    ] {
        for drawn in docks(map) {
            let count = |text: &str, glyphs: &[char]| text.matches(glyphs).count();
            assert_eq!(
                [
                    count(&drawn, &['$', '*']),
                    count(&drawn, &['@']),
                    count(&drawn, &['#'])
                ],
                [2, 1, count(map, &['#'])],
                "{drawn}"
            );
        }
    }
}

#[test]
fn a_board_keeps_its_progress_through_a_change_elsewhere_on_it() {
    for edited in edited(
        &bundled_world("crates"),
        &["e"],
        &[(DOCK, &DOCK.replacen("#     #", "##    #", 1))],
    )
    .in_both_forms()
    {
        assert_eq!(
            edited.restored().saved()["entities"],
            serde_json::from_str::<Value>(&edited.save).unwrap()["entities"]
        );
    }
}

#[test]
fn a_player_in_a_new_wall_steps_aside() {
    let crates = bundled_world("crates");
    let typed = [
        &crates[..crates.find("[keys]").unwrap()],
        &crates[crates.find("[boards.dock]").unwrap()..],
    ]
    .concat();
    for edited in edited(
        &typed,
        &["n"],
        &[(DOCK, &DOCK.replacen("#     #", "# #   #", 1))],
    )
    .in_both_forms()
    {
        assert_eq!(place(&edited, "player"), "cell(dock, 2, 2)");
        assert!(
            edited
                .told()
                .starts_with("The game has changed, so you are not quite where you were.")
        );
    }
}
