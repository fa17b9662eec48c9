//! The `celplay` library, on real files.

mod art;
mod atlas;
mod conformance;
mod contract;
mod damage;
mod diff;
mod exports;
mod formats;
mod images;
mod keys;
mod layers;
mod limits;
mod maps;
mod names;
mod native;
mod palettes;
mod parts;
mod placement;
mod reload;
mod shape;
mod support;
