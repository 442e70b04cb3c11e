//! Random worlds, random play and random edits. The checks know only the test's own model of a world, and `Game`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::editing::without_notes;
use advent::{Game, Outcome};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

struct Dice(TestRng);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(TestRng::from_seed(
            RngAlgorithm::ChaCha,
            &seed.to_le_bytes().repeat(4),
        ))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn word(&mut self) -> String {
        (0..7)
            .map(|_| char::from(b'a' + self.below(26) as u8))
            .collect()
    }
}

/// A room north of the hall, or a thing. Its id is also its name.
#[derive(Clone, Debug)]
struct Part {
    id: String,
    description: String,
    exists: bool,
}

#[derive(Clone, Debug)]
struct Thing {
    part: Part,
    room: usize,
    is_container: bool,
}

#[derive(Clone, Debug)]
struct Rule {
    /// What the test knows it by through edits. Its points are two to this power.
    serial: usize,
    id: Option<String>,
    verbs: Vec<&'static str>,
    thing: usize,
    say: String,
}

/// A hall with a room in each of four directions, and a board below it.
#[derive(Clone, Debug)]
struct Model {
    rooms: Vec<Part>,
    things: Vec<Thing>,
    rules: Vec<Rule>,
    /// A locked door before this room, and the thing that is its key.
    door: Option<(usize, usize)>,
    map: Vec<Vec<char>>,
}

const WAYS: [(&str, &str); 5] = [
    ("", ""),
    ("north", "south"),
    ("east", "west"),
    ("south", "north"),
    ("west", "east"),
];
const VERBS: [&str; 3] = ["smell", "touch", "kiss"];

impl Model {
    fn new(dice: &mut Dice) -> Model {
        let part = |dice: &mut Dice| Part {
            id: dice.word(),
            description: dice.word(),
            exists: true,
        };
        let rooms = (0..WAYS.len()).map(|_| part(dice)).collect();
        let things = (0..6)
            .map(|at| Thing {
                part: part(dice),
                room: dice.below(3),
                is_container: at < 2,
            })
            .collect();
        let map = ["@    ", " $   ", "  $  ", "     "]
            .map(|row| row.chars().collect())
            .into();
        let mut model = Model {
            rooms,
            things,
            rules: Vec::new(),
            door: None,
            map,
        };
        for _ in 0..6 {
            model.add_rule(dice);
        }
        model
    }

    fn add_rule(&mut self, dice: &mut Dice) {
        let say = format!("{} {} {}", dice.word(), dice.word(), dice.word());
        let verbs = vec![VERBS[dice.below(2)]];
        let rule = Rule {
            serial: self.rules.len(),
            id: None,
            verbs,
            thing: dice.below(self.things.len()),
            say,
        };
        self.rules.insert(dice.below(self.rules.len() + 1), rule);
    }

