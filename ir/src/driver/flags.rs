//! The flags, other than those that name a pass.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{ArgGroup, Args, Parser, ValueEnum};

use crate::bytecode;
#[cfg(feature = "driver")]
use crate::interpreter::RunOptions;
use crate::pass::OptionValue;
use crate::text::{ParseOptions, PrintOptions};

pub const SPLIT_MARKER: &str = "// -----";

const MOST_THREADS: usize = 1024;

/// Reads MLIR text or bytecode, runs passes on it in the order given, and prints the result.
#[derive(Parser)]
#[command(args_override_self = true)]
pub struct Flags {
    /// The file to read, or - for standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub input: PathBuf,
    /// The file to write; it is left as it was if the run fails
    #[arg(short, long = "output-file", value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub output: PathBuf,
    /// Write the result in another format than MLIR's text
    #[arg(long, value_name = "FORMAT", conflicts_with = "run")]
    pub emit: Option<String>,
    /// Write the result as MLIR bytecode
    #[arg(long, conflicts_with_all = ["run", "emit"])]
    pub emit_bytecode: bool,
    /// Write this version of the bytecode, from 0 to 6 [default: 6]
    #[arg(long, value_name = "N", requires = "emit_bytecode", value_parser = clap::value_parser!(u64).range(..=bytecode::VERSION))]
    pub emit_bytecode_version: Option<u64>,
    /// Run 'builtin.module(func.func(a),b{option=1})', or 'a,b{option=1}'
    #[arg(short, long, alias = "passes", value_name = "PIPELINE")]
    pub pass_pipeline: Option<String>,
    /// Accept ops, types and attributes of unknown dialects
    #[arg(long)]
    pub allow_unregistered_dialect: bool,
    /// Load the dialects that an IRDL file defines
    #[arg(long, value_name = "FILE")]
    pub irdl_file: Vec<PathBuf>,
    /// Write the definition of a dialect as IRDL
    #[arg(long, value_name = "DIALECT")]
    pub export_irdl: Option<String>,
    /// Put no module around the input, which must then be one op
    #[arg(long)]
    pub no_implicit_module: bool,
    /// Work on this many threads; the output is the same [default: one on each core]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
    /// The same as --threads=1
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, value_parser = BoolishValueParser::new())]
    mlir_disable_threading: Option<bool>,
    /// Show the reference of an op, type, attribute, dialect or pass
    #[arg(long, value_name = "NAME")]
    pub describe: Option<String>,
    /// List the dialects
    #[arg(long)]
    pub show_dialects: bool,
    /// List the passes, each with what it does
    #[arg(long)]
    pub list_passes: bool,
    /// Print the script with which a shell completes the flags and passes
    #[arg(long, value_name = "SHELL")]
    pub completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub testing: Testing,
    #[command(flatten)]
    pub dumps: Dumps,
    /// Show how long each step took
    #[arg(long, help_heading = "Debugging")]
    pub mlir_timing: bool,
    /// Show the steps of --mlir-timing nested, or in one list with the slowest first
    #[arg(long, value_name = "STYLE", default_value = "tree", help_heading = "Debugging")]
    pub mlir_timing_display: TimingDisplay,
    /// Show the passes that will run, with all their options
    #[arg(long, help_heading = "Debugging")]
    pub dump_pass_pipeline: bool,
    /// Accepted for mlir-opt's sake. No pass keeps statistics.
    #[arg(long, hide = true, value_parser = ["list", "pipeline"])]
    mlir_pass_statistics_display: Option<String>,
    /// Flags of mlir-opt that scripts pass, and that change no result.
    #[arg(long, hide = true, num_args = 0..=1, require_equals = true, aliases = [
        "mlir-pass-statistics",
        "mlir-print-assume-verified",
        "mlir-print-op-on-diagnostic",
        "mlir-print-stacktrace-on-diagnostic",
    ])]
    color: Option<Option<String>>,
}

