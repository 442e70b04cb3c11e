//! The table of primitives. A row reads:
//!
//! ```text
//! Variant name(parameter: type, …) -> type [effects]
//!     "What it means."
//!     "an example";
//! ```
//!
//! The types are the functions of `parameter.rs`, and the effects are [`Effect`](super::Effect)s. A row's code is the
//! Rust function of the same name, in the file that its part names. Without it, the engine does not compile.
//!
//! Each part is a macro that hands its rows to another macro. That is how the engine can call each row's code by name,
//! though this layer may not import the engine.

/// Their code is in `engine/query/builtins.rs`.
macro_rules! builtins {
    ($use_rows:ident) => {
        $use_rows! {
            /// A value that a script reads by its bare name.
            Builtin:

            Here here -> thing [Reads(Holders)]
                "The room that the player is in."
                "here == yard";
            Actor actor -> thing [ReadsCommand]
                "Who is acting, which is the player or [an NPC](people.md#actions)."
                "actor == guard";
            Ordered ordered -> boolean [ReadsCommand]
                "Whether the actor is obeying the player's order."
                "not ordered";
            Verb verb -> verb [ReadsCommand]
                "The verb of the command. Events can read the command too."
                "verb == take";
            Noun noun -> thing [ReadsCommand]
                "The first thing that the command names."
                "noun == lamp";
            Second second -> thing [ReadsCommand]
                "The second thing that the command names."
                "second == box";
            Direction direction -> direction [ReadsCommand]
                "The direction that the command names."
                "direction == north";
            Number number -> number [ReadsCommand]
                "The number that the command names."
                "number == 417";
            Typed typed -> text [ReadsCommand]
                "The words that the player typed for the command's `{text}` slot."
                "typed == \"sesame\"";
            Amount amount -> number [ReadsCommand, ReadsAmount]
                "How many of `noun` the command is about, if that is a counted thing."
                "amount > 1";
            Dark dark -> boolean [Reads(Sight), TestsConditions]
                "Whether it is too dark for the player to see."
                "not dark";
            Turns turns -> number [Reads(Turns)]
                "How many turns have been taken, counting the one in progress."
                "turns > 20";
            Time time -> number [Reads(Time), Settable]
                "The time on the [clock](time.md), in minutes since midnight. Setting it, or adding to it, moves the \
                 clock on."
                "time >= 21:30";
            Day day -> number [Reads(Time)]
                "The day on the clock. The first is day 1."
                "day == 2";
            Health health -> number [Reads(Health), Settable]
                "The player's health."
                "health < 3";
            MaxHealth max_health -> number []
                "The most health that the player can have."
                "health == max_health";
            Score score -> number [Reads(Score), Settable]
                "The player's score so far."
                "score >= 5";
            MaxScore max_score -> number []
                "The highest possible score."
                "score == max_score";
            SecondsLeft seconds_left -> number [Reads(Clock)]
                "How many seconds are left of the world's `time_limit`."
                "seconds_left < 10";
            HandsFull hands_full -> boolean [Reads(Holders), Reads(Qualities)]
                "Whether the player has reached the `carry_limit`."
                "hands_full";
            ImplicitActions implicit_actions -> boolean []
                "Whether things are taken and opened for the player, as `implicit_actions` in `[world]` says."
                "implicit_actions";
        }
    };
}

