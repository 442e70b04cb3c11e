//! Turns one command into actions: tries each pattern, and keeps the best result.

use smallvec::SmallVec;

use super::matching::{Fit, Matcher, direction};
use super::tokens::{Line, Token, extent, without_filler, without_marks};
use super::{Complaint, Sentence};
use crate::diagnostic::closest;
use crate::engine::{Action, Engine, Flow, Noun, Nouns, Sense};
use crate::world::words::Small;
use crate::world::{Access, Element, GameCommand, Id, Pattern, Quality, Role, Stock};

/// What each [`Pronoun`](crate::world::Pronoun) stands for.
pub type Pronouns = [Vec<Id>; 4];

/// Answers to "Which do you mean?", by where in the line the doubtful name starts.
pub type Picks = Vec<(usize, Id)>;

pub(super) type Understood<T> = Result<T, Complaint>;

#[derive(Debug)]
pub enum Command {
    Act {
        actions: SmallVec<[Action; 1]>,
        is_list: bool,
        /// Says which things were supplied for the player.
        notes: Vec<String>,
    },
    Game(GameCommand, String),
    GoTo(Id),
}

/// A command that stops short of a slot.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub question: String,
    /// Where the command ends in the line, and the words that go between that and the answer.
    pub end: usize,
    pub bridge: String,
    pub role: Role,
}

pub struct Parser<'e, 'w> {
    pub engine: &'e mut Engine<'w>,
    pub(super) pronouns: &'e Pronouns,
    pub(super) picks: &'e [(usize, Id)],
    sight: Option<Nouns>,
}

/// How good a reading is, when none is perfect.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    WrongAndUnfinished,
    Wrong,
    /// It treats a thing as a person.
    Odd,
    Unfinished,
}

impl<'e, 'w> Parser<'e, 'w> {
    pub fn new(engine: &'e mut Engine<'w>, pronouns: &'e Pronouns, picks: &'e [(usize, Id)]) -> Self {
        Parser { engine, pronouns, picks, sight: None }
    }

    pub(super) fn sight(&mut self) -> Flow<&[Noun]> {
        if self.sight.is_none() {
            self.sight = Some(self.engine.looking(Engine::in_sight)?);
        }
        Ok(self.sight.as_deref().unwrap_or_default())
    }

    pub fn parse(&mut self, line: &Line, sentence: &Sentence) -> Understood<Command> {
        let words = &self.engine.world.words;
        let (addressee, body) =
            (&line.tokens[sentence.addressee.clone()], without_marks(&line.tokens[sentence.body.clone()]));
        let plain = without_filler(body, words);
        let mut result = if addressee.is_empty() {
            self.command(line, plain)
        } else {
            self.order(line, without_filler(addressee, words), plain)
        };
        // What looks like filler may be the point, as in "say please".
        if result.is_err() && plain.len() < body.len() && addressee.is_empty() {
            let lead = body.iter().take_while(|token| token.at.start < extent(plain).start).count();
            result = self.command(line, &body[lead..]).or_else(|_| self.command(line, body)).or(result);
        }
        match result {
            Err(Complaint::Absence(tokens)) => Err(self.explain_absence(&tokens)?),
            other => other,
        }
    }

    fn command(&mut self, line: &Line, tokens: &[Token]) -> Understood<Command> {
        let world = self.engine.world;
        let mut matcher = Matcher { tokens, words: &world.words, fits: SmallVec::new(), reached: 0 };
        let mut best: Option<(Merit, Understood<Command>)> = None;
        for pattern in world.grammar.candidates(tokens.first().map_or("", |token| &token.word)) {
            matcher.lay(&pattern.elements);
            // Free text must not swallow a command that a more exact pattern has already faulted.
            let is_catch_all = world.verbs[pattern.verb].game_command.is_some() && pattern.access(Role::Text).is_some();
            if is_catch_all && !matcher.fits.is_empty() && self.names_something_known(&best)? {
                continue;
            }
            for fit in &matcher.fits {
                self.engine.spend(tokens.len())?;
                let result = self.read(line, tokens, pattern, fit);
                let merit = match &result {
                    Ok(Command::Act { actions, .. }) if actions.iter().any(|action| self.is_odd(action)) => Merit::Odd,
                    Ok(_) | Err(Complaint::Which { .. } | Complaint::Stop(_))
                        if fit.matched == pattern.elements.len() =>
                    {
                        return result;
                    }
                    Ok(_) | Err(Complaint::Which { .. } | Complaint::Unfinished(_)) => Merit::Unfinished,
                    Err(_) if fit.matched < pattern.elements.len() => Merit::WrongAndUnfinished,
                    Err(_) => Merit::Wrong,
                };
                if best.as_ref().is_none_or(|(so_far, _)| merit > *so_far) {
                    best = Some((merit, result));
                }
            }
        }
        best.map_or_else(|| Err(self.no_pattern(tokens, matcher.reached)?), |(_, result)| result)
    }

