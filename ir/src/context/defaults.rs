//! A cache of the default values of properties.

use std::sync::OnceLock;

use crate::context::{Attribute, Context};

/// The default values that have been made, by the address of the function that makes each.
///
/// This is a cache without locks. Where two addresses fall on one slot, the first keeps it, and the value of
/// the other is made anew each time. That gives the same attribute, since attributes are interned.
pub(crate) struct Defaults(Box<[OnceLock<(usize, Attribute)>; 251]>);

impl Defaults {
    pub fn new() -> Self {
        Self(crate::support::interner::filled_with(OnceLock::new))
    }

    #[inline(never)]
    pub fn get(&self, make: fn(&Context) -> Attribute, cx: &Context) -> Attribute {
        let address = make as usize;
        let slot = &self.0[address % self.0.len()];
        match slot.get() {
            Some(&(maker, value)) if maker == address => value,
            _ => {
                let value = make(cx);
                slot.get_or_init(|| (address, value));
                value
            }
        }
    }
}
