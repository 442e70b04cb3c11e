//! Does the playing a little at a time, so that it can take turns with the proof.

use std::sync::OnceLock;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::hunt::{self, Idleness};
use super::portfolio::Portfolio;
use super::search::{Aim, Discovery, Search};
use super::shorten::{POLISH, shorten};
use super::simulator::is_won;
use super::slips::Slipper;
use super::successors::Field;
use super::{Path, Player, blind, dead_ends, stranding, transcripts};
use crate::engine::{Slot, State};
use crate::game::World;
use crate::solve::NamedEnding;
use crate::solve::budget::{Attempt, Budget, SECOND};
use crate::solve::explore::StaticFacts;
use crate::solve::findings::Findings;
use crate::solve::relax::Relaxation;

/// While there is no win, it looks for soft-locks after each so many searches.
const SEARCHES_PER_HUNT: u64 = 16;
/// The work of the first look for soft-locks, and of each later one.
const GLANCE: u64 = SECOND / 30;
const HUNT: u64 = SECOND / 2;
/// The most ways to strand a thing that are tried.
const MOST_PLIGHTS: usize = 12;
/// The most dead ends whose cause is looked into.
const MOST_BLAMES: usize = 300;

pub struct Scout<'w> {
    world: &'w World,
    facts: &'w StaticFacts,
    findings: &'w Findings<'w>,
    budget: &'w Budget<'w>,
    /// A win that another search may find.
    outside_win: &'w OnceLock<Path>,
    seed: u64,
    has_set_out: bool,
    /// There is none for a world that has no relaxation.
    field: Option<Field<'w>>,
    portfolio: Portfolio,
    slipper: Option<Slipper>,
    has_slipped: bool,
    /// The ways to strand a thing that are yet to be tried, once they have been thought of.
    plights: Option<Vec<stranding::Plight>>,
    hunts: u64,
    blames: usize,
}

impl<'w> Scout<'w> {
    pub fn new(
        world: &'w World,
        facts: &'w StaticFacts,
        seed: u64,
        findings: &'w Findings<'w>,
        budget: &'w Budget<'w>,
        outside_win: &'w OnceLock<Path>,
    ) -> Self {
        Scout {
            world,
            facts,
            findings,
            budget,
            outside_win,
            seed,
            has_set_out: false,
            field: None,
            portfolio: Portfolio::new(seed),
            slipper: None,
            has_slipped: false,
            plights: None,
            hunts: 0,
            blames: 0,
        }
    }

    pub fn take_transcripts(&mut self, transcripts: &[String]) {
        let mut wins: Vec<Path> = transcripts
            .iter()
            .filter_map(|text| transcripts::winning_path(self.world, text))
            .collect();
        wins.sort_by_key(|path| path.commands.len());
        let start = Player::start(self.world, self.seed);
        wins.extend(start.has_won().then_some(start.path));
        for path in wins {
            self.take_win(path);
        }
    }

    /// Reads the relaxation, unless that takes over so much `work`, and has a first look for soft-locks.
    pub fn set_out(&mut self, work: u64) -> Attempt<()> {
        let compiled = &self.world.compiled;
        let read = |budget: &Budget| Relaxation::of(compiled, self.facts, budget);
        let Some(relaxation) = self.budget.at_most(work, read)? else {
            return Ok(());
        };
        self.has_set_out = true;
        self.field = relaxation.map(|relaxation| Field::new(compiled, self.facts, relaxation));
        if self
            .field
            .as_ref()
            .is_some_and(|field| !field.relaxation.may_be_won)
        {
            self.findings.note_unwinnable();
            return Ok(());
        }
        self.hunt(GLANCE)
    }

    pub fn has_set_out(&self) -> bool {
        self.has_set_out
    }

    pub fn has_relaxation(&self) -> bool {
        self.field.is_some()
    }

    /// Whether it is still looking for a first win.
    pub fn seeks_a_win(&self) -> bool {
        self.field.is_some() && self.findings.lacks_walkthrough() && self.portfolio.has_hope()
    }

