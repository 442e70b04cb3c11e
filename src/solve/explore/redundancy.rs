//! Recognises the commands that can do nothing which a plainer one cannot, as `push lever north` beside `push lever`.

use rustc_hash::FxHashMap;

use crate::engine::query::evaluate;
use crate::engine::{Action, CallStack, Query, State, StateReader};
use crate::world::logic::visit_with_scripts;
use crate::world::primitives::{Aspect, Effect};
use crate::world::{
    Access, Builtin, Expr, Id, Node, Procedure, Property, Role, Rule, RuleId, RuleKind,
    StatementKind, Trigger, VerbId, Visit, WithIds, World,
};

/// The slots that a command can do without.
const EXTRAS: [Builtin; 2] = [Builtin::Second, Builtin::Direction];

const FEW_THINGS: usize = 24;

#[derive(Default)]
pub struct Redundancy {
    /// For each of the world's own rules, which of [`EXTRAS`] its scripts read.
    heeds: FxHashMap<RuleId, [bool; 2]>,
    /// Whether an event, or a script that moving can set off, reads what a command names.
    is_all_heeded: bool,
    /// Whether the proof leaves out the commands that only save a turn, by taking a thing on the way. It does so in a
    /// world with many things and no timers, and can then not tell that a path is the shortest.
    pub skips_shortcuts: bool,
}

impl Redundancy {
    pub fn of(world: &World, events_see_command: bool, counts_turns: bool) -> Self {
        let own = world
            .rules
            .all
            .with_ids()
            .filter(|(_, rule)| !rule.from_library);
        Redundancy {
            heeds: own.map(|(id, rule)| (id, heeded_by(rule, world))).collect(),
            is_all_heeded: events_see_command,
            skips_shortcuts: !counts_turns && world.things().count() > FEW_THINGS,
        }
    }

    /// Whether an event, or one of the world's own `rules`, can tell one second noun from another.
    pub fn heeds_second(&self, rules: &[RuleId], verb: VerbId, world: &World) -> bool {
        let heeds = |id: &RuleId| {
            let mut triggers = triggers_for(&world.rules.all[*id], verb);
            self.heeds
                .get(id)
                .is_some_and(|heeds| heeds[0] || triggers.any(|trigger| trigger.second.is_some()))
        };
        self.is_all_heeded || rules.iter().any(heeds)
    }

    /// Whether the proof can do without `action`.
    pub fn is_redundant(&self, action: &Action, world: &World) -> bool {
        let is_a_shortcut = action.nouns[1].id != Id::NOWHERE
            && action.access[1] == Access::Held
            && world.settings.implicit_actions;
        (self.skips_shortcuts || !is_a_shortcut) && self.adds_nothing(action, world)
    }

    /// Whether `action` does just what its verb does with its noun alone, once its second noun is at hand.
    pub fn adds_nothing(&self, action: &Action, world: &World) -> bool {
        let [noun, second] = action.nouns.map(|noun| noun.id);
        let has = [second != Id::NOWHERE, action.direction.is_some()];
        let Some(verb) = action
            .verb
            .filter(|_| noun != Id::NOWHERE && has != [false; 2])
        else {
            return false;
        };
        let has_more = action.number.is_some() || action.typed.is_some();
        if has_more || self.is_all_heeded || !stands_alone(verb, action, world) {
            return false;
        }
        let tells_apart = |trigger: &Trigger| {
            let names = |id| {
                trigger
                    .second
                    .is_none_or(|target| target.includes(id, world))
            };
            names(second) != names(Id::NOWHERE) || has[1] && trigger.direction.is_some()
        };
        let is_indifferent = |id: &RuleId| match self.heeds.get(id) {
            Some(heeds) => {
                let mut triggers = triggers_for(&world.rules.all[*id], verb);
                !(heeds[0] && has[0] || heeds[1] && has[1] || triggers.any(tells_apart))
            }
            None => never_decides(&world.rules.all[*id], action, world),
        };
        let fits_noun = |trigger: &Trigger| {
            trigger
                .noun
                .is_none_or(|target| target.includes(noun, world))
        };
        let rules = [[noun, second], [noun, Id::NOWHERE]].map(|nouns| {
            let mut rules = world.candidates_for(action.actor, verb, nouns);
            rules.retain(|id| triggers_for(&world.rules.all[*id], verb).any(fits_noun));
            rules
        });
        rules[0] == rules[1] && rules[0].iter().all(is_indifferent)
    }
}

fn triggers_for(rule: &Rule, verb: VerbId) -> impl Iterator<Item = &Trigger> {
    let triggers = rule.triggers.iter();
    triggers.filter(move |trigger| trigger.verb.is_none_or(|own| own == verb))
}

/// Whether the verb can be typed with the noun of `action` alone, and the parser then adds nothing.
fn stands_alone(verb: VerbId, action: &Action, world: &World) -> bool {
    let verb = &world.verbs[verb];
    let mut patterns = verb.patterns.iter().map(|&id| &world.grammar.patterns[id]);
    verb.fits[1].is_none()
        && patterns.any(|pattern| {
            pattern.access(Role::Noun) == Some(action.access[0])
                && !Role::ALL[1..].iter().any(|&role| pattern.has(role))
        })
}

/// Whether a rule of the library's has a condition that fails for `action`, whatever the state.
fn never_decides(rule: &Rule, action: &Action, world: &World) -> bool {
    let Some(condition) = &rule.reaction.when else {
        return !matches!(rule.kind, RuleKind::Instead);
    };
    match condition {
        Expr::All(parts) => parts.iter().any(|part| always_fails(part, action, world)),
        _ => always_fails(condition, action, world),
    }
}

fn always_fails(condition: &Expr, action: &Action, world: &World) -> bool {
    let mut reads_state = false;
    Node::Expr(condition).visit(&mut |visit| {
        if let Visit::Read(expr) = visit {
            let effects = expr
                .primitive()
                .map_or(&[][..], |primitive| primitive.effects);
            reads_state |= matches!(
                expr,
                Expr::In(_)
                    | Expr::Var(_)
                    | Expr::Scene(..)
                    | Expr::Apply(..)
                    | Expr::Message(..)
                    | Expr::Property(_, Property::Own(_))
            ) || effects.iter().any(|effect| *effect != Effect::ReadsCommand);
        }
    });
    let (state, mut stack) = (State::default(), CallStack::default());
    let mut reader = StateReader::new(world, &state);
    let mut query = Query::new(world, &mut reader, &mut stack);
    !reads_state
        && matches!(
            evaluate::truth(&mut query.with_action(action), condition),
            Ok(false)
        )
}

fn heeded_by(rule: &Rule, world: &World) -> [bool; 2] {
    let mut heeds = [false; 2];
    visit_with_scripts(rule.reaction.nodes(), world, &mut |visit| {
        for (heeds, builtin) in heeds.iter_mut().zip(EXTRAS) {
            // A topic and an `on_defeat` see the command too.
            *heeds |= match visit {
                Visit::Read(Expr::Builtin(read)) => *read == builtin,
                Visit::Read(expr) => expr.has(Effect::Reads(Aspect::Topics)),
                Visit::Statement(statement) => matches!(
                    statement.kind,
                    StatementKind::Call(
                        Procedure::Converse | Procedure::Discuss | Procedure::Hurt,
                        _
                    )
                ),
                Visit::Varying(_) => false,
            };
        }
    });
    heeds
}
