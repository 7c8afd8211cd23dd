//! Times each phase of a run by itself, on one thread and on all.

mod programs;

use std::sync::Arc;

use divan::Bencher;
use irdl_ir::prelude::*;
use irdl_ir::{ParseOptions, SourceId};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// One thread, and one on each core.
const THREADS: [usize; 2] = [1, 0];

struct Input {
    context: Arc<Context>,
    source: SourceId,
}

impl Input {
    fn new(threads: usize) -> Self {
        let context = irdl_transforms::context();
        context.set_thread_count(threads);
        let source = context.add_source("input", programs::functions(1000)).unwrap();
        Self { context: context.into(), source }
    }

    fn parse(&self) -> (Ir, Op) {
        let mut ir = Ir::new(Arc::clone(&self.context));
        let module = *ir.parse_source(self.source, &ParseOptions::default()).unwrap();
        (ir, module)
    }
}

#[divan::bench(args = THREADS)]
fn parse(bencher: Bencher<'_, '_>, threads: usize) {
    let input = Input::new(threads);
    bencher.bench_local(|| input.parse());
}

#[divan::bench(args = THREADS)]
fn verify(bencher: Bencher<'_, '_>, threads: usize) {
    let (ir, module) = Input::new(threads).parse();
    bencher.bench_local(|| module.verify_all(&ir).unwrap());
}

#[divan::bench(args = THREADS)]
fn print(bencher: Bencher<'_, '_>, threads: usize) {
    let (ir, module) = Input::new(threads).parse();
    bencher.bench_local(|| module.write_text(&ir, PrintOptions::default(), &mut std::io::sink()).unwrap());
}

fn pass(bencher: Bencher<'_, '_>, threads: usize, name: &str, options: &str) {
    let input = Input::new(threads);
    let mut passes = PassManager::new();
    passes.verify_each(false).add_named(&irdl_transforms::passes(), name, options).unwrap();
    bencher.with_inputs(|| input.parse()).bench_local_refs(|(ir, module)| {
        passes.run(*module, &mut Rewriter::new(ir), &mut PassState::new()).unwrap()
    });
}

#[divan::bench(args = THREADS)]
fn cse(bencher: Bencher<'_, '_>, threads: usize) {
    pass(bencher, threads, "cse", "");
}

#[divan::bench(args = THREADS)]
fn canonicalize(bencher: Bencher<'_, '_>, threads: usize) {
    pass(bencher, threads, "canonicalize", "");
}

#[divan::bench(args = THREADS)]
fn one_shot_bufferize(bencher: Bencher<'_, '_>, threads: usize) {
    pass(bencher, threads, "one-shot-bufferize", "bufferize-function-boundaries");
}

#[divan::bench(args = THREADS, sample_count = 20)]
fn bufferize_pipeline(bencher: Bencher<'_, '_>, threads: usize) {
    pass(bencher, threads, "bufferize-pipeline", "");
}

fn main() {
    divan::main();
}
