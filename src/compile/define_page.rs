//! Compiles the keys of `[world]` that `advent export` writes into a page: `language` and `theme`.

use super::resolve;
use crate::diagnostic::{Problem, Report};
use crate::source::{self, Header, Text};
use crate::world::Language;
use crate::world::theme::{Chosen, Font, Rgb, Scheme, Theme};

pub const FONTS: [(&str, Font); 5] = [
    ("serif", Font::Serif),
    ("sans", Font::Sans),
    ("mono", Font::Mono),
    ("rounded", Font::Rounded),
    ("typewriter", Font::Typewriter),
];

pub fn language(header: &Header, report: &mut Report) -> Language {
    let Some(text) = &header.language else {
        return Language::default();
    };
    Language::parse(text).unwrap_or_else(|| {
        let hint = match Language::parse(&text.trim().replace(['_', ' '], "-")) {
            Some(meant) => format!("did you mean `{}`?", meant.tag),
            None => "write its BCP 47 code, such as `en`, `de`, `pt-BR` or `zh-Hant`".into(),
        };
        let problem = Problem::NotA(text.value.clone(), "a language tag");
        report.add(problem.at(text.span).hint(hint));
        Language::default()
    })
}

pub fn theme(header: &Header, report: &mut Report) -> Theme {
    let Some(written) = &header.theme else {
        return Theme::default();
    };
    let font = written.font.as_ref();
    let theme = Theme {
        font: font.and_then(|font| resolve::one_of(font, "font", &FONTS, report)),
        light: scheme(&written.light, report),
        dark: scheme(&written.dark, report),
    };
    // The colours of boards and of the browser's own controls go by the scheme, so they would not show on such paper.
    if let Some(paper) = theme.light.paper.filter(|paper| !paper.colour.is_light()) {
        report_misplaced_paper(paper, "a light colour", "dark", report);
    }
    if let Some(paper) = theme.dark.paper.filter(|paper| paper.colour.is_light()) {
        report_misplaced_paper(paper, "a dark colour", "light", report);
    }
    theme
}

fn report_misplaced_paper(paper: Chosen, needed: &'static str, other: &str, report: &mut Report) {
    let hint = format!("for a {other} page, put these colours under `{other}`");
    let problem = Problem::NotA(paper.colour.to_string(), needed);
    report.add(problem.at(paper.span).hint(hint));
}

fn scheme(written: &source::Scheme, report: &mut Report) -> Scheme {
    Scheme {
        paper: colour(&written.paper, report),
        ink: colour(&written.ink, report),
        accent: colour(&written.accent, report),
    }
}

fn colour(written: &Option<Text>, report: &mut Report) -> Option<Chosen> {
    let text = written.as_ref()?;
    let span = text.span;
    let colour = Rgb::parse(text);
    if colour.is_none() {
        let hint = match Rgb::parse(&format!("#{}", text.value)) {
            Some(_) => format!("did you mean `#{}`?", text.value),
            None => "write `#` and three or six hexadecimal digits, such as `#1d6b2c`".into(),
        };
        let problem = Problem::NotA(text.value.clone(), "a colour");
        report.add(problem.at(span).hint(hint));
    }
    colour.map(|colour| Chosen { colour, span })
}
