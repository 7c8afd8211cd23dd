//! Finds at compile time what is written but not listed: a hook, or a member of a dialect.
//!
//! A macro sees only its own item, so both questions are put to the compiler's lookup of names.
//!
//! - `MyOp::verify` is the op's own function if it has one, and otherwise the constant of [`NoHooks`]. A function has the
//!   size 0, and that constant does not. Generated code asks in a module of its own, where no other trait is in scope.
//! - `DialectNamed::<KEY>.dialect_in_scope()` is the method of a trait that `#[irdl_dialect]` declares, if that is in
//!   scope. Otherwise the compiler borrows the receiver and finds [`NoDialect`]. An op whose dialect is out of its sight
//!   is checked when it is first built.

use super::checks::contains;

#[allow(non_upper_case_globals, reason = "they stand in for functions")]
pub trait NoHooks {
    const canonicalize: u8 = 0;
    const fold: u8 = 0;
    const infer_result_types: u8 = 0;
    const materialize_constant: u8 = 0;
    const name_arguments: u8 = 0;
    const name_results: u8 = 0;
    const parse: u8 = 0;
    const verify: u8 = 0;
    const verify_regions: u8 = 0;
}

impl<T> NoHooks for T {}

/// Carries a type into a module that could not name it, since it may be declared in a function.
pub trait Carrier {
    type Carried;
}

/// The complaint of the first hook whose size shows that it is a function.
pub const fn first_defined(hooks: &[(usize, &'static str)]) -> Option<&'static str> {
    let mut index = 0;
    while index < hooks.len() {
        if hooks[index].0 == 0 {
            return Some(hooks[index].1);
        }
        index += 1;
    }
    None
}

/// The dialect whose name has this [`key`](super::listing::key).
pub struct DialectNamed<const KEY: u64>;

/// The names of what a dialect lists: for each of its three lists, those of each entry.
pub trait Members {
    const LISTS: Option<[&'static [&'static [&'static str]]; 3]>;
}

impl Members for () {
    const LISTS: Option<[&'static [&'static [&'static str]]; 3]> = None;
}

pub trait NoDialect: Sized {
    fn dialect_in_scope(self) {}
}

impl<const KEY: u64> NoDialect for &DialectNamed<KEY> {}

/// Whether the dialect is known, and one of the `names` is not in its list at this position.
pub const fn is_left_out<Dialect: Members>(_: fn() -> Dialect, list: usize, names: &[&str]) -> bool {
    let Some(lists) = Dialect::LISTS else { return false };
    let entries = lists[list];
    let mut index = 0;
    while index < names.len() {
        let mut entry = 0;
        while entry < entries.len() && !contains(entries[entry], names[index]) {
            entry += 1;
        }
        if entry == entries.len() {
            return true;
        }
        index += 1;
    }
    false
}
