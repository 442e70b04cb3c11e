//! Plays plans through the real parser and the real game, so that every path shown is known to work.

use rustc_hash::FxHashMap;

use super::plan::{Plan, Planner, Target};
use crate::engine::{Outcome, Slot};
use crate::game::World;
use crate::solve::budget::Attempt;
use crate::solve::explore::PlayerMove;
use crate::solve::model::{ModelState, PHASE, Phase, READY};
use crate::solve::play::{Path, Player};

/// How many seeds are tried for luck that fits a plan as it stands.
const SEEDS: u64 = 300;
/// How many seeds are then tried with a new plan whenever luck leads elsewhere, and how many new plans each gets.
const REPLANNED_SEEDS: u64 = 12;
const MOST_REPLANS: usize = 200;
/// How often a plan is made afresh because the parser would not give one of its moves.
const MOST_BANS: usize = 12;

/// A real game that has been played to `target`.
pub fn play_to(world: &World, planner: &mut Planner, target: &Target) -> Attempt<Option<Player>> {
    let model = planner.model;
    planner.banned.clear();
    let uses_chance =
        model.starts.len() > 1 || model.transitions.iter().any(|next| next.uses_chance);
    let mut plans: FxHashMap<ModelState, Option<Plan>> = FxHashMap::default();
    let mut attempts = Vec::new();
    if uses_chance {
        attempts.extend((0..SEEDS).map(|seed| (seed, 0)));
        attempts.extend((0..REPLANNED_SEEDS).map(|seed| (seed, MOST_REPLANS)));
    } else {
        attempts.push((0, MOST_REPLANS));
    }
    for (seed, replans) in attempts {
        planner.budget.check()?;
        let player = Player::start(world, planner.seed.wrapping_add(seed));
        let Some(start) = locate(&player, planner) else {
            continue;
        };
        for _ in 0..MOST_BANS {
            if !plans.contains_key(&start) && plans.len() < REPLANNED_SEEDS as usize {
                plans.insert(start.clone(), planner.plan(&start, target)?);
            }
            let bans = planner.banned.len();
            let Some(Some(plan)) = plans.get(&start).cloned() else {
                break;
            };
            if let Some(mut player) = follow(
                player.clone(),
                start.clone(),
                plan,
                replans,
                planner,
                target,
            )? {
                player.path.is_shortest &= is_shortest_in_game(&player.path, planner, target)?;
                return Ok(Some(player));
            }
            if planner.banned.len() == bans {
                break;
            }
            plans.clear();
        }
    }
    Ok(None)
}

/// Whether a path that is the shortest of its model is so in the game. There, another start might have a shorter one,
/// dropping a question costs no command, and a whole pile can be moved in one.
fn is_shortest_in_game(path: &Path, planner: &mut Planner, target: &Target) -> Attempt<bool> {
    let model = planner.model;
    let can_dismiss = model.transitions.iter().any(|next| {
        next.player_move
            .is_some_and(|player_move| model.player_moves[player_move] == PlayerMove::Dismiss)
    });
    let has_piles = model.variables.iter().any(|variable| {
        matches!(variable.slot, Slot::Count(..)) && variable.values.iter().any(|&count| count > 1)
    });
    if can_dismiss || has_piles && path.commands.len() > 1 {
        return Ok(false);
    }
    for start in model
        .starts
        .iter()
        .filter(|_| model.starts.len() > 1 && path.is_shortest)
    {
        if planner
            .plan(start, target)?
            .is_some_and(|plan| !plan.is_shortest || plan.steps.len() < path.commands.len())
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A fault is taken back in the game, but is a phase of its own in the model.
fn locate(player: &Player, planner: &Planner) -> Option<ModelState> {
    let mut state = planner.model.locate(player.game.state())?;
    if let Some(fault) = &player.fault {
        state[PHASE] = *planner
            .model
            .phases_where(|phase| matches!(phase, Phase::Fault(known) if known.span == fault.span))
            .first()?;
    }
    Some(state)
}

/// Plays `plan`. When luck or the parser takes the game elsewhere, it plans afresh, or with no `replans` plays on.
fn follow(
    mut player: Player,
    mut now: ModelState,
    mut plan: Plan,
    replans: usize,
    planner: &mut Planner,
    target: &Target,
) -> Attempt<Option<Player>> {
    player.path.is_shortest = plan.is_shortest && !planner.skips_shortcuts;
    for replan in 0..=replans {
        let mut has_strayed = false;
        for (player_move, expected) in &plan.steps {
            planner.budget.spend(16)?;
            let Some(input) = player.spell(&planner.model.player_moves[*player_move]) else {
                planner
                    .banned
                    .extend((!has_strayed).then_some(*player_move));
                return Ok(None);
            };
            let is_refused = player.input(&input) == Outcome::Refused;
            let Some(state) = locate(&player, planner).filter(|_| !(has_strayed && is_refused))
            else {
                return Ok(None);
            };
            has_strayed |= state != *expected;
            now = state;
            if has_strayed && replans > 0 || now[PHASE] != READY || (target.is_met)(&now) {
                break;
            }
        }
        if (target.is_met)(&now) {
            return Ok(Some(player));
        }
        player.path.is_shortest = false;
        if replan == replans {
            break;
        }
        let Some(new_plan) = planner.plan(&now, target)? else {
            break;
        };
        plan = new_plan;
    }
    Ok(None)
}
