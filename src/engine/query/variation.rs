//! Chooses the variant of varying text. The choice only counts if the player is shown the text.

use super::Query;
use crate::engine::prose::Mark;
use crate::engine::{Context, Flow, Prose, Slot, chance};
use crate::world::words::fingerprint;
use crate::world::{Sequence, VariationId};

/// After so many showings, random text starts its draws again, which keeps its count a small number.
const DRAWS: i64 = 1 << 20;

/// Which of so many `variants` comes next. It marks `text` with the count that showing it would give.
pub fn next(query: &mut Query, id: VariationId, variants: usize, text: &mut Prose) -> Flow<usize> {
    query.spend((text.size() - text.len()) / 8)?;
    let in_this_text = text
        .showings()
        .rfind(|&(other, _)| other == id)
        .map(|(_, count)| count);
    let count = match in_this_text.or(query.stack.shown.get(&id).copied()) {
        Some(count) => count,
        None => query.store.get(Slot::Shown(id)),
    };
    let variants = variants as i64;
    let (variant, new_count) = match query.world.variations[id].sequence {
        Sequence::FirstTime | Sequence::InOrder => {
            (count.min(variants - 1), (count + 1).min(variants - 1))
        }
        Sequence::InTurn => (count % variants, (count + 1) % variants),
        Sequence::OneOf => at_random(query, id, count, variants),
    };
    text.mark(Mark::Shown(id, new_count));
    Ok(variant as usize)
}

/// The count of random text is `showings * variants + last`, where `last` is the variant that was shown last.
fn at_random(query: &mut Query, id: VariationId, count: i64, variants: i64) -> (i64, i64) {
    let (showings, last) = (count / variants, count % variants);
    let generator = query.store.get(Slot::Generator) as u64;
    let stream = u64::from(fingerprint(query.world.variations[id].key.bytes()));
    let draw = |among: i64| {
        chance::draw_cosmetic(generator ^ stream, showings as u64, 0, among as u64) as i64
    };
    let variant = if showings == 0 {
        draw(variants)
    } else {
        (last + 1 + draw(variants - 1)) % variants
    };
    (variant, (showings % DRAWS + 1) * variants + variant)
}
