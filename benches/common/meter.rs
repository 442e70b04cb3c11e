//! Measures CPU time, user and system together, so that other work on the machine counts for little.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const SAMPLES: usize = 9;
/// Short work is repeated until a sample takes about this many seconds, because the clocks are coarse.
const SHORTEST_SAMPLE: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

/// A scratch folder, and the commands that run in it.
pub struct Meter(TempDir);

impl Meter {
    pub fn new() -> Self {
        Meter(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The mean time and the peak memory of `runs` runs of a shell command, in which `$ADVENT` is the binary.
    pub fn run(&self, command: &str, runs: usize) -> Cost {
        let script = format!("set -e\n{}", format!("{command}\n").repeat(runs));
        let output = Command::new("time")
            .args(["-f", "%U %S %M", "-o", "cost", "sh", "-c", &script])
            .env("ADVENT", env!("CARGO_BIN_EXE_advent"))
            .current_dir(self.0.path())
            .output()
            .expect("GNU time is needed");
        assert!(output.status.success(), "`{command}` failed: {output:?}");
        let figures: Vec<f64> = self
            .read("cost")
            .split_whitespace()
            .map(|figure| figure.parse().unwrap())
            .collect();
        Cost {
            seconds: (figures[0] + figures[1]) / runs as f64,
            megabytes: figures[2] / 1024.0,
        }
    }

    /// The cost of one run of each command, from its best sample. They take turns, so that a slow spell hits all alike.
    pub fn best_of_each(&self, commands: &[String]) -> Vec<Cost> {
        let repeats =
            |command| (SHORTEST_SAMPLE / self.run(command, 1).seconds.max(0.005)).ceil() as usize;
        let runs: Vec<(&str, usize)> = commands
            .iter()
            .map(|command| (command.as_str(), repeats(command)))
            .collect();
        let round = |_| {
            runs.iter()
                .map(|&(command, times)| self.run(command, times))
                .collect::<Vec<_>>()
        };
        let better = |(one, other): (Cost, Cost)| {
            if other.seconds < one.seconds {
                other
            } else {
                one
            }
        };
        (0..SAMPLES)
            .map(round)
            .reduce(|best, next| best.into_iter().zip(next).map(better).collect())
            .unwrap()
    }
}

/// The seconds that one call of `work` takes on this thread, from the best sample.
pub fn best_call(mut work: impl FnMut()) -> f64 {
    let sample = |_| {
        let (started, mut calls) = (thread_seconds(), 0.0);
        while thread_seconds() - started < SHORTEST_SAMPLE {
            work();
            calls += 1.0;
        }
        (thread_seconds() - started) / calls
    };
    (0..SAMPLES).map(sample).fold(f64::INFINITY, f64::min)
}

fn thread_seconds() -> f64 {
    let figures = fs::read_to_string("/proc/thread-self/schedstat").expect("Linux is needed");
    figures.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
}
