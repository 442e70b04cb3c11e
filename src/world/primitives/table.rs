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
                "Who is acting: the player, or [an NPC](people.md#actions)."
                "actor == guard";
            Ordered ordered -> boolean [ReadsCommand]
                "Whether the actor is obeying the player's order."
                "not ordered";
            Verb verb -> verb [ReadsCommand]
                "The command's verb. Events see the command too."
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
                "The number in the command."
                "number == 417";
            Typed typed -> text [ReadsCommand]
                "The free text in the command."
                "typed == \"sesame\"";
            Amount amount -> number [ReadsCommand, ReadsAmount]
                "How many of `noun` the command is about."
                "amount > 1";
            Dark dark -> boolean [Reads(Sight), TestsConditions]
                "Whether the player cannot see."
                "not dark";
            Turns turns -> number [Reads(Turns)]
                "The turns so far, counting the one in progress."
                "turns > 20";
            Time time -> number [Reads(Time), Settable]
                "The minute of the day on the [clock](time.md). Setting it, or adding to it, moves the clock on."
                "time >= 21:30";
            Day day -> number [Reads(Time)]
                "The day on the clock, from 1."
                "day == 2";
            Health health -> number [Reads(Health), Settable]
                "The player's health."
                "health < 3";
            MaxHealth max_health -> number []
                "The most health that the player can have."
                "health == max_health";
            Score score -> number [Reads(Score), Settable]
                "The score so far."
                "score >= 5";
            MaxScore max_score -> number []
                "The best score."
                "score == max_score";
            SecondsLeft seconds_left -> number [Reads(Clock)]
                "What is left of the `time_limit`."
                "seconds_left < 10";
            HandsFull hands_full -> boolean [Reads(Holders), Reads(Qualities)]
                "Whether the player has reached the `carry_limit`."
                "hands_full";
            ImplicitActions implicit_actions -> boolean []
                "The setting of that name in `[world]`."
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
            "Whether someone has it, at any depth. With no `who`, that is the player."
            "has(lamp)";
        Within within(thing: thing, outer: thing) -> boolean [Reads(Holders)]
            "Whether the thing is in the outer one, at any depth."
            "within(lamp, yard)";
        Sees sees(thing: thing, who: optional_thing) -> boolean
            [Reads(Holders), Reads(Qualities), Reads(Sight), TestsConditions]
            "Whether someone can see it. With no `who`, that is the player."
            "sees(guard)";
        Knows knows(thing: thing) -> boolean [Reads(Holders), Reads(Qualities), Reads(Sight), TestsConditions]
            "Whether the player has seen the thing, visited the room or [learnt of it](conversation.md#subjects)."
            "knows(lamp)";
        Between between(from: number, until: number) -> boolean [Reads(Time)]
            "Whether the time is `from` or later, and before `until`. That may span midnight."
            "between(22:00, 1:00)";
        Visited visited(room: room) -> boolean [Reads(Qualities)]
            "Whether the player has been there."
            "visited(yard)";
        Holder holder(thing: thing) -> thing [Reads(Holders)]
            "What directly holds it."
            "holder(lamp) == box";
        Room room(thing: thing) -> thing [Reads(Holders)]
            "The room that it is in, at any depth."
            "room(guard) == here";
        Count count(item: thing, holder: optional_thing) -> number [Reads(Holders), Settable]
            "How many the holder directly has. With no holder, that is the player."
            "count(coin) >= 3";
        Next next(room: room, way: direction) -> thing [Reads(Holders), Reads(Exits), TestsConditions]
            "Where that exit leads now, doors aside, or `nowhere`."
            "next(here, north) == yard";
        WayTo way_to(target: thing, who: optional_thing) -> direction [Reads(Holders), Reads(Exits)]
            "The direction from here, or from where someone is, to a neighbouring room or through a door."
            "way_to(yard) == north";
        Opposite opposite(way: direction) -> direction []
            "The other way."
            "opposite(direction) == south";
        Chance chance(percent: number) -> boolean [Draws]
            "True so many times in a hundred."
            "chance(25)";
        Random random(low: number, high: number) -> number [Draws, MayFault]
            "A number from low to high, both included."
            "random(1, 6) == 6";
        Min min(one: number, other: number) -> number []
            "The lesser of the two."
            "min(turns, 10) == 10";
        Max max(one: number, other: number) -> number []
            "The greater of the two."
            "max(score, 1) == 1";
        Capitalised capitalised(words: prose) -> text []
            "The text with a capital first letter."
            "capitalised(@they(guard))";
        Word word(place: number, words: text) -> text []
            "The word at that place in the text, counting from 1, or `\"\"`."
            "word(depth + 1, \"dry damp wet\")";
        Cell cell(board: board, row: number, column: number) -> thing []
            "A cell of a [board](boards.md), or `nowhere`."
            "here == cell(field, 1, 2)";
        List list(holder: thing) -> text [Reads(Holders), Reads(Qualities), Reads(Sight), RendersText]
            "What it holds, as in \"a box and 2 coins\"."
            "list(box) != \"\"";
        Exits exits() -> text [Reads(Holders), Reads(Exits), TestsConditions, RendersText]
            "The ways out of here, as in \"north and up\"."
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
            "What it directly holds, but for its parts."
            "contents(box)";
        AllIn all_in(holder: thing) [Reads(Holders)]
            "What it holds at any depth, the outermost first. That takes in what its parts hold, but no part."
            "all_in(player)";
        Parts parts(whole: thing) [Reads(Holders)]
            "Its parts."
            "parts(lamp)";
        Sides sides(door: thing) []
            "The two rooms that a door joins."
            "sides(noun)";
        Things things() []
            "Every item, door and NPC, in play or not."
            "things";
        Rooms rooms() []
            "Every room, and every cell of a board."
            "rooms";
        Npcs npcs() []
            "Every NPC."
            "npcs";
        Doors doors() []
            "Every door."
            "doors";
        Subjects subjects() []
            "Every subject."
            "subjects";
    }};
}

