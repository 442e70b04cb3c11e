//! No script can make an NPC act, so these tests do it directly.

use super::command::{self, Steps};
use super::{Outcome, Turn, TurnLog};
use crate::engine::{Action, CallStack, LiveStore, Noun, Silent, Slot, State};
use crate::world::{Direction, Id, Quality, WithIds, World};

const WORLD: &str = r#"
world = { title = "Two Rooms", start = "hall" }
rooms.hall = {}
rooms.study.exits.north = "attic"
rooms.attic = { exits.south = "study", on_enter = 'lose "Only the player arrives."' }
doors.hatch.between = ["study", "attic"]
npcs.clerk.in = "study"
items.desk = { in = "study", container = true, openable = true, open = false }
items.trunk = { in = "hall", container = true, openable = true, open = false }
"#;

struct Stage {
    world: World,
    state: State,
}

impl Stage {
    fn new() -> Stage {
        let world = crate::compile::compile("test.toml", WORLD.into(), &mut |_| Err(String::new()))
            .unwrap();
        let mut stage = Stage {
            world,
            state: State::default(),
        };
        stage.run(command::place_player);
        stage
    }

    fn run<T>(&mut self, task: impl FnOnce(&mut Turn) -> T) -> T {
        let mut store = LiveStore::new(&self.world, &mut self.state);
        task(&mut Turn::new(
            &self.world,
            &mut store,
            &mut Silent,
            &mut CallStack::default(),
            &mut TurnLog::default(),
        ))
    }

    fn id(&self, name: &str) -> Id {
        self.world.find(name).unwrap()
    }

    fn action(&self, actor: &str, verb: &str) -> Action {
        let (verb, _) = self
            .world
            .verbs
            .with_ids()
            .find(|(_, declared)| declared.id == verb)
            .unwrap();
        Action {
            actor: self.id(actor),
            ..Action::of_verb(verb, &self.world)
        }
    }

    fn get(&self, slot: Slot) -> i64 {
        self.state.get(&self.world, slot)
    }
}

#[test]
fn reach_is_the_actors() {
    let mut stage = Stage::new();
    for (actor, thing, outcome) in [
        ("player", "desk", Outcome::Refused),
        ("clerk", "trunk", Outcome::Refused),
        ("clerk", "desk", Outcome::Done),
        ("player", "trunk", Outcome::Done),
    ] {
        let action = Action {
            nouns: [Noun::of(stage.id(thing)), Noun::NONE],
            ..stage.action(actor, "open")
        };
        assert_eq!(
            stage.run(|turn| command::act(turn, &action, Steps::all(0))),
            outcome,
            "{actor}, {thing}"
        );
    }
}

#[test]
fn an_npc_travels_through_a_door_and_the_player_stays() {
    let mut stage = Stage::new();
    let action = Action {
        direction: Some(Direction::North),
        ..stage.action("clerk", "go")
    };
    assert_eq!(
        stage.run(|turn| command::act(turn, &action, Steps::all(0))),
        Outcome::Done
    );
    assert_eq!(
        stage.get(Slot::Holder(stage.id("clerk"))),
        stage.id("attic").number()
    );
    assert_eq!(
        stage.get(Slot::Quality(stage.id("hatch"), Quality::Open)),
        1
    );
    assert_eq!(
        stage.get(Slot::Holder(Id::PLAYER)),
        stage.id("hall").number()
    );
    assert_eq!(
        [
            stage.get(Slot::Quality(stage.id("attic"), Quality::Visited)),
            stage.get(Slot::Ending)
        ],
        [0, 0]
    );
}
