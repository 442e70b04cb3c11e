//! Reads a line as the answer to one of the parser's own questions.

use super::matching::direction;
use super::names::is_preposition;
use super::{Line, Parser, Token, Unfinished, extent};
use crate::engine::{Flow, Noun};
use crate::world::words::FunctionWord;
use crate::world::{Id, Role};

impl Parser<'_, '_> {
    /// The one of `candidates` that a reply to "Which do you mean?" picks, or the fewer that it leaves.
    pub fn pick(&mut self, tokens: &[Token], candidates: &[Id]) -> Flow<Vec<Id>> {
        let telling: Vec<Token> = tokens
            .iter()
            .filter(|token| !token.is(FunctionWord::Article))
            .cloned()
            .collect();
        let telling = match &telling[..] {
            [words @ .., last] if !words.is_empty() && last.is(FunctionWord::Number(1)) => words,
            all => all,
        };
        let nouns: Vec<Noun> = candidates.iter().copied().map(Noun::of).collect();
        let found = self.among(&nouns, telling)?;
        let is_whole = found.iter().any(|found| found.closeness == 2);
        let named: Vec<Id> = found
            .iter()
            .filter(|found| !is_whole || found.closeness == 2)
            .map(|found| found.noun.id)
            .collect();
        let numbered = Self::numbered(telling)
            .and_then(|number| candidates.get(number))
            .copied();
        Ok(if named.len() == 1 {
            named
        } else {
            numbered.map_or(named, |thing| vec![thing])
        })
    }

    /// The place, from 0, that a reply such as "2" or "second" picks in a numbered list.
    pub fn numbered(tokens: &[Token]) -> Option<usize> {
        let [token] = tokens else { return None };
        let number = if let Some(FunctionWord::Ordinal(number)) = token.function {
            number
        } else {
            token.number()?
        };
        Some(usize::try_from(number - 1).unwrap_or(usize::MAX))
    }

    /// The words that complete an `unfinished` command, if `tokens` are an answer and not a new command.
    pub fn completion(
        &mut self,
        line: &Line,
        tokens: &[Token],
        unfinished: &Unfinished,
    ) -> Option<String> {
        let answer = &line.text[extent(tokens)];
        // "on the table" answers "What do you want to put it in?" with a word of its own.
        if let [first, rest @ ..] = tokens
            && !unfinished.bridge.is_empty()
            && is_preposition(&first.word, self.query.world)
            && !rest.is_empty()
            && self.could_fill(line, rest, unfinished.role)
        {
            return Some(answer.into());
        }
        self.could_fill(line, tokens, unfinished.role)
            .then(|| format!("{} {answer}", unfinished.bridge))
    }

    fn could_fill(&mut self, line: &Line, tokens: &[Token], role: Role) -> bool {
        let starts_a_command = tokens
            .first()
            .is_none_or(|token| self.is_command_word(&token.word));
        match role {
            Role::Direction => direction(tokens, &self.query.world.words).is_some(),
            Role::Noun | Role::Second => !starts_a_command || self.phrase(tokens).is_ok(),
            Role::Number => !starts_a_command,
            Role::Text => {
                !starts_a_command || tokens.len() == 1 && self.command(line, tokens).is_err()
            }
        }
    }
}