/// Their code is in `engine/query/functions.rs`.
macro_rules! functions {
    ($use_rows:ident) => { $use_rows! {
        /// A function that gives a value, and changes nothing but the game's luck.
        Function:

        Has has(thing: not_a_room, who: optional_thing) -> boolean [Reads(Holders)]
            "Whether `who` has the thing, even inside something else. If `who` is left out, it is the player."
            "has(lamp)";
        Within within(thing: thing, outer: thing) -> boolean [Reads(Holders)]
            "Whether the thing is in `outer`, even inside something else."
            "within(lamp, yard)";
        Sees sees(thing: thing, who: optional_thing) -> boolean
            [Reads(Holders), Reads(Qualities), Reads(Sight), TestsConditions]
            "Whether `who` can see the thing. If `who` is left out, it is the player."
            "sees(guard)";
        Knows knows(thing: thing) -> boolean [Reads(Holders), Reads(Qualities), Reads(Sight), TestsConditions]
            "Whether the player has seen the thing, visited the room or [learnt of it](conversation.md#subjects)."
            "knows(lamp)";
        Between between(from: number, until: number) -> boolean [Reads(Time)]
            "Whether the time is `from` or later, and before `until`. The two may be on either side of midnight."
            "between(22:00, 1:00)";
        Visited visited(room: room) -> boolean [Reads(Qualities)]
            "Whether the player has been in the room."
            "visited(yard)";
        Holder holder(thing: thing) -> thing [Reads(Holders)]
            "The room, thing or person that directly holds the thing. For a cell, it is the board."
            "holder(lamp) == box";
        Room room(thing: thing) -> thing [Reads(Holders)]
            "The room that the thing is in, even inside something else."
            "room(guard) == here";
        Count count(item: thing, holder: optional_thing) -> number [Reads(Holders), Settable]
            "How many of the item the holder directly has. If `holder` is left out, it is the player."
            "count(coin) >= 3";
        Next next(room: room, way: direction) -> thing [Reads(Holders), Reads(Exits), TestsConditions]
            "The room that this exit leads to now, ignoring doors. With no such exit, as at a board's wall or edge, \
             it is `nowhere`."
            "next(here, north) == yard";
        WayTo way_to(target: thing, who: optional_thing) -> direction [Reads(Holders), Reads(Exits)]
            "The direction that leads to a neighbouring room, or through a door. It is from where `who` is, or else \
             from here."
            "way_to(yard) == north";
        Opposite opposite(way: direction) -> direction []
            "The opposite direction, such as south for north."
            "opposite(direction) == south";
        Chance chance(percent: number) -> boolean [Draws]
            "True at random, this many times in a hundred."
            "chance(25)";
        Random random(low: number, high: number) -> number [Draws, MayFault]
            "A random number from `low` to `high`, both included."
            "random(1, 6) == 6";
        Min min(one: number, other: number) -> number []
            "The smaller of two numbers."
            "min(turns, 10) == 10";
        Max max(one: number, other: number) -> number []
            "The larger of two numbers."
            "max(score, 1) == 1";
        Capitalised capitalised(words: prose) -> text []
            "The same text, with a capital first letter."
            "capitalised(@they(guard))";
        Word word(place: number, words: text) -> text []
            "The word at that place in the text, counting from 1. If there is none, it is `\"\"`."
            "word(depth + 1, \"dry damp wet\")";
        Cell cell(board: board, row: number, column: number) -> thing []
            "The cell of a [board](boards.md) at that row and column. They count from 1, or from the far side if \
             negative. Off the board it is `nowhere`."
            "here == cell(field, 1, 2)";
        List list(holder: thing) -> text [Reads(Holders), Reads(Qualities), Reads(Sight), RendersText]
            "What the holder holds, in words such as \"a box and 2 coins\"."
            "list(box) != \"\"";
        Exits exits() -> text [Reads(Holders), Reads(Exits), TestsConditions, RendersText]
            "The ways out of the player's room, in words such as \"north and up\"."
            "exits() == \"north\"";
        Talks talks(npc: thing) -> boolean [Reads(Topics), TestsConditions]
            "Whether the NPC has anything to say."
            "talks(guard)";
        HasTopic has_topic(npc: thing, words: text) -> boolean [Reads(Topics), TestsConditions, RendersText]
            "Whether the NPC has something to say about those words."
            "has_topic(guard, typed)";
    }};
}

/// Their code is in `engine/query/sets.rs`. One that has no parameters is written without brackets.
macro_rules! sets {
    ($use_rows:ident) => { $use_rows! {
        /// A set of things that the language has a name for.
        BuiltinSet:
        Contents contents(holder: thing) [Reads(Holders)]
            "The things that the holder directly holds, leaving out its parts. For a board, they are the things on \
             its cells."
            "contents(box)";
        AllIn all_in(holder: thing) [Reads(Holders)]
            "Everything that the holder holds, even inside something else, the outermost first. Parts are left out, \
             but what they hold is not."
            "all_in(player)";
        Parts parts(whole: thing) [Reads(Holders)]
            "The things that are a `part_of` the whole."
            "parts(lamp)";
        Sides sides(door: thing) []
            "The two rooms that the door joins."
            "sides(noun)";
        Things things() []
            "Every item, door and NPC, whether it is in play or not."
            "things";
        Rooms rooms() []
            "Every room, and every cell of a board."
            "rooms";
        Npcs npcs() []
            "Every NPC in the world."
            "npcs";
        Doors doors() []
            "Every door in the world."
            "doors";
        Subjects subjects() []
            "Every subject in the world."
            "subjects";
    }};
}

