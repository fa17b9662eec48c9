//! Values that exports spell in more than one way.

use super::document::Entry;
use crate::{Name, PixelPoint, PixelRect, Size};
use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

/// Most exports have fewer. Room for more would be too large for an allocator's quick path.
const USUAL_ENTRIES: usize = 9;

/// The entries in document order. Equal keys of a Hash export are all kept.
pub(super) struct Frames<'a> {
    pub entries: Vec<Entry<'a>>,
    pub is_hash: bool,
}

impl<'de: 'a, 'a> Deserialize<'de> for Frames<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Frames<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an array or an object of frames")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
                let mut entries = Vec::with_capacity(USUAL_ENTRIES);
                while let Some(entry) = array.next_element()? {
                    entries.push(entry);
                }
                Ok(Frames { entries, is_hash: false })
            }

            fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Self::Value, A::Error> {
                let mut entries = Vec::with_capacity(USUAL_ENTRIES);
                while let Some(filename) = hash.next_key()? {
                    entries.push_mut(hash.next_value::<Entry<'de>>()?).filename = filename;
                }
                Ok(Frames { entries, is_hash: true })
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// A name or user text. A number in its place is read as its text.
#[derive(Default)]
pub(super) struct Text<'a>(Cow<'a, str>);

impl<'de: 'a, 'a> Deserialize<'de> for Text<'a> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Spelling;
        impl<'de> Visitor<'de> for Spelling {
            type Value = Cow<'de, str>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a text")
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
                Ok(text.into())
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(text.to_owned().into())
            }

            fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
                Ok(number.to_string().into())
            }

            fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
                Ok(number.to_string().into())
            }

            fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
                Ok(number.to_string().into())
            }
        }
        deserializer.deserialize_any(Spelling).map(Text)
    }
}

impl Text<'_> {
    /// Empty text is none.
    #[inline]
    pub fn to_name(&self) -> Option<Name> {
        (!self.0.is_empty()).then(|| Name::from(&*self.0))
    }
}

impl std::ops::Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// An entry's own `data`: one text, or from a pack several.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text, or a list of texts")]
pub(super) enum Texts<'a> {
    #[serde(borrow)]
    One(Text<'a>),
    Many(Vec<Text<'a>>),
}

impl Texts<'_> {
    pub fn to_vec(&self) -> Vec<Name> {
        let texts = match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Many(texts) => texts,
        };
        texts.iter().filter_map(Text::to_name).collect()
    }
}

/// A number, or a text that holds one: Aseprite writes `"repeat": "2"`. `null` is 0.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Spelling;
        impl Visitor<'_> for Spelling {
            type Value = Number;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number")
            }

            fn visit_u64<E>(self, number: u64) -> Result<Number, E> {
                Ok(Number(number as f64))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Number, E> {
                Ok(Number(number as f64))
            }

            fn visit_f64<E>(self, number: f64) -> Result<Number, E> {
                Ok(Number(number))
            }

            fn visit_unit<E>(self) -> Result<Number, E> {
                Ok(Number(0.0))
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Number, E> {
                text.trim().parse().map(Number).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
            }
        }
        deserializer.deserialize_any(Spelling)
    }
}

/// The range of a whole number's type, for messages.
pub(super) trait Whole: TryFrom<i64> {
    const RANGE: &str;
}

impl Whole for u16 {
    const RANGE: &str = "a whole number from 0 to the limit of 65535";
}

impl Whole for i16 {
    const RANGE: &str = "a whole number from -32768 to 32767";
}

impl Whole for u32 {
    const RANGE: &str = "a whole number from 0 to 4294967295";
}

impl Whole for i32 {
    const RANGE: &str = "a whole number from -2147483648 to 2147483647";
}

/// A whole number, which a formatter may have written as `3.0`.
#[inline]
pub(super) fn whole<'de, D: Deserializer<'de>, T: Whole>(deserializer: D) -> Result<T, D::Error> {
    struct Digits<T>(PhantomData<T>);
    impl<T: Whole> Visitor<'_> for Digits<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(T::RANGE)
        }

        #[inline]
        fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
            T::try_from(number.try_into().unwrap_or(i64::MAX)).or_else(|_| self.visit_f64(number as f64))
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
            self.visit_f64(number as f64)
        }

        fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
            Number(number).to_whole()
        }
    }
    deserializer.deserialize_i64(Digits(PhantomData))
}

/// Like [`whole`], but it may be written as text too.
pub(super) fn whole_or_text<'de, D: Deserializer<'de>, T: Whole>(deserializer: D) -> Result<T, D::Error> {
    Number::deserialize(deserializer)?.to_whole()
}

impl Number {
    fn to_whole<T: Whole, E: Error>(self) -> Result<T, E> {
        let exact = Some(self.0 as i64).filter(|&whole| whole as f64 == self.0).and_then(|whole| whole.try_into().ok());
        exact.ok_or_else(|| E::custom(format_args!("{} is not {}", self.0, T::RANGE)))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a rectangle with x, y, w and h")]
pub(super) struct JsonRect {
    #[serde(deserialize_with = "whole")]
    x: i32,
    #[serde(deserialize_with = "whole")]
    y: i32,
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

impl JsonRect {
    pub fn at_zero(self) -> Self {
        Self { x: 0, y: 0, ..self }
    }
}

impl From<JsonRect> for PixelRect {
    fn from(JsonRect { x, y, w, h }: JsonRect) -> Self {
        Self { x, y, w, h }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a size with w and h")]
pub(super) struct JsonSize {
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

impl From<JsonSize> for Size {
    fn from(JsonSize { w, h }: JsonSize) -> Self {
        Self { w, h }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point with x and y")]
pub(super) struct JsonPoint {
    #[serde(deserialize_with = "whole")]
    x: i32,
    #[serde(deserialize_with = "whole")]
    y: i32,
}

impl From<JsonPoint> for PixelPoint {
    fn from(JsonPoint { x, y }: JsonPoint) -> Self {
        Self { x, y }
    }
}
