//! Takes a win from one of the author's own transcripts.

use super::simulator::{bears_on_play, digest};
use super::{Path, Player};
use crate::command::parse;
use crate::engine::Slot;
use crate::game::World;
use crate::game::view::InputMode;
use crate::solve::explore::PlayerMove;
use crate::transcript::Transcript;

/// The commands of `text` as far as its first win, if it has one.
pub fn winning_path(world: &World, text: &str) -> Option<Path> {
    let transcript = Transcript::parse(text).ok()?;
    let mut inputs = transcript
        .exchanges
        .into_iter()
        .filter_map(|exchange| exchange.input);
    let mut path = Path {
        seed: transcript.seed,
        ..Path::default()
    };
    while Player::before(world, &path).game.view().input_mode() == InputMode::OpeningQuestion {
        path.answers.push(inputs.next()?);
    }
    let mut player = Player::before(world, &path);
    while !player.has_won() {
        player.input(&inputs.next()?);
    }
    let tidy = tidied(world, &player.path);
    Some(if Player::after(world, &tidy).has_won() {
        tidy
    } else {
        player.path
    })
}

/// `path` with no pronouns, and without what was undone or did nothing, so that it can be played from its middle.
fn tidied(world: &World, path: &Path) -> Path {
    let counts = |slot| bears_on_play(slot) || matches!(slot, Slot::Turns | Slot::Generator);
    let mut player = Player::before(world, path);
    let mut digests = vec![digest(player.game.state(), &world.compiled, counts)];
    let mut commands = Vec::new();
    for line in &path.commands {
        let is_an_answer = player.game.state().get(&world.compiled, Slot::Question) != 0;
        let read = player.game.inspector().parse(|parser| {
            parser.is_lenient = true;
            parse::sole_action(parser, line)
        });
        let action = read.ok().flatten().filter(|_| !is_an_answer);
        let plain = action.and_then(|action| player.spell(&PlayerMove::Act(action)));
        player.input(line);
        let now = digest(player.game.state(), &world.compiled, counts);
        if let Some(earlier) = digests.iter().position(|&earlier| earlier == now) {
            digests.truncate(earlier + 1);
            commands.truncate(earlier);
        } else {
            digests.push(now);
            commands.push(plain.unwrap_or_else(|| line.clone()));
        }
    }
    path.with_commands(commands)
}
