//! Passes, their options and pipelines.

mod manager;
mod options;
