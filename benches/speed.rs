//! Times play, loading and the tools, and one game beside dfrotz. `docs/speed.md` gives the method.
//!
//! `cargo bench --bench speed -- turns load` runs only the parts with those names.
//! It needs Linux and GNU time, and for `turns` dfrotz and Inform 6 with its library.

#[path = "common/grid.rs"]
mod grid;
#[path = "common/meter.rs"]
mod meter;

use std::hint::black_box;

use advent::{Game, Outcome, World};
use grid::Grid;
use meter::{Meter, best_call};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const SMALL: Grid = Grid { rows: 16, columns: 16 };
const MIDDLING: Grid = Grid { rows: 50, columns: 80 };
const LARGE: Grid = Grid { rows: 200, columns: 200 };
const BUNDLED: [&str; 6] = ["doors", "bakery", "cloak", "thursday", "crates", "frodo"];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if let [first, file] = &wanted[..]
        && first == "bare-parse"
    {
        let text = std::fs::read_to_string(file).unwrap();
        return drop(black_box(toml::de::DeTable::parse(&text).unwrap()));
    }
    let meter = Meter::new();
    for grid in [SMALL, MIDDLING, LARGE] {
        meter.write(&format!("{}.toml", grid.rooms()), &grid.advent());
    }
    let parts = [
        ("turns", turns as fn(&Meter)),
        ("start", start),
        ("load", load),
        ("growth", growth),
        ("random", random),
        ("memory", memory),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part(&meter);
        }
    }
}

fn write_tour(meter: &Meter, grid: Grid, turns: usize) {
    meter.write("tour", &grid.tour().take(turns).map(|turn| turn.command + "\n").collect::<String>());
}

/// The turns a second of `player` on the tour, less an empty run. Every command must succeed.
fn pace(meter: &Meter, player: &str, grid: Grid, turns: usize) -> f64 {
    write_tour(meter, grid, turns);
    let full = meter.best(&format!("cat tour | {player} > replies"));
    let replies = meter.read("replies");
    // The opening describes the first room, which must not pass for the reply to the first `look`.
    let mut rest = replies.split_once(&grid.tour().next().unwrap().proof).expect("the game did not open").1;
    for turn in grid.tour().take(turns) {
        rest = rest.split_once(&turn.proof).unwrap_or_else(|| panic!("`{player}` failed `{}`", turn.command)).1;
    }
    let empty = meter.best(&format!("cat /dev/null | {player} > replies"));
    turns as f64 / (full.seconds - empty.seconds)
}

fn turns(meter: &Meter) {
    const TURNS: usize = 480_000;
    meter.write("grid.inf", &SMALL.inform());
    meter.run("inform6 -v5 grid.inf grid.z5", 1);
    // Debian keeps dfrotz among its games.
    let peer = pace(meter, "PATH=$PATH:/usr/games dfrotz -m -q grid.z5", SMALL, 3_000);
    println!("dfrotz, 256 rooms: {peer:.0} turns a second");
    let plain = pace(meter, "\"$ADVENT\" 256.toml", SMALL, TURNS);
    println!("advent, 256 rooms: {plain:.0} turns a second, {:.0} times dfrotz", plain / peer);
    meter.write("rules.toml", &(SMALL.advent() + &grid::other_rules(10_000)));
    for (name, arguments, grid) in [
        ("40,000 rooms", "40000.toml", LARGE),
        ("10,000 rules", "rules.toml", SMALL),
        ("--json", "256.toml --json", SMALL),
    ] {
        let pace = pace(meter, &format!("\"$ADVENT\" {arguments}"), grid, TURNS);
        println!("advent, {name}: {pace:.0} turns a second, {:.0}% of that", 100.0 * pace / plain);
    }
}

fn start(meter: &Meter) {
    for name in BUNDLED {
        let cost = meter.best(&format!("\"$ADVENT\" {name} < /dev/null > /dev/null"));
        println!("start of {name}: {:.1} ms", cost.seconds * 1e3);
    }
}

fn load(meter: &Meter) {
    let this = std::env::current_exe().unwrap();
    let [small, large] = [MIDDLING, LARGE].map(Grid::rooms).map(|rooms| {
        let cost = meter.best(&format!("\"$ADVENT\" {rooms}.toml < /dev/null"));
        let bare = meter.best(&format!("'{}' bare-parse {rooms}.toml", this.display()));
        let (time, ratio) = (cost.seconds * 1e3, cost.seconds / bare.seconds);
        println!("load of {rooms} rooms: {time:.0} ms, {ratio:.1} times the bare parse; {:.0} MB", cost.megabytes);
        cost
    });
    let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
    println!("load at ten times the size: {time:.1} times the time, {memory:.1} times the memory");
}

fn growth(meter: &Meter) {
    let report = |name: &str, [small, large]: [f64; 2]| {
        println!("{name}: {:.2} ms, then {:.2} ms, {:.1} times", small * 1e3, large * 1e3, large / small);
    };
    report("take all, 500 and 5,000 things", [500, 5_000].map(take_all));
    for tool in ["check", "map"] {
        let seconds = |grid: Grid| meter.best(&format!("\"$ADVENT\" {tool} {}.toml > /dev/null", grid.rooms())).seconds;
        report(&format!("{tool}, 4,000 and 40,000 rooms"), [MIDDLING, LARGE].map(seconds));
    }
    report("save, 4,000 and 40,000 rooms", [MIDDLING, LARGE].map(save));
}

fn take_all(things: usize) -> f64 {
    let (game, _) = Game::new(&World::from_text("heap.toml", &grid::heap(things)).unwrap(), 0);
    best_call(|| assert_eq!(game.clone().step("take all").text().matches("Taken.").count(), things))
}

/// The seconds to save a game in which every room has been toured.
fn save(grid: Grid) -> f64 {
    let (mut game, _) = Game::new(&World::from_text("grid.toml", &grid.advent()).unwrap(), 0);
    for turn in grid.tour().take(6 * grid.rooms()) {
        assert_eq!(game.step(&turn.command).outcome(), Outcome::Done);
    }
    best_call(|| drop(black_box(game.save())))
}

/// A player who lists the commands at each step, picks one and reads the reply, in games of 100 steps.
fn random(_: &Meter) {
    const STEPS: usize = 100;
    for (name, text) in [("256 rooms", &*SMALL.advent()), ("cloak", include_str!("../worlds/cloak.toml"))] {
        let (world, mut chance) = (World::from_text(name, text).unwrap(), Xoshiro256PlusPlus::seed_from_u64(0));
        let seconds = best_call(|| {
            let (mut game, _) = Game::new(&world, 0);
            for _ in 0..STEPS {
                if game.ending().is_some() {
                    (game, _) = Game::new(&world, 0);
                }
                let commands = game.commands();
                black_box(game.step(&commands[chance.random_range(0..commands.len())]).text());
            }
        });
        println!("random player, {name}: {:.0} steps a second", STEPS as f64 / seconds);
    }
}

fn memory(meter: &Meter) {
    // Whole laps, so that the tour can follow itself.
    const TURNS: usize = 33 * 6 * 2 * (SMALL.rows * SMALL.columns - 1);
    write_tour(meter, SMALL, TURNS);
    for tours in [1, 100] {
        let cost = meter.run(&format!("cat {}| \"$ADVENT\" 256.toml > /dev/null", "tour ".repeat(tours)), 1);
        println!("peak memory over {} turns: {:.1} MB", tours * TURNS, cost.megabytes);
    }
}
