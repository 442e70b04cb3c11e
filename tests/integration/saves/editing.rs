//! Carries a game over an edit to its world, as a player who restores a save would.

use serde_json::Value;

use crate::common::{Play, advent_in, play};

/// The save as the first release would have written it.
pub fn without_notes(save: &str) -> String {
    let mut save: Value = serde_json::from_str(save).unwrap();
    save.as_object_mut().unwrap().remove("edition").unwrap();
    save.to_string()
}

/// A save, and the edited world in which it is to be restored.
pub struct Edited {
    pub save: String,
    pub world: String,
}

/// Plays `lines` in `world`, and then replaces each first text of `edits` with the second.
#[track_caller]
pub fn edited(world: &str, lines: &[&str], edits: &[(&str, &str)]) -> Edited {
    let save = play(world).after(lines).game.save();
    let mut world = world.to_string();
    for (old, new) in edits {
        assert!(world.contains(old), "the world has no {old:?}");
        world = world.replace(old, new);
    }
    Edited { save, world }
}

impl Edited {
    /// Itself, and the same with a save of the first release.
    pub fn in_both_forms(self) -> [Edited; 2] {
        let released = Edited {
            save: without_notes(&self.save),
            world: self.world.clone(),
        };
        [self, released]
    }

    pub fn restored(&self) -> Play {
        let mut restored = play(&self.world);
        restored.game.restore(&self.save).unwrap();
        restored
    }

    /// What the player is told between "Restored" and the room.
    pub fn told(&self) -> String {
        let folder = tempfile::tempdir().unwrap();
        let header = if self.world.contains("[world]") {
            ""
        } else {
            "\n[world]\ntitle = 'Test'\nstart = 'hall'\n"
        };
        std::fs::write(
            folder.path().join("world.toml"),
            format!("{}{header}", self.world),
        )
        .unwrap();
        std::fs::write(folder.path().join("old.json"), &self.save).unwrap();
        let run = advent_in(
            folder.path(),
            &["world.toml", "--json", "--save-dir", "."],
            b"restore old\n",
        );
        let reply = run.json_lines()[1]["text"].as_str().unwrap().to_string();
        assert!(reply.starts_with("Restored"), "{reply}");
        reply
            .lines()
            .skip(1)
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }
}
