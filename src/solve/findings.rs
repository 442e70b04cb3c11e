//! What is known so far. Both the playing and the proof add to it, and the caller hears of it at once.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::budget::Undecided;
use super::explore::Domains;
use super::play::{Path, Player, Slips};
use super::reasons::{self, Stranding};
use super::timers::Timers;
use super::{NamedEnding, ReachableFault, SoftLock, Solution, culprit};
use crate::diagnostic::{Finding, Warning};
use crate::engine::Slot;
use crate::game::World;
use crate::world::{EndingId, Numbered};

/// The most soft-locks that are listed.
const MOST_SOFT_LOCKS: usize = 12;
/// All deadlines have one cause, and so have all the soft-locks for which nothing is to blame.
const DEADLINE: Slot = Slot::TimedOut;
const BLAMELESS: Slot = Slot::Ending;

/// Something that the solver has just found. It may yet find a shorter path, or a better reason.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Found<'f> {
    /// The first play that wins.
    Walkthrough(&'f Path),
    /// A soft-lock with a new cause.
    SoftLock(&'f SoftLock),
}

pub struct Findings<'f> {
    world: &'f World,
    timers: &'f Timers,
    listener: &'f dyn Fn(Found),
    solution: RefCell<Solution>,
    /// The causes of the soft-locks that are listed, and of those that the listener has heard of.
    causes: RefCell<FxHashSet<Slot>>,
    announced: RefCell<FxHashSet<Slot>>,
    /// Whether the proof has left nothing for play to find.
    is_complete: Cell<bool>,
    has_doubtful_fault: Cell<bool>,
}

impl<'f> Findings<'f> {
    pub fn new(world: &'f World, timers: &'f Timers, listener: &'f dyn Fn(Found)) -> Self {
        let settings = &world.compiled.settings;
        let allows = |name: &str| settings.allow.iter().any(|allowed| allowed == name);
        Findings {
            world,
            timers,
            listener,
            solution: RefCell::new(Solution {
                allows_dead_ends: allows(Warning::DEAD_ENDS),
                allows_deadline: allows(Warning::DEADLINE),
                ignores_time_limit: settings.time_limit.is_some(),
                ..Solution::default()
            }),
            causes: RefCell::default(),
            announced: RefCell::default(),
            is_complete: Cell::new(false),
            has_doubtful_fault: Cell::new(false),
        }
    }

    pub fn read<T>(&self, read: impl FnOnce(&Solution) -> T) -> T {
        read(&self.solution.borrow())
    }

    pub fn update(&self, update: impl FnOnce(&mut Solution)) {
        update(&mut self.solution.borrow_mut());
    }

    pub fn walkthrough(&self) -> Option<Path> {
        self.read(|solution| solution.walkthrough.clone())
    }

    /// Whether there may be a win, and none has been found.
    pub fn lacks_walkthrough(&self) -> bool {
        !self.is_unwinnable() && self.read(|solution| solution.walkthrough.is_none())
    }

    pub fn is_unwinnable(&self) -> bool {
        self.read(|solution| solution.winnable == Some(false))
    }

    pub fn has_incurable_soft_lock(&self) -> bool {
        self.read(|solution| solution.free_but_for_deadlines == Some(false))
    }

    pub fn has_deadline(&self) -> bool {
        self.causes.borrow().contains(&DEADLINE)
    }

    /// Whether it is settled that there are soft-locks, and whether all are deadlines.
    pub fn knows_of_soft_locks(&self) -> bool {
        self.read(|solution| {
            solution.soft_lock_free == Some(false) && solution.free_but_for_deadlines.is_some()
        })
    }

    pub fn is_full(&self) -> bool {
        self.read(|solution| solution.soft_locks.len() >= MOST_SOFT_LOCKS)
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete.get()
    }

    pub fn note_complete(&self) {
        self.is_complete.set(true);
    }

    /// There may be a fault to which no path was found.
    pub fn note_doubtful_fault(&self) {
        self.has_doubtful_fault.set(true);
    }

    pub fn note_unwinnable(&self) {
        self.update(|solution| solution.winnable = solution.winnable.or(Some(false)));
    }

    pub fn note_free_but_for_deadlines(&self) {
        self.update(|solution| {
            solution.free_but_for_deadlines.get_or_insert(true);
        });
    }

    pub fn note_slips(&self, slips: Slips) {
        self.update(|solution| solution.slips = Some(slips));
    }

    /// Keeps the shorter of this and the walkthrough so far.
    pub fn note_walkthrough(&self, path: Path) {
        let rank = |path: &Path| (path.commands.len(), !path.is_shortest);
        match self.walkthrough() {
            Some(known) if rank(&known) <= rank(&path) => return,
            Some(_) => {}
            None => (self.listener)(Found::Walkthrough(&path)),
        }
        self.note_end(&Player::after(self.world, &path));
        self.update(|solution| {
            solution.winnable = Some(true);
            solution.walkthrough = Some(path);
        });
    }

