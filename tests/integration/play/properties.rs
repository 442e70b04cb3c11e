//! What must hold of any play at all, tried on seeded random lines.

use advent::{Game, Outcome, World};
use serde_json::Value;

const WORDS: &str = "take drop put in on from all but and then , . ! \" the it them him her that one both 1 2 -3 \
    99999999999999999999 key box lamp coins bag red gold guard salt pepper ask about wager yes n s e w u d go to back \
    hall oops again please i open enter chair cart give look up apart é ß İ ﬃ 鍵 \u{301} \u{202e} \0 🗝 { } %";

/// A small generator of its own, so that these games never change.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn babble(&mut self) -> String {
        let words: Vec<&str> = WORDS.split(' ').collect();
        let piece = |_| {
            format!(
                "{}{}",
                words[self.below(words.len())],
                [" ", " ", " ", " ", ""][self.below(5)]
            )
        };
        (0..7).map(piece).collect::<Vec<_>>()[..1 + self.below(7)].concat()
    }

    /// One command, and mostly one that does something.
    fn command(&mut self, game: &mut Game) -> String {
        let usual: Vec<&str> =
            "take all|drop all|put all in bag|take key|gold|2|yes|x it|drop them|g|go back|put|talk|n|s|w|e|u|write é"
                .split('|')
                .collect();
        let offered = game.commands();
        match self.below(3) {
            _ if game.ending().is_some() => "restart".into(),
            0 => usual[self.below(usual.len())].into(),
            _ => offered[self.below(offered.len())].clone(),
        }
    }
}

fn house() -> World {
    crate::common::load(include_str!("../../fixtures/parser/house.toml")).unwrap()
}

/// Calls `check` with the game before each turn of some seeded plays, and the command that comes next.
fn at_each_turn(mut check: impl FnMut(&World, &Game, &str, &mut Dice)) {
    let world = house();
    for seed in 0..8 {
        let (mut game, mut dice) = (Game::new(&world, seed).0, Dice(seed));
        for _ in 0..100 {
            let command = dice.command(&mut game);
            check(&world, &game, &command, &mut dice);
            game.step(&command);
        }
    }
}

/// The whole state of the world, without what the parser remembers of the player's words.
fn state(game: &Game) -> Value {
    let mut save: Value = serde_json::from_str(&game.save()).unwrap();
    save.as_object_mut().unwrap().remove("parser");
    save
}

#[test]
fn any_line_gets_a_reply() {
    at_each_turn(|_, game, _, dice| {
        let mut game = game.clone();
        for _ in 0..12 {
            let line = dice.babble();
            let reply = game.step(&line);
            assert!(
                !reply.text().is_empty() && reply.outcome() != Outcome::Fault,
                "{line:?}: {}",
                reply.text()
            );
        }
    });
}

#[test]
fn the_longest_lines_get_a_reply() {
    let start = Game::new(&house(), 0).0;
    let pieces = [
        ",",
        ".",
        "\"",
        "-",
        "-1",
        "9",
        "and ",
        "the ",
        "please ",
        "please, ",
        "i ",
        "lamp, ",
        "all but ",
        "a.",
        "that ",
        "one ",
        "in ",
        "guard, ",
        "tell guard to ",
        "\u{301}",
        "ﷺ",
    ];
    let settings = [("take key", ""), ("", "put "), ("guard, wager", "guard, ")];
    for (index, piece) in pieces.into_iter().enumerate() {
        for (earlier, lead) in [("", ""), settings[index % settings.len()]] {
            let mut game = start.clone();
            game.step(earlier);
            let reply = game.step(&format!(
                "{lead}{}",
                piece.repeat((65_536 - lead.len()) / piece.len())
            ));
            assert!(
                !reply.text().is_empty() && reply.outcome() != Outcome::Fault,
                "{lead}{piece}: {}",
                reply.text()
            );
        }
    }
    assert_eq!(
        start.clone().step(&"z".repeat(65_537)).text(),
        "That line is over the limit of 64 KiB."
    );
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut refusals = 0;
    at_each_turn(|_, game, command, _| {
        let before = state(game);
        // Any command drops an open question, even one that is then refused.
        if before.get("question").is_some() {
            return;
        }
        for command in [
            command,
            "put bag in bag",
            "eat rope",
            "wear coin",
            "give book to guard",
            "east",
            "take qq",
        ] {
            let mut after = game.clone();
            if matches!(
                after.step(command).outcome(),
                Outcome::Refused | Outcome::NotUnderstood
            ) {
                assert_eq!(state(&after), before, "{command}");
                refusals += 1;
            }
        }
    });
    assert!(refusals > 1000);
}

#[test]
fn undo_restores_the_state_exactly() {
    let world = house();
    for seed in 0..8 {
        let (mut game, mut dice) = (Game::new(&world, seed).0, Dice(seed));
        let mut history = Vec::new();
        while history.len() < 80 && game.ending().is_none() {
            let (before, command) = (state(&game), dice.command(&mut game));
            game.step(&command);
            if state(&game)["turns"] != before["turns"] {
                history.push((before, command));
            }
        }
        for (before, command) in history.into_iter().rev() {
            game.step("undo");
            assert_eq!(state(&game), before, "{command}");
        }
    }
}

#[test]
fn saving_and_restoring_does_not_change_what_follows() {
    at_each_turn(|world, game, _, dice| {
        // Typing "save" is a line of its own, and so ends any question of the parser's.
        let (mut original, mut restored) = (game.clone(), Game::new(world, 99).0);
        original.step("score");
        assert_eq!(restored.restore(&original.save()).unwrap(), [""; 0]);
        for _ in 0..3 {
            let command = dice.command(&mut original);
            assert_eq!(
                restored.step(&command).text(),
                original.step(&command).text(),
                "{command}"
            );
        }
        assert_eq!(restored.save(), original.save());
    });
}
