use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

/// The steps into which a speed of 1 is divided. Thirds, 64ths and four decimals are all exact.
pub(crate) const SPEED_ONE: u32 = 360_000;
/// A tick at the least speed moves a playhead by one subtick, so no remainder is ever rounded away.
pub(crate) const SUBTICKS_PER_MS: i64 = Ticks::PER_MS as i64 * SPEED_ONE as i64;

/// A length of time in whole ticks, 3,600 to the millisecond, so that 1/60, 1/120 and 1/144 s are exact.
///
/// It converts from a [`Duration`], or from seconds as `f32` or `f64`, to the nearest tick. A negative, NaN or
/// infinite number of seconds is no time at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Millis", into = "Millis"))]
pub struct Ticks(u64);

impl Ticks {
    /// Ticks in a millisecond.
    pub const PER_MS: u64 = 3_600;
    /// No time.
    pub const ZERO: Self = Self(0);
    /// The longest time, about 79 years. Anything longer saturates to it.
    pub const MAX: Self = Self(1 << 53);

    /// This many ticks.
    #[inline]
    pub const fn new(ticks: u64) -> Self {
        if ticks < Self::MAX.0 { Self(ticks) } else { Self::MAX }
    }

    /// This many milliseconds.
    #[inline]
    pub const fn from_ms(ms: u64) -> Self {
        Self::new(ms.saturating_mul(Self::PER_MS))
    }

    /// This many milliseconds, to the nearest tick.
    #[inline]
    pub fn from_ms_f64(ms: f64) -> Self {
        Self::nearest(ms * Self::PER_MS as f64)
    }

    #[inline]
    fn nearest(ticks: f64) -> Self {
        const TOO_LONG: f64 = Ticks::MAX.0 as f64;
        match ticks {
            // A signed cast is much quicker than an unsigned one.
            0.0..TOO_LONG => Self((ticks + 0.5) as i64 as u64),
            TOO_LONG..f64::INFINITY => Self::MAX,
            _ => Self::ZERO,
        }
    }

    /// The number of ticks.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The subticks that pass in this time, at `rate` to the tick.
    #[inline]
    pub(crate) fn at_rate(self, rate: u32) -> u128 {
        u128::from(self.0) * u128::from(rate)
    }

    /// The whole ticks in this many subticks, at speed 1.
    pub(crate) fn within(subticks: u128) -> Self {
        Self::new((subticks / u128::from(SPEED_ONE)).try_into().unwrap_or(u64::MAX))
    }

    /// The least time in which this many subticks pass, at `rate` to the tick.
    #[inline]
    pub(crate) fn to_cover(subticks: u128, rate: u32) -> Self {
        match (u64::try_from(subticks), rate) {
            (Ok(0), _) => Self::ZERO,
            (_, 0) => Self::MAX,
            // Dividing by a constant is several times faster, and nearly everything plays at speed 1.
            (Ok(subticks), SPEED_ONE) => Self::new(subticks.div_ceil(SPEED_ONE.into())),
            _ => Self::new(subticks.div_ceil(rate.into()).try_into().unwrap_or(u64::MAX)),
        }
    }

    /// The time in milliseconds.
    pub fn as_ms(self) -> f64 {
        self.0 as f64 / Self::PER_MS as f64
    }

    /// The time in seconds.
    pub fn as_secs(self) -> f64 {
        self.as_ms() / 1_000.0
    }
}

impl From<f64> for Ticks {
    #[inline]
    fn from(seconds: f64) -> Self {
        Self::nearest(seconds * (Self::PER_MS * 1_000) as f64)
    }
}

impl From<f32> for Ticks {
    #[inline]
    fn from(seconds: f32) -> Self {
        f64::from(seconds).into()
    }
}

impl From<Duration> for Ticks {
    #[inline]
    fn from(duration: Duration) -> Self {
        let fraction = (u64::from(duration.subsec_nanos()) * Self::PER_MS + 500_000) / 1_000_000;
        Self::from_ms(duration.as_secs().saturating_mul(1_000)) + Self(fraction)
    }
}

impl Add for Ticks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }
}

impl AddAssign for Ticks {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at zero.
impl Sub for Ticks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Files hold milliseconds, which people can type and which round back to the same tick.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Millis(f64);

#[cfg(feature = "serde")]
impl From<Millis> for Ticks {
    fn from(ms: Millis) -> Self {
        Self::from_ms_f64(ms.0)
    }
}

#[cfg(feature = "serde")]
impl From<Ticks> for Millis {
    fn from(ticks: Ticks) -> Self {
        Self(ticks.as_ms())
    }
}
