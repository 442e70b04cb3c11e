//! Which of the script language's primitives the solver models.
//!
//! The solver runs each primitive's own code, and so follows all that it does through the store. Some declared effects
//! reach past the store, and the static analysis must know just how a primitive uses those. One that has such an
//! effect and is not listed here leaves a world that uses it undecided.

use crate::world::Visit;
use crate::world::primitives::{
    Aggregate, Aspect, Attribute, Builtin, Effect, Function, Keyword, Primitive, Procedure,
};

/// The primitive that one step of a walk over logic uses, if the solver does not model it.
pub fn unmodelled(visit: Visit) -> Option<&'static Primitive> {
    let primitive = match visit {
        Visit::Statement(statement) => Some(statement.kind.primitive()),
        Visit::Read(expr) => expr.primitive(),
        Visit::Varying(_) => None,
    };
    primitive.filter(|primitive| !is_modelled(primitive))
}

fn is_modelled(primitive: &Primitive) -> bool {
    let is_it =
        |known: &Primitive| known.name == primitive.name && known.effects == primitive.effects;
    primitive.effects.iter().copied().all(is_followed) || specially_modelled().any(is_it)
}

/// Whether the solver follows `effect` in any primitive that declares it.
fn is_followed(effect: Effect) -> bool {
    match effect {
        Effect::Reads(_)
        | Effect::ReadsAmount
        | Effect::Draws
        | Effect::MayFault
        | Effect::Narrates
        | Effect::MayRefuse
        | Effect::Settable => true,
        Effect::Writes(aspect) => aspect != Aspect::Clock && aspect != Aspect::Turns,
        Effect::ReadsCommand
        | Effect::RendersText
        | Effect::TestsConditions
        | Effect::RunsScripts => false,
    }
}

/// The primitives for which the static analysis knows which parts of the command, texts and scripts they reach.
fn specially_modelled() -> impl Iterator<Item = &'static Primitive> {
    use Attribute::{Article, Description, Name, Plural, Text};
    use Builtin::{Amount, Dark, Direction, Noun, Number, Second, Typed, Verb};
    use Function::{Exits, HasTopic, Knows, List, Next, Sees, Talks};
    use Keyword::{Begin, End, Move, Run, Swap, Try};
    use Procedure::{Converse, Discuss, Hurt, Travel};
    [
        Verb,
        Noun,
        Second,
        Direction,
        Number,
        Typed,
        Amount,
        Dark,
        Builtin::Actor,
        Builtin::Ordered,
    ]
    .map(Builtin::primitive)
    .into_iter()
    .chain([Sees, Knows, Next, List, Exits, Talks, HasTopic].map(Function::primitive))
    .chain([Name, Plural, Article, Description, Text, Attribute::Dark].map(Attribute::primitive))
    .chain([Travel, Converse, Discuss, Hurt].map(Procedure::primitive))
    .chain([Move, Swap, Try, Run, Begin, End].map(Keyword::primitive))
    .chain([Aggregate::List.primitive()])
}

#[cfg(test)]
mod tests {
    use super::{Aspect, Effect, Function, Primitive, is_modelled};

    fn new_primitive(effects: &'static [Effect]) -> Primitive {
        Primitive {
            name: "novelty",
            effects,
            ..*Function::Has.primitive()
        }
    }

    #[test]
    fn a_new_primitive_that_reaches_past_the_store_is_not_modelled() {
        assert!(!is_modelled(&new_primitive(&[Effect::ReadsCommand])));
        assert!(!is_modelled(&new_primitive(&[
            Effect::Draws,
            Effect::RendersText
        ])));
        assert!(!is_modelled(&new_primitive(&[Effect::TestsConditions])));
        assert!(!is_modelled(&new_primitive(&[Effect::RunsScripts])));
        assert!(!is_modelled(&new_primitive(&[Effect::Writes(
            Aspect::Turns
        )])));
    }

    #[test]
    fn a_new_primitive_that_keeps_to_the_store_is_modelled() {
        assert!(is_modelled(&new_primitive(&[])));
        assert!(is_modelled(&new_primitive(&[
            Effect::Reads(Aspect::Holders),
            Effect::Draws
        ])));
    }
}