#[derive(Args)]
#[command(next_help_heading = "Printing")]
pub struct Printing {
    /// Name values and blocks as the input did
    #[arg(long)]
    keep_names: bool,
    /// Print every op in the generic form
    #[arg(long, alias = "print-op-generic")]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long, alias = "print-debuginfo")]
    mlir_print_debuginfo: bool,
    /// Print locations in a shorter form, which cannot be read back
    #[arg(long)]
    mlir_pretty_debuginfo: bool,
    /// Never give two values the same number, even in different functions
    #[arg(long)]
    mlir_print_unique_ssa_ids: bool,
    /// Name a value after its location, if that has a name, as loc("total") does
    #[arg(long)]
    mlir_use_nameloc_as_prefix: bool,
    /// Print constants of more than N elements in hexadecimal, or none with -1 [default: 100]
    #[arg(long, value_name = "N", value_parser = integer::<i64>)]
    mlir_print_elementsattrs_with_hex_if_larger: Option<i64>,
    /// Use no aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Leave out constants of more than N elements
    #[arg(long, value_name = "N", value_parser = integer::<u64>)]
    mlir_elide_elementsattrs_if_larger: Option<u64>,
    /// Leave out resources of more than N characters
    #[arg(long, value_name = "N", value_parser = integer::<u64>)]
    mlir_elide_resource_strings_if_larger: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "Running", group = ArgGroup::new("runs").multiple(true))]
pub struct Running {
    /// After the passes, call @main or @NAME, and print its results instead of the IR
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, default_missing_value = "main")]
    #[arg(group = "runs")]
    pub run: Option<String>,
    /// Compile the program to machine code, and run that without the interpreter's checks
    #[arg(long, requires = "run")]
    pub native: bool,
    /// Run the functions before and after each pass, and name the first pass that changes what they do
    #[arg(long, group = "runs")]
    pub check_passes: bool,
    /// Read the arguments from .npy files; the rest, and those given as _, are seeded
    #[arg(long, value_name = "FILES", value_delimiter = ',', requires = "run")]
    pub run_args: Vec<PathBuf>,
    /// Write the results to .npy files; the rest, and those given as _, are printed
    #[arg(long, value_name = "FILES", value_delimiter = ',', requires = "run")]
    pub run_output: Vec<PathBuf>,
    /// The seed of arguments and of elided resources [default: 0]
    #[arg(long, value_name = "N", value_parser = integer::<u64>)]
    run_seed: Option<u64>,
    /// Report buffers that are neither freed nor returned, as errors
    #[arg(long, requires = "runs")]
    pub run_leaks: bool,
    /// Show allocations, peak bytes and bytes copied
    #[arg(long, requires = "run")]
    pub run_stats: bool,
    /// How deep calls may nest [default: 10000]
    #[arg(long, value_name = "N", value_parser = integer::<usize>)]
    run_max_depth: Option<usize>,
    /// How many bytes buffers and tensors may hold at once [default: 4 GiB]
    #[arg(long, value_name = "N", value_parser = integer::<u64>)]
    run_max_bytes: Option<u64>,
    /// How many ops may run
    #[arg(long, value_name = "N", value_parser = integer::<u64>)]
    run_max_steps: Option<u64>,
}

