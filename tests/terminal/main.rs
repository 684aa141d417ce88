//! The program as a person meets it: in a terminal, with keys, a mouse and mishaps.

#![cfg(unix)]

mod desk;
mod editing;
mod images;
mod input;
mod leaving;
mod pixels;
mod playing;
mod pty;
mod saving;
