//! Colours, and their contrast as the Web Content Accessibility Guidelines (WCAG) define it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    const BLACK: Rgb = Rgb([0; 3]);
    const WHITE: Rgb = Rgb([255; 3]);

    /// Reads `#rgb` or `#rrggbb`.
    pub fn parse(text: &str) -> Option<Rgb> {
        let digits = text.strip_prefix('#')?.chars();
        let digits: Option<Vec<u8>> = digits
            .map(|digit| digit.to_digit(16).map(|value| value as u8))
            .collect();
        match digits?[..] {
            [red, green, blue] => Some(Rgb([red, green, blue].map(|digit| digit * 17))),
            [a, b, c, d, e, f] => Some(Rgb([a * 16 + b, c * 16 + d, e * 16 + f])),
            _ => None,
        }
    }

    /// The contrast ratio, from 1 for the same colour to 21 for black and white.
    pub fn contrast(self, other: Rgb) -> f64 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    /// Whether black text shows better on it than white.
    pub fn is_light(self) -> bool {
        self.contrast(Rgb::BLACK) > self.contrast(Rgb::WHITE)
    }

    /// The colour that is `percent` of the way from this one to `other`.
    pub fn towards(self, other: Rgb, percent: u8) -> Rgb {
        Rgb(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * f64::from(percent) / 100.0).round() as u8
        }))
    }

    /// This colour, darkened or lightened until it has that `contrast` with `paper`, or can go no further.
    pub fn legible_on(self, paper: Rgb, contrast: f64) -> Rgb {
        let extreme = if paper.is_light() {
            Rgb::BLACK
        } else {
            Rgb::WHITE
        };
        (0..100)
            .map(|percent| self.towards(extreme, percent))
            .find(|colour| colour.contrast(paper) >= contrast)
            .unwrap_or(extreme)
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| {
            let share = f64::from(channel) / 255.0;
            if share <= 0.04045 {
                share / 12.92
            } else {
                ((share + 0.055) / 1.055).powf(2.4)
            }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
