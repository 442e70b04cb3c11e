//! Warns of a file that may have been misread, because it is not UTF-8.

use super::Warnings;
use crate::diagnostic::{EncodingDoubt, Span, Warning};
use crate::world::World;

/// For each of a world's files, in the order of loading: any doubt about its encoding, with an offset in its text.
pub type EncodingDoubts = [Option<(EncodingDoubt, usize)>];

pub(super) fn doubtful(world: &World, doubts: &EncodingDoubts, warnings: &mut Warnings) {
    let advice = "see that its accents and quotation marks are right, and save it as UTF-8";
    for (file, doubt) in world.sources.files().zip(doubts) {
        if let Some((doubt, offset)) = *doubt {
            let span = Span::new(file.base, offset..offset + 1);
            warnings.warn(Warning::Encoding(doubt), span, advice, None);
        }
    }
}
