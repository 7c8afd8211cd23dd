//! Reading the arguments, which are spelt as LLVM's tools spell them.
//!
//! Passes are taken out before clap sees the rest: their order counts, and declaring each of them to clap
//! would slow down every start.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, FromArgMatches};

use super::extensions::Extensions;
use super::flags::Flags;
use super::{Driver, describe};
use crate::context::{Diagnostic, DiagnosticKind};
use crate::pass::{OptionValue, OutputFormat, PassManager};

/// The flags that clap adds by itself.
const BUILT_INTO_CLAP: [&str; 2] = ["help", "version"];

/// What the arguments ask for.
pub enum Request {
    Transform(Box<Job>),
    Show(String),
    Export { dialect: String, output: PathBuf },
}

/// All that the arguments say about a run over an input.
pub struct Job {
    pub flags: Flags,
    pub pipeline: PassManager,
    /// The op that `--pass-pipeline` names as the one to run on, if it names any.
    pub anchor: Option<String>,
    pub extensions: Extensions,
    /// What `--emit` names.
    pub format: Option<OutputFormat>,
}

impl Driver {
    pub(super) fn read_arguments(&mut self, arguments: Vec<OsString>) -> Result<Request, Diagnostic> {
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
                return Err(Diagnostic::error(error.to_string().trim_start_matches("error: ").trim_end())
                    .with_kind(DiagnosticKind::BadOption));
            }
        };
        self.load_dialects(&flags.irdl_file)?;
        if let Some(dialect) = flags.export_irdl {
            return Ok(Request::Export { dialect, output: flags.output });
        }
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
        let mut anchor = None;
        if let Some(text) = &flags.pass_pipeline {
            if !pipeline.is_empty() {
                return Err(Diagnostic::error("a pipeline cannot be mixed with flags that name a pass")
                    .with_kind(DiagnosticKind::BadOption)
                    .help("put all passes in the pipeline"));
            }
            let (name, passes) = PassManager::split_anchor(text, flags.no_implicit_module)?;
            anchor = name.map(str::to_owned);
            pipeline.add_text(&self.passes, passes)?;
        }
        for name in flags.dumps.before.iter().chain(&flags.dumps.after) {
            self.passes.definition(name)?;
        }
        pipeline.verify_each(flags.testing.verify_each);
        let format =
            self.passes.output_formats().iter().copied().find(|it| flags.emit.as_deref() == Some(it.name));
        Ok(Request::Transform(Box::new(Job { flags, pipeline, anchor, extensions, format })))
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
            let Some(flag) = without_dashes(&argument) else {
                rest.push(argument);
                continue;
            };
            let (name, value) = match flag.split_once('=') {
                Some((name, value)) => (name, Some(value)),
                None => (flag, None),
            };
            if let Some(declared) = command.get_arguments().find(|declared| is_called(declared, name)) {
                respell(declared, value, &mut arguments, &mut rest);
            } else if BUILT_INTO_CLAP.contains(&name) {
                rest.push(format!("--{flag}").into());
            } else if name.len() == 1 {
                rest.push(format!("-{flag}").into());
            } else if self.passes.definitions().any(|pass| pass.is_called(name)) {
                pipeline.add_named(&self.passes, name, value.unwrap_or_default())?;
            } else {
                return Err(self.unknown_flag(command, name));
            }
        }
        Ok(rest)
    }

    fn unknown_flag(&self, command: &Command, name: &str) -> Diagnostic {
        if let Some(referral) = self.passes.referral(name) {
            return referral;
        }
        let mut names: Vec<&str> = flag_names(command).collect();
        for pass in self.passes.definitions() {
            names.push(pass.name);
        }
        let error = Diagnostic::error(format!("there is no flag or pass `--{name}`"))
            .with_kind(DiagnosticKind::UnknownPass);
        match crate::context::nearest(name, names) {
            Some(nearest) => error.help(format!("did you mean `--{nearest}`?")),
            None => error.help("`--help` lists the flags and passes"),
        }
    }

    fn completions(&self, shell: clap_complete::Shell) -> String {
        let mut command = self.command();
        for pass in self.passes.definitions() {
            // A flag takes precedence over a pass of its name.
            if flag_names(&command).all(|name| name != pass.name) {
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

/// The text after `-` or `--`, if the argument is a flag.
fn without_dashes(argument: &OsStr) -> Option<&str> {
    let text = argument.to_str()?;
    let flag = text.strip_prefix("--").or(text.strip_prefix('-'))?;
    if flag.is_empty() { None } else { Some(flag) }
}

/// Appends a flag to `spelled` as `--name` or `--name=value`, which clap cannot misread.
fn respell(
    flag: &Arg,
    value: Option<&str>,
    following: &mut impl Iterator<Item = OsString>,
    spelled: &mut Vec<OsString>,
) {
    let mut spelling = OsString::from(format!("--{}", flag.get_long().unwrap_or_default()));
    let is_switch = matches!(flag.get_action(), ArgAction::SetTrue);
    let mut given = value.map(OsString::from);
    if is_switch && let Some(is_on) = value.and_then(bool::parse) {
        // The last mention of a switch counts, and clap knows no `=false`.
        if !is_on {
            spelled.retain(|earlier| *earlier != spelling);
            return;
        }
        given = None;
    } else if given.is_none() && !is_switch && !flag.is_require_equals_set() {
        // A flag that needs a value takes the next word, even one that starts with a dash, as `-1` does.
        given = following.next();
    }
    if let Some(given) = given {
        spelling.push("=");
        spelling.push(given);
    }
    spelled.push(spelling);
}

fn is_called(flag: &Arg, name: &str) -> bool {
    long_names(flag).any(|long| long == name)
        || flag.get_short().is_some_and(|short| name.chars().eq([short]))
}

fn flag_names(command: &Command) -> impl Iterator<Item = &str> {
    command.get_arguments().flat_map(long_names).chain(BUILT_INTO_CLAP)
}

fn long_names(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten())
}
