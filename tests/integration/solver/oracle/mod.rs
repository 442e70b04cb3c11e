//! Checks `advent solve` against a search of real games, on seeded random worlds.
//!
//! The search shares nothing with the solver: it types lines into a [`advent::Game`], and tells states apart by their
//! saves. The solver may be undecided, but never wrong. `cargo test` tries a few small worlds, and these variables ask
//! for more:
//!
//! | Variable | Meaning |
//! |---|---|
//! | `ADVENT_ORACLE_WORLDS` | How many worlds to judge. Those that are skipped do not count. With 1, the world is printed. |
//! | `ADVENT_ORACLE_AUDITS` | How many worlds to check the oracle itself on. See `audit.rs`. |
//! | `ADVENT_ORACLE_FIRST` | The first seed, which is 0 unless set. |
//! | `ADVENT_ORACLE_SHARE` | `1/2` in one process and `2/2` in another split the seeds and the count between them. |
//! | `ADVENT_ORACLE_FAMILY` | `things`, `kinds` or `story`, to leave out the other families of worlds. |
//! | `ADVENT_ORACLE_STATES` | A world with more states is skipped. It is 250 unless set. |
//! | `ADVENT_ORACLE_SECONDS` | The solver's time limit for each world, which is 10 unless set. |
//! | `ADVENT_ORACLE_BINARY` | Another `advent` to judge. |

mod audit;
mod judge;
mod key;
mod lines;
mod moves;
mod patterns;
mod search;
mod settings;
mod snapshot;
mod source;
mod tally;
mod vocabulary;
mod worlds;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use judge::Case;
use search::Truth;
use settings::Settings;
use tally::{Tally, Verdict};
use worlds::{Family, Sample, Timers};

/// Worlds with few states, from every family and with every verdict.
const QUICK_SEEDS: &[u64] = &[
    25, 31, 188, 2922, // Things
    135, 139, 202878, // Kinds
    12, 21, 61, 70, 72, 74, 111, 207, 287, 394, 472, 2822, 100736, // Story
];

#[test]
fn the_solver_is_right_or_undecided() {
    let settings = Settings::from_environment();
    let (seeds, count) = settings.seeds("ADVENT_ORACLE_WORLDS", QUICK_SEEDS);
    let mut tally = Tally::default();
    for seed in seeds {
        if tally.judged() == count {
            break;
        }
        if let Some((family, sample)) = settings.world(seed) {
            if count == 1 {
                println!("World {seed}:\n{}", sample.source);
            }
            try_world(seed, family, &sample, &settings, &mut tally);
        }
    }
    tally.print();
    for (family, tally) in &tally.families {
        assert!(
            tally.wrong_seeds.is_empty(),
            "wrong about {:?}",
            tally.wrong_seeds
        );
        // A solver that decided nothing would never be wrong.
        if count > 1 {
            assert!(
                tally.right_count() >= tally.undecided_count(),
                "{family:?} is mostly undecided"
            );
        }
    }
}

fn try_world(seed: u64, family: Family, sample: &Sample, settings: &Settings, tally: &mut Tally) {
    let started = Instant::now();
    let world = sample.load();
    let Some(truth) = Truth::of(&world, sample, settings.most_states) else {
        tally.of(family).skipped += 1;
        tally.of(family).search_time += started.elapsed();
        return;
    };
    let without_deadline = match &sample.timers {
        Timers::Deadline(plain) if truth.has_soft_lock() => {
            Truth::of(&plain.load(), plain, settings.most_states)
        }
        _ => None,
    };
    tally.of(family).states += truth.state_count();
    tally.of(family).search_time += started.elapsed();

    let started = Instant::now();
    let report = judge::solve(&sample.source, settings);
    tally.of(family).solver_time += started.elapsed();

    let unhurried = match sample.timers {
        Timers::None => Some(&truth),
        _ => without_deadline.as_ref(),
    };
    let case = Case {
        report: &report,
        world: &world,
        truth: &truth,
        unhurried,
    };
    // The judge panics at a state that its search has missed, and that should not end a long run.
    let checked = catch_unwind(AssertUnwindSafe(|| case.check()));
    if let Err(mistake) = checked.unwrap_or(Err("the judge panicked".into())) {
        println!("World {seed}: {mistake}\n{}\n{report}\n", sample.source);
        tally.of(family).wrong_seeds.push(seed);
    } else if report["undecided"].is_null() {
        *tally
            .of(family)
            .right
            .entry(true_verdict(&case))
            .or_default() += 1;
    } else {
        *tally
            .of(family)
            .undecided
            .entry(true_verdict(&case))
            .or_default() += 1;
        tally.add_reason(&report["undecided"].to_string(), seed);
    }
}

fn true_verdict(case: &Case) -> Verdict {
    if !case.truth.is_winnable() {
        Verdict::Unwinnable
    } else if !case.truth.has_soft_lock() {
        Verdict::Free
    } else if case.is_deadline_only() == Some(true) {
        Verdict::DeadlineOnly
    } else {
        Verdict::SoftLocked
    }
}
