//! The Rust blocks of `docs/tutorial.md`, in their order.

include!(concat!(env!("OUT_DIR"), "/main.rs"));
