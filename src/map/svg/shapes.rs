//! The SVG elements that a map is made of.

use crate::map::graph::Door;

pub const STYLE: &str = "text{font:12px 'DejaVu Sans Mono',Menlo,Consolas,monospace;fill:#222}
.title,.heading{font-weight:bold}.heading{font-size:16px}.thing{fill:#1b5e85}.note{fill:#5d5d5d;font-style:italic}
rect.box{fill:#fffdf6;stroke:#555}rect.start{fill:#e9f6e3;stroke:#2c7a2c;stroke-width:2.5}rect.dark{fill:#d4d4de}
rect.alignment{fill:#f6eefc;stroke:#7a44a8;stroke-dasharray:2 3}
.way{fill:none;stroke:#555;stroke-width:1.5}.conditional{stroke-dasharray:6 4}.chance{stroke:#7a44a8;stroke-dasharray:2 3}
.door{fill:#fff;stroke:#8a4b16;stroke-width:2}.locked{fill:#8a4b16}";

pub const ARROW: &str = r##"<marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L10 5L0 10z" fill="#555"/></marker>"##;

/// An x and a y, in pixels.
pub type Point = (i64, i64);

pub fn text((x, y): Point, class: &str, words: &str) -> String {
    let escaped = words
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "");
    format!("<text x=\"{x}\" y=\"{y}\" class=\"{class}\">{escaped}</text>\n")
}

pub fn polyline(points: &[Point], class: &str, has_arrow: bool) -> String {
    let points: Vec<String> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    let points = points.join(" ");
    let arrow = if has_arrow {
        " marker-end=\"url(#arrow)\""
    } else {
        ""
    };
    format!("<polyline class=\"{class}\" points=\"{points}\"{arrow}/>\n")
}

/// The mark for a door, centred on a point.
pub fn door((x, y): Point, door: Door) -> String {
    let class = match door {
        Door::Unlocked => "door",
        Door::Locked => "door locked",
    };
    let (left, top) = (x - 5, y - 7);
    format!("<rect class=\"{class}\" x=\"{left}\" y=\"{top}\" width=\"10\" height=\"14\"/>\n")
}

/// The row that says what the marks mean, from `x` rightwards.
pub fn legend((mut x, y): Point) -> String {
    let stroke = |x: i64, class, has_arrow| polyline(&[(x, y), (x + 26, y)], class, has_arrow);
    let swatch = |x: i64, class| {
        let (left, top) = (x + 8, y - 6);
        format!(
            "<rect class=\"box {class}\" x=\"{left}\" y=\"{top}\" width=\"18\" height=\"12\"/>\n"
        )
    };
    let entries: [(&str, &dyn Fn(i64) -> String); 6] = [
        ("start", &|x| swatch(x, "start")),
        ("dark", &|x| swatch(x, "dark")),
        ("one-way", &|x| stroke(x, "way", true)),
        ("conditional", &|x| stroke(x, "way conditional", false)),
        ("door", &|x| door((x + 20, y), Door::Unlocked)),
        ("locked door", &|x| door((x + 20, y), Door::Locked)),
    ];
    let mut legend = String::new();
    for (label, mark) in entries {
        legend += &mark(x);
        legend += &text((x + 32, y + 4), "note", label);
        x += 50 + 8 * label.len() as i64;
    }
    legend
}
