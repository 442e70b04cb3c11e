//! The look of an exported page: what `[world.theme]` sets, and the colours that follow from it.

mod rgb;

pub use rgb::Rgb;

use crate::diagnostic::Span;

/// The least contrast that WCAG allows for ordinary text.
pub const LEAST_CONTRAST: f64 = 4.5;
/// The contrast of the colours that the author leaves to us. It has room for the shading of panels.
const AMPLE_CONTRAST: f64 = 6.0;

#[derive(Debug, Default)]
pub struct Theme {
    pub font: Option<Font>,
    pub light: Scheme,
    pub dark: Scheme,
}

#[derive(Clone, Copy, Debug)]
pub enum Font {
    Serif,
    Sans,
    Mono,
    Rounded,
    Typewriter,
}

/// The colours that the author has set for a light or a dark page.
#[derive(Debug, Default)]
pub struct Scheme {
    pub paper: Option<Chosen>,
    pub ink: Option<Chosen>,
    pub accent: Option<Chosen>,
}

#[derive(Clone, Copy, Debug)]
pub struct Chosen {
    pub colour: Rgb,
    pub span: Span,
}

/// A scheme with its gaps filled.
pub struct Palette {
    pub paper: Rgb,
    pub ink: Rgb,
    pub accent: Rgb,
}

const STOCK_LIGHT: Palette = Palette {
    paper: Rgb([0xfa, 0xf6, 0xee]),
    ink: Rgb([0x26, 0x22, 0x1c]),
    accent: Rgb([0x8a, 0x34, 0x18]),
};
const STOCK_DARK: Palette = Palette {
    paper: Rgb([0x1b, 0x1a, 0x18]),
    ink: Rgb([0xe6, 0xdf, 0xd1]),
    accent: Rgb([0xe8, 0xac, 0x74]),
};

impl Theme {
    pub fn light_palette(&self) -> Palette {
        self.light.completed(&self.dark, &STOCK_LIGHT)
    }

    pub fn dark_palette(&self) -> Palette {
        self.dark.completed(&self.light, &STOCK_DARK)
    }
}

impl Scheme {
    /// The author's colours are kept as they are. The rest are the stock ones, or the `other` scheme's accent, made legible.
    fn completed(&self, other: &Scheme, stock: &Palette) -> Palette {
        let colour = |chosen: Option<Chosen>| chosen.map(|chosen| chosen.colour);
        let paper = colour(self.paper).unwrap_or(stock.paper);
        let accent = colour(other.accent).unwrap_or(stock.accent);
        Palette {
            paper,
            ink: colour(self.ink).unwrap_or(stock.ink.legible_on(paper, AMPLE_CONTRAST)),
            accent: colour(self.accent).unwrap_or(accent.legible_on(paper, AMPLE_CONTRAST)),
        }
    }
}