    fn names_something_known(&mut self, best: &Option<(Merit, Understood<Command>)>) -> Flow<bool> {
        Ok(match best {
            Some((Merit::Wrong, Err(Complaint::Absence(tokens)))) => {
                matches!(self.explain_absence(tokens)?, Complaint::NotHere(_))
            }
            Some((merit, _)) => matches!(merit, Merit::Odd | Merit::Wrong),
            None => false,
        })
    }

    fn is_odd(&self, action: &Action) -> bool {
        let is_no_person = |slot: usize| {
            action.access[slot] == Access::Npc
                && action.nouns[slot].id != Id::NOWHERE
                && !self.engine.world.has(action.nouns[slot].id, Quality::Npc)
        };
        is_no_person(0)
            || is_no_person(1)
            || action.access[1] == Access::Npc && action.nouns[0].id == action.nouns[1].id
    }

    fn no_pattern(&mut self, tokens: &[Token], reached: usize) -> Flow<Complaint> {
        let world = self.engine.world;
        let Some(first) = tokens.first() else { return Ok(Complaint::Unexpected(0..0)) };
        if self.is_command_word(&first.word) {
            return Ok(Complaint::Unexpected(tokens[reached].at.clone()));
        }
        if let Some(found) = self.things_called(tokens)?.first() {
            return Ok(Complaint::BareNoun(Noun::of(found.noun.id)));
        }
        let known = world
            .grammar
            .public_words()
            .chain(world.words.directions.keys().map(|word| &**word))
            .filter(|word| word.len() > 1);
        Ok(Complaint::UnknownVerb { word: first.at.clone(), suggestion: closest(&first.word, known).map(String::from) })
    }

    /// The command that `pattern` gives when laid over `tokens` as `fit`.
    fn read(&mut self, line: &Line, tokens: &[Token], pattern: &Pattern, fit: &Fit) -> Understood<Command> {
        let world = self.engine.world;
        let slot = |role: Role| &tokens[fit.slots[role as usize].clone()];
        let access = [Role::Noun, Role::Second]
            .map(|role| pattern.access(role).unwrap_or(world.verbs[pattern.verb].access[role as usize]));
        let typed = Some(slot(Role::Text)).filter(|text| !text.is_empty()).map(|text| line.typed(text).into());
        let (direction, number) =
            (direction(slot(Role::Direction), &world.words), slot(Role::Number).first().and_then(Token::number));
        let mut action = Action { verb: Some(pattern.verb), access, direction, number, typed, ..Action::default() };
        let (mut nouns, is_list) = self.nouns([slot(Role::Noun), slot(Role::Second)], &mut action)?;
        let mut notes = Vec::new();
        if fit.matched < pattern.elements.len() {
            self.finish(tokens, pattern, fit, &mut action, &mut notes)?;
        }
        match world.verbs[pattern.verb].game_command {
            Some(GameCommand::GoTo) => return self.place(slot(Role::Text)).map(Command::GoTo),
            Some(command) => return Ok(Command::Game(command, line.typed(slot(Role::Text)).into())),
            None => {}
        }
        for unnamed in 0..2 {
            if action.nouns[unnamed].id == Id::NOWHERE
                && world.verbs[pattern.verb].fits[unnamed].is_some()
                && (unnamed == 0 || !is_list)
            {
                self.infer(&mut action, unnamed, &mut notes)?;
            }
        }
        if nouns.is_empty() {
            nouns.push(action.nouns[0]);
        }
        Ok(Command::Act {
            actions: nouns
                .into_iter()
                .map(|noun| Action { nouns: [noun, action.nouns[1]], ..action.clone() })
                .collect(),
            is_list,
            notes,
        })
    }