    /// Keeps the shortest path to each named ending and to each fault, if `player` has just come to one.
    pub fn note_end(&self, player: &Player) {
        let world = &self.world.compiled;
        let path = player.path.clone();
        let solution = &mut *self.solution.borrow_mut();
        let rank = |path: &Path| (path.commands.len(), !path.is_shortest);
        if let Some(fault) = &player.fault {
            let finding = Finding::new(fault, &world.sources);
            let mut faults = solution.faults.iter_mut();
            match faults.find(|known| known.finding.start == finding.start) {
                Some(known)
                    if known
                        .path
                        .as_ref()
                        .is_some_and(|own| rank(own) <= rank(&path)) => {}
                Some(known) => known.path = Some(path),
                None => solution.faults.push(ReachableFault {
                    finding,
                    path: Some(path),
                }),
            }
        } else if let Some(ending) =
            EndingId::from_number(player.game.state().get(world, Slot::Ending))
            && let Some(id) = &world.endings[ending].id
        {
            match solution.endings.iter_mut().find(|known| known.id == *id) {
                Some(known) if rank(&known.path) <= rank(&path) => {}
                Some(known) => known.path = path,
                None => solution.endings.push(NamedEnding {
                    id: id.clone(),
                    won: world.endings[ending].won,
                    path,
                }),
            }
        }
    }

    /// Whether a soft-lock that is no deadline would be listed, if these slots were to blame.
    pub fn is_new_cause(&self, blamed: &[Slot]) -> bool {
        let causes = self.causes.borrow();
        causes_of(blamed, false)
            .iter()
            .any(|cause| !causes.contains(cause))
    }

    /// Lists a soft-lock, unless all its causes are known.
    pub fn note_soft_lock(&self, stranding: &Stranding) {
        let causes = causes_of(stranding.blamed, stranding.is_deadline);
        if !adds_to(&mut self.causes.borrow_mut(), &causes) || self.is_full() {
            return;
        }
        let lock = SoftLock {
            path: stranding.path.clone(),
            reason: reasons::reason(self.world, self.timers, stranding),
            is_deadline: stranding.is_deadline,
            culprit: culprit::of(self.world, stranding),
        };
        if adds_to(&mut self.announced.borrow_mut(), &causes) {
            (self.listener)(Found::SoftLock(&lock));
        }
        self.update(|solution| {
            solution.soft_lock_free = Some(false);
            if !lock.is_deadline {
                solution.free_but_for_deadlines = Some(false);
            }
            solution.soft_locks.push(lock);
        });
    }

    /// Lets `explain` list the soft-locks afresh. If it lists none, or is cut short, the earlier ones stay.
    pub fn relist<E>(&self, explain: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let earlier = std::mem::take(&mut self.solution.borrow_mut().soft_locks);
        let causes = self.causes.take();
        let result = explain();
        let count = self.read(|solution| solution.soft_locks.len());
        if count == 0 || result.is_err() && count < earlier.len() {
            self.update(|solution| solution.soft_locks = earlier);
            self.causes.replace(causes);
        }
        result
    }

    /// `obstacle` is what kept the solver from finding out more, if anything did.
    pub fn conclude(&self, obstacle: Option<Undecided>) -> Solution {
        let mut solution = self.solution.take();
        solution
            .soft_locks
            .sort_by_key(|lock| (lock.is_deadline, lock.path.commands.len()));
        let endings = &self.world.compiled.endings;
        let rank = |id: &String| {
            endings
                .iter()
                .position(|ending| ending.id.as_ref() == Some(id))
        };
        solution.endings.sort_by_key(|ending| rank(&ending.id));
        if self.is_complete() {
            solution.slips = None;
        }
        let has_verdict = solution.winnable == Some(false)
            || solution.winnable.is_some()
                && (solution.free_but_for_deadlines == Some(false)
                    || solution.free_but_for_deadlines == Some(true)
                        && (solution.allows_deadline || solution.soft_lock_free.is_some()));
        let may_yet_be_flawed = self.has_doubtful_fault.get()
            && solution.faults.is_empty()
            && solution.free_but_for_deadlines == Some(true);
        // Beside another flaw, a count of the states would say that every fault is listed.
        if self.has_doubtful_fault.get() && solution.free_but_for_deadlines != Some(true) {
            solution.states = None;
        }
        if (!has_verdict || may_yet_be_flawed)
            && (obstacle.is_some() || solution.winnable.is_none())
        {
            let reason = obstacle.map(|Undecided(reason)| reason);
            solution.undecided =
                reason.or(Some("no win was found, though there may be one".into()));
        }
        solution
    }
}

fn causes_of(blamed: &[Slot], is_deadline: bool) -> Vec<Slot> {
    match blamed {
        _ if is_deadline => vec![DEADLINE],
        [] => vec![BLAMELESS],
        // The piles of one thing are one cause.
        _ => blamed.iter().copied().map(Domains::key).collect(),
    }
}

/// Adds `causes` to those that are `known`, and says whether any is new.
fn adds_to(known: &mut FxHashSet<Slot>, causes: &[Slot]) -> bool {
    let count = known.len();
    known.extend(causes);
    known.len() > count
}
