//! Reads what fills a slot (names, pronouns, lists, `all`), and finds everything that it could mean.

use std::ops::Range;

use pest::iterators::Pair;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::grammar::{self, Rule, letter};
use super::names::{self, Candidate, Candidates, NameMatch};
use super::tokens::{Token, TokenKind, extent, with_compounds_merged};
use super::{ParseError, ParseResult, Parser, descriptions};
use crate::engine::Noun;
use crate::world::words::{FunctionWord, Vocabulary};
use crate::world::{Id, Pronoun, WordList};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    One,
    /// A plural. It means the candidates that make sense, or all of them if none does.
    Each,
    /// The word `all` alone. It means only the candidates that make sense.
    Everything,
    Exactly(i64),
}

/// One member of a list, with everything that it could mean.
#[derive(Debug)]
pub struct Item {
    pub candidates: Candidates,
    pub quantity: Quantity,
    /// The byte at which it starts in the line. An answer to "Which do you mean?" is kept under this.
    pub at: usize,
    pub is_a_pronoun: bool,
}

/// What the things must be in or on, as in "from the box".
#[derive(Debug)]
pub struct Source {
    pub holder: Id,
    /// The bytes of the word "from" in the line.
    pub preposition: Range<usize>,
}

#[derive(Debug, Default)]
pub struct NounPhrase {
    pub items: SmallVec<[Item; 1]>,
    pub except: Vec<Id>,
    pub source: Option<Source>,
}

impl NounPhrase {
    /// The thing that it means, if there is only one that it could.
    pub fn sole_candidate(&self) -> Option<Noun> {
        match &self.items[..] {
            [Item { candidates, .. }] if candidates.len() == 1 => Some(candidates[0].noun),
            _ => None,
        }
    }

    /// Whether any of its items is a plural, a count or `all`.
    pub fn is_plural(&self) -> bool {
        self.items.iter().any(|item| item.quantity != Quantity::One)
    }
}

pub fn read(parser: &mut Parser, tokens: &[Token]) -> ParseResult<NounPhrase> {
    // A whole name wins over a separator inside it.
    let error = match item(parser, tokens, None) {
        Ok(item) => {
            return Ok(NounPhrase {
                items: smallvec![item],
                ..NounPhrase::default()
            });
        }
        Err(error @ ParseError::Stop(_)) => return Err(error),
        Err(error) => error,
    };
    let words = &parser.query.world.words;
    let merged = with_compounds_merged(tokens, words);
    if merged.len() == tokens.len() && !merged.iter().any(|token| gives_structure(token, words)) {
        return Err(error);
    }
    match by_grammar(parser, &merged, true) {
        // What was taken for the one name "salt and pepper" may be two things after all.
        Err(error) if !words.bonds.is_empty() => by_grammar(parser, &merged, false).or(Err(error)),
        result => result,
    }
}

/// Whether `token` can make a phrase more than one name.
fn gives_structure(token: &Token, words: &Vocabulary) -> bool {
    token.kind == TokenKind::Comma
        || token.number().is_some()
        || token.function.is_some() && words.separates(&token.word)
}

/// Reads `typed` by the grammar's rule `phrase`. With `keeps_names`, a separator inside a known name separates nothing.
fn by_grammar(parser: &mut Parser, typed: &[Token], keeps_names: bool) -> ParseResult<NounPhrase> {
    let words = &parser.query.world.words;
    let mut letters = String::new();
    let mut tokens = Vec::new();
    for (index, token) in typed.iter().enumerate() {
        let is_in_a_name = keeps_names && names::is_inside_a_name(typed, index, words);
        if let Some(letter) = letter_for(token, is_in_a_name) {
            letters.push(letter);
            tokens.push(token.clone());
        }
    }
    let parts = grammar::parts(Rule::phrase, &letters).map_err(|index| {
        let faulty = tokens.get(index).or(tokens.last());
        ParseError::Unexpected(faulty.map_or(extent(typed), |token| token.range.clone()))
    })?;
    let mut phrase = NounPhrase::default();
    for part in parts {
        match part.as_rule() {
            Rule::list => phrase.items = list(parser, part, &tokens)?,
            Rule::exceptions => {
                for item in list(parser, part, &tokens)? {
                    phrase
                        .except
                        .extend(item.candidates.iter().map(Candidate::id));
                }
            }
            Rule::source => phrase.source = source(parser, &tokens[grammar::range(&part)])?,
            _ => {}
        }
    }
    Ok(phrase)
}

