//! Reads what fills a slot (names, pronouns, lists, `all`), and picks the things that it means.

use std::ops::Range;

use pest::Parser as _;
use pest::iterators::Pair;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::chain::is_in_a_name;
use super::names::{Found, Matches};
use super::parse::Understood;
use super::tokens::{Grammar, Kind, Rule, Token, extent, with_small_phrases_joined};
use super::{ParseError, Parser};
use crate::engine::query::{sight, spoilers};
use crate::engine::{Action, Flow, Noun, Nouns, Sense};
use crate::world::words::FunctionWord;
use crate::world::{Access, Id, Pronoun, Quality};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quantity {
    One,
    /// A plural: all that make sense, or else all.
    Each,
    /// The word `all` alone: only those that make sense.
    Everything,
    Exactly(i64),
}

/// One member of a list, with everything that it could mean.
#[derive(Debug)]
struct Item {
    candidates: Matches,
    quantity: Quantity,
    /// Where it starts in the line, by which an answer to "Which do you mean?" is kept.
    at: usize,
}

#[derive(Debug, Default)]
pub struct Phrase {
    items: SmallVec<[Item; 1]>,
    except: Vec<Id>,
    /// What the things must be in or on, and where the word that says so stands in the line.
    source: Option<(Id, Range<usize>)>,
}

impl Phrase {
    /// The thing that it means, if there is no doubt.
    pub fn sole(&self) -> Option<Noun> {
        match &self.items[..] {
            [Item { candidates, .. }] if candidates.len() == 1 => Some(candidates[0].noun),
            _ => None,
        }
    }

    /// The same, if it is no more than the name of one thing, which leaves nothing to choose.
    fn plain(&self) -> Option<Noun> {
        self.sole().filter(|noun| {
            noun.amount > 0 && !self.is_several() && self.except.is_empty() && self.source.is_none()
        })
    }

    pub fn is_several(&self) -> bool {
        self.items.iter().any(|item| item.quantity != Quantity::One)
    }

    /// Takes over the exceptions that were typed after the second noun.
    pub fn adopt_exceptions(&mut self, other: &mut Phrase) {
        self.except.append(&mut other.except);
    }
}

impl Parser<'_, '_> {
    pub(super) fn phrase(&mut self, tokens: &[Token]) -> Understood<Phrase> {
        // A whole name wins over a separator inside it.
        let error = match self.item(tokens, None) {
            Ok(item) => {
                return Ok(Phrase {
                    items: smallvec![item],
                    ..Phrase::default()
                });
            }
            Err(error) => error,
        };
        let words = &self.query.world.words;
        let (typed, tokens) = (tokens.len(), &with_small_phrases_joined(tokens, words));
        let has_shape = |token: &Token| {
            token.kind == Kind::Comma
                || token.number().is_some()
                || token.function.is_some_and(|_| words.separates(&token.word))
        };
        if matches!(error, ParseError::Stop(_))
            || tokens.len() == typed && !tokens.iter().any(has_shape)
        {
            return Err(error);
        }
        self.shaped(tokens, true).or_else(|error| {
            if self.query.world.words.bonds.is_empty() {
                Err(error)
            } else {
                self.shaped(tokens, false).or(Err(error))
            }
        })
    }

