//! `--run`, which calls a function and prints its results in place of the IR, and `--check-passes`.

use std::cell::Cell;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::rc::Rc;

use super::flags::Running;
use super::output::Writer;
use super::progress::Bar;
use super::{Stop, npy};
use crate::context::{Diagnostic, Type, nearest};
use crate::definition::Verified;
use crate::interfaces::AnyFunctionLike;
use crate::interpreter::{Datum, Executed, Machine, PassChecker, Statistics};
use crate::pass::{Pass, PassManager, PassState};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op};
use crate::support::List;

/// Runs the function `name`. Leaks go to `diagnostics`.
pub fn run(
    flags: &Running,
    name: &str,
    module: Op,
    ir: &Ir,
    output: &mut Writer<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Statistics, Stop> {
    let function = find_function(ir, module, name.trim_start_matches('@'))?;
    let bar = Bar::new();
    let is_output_closed = output.closed_flag();
    let is_abandoned = Cell::new(false);
    // A program may print for ever, as with `| head`, so it cannot be left to run to its end.
    let observer = |progress| {
        if is_output_closed.get() {
            is_abandoned.set(true);
            return Err(Diagnostic::error("has nobody to read its output"));
        }
        bar.show(progress)
    };
    let mut output = BufWriter::new(bar.hidden_around(output));
    let mut machine = Machine::new(ir, flags.options(), &mut output);
    machine.observe(&observer);
    let results = call(&mut machine, function, &flags.run_args);
    if flags.run_leaks
        && let Ok(results) = &results
    {
        diagnostics.extend(machine.leaks(results));
    }
    let statistics = machine.statistics();
    if is_abandoned.get() {
        return Err(Stop::Abandoned);
    }
    results?;
    output.flush()?;
    Ok(statistics)
}

/// Calls `function` on the arrays in `files`, and prints its results.
fn call(machine: &mut Machine<'_>, function: AnyFunctionLike, files: &[PathBuf]) -> Executed<List<Datum>> {
    let ir = machine.ir();
    let signature = function.signature(ir);
    let name = function.symbol_name(ir).map(|name| name.as_str(ir));
    let inputs = signature.inputs(ir);
    if files.len() > inputs.len() {
        return Err(
            function.error(ir, format!("takes {} arguments, but {} are given", inputs.len(), files.len()))
        );
    }
    let argument = |(position, &ty): (usize, &Type)| match files.get(position).filter(|file| *file != "_") {
        Some(file) => npy::read(machine, file, ty).and_then(|array| machine.argument(ty, array)),
        None => machine.seeded_argument(position, ty),
    };
    let arguments = inputs.iter().enumerate().map(argument).collect::<Executed<_>>().map_err(|error| {
        error.prefixed(&format!("@{} ", name.unwrap_or_default())).at(function.location(ir))
    })?;
    let results = machine.run(function, arguments)?;
    for (result, &ty) in results.iter().zip(signature.results(ir)) {
        let text = machine.text(result, ty)?;
        machine.print(&(text + "\n"))?;
    }
    Ok(results)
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
fn find_function(ir: &Ir, module: Op, name: &str) -> Result<AnyFunctionLike, Diagnostic> {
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
