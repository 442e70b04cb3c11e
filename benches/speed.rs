//! Times play, loading and the tools, and one game beside dfrotz. `docs/speed.md` gives the method.
//!
//! `cargo bench --bench speed -- turns load` runs only the parts with those names.
//! It needs Linux and GNU time, and for `turns` dfrotz and Inform 6 with its library.
//! If `ADVENT_BASELINE` is the path of another build of advent, `turns` times that too.

#[path = "common/grid.rs"]
mod grid;
#[path = "common/language.rs"]
mod language;
#[path = "common/meter.rs"]
mod meter;

use std::hint::black_box;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use advent::{Game, Outcome, World};
use grid::Grid;
use meter::{Meter, best_call};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

// The binary's own, so that the bare parse and the library's figures compare with its.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SMALL: Grid = Grid {
    rows: 16,
    columns: 16,
};
const MIDDLING: Grid = Grid {
    rows: 50,
    columns: 80,
};
const LARGE: Grid = Grid {
    rows: 200,
    columns: 200,
};
const BUNDLED: [&str; 7] = [
    "doors", "bakery", "cloak", "thursday", "topwater", "crates", "frodo",
];

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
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
        ("errands", errands),
        ("random", random),
        ("memory", memory),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part(&meter);
        }
    }
}

fn tour_file(meter: &Meter, grid: Grid, turns: usize) -> String {
    let name = format!("tour-{}-{turns}", grid.rooms());
    meter.write(
        &name,
        &grid
            .tour()
            .take(turns)
            .map(|turn| turn.command + "\n")
            .collect::<String>(),
    );
    name
}

/// The commands for a run of `player` on the tour and for an empty one, once every turn has been seen to succeed.
fn checked_runs(meter: &Meter, player: &str, grid: Grid, turns: usize) -> [String; 2] {
    let runs = [&tour_file(meter, grid, turns), "/dev/null"]
        .map(|input| format!("cat {input} | {player} > replies"));
    meter.run(&runs[0], 1);
    let replies = meter.read("replies");
    // The opening describes the first room, which must not pass for the reply to the first `look`.
    let mut rest = replies
        .split_once(&grid.tour().next().unwrap().proof)
        .expect("the game did not open")
        .1;
    for turn in grid.tour().take(turns) {
        rest = rest
            .split_once(&turn.proof)
            .unwrap_or_else(|| panic!("`{player}` failed `{}`", turn.command))
            .1;
    }
    runs
}

fn turns(meter: &Meter) {
    const TURNS: usize = 240_000;
    meter.write("grid.inf", &SMALL.inform());
    meter.run("inform6 -v5 grid.inf grid.z5", 1);
    meter.write("rules.toml", &(SMALL.advent() + &grid::other_rules(10_000)));
    meter.write("kinds.toml", &(SMALL.advent() + &language::kinds(10)));
    let mut players = vec![
        // Debian keeps dfrotz among its games.
        (
            "dfrotz, 256 rooms",
            "PATH=$PATH:/usr/games dfrotz -m -q grid.z5",
            SMALL,
            2_400,
        ),
        ("advent, 256 rooms", "\"$ADVENT\" 256.toml", SMALL, TURNS),
        (
            "advent, 40,000 rooms",
            "\"$ADVENT\" 40000.toml",
            LARGE,
            TURNS,
        ),
        (
            "advent, 10,000 rules",
            "\"$ADVENT\" rules.toml",
            SMALL,
            TURNS,
        ),
        (
            "advent, 10,000 copies",
            "\"$ADVENT\" kinds.toml",
            SMALL,
            TURNS,
        ),
        (
            "advent, --json",
            "\"$ADVENT\" 256.toml --json",
            SMALL,
            TURNS,
        ),
    ];
    if std::env::var_os("ADVENT_BASELINE").is_some() {
        players.push((
            "the baseline, 256 rooms",
            "\"$ADVENT_BASELINE\" 256.toml",
            SMALL,
            TURNS,
        ));
    }
    let runs = players
        .iter()
        .flat_map(|&(_, player, grid, turns)| checked_runs(meter, player, grid, turns));
    let costs = meter.best_of_each(&runs.collect::<Vec<_>>());
    let pace = |index: usize| {
        players[index].3 as f64 / (costs[2 * index].seconds - costs[2 * index + 1].seconds)
    };
    for (index, (name, ..)) in players.iter().enumerate() {
        let (times, share) = (pace(index) / pace(0), 100.0 * pace(index) / pace(1));
        println!(
            "{name}: {:.0} turns a second; {times:.0} times dfrotz, {share:.0}% of plain advent",
            pace(index)
        );
    }
}