    /// Reads `tokens` by the grammar's `phrase`.
    fn shaped(&mut self, all_tokens: &[Token], keeps_names: bool) -> Understood<Phrase> {
        let words = &self.query.world.words;
        let letter = |(index, token): (usize, &Token)| match (token.kind, token.function) {
            (_, Some(FunctionWord::Article | FunctionWord::Of)) | (Kind::Stop, _) => None,
            _ if keeps_names && is_in_a_name(all_tokens, index, words) => {
                (!token.is_mark()).then_some('w')
            }
            (Kind::Comma, _) | (_, Some(FunctionWord::And)) => Some('&'),
            (Kind::Quoted, _) => Some('q'),
            (Kind::Number(_), _) | (_, Some(FunctionWord::Number(_))) => Some('9'),
            (_, Some(FunctionWord::All)) => Some('*'),
            (_, Some(FunctionWord::Except)) => Some('-'),
            (_, Some(FunctionWord::From)) => Some('<'),
            _ => Some('w'),
        };
        let (letters, tokens): (String, Vec<Token>) = all_tokens
            .iter()
            .enumerate()
            .filter_map(|entry| Some((letter(entry)?, entry.1.clone())))
            .unzip();
        let mut parsed = Grammar::parse(Rule::phrase, &letters).map_err(|error| {
            let (pest::error::InputLocation::Pos(at) | pest::error::InputLocation::Span((at, _))) =
                error.location;
            ParseError::Unexpected(
                tokens
                    .get(at)
                    .or(tokens.last())
                    .map_or(extent(all_tokens), |token| token.at.clone()),
            )
        })?;
        let mut phrase = Phrase::default();
        for part in parsed.next().into_iter().flat_map(Pair::into_inner) {
            let items = part
                .clone()
                .into_inner()
                .flatten()
                .filter(|inner| inner.as_rule() == Rule::item);
            match part.as_rule() {
                Rule::list => {
                    phrase.items = items
                        .map(|item| self.listed_item(item, &tokens))
                        .collect::<Understood<_>>()?
                }
                Rule::exceptions => {
                    for item in items {
                        phrase.except.extend(
                            self.listed_item(item, &tokens)?
                                .candidates
                                .iter()
                                .map(|found| found.noun.id),
                        );
                    }
                }
                Rule::source => {
                    let words = covered(&part, &tokens);
                    let holder = self
                        .item(&words[1..], None)?
                        .candidates
                        .first()
                        .map(|found| found.noun.id);
                    phrase.source = holder.map(|holder| (holder, words[0].at.clone()));
                }
                _ => {}
            }
        }
        Ok(phrase)
    }

    fn listed_item(&mut self, item: Pair<Rule>, tokens: &[Token]) -> Understood<Item> {
        let tokens = covered(&item, tokens);
        let (first, name) = (&tokens[0], &tokens[1..]);
        match item.into_inner().next().map(|inner| inner.as_rule()) {
            Some(Rule::all) if name.is_empty() => {
                let candidates = self
                    .sight()?
                    .iter()
                    .map(|&noun| Found {
                        noun,
                        plural: true,
                        closeness: 0,
                    })
                    .collect();
                Ok(Item {
                    candidates,
                    quantity: Quantity::Everything,
                    at: first.at.start,
                })
            }
            Some(Rule::all) => self.item(name, Some(Quantity::Each)),
            Some(Rule::quantity) if !name.is_empty() && self.things_called(tokens)?.is_empty() => {
                match first.number() {
                    Some(count @ 1..) => self.item(name, Some(Quantity::Exactly(count))),
                    _ => Err(ParseError::Unexpected(first.at.clone())),
                }
            }
            _ => self.item(tokens, None),
        }
    }

    fn item(&mut self, tokens: &[Token], quantity: Option<Quantity>) -> Understood<Item> {
        let mut candidates = self.things_called(tokens)?;
        if candidates.is_empty() {
            candidates = match (tokens, tokens.first().and_then(|token| token.function)) {
                ([_], Some(FunctionWord::Me)) => smallvec![Found {
                    noun: Noun::of(Id::PLAYER),
                    plural: false,
                    closeness: 2
                }],
                ([token], Some(FunctionWord::Pronoun(pronoun))) => {
                    self.antecedents(pronoun, token)?
                }
                // "her hat", "that key", "the gold one"
                ([_, name], Some(FunctionWord::Pronoun(_))) if name.is(FunctionWord::Number(1)) => {
                    return self.item(&tokens[..1], quantity);
                }
                ([_, name @ ..], Some(FunctionWord::Pronoun(_))) if name[0].function.is_none() => {
                    return self.item(name, quantity);
                }
                ([name @ .., last], _)
                    if last.is(FunctionWord::Number(1))
                        && name.last().is_some_and(|word| word.function.is_none()) =>
                {
                    return self.item(name, quantity);
                }
                _ => return Err(ParseError::Absence(tokens.iter().map(owned).collect())),
            };
        }
        // "glasses" means the spectacles before it means every glass.
        let is_plural = candidates.iter().all(|found| found.plural);
        if quantity.is_none() {
            candidates.retain(|found| found.plural == is_plural);
        }
        Ok(Item {
            candidates,
            quantity: quantity.unwrap_or(if is_plural {
                Quantity::Each
            } else {
                Quantity::One
            }),
            at: extent(tokens).start,
        })
    }

