//! What is worked out from plans and code: validation, consolidation, anchors, recall and blast radius.

pub mod memory;
pub mod radius;
pub mod recall;
pub mod rules;