#[cfg(feature = "driver")]
impl Running {
    pub fn options(&self) -> RunOptions {
        let defaults = RunOptions::default();
        RunOptions {
            seed: self.run_seed.unwrap_or(defaults.seed),
            max_depth: self.run_max_depth.unwrap_or(defaults.max_depth),
            max_bytes: self.run_max_bytes.unwrap_or(defaults.max_bytes),
            max_steps: self.run_max_steps.unwrap_or(defaults.max_steps),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Testing")]
pub struct Testing {
    /// Treat the parts between '// -----' lines as separate files
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = SPLIT_MARKER)]
    split_input_file: Option<String>,
    #[arg(long, hide = true, default_value = SPLIT_MARKER)]
    pub output_split_marker: String,
    /// Check diagnostics against expected-error comments and the like
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "all", hide_possible_values = true)]
    pub verify_diagnostics: Option<Strictness>,
    /// Verify the IR after each pass; on unless set to false
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, action = clap::ArgAction::Set)]
    #[arg(default_value = "true", default_missing_value = "true", value_parser = BoolishValueParser::new())]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    pub verify_each: bool,
    /// Check that the printed IR reads back the same, in both forms
    #[arg(long)]
    pub verify_roundtrip: bool,
}

impl Testing {
    /// The text at which the input is split. An empty one, as in mlir-opt, splits nothing.
    pub fn split_marker(&self) -> Option<&str> {
        self.split_input_file.as_deref().filter(|marker| !marker.is_empty())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TimingDisplay {
    Tree,
    List,
}

/// Which diagnostics a comment must announce.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Strictness {
    All,
    OnlyExpected,
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Debugging")]
pub struct Dumps {
    /// Dump the IR before these passes
    #[arg(long = "mlir-print-ir-before", value_name = "PASSES", value_delimiter = ',')]
    pub before: Vec<String>,
    /// Dump the IR after these passes
    #[arg(long = "mlir-print-ir-after", value_name = "PASSES", value_delimiter = ',')]
    pub after: Vec<String>,
    /// Dump the IR before every pass
    #[arg(long = "mlir-print-ir-before-all")]
    pub before_all: bool,
    /// Dump the IR after every pass
    #[arg(long = "mlir-print-ir-after-all")]
    pub after_all: bool,
    /// Dump only after a pass that changed the IR
    #[arg(long = "mlir-print-ir-after-change")]
    pub after_change: bool,
    /// Dump only after a pass that failed
    #[arg(long = "mlir-print-ir-after-failure")]
    pub after_failure: bool,
    /// Dump the whole module, not only the op that the pass ran on
    #[arg(long = "mlir-print-ir-module-scope")]
    pub module_scope: bool,
}

impl Flags {
    pub fn thread_count(&self) -> Option<usize> {
        if self.mlir_disable_threading == Some(true) { Some(1) } else { self.threads }
    }

    pub fn parse_options(&self) -> ParseOptions {
        ParseOptions {
            allow_unregistered: self.allow_unregistered_dialect,
            keep_names: self.printing.keep_names,
            ..ParseOptions::default()
        }
    }

    pub fn print_options(&self) -> PrintOptions {
        let printing = &self.printing;
        PrintOptions {
            generic: printing.mlir_print_op_generic,
            debug_info: printing.mlir_print_debuginfo,
            local_scope: printing.mlir_print_local_scope,
            keep_names: printing.keep_names,
            pretty_debug_info: printing.mlir_pretty_debuginfo,
            unique_numbers: printing.mlir_print_unique_ssa_ids,
            names_from_locations: printing.mlir_use_nameloc_as_prefix,
            hexadecimal_above: printing.mlir_print_elementsattrs_with_hex_if_larger.map(
                |count| match count {
                    -1 => u64::MAX,
                    count => count.max(0).unsigned_abs(),
                },
            ),
            elide_elements_above: printing.mlir_elide_elementsattrs_if_larger,
            elide_resources_above: printing.mlir_elide_resource_strings_if_larger,
        }
    }
}

/// Reads an integer as the options of passes do, in any of LLVM's spellings.
fn integer<T: OptionValue>(text: &str) -> Result<T, String> {
    T::parse(text).ok_or_else(|| format!("expected <{}>", T::expected()))
}

fn thread_count(text: &str) -> Result<usize, String> {
    match integer(text)? {
        count @ 1..=MOST_THREADS => Ok(count),
        _ => Err(format!("expected a number from 1 to {MOST_THREADS}")),
    }
}