/// The grammar's letter for `token`. There is none for a token that adds nothing, such as an article.
fn letter_for(token: &Token, is_in_a_name: bool) -> Option<char> {
    Some(match (token.kind, token.function) {
        (_, Some(FunctionWord::Article | FunctionWord::Of)) | (TokenKind::Stop, _) => return None,
        (TokenKind::Comma, _) if is_in_a_name => return None,
        _ if is_in_a_name => letter::PLAIN,
        (TokenKind::Comma, _) | (_, Some(FunctionWord::And)) => letter::AND,
        (TokenKind::Quoted, _) => letter::QUOTATION,
        (TokenKind::Number(_), _) | (_, Some(FunctionWord::Number(_))) => letter::QUANTITY,
        (_, Some(FunctionWord::All)) => letter::ALL,
        (_, Some(FunctionWord::Except)) => letter::EXCEPT,
        (_, Some(FunctionWord::From)) => letter::FROM,
        _ => letter::PLAIN,
    })
}

/// All of the items anywhere in `part`.
fn list(
    parser: &mut Parser,
    part: Pair<Rule>,
    tokens: &[Token],
) -> ParseResult<SmallVec<[Item; 1]>> {
    part.into_inner()
        .flatten()
        .filter(|inner| inner.as_rule() == Rule::item)
        .map(|inner| quantified_item(parser, inner, tokens))
        .collect()
}

fn source(parser: &mut Parser, tokens: &[Token]) -> ParseResult<Option<Source>> {
    let is_the_floor = matches!(&tokens[1..], [only] if parser.query.world.words.is_listed(WordList::Floor, &only.word));
    let holder = match item(parser, &tokens[1..], None) {
        Err(ParseError::NotInScope(_)) if is_the_floor && parser.is_lenient => {
            Some(parser.query.here()?)
        }
        holders => holders?.candidates.first().map(Candidate::id),
    };
    Ok(holder.map(|holder| Source {
        holder,
        preposition: tokens[0].range.clone(),
    }))
}

/// An item of a list, which may start with `all` or a number.
fn quantified_item(parser: &mut Parser, part: Pair<Rule>, tokens: &[Token]) -> ParseResult<Item> {
    let tokens = &tokens[grammar::range(&part)];
    let (first, name) = (&tokens[0], &tokens[1..]);
    match part.into_inner().next().map(|inner| inner.as_rule()) {
        Some(Rule::all) if name.is_empty() => {
            let candidate = |&noun| Candidate {
                noun,
                is_plural: true,
                name_match: NameMatch::Partial,
            };
            Ok(Item {
                candidates: parser.scope()?.iter().map(candidate).collect(),
                quantity: Quantity::Everything,
                at: first.range.start,
                is_a_pronoun: false,
            })
        }
        Some(Rule::all) => item(parser, name, Some(Quantity::Each)),
        // A number is a count only if it is not part of a name.
        Some(Rule::quantity) if !name.is_empty() && names::in_scope(parser, tokens)?.is_empty() => {
            match first.number() {
                Some(count @ 1..) => item(parser, name, Some(Quantity::Exactly(count))),
                _ => Err(ParseError::Unexpected(first.range.clone())),
            }
        }
        _ => item(parser, tokens, None),
    }
}

