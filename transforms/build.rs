//! Links `irdl-opt` at a fixed address on Linux. Otherwise every start relocates the tables of all ops, which
//! takes as long as the rest of a small run.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |name, wanted| var(name).is_ok_and(|values| values.split(',').any(|value| value == wanted));
    if has("CARGO_CFG_TARGET_OS", "linux")
        && has("CARGO_CFG_TARGET_ENV", "gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
