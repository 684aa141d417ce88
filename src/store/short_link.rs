//! Resolving short links.
