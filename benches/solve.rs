//! Times `advent solve`, as a whole command, on bundled and generated worlds, and beside SPIN.
//!
//! `cargo bench --bench solve -- WORDS` runs only the rows whose names have those words.
//! `cargo bench --bench solve -- FOLDER` runs each world in that folder. No row has the help of a transcript.
//! It needs GNU time, and for the last row `spin` and a C compiler.

#[path = "common/lock_and_key.rs"]
mod lock_and_key;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use lock_and_key::{Lamp, Layout, Recipe};
use serde_json::Value;

const SEEDS: [u64; 3] = [1, 2, 3];

fn main() {
    let filter = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect::<Vec<_>>()
        .join(" ");
    let folder = tempfile::tempdir().unwrap();
    if Path::new(&filter).is_dir() {
        return solve_each_in(Path::new(&filter), folder.path());
    }
    let size = |rooms, items| Recipe {
        rooms,
        items,
        ..Recipe::default()
    };
    let rows = [
        (
            "30/20, doors that lock again",
            Recipe {
                relock: true,
                ..size(30, 20)
            },
        ),
        ("100/60, gates", size(100, 60)),
        (
            "100/60, gates, carrying limit 6",
            Recipe {
                carry_limit: Some(6),
                ..size(100, 60)
            },
        ),
        (
            "30/20, two containers, darkness, lamp",
            Recipe {
                containers: 2,
                lamp: Lamp::Lasting,
                ..size(30, 20)
            },
        ),
        (
            "100/60, doors that lock again",
            Recipe {
                relock: true,
                ..size(100, 60)
            },
        ),
        (
            "60/40, two containers",
            Recipe {
                containers: 2,
                ..size(60, 40)
            },
        ),
        (
            "30/20, 100-turn lamp that can be wound",
            Recipe {
                lamp: Lamp::Wound,
                ..size(30, 20)
            },
        ),
        (
            "30/20, 100-turn lamp that cannot",
            Recipe {
                lamp: Lamp::Spent,
                ..size(30, 20)
            },
        ),
    ];
    for name in [
        "doors", "bakery", "cloak", "thursday", "topwater", "crates", "frodo",
    ]
    .into_iter()
    .filter(|name| format!("bundled {name}").contains(&filter))
    {
        println!("{name}: {}", solve(Path::new(name), folder.path()));
    }
    for (name, recipe) in rows.into_iter().filter(|(name, _)| name.contains(&filter)) {
        for (planted, seed) in [false, true]
            .into_iter()
            .flat_map(|planted| SEEDS.map(|seed| (planted, seed)))
        {
            let file = folder.path().join("world.toml");
            std::fs::write(&file, Recipe { planted, ..recipe }.world(seed)).unwrap();
            println!(
                "{name}, {}, seed {seed}: {}",
                if planted { "planted" } else { "clean" },
                solve(&file, folder.path())
            );
        }
    }
    if "spin".contains(&filter) {
        beside_spin(folder.path());
    }
}

fn solve_each_in(worlds: &Path, folder: &Path) {
    let entries = std::fs::read_dir(worlds).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "toml"));
    files.sort();
    for file in files {
        println!("{}: {}", file.display(), solve(&file, folder));
    }
}

/// The verdict, the seconds and the peak memory of one run.
fn solve(world: &Path, folder: &Path) -> String {
    let (memory, started) = (folder.join("memory"), Instant::now());
    let mut command = Command::new("time");
    command.args(["-q", "-f", "%M", "-o"]).arg(&memory).args([
        env!("CARGO_BIN_EXE_advent"),
        "solve",
        "--json",
        "--unaided",
        "--time-limit",
        "60",
    ]);
    let output = command.arg(world).output().expect("GNU time is needed");
    let Ok(report) = serde_json::from_slice::<Value>(&output.stdout) else {
        return "not a world by itself".into();
    };
    let seconds = started.elapsed().as_secs_f64();
    let verdict = match report["soft_lock_free"].as_bool() {
        Some(true) => "proved free".into(),
        Some(false) if report["deadline_only"] == true => "proved free but for a deadline".into(),
        Some(false) => format!(
            "{} soft-locks",
            report["soft_locks"].as_array().map_or(0, Vec::len)
        ),
        None => "undecided".into(),
    };
    let megabytes = std::fs::read_to_string(memory)
        .unwrap()
        .trim()
        .parse::<u64>()
        .unwrap()
        / 1024;
    let (commands, states) = (
        report["walkthrough"].as_array().map(Vec::len),
        report["states"]
            .as_f64()
            .map(|states| format!("{states:.1e}")),
    );
    format!(
        "{seconds:.2} s, {megabytes} MB, {verdict}; walkthrough {commands:?}; states {states:?}"
    )
}