/// The time on the clock from starting the process until its opening, which ends in the prompt, can be read.
fn start(_: &Meter) {
    const STARTS: usize = 101;
    let once = |name: &str| {
        let (started, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_advent")));
        let mut game = command
            .arg(name)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        game.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let milliseconds = started.elapsed().as_secs_f64() * 1e3;
        assert!(game.wait_with_output().unwrap().status.success());
        milliseconds
    };
    let rounds: Vec<_> = (0..STARTS).map(|_| BUNDLED.map(once)).collect();
    for (index, name) in BUNDLED.iter().enumerate() {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        println!(
            "start of {name}: {:.1} ms at best, {:.1} ms in the median",
            times[0],
            times[STARTS / 2]
        );
    }
}

fn load(meter: &Meter) {
    let this = std::env::current_exe().unwrap();
    let runs = [MIDDLING, LARGE].map(Grid::rooms).map(|rooms| {
        [
            format!("\"$ADVENT\" {rooms}.toml < /dev/null"),
            format!("'{}' bare-parse {rooms}.toml", this.display()),
        ]
    });
    let [small, small_bare, large, large_bare] = meter.best_of_each(runs.as_flattened())[..] else {
        return;
    };
    for (rooms, cost, bare) in [
        (MIDDLING.rooms(), small, small_bare),
        (LARGE.rooms(), large, large_bare),
    ] {
        let (time, ratio) = (cost.seconds * 1e3, cost.seconds / bare.seconds);
        println!(
            "load of {rooms} rooms: {time:.0} ms, {ratio:.1} times the bare parse; {:.0} MB",
            cost.megabytes
        );
    }
    let (time, memory) = (
        large.seconds / small.seconds,
        large.megabytes / small.megabytes,
    );
    println!("load at ten times the size: {time:.1} times the time, {memory:.1} times the memory");
}

fn growth(meter: &Meter) {
    let report = |name: &str, [small, large]: [f64; 2]| {
        println!(
            "{name}: {:.2} ms, then {:.2} ms, {:.1} times",
            small * 1e3,
            large * 1e3,
            large / small
        );
    };
    report("take all, 500 and 5,000 things", [500, 5_000].map(take_all));
    for tool in ["check", "map"] {
        let run = |grid: Grid| format!("\"$ADVENT\" {tool} {}.toml > /dev/null", grid.rooms());
        let costs = meter.best_of_each(&[MIDDLING, LARGE].map(run));
        report(
            &format!("{tool}, 4,000 and 40,000 rooms"),
            [costs[0].seconds, costs[1].seconds],
        );
    }
    report("save, 4,000 and 40,000 rooms", [MIDDLING, LARGE].map(save));
    report("load, 1,000 and 10,000 copies", [1, 10].map(load_kinds));
    report("talk, 100 and 1,000 topics", [100, 1_000].map(talk));
}

fn load_kinds(scale: usize) -> f64 {
    let text = grid::heap(0) + &language::kinds(scale);
    best_call(|| drop(black_box(World::from_text("kinds.toml", &text).unwrap())))
}

/// The seconds to list someone's topics, and then the commands worth trying.
fn talk(topics: usize) -> f64 {
    let (mut game, _) = Game::new(
        &World::from_text("talk.toml", &language::topics(topics)).unwrap(),
        0,
    );
    best_call(|| {
        assert_eq!(game.step("talk to sage").outcome(), Outcome::Done);
        assert!(game.commands().len() > topics);
    })
}

fn take_all(things: usize) -> f64 {
    let (game, _) = Game::new(
        &World::from_text("heap.toml", &grid::heap(things)).unwrap(),
        0,
    );
    best_call(|| {
        assert_eq!(
            game.clone()
                .step("take all")
                .text()
                .matches("Taken.")
                .count(),
            things
        )
    })
}

/// The seconds to save a game in which every room has been toured.
fn save(grid: Grid) -> f64 {
    let (mut game, _) = Game::new(&World::from_text("grid.toml", &grid.advent()).unwrap(), 0);
    for turn in grid.tour().take(6 * grid.rooms()) {
        assert_eq!(game.step(&turn.command).outcome(), Outcome::Done);
    }
    best_call(|| drop(black_box(game.save())))
}

/// What one NPC's step costs, with its share of the searches for routes, beside one turn of the player's tour.
fn errands(_: &Meter) {
    const WAITS: usize = 200;
    const TOUR: usize = 6_000;
    for (npcs, rows, columns) in [(500, 40, 50), (5_000, 125, 160)] {
        let grid = Grid { rows, columns };
        let start = |text: &str| Game::new(&World::from_text("grid.toml", text).unwrap(), 0).0;
        let (alone, tour): (_, Vec<_>) = (start(&grid.advent()), grid.tour().take(TOUR).collect());
        let turn = best_call(|| {
            let mut game = alone.clone();
            for turn in &tour {
                assert_eq!(game.step(&turn.command).outcome(), Outcome::Done);
            }
        }) / TOUR as f64;
        let mut game = start(&(grid.advent() + &language::errands(npcs, grid.rooms())));
        let step = best_call(|| {
            for _ in 0..WAITS {
                assert_eq!(game.step("wait").outcome(), Outcome::Done);
            }
        }) / (WAITS * npcs) as f64;
        println!(
            "{npcs} NPCs in {} rooms: a step takes {:.2} µs, which is {:.2} of the player's turns",
            grid.rooms(),
            step * 1e6,
            step / turn
        );
    }
}

/// A player who lists the commands at each step, picks one and reads the reply, in games of 100 steps.
fn random(_: &Meter) {
    const STEPS: usize = 100;
    let cloak =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/worlds/cloak.toml")).unwrap();
    for (name, text) in [("256 rooms", &SMALL.advent()), ("cloak", &cloak)] {
        let (world, mut chance) = (
            World::from_text(name, text).unwrap(),
            Xoshiro256PlusPlus::seed_from_u64(0),
        );
        let seconds = best_call(|| {
            let (mut game, _) = Game::new(&world, 0);
            for _ in 0..STEPS {
                if game.ending().is_some() {
                    (game, _) = Game::new(&world, 0);
                }
                let commands = game.commands();
                black_box(
                    game.step(&commands[chance.random_range(0..commands.len())])
                        .text(),
                );
            }
        });
        println!(
            "random player, {name}: {:.0} steps a second",
            STEPS as f64 / seconds
        );
    }
}

fn memory(meter: &Meter) {
    // Whole laps, so that the tour can follow itself.
    const TURNS: usize = 33 * 6 * 2 * (SMALL.rows * SMALL.columns - 1);
    let tour = tour_file(meter, SMALL, TURNS) + " ";
    for tours in [1, 100] {
        let cost = meter.run(
            &format!(
                "cat {}| \"$ADVENT\" 256.toml > /dev/null",
                tour.repeat(tours)
            ),
            1,
        );
        println!(
            "peak memory over {} turns: {:.1} MB",
            tours * TURNS,
            cost.megabytes
        );
    }
}
