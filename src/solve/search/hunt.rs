//! Looks for soft-locks beside a walkthrough, when there are too many states to count. A state is
//! known to be one if the game cannot be won from it even when nothing is ever lost.

use rustc_hash::FxHashMap;

use super::plan::{Plan, Planner, Target};
use crate::solve::budget::Attempt;
use crate::solve::model::{Goal, PHASE, Point, READY, Value};

/// How often each stray deed is tried, and how often in a row when it may be wearing something down.
const TRIES: usize = 2;
const REPEATS: usize = 1_000;
/// How many ways to strand a thing are played out.
const STRANDINGS: usize = 4;

/// A variable, and a value of it.
type Fact = (usize, Value);

/// Plans that end on the first hopeless state of a walkthrough that has gone astray, at most `most` of them.
pub fn hunt(
    planner: &mut Planner,
    start: &Point,
    walkthrough: &Plan,
    most: usize,
) -> Attempt<Vec<Plan>> {
    let places = 0..walkthrough.steps.len();
    let mut found = stray(planner, start, walkthrough, places.clone().rev(), most)?;
    if found.is_empty() {
        found = stray(planner, start, walkthrough, places, most)?;
    }
    if found.is_empty() {
        found.extend(strand(planner, start)?);
    }
    Ok(found)
}

/// Leaves a thing where it cannot be had once a timer has run out, as a lamp's does, and lets the timer run.
fn strand(planner: &mut Planner, start: &Point) -> Attempt<Option<Plan>> {
    let (model, goal) = (planner.model, vec![(PHASE, planner.model.wins())]);
    let facts =
        |variable: usize| (0..model.size(variable) as Value).map(move |value| (variable, value));
    let timers = (1..start.len()).filter(|&variable| model.is_timer(variable));
    let run_out: Vec<Fact> = timers
        .flat_map(|timer| [(timer, 0), (timer, model.size(timer) as Value - 1)])
        .collect();
    let left = (1..start.len())
        .flat_map(facts)
        .filter(|&(variable, value)| model.is_put_down(variable, start[variable], value));
    let mut tries = 0;
    for pair in left.flat_map(|left| run_out.iter().map(move |&run_out| [left, run_out])) {
        planner.budget.spend(planner.relaxed.cost())?;
        let mut can_win = |facts: &[Fact]| {
            let mut point = start.clone();
            facts
                .iter()
                .for_each(|&(variable, value)| point[variable] = value);
            planner.may_reach(&point, &goal)
        };
        if can_win(&pair) || !can_win(&pair[..1]) {
            continue;
        }
        let mut steps: Vec<(usize, Point)> = Vec::new();
        for (variable, value) in pair {
            let target = Target {
                is_met: &|point| point[variable] == value,
                guide: vec![(variable, vec![value])],
            };
            let part = planner.plan(steps.last().map_or(start, |(_, point)| point), &target)?;
            steps.extend(part.into_iter().flat_map(|part| part.steps));
        }
        tries += 1;
        let found = cut_at_loss(planner, steps, &goal)?;
        if found.is_some() || tries == STRANDINGS {
            return Ok(found);
        }
    }
    Ok(None)
}

/// Goes astray at each of `places` in the walkthrough, by the deeds that have not been tried enough.
fn stray(
    planner: &mut Planner,
    start: &Point,
    walkthrough: &Plan,
    places: impl Iterator<Item = usize>,
    most: usize,
) -> Attempt<Vec<Plan>> {
    let goal: Goal = vec![(PHASE, planner.model.wins())];
    let (mut found, mut tries) = (Vec::new(), FxHashMap::default());
    for at in places {
        planner.budget.check()?;
        let (done, rest) = walkthrough.steps.split_at(at);
        let here = done.last().map_or(start, |(_, point)| point);
        let mut strays: Vec<Vec<(usize, Point)>> = vec![rest[1..].to_vec()];
        planner
            .model
            .successors(here, |deed| deed != rest[0].0, &mut |deed, next| {
                let tried = tries
                    .entry((
                        deed,
                        planner
                            .model
                            .place
                            .filter(|&place| next[place] != here[place])
                            .map(|place| here[place]),
                    ))
                    .or_insert(0);
                if next[..] != here[..] && *tried < TRIES {
                    *tried += 1;
                    strays.extend([
                        vec![(deed, next.into()); REPEATS],
                        [&[(deed, next.into())], rest].concat(),
                    ]);
                }
            });
        for stray in strays {
            let played = [
                done.to_vec(),
                planner.run(here, &stray, &|point| point[PHASE] != READY)?,
            ]
            .concat();
            found.extend(cut_at_loss(planner, played, &goal)?);
            if found.len() >= most {
                return Ok(found);
            }
        }
    }
    Ok(found)
}

fn cut_at_loss(
    planner: &mut Planner,
    mut steps: Vec<(usize, Point)>,
    goal: &Goal,
) -> Attempt<Option<Plan>> {
    planner.budget.spend(planner.relaxed.cost())?;
    let mut is_hopeless =
        |point: &[Value]| point[PHASE] == READY && !planner.may_reach(point, goal);
    if !steps.last().is_some_and(|(_, end)| is_hopeless(end)) {
        return Ok(None);
    }
    steps.truncate(steps.partition_point(|(_, point)| !is_hopeless(point)) + 1);
    Ok(Some(Plan {
        steps,
        is_shortest: false,
    }))
}
