//! The environment variables that say which worlds to try. `mod.rs` lists them.

use std::ffi::OsString;

use super::worlds::{self, Family, Sample};

pub struct Settings {
    first_seed: u64,
    /// This process starts `share` seeds after the first, and goes on in steps of `shares`.
    share: u64,
    shares: u64,
    family: Option<String>,
    pub most_states: usize,
    pub binary: OsString,
    pub seconds: u64,
}

impl Settings {
    pub fn from_environment() -> Settings {
        let share = std::env::var("ADVENT_ORACLE_SHARE").unwrap_or("1/1".into());
        let (share, shares) = share.split_once('/').expect("a share such as 1/2");
        let (share, shares) = (whole_number(share), whole_number(shares));
        assert!((1..=shares).contains(&share), "a share such as 1/2");
        let family = std::env::var("ADVENT_ORACLE_FAMILY").ok();
        let is_known = family
            .as_deref()
            .is_none_or(|name| ["things", "kinds", "story"].contains(&name));
        assert!(is_known, "the families are things, kinds and story");
        Settings {
            first_seed: number("ADVENT_ORACLE_FIRST").unwrap_or(0),
            share: share - 1,
            shares,
            family,
            most_states: number("ADVENT_ORACLE_STATES").unwrap_or(250) as usize,
            binary: std::env::var_os("ADVENT_ORACLE_BINARY")
                .unwrap_or(env!("CARGO_BIN_EXE_advent").into()),
            seconds: number("ADVENT_ORACLE_SECONDS").unwrap_or(10),
        }
    }

    /// The seeds to try, and how many of their worlds to judge. These are the `quick_seeds`, unless the variable
    /// `count_name` gives a count.
    pub fn seeds(
        &self,
        count_name: &str,
        quick_seeds: &'static [u64],
    ) -> (Box<dyn Iterator<Item = u64>>, u64) {
        let Some(count) = number(count_name) else {
            return (
                Box::new(quick_seeds.iter().copied()),
                quick_seeds.len() as u64,
            );
        };
        let seeds = (self.first_seed + self.share..).step_by(self.shares as usize);
        (
            Box::new(seeds),
            (count + self.shares - 1 - self.share) / self.shares,
        )
    }

    /// The world of this seed, unless its family is not wanted.
    pub fn world(&self, seed: u64) -> Option<(Family, Sample)> {
        let (family, sample) = worlds::generate(seed);
        let name = format!("{family:?}").to_lowercase();
        let is_wanted = self.family.as_ref().is_none_or(|wanted| *wanted == name);
        is_wanted.then_some((family, sample))
    }
}

fn number(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| whole_number(&value))
}

fn whole_number(text: &str) -> u64 {
    text.parse().expect("a whole number")
}
