//! Declares the flags of a tool's extensions, starts those that are asked for, and writes their files.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Command, CommandFactory, value_parser};

use super::flags::Flags;
use super::output::Output;
use super::{Driver, Stop};
use crate::{Context, Extension, ExtensionFlag};

pub type Extensions = Vec<Box<dyn Extension>>;

impl Driver {
    /// All flags, other than those that name a pass.
    pub(super) fn command(&self) -> Command {
        let declare = |flag: &ExtensionFlag| {
            let argument = Arg::new(flag.name).long(flag.name).help(flag.help).help_heading(None);
            match flag.value_name {
                // Without `=`, a forgotten value would take the input's name, and overwrite the input.
                Some(name) => {
                    argument.value_name(name).require_equals(true).value_parser(value_parser!(OsString))
                }
                None => argument.action(ArgAction::SetTrue),
            }
        };
        let flags = self.passes.extensions().iter().flat_map(|extension| extension.flags);
        Flags::command().name(self.name).version(self.version).args(flags.map(declare))
    }

    pub(super) fn start_extensions(&self, matches: &ArgMatches) -> Extensions {
        let value = |flag: &ExtensionFlag| match flag.value_name {
            Some(_) => matches.get_one(flag.name).cloned(),
            None => matches.get_flag(flag.name).then(OsString::new),
        };
        let started = self.passes.extensions().iter().filter_map(|extension| {
            let values: Vec<_> = extension.flags.iter().map(value).collect();
            values.iter().any(Option::is_some).then(|| (extension.create)(values))
        });
        started.collect()
    }
}

/// Returns the text of those whose name means the standard output.
pub fn write_files(extensions: &mut Extensions, cx: &Context) -> Result<Vec<u8>, Stop> {
    let mut printed = Vec::new();
    for (path, text) in extensions.iter_mut().flat_map(|extension| extension.files(cx)) {
        let mut output = Output::open(&path, &mut printed)?;
        output.writer().write_all(text.as_bytes())?;
        output.commit()?;
    }
    Ok(printed)
}
