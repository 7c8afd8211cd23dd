//! What steers bufferization: which ops take part, and how buffers are typed, allocated and copied.

use std::sync::Arc;

use irdl_dialects::memref;
use irdl_ir::prelude::*;

use super::interface::{AnyBufferizable, AnyTensorLike};
use super::layout::{dynamic_layout_type, identity_layout_type};

/// The layout that a buffer gets where no op decides it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, OptionValue)]
#[non_exhaustive]
pub enum LayoutChoice {
    /// Arguments are fully dynamic, and results have the layout of what is returned.
    InferLayoutMap,
    /// Contiguous and row-major. A buffer that is not is copied.
    IdentityLayoutMap,
    /// Any offset and strides.
    FullyDynamicLayoutMap,
}

/// The order in which operands are decided. Those that come first are the likeliest to be in place.
#[derive(Clone, Copy, PartialEq, Eq, Debug, OptionValue)]
#[non_exhaustive]
pub enum Heuristic {
    /// From the last op to the first.
    BottomUp,
    /// From the first op to the last.
    TopDown,
    /// First the chains that lead to what regions yield, and then bottom-up.
    BottomUpFromTerminators,
    /// In an order that the seed shuffles. Every order gives a right program, which makes this a test.
    Fuzzer,
}

type OpPredicate = Arc<dyn Fn(&Ir, Op) -> bool + Send + Sync>;

/// Which ops are bufferized: those that no rule denies and, if there are rules that allow, one of them does.
#[derive(Clone, Default)]
pub struct OpFilter {
    allowed: Vec<OpPredicate>,
    denied: Vec<OpPredicate>,
}

impl OpFilter {
    /// Allows the ops that `picked` accepts.
    pub fn allow(&mut self, picked: impl Fn(&Ir, Op) -> bool + Send + Sync + 'static) -> &mut Self {
        self.allowed.push(Arc::new(picked));
        self
    }

    /// Denies the ops that `picked` accepts.
    pub fn deny(&mut self, picked: impl Fn(&Ir, Op) -> bool + Send + Sync + 'static) -> &mut Self {
        self.denied.push(Arc::new(picked));
        self
    }

    /// Allows the ops of a dialect.
    pub fn allow_dialect(&mut self, name: impl Into<String>) -> &mut Self {
        let name = name.into();
        self.allow(move |ir, op| op.dialect(ir) == name)
    }

    /// Denies one kind of op, a family, or all that implement an interface.
    pub fn deny_op<V: OpView>(&mut self) -> &mut Self {
        self.deny(|ir, op| op.is::<V>(ir))
    }

    /// Whether `op` is to be bufferized.
    pub fn allows(&self, ir: &Ir, op: Op) -> bool {
        let any = |rules: &[OpPredicate]| rules.iter().any(|rule| rule(ir, op));
        !any(&self.denied) && (self.allowed.is_empty() || any(&self.allowed))
    }
}

/// Creates a buffer from its type, its dynamic sizes and the wanted alignment.
pub type AllocateHook = Arc<
    dyn Fn(&mut Rewriter<'_>, MemRefType, &[Value], Option<u64>) -> Result<Value, Diagnostic> + Send + Sync,
>;
/// Copies the first buffer into the second.
pub type CopyHook = Arc<dyn Fn(&mut Rewriter<'_>, Value, Value) -> Result<(), Diagnostic> + Send + Sync>;
/// Gives the buffer type for a tensor type and a memory space.
pub type TypeHook = Arc<dyn Fn(&Context, TensorType, Option<Attribute>) -> BaseMemRefType + Send + Sync>;
/// Gives the memory space of a tensor for which no op decides it, or the reason why it has none.
pub type MemorySpaceHook =
    Arc<dyn Fn(&Context, TensorType) -> Result<Option<Attribute>, Diagnostic> + Send + Sync>;

/// All that steers One-Shot Bufferize. The defaults are those of the pass.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// Which ops are bufferized.
    pub filter: OpFilter,
    /// Leave ops that cannot be bufferized in place, behind `to_tensor` and `to_buffer`.
    pub allow_unknown_ops: bool,
    /// Let a loop yield another buffer than the one that its iteration was given.
    pub allow_return_allocs_from_loops: bool,
    /// Bufferize the signatures of functions, and calls.
    pub bufferize_function_boundaries: bool,
    /// Give a function's result the layout of what it returns.
    pub infer_function_result_layout: bool,
    /// Give each run of a parallel region its own buffers to write.
    pub check_parallel_regions: bool,
    /// Prove static slices disjoint, and find the arguments that recursive functions only read.
    pub precise: bool,
    /// Skip the analysis, and copy before every write.
    pub copy_before_write: bool,
    /// The functions in which to copy before every write.
    pub unanalyzed_functions: Vec<String>,
    /// The order of the analysis.
    pub heuristic: Heuristic,
    /// The seed of [`Heuristic::Fuzzer`].
    pub fuzzer_seed: u64,
    /// The alignment in bytes of new buffers and globals.
    pub alignment: Option<u64>,
    /// Creates a buffer. The default is `memref.alloc`.
    pub allocate: AllocateHook,
    /// Copies a buffer. The default is `memref.copy`.
    pub copy: CopyHook,
    /// The type of a buffer in a function's signature.
    pub function_boundary_type: TypeHook,
    /// The type of a buffer that comes from an op which is not bufferized.
    pub unknown_type: TypeHook,
    /// The memory space of a tensor for which no op decides it.
    pub memory_space: MemorySpaceHook,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            filter: OpFilter::default(),
            allow_unknown_ops: false,
            allow_return_allocs_from_loops: false,
            bufferize_function_boundaries: false,
            infer_function_result_layout: true,
            check_parallel_regions: true,
            precise: false,
            copy_before_write: false,
            unanalyzed_functions: Vec::new(),
            heuristic: Heuristic::BottomUp,
            fuzzer_seed: 0,
            alignment: Some(64),
            allocate: Arc::new(|rewriter, ty, sizes, alignment| {
                let alloc =
                    memref::AllocOp::builder(sizes, &[]).alignment(alignment.map(|bytes| bytes as i64));
                Ok(alloc.build_as(rewriter, ty).memref(rewriter))
            }),
            copy: Arc::new(|rewriter, from, to| {
                memref::CopyOp::builder(from, to).build(rewriter);
                Ok(())
            }),
            function_boundary_type: LayoutChoice::FullyDynamicLayoutMap.hook(),
            unknown_type: LayoutChoice::FullyDynamicLayoutMap.hook(),
            memory_space: Arc::new(|_, _| Ok(None)),
        }
    }
}

