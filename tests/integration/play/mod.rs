//! What a player can type, and what the game answers.

mod acting_properties;
mod offers;
mod parser;
mod people;
mod places;
mod properties;
mod undo;
mod view;
mod vocabulary;

use std::sync::LazyLock;

use advent::World;

use crate::common::{Play, load, play, play_seeded};

/// Three rooms in a row, and `more`.
fn street(more: &str) -> Play {
    play(&format!(
        r#"rooms.hall.exits.east = "lane"
        rooms.lane.exits = {{ west = "hall", east = "quay" }}
        rooms.quay.exits.west = "lane"
        {more}"#
    ))
}

fn house() -> Play {
    static HOUSE: LazyLock<World> =
        LazyLock::new(|| load(include_str!("../../fixtures/parser/house.toml")).unwrap());
    play_seeded(&HOUSE, 0)
}