    fn antecedents(&mut self, pronoun: Pronoun, token: &Token) -> Understood<Matches> {
        let (world, named) = (self.query.world, &self.pronouns[pronoun as usize]);
        let is_person = matches!(pronoun, Pronoun::Him | Pronoun::Her);
        let named_set: FxHashSet<Id> = named.iter().copied().collect();
        let is_meant = |noun: &&Noun| {
            named_set.contains(&noun.id)
                || named.is_empty()
                    && is_person
                    && world
                        .thing(noun.id)
                        .is_some_and(|thing| thing.pronoun == pronoun)
        };
        let found: Matches = self
            .sight()?
            .iter()
            .filter(is_meant)
            .map(|&noun| Found {
                noun,
                plural: pronoun == Pronoun::Them,
                closeness: 2,
            })
            .collect();
        match named.first() {
            _ if !found.is_empty() => Ok(found),
            Some(&gone) => Err(ParseError::NotHere(gone)),
            None => Err(ParseError::NoPronoun(token.at.clone())),
        }
    }

    /// The things that `phrase` means in `slot` of `action`, each once, and whether they are a list.
    pub(super) fn choose(
        &mut self,
        phrase: Phrase,
        action: &Action,
        slot: usize,
    ) -> Understood<(Nouns, bool)> {
        if let Some(noun) = phrase.plain() {
            return Ok((smallvec![Noun { amount: 1, ..noun }], false));
        }
        let mut is_list = phrase.items.len() > 1;
        let mut chosen = Nouns::new();
        for mut item in phrase.items {
            item.candidates
                .retain(|found| !phrase.except.contains(&found.noun.id));
            if let Some((source, word)) = &phrase.source {
                item.candidates
                    .retain(|found| self.query.holder(found.noun) == *source);
                if item.candidates.is_empty() && item.quantity != Quantity::Everything {
                    return Err(ParseError::Unexpected(word.clone()));
                }
            }
            is_list |= item.quantity == Quantity::Everything;
            chosen.extend(self.choose_item(item, action, slot)?);
        }
        if chosen.len() > 1 {
            let mut seen = FxHashSet::default();
            chosen.retain(|noun| seen.insert((noun.id, noun.pile)));
        }
        is_list |= chosen.len() > 1;
        if chosen.is_empty() {
            Err(ParseError::NothingFits)
        } else {
            Ok((chosen, is_list))
        }
    }

    fn choose_item(&mut self, item: Item, action: &Action, slot: usize) -> Understood<Nouns> {
        let Item {
            mut candidates,
            quantity,
            at,
        } = item;
        if quantity == Quantity::Everything {
            return Ok(self.everything(&candidates, action, slot)?);
        }
        if let Some((_, picked)) = self.picks.iter().find(|(place, picked)| {
            *place == at && candidates.iter().any(|found| found.noun.id == *picked)
        }) {
            candidates.retain(|found| found.noun.id == *picked);
        }
        self.narrow(&mut candidates, |parser, found| {
            parser.fits(action, slot, found.noun)
        })?;
        let is_one_kind = candidates
            .iter()
            .all(|found| found.noun.id == candidates[0].noun.id);
        match quantity {
            Quantity::Exactly(count)
                if count > 1
                    && !is_one_kind
                    && candidates.iter().all(|found| !found.noun.is_pile()) =>
            {
                let some = candidates
                    .get(..usize::try_from(count).unwrap_or(usize::MAX))
                    .ok_or(ParseError::TooFew(Noun {
                        amount: candidates.len() as i64,
                        ..candidates[0].noun
                    }))?;
                Ok(some.iter().map(|found| found.noun).collect())
            }
            Quantity::Each
                if !is_one_kind
                    || slot == 0
                        && self.query.world.verbs[action.verb.unwrap_or_default()].fits[0]
                            .is_some() =>
            {
                Ok(candidates.iter().map(|found| found.noun).collect())
            }
            _ if candidates.is_empty() => Ok(Nouns::new()),
            _ => {
                let amount = if let Quantity::Exactly(count) = quantity {
                    count
                } else {
                    1
                };
                self.narrow(&mut candidates, |_, found| Ok(found.noun.amount >= amount))?;
                let noun = self.choose_one(candidates, action, slot, at)?;
                if noun.amount < amount {
                    Err(ParseError::TooFew(noun))
                } else {
                    Ok(smallvec![if quantity == Quantity::Each {
                        noun
                    } else {
                        Noun { amount, ..noun }
                    }])
                }
            }
        }
    }

