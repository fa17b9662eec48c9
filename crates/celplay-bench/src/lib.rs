//! What the benchmark programs share.

#![allow(missing_docs, reason = "only this package's own programs use it")]

pub mod inputs;
pub mod measure;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
