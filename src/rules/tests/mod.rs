//! Tests that walk the registry, so that no kind can go without them.

pub mod example;
mod examples;
mod malformed;
mod properties;
mod reference;
mod variations;
