//! Makes the count of turns and the story's clock finite, where logic only looks at them in ways that repeat.
//!
//! `turns % 7` cannot tell turn 10 from turn 3, and `turns == due` cannot tell if `due` is moved back by as much. So once
//! such a count has come far enough, it is *rewound* by one period, together with its *stamps*: the slots that hold its
//! earlier or later values.

use rustc_hash::FxHashSet;

use super::WIDEST;
use crate::diagnostic::{Span, limits};
use crate::engine::{Slot, Store};
use crate::world::logic::{self, LogicWalk};
use crate::world::{
    Builtin, Comparison, DAY, Expr, Function, Operator, StatementKind, VarId, Visit, WithIds,
    World, next_moment,
};

#[derive(Clone, Debug)]
pub struct Cycle {
    pub count: Slot,
    /// The count is rewound on reaching `first + period`.
    first: i64,
    period: i64,
    /// All its values are so far apart, from its start.
    pub step: i64,
    /// The most that it can be before it is rewound.
    pub top: i64,
    pub stamps: Vec<Slot>,
    /// No stamp is moved back below this, since logic can tell the values there apart.
    floor: i64,
    /// How far from the count a stamp can be set.
    pub reach: i64,
}

impl Cycle {
    /// What `slot` holds once the count has been rewound `times` over.
    fn rewound(&self, slot: Slot, value: i64, times: i64) -> i64 {
        let earlier = value - times * self.period;
        match slot {
            _ if slot == self.count => earlier,
            // An alarm that has fallen behind is never read again.
            Slot::Alarm(_) => earlier.max(value % DAY),
            _ => earlier.max(value.min(self.floor)),
        }
    }

    /// Rewinds one slot, if the count has come far enough. The count itself must be the last.
    pub fn rewind(&self, slot: Slot, store: &mut dyn Store) {
        if !store.test(
            self.count,
            Comparison::GreaterOrEqual,
            self.first + self.period,
        ) {
            return;
        }
        if slot == self.count {
            store.add(slot, -self.period);
        } else {
            let value = store.get(slot);
            store.set(slot, self.rewound(slot, value, 1));
        }
    }

    /// The value that stands for that of `slot` in a real game, whose count is `now`.
    pub fn fold(&self, slot: Slot, value: i64, now: i64) -> i64 {
        self.rewound(slot, value, ((now - self.first) / self.period).max(0))
    }
}

#[derive(Clone, Default)]
pub struct Cycles {
    pub all: Vec<Cycle>,
    /// A moment by which the clock has passed every time that the world names. A game with a deadline ends before it.
    pub horizon: i64,
    /// Where logic does more with `day` than compare it with a number.
    pub unfollowed_day: Option<Span>,
}

impl Cycles {
    pub fn of(world: &World) -> Cycles {
        let mut reads = Reads::default();
        // The first walk finds the stamps, and the second what is done with them.
        for _ in 0..2 {
            reads = Reads {
                stamps: reads.stamps,
                ..Reads::default()
            };
            let mut walk = LogicWalk::new(world);
            for (node, span) in logic::roots(world) {
                walk.visit(node, &mut |visit| reads.note(visit, span));
            }
        }
        let mut cycles = Cycles {
            all: Vec::from_iter(reads.cycle_of_turns(world)),
            horizon: 0,
            unfollowed_day: reads.unfollowed_day,
        };
        cycles.add_clock(&reads, world);
        cycles
    }

    pub fn having(&self, slot: Slot) -> Option<&Cycle> {
        let mut all = self.all.iter();
        all.find(|cycle| cycle.count == slot || cycle.stamps.contains(&slot))
    }

