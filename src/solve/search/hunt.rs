//! Looks for soft-locks beside a walkthrough, when there are too many states to count. A state is
//! known to be one if the game cannot be won from it even when nothing is ever lost.

use rustc_hash::FxHashMap;

use super::plan::{Plan, Planner};
use crate::solve::budget::Attempt;
use crate::solve::model::{Goal, PHASE, Point, READY, Value};

/// How often each stray deed is tried, and how often in a row when it may be wearing something down.
const TRIES: usize = 2;
const REPEATS: usize = 1_000;

/// Plans that end on the first hopeless state of a walkthrough that has gone astray, at most `most` of them.
pub fn hunt(planner: &mut Planner, start: &Point, walkthrough: &Plan, most: usize) -> Attempt<Vec<Plan>> {
    let places = 0..walkthrough.steps.len();
    let late = stray(planner, start, walkthrough, places.clone().rev(), most)?;
    if late.is_empty() { stray(planner, start, walkthrough, places, most) } else { Ok(late) }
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
        let (done, rest) = walkthrough.steps.split_at(at);
        let here = done.last().map_or(start, |(_, point)| point);
        let mut strays: Vec<Vec<(usize, Point)>> = vec![rest[1..].to_vec()];
        planner.model.successors(here, |deed| deed != rest[0].0, &mut |deed, next| {
            let tried = tries
                .entry((deed, planner.model.place.filter(|&place| next[place] != here[place]).map(|place| here[place])))
                .or_insert(0);
            if next[..] != here[..] && *tried < TRIES {
                *tried += 1;
                strays.extend([vec![(deed, next.into()); REPEATS], [&[(deed, next.into())], rest].concat()]);
            }
        });
        for stray in strays {
            let played = [done.to_vec(), planner.run(here, &stray, &|point| point[PHASE] != READY)?].concat();
            found.extend(cut_at_loss(planner, played, &goal)?);
            if found.len() >= most {
                return Ok(found);
            }
        }
    }
    Ok(found)
}

fn cut_at_loss(planner: &mut Planner, mut steps: Vec<(usize, Point)>, goal: &Goal) -> Attempt<Option<Plan>> {
    planner.budget.spend(planner.relaxed.cost())?;
    let mut is_hopeless = |point: &[Value]| point[PHASE] == READY && !planner.relaxed.can_reach(point, goal);
    if !steps.last().is_some_and(|(_, end)| is_hopeless(end)) {
        return Ok(None);
    }
    steps.truncate(steps.partition_point(|(_, point)| !is_hopeless(point)) + 1);
    Ok(Some(Plan { steps, is_shortest: false }))
}
