//! The core of irdl.

mod list;

pub use list::List;
