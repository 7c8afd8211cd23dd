//! Reading the arguments, which are spelt as LLVM's tools spell them.
//!
//! Passes are taken out before clap sees the rest: their order counts, and declaring each of them to clap
//! would slow down every start.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, FromArgMatches};

use super::extensions::Extensions;
use super::flags::Flags;
use super::{Driver, describe};
use crate::{Diagnostic, OptionValue, PassManager};

/// What the arguments ask for.
pub enum Request {
    Transform(Box<Flags>, PassManager, Extensions),
    Show(String),
}

impl Driver {
    pub(super) fn read_arguments(&self, arguments: Vec<OsString>) -> Result<Request, Diagnostic> {
        let mut command = self.command().no_binary_name(true);
        let mut pipeline = PassManager::new();
        let rest = self.take_passes(arguments, &command, &mut pipeline)?;
        let matches = command.try_get_matches_from_mut(rest);
        let extensions = matches.as_ref().map(|matches| self.start_extensions(matches)).unwrap_or_default();
        let flags = match matches.and_then(|mut matches| Flags::from_arg_matches_mut(&mut matches)) {
            Ok(flags) => flags,
            Err(error) if error.kind() == ErrorKind::DisplayHelp => {
                return Ok(Request::Show(self.help(command)));
            }
            Err(error) if error.kind() == ErrorKind::DisplayVersion => {
                return Ok(Request::Show(error.to_string()));
            }
            Err(error) => {
                return Err(Diagnostic::error(error.to_string().trim_start_matches("error: ").trim_end()));
            }
        };
        if let Some(name) = &flags.describe {
            return describe::reference(&self.context, &self.passes, name).map(Request::Show);
        }
        if flags.show_dialects {
            return Ok(Request::Show(describe::dialect_list(&self.context)));
        }
        if flags.list_passes {
            return Ok(Request::Show(describe::pass_list(&self.passes)));
        }
        if let Some(shell) = flags.completions {
            return Ok(Request::Show(self.completions(shell)));
        }
        if let Some(text) = &flags.pass_pipeline {
            if !pipeline.is_empty() {
                return Err(Diagnostic::error("a pipeline cannot be mixed with flags that name a pass")
                    .help("put all passes in the pipeline"));
            }
            pipeline = PassManager::parse(&self.passes, text)?;
        }
        for name in flags.dumps.before.iter().chain(&flags.dumps.after) {
            self.passes.definition(name)?;
        }
        pipeline.verify_each(flags.testing.verify_each);
        Ok(Request::Transform(Box::new(flags), pipeline, extensions))
    }

    /// Moves the passes to `pipeline`, and returns the other arguments in clap's spelling.
    fn take_passes(
        &self,
        arguments: Vec<OsString>,
        command: &Command,
        pipeline: &mut PassManager,
    ) -> Result<Vec<OsString>, Diagnostic> {
        let mut arguments = arguments.into_iter();
        let mut rest = Vec::new();
        while let Some(argument) = arguments.next() {
            if argument == "--" {
                rest.push(argument);
                rest.extend(arguments);
                break;
            }
            let flag = argument.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-')));
            let Some(flag) = flag.filter(|flag| !flag.is_empty()) else {
                rest.push(argument);
                continue;
            };
            let (name, value) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let known = command.get_arguments().find(|known| long_names(known).any(|long| long == name));
            let is_switch = known.is_some_and(|known| matches!(known.get_action(), ArgAction::SetTrue));
            match value.and_then(bool::parse).filter(|_| is_switch) {
                Some(true) => rest.push(format!("--{name}").into()),
                Some(false) => rest.retain(|earlier| *earlier != *format!("--{name}")),
                None if known.is_some() || ["help", "version"].contains(&name) => {
                    rest.push(format!("--{flag}").into())
                }
                None if name.len() == 1 => rest.push(format!("-{flag}").into()),
                None if self.passes.definitions().any(|pass| pass.is_called(name)) => {
                    pipeline.add_named(&self.passes, name, value.unwrap_or_default())?;
                }
                None => return Err(self.unknown_flag(command, name)),
            }
        }
        Ok(rest)
    }

    fn unknown_flag(&self, command: &Command, name: &str) -> Diagnostic {
        self.passes.referral(name).unwrap_or_else(|| {
            let flags = command.get_arguments().flat_map(long_names).chain(["help", "version"]);
            let passes = self.passes.definitions().map(|pass| pass.name);
            let mut names: Vec<&str> = flags.collect();
            passes.for_each(|pass| names.push(pass));
            let error = Diagnostic::error(format!("there is no flag or pass `--{name}`"));
            match crate::nearest(name, names) {
                Some(nearest) => error.help(format!("did you mean `--{nearest}`?")),
                None => error.help("`--help` lists the flags and passes"),
            }
        })
    }

    fn completions(&self, shell: clap_complete::Shell) -> String {
        let mut command = self.command();
        for pass in self.passes.definitions() {
            // A flag takes precedence over a pass of its name.
            if command
                .get_arguments()
                .flat_map(long_names)
                .chain(["help", "version"])
                .all(|long| long != pass.name)
            {
                let flag = Arg::new(format!("pass {}", pass.name)).long(pass.name).action(ArgAction::Count);
                command = command.arg(flag.help(describe::summary(pass.documentation)));
            }
        }
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, self.name, &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }

    fn help(&self, command: Command) -> String {
        let usage = format!("{} [OPTIONS] [--PASS[='OPTION=VALUE ...']]... [INPUT]", self.name);
        command.override_usage(usage).after_help(describe::pass_names(&self.passes)).render_help().to_string()
    }
}

fn long_names(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten())
}