    fn live_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules
            .iter()
            .filter(|rule| self.things[rule.thing].part.exists)
    }

    fn toml(&self) -> String {
        let hall = &self.rooms[0].id;
        let mut text = format!(
            "[world]\ntitle = 'T'\nstart = '{hall}'\n[rooms.{hall}]\nexits.down = 'yard'\n"
        );
        let others = || {
            self.rooms
                .iter()
                .zip(WAYS)
                .skip(1)
                .filter(|(room, _)| room.exists)
        };
        for (room, (way, _)) in others() {
            writeln!(text, "exits.{way} = '{}'", room.id).unwrap();
        }
        for (
            Part {
                id, description, ..
            },
            (_, back),
        ) in others()
        {
            writeln!(
                text,
                "[rooms.{id}]\ndescription = '{description}'\nexits.{back} = '{hall}'"
            )
            .unwrap();
        }
        for Thing {
            part,
            room,
            is_container,
        } in self.things.iter().filter(|thing| thing.part.exists)
        {
            let (
                Part {
                    id, description, ..
                },
                room,
            ) = (part, &self.rooms[*room].id);
            writeln!(text, "[items.{id}]\ndescription = '{description}'\nin = '{room}'\ncontainer = {is_container}")
                .unwrap();
        }
        if let Some((room, key)) = self.locked_door() {
            let (room, key) = (&self.rooms[room].id, &self.things[key].part.id);
            writeln!(
                text,
                "[doors.gate]\nbetween = ['{hall}', '{room}']\nlocked = true\nkey = '{key}'"
            )
            .unwrap();
        }
        for rule in self.live_rules() {
            let on: Vec<String> = rule
                .verbs
                .iter()
                .map(|verb| format!("{verb} {}", self.things[rule.thing].part.id))
                .collect();
            writeln!(
                text,
                "[[rules]]\non = {on:?}\nonce = true\npoints = {}\nsay = '{}'",
                1 << rule.serial,
                rule.say
            )
            .unwrap();
            text.extend(rule.id.iter().map(|id| format!("id = '{id}'\n")));
        }
        let map: String = self
            .map
            .iter()
            .map(|row| String::from_iter(row).replace(' ', ".") + "\n")
            .collect();
        text + &format!(
            "[boards.yard]\nmap = '''\n{map}'''\nlegend.'@' = {{ start = true, exits.up = '{hall}' }}\n{BOARD}"
        )
    }

    fn locked_door(&self) -> Option<(usize, usize)> {
        self.door
            .filter(|&(room, key)| self.rooms[room].exists && self.things[key].part.exists)
    }

    fn command(&self, dice: &mut Dice) -> String {
        let thing = &self.things[dice.below(self.things.len())].part.id;
        match dice.below(12) {
            0..3 => WAYS[1 + dice.below(4)].0.into(),
            3 => format!("{} all", ["take", "drop"][dice.below(2)]),
            4 | 5 => format!("take {thing}"),
            6 => format!("drop {thing}"),
            7 | 8 => format!("put {thing} in {}", self.things[dice.below(2)].part.id),
            _ => format!("{} {thing}", VERBS[dice.below(2)]),
        }
    }

    /// Makes one edit, of which a player could still do everything in a new game.
    fn edit(&mut self, dice: &mut Dice) {
        let (room, thing, rule) = (
            1 + dice.below(4),
            dice.below(self.things.len()),
            dice.below(self.rules.len()),
        );
        let (row, column) = (
            1 + dice.below(self.map.len() - 1),
            dice.below(self.map[0].len()),
        );
        match dice.below(15) {
            0 => self.rooms[dice.below(5)].id = dice.word(),
            1 => {
                self.rooms[room].exists = false;
                for thing in self.things.iter_mut().filter(|thing| thing.room == room) {
                    thing.room = 0;
                }
            }
            2 | 3 => self.things[thing].part.id = dice.word(),
            4 => self.things[thing].part.exists = false,
            5 => self.things[dice.below(2)].is_container = false,
            6 if self.things[thing].room != room => self.door = Some((room, thing)),
            7 => self.rules[rule].id = Some(dice.word()),
            8 if self.rules[rule].verbs.len() == 1 => {
                self.rules[rule].verbs.insert(dice.below(2), VERBS[2])
            }
            9 => {
                let kept = self.rules[rule].say.split_once(' ').unwrap().1;
                self.rules[rule].say = format!("{kept} {}", dice.word());
            }
            10 => self.add_rule(dice),
            11 => self.rules.swap(0, rule),
            12 => self.map[row][column] = ['#', '$', ' '][dice.below(3)],
            13 => self.map[row].rotate_left(1),
            14 if self.map.len() > 2 => drop(self.map.pop()),
            _ => {}
        }
    }
}

const BOARD: &str = r##"legend.'#' = { wall = true }
legend.'$' = { things = "crate" }
[items.crate]
counts = {}
fixed = true
[[rules]]
on = "go"
when = "crate in next(here, direction)"
do = '''
let ahead = next(here, direction)
let beyond = next(ahead, direction)
if beyond == nowhere or crate in beyond or holder(beyond) != yard { refuse "Stuck." }
move crate from ahead to beyond
try go direction
'''
"##;

/// A restored game, read from its next save.
struct Reading<'a> {
    model: &'a Model,
    save: Value,
}

impl Reading<'_> {
    fn place(&self, id: &str) -> String {
        let start = self
            .model
            .things
            .iter()
            .find(|thing| thing.part.id == id)
            .map(|thing| &self.model.rooms[thing.room].id);
        self.save["entities"][id]["in"]
            .as_str()
            .or(start.map(String::as_str))
            .unwrap()
            .into()
    }

    fn tile(&self, cell: &str) -> Option<char> {
        let (row, column) = cell
            .strip_prefix("cell(yard, ")?
            .strip_suffix(')')?
            .split_once(", ")?;
        self.model
            .map
            .get(row.parse::<usize>().ok()? - 1)?
            .get(column.parse::<usize>().ok()? - 1)
            .copied()
    }

    /// The room or open cell that `id` is in, by way of real containers only.
    fn room(&self, id: &str) -> String {
        let mut place = self.place(id);
        for _ in 0..10 {
            let is_room = self
                .model
                .rooms
                .iter()
                .any(|room| room.exists && room.id == place);
            if is_room || self.tile(&place).is_some_and(|tile| tile != '#') {
                return place;
            }
            let is_container =
                |thing: &Thing| thing.part.exists && thing.is_container && thing.part.id == place;
            assert!(
                place == "player" || self.model.things.iter().any(is_container),
                "{id} is in {place}"
            );
            place = self.place(&place);
        }
        panic!("{id} is inside itself");
    }

    fn check_crates(&self) {
        let mut crates = BTreeMap::new();
        for (row, tiles) in self.model.map.iter().enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                crates.insert(
                    format!("cell(yard, {}, {})", row + 1, column + 1),
                    i64::from(tile == '$'),
                );
            }
        }
        let declared: i64 = crates.values().sum();
        for (cell, count) in self.save["entities"]["crate"]["counts"]
            .as_object()
            .into_iter()
            .flatten()
        {
            crates.insert(cell.clone(), count.as_i64().unwrap());
        }
        assert_eq!(
            crates.values().sum::<i64>(),
            declared,
            "the number of crates"
        );
        for (cell, &count) in crates.iter().filter(|(_, count)| **count > 0) {
            assert!(
                count == 1 && self.tile(cell) != Some('#') && *cell != self.place("player"),
                "the crate in {cell}"
            );
        }
    }

    /// The player is on the key's side of a locked door, unless they have never been beyond it.
    fn check_door(&self) {
        let Some((room, key)) = self.model.locked_door() else {
            return;
        };
        let is_beyond = |id: &str| self.room(id) == self.model.rooms[room].id;
        let is_locked = self.save["entities"]["gate"]["locked"] != false;
        assert!(
            !is_locked || is_beyond("player") == is_beyond(&self.model.things[key].part.id),
            "locked away from the key"
        );
    }
}

