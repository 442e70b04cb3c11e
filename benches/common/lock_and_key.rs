//! Seeded lock-and-key worlds, in which every item can be dropped anywhere.
//!
//! The rooms form a random tree on a grid. Half the items are keys, each to a door further on than it
//! lies. One is a prize, to be carried to the last room. The others are of no use.

use std::collections::HashSet;
use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const WAYS: [(&str, &str, i32, i32); 4] = [
    ("north", "south", -1, 0),
    ("east", "west", 0, 1),
    ("south", "north", 1, 0),
    ("west", "east", 0, -1),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Lamp {
    #[default]
    None,
    /// A fifth of the rooms are dark.
    Lasting,
    /// And it burns for 100 turns in the player's hands before it must be wound.
    Wound,
    /// Or it burns for 100 turns, once.
    Spent,
}

#[derive(Clone, Copy, Default)]
pub struct Recipe {
    pub rooms: usize,
    pub items: usize,
    /// Whether doors can be closed and locked again.
    pub relock: bool,
    pub carry_limit: Option<usize>,
    pub containers: usize,
    pub lamp: Lamp,
    /// Whether the way to the last room is a chute, which can be taken without the prize.
    pub planted: bool,
}

pub struct Layout {
    /// For each room but the first: the room that it hangs from, and the way from there.
    pub parents: Vec<(usize, usize)>,
    /// The room behind each door.
    pub doors: Vec<usize>,
    /// Where each item starts. The keys come first, and then the prize.
    pub places: Vec<usize>,
    pub dark: Vec<bool>,
}

impl Recipe {
    pub fn layout(&self, seed: u64) -> Layout {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |count: usize| (generator.next_u64() % count as u64) as usize;
        let (mut spots, mut parents) = (vec![(0, 0)], vec![(0, 0)]);
        while spots.len() < self.rooms {
            let (parent, way) = (
                if below(2) == 0 {
                    spots.len() - 1
                } else {
                    below(spots.len())
                },
                below(4),
            );
            let spot = (spots[parent].0 + WAYS[way].2, spots[parent].1 + WAYS[way].3);
            if !spots.contains(&spot) {
                spots.push(spot);
                parents.push((parent, way));
            }
        }
        let mut behind = HashSet::new();
        while behind.len() < self.items / 2 {
            behind.insert(2 + below(self.rooms - 3));
        }
        let doors: Vec<usize> = (0..self.rooms)
            .filter(|room| behind.contains(room))
            .collect();
        let mut places: Vec<usize> = doors.iter().map(|&room| below(room)).collect();
        // The prize is behind the last door, so that the game is a long one.
        places.push(doors[doors.len() - 1]);
        places.resize_with(self.items, || below(self.rooms - 1));
        let dark = (0..self.rooms)
            .map(|room| self.lamp != Lamp::None && room > 1 && below(5) == 0)
            .collect();
        Layout {
            parents,
            doors,
            places,
            dark,
        }
    }

    pub fn world(&self, seed: u64) -> String {
        let mut text = String::new();
        self.write(&self.layout(seed), &mut text).unwrap();
        text
    }

    fn write(&self, layout: &Layout, text: &mut String) -> std::fmt::Result {
        let last = self.rooms - 1;
        writeln!(text, "[world]\ntitle = \"Locks\"\nstart = \"r0\"")?;
        self.carry_limit
            .iter()
            .try_for_each(|limit| writeln!(text, "carry_limit = {limit}"))?;
        for room in 0..self.rooms {
            writeln!(text, "[rooms.r{room}]\ndark = {}", layout.dark[room])?;
            let (parent, way) = layout.parents[room];
            if room > 0 && !(self.planted && room == last) {
                writeln!(text, "exits.{} = \"r{parent}\"", WAYS[way].1)?;
            }
            for (child, &(_, way)) in layout
                .parents
                .iter()
                .enumerate()
                .skip(1)
                .filter(|(_, (parent, _))| *parent == room)
            {
                writeln!(text, "exits.{} = \"r{child}\"", WAYS[way].0)?;
            }
        }
        writeln!(text, "on_enter = 'if has(prize) {{ win \"Done.\" }}'")?;
        for (index, &room) in layout.doors.iter().enumerate() {
            writeln!(
                text,
                "[doors.d{index}]\nbetween = [\"r{}\", \"r{room}\"]\nlocked = true\nkey = \"k{index}\"",
                layout.parents[room].0
            )?;
        }
        for (index, room) in layout.places.iter().enumerate() {
            let id = match index.cmp(&layout.doors.len()) {
                std::cmp::Ordering::Less => format!("k{index}"),
                std::cmp::Ordering::Equal => "prize".into(),
                std::cmp::Ordering::Greater => format!("j{index}"),
            };
            writeln!(text, "[items.{id}]\nin = \"r{room}\"")?;
        }
        (0..self.containers).try_for_each(|index| {
            writeln!(
                text,
                "[items.c{index}]\nin = \"r{index}\"\ncontainer = true\nopenable = true"
            )
        })?;
        if !self.relock {
            writeln!(
                text,
                "[[rules]]\non = [\"close\", \"lock\"]\nwhen = \"noun.door\"\nrefuse = \"It stays open.\""
            )?;
        }
        text.push_str(&self.lamp_rules(layout));
        Ok(())
    }

    /// The lamp, and the rules that keep it from being lost in the dark.
    fn lamp_rules(&self, layout: &Layout) -> String {
        let gloomy: Vec<String> = (0..self.rooms)
            .filter(|&room| layout.dark[room])
            .map(|room| format!("here == r{room}"))
            .chain(["false".into()])
            .collect();
        let lamp = format!(
            "[items.lamp]\nin = \"r0\"\nlight = true\nswitchable = true\n\
             [[rules]]\non = \"drop\"\nwhen = \"dark\"\nrefuse = \"You would never find it.\"\n\
             [[rules]]\non = [\"switch_off\", \"close\"]\nwhen = \"not noun.door and not has(noun) and ({})\"\nrefuse = \"Not here.\"\n",
            gloomy.join(" or ")
        );
        let oil = "[vars]\noil = { start = 100, min = 0, max = 100 }\n\
                   [[rules]]\non = \"switch_on lamp\"\nwhen = \"oil == 0\"\nrefuse = \"It is spent.\"\n\
                   [[events]]\ndo = 'oil -= 1; if oil == 0 { lamp.on = false }'\n";
        match self.lamp {
            Lamp::None => String::new(),
            Lamp::Lasting => lamp,
            Lamp::Wound => format!(
                "{lamp}{oil}when = \"lamp.on and has(lamp)\"\n[[rules]]\non = \"turn lamp\"\ndo = \"oil = 100\"\n"
            ),
            Lamp::Spent => format!("{lamp}{oil}when = \"lamp.on\"\n"),
        }
    }
}
