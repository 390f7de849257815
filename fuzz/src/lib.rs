//! Projects in memory, for trying every file that plankeep reads. See `docs/architecture.md`.

mod scenes;
mod world;

pub use scenes::{Subject, subjects};
pub use world::World;
