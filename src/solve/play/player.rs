//! Plays through the real parser and the real game, so that every path shown is known to work.

use crate::command::{Parser, parse, spell};
use crate::diagnostic::Diagnostic;
use crate::engine::query::topics::{self, Choice};
use crate::engine::{Outcome, Query, Slot, State, Value};
use crate::game::view::InputMode;
use crate::game::{Ending, Game, Reply, World};
use crate::solve::explore::{PlayerMove, WRONG_TEXT};
use crate::world::{QuestionId, Type};

/// Commands that have been played from the opening under `seed`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Path {
    /// The seed with which it plays out as found.
    pub seed: u64,
    /// What was typed at the opening questions.
    pub answers: Vec<String>,
    /// Lines, or in a world with `[keys]` keys.
    pub commands: Vec<String>,
    /// Whether it is known that no path has fewer commands.
    pub is_shortest: bool,
}

impl Path {
    /// Other commands after the same opening.
    pub(crate) fn with_commands(&self, commands: Vec<String>) -> Path {
        Path {
            seed: self.seed,
            answers: self.answers.clone(),
            commands,
            is_shortest: false,
        }
    }
}

/// A real game, and the path that led to its state.
#[derive(Clone)]
pub struct Player {
    pub game: Game,
    pub path: Path,
    pub fault: Option<Box<Diagnostic>>,
}

impl Player {
    /// A game whose opening questions have had any answers that will do.
    pub fn start(world: &World, seed: u64) -> Player {
        let vars = world.compiled.vars.iter();
        let asks = vars.filter_map(|var| Some((&var.variable, var.ask.as_ref()?)));
        let answers = asks.map(|(var, ask)| match var.kind {
            _ if ask.has_default => String::new(),
            Type::Text => "Anyone".into(),
            _ => var.start.to_string(),
        });
        let opening = Path {
            seed,
            answers: answers.collect(),
            ..Path::default()
        };
        Player::before(world, &opening)
    }

    /// The game in which the first command of `path` is typed.
    pub fn before(world: &World, path: &Path) -> Player {
        let (mut game, mut reply) = Game::new(world, path.seed);
        for answer in &path.answers {
            reply = game.step(answer);
        }
        Player {
            game,
            path: path.with_commands(Vec::new()),
            fault: reply.fault,
        }
    }

    pub fn after(world: &World, path: &Path) -> Player {
        let mut player = Player::before(world, path);
        for command in &path.commands {
            player.input(command);
        }
        player
    }

    /// Types a line, or presses a key.
    pub fn input(&mut self, input: &str) -> Outcome {
        self.path.commands.push(input.into());
        self.try_input(input)
    }

    /// As [`Player::input`], but the path is left as it is.
    pub fn try_input(&mut self, input: &str) -> Outcome {
        let reply = if self.game.view().input_mode() != InputMode::Key {
            Some(self.game.step(input))
        } else {
            self.game.press(input)
        };
        let outcome = reply
            .as_ref()
            .map_or(Outcome::NotUnderstood, Reply::outcome);
        self.fault = reply.and_then(|reply| reply.fault);
        outcome
    }

    /// As [`Player::try_input`], for a line that was spelt for another state. If what it names is not there, the game is
    /// not left to guess what was meant, which takes as long as many turns.
    pub fn try_again(&mut self, input: &str) -> Outcome {
        let is_typed = self.game.view().input_mode() == InputMode::Line;
        let lacks_a_thing = |parser: &mut Parser| {
            let is_an_answer = parser.query.store.get(Slot::Question) != 0;
            let reading = parse::sole_sentence(parser, input);
            !is_an_answer && matches!(reading, Ok(Some(Err(error))) if error.is_about_a_name())
        };
        if is_typed && self.game.inspector().parse(lacks_a_thing) {
            return Outcome::NotUnderstood;
        }
        self.try_input(input)
    }

    pub fn has_won(&self) -> bool {
        self.game.ending() == Some(Ending::Win)
    }

    pub fn is_playing(&self) -> bool {
        self.game.ending().is_none()
    }

    /// The state, without what `undo` needs.
    pub fn snapshot(&self) -> State {
        self.game.state().without_history()
    }

    pub fn jump_to(&mut self, state: State) {
        self.game.inspector().set_state(state);
    }

    pub fn spell(&mut self, player_move: &PlayerMove) -> Option<String> {
        let inspector = self.game.inspector();
        inspector.parse(|parser| spell(parser, player_move))
    }
}

/// A line or a key that `parser` reads as `player_move`.
pub fn spell(parser: &mut Parser, player_move: &PlayerMove) -> Option<String> {
    let action = match player_move {
        PlayerMove::Act(action) => action,
        PlayerMove::Answer(_, typed) => return Some(typed.to_string()),
        PlayerMove::Choose(question, ..) => {
            return number_of(&mut parser.query, *question, player_move);
        }
        PlayerMove::Dismiss => return Some(WRONG_TEXT.into()),
    };
    let world = parser.query.world;
    if !world.keys.is_empty() {
        let mut keys = world
            .keys
            .iter()
            .filter(|(key, _)| key.chars().count() == 1);
        let found = keys.find(|(_, line)| spell::reads_as(parser, line, action));
        return found.map(|(key, _)| key.clone());
    }
    let mut fits = |line: &String| spell::reads_as(parser, line, action);
    let plainest = spell::plainest(action, world).filter(&mut fits);
    plainest.or_else(|| spell::every_way(action, world).into_iter().find(fits))
}

/// The number under which the move's choice is listed.
fn number_of(query: &mut Query, question: QuestionId, player_move: &PlayerMove) -> Option<String> {
    let wanted = player_move.choice(query.world)?;
    let member = |choice: &Choice| choice.member.as_ref().map(Value::number);
    let is_wanted = |choice: &Choice| {
        std::ptr::eq(choice.topic, wanted.topic) && member(choice) == member(&wanted)
    };
    let listed = topics::listed(query, &query.world.questions[question].choices).ok()?;
    Some((listed.iter().position(is_wanted)? + 1).to_string())
}