/// Their first argument names each member of a set, and their code is in `engine/query/aggregates.rs`.
macro_rules! aggregates {
    ($use_rows:ident) => { $use_rows! {
        /// A query over a set.
        Aggregate:
        Count count []
            "How many members there are. A pile of a counted thing counts as one."
            "count(x in things where x.light)";
        Any any []
            "Whether there is at least one member."
            "any(d in doors where d.open)";
        Sum sum []
            "The total of a number that is worked out for each member."
            "sum(x in all_in(player), x.damage)";
        First first []
            "The first member. If there is none, it is `nowhere`, 0 or `\"\"`."
            "first(x in contents(box) where x.edible)";
        Pick pick [Draws]
            "A member picked at random. If there is none, it is `nowhere`, 0 or `\"\"`."
            "pick(way in [north, south])";
        List list [Reads(Holders), Reads(Qualities), Reads(Sight), RendersText]
            "The members in words, such as \"a box and 2 coins\". A text after the set says how to word each one."
            "list(x in npcs where sees(x), \"{the x}\")";
    }};
}

/// Their code is in `engine/query/attributes.rs`.
macro_rules! attributes {
    ($use_rows:ident) => {
        $use_rows! {
            /// A property that every thing has, other than a [`Flag`].
            Attribute:

            Name name -> text [RendersText]
                "The name that the player sees for it."
                "lamp.name";
            Plural plural -> text [RendersText]
                "The name for several of it."
                "coin.plural";
            Article article -> text [RendersText]
                "The word that stands before its name, such as \"a\", \"an\" or \"some\"."
                "lamp.article";
            Description description -> text [RendersText]
                "The text of its `description`."
                "noun.description";
            Text text -> text [RendersText]
                "What is written on it, which `read` shows."
                "noun.text";
            Pronoun pronoun -> text []
                "The word that stands for it: \"it\", \"them\", \"him\" or \"her\"."
                "guard.pronoun";
            PartOf part_of -> thing [Reads(Holders), Settable]
                "The thing that it is a part of, or `nowhere`. Setting it attaches the part, and setting it to \
                 `nowhere` lets the part fall."
                "noun.part_of";
            Dark dark -> boolean [Reads(Qualities), TestsConditions, Settable]
                "Whether a room needs a light. It cannot be set if it is declared as a condition."
                "yard.dark";
            Many many -> boolean [ReadsAmount]
                "Whether it takes \"are\", because it is plural or is several of a counted thing."
                "noun.many";
            Amount amount -> number [ReadsAmount]
                "How many of a counted thing are meant, in a pile or a command."
                "second.amount";
            Max max -> number []
                "The most of a counted thing that one holder can have."
                "coin.max";
            Damage damage -> number []
                "How much health it takes away in a fight."
                "guard.damage";
            Heals heals -> number []
                "How much health is gained by eating or drinking it."
                "noun.heals";
            Health health -> number [Reads(Health), Settable]
                "How much health it has now."
                "guard.health";
            MaxHealth max_health -> number []
                "The most health that it can have."
                "guard.max_health";
            Goal goal -> thing [Reads(Errands), Settable]
                "Where an NPC has been [sent](people.md#errands). If it has no errand, this is `nowhere`."
                "guard.goal";
            Key key -> thing []
                "The thing that locks and unlocks it."
                "box.key";
            Row row -> number []
                "The row that a cell is in, counting from 1."
                "here.row";
            Column column -> number []
                "The column that a cell is in, counting from 1."
                "here.column";
            Rows rows -> number []
                "How many rows a board has."
                "field.rows";
            Columns columns -> number []
                "How many columns a board has."
                "field.columns";
        }
    };
}

