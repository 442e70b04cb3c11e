//! Looks for soft-locks near a walkthrough, when there are too many states to count. A state is a proven dead end if
//! the game cannot be won from it even in the delete relaxation.

use rustc_hash::FxHashMap;

use super::plan::{Plan, Planner, Target};
use crate::solve::budget::Attempt;
use crate::solve::model::{Goal, ModelState, PHASE, READY, ValueIndex, drops};

/// How often each stray move is tried, and how often in a row when it may be wearing something down.
const TRIES: usize = 2;
const REPEATS: usize = 1_000;
/// How many ways to strand a thing are played out.
const STRANDINGS: usize = 4;

/// A variable, and a value of it.
type Fact = (usize, ValueIndex);

/// Plans that end on the first hopeless state of a walkthrough that has gone astray, at most `most` of them.
pub fn find_dead_ends(
    planner: &mut Planner,
    start: &ModelState,
    walkthrough: &Plan,
    most: usize,
) -> Attempt<Vec<Plan>> {
    let indices = 0..walkthrough.steps.len();
    let mut found = stray(planner, start, walkthrough, indices.clone().rev(), most)?;
    if found.is_empty() {
        found = stray(planner, start, walkthrough, indices, most)?;
    }
    if found.is_empty() {
        found.extend(strand_a_thing(planner, start)?);
    }
    Ok(found)
}

/// Leaves a thing where it cannot be had once a timer has run out, as a lamp's does, and lets the timer run.
fn strand_a_thing(planner: &mut Planner, start: &ModelState) -> Attempt<Option<Plan>> {
    let model = planner.model;
    let goal = vec![(PHASE, model.wins())];
    let facts = |variable: usize| {
        (0..model.size(variable) as ValueIndex).map(move |value| (variable, value))
    };
    let timers = (1..start.len()).filter(|&variable| model.is_timer(variable));
    let run_out: Vec<Fact> = timers
        .flat_map(|timer| [(timer, 0), (timer, model.size(timer) as ValueIndex - 1)])
        .collect();
    let left = (1..start.len())
        .flat_map(facts)
        .filter(|&(variable, value)| drops::is_put_down(model, variable, start[variable], value));
    let mut tries = 0;
    for pair in left.flat_map(|left| run_out.iter().map(move |&run_out| [left, run_out])) {
        planner.budget.spend(planner.relaxation.cost())?;
        let mut can_win = |facts: &[Fact]| {
            let mut state = start.clone();
            for &(variable, value) in facts {
                state[variable] = value;
            }
            planner.may_reach(&state, &goal)
        };
        if can_win(&pair) || !can_win(&pair[..1]) {
            continue;
        }
        let mut steps: Vec<(usize, ModelState)> = Vec::new();
        for (variable, value) in pair {
            let target = Target {
                is_met: &|state| state[variable] == value,
                guide: vec![(variable, vec![value])],
            };
            let part = planner.plan(steps.last().map_or(start, |(_, state)| state), &target)?;
            steps.extend(part.into_iter().flat_map(|part| part.steps));
        }
        tries += 1;
        let found = cut_at_dead_end(planner, steps, &goal)?;
        if found.is_some() || tries == STRANDINGS {
            return Ok(found);
        }
    }
    Ok(None)
}

/// Goes astray at each of `indices` in the walkthrough, by the moves that have not been tried enough.
fn stray(
    planner: &mut Planner,
    start: &ModelState,
    walkthrough: &Plan,
    indices: impl Iterator<Item = usize>,
    most: usize,
) -> Attempt<Vec<Plan>> {
    let goal: Goal = vec![(PHASE, planner.model.wins())];
    let model = planner.model;
    let mut found = Vec::new();
    let mut tries = FxHashMap::default();
    for at in indices {
        planner.budget.check()?;
        let (done, rest) = walkthrough.steps.split_at(at);
        let here = done.last().map_or(start, |(_, state)| state);
        let mut strays: Vec<Vec<(usize, ModelState)>> = vec![rest[1..].to_vec()];
        model.successors(
            here,
            |player_move| player_move != rest[0].0,
            &mut |player_move, after| {
                // A command that moves the player is tried afresh from each room.
                let moved = model
                    .player_holder
                    .filter(|&variable| after[variable] != here[variable]);
                let tried = tries
                    .entry((player_move, moved.map(|variable| here[variable])))
                    .or_insert(0);
                if after != &here[..] && *tried < TRIES {
                    *tried += 1;
                    strays.push(vec![(player_move, after.into()); REPEATS]);
                    strays.push([&[(player_move, after.into())], rest].concat());
                }
            },
        );
        for stray in strays {
            let played = [
                done.to_vec(),
                planner.run(here, &stray, &|state| state[PHASE] != READY)?,
            ]
            .concat();
            found.extend(cut_at_dead_end(planner, played, &goal)?);
            if found.len() >= most {
                return Ok(found);
            }
        }
    }
    Ok(found)
}

/// `steps` as far as their first dead end, if they have one.
fn cut_at_dead_end(
    planner: &mut Planner,
    mut steps: Vec<(usize, ModelState)>,
    goal: &Goal,
) -> Attempt<Option<Plan>> {
    planner.budget.spend(planner.relaxation.cost())?;
    let mut is_hopeless =
        |state: &[ValueIndex]| state[PHASE] == READY && !planner.may_reach(state, goal);
    if !steps.last().is_some_and(|(_, end)| is_hopeless(end)) {
        return Ok(None);
    }
    steps.truncate(steps.partition_point(|(_, state)| !is_hopeless(state)) + 1);
    Ok(Some(Plan {
        steps,
        is_shortest: false,
    }))
}
