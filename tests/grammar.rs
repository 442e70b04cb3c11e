//! The pest grammars on their own: what they accept, what they reject, and the trees that they build.

use pest::iterators::Pair;
use pest::{Parser, RuleType};

mod command {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/command.pest"]
    pub struct Grammar;
}

mod script {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/expression.pest"]
    #[grammar = "grammar/script.pest"]
    pub struct Grammar;
}

mod template {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/expression.pest"]
    #[grammar = "grammar/template.pest"]
    pub struct Grammar;
}

/// A branch is `rule(children)` and a leaf is `rule<text>`. Punctuation is left out.
fn draw<R: RuleType>(pair: Pair<R>) -> Option<String> {
    let rule = format!("{:?}", pair.as_rule());
    if [
        "EOI",
        "close",
        "tag_end",
        "statement_end",
        "block_start",
        "block_end",
        "to",
    ]
    .contains(&rule.as_str())
    {
        return None;
    }
    let children: Vec<_> = pair.clone().into_inner().filter_map(draw).collect();
    Some(match &children[..] {
        [] => format!("{rule}<{}>", pair.as_str()),
        [only] if ["expression", "slot_value", "call_or_name"].contains(&rule.as_str()) => {
            only.clone()
        }
        _ => format!("{rule}({})", children.join(" ")),
    })
}

#[track_caller]
fn check<G: Parser<R>, R: RuleType>(rule: R, accepted: &[(&str, &str)], rejected: &[&str]) {
    for (input, tree) in accepted {
        let root = G::parse(rule, input)
            .unwrap_or_else(|error| panic!("{error}"))
            .next()
            .unwrap();
        assert_eq!(
            root.into_inner()
                .filter_map(draw)
                .collect::<Vec<_>>()
                .join(" "),
            *tree,
            "for {input:?}"
        );
    }
    for input in rejected {
        assert!(G::parse(rule, input).is_err(), "{input:?} was accepted");
    }
}

#[test]
fn a_line_is_cut_into_words_numbers_quotes_and_punctuation() {
    let accepted = [
        ("", ""),
        ("  take\tlamp ", "word<take> word<lamp>"),
        (
            "take 3, -4. 2nd",
            "word<take> number<3> comma<,> number<-4> stop<.> word<2nd>",
        ),
        ("say \"a. b\" now", "word<say> quoted<\"a. b\"> word<now>"),
        ("say “open", "word<say> quoted<“open>"),
        (
            "half-eaten iron_key",
            "word<half> word<eaten> word<iron> word<key>",
        ),
        ("knight's 日本。", "word<knight's> word<日本> stop<。>"),
    ];
    check::<command::Grammar, _>(command::Rule::line, &accepted, &[]);
}

#[test]
fn any_character_can_stand_in_a_line() {
    for letter in ('\0'..'\u{3100}').chain(['\u{feff}', '😀', char::MAX]) {
        assert!(
            command::Grammar::parse(command::Rule::line, &format!("{letter} a{letter}1{letter}"))
                .is_ok(),
            "{letter:?}"
        );
    }
}

#[test]
fn a_chain_is_sentences_with_an_optional_addressee() {
    let accepted = [
        ("..", ""),
        ("ww&w", "sentence(body<ww&w>)"),
        (".ww..w.", "sentence(body<ww>) sentence(body<w>)"),
        ("ww:w9", "sentence(addressee<ww> body<w9>)"),
        ("w:", "sentence(addressee<w>)"),
    ];
    check::<command::Grammar, _>(command::Rule::chain, &accepted, &[]);
}

#[test]
fn a_phrase_is_a_list_with_a_source_and_exceptions() {
    let accepted = [
        ("ww", "list(item(name<ww>))"),
        ("w9", "list(item(name<w9>))"),
        ("9w&&q", "list(item(quantity<9> name<w>) item(name<q>))"),
        (
            "*<w-w",
            "list(item(all<*>)) source(name<w>) exceptions(list(item(name<w>)))",
        ),
        (
            "*-w<w",
            "list(item(all<*>)) exceptions(list(item(name<w>))) source(name<w>)",
        ),
    ];
    check::<command::Grammar, _>(
        command::Rule::phrase,
        &accepted,
        &["", "&w", "-w", "*-", "w<", "w<w<w", "w*", "w.w"],
    );
}

