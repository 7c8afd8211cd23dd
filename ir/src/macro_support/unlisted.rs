//! Finds at compile time what is written but not listed: a hook, or a member of a dialect.
//!
//! A macro sees only its own item, so both questions are put to the compiler's lookup of names.
//!
//! - `MyOp::verify` is the op's own function if it has one, and otherwise the constant of [`NoHooks`]. A function has the
//!   size 0, and each of those constants has another power of two as its size. So the size of a tuple of such paths is the
//!   bit set of the hooks that are not defined. Generated code asks in a module of its own, where no other trait is in
//!   scope.
//! - `DialectNamed::<KEY>.dialect_in_scope()` is the method of a trait that `#[irdl_dialect]` declares, if that is in
//!   scope. Otherwise the compiler borrows the receiver and finds [`NoDialect`]. An op whose dialect is out of its sight
//!   is checked when it is first built.

use super::checks::contains;
use super::refusals::refuse;

macro_rules! hooks {
    ($($bit:literal $hook:ident)*) => {
        #[allow(non_upper_case_globals, reason = "they stand in for functions")]
        pub trait NoHooks {
            $(const $hook: [u8; 1 << $bit] = [0; _];)*
        }

        const HOOKS: &[&str] = &[$(stringify!($hook)),*];
    };
}

// The macros have the same list.
hooks! {
    0 verify
    1 verify_regions
    2 fold
    3 infer_result_types
    4 name_results
    5 name_arguments
    6 parse
    7 canonicalize
    8 materialize_constant
}

impl<T> NoHooks for T {}

/// Refuses a function of `owner` among the `Paths`, which name the hooks in the bit set `unlisted`.
#[track_caller]
pub const fn refuse_hooks<Paths>(paths: Paths, unlisted: usize, owner: &str) {
    std::mem::forget(paths);
    let defined = unlisted & !size_of::<Paths>();
    if defined == 0 {
        return;
    }
    let hook = HOOKS[defined.trailing_zeros() as usize];
    let [before, name, after] = match hook.as_bytes() {
        b"canonicalize" => ["the option `canonicalize(", owner, "::canonicalize)`"],
        b"parse" => ["the options `", hook, ", print`"],
        _ => ["the option `", hook, "`"],
    };
    refuse(&[
        "`",
        owner,
        "::",
        hook,
        "` would never run: add ",
        before,
        name,
        after,
        ", or rename the function",
    ]);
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

/// Refuses with the `complaint` if the dialect is known, and one of the `names` is not in its list at this position.
#[track_caller]
pub const fn refuse_left_out<Dialect: Members>(
    _: fn() -> Dialect,
    list: usize,
    mut names: &[&str],
    complaint: &str,
) {
    let Some(lists) = Dialect::LISTS else { return };
    while let [name, rest @ ..] = names {
        let Some(entry) = entry_with(lists[list], name) else { refuse(&[complaint]) };
        // An entry with several names is a family, and has all of its members.
        if entry.len() == names.len() && entry.len() > 1 {
            return;
        }
        names = rest;
    }
}

const fn entry_with<'a>(mut entries: &[&'a [&'a str]], name: &str) -> Option<&'a [&'a str]> {
    while let [entry, rest @ ..] = entries {
        if contains(entry, name) {
            return Some(entry);
        }
        entries = rest;
    }
    None
}
