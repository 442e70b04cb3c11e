//! What people write, and what advent has in its place.
//!
//! A pattern is tokens with spaces between them, and `a/b` takes either. These are special:
//!
//! | Element | Matches |
//! |---|---|
//! | `$x`, `$y` | A value, such as `lamp`, `box.open` or `"Hello."`. |
//! | `$rest` | The rest of the line. |
//! | `#` | A number. |
//! | `^`, `$` | The start and the end of a statement. |
//! | `dollar` | A dollar sign. |
//! | `?` | A place in a condition. |
//! | `statement` | A place where a statement could start. |
//! | `>>` | Nothing. What follows must match, but is not replaced. |

pub type Phrase = (&'static str, &'static str);

/// Each phrase in the order of trying, and whether `hints.rs` explains it.
pub fn all() -> impl Iterator<Item = (&'static Phrase, bool)> {
    let unexplained = [WORDS, CONDITIONS, STATEMENTS].into_iter().flatten();
    let unexplained = unexplained.map(|phrase| (phrase, false));
    unexplained.chain(EXPLAINED.iter().map(|phrase| (phrase, true)))
}

const WORDS: &[Phrase] = &[
    ("//", "#"),
    ("the >> $x", ""),
    ("dollar >> $x", ""),
    ("^ now", ""),
    ("elif/elsif/elseif", "else if"),
    ("otherwise >> {", "else"),
    ("= yes $", "= true"),
    ("= no $", "= false"),
    ("== yes", "== true"),
    ("== no", "== false"),
    ("null/nil/none/undefined", "nowhere"),
    ("<>/~=/!==", "!="),
    ("=>", ">="),
    ("=<", "<="),
    (":=", "="),
];

const CONDITIONS: &[Phrase] = &[
    ("? if/when >> $x", ""),
    ("? if/when >> not", ""),
    (
        "? player/you/i does/do not have/hold/carry $x",
        "not has($x)",
    ),
    (
        "? player/you/i is/are/am not holding/carrying $x",
        "not has($x)",
    ),
    ("? player/you/i is/are/am holding/carrying $x", "has($x)"),
    ("? player/you/i is/are/am wearing $x", "$x.worn"),
    ("? player/you/i has/have/holds/carries/owns $x", "has($x)"),
    ("? $x has/holds/carries/owns/contains $y", "has($y, $x)"),
    ("? has/have/holding/carrying/holds/carries $x", "has($x)"),
    ("? has/have a/an $x", "has($x)"),
    (
        "? have/holding/carrying/holds/carries/has_item/hasitem/in_inventory >> (",
        "has",
    ),
    ("? player/inventory . has/contains/includes >> (", "has"),
    ("? $x not in inventory", "not has($x)"),
    ("? $x in inventory", "has($x)"),
    ("? has ( $x and $y )", "has($x) and has($y)"),
    ("? has ( $x or $y )", "(has($x) or has($y))"),
    ("? here == $x or $y $", "here == $x or here == $y"),
    ("? wearing $x", "$x.worn"),
    ("? visited $x", "visited($x)"),
    ("? is greater/more/bigger/higher than", ">"),
    ("? is less/fewer/smaller/lower than", "<"),
    ("? greater/more than", ">"),
    ("? less/fewer than", "<"),
    ("? is at least", ">="),
    ("? is at most", "<="),
    ("? is equal to", "=="),
    ("? equals/eq", "=="),
    ("? is at >> $x", "in"),
    ("? player . location/room ==", "here =="),
];

