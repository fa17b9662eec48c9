//! Turns the list of options into a struct, its methods, its flags and its written form.

use crate::{Error, Limits, Options, Packing};
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, MapAccess};
use std::borrow::Cow;
use std::path::PathBuf;

/// How the program offers an option.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct OptionFlag {
    pub name: &'static str,
    /// The flag without its dashes, and then the name of its value if it has one. Empty if there is no flag.
    pub usage: &'static str,
    pub help: &'static str,
    pub default: fn() -> serde_json::Value,
}

/// The type of an option, which its method sets from a `Given`.
pub(super) trait Setting<Given> {
    fn set(&mut self, given: Given);
}

impl Setting<&str> for Cow<'static, str> {
    fn set(&mut self, name: &str) {
        *self = name.to_owned().into();
    }
}

impl Setting<&str> for Vec<String> {
    fn set(&mut self, pattern: &str) {
        self.push(pattern.into());
    }
}

impl<T, Given: Into<T>> Setting<Given> for Option<T> {
    fn set(&mut self, given: Given) {
        *self = Some(given.into());
    }
}

impl Setting<bool> for bool {
    fn set(&mut self, on: bool) {
        *self = on;
    }
}

impl Setting<Limits> for Limits {
    fn set(&mut self, limits: Limits) {
        *self = limits;
    }
}

/// The type of an option, as people write it in a table.
pub(super) trait Written: DeserializeOwned {
    fn read<'de, A: MapAccess<'de>>(table: &mut A) -> Result<Self, A::Error> {
        table.next_value()
    }
}

impl Written for bool {}
impl Written for Limits {}
impl Written for Cow<'static, str> {}
impl Written for Option<String> {}
impl Written for Option<PathBuf> {}
impl Written for Option<Packing> {}

impl Written for Vec<String> {
    fn read<'de, A: MapAccess<'de>>(table: &mut A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a pattern, or a list of patterns")]
        enum Patterns {
            One(String),
            Many(Vec<String>),
        }
        Ok(match table.next_value()? {
            Patterns::One(pattern) => vec![pattern],
            Patterns::Many(patterns) => patterns,
        })
    }
}

/// Reading one fails, with the names of the options.
pub(super) enum UnknownKey {}

impl<'de> Deserialize<'de> for UnknownKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let known = Options::FLAGS.iter().map(|flag| flag.name);
        Err(de::Error::custom(Error::unknown("option", &String::deserialize(deserializer)?, known)))
    }
}

macro_rules! options {
    ($(#[doc = $help:literal] $name:ident: $type:ty = $default:expr, $method:ident($given:ty), $usage:literal;)*) => {
        /// The choices of an import. In a pattern, `*` stands for any text and `?` for one character.
        ///
        /// ```no_run
        /// # #[cfg(feature = "fs")] {
        /// let hero = celplay::Options::new().pivot("feet").skip_tags("wip *").part("armour").load("hero.aseprite")?;
        /// # }
        /// # Ok::<(), celplay::Error>(())
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        #[must_use]
        pub struct Options {
            $(#[doc = $help] pub $name: $type,)*
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Options {
            #[doc(hidden)]
            pub const FLAGS: &[OptionFlag] = &[$(OptionFlag {
                name: stringify!($name),
                usage: $usage,
                help: $help,
                default: || serde_json::json!(Options::default().$name),
            },)*];

            $(
                #[doc = $help]
                pub fn $method(mut self, $name: $given) -> Self {
                    declare::Setting::set(&mut self.$name, $name);
                    self
                }
            )*
        }

        /// Only what differs from the defaults is written.
        impl serde::Serialize for Options {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let usual = Self::default();
                let mut table = serializer.serialize_struct("Options", 0 $(+ usize::from(self.$name != usual.$name))*)?;
                $(if self.$name != usual.$name {
                    table.serialize_field(stringify!($name), &self.$name)?;
                })*
                table.end()
            }
        }

        impl<'de> serde::Deserialize<'de> for Options {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};

                #[derive(serde::Deserialize)]
                #[serde(field_identifier)]
                #[expect(non_camel_case_types)]
                enum Key { $($name,)* rules, Unknown(declare::UnknownKey) }

                /// Reads a table over the options that it holds, and knows whether that is the table `rules`, in which
                /// stored contracts, packs and settings keep some of them.
                struct Table(Options, bool);

                impl<'de> DeserializeSeed<'de> for Table {
                    type Value = Options;

                    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Options, D::Error> {
                        deserializer.deserialize_struct("Options", &[$(stringify!($name),)*], self)
                    }
                }

                impl<'de> Visitor<'de> for Table {
                    type Value = Options;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("a table of import options")
                    }

                    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Options, A::Error> {
                        while let Some(key) = table.next_key()? {
                            match key {
                                // There the default is spelt out.
                                Key::pivot if self.1 => {
                                    let pivot: String = table.next_value()?;
                                    self.0.pivot = (pivot != Options::new().hitbox).then_some(pivot);
                                }
                                $(Key::$name => self.0.$name = declare::Written::read(&mut table)?,)*
                                Key::Unknown(never) => match never {},
                                Key::rules => self.0 = table.next_value_seed(Table(self.0, true))?,
                            }
                        }
                        Ok(self.0)
                    }
                }

                Table(Self::default(), false).deserialize(deserializer)
            }
        }
    };
}

pub(super) use options;