/// Reads one name or pronoun. If no `quantity` was typed, it follows from whether the name is a plural.
fn item(parser: &mut Parser, tokens: &[Token], quantity: Option<Quantity>) -> ParseResult<Item> {
    let mut candidates = if is_one_who_is_ordered(parser, tokens) {
        smallvec![Candidate::exact(Noun::of(parser.query.viewer))]
    } else {
        names::in_scope(parser, tokens)?
    };
    let is_a_pronoun = candidates.is_empty();
    if is_a_pronoun {
        if let Some(shorter) = without_determiner_or_one(tokens) {
            let mut item = item(parser, shorter, quantity)?;
            descriptions::prefer_owned(parser, &tokens[0], &mut item.candidates)?;
            return Ok(item);
        }
        candidates = as_pronoun(parser, tokens)?;
    } else if let [first, _, ..] = tokens {
        descriptions::prefer_owned(parser, first, &mut candidates)?;
    }
    let quantity = match quantity {
        Some(quantity) => quantity,
        None if candidates.iter().all(|candidate| candidate.is_plural) => Quantity::Each,
        None => {
            // "glasses" means the spectacles before it means every glass.
            candidates.retain(|candidate| !candidate.is_plural);
            Quantity::One
        }
    };
    Ok(Item {
        candidates,
        quantity,
        at: extent(tokens).start,
        is_a_pronoun,
    })
}

/// The "hat" of "her hat", the "gold" of "gold one", or the "that" of "that one".
fn without_determiner_or_one<'t, 'l>(tokens: &'t [Token<'l>]) -> Option<&'t [Token<'l>]> {
    let is_pronoun = |token: &Token| matches!(token.function, Some(FunctionWord::Pronoun(_)));
    let is_one = |token: &Token| token.is(FunctionWord::Number(1));
    match tokens {
        [first, last] if is_pronoun(first) && is_one(last) => Some(&tokens[..1]),
        [first, next, ..] if is_pronoun(first) && next.function.is_none() => Some(&tokens[1..]),
        [.., word, last] if word.function.is_none() && is_one(last) => {
            Some(&tokens[..tokens.len() - 1])
        }
        _ => None,
    }
}

/// Whether `tokens` are "yourself", in an order.
fn is_one_who_is_ordered(parser: &Parser, tokens: &[Token]) -> bool {
    let yourself = &parser.query.world.words.yourself;
    parser.query.viewer != Id::PLAYER
        && matches!(tokens, [token] if yourself.iter().any(|word| **word == *token.word))
}

/// What `tokens` stand for, if they are one word such as "me" or "it".
fn as_pronoun(parser: &mut Parser, tokens: &[Token]) -> ParseResult<Candidates> {
    if let [token] = tokens {
        match token.function {
            Some(FunctionWord::Me) => return Ok(smallvec![Candidate::exact(Noun::of(Id::PLAYER))]),
            Some(FunctionWord::Pronoun(pronoun)) => return antecedents(parser, pronoun, token),
            _ => {}
        }
    }
    Err(ParseError::NotInScope(
        tokens.iter().map(Token::to_static).collect(),
    ))
}

/// The things in scope that `pronoun` stands for. Until "him" or "her" has been set, it is anyone who takes that pronoun.
fn antecedents(parser: &mut Parser, pronoun: Pronoun, token: &Token) -> ParseResult<Candidates> {
    let world = parser.query.world;
    let remembered = &parser.pronouns[pronoun as usize];
    let remembered_set: FxHashSet<Id> = remembered.iter().copied().collect();
    let is_anyone = remembered.is_empty() && matches!(pronoun, Pronoun::Him | Pronoun::Her);
    let takes_pronoun = |id| {
        world
            .thing(id)
            .is_some_and(|thing| thing.pronoun == pronoun)
    };
    let candidates: Candidates = parser
        .scope()?
        .iter()
        .filter(|noun| remembered_set.contains(&noun.id) || is_anyone && takes_pronoun(noun.id))
        .map(|&noun| Candidate {
            noun,
            is_plural: pronoun == Pronoun::Them,
            name_match: if pronoun == Pronoun::Them || remembered.first() == Some(&noun.id) {
                NameMatch::Whole
            } else {
                NameMatch::Head
            },
        })
        .collect();
    if !candidates.is_empty() {
        return Ok(candidates);
    }
    Err(match remembered.first() {
        Some(&gone) => ParseError::NotHere(gone),
        None => ParseError::NoPronoun(token.range.clone()),
    })
}
