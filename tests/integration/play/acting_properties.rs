//! Seeded properties of people who act: one set of rules serves everyone, and undo and saves are exact at any point.

use advent::{Game, Outcome, World};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::common::load;

const THINGS: [&str; 11] = [
    "key", "chest", "door", "hat", "lamp", "bun", "wine", "shelf", "bag", "coin", "statue",
];

/// Each action as `try` writes it.
fn actions() -> Vec<String> {
    let mut actions = vec!["go north".to_string(), "go south".into(), "go up".into()];
    for thing in THINGS {
        for verb in
            "take drop open close lock unlock eat drink wear take_off remove switch use examine"
                .split(' ')
        {
            actions.push(format!("{verb} {thing}"));
        }
        actions.extend(
            [
                "put_in {} chest",
                "put_in {} bag",
                "put_on {} shelf",
                "open_with {} key",
            ]
            .map(|action| action.replace("{}", thing)),
        );
    }
    actions
}

/// A world in which `actor` takes the nth action when the player types `do n`. The other of the two is shut away.
fn stage(actor: &str, actions: &[String]) -> String {
    let (start, double) = if actor == "player" {
        ("hall", "wings")
    } else {
        ("wings", "hall")
    };
    let rule = |(number, action)| {
        format!(
            "{{ on = 'do {number}', do = 'done = false; if try {actor}, {action} {{ done = true }}' }},\n"
        )
    };
    let rules: String = actions.iter().enumerate().map(rule).collect();
    format!(
        r#"
        vars.done = false
        player = {{ health = 9 }}
        rooms = {{ hall.exits.north = "study", study.exits.south = "hall", wings = {{}} }}
        doors.door = {{ between = ["hall", "study"], locked = true, key = "key" }}
        npcs.double = {{ in = "{double}", health = 9 }}
        verbs.do.patterns = "do {{number}}"
        rules = [{rules}]
        [items]
        key.in = "shelf"
        chest = {{ in = "hall", container = true, fixed = true, key = "key" }}
        hat = {{ in = "chest", wearable = true }}
        lamp = {{ in = "hall", switchable = true }}
        bun = {{ in = "bag", heals = -2 }}
        wine = {{ in = "study", drinkable = true, fixed = true, heals = 1 }}
        shelf = {{ in = "hall", supporter = true, scenery = true }}
        bag = {{ in = "hall", container = true, openable = true }}
        coin = {{ counts = {{ hall = 2, chest = 2 }}, max = 2 }}
        statue = {{ in = "study", fixed = true }}
        [world]
        title = "Stage"
        start = "{start}"
        "#
    )
}

/// What the actor has brought about, with the actor's id put as "actor". What the player has seen is left out.
fn effects(game: &Game, actor: &str) -> Value {
    let save: Value =
        serde_json::from_str(&game.save().replace(&format!("\"{actor}\""), "\"actor\"")).unwrap();
    let mut effects = serde_json::json!({ "done": save["vars"]["done"], "health": save["entities"]["actor"]["health"] });
    effects["room"] = save["entities"]["actor"]["in"]
        .as_str()
        .unwrap_or("hall")
        .into();
    for thing in THINGS {
        for key in ["in", "open", "locked", "on", "worn", "counts"] {
            effects[format!("{thing}.{key}")] = save["entities"][thing][key].clone();
        }
    }
    effects
}

#[test]
fn an_npcs_action_and_the_players_leave_the_same_state() {
    let actions = actions();
    let numbers: Vec<usize> = (0..actions.len()).collect();
    let worlds = ["player", "double"].map(|actor| load(&stage(actor, &actions)).unwrap());
    let mut done = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut games = worlds.each_ref().map(|world| Game::new(world, 0).0);
        for step in 0..400 {
            let number = *numbers.choose(&mut chance).unwrap();
            for game in &mut games {
                assert_eq!(game.step(&format!("do {number}")).outcome(), Outcome::Done);
            }
            let [players, npcs] = [effects(&games[0], "player"), effects(&games[1], "double")];
            assert_eq!(
                players, npcs,
                "seed {seed}, step {step}: {}",
                actions[number]
            );
            if players["done"] == true {
                done.insert(actions[number].split(' ').next().unwrap());
            }
        }
    }
    assert!(done.len() >= 16, "too few verbs ever succeeded: {done:?}");
}

const EVENING: &str = include_str!("../../fixtures/evening.toml");

const COMMANDS: [&str; 24] = [
    "n",
    "s",
    "e",
    "w",
    "z",
    "jump",
    "swim",
    "sing",
    "pray",
    "1",
    "2",
    "3",
    "money",
    "enough",
    "take key",
    "drop key",
    "notes",
    "follow tibbs",
    "tibbs, take key",
    "tibbs, go to hall",
    "tibbs, wear hat",
    "ask tibbs about key",
    "wait 10 minutes",
    "x maid",
];

/// A save without the parser's memory, which undo leaves alone.
fn state(game: &Game) -> Value {
    let mut save: Value = serde_json::from_str(&game.save()).unwrap();
    save["parser"] = save["parser"]["known"].clone();
    save
}

#[test]
fn saves_and_undo_are_exact_in_the_middle_of_anything() {
    let world = World::from_text("evening.toml", EVENING).unwrap();
    let mut seen = String::new();
    for seed in 0..6 {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut game, _) = Game::new(&world, seed);
        for step in 0..120 {
            let command = COMMANDS.choose(&mut chance).unwrap();
            let context = format!("seed {seed}, step {step}: {command}");
            // A restored game has found no routes yet, so this also tests those that the other has kept.
            let (mut restored, _) = Game::new(&world, 99);
            assert_eq!(
                restored.restore(&game.save()).unwrap(),
                Vec::<String>::new(),
                "{context}"
            );
            let (before, turns) = (state(&game), game.view().turns());
            let reply = game.step(command).text();
            assert_eq!(restored.step(command).text(), reply, "{context}");
            assert_eq!(restored.save(), game.save(), "{context}");
            seen.push_str(&game.save());
            if game.view().turns() > turns {
                let mut undone = game.clone();
                undone.step("undo");
                assert_eq!(state(&undone), before, "{context}");
                assert_eq!(undone.step(command).text(), reply, "{context}");
            }
        }
    }
    for field in [
        "goal",
        "underway",
        "round",
        "left",
        "beneath",
        "retired_for",
        "overdue",
        "playing",
        "cued",
    ] {
        assert!(
            seen.contains(&format!("\"{field}\"")),
            "no save ever had `{field}`"
        );
    }
}
