//! What the studio shows of a whole world, secrets and all.

use serde::Serialize;

use super::place::Place;
use super::project::Compiled;
use crate::game::View;
use crate::game::view::{Map, MapLink, MapRoom};
use crate::map::Graph;
use crate::web::cover::Cover;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct WorldView {
    cover: Cover,
    /// The text files that it is made of.
    files: Vec<String>,
    /// Its rooms and boards in the order of their ids, and then its alignments.
    map: Map,
    /// Where each room of the map is declared.
    places: Vec<Option<Place>>,
}

impl WorldView {
    pub fn new(Compiled { world, files }: &Compiled, view: View) -> WorldView {
        let model = &world.compiled;
        WorldView {
            cover: Cover::new(world, view),
            files: files.texts.iter().map(|(name, _)| name.clone()).collect(),
            map: map(Graph::of(model)),
            places: model
                .areas()
                .map(|id| Place::of(model.entity(id).span, &model.sources))
                .collect(),
        }
    }
}

fn map(graph: Graph) -> Map {
    let rooms = graph.nodes.into_iter().map(|node| MapRoom {
        name: node.title,
        level: node.spot.level,
        row: node.spot.row,
        column: node.spot.column,
        exits: Vec::new(),
    });
    let links = graph.edges.iter().map(|edge| MapLink {
        from: edge.from,
        to: edge.to,
        is_level: edge
            .direction
            .is_some_and(|direction| direction.offset().is_some()),
    });
    Map {
        rooms: rooms.collect(),
        links: links.collect(),
    }
}