/// They need no code: each reads the [`Quality`](crate::world::Quality) of its variant's name.
macro_rules! flags {
    ($use_rows:ident) => {
        $use_rows! {
            /// A yes-or-no property that every thing has.
            Flag:

            Open open -> boolean [Reads(Qualities), Settable]
                "Whether it is open."
                "box.open";
            Locked locked -> boolean [Reads(Qualities), Settable]
                "Whether it is locked."
                "box.locked";
            On on -> boolean [Reads(Qualities), Settable]
                "Whether it is switched on."
                "lamp.on";
            Worn worn -> boolean [Reads(Qualities), Settable]
                "Whether it is being worn by whoever holds it."
                "noun.worn";
            Fixed fixed -> boolean [Reads(Qualities), Settable]
                "Whether it is fixed in place, so that it cannot be taken."
                "noun.fixed";
            Room room -> boolean []
                "Whether it is a room, or a cell of a board."
                "holder(player).room";
            Item item -> boolean []
                "Whether it is one of the `[items]`."
                "noun.item";
            Door door -> boolean []
                "Whether it is one of the `[doors]`."
                "noun.door";
            Npc npc -> boolean []
                "Whether it is one of the `[npcs]`."
                "second.npc";
            Subject subject -> boolean []
                "Whether it is one of the `[subjects]`."
                "noun.subject";
            ShowsHeld shows_held -> boolean []
                "Whether it is an NPC whose things the player can see."
                "guard.shows_held";
            Counted counted -> boolean []
                "Whether it is a counted thing, which comes in piles."
                "coin.counted";
            Proper proper -> boolean []
                "Whether its name takes no article."
                "noun.proper";
            Scenery scenery -> boolean []
                "Whether it is scenery, which rooms do not list."
                "noun.scenery";
            Container container -> boolean []
                "Whether things can be put in it."
                "second.container";
            Supporter supporter -> boolean []
                "Whether things can be put on it."
                "second.supporter";
            Enterable enterable -> boolean []
                "Whether the player can get in it or on it."
                "noun.enterable";
            Vehicle vehicle -> boolean []
                "Whether it travels with whoever is in it."
                "noun.vehicle";
            Transparent transparent -> boolean []
                "Whether its contents can be seen while it is closed."
                "noun.transparent";
            Openable openable -> boolean []
                "Whether it can be opened and closed."
                "noun.openable";
            Readable readable -> boolean []
                "Whether it has a `text` to read."
                "noun.readable";
            Edible edible -> boolean []
                "Whether it can be eaten."
                "noun.edible";
            Drinkable drinkable -> boolean []
                "Whether it can be drunk."
                "noun.drinkable";
            Wearable wearable -> boolean []
                "Whether it can be worn."
                "noun.wearable";
            Light light -> boolean []
                "Whether it is a light. One that is switchable shines only while it is on."
                "noun.light";
            Switchable switchable -> boolean []
                "Whether it can be switched on and off."
                "noun.switchable";
            Wall wall -> boolean []
                "Whether it is a cell of a board that cannot be entered."
                "cell(field, 1, 1).wall";
        }
    };
}

/// Their code is in `engine/turn/procedures.rs`.
macro_rules! procedures {
    ($use_rows:ident) => { $use_rows! {
        /// A statement that is written like a call.
        Procedure:

        Travel travel(way: direction)
            [Reads(Exits), Writes(Holders), Writes(Qualities), Draws, TestsConditions, RunsScripts, Narrates, MayRefuse]
            "Goes in that direction as the library's `go` does, with its exits, doors and vehicles."
            "travel(north)";
        Describe describe() [Narrates]
            "Describes the player's room."
            "describe()";
        Recall recall() [Narrates]
            "Lists the `note` of each subject that the player knows."
            "recall()";
        Place place(thing: thing, holder: thing) [Writes(Holders), Writes(Qualities), Writes(Exits), Draws, MayFault]
            "Moves the thing as `move` does, except that moving the player does not count as an arrival."
            "place(player, yard)";
        Converse converse(npc: thing) [Reads(Topics), Writes(Topics), TestsConditions, RunsScripts]
            "Runs the NPC's `talk`, and lists its topics."
            "converse(guard)";
        Discuss discuss(npc: thing, words: text) [Reads(Topics), Writes(Topics), TestsConditions, RendersText, RunsScripts]
            "Runs the NPC's topic that the words are about."
            "discuss(guard, typed)";
        Hurt hurt(npc: thing, damage: number) [Reads(Health), Writes(Health), Writes(Holders), RunsScripts, Narrates]
            "Lowers the NPC's health by `damage`, and defeats it at 0."
            "hurt(guard, 2)";
        Scatter scatter(count: number, thing: thing, board: board) [Writes(Holders), Draws, MayFault]
            "Puts `count` of the thing on random cells of a [board](boards.md), but never on a wall or the player's \
             cell. Several may share a cell."
            "scatter(3, coin, field)";
        Clear clear(thing: thing, board: board) [Writes(Holders), MayFault]
            "Takes all of the thing off the board, and out of play."
            "clear(coin, field)";
        Reset reset(board: board) [Writes(Holders), MayFault]
            "Puts back the things that the board started with, and exactly its first piles of counted things. The \
             player and the cells' props stay as they are."
            "reset(field)";
    }};
}

