//! Declares the flags of a tool's extensions, and starts those that are asked for.

use std::ffi::OsString;

use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgMatches, Command, CommandFactory, value_parser};

use super::Driver;
use super::flags::Flags;
use crate::pass::{Extension, ExtensionFlag};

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
        let formats = self.passes.output_formats();
        let values: Vec<_> =
            formats.iter().map(|format| PossibleValue::new(format.name).help(format.help)).collect();
        let command = Flags::command().name(self.name).version(self.version).args(flags.map(declare));
        let command = command.mut_arg("emit", |emit| emit.value_parser(values).hide(formats.is_empty()));
        #[cfg(feature = "driver")]
        return command.mut_arg("native", |native| native.hide(self.context.compiler().is_none()));
        #[cfg(not(feature = "driver"))]
        command
            .mut_args(|flag| if flag.get_help_heading() == Some("Running") { flag.hide(true) } else { flag })
    }

    pub(super) fn start_extensions(&self, matches: &ArgMatches) -> Extensions {
        let value = |flag: &ExtensionFlag| match flag.value_name {
            Some(_) => matches.get_one(flag.name).cloned(),
            None => matches.get_flag(flag.name).then(OsString::new),
        };
        let mut started = Vec::new();
        for extension in self.passes.extensions() {
            let values: Vec<_> = extension.flags.iter().map(value).collect();
            if values.iter().any(Option::is_some) {
                started.push((extension.create)(values));
            }
        }
        started
    }
}
