//! The colour that each blend mode gives. These are the W3C compositing formulas, rounded as Aseprite 1.3.18 rounds.

use super::blend::scale;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum BlendMode {
    #[default]
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

/// In the order of their numbers in native files, with their names in exports.
const MODES: [(BlendMode, &str); 19] = [
    (BlendMode::Normal, "normal"),
    (BlendMode::Multiply, "multiply"),
    (BlendMode::Screen, "screen"),
    (BlendMode::Overlay, "overlay"),
    (BlendMode::Darken, "darken"),
    (BlendMode::Lighten, "lighten"),
    (BlendMode::ColorDodge, "color_dodge"),
    (BlendMode::ColorBurn, "color_burn"),
    (BlendMode::HardLight, "hard_light"),
    (BlendMode::SoftLight, "soft_light"),
    (BlendMode::Difference, "difference"),
    (BlendMode::Exclusion, "exclusion"),
    (BlendMode::Hue, "hsl_hue"),
    (BlendMode::Saturation, "hsl_saturation"),
    (BlendMode::Color, "hsl_color"),
    (BlendMode::Luminosity, "hsl_luminosity"),
    (BlendMode::Addition, "addition"),
    (BlendMode::Subtract, "subtract"),
    (BlendMode::Divide, "divide"),
];

impl BlendMode {
    pub fn from_number(number: u16) -> Self {
        MODES.get(usize::from(number)).map_or(Self::Normal, |&(mode, _)| mode)
    }

    pub fn from_name(name: &str) -> Self {
        MODES.iter().find(|&&(_, known)| known == name).map_or(Self::Normal, |&(mode, _)| mode)
    }

    pub(super) fn mix(self, under: [u8; 3], over: [u8; 3]) -> [u8; 3] {
        let each = |mix: fn(i32, i32) -> i32| std::array::from_fn(|c| mix(under[c].into(), over[c].into()) as u8);
        let (below, above) = (|| Colour::from(under), || Colour::from(over));
        match self {
            Self::Normal => over,
            Self::Multiply => each(scale),
            Self::Screen => each(screen),
            Self::Overlay => each(|under, over| hard_light(over, under)),
            Self::Darken => each(i32::min),
            Self::Lighten => each(i32::max),
            Self::ColorDodge => each(|under, over| divide(under, 255 - over)),
            Self::ColorBurn => each(|under, over| 255 - divide(255 - under, over)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(|under, over| (under - over).abs()),
            Self::Exclusion => each(|under, over| under + over - 2 * scale(under, over)),
            Self::Hue => above().with_saturation_of(below()).with_luminosity_of(below()),
            Self::Saturation => below().with_saturation_of(above()).with_luminosity_of(below()),
            Self::Color => above().with_luminosity_of(below()),
            Self::Luminosity => below().with_luminosity_of(above()),
            Self::Addition => each(|under, over| (under + over).min(255)),
            Self::Subtract => each(|under, over| (under - over).max(0)),
            Self::Divide => each(divide),
        }
    }
}

fn screen(under: i32, over: i32) -> i32 {
    under + over - scale(under, over)
}

fn hard_light(under: i32, over: i32) -> i32 {
    if over < 128 { scale(under, 2 * over) } else { screen(under, 2 * over - 255) }
}

fn divide(top: i32, bottom: i32) -> i32 {
    match top {
        0 => 0,
        _ if top >= bottom => 255,
        _ => (top * 255 + bottom / 2) / bottom,
    }
}

fn soft_light(under: i32, over: i32) -> i32 {
    let (under, over) = (f64::from(under) / 255.0, f64::from(over) / 255.0);
    let mixed = if over <= 0.5 {
        under - (1.0 - 2.0 * over) * under * (1.0 - under)
    } else {
        let lifted = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
        under + (2.0 * over - 1.0) * (lifted - under)
    };
    (mixed * 255.0 + 0.5) as i32
}

/// Red, green and blue from 0 to 1. The order of operations below decides the last bit, so keep it.
#[derive(Clone, Copy)]
struct Colour([f64; 3]);

impl From<[u8; 3]> for Colour {
    fn from(channels: [u8; 3]) -> Self {
        Self(channels.map(|channel| f64::from(channel) / 255.0))
    }
}

impl Colour {
    fn luminosity(self) -> f64 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }

    fn extremes(self) -> (f64, f64) {
        let [r, g, b] = self.0;
        (r.min(g).min(b), r.max(g).max(b))
    }

    fn with_saturation_of(self, other: Self) -> Self {
        let ((low, high), (other_low, other_high)) = (self.extremes(), other.extremes());
        Self(
            self.0.map(
                |channel| if high > low { (channel - low) * (other_high - other_low) / (high - low) } else { 0.0 },
            ),
        )
    }

    fn with_luminosity_of(self, other: Self) -> [u8; 3] {
        let lift = other.luminosity() - self.luminosity();
        let lifted = Self(self.0.map(|channel| channel + lift));
        let (grey, (low, high)) = (lifted.luminosity(), lifted.extremes());
        lifted.0.map(|mut channel| {
            if low < 0.0 {
                channel = grey + (channel - grey) * grey / (grey - low);
            }
            if high > 1.0 {
                channel = grey + (channel - grey) * (1.0 - grey) / (high - grey);
            }
            (255.0 * channel) as u8
        })
    }
}
