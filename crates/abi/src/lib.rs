//! What generated code and the runtime agree on: object layouts, the worker's context and the image.

#![forbid(unsafe_code)]

mod context;
mod image;
pub mod kernel;
pub mod object;
mod observation;

pub use context::*;
pub use image::*;
pub use observation::Observation;