    fn add_clock(&mut self, reads: &Reads, world: &World) {
        let Some(clock) = &world.clock else { return };
        let minutes = || {
            world
                .verbs
                .iter()
                .filter_map(|verb| verb.minutes)
                .chain([clock.minutes])
        };
        let longest = minutes().max().unwrap_or(0) + if reads.sets_time { DAY } else { 0 };
        let mut stamps: Vec<Slot> = world
            .alarms
            .with_ids()
            .map(|(id, _)| Slot::Alarm(id))
            .collect();
        let (mut first, mut period) = (clock.start.max(reads.last_day * DAY), DAY);
        for &npc in &world.index.movers {
            let Some(schedule) = world.schedule_of(npc) else {
                continue;
            };
            let times = || schedule.steps.iter().filter_map(|step| step.at);
            first = first.max(times().max().unwrap_or(0));
            if let (Some(round), Some(earliest)) = (schedule.period, times().next()) {
                (first, period) = (first.max(earliest + round), lcm(period, round));
                stamps.push(Slot::Round(npc));
            }
        }
        let named = world
            .alarms
            .iter()
            .map(|alarm| alarm.minute)
            .chain(reads.minutes.iter().copied());
        let last_named = named
            .map(|minute| next_moment(minute, clock.start + 1))
            .max();
        self.horizon = last_named.unwrap_or(0).max(first) + minutes().max().unwrap_or(0) + 1;
        self.all.push(Cycle {
            count: Slot::Time,
            first,
            period,
            step: if reads.sets_time {
                1
            } else {
                minutes().fold(DAY, gcd)
            },
            top: first + period + longest,
            stamps,
            floor: 0,
            reach: period,
        });
    }
}

/// What logic does with `turns`, its stamps, `time` and `day`.
#[derive(Default)]
struct Reads {
    stamps: FxHashSet<VarId>,
    /// The reads that have been accounted for.
    followed: FxHashSet<*const Expr>,
    /// Whether there is a read of `turns` or of a stamp that does not repeat.
    is_open_ended: bool,
    periods: Vec<i64>,
    /// The largest number that `turns` is compared with, and that a stamp is compared with or set to.
    threshold: i64,
    stamp_threshold: i64,
    /// The largest difference between `turns` and a stamp that is named.
    reach: i64,
    minutes: Vec<i64>,
    sets_time: bool,
    last_day: i64,
    unfollowed_day: Option<Span>,
}

/// A sum of constants, and of `turns` and stamps.
#[derive(Default)]
struct Sum<'w> {
    /// The sign with which `turns` is in it, and that of each stamp.
    turns: Vec<i64>,
    stamps: Vec<i64>,
    /// The most that its constants come to, either way.
    slack: i64,
    parts: Vec<&'w Expr>,
}

impl Reads {
    /// Takes in one step of a walk over logic, which must go from the outside in.
    fn note(&mut self, visit: Visit, span: Span) {
        match visit {
            Visit::Statement(statement) => self.note_statement(&statement.kind),
            Visit::Read(Expr::Compare(sides, ..)) => self.note_comparison(&sides[0], &sides[1]),
            Visit::Read(Expr::Arithmetic(head, rest)) => self.note_remainder(head, rest),
            Visit::Read(Expr::Call(Function::Between, ends, _)) => {
                self.minutes.extend(ends.iter().filter_map(constant));
            }
            Visit::Read(expr) if self.followed.contains(&std::ptr::from_ref(expr)) => {}
            Visit::Read(Expr::Builtin(Builtin::Day)) => self.unfollowed_day = Some(span),
            Visit::Read(Expr::Builtin(Builtin::Turns)) => self.is_open_ended = true,
            Visit::Read(Expr::Var(var)) => self.is_open_ended |= self.stamps.contains(var),
            _ => {}
        }
    }

    fn note_statement(&mut self, statement: &StatementKind) {
        match statement {
            StatementKind::Set {
                target: Expr::Builtin(Builtin::Time),
                ..
            }
            | StatementKind::Add {
                target: Expr::Builtin(Builtin::Time),
                ..
            } => self.sets_time = true,
            StatementKind::Set {
                target: Expr::Var(var),
                value,
            } => {
                let mut sum = Sum::default();
                let is_a_sum = self.add_to(&mut sum, value, 1) && sum.stamps.is_empty();
                if is_a_sum && sum.turns == [1] {
                    self.stamps.insert(*var);
                    self.reach = self.reach.max(sum.slack);
                    self.followed
                        .extend(sum.parts.into_iter().map(std::ptr::from_ref));
                } else if self.stamps.contains(var) {
                    self.stamp_threshold = self.stamp_threshold.max(sum.slack);
                    self.is_open_ended |= !is_a_sum || !sum.turns.is_empty();
                }
            }
            StatementKind::Add {
                target: Expr::Var(var),
                ..
            } => self.is_open_ended |= self.stamps.contains(var),
            _ => {}
        }
    }

