//! Plays plans through the real parser and the real game, so that every path shown is known to work.

use rustc_hash::FxHashMap;

use super::plan::{Plan, Planner, Target};
use crate::diagnostic::Diagnostic;
use crate::engine::{Outcome, Slot};
use crate::game::{Game, Reply, World};
use crate::solve::budget::Attempt;
use crate::solve::explore::{PlayerMove, WRONG_TEXT};
use crate::solve::model::{PHASE, Phase, Point, READY};
use crate::world::Type;

/// How many seeds are tried for luck that fits a plan; and then under how many the plan is mended as it goes, and how often.
const SEEDS: u64 = 300;
const MENDED_SEEDS: u64 = 12;
const MENDINGS: usize = 200;
/// How often a plan is made afresh because the parser would not give one of its deeds.
const MOST_BANS: usize = 12;

/// Commands that have been played from the opening under `seed`.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub seed: u64,
    /// What was typed at the opening questions.
    pub answers: Vec<String>,
    /// Lines, or in a world with `[keys]` keys.
    pub commands: Vec<String>,
    pub is_shortest: bool,
}

/// A real game, and the path that led to its state.
#[derive(Clone)]
pub struct Player {
    pub game: Game,
    pub path: Path,
    pub fault: Option<Box<Diagnostic>>,
}

impl Player {
    pub fn start(world: &World, seed: u64) -> Player {
        let (mut game, mut reply) = Game::new(world, seed);
        let mut answers = Vec::new();
        for (var, ask) in world
            .compiled
            .vars
            .iter()
            .filter_map(|var| Some((&var.variable, var.ask.as_ref()?)))
        {
            answers.push(match var.kind {
                _ if ask.has_default => String::new(),
                Type::Text => "Anyone".into(),
                _ => var.start.to_string(),
            });
            reply = game.step(&answers[answers.len() - 1]);
        }
        Player {
            game,
            path: Path {
                seed,
                answers,
                ..Path::default()
            },
            fault: reply.fault,
        }
    }

    /// Types a line, or presses a key.
    pub fn input(&mut self, input: &str) -> Outcome {
        let reply = if self.game.world.keys.is_empty() {
            Some(self.game.step(input))
        } else {
            self.game.press(input)
        };
        self.path.commands.push(input.into());
        let outcome = reply
            .as_ref()
            .map_or(Outcome::NotUnderstood, Reply::outcome);
        self.fault = reply.and_then(|reply| reply.fault);
        outcome
    }

    /// A line or a key that the parser reads as `deed` just now.
    fn spell(&mut self, deed: &PlayerMove) -> Option<String> {
        let action = match deed {
            PlayerMove::Act(action) => action,
            PlayerMove::Answer(_, typed) => return Some(typed.to_string()),
            PlayerMove::Dismiss => return Some(WRONG_TEXT.into()),
        };
        let world = self.game.world.clone();
        self.game.record.renew_limits();
        self.game.parser(&[], |parser| {
            let keys = world
                .keys
                .iter()
                .filter(|(key, _)| key.chars().count() == 1)
                .cloned();
            let lines = parser
                .spellings(action)
                .ok()
                .filter(|_| world.keys.is_empty())
                .into_iter()
                .flatten();
            let mut inputs = keys.chain(lines.map(|line| (line.clone(), line)));
            inputs.find_map(|(input, text)| parser.reads_as(&text, action).then_some(input))
        })
    }
}

/// A real game that has been played to `target`, and the model's point there. `first` is a plan to try before any other.
pub fn play_to(
    world: &World,
    planner: &mut Planner,
    target: &Target,
    first: Option<(Point, Plan)>,
) -> Attempt<Option<(Player, Point)>> {
    let model = planner.model;
    planner.banned.clear();
    let is_lucky = model.starts.len() > 1 || model.moves.iter().any(|next| next.is_lucky);
    let mut plans: FxHashMap<Point, Option<Plan>> = first
        .into_iter()
        .map(|(start, plan)| (start, Some(plan)))
        .collect();
    let rigid = (0..SEEDS).map(|seed| (seed, 0)).filter(|_| is_lucky);
    for (seed, mendings) in
        rigid.chain((0..if is_lucky { MENDED_SEEDS } else { 1 }).map(|seed| (seed, MENDINGS)))
    {
        planner.budget.check()?;
        let player = Player::start(world, planner.seed.wrapping_add(seed));
        let Some(start) = locate(&player, planner) else {
            continue;
        };
        for _ in 0..MOST_BANS {
            if !plans.contains_key(&start) && plans.len() < MENDED_SEEDS as usize {
                plans.insert(start.clone(), planner.plan(&start, target)?);
            }
            let (Some(Some(plan)), bans) = (plans.get(&start).cloned(), planner.banned.len())
            else {
                break;
            };
            if let Some((mut player, end)) = follow(
                player.clone(),
                start.clone(),
                plan,
                mendings,
                planner,
                target,
            )? {
                player.path.is_shortest &= is_least(&player.path, planner, target)?;
                return Ok(Some((player, end)));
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
fn is_least(path: &Path, planner: &mut Planner, target: &Target) -> Attempt<bool> {
    let model = planner.model;
    let can_dismiss = model.moves.iter().any(|next| {
        next.deed
            .is_some_and(|deed| model.deeds[deed] == PlayerMove::Dismiss)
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
fn locate(player: &Player, planner: &Planner) -> Option<Point> {
    let mut point = planner.model.locate(&player.game.state)?;
    if let Some(fault) = &player.fault {
        point[PHASE] = *planner
            .model
            .phases_where(|phase| matches!(phase, Phase::Fault(known) if known.span == fault.span))
            .first()?;
    }
    Some(point)
}

/// Plays `plan`. When luck or the parser takes the game elsewhere, it plans afresh, or with no `mendings` plays on.
fn follow(
    mut player: Player,
    mut now: Point,
    mut plan: Plan,
    mendings: usize,
    planner: &mut Planner,
    target: &Target,
) -> Attempt<Option<(Player, Point)>> {
    player.path.is_shortest = plan.is_shortest;
    for mending in 0..=mendings {
        let mut has_strayed = false;
        for (deed, hoped) in &plan.steps {
            planner.budget.spend(16)?;
            let Some(input) = player.spell(&planner.model.deeds[*deed]) else {
                planner.banned.extend((!has_strayed).then_some(*deed));
                return Ok(None);
            };
            let is_refused = player.input(&input) == Outcome::Refused;
            let Some(point) = locate(&player, planner).filter(|_| !(has_strayed && is_refused))
            else {
                return Ok(None);
            };
            has_strayed |= point != *hoped;
            now = point;
            if has_strayed && mendings > 0 || now[PHASE] != READY || (target.is_met)(&now) {
                break;
            }
        }
        if (target.is_met)(&now) {
            return Ok(Some((player, now)));
        }
        player.path.is_shortest = false;
        let Some(mended) = (mending < mendings)
            .then(|| planner.plan(&now, target))
            .transpose()?
            .flatten()
        else {
            break;
        };
        plan = mended;
    }
    Ok(None)
}