impl LayoutChoice {
    /// The hook that gives this layout.
    pub fn hook(self) -> TypeHook {
        Arc::new(if self == Self::IdentityLayoutMap { identity_layout_type } else { dynamic_layout_type })
    }
}

impl Options {
    /// Chooses the layouts in the signatures of functions.
    pub fn set_function_boundary_layout(&mut self, layout: LayoutChoice) {
        self.function_boundary_type = layout.hook();
        self.infer_function_result_layout = layout == LayoutChoice::InferLayoutMap;
    }

    /// Whether values of this type are bufferized.
    #[inline]
    pub fn is_tensor(&self, cx: &Context, ty: Type) -> bool {
        ty.is::<TensorType>(cx) || ty.is::<AnyTensorLike>(cx)
    }

    /// Whether the op has a tensor as an operand, a result, a region's argument or in its signature.
    pub fn has_tensor_semantics(&self, ir: &Ir, op: Op) -> bool {
        let is_tensor = |ty: Type| self.is_tensor(ir, ty);
        let in_signature = |function: AnyFunctionLike| {
            let signature = function.signature(ir);
            signature.inputs(ir).iter().chain(signature.results(ir)).copied().any(is_tensor)
        };
        let takes_tensors = |region: &Region| {
            region.blocks(ir).any(|block| block.arguments(ir).any(|argument| is_tensor(argument.ty(ir))))
        };
        op.result_types(ir).any(is_tensor)
            || op.operand_types(ir).any(is_tensor)
            || op.regions(ir).iter().any(takes_tensors)
            || (op.has_trait::<Symbol>(ir)
                && (op.cast(ir).is_some_and(in_signature)
                    || op.cast::<AnyBufferizable>(ir).is_some_and(|op| op.holds_tensors(ir))))
    }

    /// Whether the op is meant to be bufferized, whether or not it can be.
    pub(super) fn covers(&self, ir: &Ir, op: Op) -> bool {
        let is_function = |op: Op| op.is::<AnyFunctionLike>(ir);
        let returns = || {
            op.has_trait::<Terminator>(ir)
                && op.successors(ir).len() == 0
                && op.parent(ir).is_some_and(is_function)
        };
        let is_boundary = || is_function(op) || op.is::<AnyCallLike>(ir) || returns();
        self.filter.allows(ir, op) && (self.bufferize_function_boundaries || !is_boundary())
    }

    /// The op's model, if it has one and is to be bufferized.
    pub fn model(&self, ir: &Ir, op: Op) -> Option<AnyBufferizable> {
        let model = op.cast(ir)?;
        if self.covers(ir, op) { Some(model) } else { None }
    }

    fn typed_by(
        &self,
        cx: &Context,
        ty: Type,
        hook: impl FnOnce(&Context, TensorType, Option<Attribute>) -> BaseMemRefType,
    ) -> Result<Type, Diagnostic> {
        match ty.cast::<TensorType>(cx) {
            Some(tensor) => Ok(hook(cx, tensor, (self.memory_space)(cx, tensor)?).into()),
            None => Ok(ty.cast::<AnyTensorLike>(cx).map_or(ty, |tensor| tensor.buffer_type(cx))),
        }
    }

    /// The type of a new buffer for a tensor.
    pub fn allocated_type(&self, cx: &Context, tensor: Type) -> Result<Type, Diagnostic> {
        self.typed_by(cx, tensor, identity_layout_type)
    }

    /// The type of the buffer of a tensor about which nothing is known.
    pub fn unknown_buffer_type(&self, cx: &Context, tensor: Type) -> Result<Type, Diagnostic> {
        self.typed_by(cx, tensor, &*self.unknown_type)
    }

    /// What a type becomes in a function's signature.
    pub fn boundary_type(&self, cx: &Context, ty: Type) -> Result<Type, Diagnostic> {
        self.typed_by(cx, ty, &*self.function_boundary_type)
    }
}
