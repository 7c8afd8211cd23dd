//! Tiling and fusion keep what random structured ops compute, bit for bit, or else say why they cannot.

use fastrand::Rng;

use crate::nests::{Recipe, nests};
use crate::random::seeds;
use crate::run;

const INTEGERS: Recipe =
    Recipe { element: "i32", sizes: &[1, 2, 3, 4, 5, 6], most_iterations: 200, depth: 3 };

/// The reasons for which a tiling may be refused.
const REFUSALS: [&str; 3] = ["in even steps", "cannot run at once", "order of its reduction"];

/// A script that applies `transform` to the ops that `query` finds, and has `loop_count` further results.
pub fn script(query: &str, transform: &str, loop_count: usize) -> String {
    let results = vec!["!transform.any_op"; loop_count + 1].join(", ");
    format!(
        "module attributes {{transform.with_named_sequence}} {{
           transform.named_sequence @__transform_main(%all: !transform.any_op {{transform.readonly}}) {{
             transform.sequence %all : !transform.any_op failures(propagate) {{
             ^bb0(%root: !transform.any_op):
               %ops = transform.structured.match {query} in %root : (!transform.any_op) -> !transform.any_op
               %new:{} = transform.structured.{transform} : (!transform.any_op) -> ({results})
             }}
             transform.yield
           }}
         }}",
        loop_count + 1
    )
}

/// Each way to tile the root, with random sizes and in a random order.
fn scripts(random: &mut Rng, loops: &[bool]) -> Vec<String> {
    let sizes: Vec<usize> = loops.iter().map(|_| random.usize(..5)).collect();
    let parallel: Vec<usize> =
        sizes.iter().zip(loops).map(|(&size, &is)| if is { size } else { 0 }).collect();
    let mut order: Vec<usize> = (0..loops.len()).collect();
    random.shuffle(&mut order);
    let count = sizes.iter().filter(|&&size| size > 0).count();
    [
        (format!("tile_using_for %ops tile_sizes {sizes:?} interchange = {order:?}"), count),
        (format!("tile_using_forall %ops tile_sizes {sizes:?}"), 1),
        (format!("tile_using_forall %ops num_threads {parallel:?}"), 1),
        (format!("fuse %ops tile_sizes {sizes:?} interchange {order:?}"), count),
        (format!("fuse %ops tile_sizes {parallel:?} {{use_forall, apply_cleanup}}"), 1),
    ]
    .map(|(transform, loop_count)| script("attributes {root}", &transform, loop_count))
    .into()
}

#[test]
fn tiles_compute_the_whole() {
    let mut tiled_count = 0;
    let mut refused_count = 0;
    for seed in seeds() {
        let program = nests(seed, INTEGERS);
        let right = run(&program.text, &[]).unwrap_or_else(|error| panic!("{error}\n{}", program.text));
        for script in scripts(&mut Rng::with_seed(seed), &program.root_loops) {
            let text = format!("{}{script}", program.text);
            let on_tensors = ["--transform-interpreter", "--bufferize-pipeline"];
            let on_buffers = ["--bufferize-pipeline", "--transform-interpreter"];
            let stays_as_it_is = !text.contains("pack");
            for flags in [&on_tensors[..], &on_buffers].into_iter().take(1 + usize::from(stays_as_it_is)) {
                match run(&text, flags) {
                    Err(error) if REFUSALS.iter().any(|reason| error.contains(reason)) => refused_count += 1,
                    outcome => {
                        assert_eq!(outcome.as_ref(), Ok(&right), "seed {seed}, {flags:?}:\n{text}");
                        tiled_count += 1;
                    }
                }
            }
        }
    }
    assert!(
        seeds().count() < 10 || tiled_count > refused_count,
        "{tiled_count} tiled, {refused_count} refused"
    );
}

#[test]
fn fused_elementwise_ops_compute_the_same() {
    for seed in seeds().flat_map(|seed| [2 * seed, 2 * seed + 1]) {
        let program = nests(seed, Recipe { element: "f32", depth: 4, ..INTEGERS }).text;
        let right = run(&program, &[]).unwrap();
        for pass in ["--linalg-fuse-elementwise-ops", "--bufferize-pipeline"] {
            let outcome = run(&program, &[pass, "--check-passes"]);
            assert_eq!(outcome.as_ref(), Ok(&right), "seed {seed}, {pass}:\n{program}");
        }
    }
}

#[test]
fn known_traps_are_avoided() {
    crate::check_cases(include_str!("tiling.mlir"));
}