const STATEMENTS: &[Phrase] = &[
    (
        "^ delete/destroy/erase/del/consume/discard/remove ( $x )",
        "remove $x",
    ),
    (
        "^ delete/destroy/erase/del/consume/discard/hide >> $x",
        "remove",
    ),
    ("^ take away $x", "remove $x"),
    ("from inventory/game/play/world $", ""),
    (
        "^ put/place/send/teleport/drop/spawn $x in/into/on/onto/to/at $y",
        "move $x to $y",
    ),
    ("^ move $x in/into/on/onto $y", "move $x to $y"),
    ("^ go/teleport/move/goto to $x", "move player to $x"),
    ("^ goto/teleport $x $", "move player to $x"),
    ("^ drop $x $", "move $x to here"),
    ("^ add $x to inventory", "give $x"),
    ("^ take/get/gain/receive $x $", "give $x"),
    ("^ give player $x $", "give $x"),
    ("^ player . location/room = $y", "move player to $y"),
    ("^ set/make/let/change $x to $y", "$x = $y"),
    ("^ var/const/local/int/bool/dim >> $x =", "let"),
    ("^ add $x to $y", "$y += $x"),
    ("^ subtract $x from $y", "$y -= $x"),
    ("^ increase/increment/raise $x by $y", "$x += $y"),
    ("^ decrease/decrement/reduce/lower $x by $y", "$x -= $y"),
    ("^ increase/increment $x $", "$x += 1"),
    ("^ decrease/decrement $x $", "$x -= 1"),
    ("^ $x -- $", "$x -= 1"),
    ("^ add/award/score/gain $x points/point $", "score += $x"),
    ("^ $x + $y $", "$x += $y"),
    ("^ $x - $y $", "$x -= $y"),
    ("^ move $x $y $", "move $x to $y"),
    ("^ $x $y >> is", "$x_$y"),
    ("^ $x is open $", "$x.open = true"),
    ("^ $x is closed/shut $", "$x.open = false"),
    ("^ $x is locked $", "$x.locked = true"),
    ("^ $x is unlocked $", "$x.locked = false"),
    ("^ $x is in/on $y $", "move $x to $y"),
    ("^ $x is >> true/false $", "$x ="),
    ("^ open $x $", "$x.open = true"),
    ("^ close/shut $x $", "$x.open = false"),
    ("^ lock $x $", "$x.locked = true"),
    ("^ unlock $x $", "$x.locked = false"),
    ("^ turn/switch on $x $", "$x.on = true"),
    ("^ turn/switch off $x $", "$x.on = false"),
    ("^ hurt/damage $x by $y", "hurt($x, $y)"),
    ("^ hurt/damage $x $y $", "hurt($x, $y)"),
    ("^ win game $", "win"),
    ("^ lose game $", "lose"),
    ("^ die/gameover/game_over $", "lose"),
    ("^ game over $", "lose"),
    ("^ kill player $", "lose"),
    (
        "^ display/write/tell/puts/output/message/alert/println >> $x",
        "say",
    ),
    ("^ console . log >> (", "say"),
    ("and/then then >> statement", ";"),
    ("and/then/&& >> statement", ";"),
    (
        "and/then >> delete/destroy/put/set/add/print/open/unlock $x",
        ";",
    ),
];

const EXPLAINED: &[Phrase] = &[
    ("? is not >> #", "!="),
    ("? is >> #", "=="),
    ("? is not in", "not in"),
    ("? is in", "in"),
    ("? $x is true", "$x"),
    ("? $x is false", "not $x"),
    ("? $x is not true", "not $x"),
    ("? $x is closed/shut", "not $x.open"),
    ("? $x is unlocked", "not $x.locked"),
    ("? $x is off", "not $x.on"),
    ("? $x is open", "$x.open"),
    ("? $x is locked", "$x.locked"),
    ("? $x is on/lit", "$x.on"),
    ("? $x is worn", "$x.worn"),
    ("? $x is not open", "not $x.open"),
    ("? $x is not locked", "not $x.locked"),
    ("is a/an $x", "is $x"),
    ("&&/&", "and"),
    ("||/|", "or"),
    ("!", "not"),
    ("===", "=="),
    ("? then/: $rest end/endif", "{ $rest }"),
    ("? then/: $rest $", "{ $rest }"),
    ("? =", "=="),
    ("^ $x == $y $", "$x = $y"),
    ("^ $x ++ $", "$x += 1"),
    ("^ set >> $x =", ""),
    ("^ print/echo", "say"),
    ("^ give $x to player", "give $x"),
    ("^ give $x to $y", "move $x to $y"),
    (", >> statement", ";"),
];
