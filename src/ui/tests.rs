//! Before, keys, after: the whole interface, with no terminal.