struct Case {
    before: Model,
    after: Model,
    save: String,
    score: i64,
}

fn case(seed: u64) -> Case {
    let dice = &mut Dice::new(seed);
    let before = Model::new(dice);
    let mut game = crate::common::play(&before.toml()).game;
    for _ in 0..80 {
        game.step(&before.command(dice));
    }
    if seed.is_multiple_of(2) {
        // The only way out of a side room leads to the hall.
        let room = before
            .rooms
            .iter()
            .position(|room| room.id == game.room())
            .unwrap();
        game.step(WAYS[room].1);
        assert_eq!(game.step("down").outcome(), Outcome::Done);
        for _ in 0..14 {
            game.step(["e", "s", "e", "s", "w", "n", "drop all"][dice.below(7)]);
        }
    }
    let mut after = before.clone();
    for _ in 0..2 + dice.below(6) {
        after.edit(dice);
    }
    let save = game.save();
    for form in [&save, &without_notes(&save)] {
        assert_eq!(
            (game.restore(form).unwrap(), game.save()),
            (Vec::new(), save.clone()),
            "with no edit"
        );
    }
    Case {
        before,
        after,
        save,
        score: game.score(),
    }
}

/// Restores `save` in the edited world, and checks that the state is legal.
fn restore_legally<'a>(case: &'a Case, game: &mut Game, save: &str) -> Reading<'a> {
    game.restore(save).unwrap();
    let reading = Reading {
        model: &case.after,
        save: serde_json::from_str(&game.save()).unwrap(),
    };
    reading.room("player");
    for thing in case.after.things.iter().filter(|thing| thing.part.exists) {
        reading.room(&thing.part.id);
    }
    reading.check_crates();
    // So the score cannot pass the maximum, however the game goes on.
    assert_eq!(
        game.score(),
        fired(&reading).iter().sum::<i64>(),
        "the score is that of the fired rules"
    );
    reading
}

/// The points of the rules that a save has as fired, by their places among the rules with their key.
fn fired(reading: &Reading) -> BTreeSet<i64> {
    let key = |rule: &Rule| {
        let thing = &reading.model.things[rule.thing].part.id;
        let on: Vec<String> = rule
            .verbs
            .iter()
            .map(|verb| format!("{verb} {thing}"))
            .collect();
        rule.id
            .clone()
            .unwrap_or(format!("rule: {}", on.join(", ")))
    };
    let points = |fired: &Value| {
        let mut namesakes = reading
            .model
            .live_rules()
            .filter(|rule| fired["key"] == key(rule));
        1 << namesakes
            .nth(fired["nth"].as_u64().unwrap_or(0) as usize)
            .unwrap()
            .serial
    };
    reading.save["fired"]
        .as_array()
        .into_iter()
        .flatten()
        .map(points)
        .collect()
}

fn check(seed: u64) {
    let case = case(seed);
    let mut game = crate::common::play(&case.after.toml()).game;
    restore_legally(&case, &mut game, &without_notes(&case.save));

    let reading = restore_legally(&case, &mut game, &case.save);
    reading.check_door();
    let points = case.after.live_rules().map(|rule| 1 << rule.serial);
    assert_eq!(
        fired(&reading),
        points.filter(|points| case.score & points != 0).collect(),
        "the fired rules"
    );
    let saved = Reading {
        model: &case.before,
        save: serde_json::from_str(&case.save).unwrap(),
    };
    for (old, new) in case
        .before
        .things
        .iter()
        .zip(&case.after.things)
        .filter(|(_, new)| new.part.exists)
    {
        if saved.place(&old.part.id) == "player" {
            assert_eq!(reading.place(&new.part.id), "player", "what was held");
        }
    }
}

/// `ADVENT_EDIT_CASES` asks for more cases than the usual few.
#[test]
fn a_save_is_restored_to_a_legal_state_with_all_that_can_be_kept() {
    let cases = std::env::var("ADVENT_EDIT_CASES").map_or(30, |cases| cases.parse().unwrap());
    let failures: Vec<u64> = (0..cases)
        .filter(|&seed| std::panic::catch_unwind(|| check(seed)).is_err())
        .collect();
    assert_eq!(failures, [0; 0], "these seeds fail");
}
