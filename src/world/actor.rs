//! Who a rule is about, and what NPCs do: the orders that they obey, and their schedules.

use super::{Id, Reaction, Target, VerbId, World};

/// A rule's `by`.
#[derive(Debug)]
pub struct Actors {
    /// Whether the rule has a `by` at all.
    pub is_stated: bool,
    pub player: bool,
    pub any_npc: bool,
    /// Particular NPCs, and kinds of them.
    pub npcs: Vec<Target>,
}

impl Actors {
    pub const PLAYER: Actors = Actors {
        is_stated: false,
        player: true,
        any_npc: false,
        npcs: Vec::new(),
    };

    pub fn has_npcs(&self) -> bool {
        self.any_npc || !self.npcs.is_empty()
    }

    pub fn includes(&self, actor: Id, world: &World) -> bool {
        if actor == Id::PLAYER {
            return self.player;
        }
        self.any_npc || self.npcs.iter().any(|npc| npc.includes(actor, world))
    }
}

/// An NPC's `obeys`.
#[derive(Debug)]
pub enum Obedience {
    /// Every verb that has a rule for NPCs.
    Anything,
    Verbs(Vec<VerbId>),
}

#[derive(Debug)]
pub struct Schedule {
    /// There is at least one.
    pub steps: Vec<ScheduleStep>,
    /// If it repeats, the minutes by which each round is later than the last. That is a whole number of days.
    pub period: Option<i64>,
}

#[derive(Debug)]
pub struct ScheduleStep {
    /// In minutes from the midnight before the game's start. No step's is earlier than that of one before it.
    pub at: Option<i64>,
    /// The room or the thing to walk to, or `nowhere`.
    pub go: Id,
    pub reaction: Reaction,
    /// A hash of its text, by which saves know it.
    pub fingerprint: u32,
}

impl World {
    pub fn schedule_of(&self, npc: Id) -> Option<&Schedule> {
        self.character(npc)?.schedule.as_ref()
    }

    /// Whether `id` is the player, or an NPC that is not counted.
    pub fn can_act(&self, id: Id) -> bool {
        use super::Quality::{Counted, Npc};
        id == Id::PLAYER || self.has(id, Npc) && !self.has(id, Counted)
    }

    /// Whether the NPC takes orders with this verb.
    pub fn obeys(&self, npc: Id, verb: VerbId) -> bool {
        match self
            .character(npc)
            .and_then(|character| character.obeys.as_ref())
        {
            Some(Obedience::Anything) => self.rules.lets_npcs(verb),
            Some(Obedience::Verbs(verbs)) => verbs.contains(&verb),
            None => false,
        }
    }
}