/// Both explore the same 16-room world. SPIN's time is its search alone, without generating and compiling.
fn beside_spin(folder: &Path) {
    let recipe = Recipe {
        rooms: 16,
        items: 4,
        relock: true,
        ..Recipe::default()
    };
    let (world, layout) = (folder.join("spin.toml"), recipe.layout(SPIN_SEED));
    std::fs::write(&world, recipe.world(SPIN_SEED)).unwrap();
    std::fs::write(folder.join("world.pml"), promela(&layout)).unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let started = Instant::now();
        let output = Command::new(program)
            .args(arguments)
            .current_dir(folder)
            .output()
            .unwrap_or_else(|_| panic!("{program} is needed"));
        assert!(output.status.success(), "{program} failed: {output:?}");
        (
            started.elapsed().as_secs_f64(),
            String::from_utf8_lossy(&output.stdout).into_owned(),
        )
    };
    run("spin", &["-a", "world.pml"]);
    run(
        "cc",
        &["-O2", "-DSAFETY", "-DNOFAIR", "-DBFS", "-o", "pan", "pan.c"],
    );
    let (theirs, report) = run(folder.join("pan").to_str().unwrap(), &["-E", "-m1000000"]);
    let (ours, _) = run(env!("CARGO_BIN_EXE_advent"), &["solve", "spin.toml"]);
    let stored = report
        .lines()
        .find(|line| line.contains("states, stored"))
        .unwrap_or_default()
        .trim();
    println!(
        "spin: SPIN {theirs:.2} s ({stored}); advent {ours:.3} s; {:.0} times faster",
        theirs / ours
    );
}

const SPIN_SEED: u64 = 1;

/// The same game: walking, taking, dropping, opening, closing, locking and unlocking, each as one step.
fn promela(layout: &Layout) -> String {
    let (held, last, prize) = (
        layout.parents.len(),
        layout.parents.len() - 1,
        layout.doors.len(),
    );
    let mut steps: Vec<(String, String)> = Vec::new();
    for (room, &(parent, _)) in layout.parents.iter().enumerate().skip(1) {
        let open = layout
            .doors
            .iter()
            .position(|&behind| behind == room)
            .map_or("true".into(), |door| format!("d{door} == 2"));
        steps.extend(
            [(parent, room), (room, parent)]
                .map(|(from, to)| (format!("at == {from} && {open}"), format!("at = {to}"))),
        );
    }
    for item in 0..layout.places.len() {
        steps.extend([
            (format!("i{item} == at"), format!("i{item} = {held}")),
            (format!("i{item} == {held}"), format!("i{item} = at")),
        ]);
    }
    // A door is 0 when locked, 1 when closed and 2 when open.
    for (door, &room) in layout.doors.iter().enumerate() {
        let (near, key) = (
            format!("(at == {room} || at == {})", layout.parents[room].0),
            format!("i{door} == {held}"),
        );
        steps.extend(
            [
                (0, 1, key.as_str()),
                (1, 0, &key),
                (1, 2, "true"),
                (2, 1, "true"),
            ]
            .map(|(from, to, needs)| {
                (
                    format!("{near} && d{door} == {from} && {needs}"),
                    format!("d{door} = {to}"),
                )
            }),
        );
    }
    let items = layout
        .places
        .iter()
        .enumerate()
        .map(|(item, room)| format!("byte i{item} = {room};\n"));
    let doors = (0..layout.doors.len()).map(|door| format!("byte d{door};\n"));
    let options = steps.iter().map(|(guard, effect)| {
        format!(
            ":: d_step {{ !won && {guard} -> {effect}; won = (at == {last} && i{prize} == {held} && {}) }}\n",
            effect.starts_with("at")
        )
    });
    format!(
        "byte at; bool won;\n{}active proctype player() {{ do\n{}od }}\n",
        items.chain(doors).collect::<String>(),
        options.collect::<String>()
    )
}
