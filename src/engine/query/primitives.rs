//! Calls the code of each row of the table of primitives that gives a value.

use super::{Query, attributes, builtins, functions, sets};
use crate::engine::arguments::{argument, result};
use crate::engine::value::Operand;
use crate::engine::{Flow, Noun, Nouns, Value};
use crate::world::primitives::table;
use crate::world::{Attribute, Builtin, BuiltinSet, Function};

macro_rules! call_builtin {
    ($(#[$about:meta])* $enum:ident: $($variant:ident $name:ident -> $result:ident $effects:tt $meaning:tt $example:tt;)*) => {
        pub fn builtin(query: &mut Query, builtin: Builtin) -> Flow<Operand> {
            match builtin {
                $(Builtin::$variant => builtins::$name(query).map(result::$result),)*
            }
        }
    };
}

macro_rules! call_attribute {
    ($(#[$about:meta])* $enum:ident: $($variant:ident $name:ident -> $result:ident $effects:tt $meaning:tt $example:tt;)*) => {
        pub fn attribute(query: &mut Query, attribute: Attribute, owner: Noun) -> Flow<Operand> {
            match attribute {
                $(Attribute::$variant => attributes::$name(query, owner).map(result::$result),)*
            }
        }
    };
}

macro_rules! call_function {
    (
        $(#[$about:meta])* $enum:ident:
        $($variant:ident $name:ident($($parameter:ident: $kind:ident),*) -> $result:ident
            $effects:tt $meaning:tt $example:tt;)*
    ) => {
        pub fn function(query: &mut Query, function: Function, arguments: &[Value]) -> Flow<Operand> {
            let mut arguments = arguments.iter();
            match function {
                $(Function::$variant => {
                    functions::$name(query $(, argument::$kind(arguments.next()))*).map(result::$result)
                })*
            }
        }
    };
}

macro_rules! call_set {
    (
        $(#[$about:meta])* $enum:ident:
        $($variant:ident $name:ident($($parameter:ident: $kind:ident),*) $effects:tt $meaning:tt $example:tt;)*
    ) => {
        pub fn set(query: &mut Query, set: BuiltinSet, arguments: &[Value]) -> Flow<Nouns> {
            let mut arguments = arguments.iter();
            match set {
                $(BuiltinSet::$variant => sets::$name(query $(, argument::$kind(arguments.next()))*),)*
            }
        }
    };
}

table::sets!(call_set);
table::builtins!(call_builtin);
table::attributes!(call_attribute);
table::functions!(call_function);
