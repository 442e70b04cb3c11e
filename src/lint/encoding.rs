//! Warns of a file that may have been misread, because it is not UTF-8.

use super::Findings;
use crate::diagnostic::{EncodingDoubt, Span, Warning};
use crate::world::World;

/// For each of a world's files, in the order of loading: any doubt about its encoding, with an offset in its text.
pub type EncodingDoubts = [Option<(EncodingDoubt, usize)>];

pub(super) fn doubtful(world: &World, doubts: &EncodingDoubts, findings: &mut Findings) {
    let mut base = 0;
    for doubt in doubts {
        let Some(start) = world.sources.position(Span::new(base, 0..0)) else {
            return;
        };
        if let Some((doubt, offset)) = *doubt {
            let advice = "see that its accents and quotation marks are right, and save it as UTF-8";
            findings.warn(
                Warning::Encoding(doubt),
                Span::new(base, offset..offset + 1),
                advice,
                None,
            );
        }
        base += start.file.text.len() as u32 + 1;
    }
}