    fn note_comparison(&mut self, left: &Expr, right: &Expr) {
        for (one, other) in [(left, right), (right, left)] {
            match (one, constant(other)) {
                (Expr::Builtin(Builtin::Time), Some(minute)) => self.minutes.push(minute),
                (Expr::Builtin(Builtin::Day), Some(day)) if day * DAY < WIDEST => {
                    self.last_day = self.last_day.max(day);
                    self.followed.insert(one);
                }
                _ => {}
            }
        }
        let mut sum = Sum::default();
        if !self.add_to(&mut sum, left, 1) || !self.add_to(&mut sum, right, -1) {
            return;
        }
        let most = match (&sum.turns[..], &sum.stamps[..]) {
            ([_], []) => &mut self.threshold,
            ([], [_]) => &mut self.stamp_threshold,
            ([one], [other]) if one + other == 0 => &mut self.reach,
            _ => return,
        };
        *most = sum.slack.max(*most);
        self.followed
            .extend(sum.parts.into_iter().map(std::ptr::from_ref));
    }

    /// Notes `turns % 7`, `(turns + 1) % 7` and `turns / 2 % 7`.
    fn note_remainder(&mut self, head: &Expr, rest: &[(Operator, Expr, Span)]) {
        let period = match *rest {
            [(Operator::Remainder, Expr::Number(modulus @ 1..), _), ..] => modulus,
            [
                (Operator::Divide, Expr::Number(divisor @ 1..), _),
                (Operator::Remainder, Expr::Number(modulus @ 1..), _),
                ..,
            ] => divisor.saturating_mul(modulus),
            _ => return,
        };
        let mut sum = Sum::default();
        if self.add_to(&mut sum, head, 1) && sum.turns == [1] && sum.stamps.is_empty() {
            self.periods.push(period);
            self.threshold = self.threshold.max(sum.slack);
            self.followed
                .extend(sum.parts.into_iter().map(std::ptr::from_ref));
        }
    }

    /// Adds `expr` to `sum` with this `sign`, and says whether it is such a sum.
    fn add_to<'w>(&self, sum: &mut Sum<'w>, expr: &'w Expr, sign: i64) -> bool {
        match expr {
            Expr::Number(number) => sum.slack += number.abs().min(WIDEST),
            Expr::Builtin(Builtin::Turns) => sum.turns.push(sign),
            Expr::Var(var) if self.stamps.contains(var) => sum.stamps.push(sign),
            Expr::Call(Function::Random, ends, _) => {
                let ends: Option<Vec<i64>> = ends.iter().map(constant).collect();
                let Some(ends) = ends else { return false };
                sum.slack += ends
                    .into_iter()
                    .map(i64::abs)
                    .max()
                    .unwrap_or(0)
                    .min(WIDEST);
            }
            Expr::Arithmetic(head, rest) => {
                return self.add_to(sum, head, sign)
                    && rest.iter().all(|(operator, operand, _)| match operator {
                        Operator::Add => self.add_to(sum, operand, sign),
                        Operator::Subtract => self.add_to(sum, operand, -sign),
                        _ => false,
                    });
            }
            _ => return false,
        }
        sum.parts.push(expr);
        true
    }

    /// There is none where comparing `turns` with numbers is all that is done, since any counter can be followed so.
    fn cycle_of_turns(&self, world: &World) -> Option<Cycle> {
        let variables = || self.stamps.iter().map(|&var| &world.vars[var].variable);
        let is_bounded = variables().any(|variable| variable.max < limits::INTEGER);
        if self.is_open_ended || is_bounded || self.periods.is_empty() && self.stamps.is_empty() {
            return None;
        }
        let named = variables().flat_map(|variable| [variable.start.abs(), variable.min]);
        let floor = named.fold(self.stamp_threshold, i64::max) + 1;
        let first = (self.threshold + 1).max(floor + 2 * self.reach + 1);
        let period = self.periods.iter().copied().fold(1, lcm);
        let mut stamps: Vec<Slot> = self.stamps.iter().copied().map(Slot::Var).collect();
        stamps.sort_unstable();
        (first + period < WIDEST).then_some(Cycle {
            count: Slot::Turns,
            first,
            period,
            step: 1,
            top: first + period,
            stamps,
            floor,
            reach: self.reach.max(floor),
        })
    }
}

fn constant(expr: &Expr) -> Option<i64> {
    if let Expr::Number(number) = *expr {
        Some(number)
    } else {
        None
    }
}

pub fn gcd(one: i64, other: i64) -> i64 {
    if other == 0 {
        one.abs()
    } else {
        gcd(other, one % other)
    }
}

/// It stops growing where it is too large to follow anyway.
fn lcm(one: i64, other: i64) -> i64 {
    (one / gcd(one, other))
        .saturating_mul(other)
        .min(limits::INTEGER)
}