    /// Resolves both nouns into `action`, each with the help of the other. The first may be a list.
    fn nouns(&mut self, [first, second]: [&[Token]; 2], action: &mut Action) -> Understood<(Nouns, bool)> {
        let mut phrase = |tokens: &[Token]| (!tokens.is_empty()).then(|| self.phrase(tokens)).transpose();
        let (mut first, mut second) = (phrase(first)?, phrase(second)?);
        if let (Some(first), Some(second)) = (&mut first, &mut second) {
            first.adopt_exceptions(second);
            action.nouns[1] = second.sole().unwrap_or_default();
            action.nouns[0] = first.sole().unwrap_or_default();
        }
        // When the second noun is in doubt and the first is a list, the list waits: what fits it may depend on the second.
        let second_leads = first.as_ref().is_some_and(|first| first.is_several());
        let mut choose_second = |parser: &mut Self, action: &mut Action| match second
            .take()
            .map(|phrase| parser.choose(phrase, action, 1))
            .transpose()?
        {
            Some((nouns, _)) if nouns.len() > 1 => Err(Complaint::OneOnly),
            chosen => {
                action.nouns[1] = chosen.map_or(action.nouns[1], |(nouns, _)| nouns[0]);
                Ok(())
            }
        };
        if second_leads {
            choose_second(self, action)?;
        }
        let (nouns, is_list) = first.map(|phrase| self.choose(phrase, action, 0)).transpose()?.unwrap_or_default();
        action.nouns[0] = nouns.first().copied().unwrap_or_default();
        choose_second(self, action)?;
        Ok((nouns, is_list))
    }

    /// Fills `slot` if just one thing at hand fits it.
    fn infer(&mut self, action: &mut Action, slot: usize, notes: &mut Vec<String>) -> Flow<bool> {
        let mut only: Option<Noun> = None;
        for noun in self.sight()?.to_vec() {
            let is_at_hand = matches!(action.access[slot], Access::Seen | Access::Npc)
                || self.engine.perceives(noun, Sense::Touch)?;
            if is_at_hand
                && noun.id != action.nouns[1 - slot].id
                && self.fits(action, slot, noun)?
                && only.replace(noun).is_some_and(|other| other.id != noun.id)
            {
                return Ok(false);
            }
        }
        let Some(noun) = only else { return Ok(false) };
        action.nouns[slot] = Noun { amount: 1, ..noun };
        let note = if slot == 0 { Stock::Inferred } else { Stock::InferredSecond };
        let joint = action.verb.map(|verb| self.joint_before_second(verb)).unwrap_or_default();
        notes.push(self.engine.stock(note, &[action.nouns[slot].into(), joint.into()][..slot + 1])?);
        Ok(true)
    }

