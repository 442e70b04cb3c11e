//! A world's theme as CSS, which sets the variables of `web/page/theme.css`. None of the world's own text goes into it.

use crate::world::theme::{Font, LEAST_CONTRAST, Palette, Rgb, Scheme, Theme};

/// The rule that follows the page's own styles. It is empty for a world with no theme.
pub fn rule(theme: &Theme) -> String {
    let mut declarations = Vec::new();
    if let Some(font) = theme.font {
        declarations.push(format!("--typeface:{}", families(font)));
    }
    if has_colours(&theme.light) || has_colours(&theme.dark) {
        let light = variables(&theme.light_palette());
        let dark = variables(&theme.dark_palette());
        for ((name, light), (_, dark)) in light.into_iter().zip(dark) {
            declarations.push(format!("--{name}:light-dark({light},{dark})"));
        }
    }
    // An author who gives one paper expects players to see it. A player's own choice in Options still comes first.
    match (theme.light.paper, theme.dark.paper) {
        (Some(_), None) => declarations.push("color-scheme:light".into()),
        (None, Some(_)) => declarations.push("color-scheme:dark".into()),
        _ => {}
    }
    if declarations.is_empty() {
        return String::new();
    }
    format!(":root{{{}}}\n", declarations.join(";"))
}

fn has_colours(scheme: &Scheme) -> bool {
    scheme.paper.or(scheme.ink).or(scheme.accent).is_some()
}

/// Only fonts that a system may have, because a page fetches nothing.
fn families(font: Font) -> &'static str {
    match font {
        Font::Serif => "var(--serif)",
        Font::Sans => "var(--sans)",
        Font::Mono => "var(--mono)",
        Font::Rounded => {
            r#"ui-rounded,"Hiragino Maru Gothic ProN",Quicksand,Comfortaa,"Arial Rounded MT Bold",var(--sans)"#
        }
        Font::Typewriter => {
            r#""American Typewriter","Courier Prime","Nimbus Mono PS","Courier New",var(--mono)"#
        }
    }
}

/// Panels and faint text are mixtures of the paper and the ink, mixed only as far as leaves all text legible.
fn variables(palette: &Palette) -> [(&'static str, Rgb); 6] {
    let Palette { paper, ink, accent } = *palette;
    let are_legible = |one: Rgb, other: Rgb| one.contrast(other) >= LEAST_CONTRAST;
    let panel = mix(paper, ink, 5, |panel| {
        are_legible(ink, panel) && are_legible(accent, panel)
    });
    let faint = mix(ink, paper, 30, |faint| {
        are_legible(faint, paper) && are_legible(faint, panel)
    });
    [
        ("paper", paper),
        ("panel", panel),
        ("ink", ink),
        ("faint", faint),
        ("rule", paper.towards(ink, 20)),
        ("accent", accent),
    ]
}

/// The colour furthest from `from` towards `to`, up to `most_percent` of the way, that `suits`.
fn mix(from: Rgb, to: Rgb, most_percent: u8, suits: impl Fn(Rgb) -> bool) -> Rgb {
    (1..=most_percent)
        .rev()
        .map(|percent| from.towards(to, percent))
        .find(|colour| suits(*colour))
        .unwrap_or(from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Span;
    use crate::world::theme::Chosen;

    #[test]
    fn the_stock_colours_are_those_of_the_page() {
        let styles = include_str!("../../web/page/theme.css");
        let stock = Theme::default();
        let (light, dark) = (stock.light_palette(), stock.dark_palette());
        for declaration in [
            format!("--paper: light-dark({}, {})", light.paper, dark.paper),
            format!("--ink: light-dark({}, {})", light.ink, dark.ink),
            format!("--accent: light-dark({}, {})", light.accent, dark.accent),
        ] {
            assert!(styles.contains(&declaration), "{declaration}");
        }
    }

    #[test]
    fn all_text_is_legible_on_any_paper() {
        for number in 0..0x1000 {
            let colour = Rgb::parse(&format!("#{number:03x}")).unwrap();
            let span = Span::STAND_IN;
            let mut theme = Theme::default();
            theme.light.paper = Some(Chosen { colour, span });
            let [paper, panel, ink, faint, _, accent] =
                variables(&theme.light_palette()).map(|(_, colour)| colour);
            for text in [ink, faint, accent] {
                let contrast = text.contrast(paper).min(text.contrast(panel));
                assert!(contrast >= LEAST_CONTRAST, "{text} on {paper} or {panel}");
            }
        }
    }
}
