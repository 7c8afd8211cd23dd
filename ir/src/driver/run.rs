//! `--run`, which calls a function and prints its results in place of the IR, and `--check-passes`.

use std::cell::Cell;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::rc::Rc;

use super::flags::Running;
use super::output::Writer;
use super::progress::Bar;
use super::session::Files;
use super::{Stop, npy};
use crate::context::{Diagnostic, Type, nearest};
use crate::definition::Verified;
use crate::interfaces::AnyFunctionLike;
use crate::interpreter::{CompiledFunction, Datum, Executed, Machine, PassChecker, Statistics};
use crate::pass::{Pass, PassManager, PassState};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op};
use crate::support::List;

/// `function` as machine code, for `--native`.
pub fn compile(
    flags: &Running,
    function: AnyFunctionLike,
    ir: &mut Ir,
) -> Executed<Box<dyn CompiledFunction>> {
    let Some(compiler) = ir.compiler() else {
        return Err(Diagnostic::error("this tool cannot make machine code")
            .help("leave out `--native`, or build it with the feature `native` of `irdl-transforms`"));
    };
    compiler(&mut Rewriter::new(ir), function, flags.options(), flags.run_stats)
}

/// Runs `function`, by its `compiled` code if it has that. Leaks go to `diagnostics`.
pub fn run(
    flags: &Running,
    function: AnyFunctionLike,
    mut compiled: Option<Box<dyn CompiledFunction>>,
    ir: &Ir,
    output: &mut Writer<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(Statistics, Files), Stop> {
    let bar = Bar::new();
    let is_output_closed = output.closed_flag();
    let is_abandoned = Cell::new(false);
    // A program may print for ever, as with `| head`, so it cannot be left to run to its end.
    let observer = |progress| {
        if is_output_closed.get() {
            is_abandoned.set(true);
            return Err(Diagnostic::error("has nobody to read its output"));
        }
        // Machine code does not say how far it has come.
        if flags.native { Ok(()) } else { bar.show(progress) }
    };
    let mut output = BufWriter::new(bar.hidden_around(output));
    let mut machine = Machine::new(ir, flags.options(), &mut output);
    machine.observe(&observer);
    let results = arguments(&mut machine, function, flags).and_then(|arguments| match &mut compiled {
        Some(compiled) => compiled.run(&mut machine, arguments),
        None => machine.run(function, arguments),
    });
    let statistics = compiled.as_ref().map_or(machine.statistics(), |compiled| compiled.statistics());
    let files = results.and_then(|results| {
        if flags.run_leaks {
            diagnostics.extend(compiled.map_or_else(|| machine.leaks(&results), |compiled| compiled.leaks()));
        }
        deliver(&mut machine, function, &results, &flags.run_output)
    });
    if is_abandoned.get() {
        return Err(Stop::Abandoned);
    }
    let files = files?;
    output.flush()?;
    Ok((statistics, files))
}

/// The file at `position` in a flag's list, unless that has none or `_` there.
fn file_at(files: &[PathBuf], position: usize) -> Option<&PathBuf> {
    files.get(position).filter(|file| *file != "_")
}

/// Starts an error with the name of `function`, and puts it there.
fn about(function: AnyFunctionLike, ir: &Ir, error: Diagnostic) -> Diagnostic {
    let name = function.symbol_name(ir).map(|name| name.as_str(ir));
    error.prefixed(&format!("@{} ", name.unwrap_or_default())).at(function.location(ir))
}

/// The arguments for `function`: the arrays in the files that `flags` name, and else seeded ones.
fn arguments(machine: &mut Machine<'_>, function: AnyFunctionLike, flags: &Running) -> Executed<List<Datum>> {
    let ir = machine.ir();
    let signature = function.signature(ir);
    let inputs = signature.inputs(ir);
    let files = &flags.run_args;
    if files.len() > inputs.len() {
        return Err(
            function.error(ir, format!("takes {} arguments, but {} are given", inputs.len(), files.len()))
        );
    }
    let (results, outputs) = (signature.results(ir).len(), flags.run_output.len());
    if outputs > results {
        return Err(
            function.error(ir, format!("has {results} results, but {outputs} files are named for them"))
        );
    }
    let argument = |(position, &ty): (usize, &Type)| match file_at(files, position) {
        Some(file) => npy::read(machine, file, ty).and_then(|array| machine.argument(ty, array)),
        None => machine.seeded_argument(position, ty),
    };
    inputs
        .iter()
        .enumerate()
        .map(argument)
        .collect::<Executed<_>>()
        .map_err(|error| about(function, ir, error))
}

/// Prints each of `results`, or gives the contents of its file among `paths`.
fn deliver(
    machine: &mut Machine<'_>,
    function: AnyFunctionLike,
    results: &[Datum],
    paths: &[PathBuf],
) -> Executed<Files> {
    let ir = machine.ir();
    let mut files = Files::new();
    for (position, (result, &ty)) in results.iter().zip(function.signature(ir).results(ir)).enumerate() {
        let Some(path) = file_at(paths, position) else {
            let text = machine.text(result, ty)?;
            machine.print(&(text + "\n"))?;
            continue;
        };
        let array = machine
            .contents(result, ty)?
            .ok_or_else(|| Diagnostic::error("gives something that holds no numbers"));
        let contents = array.and_then(|array| npy::to_file(ir, &array));
        files.push((path.clone(), contents.map_err(|error| about(function, ir, error))?));
    }
    Ok(files)
}

/// Runs the pipeline under a [`PassChecker`].
pub fn check_passes(
    flags: &Running,
    pipeline: &PassManager,
    module: Op,
    rewriter: &mut Rewriter<'_>,
    state: &mut PassState,
) -> Verified {
    let bar = Rc::new(Bar::new());
    // The state outlives the bar, which must be gone before anything is printed.
    let shown = Rc::downgrade(&bar);
    let observer = move |progress| shown.upgrade().map_or(Ok(()), |bar| bar.show(progress));
    let checker = PassChecker::new(module, rewriter, flags.options(), observer);
    state.instrument(checker.clone());
    let outcome = pipeline.run(module, rewriter, state);
    checker.warnings().into_iter().for_each(|warning| state.report(warning));
    checker.verdict().and(outcome)?;
    if flags.run_leaks && flags.run.is_none() {
        checker.leaks().into_iter().for_each(|leak| state.report(leak));
    }
    Ok(())
}

/// The function called `name`. One directly in the module comes before one in a module inside it.
pub fn find_function(ir: &Ir, module: Op, name: &str) -> Result<AnyFunctionLike, Diagnostic> {
    let functions = || module.walk::<AnyFunctionLike>(ir);
    let name_of = |function: AnyFunctionLike| function.symbol_name(ir).map(|name| name.as_str(ir));
    let candidates = functions().filter(|&function| name_of(function).is_some_and(|own| own == name));
    if let Some(function) = candidates.min_by_key(|function| function.ancestors(ir).count()) {
        return Ok(function);
    }
    let defined = functions().filter(|function| !function.function_body(ir).is_empty(ir));
    let names: Vec<_> = defined.filter_map(name_of).collect();
    let similar = nearest(name, names.iter().map(|name| &**name));
    // The function that calls the others usually stands last.
    let last = names.last().map(|name| &**name);
    let error = Diagnostic::error(format!("there is no function @{name} to run"));
    Err(match similar.or(last) {
        Some(other) => error.help(format!("did you mean `--run={other}`?")),
        None => error,
    })
}

pub fn report(statistics: Statistics) -> String {
    let Statistics { allocations, stack_allocations, peak_bytes, bytes_copied } = statistics;
    format!(
        "allocations: {allocations}\nstack allocations: {stack_allocations}\npeak bytes: {peak_bytes}\n\
         bytes copied: {bytes_copied}\n"
    )
}