/// Their first argument names each member of a set, and their code is in `engine/query/aggregates.rs`.
macro_rules! aggregates {
    ($use_rows:ident) => { $use_rows! {
        /// A query over a set.
        Aggregate:
        Count count []
            "How many members there are. A pile is one."
            "count(x in things where x.light)";
        Any any []
            "Whether there is a member."
            "any(d in doors where d.open)";
        Sum sum []
            "The total of a number over the members."
            "sum(x in all_in(player), x.damage)";
        First first []
            "The first member. With none, it is `nowhere`, 0 or `\"\"`."
            "first(x in contents(box) where x.edible)";
        Pick pick [Draws]
            "A member at random, and with none the same as `first`."
            "pick(way in [north, south])";
        List list [Reads(Holders), Reads(Qualities), Reads(Sight), RendersText]
            "The members in words, as in \"a box and 2 coins\". A text after the set says how to word each."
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
                "Its name."
                "lamp.name";
            Plural plural -> text [RendersText]
                "Its name for several."
                "coin.plural";
            Article article -> text [RendersText]
                "Its \"a\", \"an\" or \"some\"."
                "lamp.article";
            Description description -> text [RendersText]
                "Its description."
                "noun.description";
            Text text -> text [RendersText]
                "What is written on it."
                "noun.text";
            Pronoun pronoun -> text []
                "Its \"it\", \"them\", \"him\" or \"her\"."
                "guard.pronoun";
            PartOf part_of -> thing [Reads(Holders), Settable]
                "The thing that it is a part of, or `nowhere`. Setting it fixes the part on, and `nowhere` lets it fall."
                "noun.part_of";
            Dark dark -> boolean [Reads(Qualities), TestsConditions, Settable]
                "Whether a room needs a light. It cannot be set if it is declared as a condition."
                "yard.dark";
            Many many -> boolean [ReadsAmount]
                "Whether it takes \"are\": it is plural, or several of a counted thing."
                "noun.many";
            Amount amount -> number [ReadsAmount]
                "How many of a counted thing are meant."
                "second.amount";
            Max max -> number []
                "The most of it that one holder can have."
                "coin.max";
            Damage damage -> number []
                "The harm that it does in a fight."
                "guard.damage";
            Heals heals -> number []
                "The health that eating or drinking it gives."
                "noun.heals";
            Health health -> number [Reads(Health), Settable]
                "Its health."
                "guard.health";
            MaxHealth max_health -> number []
                "The most health that it can have."
                "guard.max_health";
            Goal goal -> thing [Reads(Errands), Settable]
                "Where an NPC has been [sent](people.md#errands), or `nowhere`."
                "guard.goal";
            Key key -> thing []
                "What unlocks it."
                "box.key";
            Row row -> number []
                "A cell's row, from 1."
                "here.row";
            Column column -> number []
                "A cell's column, from 1."
                "here.column";
            Rows rows -> number []
                "A board's height."
                "field.rows";
            Columns columns -> number []
                "A board's width."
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
                "It is open."
                "box.open";
            Locked locked -> boolean [Reads(Qualities), Settable]
                "It is locked."
                "box.locked";
            On on -> boolean [Reads(Qualities), Settable]
                "It is switched on."
                "lamp.on";
            Worn worn -> boolean [Reads(Qualities), Settable]
                "Whoever holds it wears it."
                "noun.worn";
            Fixed fixed -> boolean [Reads(Qualities), Settable]
                "It cannot be taken."
                "noun.fixed";
            Room room -> boolean []
                "It is a room, or a cell of a board."
                "holder(player).room";
            Item item -> boolean []
                "It is one of `[items]`."
                "noun.item";
            Door door -> boolean []
                "It is one of `[doors]`."
                "noun.door";
            Npc npc -> boolean []
                "It is one of `[npcs]`."
                "second.npc";
            Subject subject -> boolean []
                "It is one of `[subjects]`."
                "noun.subject";
            ShowsHeld shows_held -> boolean []
                "It is an NPC whose things can be seen."
                "guard.shows_held";
            Counted counted -> boolean []
                "It comes in piles."
                "coin.counted";
            Proper proper -> boolean []
                "Its name takes no article."
                "noun.proper";
            Scenery scenery -> boolean []
                "Rooms do not list it."
                "noun.scenery";
            Container container -> boolean []
                "Things can be in it."
                "second.container";
            Supporter supporter -> boolean []
                "Things can be on it."
                "second.supporter";
            Enterable enterable -> boolean []
                "The player can get in or on it."
                "noun.enterable";
            Vehicle vehicle -> boolean []
                "It travels with whoever is in it."
                "noun.vehicle";
            Transparent transparent -> boolean []
                "Its contents can be seen while it is closed."
                "noun.transparent";
            Openable openable -> boolean []
                "It can be opened and closed."
                "noun.openable";
            Readable readable -> boolean []
                "It has a `text`."
                "noun.readable";
            Edible edible -> boolean []
                "It can be eaten."
                "noun.edible";
            Drinkable drinkable -> boolean []
                "It can be drunk."
                "noun.drinkable";
            Wearable wearable -> boolean []
                "It can be worn."
                "noun.wearable";
            Light light -> boolean []
                "It gives light, while it is on if it is switchable."
                "noun.light";
            Switchable switchable -> boolean []
                "It can be switched on and off."
                "noun.switchable";
            Wall wall -> boolean []
                "It is a cell that cannot be entered."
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
            "The stock `go`, with its exits, doors and vehicles."
            "travel(north)";
        Describe describe() [Narrates]
            "Describes the room."
            "describe()";
        Recall recall() [Narrates]
            "Lists the `note` of each subject that the player knows."
            "recall()";
        Place place(thing: thing, holder: thing) [Writes(Holders), Writes(Qualities), Writes(Exits), Draws, MayFault]
            "As `move`, but never an arrival."
            "place(player, yard)";
        Converse converse(npc: thing) [Reads(Topics), Writes(Topics), TestsConditions, RunsScripts]
            "Runs the NPC's `talk`, and lists its topics."
            "converse(guard)";
        Discuss discuss(npc: thing, words: text) [Reads(Topics), Writes(Topics), TestsConditions, RendersText, RunsScripts]
            "Runs the NPC's topic that the words are about."
            "discuss(guard, typed)";
        Hurt hurt(npc: thing, damage: number) [Reads(Health), Writes(Health), Writes(Holders), RunsScripts, Narrates]
            "Lowers the NPC's health, and defeats it at 0."
            "hurt(guard, 2)";
        Scatter scatter(count: number, thing: thing, board: board) [Writes(Holders), Draws, MayFault]
            "Puts so many of a thing on cells of a [board](boards.md), at random."
            "scatter(3, coin, field)";
        Clear clear(thing: thing, board: board) [Writes(Holders), MayFault]
            "Takes all of a thing off a board."
            "clear(coin, field)";
        Reset reset(board: board) [Writes(Holders), MayFault]
            "Puts back what a board started with."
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
            "Draws a picture or a board."
            "show field";
        Set set [Writes(Variables), Writes(Qualities), Writes(Holders), Writes(Health), Writes(Score), MayFault]
            "`=` sets a var, a prop, or anything marked below as settable. `+=` and `-=` change it."
            "depth += 10";
        Let r#let []
            "Declares a variable for the rest of this block."
            "let left = 3 - count(coin)";
        If r#if []
            "Runs the first block whose condition holds. `if try open box` and `if not try open box` test whether an \
            action is done. If it is refused, it alone is rolled back, in silence."
            "if dark { depth = 0 } else if has(lamp) { depth = 1 } else { depth = 2 }";
        For r#for [Reads(Holders)]
            "Runs its block for each member that a [set](#sets) has when the loop starts."
            "for x in contents(box) where not x.fixed { give x }";
        Move r#move [Writes(Holders), Writes(Qualities), Draws, MayFault, RunsScripts]
            "Moves a thing with its contents, in silence and past all rules and limits. The number and `from` can be \
             left out. `nowhere` is out of play. Moving the player to a room is an arrival."
            "move 2 coin from box to yard";
        Give give [Writes(Holders), Writes(Qualities), MayFault]
            "Moves a thing to the player."
            "give 2 coin";
        Remove remove [Writes(Holders), Writes(Qualities), MayFault]
            "Moves a thing out of play. A counted thing is taken from the player."
            "remove lamp";
        Swap swap [Writes(Holders), Writes(Qualities), Writes(Variables), Draws, MayFault, RunsScripts]
            "Exchanges the places of two things, or the values of two vars or props. Each thing is then worn, or a \
            part, if the other was."
            "swap lamp with box";
        Try r#try [RunsScripts, Narrates, MayRefuse]
            "Takes another action through the rules, within this turn. If it is refused, so is the whole command. A \
             running rule cannot match again, so `try take lamp` in a rule on `take lamp` reaches the library. \
             `try guard, take lamp` is [an NPC's action](people.md#actions)."
            "try put_in lamp box";
        Run run [RunsScripts]
            "Runs one of [`[scripts]`](#functions-and-scripts), with values in brackets if it takes any."
            "run ring";
        Ask ask [Writes(Question), Narrates]
            "Puts one of `[questions]`."
            "ask sure";
        Begin begin [Writes(Scenes), RunsScripts]
            "Starts one of [`[scenes]`](time.md#scenes), or starts it again."
            "begin storm";
        End end [Reads(Scenes), Writes(Scenes), RunsScripts]
            "Ends a scene, if it is playing."
            "end storm";
        Learn learn [Writes(Qualities)]
            "Makes a subject, a thing or a room known to the player."
            "learn lamp";
        Refuse refuse [MayRefuse, Narrates]
            "Stops, and rolls the command back with all that it has said."
            "refuse \"It is too heavy.\"";
        Win win [Writes(Ending), Writes(Question), Narrates]
            "Ends the game as won. The id after `as` names the ending, and can be left out."
            "win \"Home at last.\" as home";
        Lose lose [Writes(Ending), Writes(Question), Narrates]
            "Ends the game as lost, in the same way."
            "lose \"You drown.\"";
    }};
}

pub(crate) use {aggregates, attributes, builtins, flags, functions, keywords, procedures, sets};
