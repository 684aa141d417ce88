//! The program as a person meets it: in a terminal, with keys, a mouse and mishaps.

#![cfg(unix)]

mod desk;
mod input;
mod leaving;
mod playing;
mod pty;
mod saving;
