//! Runs `advent solve`, and compares each claim in its report with the truth.

use std::process::Command;

use advent::{Ending, Game, World};
use serde_json::Value;

use super::search::Truth;
use super::settings::Settings;
use super::source::elements;

pub fn solve(source: &str, settings: &Settings) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.toml"), source).unwrap();
    let output = Command::new(&settings.binary)
        .args(["solve", "world.toml", "--json", "--time-limit"])
        .arg(settings.seconds.to_string())
        .current_dir(folder.path())
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("no report for\n{source}\n{output:?}"))
}

/// The error says which claim is false.
type Check = Result<(), String>;

pub struct Case<'a> {
    pub report: &'a Value,
    pub world: &'a World,
    pub truth: &'a Truth,
    /// The truth about the same world with all the time that the player could want, if the oracle can tell.
    pub unhurried: Option<&'a Truth>,
}

impl Case<'_> {
    pub fn check(&self) -> Check {
        self.check_verdict("winnable", self.truth.is_winnable())?;
        self.check_verdict("soft_lock_free", !self.truth.has_soft_lock())?;
        self.check_walkthrough()?;
        for lock in elements(&self.report["soft_locks"]) {
            self.check_soft_lock(lock)?;
        }
        self.check_deadline_only()?;
        self.check_faults()?;
        self.check_unreachable()
    }

    /// Whether there are soft-locks, and each could be won with more time.
    pub fn is_deadline_only(&self) -> Option<bool> {
        if !self.truth.has_soft_lock() {
            return Some(false);
        }
        let unhurried = self.unhurried?;
        Some(
            self.truth
                .soft_locks()
                .all(|game| unhurried.can_win_from(game)),
        )
    }

    fn check_verdict(&self, field: &str, is_so: bool) -> Check {
        if self.report[field] == !is_so {
            return Err(format!("`{field}` should be {is_so}"));
        }
        Ok(())
    }

    fn check_walkthrough(&self) -> Check {
        let walkthrough = &self.report["walkthrough"];
        let Some(commands) = walkthrough.as_array() else {
            return Ok(());
        };
        if self.replay(walkthrough, &self.report["seed"]).ending() != Some(Ending::Win) {
            return Err("the walkthrough does not win".into());
        }
        match self.truth.shortest_win() {
            Some(length) if self.report["shortest"] == true && length < commands.len() => Err(
                format!("the walkthrough is not the shortest, as {length} single commands can win"),
            ),
            _ => Ok(()),
        }
    }

    fn check_soft_lock(&self, lock: &Value) -> Check {
        let path = &lock["path"];
        let game = self.replay(path, &lock["seed"]);
        if game.ending().is_some() || self.truth.can_win_from(&game) {
            return Err(format!("{path} is no soft-lock"));
        }
        let Some(unhurried) = self.unhurried else {
            return Ok(());
        };
        let time_would_help = unhurried.can_win_from(&game);
        if lock["deadline"] == false && time_would_help {
            return Err(format!("after {path}, more time would win"));
        }
        // A solver that cannot tell which soft-locks are deadlines claims nothing by `true`.
        if lock["deadline"] == true && !time_would_help && !self.report["deadline_only"].is_null() {
            return Err(format!("after {path}, more time would not win"));
        }
        Ok(())
    }

    fn check_deadline_only(&self) -> Check {
        // A world that cannot be won is reported as that, so it need not be called a matter of time.
        if !self.truth.is_winnable() && self.report["deadline_only"] == false {
            return Ok(());
        }
        match self.is_deadline_only() {
            Some(is_so) => self.check_verdict("deadline_only", is_so),
            None => Ok(()),
        }
    }

    fn check_faults(&self) -> Check {
        let reports_fault = elements(&self.report["faults"]).next().is_some();
        if reports_fault && !self.truth.has_fault {
            return Err("no fault can be reached".into());
        }
        // A report of another flaw, made without counting the states, does not claim to have them all.
        let report = self.report;
        let is_proof = report["soft_lock_free"] == true || report["deadline_only"] == true;
        let claims_all = report["undecided"].is_null() && (is_proof || !report["states"].is_null());
        if !reports_fault && self.truth.has_fault && claims_all {
            return Err("a fault can be reached".into());
        }
        Ok(())
    }

    fn check_unreachable(&self) -> Check {
        for name in elements(&self.report["unreachable"]).filter_map(Value::as_str) {
            if self.truth.can_reach(name) {
                return Err(format!("{name} can be reached"));
            }
        }
        Ok(())
    }

    fn replay(&self, path: &Value, seed: &Value) -> Game {
        let (mut game, _) = Game::new(self.world, seed.as_u64().unwrap());
        for line in path.as_array().unwrap() {
            game.step(line.as_str().unwrap());
        }
        game
    }
}
