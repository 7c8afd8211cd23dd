//! `--one-shot-bufferize`.

use std::sync::Arc;

use irdl_ir::prelude::*;

use super::{Annotations, Heuristic, LayoutChoice, Options, analyze, one_shot_bufferize};

/// Turns ops on tensors into ops on buffers, and copies only where an analysis finds a conflict.
#[irdl_pass(name = "one-shot-bufferize")]
#[non_exhaustive]
pub struct OneShotBufferizePass {
    /// Let a loop yield another buffer than the one that its iteration was given.
    pub allow_return_allocs_from_loops: bool,
    /// Leave ops that cannot be bufferized in place, behind `to_tensor` and `to_buffer`.
    pub allow_unknown_ops: bool,
    /// The seed of the `fuzzer` heuristic.
    pub analysis_fuzzer_seed: u64,
    /// The order in which operands are decided.
    #[irdl(default = Heuristic::BottomUp)]
    pub analysis_heuristic: Heuristic,
    /// The alignment in bytes of new buffers and globals, or 0 for none.
    #[irdl(default = 64u64)]
    pub buffer_alignment: u64,
    /// Bufferize the signatures of functions, and calls.
    pub bufferize_function_boundaries: bool,
    /// Give each run of a parallel region its own buffers to write.
    #[irdl(default = true)]
    pub check_parallel_regions: bool,
    /// Skip the analysis, and copy before every write.
    pub copy_before_write: bool,
    /// Bufferize only the ops of these dialects.
    pub dialect_filter: Vec<String>,
    /// With `test-analysis-only`, mark each tensor with its alias set.
    pub dump_alias_sets: bool,
    /// The layouts in the signatures of functions.
    #[irdl(default = LayoutChoice::InferLayoutMap)]
    pub function_boundary_type_conversion: LayoutChoice,
    /// Refuse a buffer whose memory space no op decides, rather than use the default space.
    pub must_infer_memory_space: bool,
    /// Copy before every write in the functions with these names.
    pub no_analysis_func_filter: Vec<String>,
    /// Prove static slices disjoint, and find the arguments that recursive functions only read.
    pub precise: bool,
    /// With `test-analysis-only`, mark the read, the write and the definition of each conflict.
    pub print_conflicts: bool,
    /// Only mark each tensor operand as in place or not.
    pub test_analysis_only: bool,
    /// The layout of a buffer that comes from an op which is not bufferized.
    #[irdl(default = LayoutChoice::FullyDynamicLayoutMap)]
    pub unknown_type_conversion: LayoutChoice,
    /// Take a tensor's encoding as the memory space of its buffer.
    pub use_encoding_for_memory_space: bool,
}

impl OneShotBufferizePass {
    /// The library's options for these, unless they contradict one another.
    pub fn options(&self) -> Result<Options, Diagnostic> {
        ensure!(
            !(self.copy_before_write && self.test_analysis_only),
            "`copy-before-write` skips the analysis that `test-analysis-only` shows"
        );
        ensure!(
            self.test_analysis_only || !self.print_conflicts,
            "`print-conflicts` needs `test-analysis-only`"
        );
        ensure!(
            self.test_analysis_only || !self.dump_alias_sets,
            "`dump-alias-sets` needs `test-analysis-only`"
        );
        ensure!(
            self.bufferize_function_boundaries || self.no_analysis_func_filter.is_empty(),
            "`no-analysis-func-filter` needs `bufferize-function-boundaries`"
        );
        ensure!(
            !(self.must_infer_memory_space && self.use_encoding_for_memory_space),
            "`must-infer-memory-space` and `use-encoding-for-memory-space` exclude each other"
        );
        ensure!(
            self.unknown_type_conversion != LayoutChoice::InferLayoutMap,
            "`unknown-type-conversion` has nothing to infer a layout from"
        );
        let alignment = Some(self.buffer_alignment).filter(|&bytes| bytes != 0);
        ensure!(
            alignment.is_none_or(|bytes| bytes.is_power_of_two() && bytes <= 1 << 32),
            "`buffer-alignment` must be 0 or a power of two up to 2^32"
        );

        let mut options = Options {
            allow_return_allocs_from_loops: self.allow_return_allocs_from_loops,
            allow_unknown_ops: self.allow_unknown_ops,
            heuristic: self.analysis_heuristic,
            fuzzer_seed: self.analysis_fuzzer_seed,
            alignment,
            bufferize_function_boundaries: self.bufferize_function_boundaries,
            check_parallel_regions: self.check_parallel_regions,
            precise: self.precise,
            copy_before_write: self.copy_before_write,
            unanalyzed_functions: self.no_analysis_func_filter.clone(),
            unknown_type: self.unknown_type_conversion.hook(),
            ..Options::default()
        };
        options.set_function_boundary_layout(self.function_boundary_type_conversion);
        for dialect in &self.dialect_filter {
            options.filter.allow_dialect(dialect);
        }
        if self.must_infer_memory_space {
            options.memory_space = Arc::new(|cx, tensor| {
                bail!("nothing says in which memory space its {} is", tensor.display(cx))
            });
        } else if self.use_encoding_for_memory_space {
            options.memory_space = Arc::new(|cx, tensor| {
                Ok(tensor.cast::<RankedTensorType>(cx).and_then(|ranked| ranked.encoding(cx)))
            });
        }
        Ok(options)
    }
}

impl Pass for OneShotBufferizePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let options = self.options().map_err(|error| error.prefixed("one-shot-bufferize: "))?;
        if !self.test_analysis_only {
            return one_shot_bufferize(rewriter, op, &options).map(drop);
        }
        let annotations = Annotations { conflicts: self.print_conflicts, alias_sets: self.dump_alias_sets };
        analyze(rewriter, op, &options)?.annotate(rewriter, annotations);
        Ok(())
    }
}