#[test]
fn a_condition_is_a_flat_run_of_operands_and_operators() {
    let accepted = [
        (
            "1+2 * -x",
            "expression(integer<1> operator<+> integer<2> operator<*> negate<-> name<x>)",
        ),
        (
            "not a\n or (b)",
            "expression(not<not> name<a> operator<or> name<b>)",
        ),
        ("a not in b", "expression(name<a> operator<not in> name<b>)"),
        (
            "f(a, 1).b",
            "expression(call_or_name(name<f> arguments(name<a> integer<1>)) property(identifier<b>))",
        ),
        (
            "@m(1) # why",
            "message(identifier<m> arguments(integer<1>))",
        ),
        ("notes", "name<notes>"),
        ("2nd_café", "name<2nd_café>"),
        (r#""a \" {x == "}"}""#, r#"string<"a \" {x == "}"}">"#),
    ];
    let rejected = [
        "", "a b", "a = b", "a && b", "!a", "(a", "a)", "a +", "if", "a.", "\"a", "f(a,,)",
        "a order",
    ];
    check::<script::Grammar, _>(script::Rule::condition, &accepted, &rejected);
}

#[test]
fn each_statement_has_its_tree() {
    let accepted = [
        ("say 'a'", "say(string<'a'>)"),
        ("refuse @m", "refuse(message(identifier<m>))"),
        (
            "show p; run s\nask q",
            "show(identifier<p>) run(identifier<s>) ask(identifier<q>)",
        ),
        ("let x = 1", "binding(name<x> integer<1>)"),
        (
            "a.b -= 1",
            "assignment(target(name<a> property(identifier<b>)) assign<-=> integer<1>)",
        ),
        (
            "move 2 a from b to c",
            "move_to(goods(integer<2> name<a>) source(name<b>) name<c>)",
        ),
        (
            "give a; remove 2 a",
            "give(goods(name<a>)) remove(goods(integer<2> name<a>))",
        ),
        (
            "try put_in a b",
            "attempt(identifier<put_in> name<a> name<b>)",
        ),
        ("win", "ending(outcome<win>)"),
        (
            "lose 'a' as b",
            "ending(outcome<lose> string<'a'> identifier<b>)",
        ),
        ("win as b", "ending(outcome<win> identifier<b>)"),
        ("describe()", "procedure(name<describe> arguments<()>)"),
    ];
    let rejected = [
        "say",
        "say 'a' 'b'",
        "move a",
        "let = 1",
        "x == 1",
        "x",
        "run a b",
        "win 'a' as",
        "x += ",
    ];
    check::<script::Grammar, _>(script::Rule::script, &accepted, &rejected);
}

#[test]
fn blocks_nest_and_comments_are_skipped() {
    let accepted = [
        (" # only\n;;", ""),
        (
            "if a {} else if b {}\nelse {}",
            "branches(branch(name<a> block<{}>) branch(name<b> block<{}>) block<{}>)",
        ),
        (
            "for x in contents(a) { win # }\n}",
            "each(name<x> call_or_name(name<contents> arguments(name<a>)) block(ending(outcome<win>)))",
        ),
    ];
    let rejected = [
        "if a win",
        "if a {",
        "}",
        "else {}",
        "if a {} else {} else {}",
        "for x in {}",
        "while a {}",
    ];
    check::<script::Grammar, _>(script::Rule::script, &accepted, &rejected);
}

#[test]
fn statement_words_can_be_names() {
    let accepted = [
        (
            "give = 1",
            "assignment(target(name<give>) assign<=> integer<1>)",
        ),
        (
            "window = 1",
            "assignment(target(name<window>) assign<=> integer<1>)",
        ),
    ];
    check::<script::Grammar, _>(script::Rule::script, &accepted, &["if = 1", "to = 1"]);
}

#[test]
fn a_template_is_prose_and_tags() {
    let accepted = [
        ("", ""),
        ("a {{b}}", "prose<a > brace<{{> prose<b> brace<}}>"),
        ("{ x }{break}", "name<x> break_tag<break>"),
        (
            "{The x}{a y}",
            "naming(article<The> name<x>) naming(article<a> name<y>)",
        ),
        (
            "{a}{a + 1}{ending}",
            "name<a> expression(name<a> operator<+> integer<1>) name<ending>",
        ),
        (
            "{if a}1{else if b}{else}{end}",
            "if_tag(name<a>) prose<1> else_if_tag(name<b>) else_tag<else> end_tag<end>",
        ),
    ];
    check::<template::Grammar, _>(
        template::Rule::template,
        &accepted,
        &["{", "}", "{}", "{x", "{if}", "{x y}", "{else x}"],
    );
}
