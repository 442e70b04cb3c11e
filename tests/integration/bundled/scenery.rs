//! What the prose of the small worlds names can be examined.

use advent::{Game, Outcome, World};

use crate::common::{Play, bundled_world, load, play_seeded};

fn world(name: &str) -> World {
    load(&bundled_world(name)).unwrap()
}

/// Takes each step of a walk, and examines the things that are listed beside it. The text of that step must name them.
#[track_caller]
fn assert_examinable(mut play: Play, walk: &[(&str, &str)]) {
    for (step, things) in walk {
        let prose = play.after(&[step]).said.to_lowercase();
        for thing in things.split(", ") {
            assert!(prose.contains(thing), "no {thing} in {prose:?}");
            let said = &play.after(&[&format!("x {thing}")]).said;
            assert!(!said.contains("nothing special"), "{thing}: {said}");
        }
    }
}

/// A game of The Bakery, in the bakery. The seed starts it on the green.
fn in_the_bakery() -> Play {
    let mut play = play_seeded(&world("bakery"), 3);
    play.after(&["n", "w"]);
    play
}

#[test]
fn the_village_can_be_examined() {
    assert_examinable(
        in_the_bakery(),
        &[
            ("i", "backpack"),
            ("look", "bakery, warm air, oven, flour, baker"),
            ("e", "market square, stalls, smell of baking"),
            ("e", "old well, bucket"),
            ("e", "ruined chapel, ivy, roof, knight's tomb"),
            ("x tomb", "lid, words"),
            ("s", "graveyard, leaning stones, path, chapel"),
            ("w", "pond, ducks, bank"),
            ("w", "green, geese, grass, signpost, bakery, chapel"),
            ("w", "lane, floury footprints, cobbles"),
            ("s", "orchard, tree"),
            ("e", "meadow, long grass, wind, trail"),
            ("e", "crossroads, tracks"),
            ("e", "bramble thicket, tufts, coarse grey hair, thorns"),
            ("s", "troll, bridge, valley, gnawed cart wheels"),
            ("w", "riverbank, river, sound, saw, wet wood"),
            ("w", "marsh, reeds, path, mud, boots"),
            ("w", "windmill, sails, grain, river"),
        ],
    );
}

#[test]
fn the_troll_is_spoken_of_from_afar() {
    in_the_bakery().expect(
        "x troll",
        Outcome::NotUnderstood,
        "The troll is at its bridge, in the far southeast.",
    );
}

#[test]
fn the_baker_gives_bread_to_whoever_asks() {
    in_the_bakery()
        .does("x backpack", "It is empty.")
        .does(
            "ask baker for bread",
            "The baker gives you a loaf of bread.",
        )
        .does("ask her for a loaf", "The baker gives you a loaf of bread.")
        .does("x backpack", "It holds 2 loaves of bread.");
}

#[test]
fn the_opera_house_can_be_examined() {
    let mut play = play_seeded(&world("cloak"), 0);
    assert!(play.said.contains("November rain"));
    play.after(&["x november rain", "x weather", "x cloak"]);
    assert_examinable(
        play,
        &[
            ("look", "opera house, foyer, hall, bar, cloakroom, street"),
            ("w", "cloakroom, hooks, hook, walls, foyer"),
            ("hang cloak on hook", "velvet cloak, brass hook"),
            ("e. s", "shabby bar, foyer, sawdust"),
        ],
    );
}

#[test]
fn four_doors_allows_no_looking() {
    let mut game = play_seeded(&world("doors"), 0).game;
    game.step("Ann");
    game.step("yeti");
    for line in ["x door", "x walls", "x banana"] {
        let reply = game.step(line);
        assert_ne!(reply.outcome(), Outcome::Done);
        assert!(reply.text().starts_with("That is not a door."), "{line}");
    }
}

#[test]
fn released_saves_open_whole_and_play_to_a_win() {
    let release = format!("{}/tests/fixtures/release", env!("CARGO_MANIFEST_DIR"));
    let read = |path: String| std::fs::read_to_string(format!("{release}/{path}")).unwrap();
    for (name, played) in [("bakery", 14), ("cloak", 7), ("doors", 5)] {
        let (mut game, _) = Game::new(&world(name), 99);
        let save = read(format!("saves/{name}.after-{played}.json"));
        assert_eq!(game.restore(&save).unwrap(), [""; 0], "{name}");
        let transcript = read(format!("worlds/{name}.transcript"));
        let inputs = transcript.lines().filter_map(|line| line.strip_prefix('>'));
        for input in inputs.skip(played) {
            let reply = game.step(input.trim()).text();
            assert!(transcript.contains(reply.trim()), "{name}: {reply}");
        }
        assert_eq!(game.ending(), Some(advent::Ending::Win), "{name}");
    }
}