    fn choose_one(
        &mut self,
        mut candidates: Matches,
        action: &Action,
        slot: usize,
        at: usize,
    ) -> Understood<Noun> {
        let other = action.nouns[1 - slot].id;
        self.narrow(&mut candidates, |_, found| Ok(found.noun.id != other))?;
        if action.access[slot] == Access::Held {
            self.narrow(&mut candidates, |parser, found| {
                parser.query.is_within(found.noun, Id::PLAYER)
            })?;
        }
        if action.access[slot] != Access::Seen {
            self.narrow(&mut candidates, |parser, found| {
                sight::perceives(&mut parser.query, found.noun, Sense::Touch)
            })?;
        }
        let closest = candidates
            .iter()
            .map(|found| found.closeness)
            .max()
            .unwrap_or(0);
        candidates.retain(|found| found.closeness == closest);
        let world = self.query.world;
        let words = |found: &Found| world.thing(found.noun.id).map(|thing| &thing.phrases);
        // Piles of one thing, and things that no words tell apart, leave nothing to ask.
        if candidates
            .iter()
            .all(|found| words(found) == words(&candidates[0]))
        {
            self.narrow(
                &mut candidates,
                |_, found| Ok(found.noun.pile == Id::PLAYER),
            )?;
            return candidates
                .first()
                .map(|found| found.noun)
                .ok_or(ParseError::NothingFits);
        }
        let mut seen = FxHashSet::default();
        Err(ParseError::Which {
            at,
            candidates: candidates
                .iter()
                .map(|found| found.noun.id)
                .filter(|&id| seen.insert(id))
                .collect(),
        })
    }

    /// Keeps the candidates that pass `test`, unless none does.
    fn narrow(
        &mut self,
        candidates: &mut Matches,
        mut test: impl FnMut(&mut Self, &Found) -> Flow<bool>,
    ) -> Flow {
        if candidates.len() > 1 {
            let passing = candidates
                .iter()
                .filter_map(|found| {
                    test(self, found)
                        .map(|passes| passes.then_some(*found))
                        .transpose()
                })
                .collect::<Flow<Matches>>()?;
            if !passing.is_empty() {
                *candidates = passing;
            }
        }
        Ok(())
    }

    pub(super) fn fits(&mut self, action: &Action, slot: usize, noun: Noun) -> Flow<bool> {
        let mut action = action.clone();
        action.nouns[slot] = noun;
        sight::fits(&mut self.query, &action, slot)
    }

    /// What `all` means: what fits and can be got at, but no scenery, no people, and nothing inside another of them.
    /// To `examine` it is all that is around, or failing that what is carried.
    fn everything(&mut self, candidates: &[Found], action: &Action, slot: usize) -> Flow<Nouns> {
        let world = self.query.world;
        let mut all = Nouns::new();
        let is_a_survey = action.verb == Some(world.grammar.jobs.examine);
        for &Found { noun, .. } in candidates {
            let is_plain = (is_a_survey
                || !world.has(noun.id, Quality::Scenery) && !world.has(noun.id, Quality::Npc))
                && noun.id != action.nouns[1 - slot].id;
            let is_secret = is_a_survey && spoilers::is_secret(&mut self.query, noun)?;
            if is_plain
                && !is_secret
                && self.fits(action, slot, noun)?
                && (action.access[slot] == Access::Seen
                    || sight::perceives(&mut self.query, noun, Sense::Touch)?)
            {
                all.push(noun);
            }
        }
        if is_a_survey {
            let mut around = Nouns::new();
            for &noun in &all {
                if !self.query.is_within(noun, Id::PLAYER)? {
                    around.push(noun);
                }
            }
            return Ok(if around.is_empty() { all } else { around });
        }
        if action.verb == Some(world.grammar.jobs.take) {
            let taken: FxHashSet<Id> = all.iter().map(|noun| noun.id).collect();
            all.retain(|noun| !taken.contains(&self.query.holder(*noun)));
        }
        Ok(all)
    }
}

fn covered<'t, 'l>(pair: &Pair<Rule>, tokens: &'t [Token<'l>]) -> &'t [Token<'l>] {
    &tokens[pair.as_span().start()..pair.as_span().end()]
}

fn owned(token: &Token) -> Token<'static> {
    Token {
        word: token.word.to_string().into(),
        kind: token.kind,
        function: token.function,
        at: token.at.clone(),
    }
}
