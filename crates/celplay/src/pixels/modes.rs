//! The colour that each blend mode gives. These are the W3C compositing formulas, rounded as Aseprite 1.3.18 rounds.

use super::blend::{Lanes, RUN, quotient, scale};
use std::array::from_fn;

/// The red, green and blue of a run of pixels.
type Colours = [Lanes; 3];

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

    pub(super) fn mix(self, under: &Colours, over: &Colours) -> Colours {
        let both = (under, over);
        match self {
            Self::Normal => *over,
            Self::Multiply => by_channel(both, scale),
            Self::Screen => by_channel(both, screen),
            Self::Overlay => by_channel(both, |under, over| hard_light(over, under)),
            Self::Darken => by_channel(both, u16::min),
            Self::Lighten => by_channel(both, u16::max),
            Self::ColorDodge => by_channel(both, |under, over| divide(under, 255 - over)),
            Self::ColorBurn => by_channel(both, |under, over| 255 - divide(255 - under, over)),
            Self::HardLight => by_channel(both, hard_light),
            Self::SoftLight => by_channel(both, soft_light),
            Self::Difference => by_channel(both, u16::abs_diff),
            Self::Exclusion => by_channel(both, |under, over| under + over - 2 * scale(under, over)),
            Self::Hue => by_colour(both, |under, over| over.with_saturation_of(under).with_luminosity_of(under)),
            Self::Saturation => by_colour(both, |under, over| under.with_saturation_of(over).with_luminosity_of(under)),
            Self::Color => by_colour(both, |under, over| over.with_luminosity_of(under)),
            Self::Luminosity => by_colour(both, Colour::with_luminosity_of),
            Self::Addition => by_channel(both, |under, over| (under + over).min(255)),
            Self::Subtract => by_channel(both, u16::saturating_sub),
            Self::Divide => by_channel(both, divide),
        }
    }
}

#[inline]
fn by_channel((under, over): (&Colours, &Colours), mix: impl Fn(u16, u16) -> u16) -> Colours {
    let mut mixed = *over;
    for (over, &under) in mixed.as_flattened_mut().iter_mut().zip(under.as_flattened()) {
        *over = mix(under, *over);
    }
    mixed
}

#[inline]
fn by_colour((under, over): (&Colours, &Colours), mix: impl Fn(Colour, Colour) -> [u8; 3]) -> Colours {
    let mut mixed = [[0; RUN]; 3];
    for lane in 0..RUN {
        let [under, over] = [under, over].map(|colours| Colour(from_fn(|channel| share(colours[channel][lane]))));
        for (lanes, channel) in mixed.iter_mut().zip(mix(under, over)) {
            lanes[lane] = channel.into();
        }
    }
    mixed
}

/// A channel from 0 to 1. A table is quicker than dividing, and multiplying by 1/255 would change the last bit.
#[inline]
fn share(channel: u16) -> f64 {
    static SHARES: [f64; 256] = {
        let (mut shares, mut channel) = ([0.0; 256], 0);
        while channel < shares.len() {
            shares[channel] = channel as f64 / 255.0;
            channel += 1;
        }
        shares
    };
    SHARES[usize::from(channel as u8)]
}

#[inline]
fn screen(under: u16, over: u16) -> u16 {
    under + over - scale(under, over)
}

#[inline]
fn hard_light(under: u16, over: u16) -> u16 {
    if over < 128 { scale(under, 2 * over) } else { screen(under, 2 * over - 255) }
}

#[inline]
fn divide(top: u16, bottom: u16) -> u16 {
    let bottom = bottom.max(1);
    quotient(top.min(bottom) * 255 + bottom / 2, bottom)
}

#[inline]
fn soft_light(under: u16, over: u16) -> u16 {
    let (under, over) = (share(under), share(over));
    let lifted = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let darker = under - (1.0 - 2.0 * over) * under * (1.0 - under);
    let lighter = under + (2.0 * over - 1.0) * (lifted - under);
    (std::hint::select_unpredictable(over <= 0.5, darker, lighter) * 255.0 + 0.5) as u16
}

/// Red, green and blue from 0 to 1. The order of operations below decides the last bit, so keep it.
#[derive(Clone, Copy)]
struct Colour([f64; 3]);

impl Colour {
    #[inline]
    fn luminosity(self) -> f64 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }

    #[inline]
    fn extremes(self) -> (f64, f64) {
        let [r, g, b] = self.0;
        // No channel is NaN, and `f64::min` would spend time on that case.
        let (least, most) = (|a: f64, b: f64| if a < b { a } else { b }, |a: f64, b: f64| if a > b { a } else { b });
        (least(least(r, g), b), most(most(r, g), b))
    }

    #[inline]
    fn with_saturation_of(self, other: Self) -> Self {
        let ((low, high), (other_low, other_high)) = (self.extremes(), other.extremes());
        Self(
            self.0.map(
                |channel| if high > low { (channel - low) * (other_high - other_low) / (high - low) } else { 0.0 },
            ),
        )
    }

    #[inline]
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
