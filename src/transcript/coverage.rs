//! Which parts of a world play has reached.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Sources, Span, printable};
use crate::engine::Trace;
use crate::world::{StatementKind, Visit, World};

/// The most characters of source that are shown for a site.
const EXCERPT_LENGTH: usize = 70;

/// A room, scene, reaction or branch, by where it is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub span: Span,
    pub kind: &'static str,
}

/// The spans of the sites that play has reached.
#[derive(Default)]
pub struct Coverage(FxHashSet<Span>);

impl Coverage {
    pub fn note(&mut self, trace: Trace, world: &World) {
        let span = match trace {
            Trace::Reached(span) => span,
            Trace::Entered(room) => world.entity(world.area_of(room)).span,
            Trace::Scene(scene, _) => world.scenes[scene].span,
            Trace::Step(..) | Trace::Rule(..) | Trace::Event(..) | Trace::Attempt(..) => return,
        };
        self.0.insert(span);
    }

    pub fn has(&self, site: &Site) -> bool {
        self.0.contains(&site.span)
    }
}

impl Site {
    /// Every site of the world, in source order.
    pub fn all(world: &World) -> Vec<Site> {
        let mut sites = Vec::new();
        let mut add = |kind, span| sites.push(Site { span, kind });
        for area in world.areas() {
            add("room", world.entity(area).span);
        }
        for scene in &world.scenes {
            add("scene", scene.span);
        }
        for (kind, reaction) in world.reactions() {
            add(kind, reaction.span);
        }
        for node in world.nodes() {
            node.visit(&mut |visit| {
                let Visit::Statement(statement) = visit else {
                    return;
                };
                match &statement.kind {
                    StatementKind::If(branches) => {
                        for (_, body) in branches {
                            add("branch", body.span);
                        }
                    }
                    StatementKind::For { body, .. } => add("branch", body.span),
                    _ => {}
                }
            });
        }
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    /// The same with each piece of varying text, which a transcript can reach and the solver does not model.
    pub fn all_with_varying_text(world: &World) -> Vec<Site> {
        let mut sites = Site::all(world);
        sites.extend(world.variations.iter().map(|variation| Site {
            span: variation.span,
            kind: "varying text",
        }));
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    /// The site as `file:line:column: kind: its line of source`.
    pub fn describe(&self, world: &World) -> String {
        let location = world.sources.location(self.span);
        let line = self.telling_line(&world.sources).unwrap_or_default();
        let excerpt: String = line.trim().chars().take(EXCERPT_LENGTH).collect();
        printable(&format!("{location}: {}: {excerpt}", self.kind)).into()
    }

    /// The line on which the site starts, or the next if that is only a header such as `[[rules]]`.
    fn telling_line<'s>(&self, sources: &'s Sources) -> Option<&'s str> {
        let line_at = |start| Some(sources.position(Span { start, end: start })?.line_text);
        let own = line_at(self.span.start)?;
        if own.starts_with("[[") {
            line_at(self.span.start + own.len() as u32 + 1).or(Some(own))
        } else {
            Some(own)
        }
    }
}
