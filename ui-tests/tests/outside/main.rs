//! Exercises the sample dialect as another crate would.

mod parameters;
