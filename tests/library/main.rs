//! The `celplay` library, on real files.

mod art;
mod atlas;
mod conformance;
mod contract;
mod damage;
mod diff;
mod exports;
mod formats;
mod keys;
mod limits;
mod names;
mod native;
mod parts;
mod reload;
mod support;