    /// The word, such as "with", that the verb's patterns put before the second noun.
    fn joint_before_second(&self, verb: usize) -> &'w str {
        let world = self.engine.world;
        let mut pairs =
            world.verbs[verb].patterns.iter().flat_map(|&pattern| world.grammar.patterns[pattern].elements.windows(2));
        pairs
            .find_map(|pair| {
                if let [Element::Word(words), Element::Slot(Role::Second, _)] = pair { Some(&*words[0]) } else { None }
            })
            .unwrap_or_default()
    }

    /// Infers the slot that the player left out, or complains with the question that asks for it.
    fn finish(
        &mut self,
        tokens: &[Token],
        pattern: &Pattern,
        fit: &Fit,
        action: &mut Action,
        notes: &mut Vec<String>,
    ) -> Understood<()> {
        let slots = pattern.elements.iter().enumerate().skip(fit.matched);
        let mut missing = slots
            .filter_map(|(at, element)| if let Element::Slot(role, _) = element { Some((at, *role)) } else { None });
        let Some((at, role)) = missing.next() else { return Ok(()) };
        if missing.next().is_none()
            && matches!(role, Role::Noun | Role::Second)
            && self.infer(action, role as usize, notes)?
        {
            return Ok(());
        }
        let mut so_far = Vec::new();
        for element in &pattern.elements[..at] {
            so_far.push(match element {
                Element::Word(words) => words[0].to_string(),
                Element::Slot(role @ (Role::Noun | Role::Second), _) => {
                    self.engine.stock(Stock::The, &[action.nouns[*role as usize].into()])?
                }
                Element::Slot(role, _) => tokens[fit.slots[*role as usize].clone()]
                    .iter()
                    .map(|token| &*token.word)
                    .collect::<Vec<_>>()
                    .join(" "),
            });
        }
        let asked = [so_far.join(" ").into(), (pattern.access(role) == Some(Access::Npc)).into()];
        let question = match role {
            Role::Direction => self.engine.stock(Stock::WhichWay, &asked[..1])?,
            Role::Number => self.engine.stock(Stock::HowMany, &asked[..1])?,
            _ => self.engine.stock(Stock::What, &asked)?,
        };
        Err(Complaint::Unfinished(Unfinished {
            question,
            end: extent(tokens).end,
            bridge: so_far[fit.matched..].join(" "),
            role,
        }))
    }

    /// `NPC, order`. If the order is a command, its direction and its noun come along.
    fn order(&mut self, line: &Line, addressee: &[Token], order: &[Token]) -> Understood<Command> {
        let known = &self.engine.world.grammar.known;
        let mut action = Action {
            verb: Some(known.order),
            access: [Access::Npc, Access::Seen],
            typed: Some(line.typed(order).into()),
            ..Action::default()
        };
        if let Err(complaint) = self.nouns([addressee, &[]], &mut action) {
            let Complaint::Absence(tokens) = complaint else { return Err(complaint) };
            let absence = self.explain_absence(&tokens)?;
            let is_known =
                matches!(absence, Complaint::NotHere(_) | Complaint::UnknownNoun { suggestion: Some(_), .. });
            return Err(if is_known { absence } else { self.no_pattern(addressee, 0)? });
        }
        if let Ok(Command::Act { actions, .. }) = self.command(line, order)
            && let Some(inner) = actions.first()
        {
            (action.direction, action.nouns[1]) = (inner.direction, inner.nouns[0]);
        }
        Ok(Command::Act { actions: smallvec::smallvec![action], is_list: false, notes: Vec::new() })
    }

    /// The visited room that `tokens` name.
    fn place(&mut self, tokens: &[Token]) -> Understood<Id> {
        let (world, at) = (self.engine.world, extent(tokens).start);
        self.engine.spend(world.entities.len() / 8)?;
        let tiles = world.boards.iter().flat_map(|board| &board.tiles).filter_map(|tile| world.find(&tile.id));
        let rooms: Vec<Noun> = world
            .ids()
            .chain(tiles)
            .filter(|&id| world.is_room(id) && self.engine.is(id, Quality::Visited))
            .map(Noun::of)
            .collect();
        let mut found = self.among(&rooms, tokens)?;
        let closest_found = found.iter().map(|room| room.closeness).max();
        found.retain(|room| Some(room.closeness) == closest_found);
        let candidates: Vec<Id> = found.iter().map(|room| room.noun.id).collect();
        if let Some(&(_, picked)) =
            self.picks.iter().find(|(place, picked)| *place == at && candidates.contains(picked))
        {
            return Ok(picked);
        }
        match candidates[..] {
            [room] => return Ok(room),
            [_, _, ..] => return Err(Complaint::Which { at, candidates }),
            [] => {}
        }
        if let Some(thing) = self.things_called(tokens)?.first() {
            return Err(Complaint::RightHere(thing.noun.id));
        }
        let names = rooms.iter().map(|room| self.name_of(room.id)).collect::<Flow<Vec<_>>>()?;
        let known = names
            .iter()
            .flat_map(|name| name.split(' '))
            .chain(world.words.directions.keys().map(|word| &**word))
            .filter(|word| word.len() > 2);
        let word = &tokens
            [tokens.iter().take_while(|token| token.is(Small::Article)).count().min(tokens.len().saturating_sub(1))..];
        let suggestion = word
            .last()
            .and_then(|last| closest(&last.word, known).filter(|&found| found != last.word))
            .map(String::from);
        Err(Complaint::UnknownPlace { word: extent(word), suggestion })
    }

    /// The one of `candidates` that a reply to "Which do you mean?" picks, or the fewer that it leaves.
    pub fn pick(&mut self, tokens: &[Token], candidates: &[Id]) -> Flow<Vec<Id>> {
        let telling: Vec<Token> = tokens.iter().filter(|token| !token.is(Small::Article)).cloned().collect();
        let telling = match &telling[..] {
            [words @ .., last] if !words.is_empty() && last.is(Small::Number(1)) => words,
            all => all,
        };
        let nouns: Vec<Noun> = candidates.iter().copied().map(Noun::of).collect();
        let found = self.among(&nouns, telling)?;
        let is_whole = found.iter().any(|found| found.closeness == 2);
        let named: Vec<Id> =
            found.iter().filter(|found| !is_whole || found.closeness == 2).map(|found| found.noun.id).collect();
        let numbered = Self::numbered(telling).and_then(|number| candidates.get(number)).copied();
        Ok(if named.len() == 1 { named } else { numbered.map_or(named, |thing| vec![thing]) })
    }

    /// The place, from 0, that a reply such as "2" or "second" picks in a numbered list.
    pub fn numbered(tokens: &[Token]) -> Option<usize> {
        let [token] = tokens else { return None };
        let number = if let Some(Small::Ordinal(number)) = token.small { number } else { token.number()? };
        Some(usize::try_from(number - 1).unwrap_or(usize::MAX))
    }

    /// Whether `tokens` could fill the slot that an unfinished command waits for.
    pub fn could_fill(&mut self, tokens: &[Token], role: Role) -> bool {
        let starts_a_command = tokens.first().is_none_or(|token| self.is_command_word(&token.word));
        match role {
            Role::Direction => direction(tokens, &self.engine.world.words).is_some(),
            Role::Noun | Role::Second => !starts_a_command || self.phrase(tokens).is_ok(),
            Role::Number | Role::Text => !starts_a_command,
        }
    }
}