/// These have syntax of their own in `grammar/script.pest`. Their code is in `engine/turn/statements.rs`.
macro_rules! keywords {
    ($use_rows:ident) => { $use_rows! {
        /// A statement that has a form of its own.
        Keyword:

        Say say [Narrates]
            "Shows a line of text."
            "say \"A bell rings.\"";
        Show show [Narrates]
            "Shows a picture, or draws a board. A board is then not drawn again at the end of the turn."
            "show field";
        Set set [Writes(Variables), Writes(Qualities), Writes(Holders), Writes(Health), Writes(Score), MayFault]
            "`=` sets a var, a prop, or anything that is marked as settable. `+=` adds to it, and `-=` takes away \
             from it."
            "depth += 10";
        Let r#let []
            "Gives a name to a value, for the rest of this block."
            "let left = 3 - count(coin)";
        If r#if []
            "Runs the first block whose condition is true. `if try open box` and `if not try open box` take an \
             action, and test whether it was done. If it is refused, only that action is taken back, and nothing is \
             shown."
            "if dark { depth = 0 } else if has(lamp) { depth = 1 } else { depth = 2 }";
        For r#for [Reads(Holders)]
            "Runs its block once for each member that a [set](#sets) has when the loop starts."
            "for x in contents(box) where not x.fixed { give x }";
        Move r#move [Writes(Holders), Writes(Qualities), Draws, MayFault, RunsScripts]
            "Moves a thing and its contents. It shows nothing, and ignores all rules and limits. The number and \
             `from` can be left out. Moving to `nowhere` takes it out of play. Moving the player to a room is an \
             [arrival](format.md#arriving)."
            "move 2 coin from box to yard";
        Give give [Writes(Holders), Writes(Qualities), MayFault]
            "Moves a thing into the player's hands."
            "give 2 coin";
        Remove remove [Writes(Holders), Writes(Qualities), MayFault]
            "Takes a thing out of play. A counted thing is taken from the player."
            "remove lamp";
        Swap swap [Writes(Holders), Writes(Qualities), Writes(Variables), Draws, MayFault, RunsScripts]
            "Exchanges the places of two things, or the values of two vars or props. If one thing was worn, or was a \
             part, the other now is."
            "swap lamp with box";
        Try r#try [RunsScripts, Narrates, MayRefuse]
            "Takes another action within this turn, by the usual rules. If it is refused, so is the whole command. A \
             rule that is running cannot match again, so `try take lamp` in a rule on `take lamp` reaches the \
             library. `try guard, take lamp` is [an NPC's action](people.md#actions)."
            "try put_in lamp box";
        Run run [RunsScripts]
            "Runs one of the [`[scripts]`](#functions-and-scripts). If it takes values, they follow in brackets."
            "run ring";
        Ask ask [Writes(Question), Narrates]
            "Puts one of the [`[questions]`](conversation.md#questions) to the player."
            "ask sure";
        Begin begin [Writes(Scenes), RunsScripts]
            "Starts one of the [`[scenes]`](time.md#scenes), or starts it again."
            "begin storm";
        End end [Reads(Scenes), Writes(Scenes), RunsScripts]
            "Ends a scene, if it is playing."
            "end storm";
        Learn learn [Writes(Qualities)]
            "Makes a subject, a thing or a room known to the player."
            "learn lamp";
        Refuse refuse [MayRefuse, Narrates]
            "Stops the command, takes back all that it has done and said, and shows this text."
            "refuse \"It is too heavy.\"";
        Win win [Writes(Ending), Writes(Question), Narrates]
            "Shows this text, and ends the game as won. The id after `as` names the ending, and can be left out."
            "win \"Home at last.\" as home";
        Lose lose [Writes(Ending), Writes(Question), Narrates]
            "Shows this text, and ends the game as lost. It can name the ending with `as`, as `win` can."
            "lose \"You drown.\"";
    }};
}

pub(crate) use {aggregates, attributes, builtins, flags, functions, keywords, procedures, sets};