    /// Does the next small piece of work. It gives false once there is none left.
    pub fn advance(&mut self) -> Attempt<bool> {
        if self.has_set_out && self.field.is_none() || self.findings.is_unwinnable() {
            return Ok(false);
        }
        if !self.has_set_out {
            self.set_out(u64::MAX)?;
        } else if self.seeks_a_win() {
            self.seek_a_win()?;
        } else if !self.has_slipped {
            self.slip()?;
        } else if !self.findings.has_incurable_soft_lock() && self.strand()? {
        } else if self.hunts < 3 && !self.findings.has_incurable_soft_lock() {
            self.hunt(HUNT)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The last resort, for a world whose commands the relaxation does not know: those that the game itself offers.
    pub fn search_blindly(&mut self, with_lists: bool) -> Attempt<()> {
        if let Some(path) = blind::search(self.world, self.seed, with_lists, self.budget)? {
            self.take_win(path);
        }
        Ok(())
    }

    fn seek_a_win(&mut self) -> Attempt<()> {
        if let Some(path) = self.outside_win.get() {
            self.take_win(path.clone());
            return Ok(());
        }
        let Some(field) = &mut self.field else {
            return Ok(());
        };
        let searches = self.portfolio.searches;
        let discoveries = self.portfolio.step(self.world, field, self.budget)?;
        self.take_in(discoveries);
        let is_time_to_hunt =
            self.portfolio.searches > searches && searches.is_multiple_of(SEARCHES_PER_HUNT);
        if is_time_to_hunt && !self.findings.has_incurable_soft_lock() {
            self.hunt(HUNT)?;
            for _ in 0..4 {
                self.strand()?;
            }
        }
        Ok(())
    }

    fn slip(&mut self) -> Attempt<()> {
        let (Some(field), Some(walkthrough)) = (&mut self.field, self.findings.walkthrough())
        else {
            self.has_slipped = true;
            return Ok(());
        };
        let Some(slipper) = &mut self.slipper else {
            self.slipper = Some(Slipper::new(self.world, field, &walkthrough));
            let start = Player::before(self.world, &walkthrough);
            for path in hunt::forget_each_step(field, start, &walkthrough, self.budget)? {
                self.take_dead_end(&path);
            }
            return Ok(());
        };
        self.has_slipped = !slipper.step(field, self.budget)?;
        self.findings.note_slips(slipper.slips);
        let discoveries = std::mem::take(&mut slipper.discoveries);
        self.take_in(discoveries);
        Ok(())
    }

    /// Tries the next way to strand a thing. It gives false once there is none left.
    fn strand(&mut self) -> Attempt<bool> {
        let Some(field) = &mut self.field else {
            return Ok(false);
        };
        let start = || Player::start(self.world, self.seed);
        if self.plights.is_none() {
            let mut plights = stranding::plights(field, &start(), self.budget)?;
            plights.truncate(MOST_PLIGHTS);
            plights.reverse();
            self.plights = Some(plights);
        }
        let Some(plight) = self.plights.as_mut().and_then(Vec::pop) else {
            return Ok(false);
        };
        if let Some(path) = stranding::strand(field, &start(), &plight, self.budget)? {
            self.take_dead_end(&path);
        }
        Ok(true)
    }

    /// Looks for soft-locks: near the start, by random walks from there or from the walkthrough, and by waiting.
    fn hunt(&mut self, work: u64) -> Attempt<()> {
        let Some(field) = &mut self.field else {
            return Ok(());
        };
        let (world, budget) = (self.world, self.budget);
        let start = Player::start(world, self.seed.wrapping_add(self.hunts));
        self.hunts += 1;
        if !start.is_playing() {
            return Ok(());
        }
        let mut found = Vec::new();
        let mut search = Search::new(start.clone(), Aim::DeadEnd, 0);
        let half_way = budget.work() + work / 2;
        let mut has_more = true;
        while has_more && budget.work() < half_way {
            has_more = search.step(field, budget)?;
        }
        found.append(&mut search.discoveries);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.hunts);
        let (walkthrough, end) = (self.findings.walkthrough(), budget.work() + work / 2);
        for walk in (0..if has_more { usize::MAX } else { 4 }).take_while(|_| budget.work() < end) {
            let mut from = start.clone();
            if let Some(path) = walkthrough.as_ref().filter(|_| walk % 2 == 1) {
                let count = walk * 7 % path.commands.len().max(1);
                from = Player::after(world, &path.with_commands(path.commands[..count].to_vec()));
            }
            budget.spend(64)?;
            found.extend(hunt::wander(field, &from, &mut random, budget)?.map(Discovery::DeadEnd));
        }
        self.take_in(found);
        if self.hunts == 2 && self.facts.counts_turns {
            budget.at_most(4 * work, |_| self.wait_everywhere(&start))?;
        }
        Ok(())
    }

    /// Lets time pass at the start, and in each room that can be walked to from there.
    fn wait_everywhere(&mut self, start: &Player) -> Attempt<()> {
        let mut paths = vec![start.path.clone()];
        paths.extend(
            self.field
                .iter_mut()
                .flat_map(|field| hunt::walks_from(field, start)),
        );
        for path in paths {
            let Some(field) = &mut self.field else { break };
            match hunt::wait_it_out(field, &Player::after(self.world, &path), self.budget)? {
                Some(Idleness::DeadEnd(path)) => self.take_dead_end(&path),
                Some(Idleness::Deadline(path)) => {
                    dead_ends::record_deadline(self.world, field, &path, self.findings)
                }
                None => {}
            }
        }
        Ok(())
    }

    fn take_in(&mut self, discoveries: Vec<Discovery>) {
        for discovery in discoveries {
            match discovery {
                Discovery::Win(path) => self.take_win(path),
                Discovery::DeadEnd(path) => self.take_dead_end(&path),
                Discovery::Arrival(path) | Discovery::Other(path) => {
                    self.findings.note_end(&Player::after(self.world, &path))
                }
            }
        }
    }

    fn take_win(&mut self, mut path: Path) {
        let player = Player::after(self.world, &path);
        if !player.has_won() {
            return;
        }
        self.findings.note_end(&player);
        if self.findings.lacks_walkthrough() {
            path = self.without_detours(path);
        }
        self.findings.note_walkthrough(path);
    }

    fn without_detours(&self, path: Path) -> Path {
        let mut wins = |state: &State| is_won(state, &self.world.compiled) == Some(true);
        shorten(self.world, path, &mut wins, 10 * POLISH, self.budget)
    }

    /// Leaves the detours out of the path to each named ending.
    pub fn polish_endings(&self) {
        let ending_of = |state: &State| state.get(&self.world.compiled, Slot::Ending);
        let mut endings = self.findings.read(|solution| solution.endings.clone());
        endings.retain(|ending| !ending.path.is_shortest);
        for NamedEnding { path, .. } in endings {
            let ending = ending_of(Player::after(self.world, &path).game.state());
            let mut ends_alike = |state: &State| ending_of(state) == ending;
            let shorter = shorten(self.world, path, &mut ends_alike, POLISH, self.budget);
            self.findings.note_end(&Player::after(self.world, &shorter));
        }
    }

    /// Searches for a win that is shorter than the walkthrough.
    pub fn polish(&mut self) -> Attempt<()> {
        if let Some(path) = self.findings.walkthrough().filter(|path| !path.is_shortest) {
            self.findings.note_walkthrough(self.without_detours(path));
        }
        let end = self.budget.work() + POLISH;
        while let Some(walkthrough) = self.findings.walkthrough().filter(|path| !path.is_shortest)
            && let Some(field) = &mut self.field
        {
            let aim = Aim::WinWithin(walkthrough.commands.len());
            let mut search = Search::new(Player::before(self.world, &walkthrough), aim, 0);
            let path = loop {
                if self.budget.work() > end || !search.step(field, self.budget)? {
                    return Ok(());
                }
                if let Some(Discovery::Win(path)) = search
                    .discoveries
                    .drain(..)
                    .find(|one| matches!(one, Discovery::Win(_)))
                {
                    break path;
                }
            };
            if !Player::after(self.world, &path).has_won() {
                break;
            }
            self.findings.note_walkthrough(self.without_detours(path));
        }
        Ok(())
    }

    fn take_dead_end(&mut self, path: &Path) {
        if let Some(field) = &mut self.field
            && self.blames < MOST_BLAMES
            && !self.findings.is_full()
        {
            self.blames += 1;
            dead_ends::record(self.world, field, path, self.findings, self.budget);
        }
    }
}
