//! Which parts of a world play has reached.

use rustc_hash::FxHashSet;

use crate::diagnostic::Span;
use crate::engine::Trace;
use crate::world::{StatementKind, Visit, World};

/// A room, rule, event, topic or branch, by where it is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub span: Span,
    pub kind: &'static str,
}

#[derive(Default)]
pub struct Coverage(FxHashSet<Span>);

impl Coverage {
    pub fn note(&mut self, trace: Trace, world: &World) {
        self.0.extend(match trace {
            Trace::Reached(span) => Some(span),
            Trace::Entered(room) => Some(world.entity(world.area_of(room)).span),
            Trace::Rule(..) | Trace::Event(..) => None,
        });
    }

    pub fn has(&self, site: &Site) -> bool {
        self.0.contains(&site.span)
    }
}

impl Site {
    /// Every site of the world, in source order.
    pub fn all(world: &World) -> Vec<Site> {
        let mut sites: Vec<Site> = world
            .areas()
            .map(|id| Site {
                span: world.entity(id).span,
                kind: "room",
            })
            .collect();
        sites.extend(world.reactions().map(|(kind, reaction)| Site {
            span: reaction.span,
            kind,
        }));
        for node in world.nodes() {
            node.visit(&mut |visit| {
                let Visit::Statement(statement) = visit else {
                    return;
                };
                match &statement.kind {
                    StatementKind::If(branches) => {
                        sites.extend(branches.iter().map(|(_, body)| Site {
                            span: body.span,
                            kind: "branch",
                        }))
                    }
                    StatementKind::For { body, .. } => sites.push(Site {
                        span: body.span,
                        kind: "branch",
                    }),
                    _ => {}
                }
            });
        }
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    /// `file:line:column: kind: the source from there`. For a `[[rules]]` header, the line after it.
    pub fn describe(&self, world: &World) -> String {
        let at = |offset: u32| {
            world.sources.position(Span {
                start: offset,
                end: offset,
            })
        };
        let own = at(self.span.start);
        let below = own
            .as_ref()
            .filter(|own| own.line_text.starts_with("[["))
            .and_then(|own| at(self.span.start + own.line_text.len() as u32 + 1));
        let source: String = below
            .or(own)
            .map(|at| at.line_text.trim().chars().take(70).collect())
            .unwrap_or_default();
        crate::diagnostic::printable(&format!(
            "{}: {}: {source}",
            world.sources.location(self.span),
            self.kind
        ))
        .into()
    }
}
