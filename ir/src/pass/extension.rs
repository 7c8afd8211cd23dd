//! Flags of a tool's own, which act around all passes wherever they stand on the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::context::Context;
use crate::pass::PassState;
use crate::rewrite::Rewriter;
use crate::storage::Op;

/// What some flags do during one run of a tool. With `--split-input-file`, it sees each part in turn.
pub trait Extension {
    /// Called once the input is read and verified.
    fn before_passes(&mut self, _root: Op, _rewriter: &mut Rewriter<'_>) {}

    /// Called once all passes have succeeded, before the result is printed.
    fn after_passes(&mut self, _root: Op, _rewriter: &mut Rewriter<'_>, _state: &mut PassState) {}

    /// The files to write once the whole run has succeeded. Each is replaced in one step, as the output is.
    fn files(&mut self, _cx: &Context) -> Vec<(PathBuf, String)> {
        Vec::new()
    }
}

/// The flags of an [`Extension`], for [`PassRegistry::add_extension`](crate::PassRegistry::add_extension).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExtensionDefinition {
    /// The flags.
    pub flags: &'static [ExtensionFlag],
    /// Called only if one of the flags is given, with the value of each that is. That of a switch is empty.
    pub create: fn(Vec<Option<OsString>>) -> Box<dyn Extension>,
}

impl ExtensionDefinition {
    /// An extension with these fields.
    pub const fn new(
        flags: &'static [ExtensionFlag],
        create: fn(Vec<Option<OsString>>) -> Box<dyn Extension>,
    ) -> Self {
        Self { flags, create }
    }
}

/// `--name`, or `--name=VALUE`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExtensionFlag {
    /// The name, without dashes before it.
    pub name: &'static str,
    /// What `--help` calls the value, unless the flag is a switch.
    pub value_name: Option<&'static str>,
    /// What `--help` says.
    pub help: &'static str,
}

impl ExtensionFlag {
    /// `--name`.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, value_name: None, help }
    }

    /// `--name=VALUE`.
    pub const fn with_value(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { name, value_name: Some(value_name), help }
    }
}
