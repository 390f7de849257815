//! Seeded random command sequences against a small model of each format. The validator must accept all that they write.

mod iterative;
mod light;
mod review;
mod world;
