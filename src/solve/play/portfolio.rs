//! Looks for a first win with one short search after another. Some start afresh under a new seed, and the others follow
//! a lead, since a long game is seldom won in one search.

use super::leads::Leads;
use super::search::{Aim, Discovery, Search};
use super::successors::Field;
use super::{Path, Player};
use crate::game::World;
use crate::solve::budget::{Attempt, Budget, SECOND};

/// One search in so many starts afresh.
const FRESH_EVERY: u64 = 6;
/// The work of a search that follows a lead.
const FOLLOWING: u64 = SECOND * 2 / 5;
/// After so many searches from the start have run out of states, other seeds are not tried.
const MOST_EXHAUSTED: usize = 40;

struct Underway {
    search: Search,
    is_fresh: bool,
    /// The work at which it gives way to the next.
    end: u64,
}

pub struct Portfolio {
    seed: u64,
    underway: Option<Underway>,
    leads: Leads,
    /// How many searches have ended, and how many of those started afresh.
    pub searches: u64,
    fresh_searches: u64,
    exhausted: usize,
}

impl Portfolio {
    pub fn new(seed: u64) -> Portfolio {
        Portfolio {
            seed,
            underway: None,
            leads: Leads::new(seed),
            searches: 0,
            fresh_searches: 0,
            exhausted: 0,
        }
    }

    pub fn has_hope(&self) -> bool {
        self.exhausted < MOST_EXHAUSTED
    }

    /// Expands one state, and gives what that has brought to light.
    pub fn step(
        &mut self,
        world: &World,
        field: &mut Field,
        budget: &Budget,
    ) -> Attempt<Vec<Discovery>> {
        let mut underway = match self.underway.take() {
            Some(underway) => underway,
            None => self.next_search(world, field, budget),
        };
        let has_more = underway.search.step(field, budget)?;
        let discoveries = std::mem::take(&mut underway.search.discoveries);
        let arrival = discoveries.iter().find_map(|discovery| match discovery {
            Discovery::Arrival(path) => Some(path),
            _ => None,
        });
        if let Some(path) = arrival {
            self.underway = Some(self.go_on(world, field, path, Aim::Win, budget));
        } else if has_more && budget.work() <= underway.end {
            self.underway = Some(underway);
        } else {
            self.finish(&underway, has_more);
        }
        Ok(discoveries)
    }

    fn next_search(&mut self, world: &World, field: &mut Field, budget: &Budget) -> Underway {
        if !self.searches.is_multiple_of(FRESH_EVERY)
            && let Some((path, aim)) = self.leads.follow(world, field, budget)
        {
            return self.go_on(world, field, &path, aim, budget);
        }
        let count = self.fresh_searches;
        let player = Player::start(world, self.seed.wrapping_add(count));
        // Each has a fifth more work than the last that ran out of it.
        let growth = 1.2_f64.powi(count.min(40) as i32 - self.exhausted as i32);
        Underway {
            search: Search::new(player, Aim::Win, count),
            is_fresh: true,
            end: budget.work() + (SECOND as f64 * growth) as u64,
        }
    }

    fn go_on(
        &self,
        world: &World,
        field: &mut Field,
        path: &Path,
        aim: Aim,
        budget: &Budget,
    ) -> Underway {
        Underway {
            search: Search::after(world, field, path, aim, self.searches),
            is_fresh: false,
            end: budget.work() + FOLLOWING,
        }
    }

    fn finish(&mut self, underway: &Underway, has_more: bool) {
        let search = &underway.search;
        self.searches += 1;
        self.fresh_searches += u64::from(underway.is_fresh);
        if has_more {
            self.leads.add(search);
        } else if underway.is_fresh {
            self.exhausted += if search.has_drawn {
                1
            } else {
                MOST_EXHAUSTED / 5
            };
        }
    }
}

/// Searches for a win and for nothing else, until it has one or no hope of one.
#[cfg(feature = "cli")]
pub fn find_win(world: &World, seed: u64, budget: &Budget) -> Attempt<Option<Path>> {
    use crate::solve::explore::StaticFacts;
    use crate::solve::relax::Relaxation;

    let facts = StaticFacts::of(&world.compiled);
    let Some(relaxation) = Relaxation::of(&world.compiled, &facts, budget)? else {
        return Ok(None);
    };
    let mut field = Field::new(&world.compiled, &facts, relaxation);
    let mut portfolio = Portfolio::new(seed);
    while portfolio.has_hope() {
        for discovery in portfolio.step(world, &mut field, budget)? {
            if let Discovery::Win(path) = discovery
                && Player::after(world, &path).has_won()
            {
                return Ok(Some(path));
            }
        }
    }
    Ok(None)
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    fn commands_that_win(rule: &str) -> Option<Vec<String>> {
        let source = "[world]\ntitle = 'Hall'\nstart = 'hall'\n[rooms.hall]\n\
                      [items.bun]\nin = 'hall'\n[[rules]]\non = 'jump'\n";
        let world = World::from_text("hall.toml", &format!("{source}{rule}")).unwrap();
        let path = find_win(&world, 1000, &Budget::new(1 << 24, &|_, _| None));
        path.unwrap().map(|path| path.commands)
    }

    #[test]
    fn a_search_on_its_own_finds_a_win_or_gives_up() {
        let found = commands_that_win("when = 'has(bun)'\ndo = 'win'");
        assert_eq!(found.unwrap(), ["take bun", "jump"]);
        let never = "when = 'has(bun) and bun in hall'\ndo = 'win'";
        assert_eq!(commands_that_win(never), None);
    }
}
