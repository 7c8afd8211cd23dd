//! Finds the tensors whose buffer can be seen, changed or freed other than through tensor operands.
//!
//! Rewriting tensors as plain values is sound only while nobody can tell which buffer a tensor has. Here
//! somebody can, so neither the copy may go, nor the read move past the store:
//!
//! ```mlir
//! %t = bufferization.to_tensor %m restrict
//! %snapshot = linalg.copy ins(%t) ...
//! memref.store %x, %m[0]
//! ```
//!
//! An op *exposes* a tensor if it turns memory into the tensor or the tensor into memory, or if its effects may
//! free or keep the tensor. So is every tensor exposed that may share a buffer with such a one: through views,
//! destinations, branches, loops and calls, in either direction. The ops' interfaces give all of that.

use foldhash::{HashMap, HashSet};
use irdl_dialects::func;
use irdl_ir::prelude::*;

use super::analysis::Questions;
use super::interface::{AnyBufferizable, Origin};
use super::options::Options;

/// The exposed tensors of a program, as it was when they were looked for.
#[derive(Default)]
pub(crate) struct Exposure {
    tensors: HashSet<Value>,
}

impl Exposure {
    pub fn of(ir: &Ir, root: Op) -> Self {
        let mut pending: Vec<Node> =
            root.walk::<Op>(ir).flat_map(|op| exposed_by(ir, op)).map(Node::Tensor).collect();
        if pending.is_empty() {
            return Self::default();
        }
        let mut neighbours = Sharing::graph(ir, root);
        let mut tensors = HashSet::default();
        while let Some(node) = pending.pop() {
            if let Node::Tensor(tensor) = node {
                tensors.insert(tensor);
            }
            pending.extend(neighbours.remove(&node).unwrap_or_default());
        }
        Self { tensors }
    }

    pub fn contains(&self, value: Value) -> bool {
        self.tensors.contains(&value)
    }
}

#[cfg(feature = "pipeline")]
impl Exposure {
    pub fn is_empty(&self) -> bool {
        self.tensors.is_empty()
    }

    /// Whether an exposed tensor is a result of `op`.
    pub fn has_result_of(&self, ir: &Ir, op: Op) -> bool {
        !self.is_empty() && op.result_values(ir).any(|result| self.contains(result))
    }

    /// Whether `op`, or an op inside it, uses or makes an exposed tensor.
    pub fn is_touched_by(&self, ir: &Ir, op: Op) -> bool {
        let touches = |op: Op| op.operands(ir).chain(op.result_values(ir)).any(|value| self.contains(value));
        !self.is_empty() && op.walk::<Op>(ir).any(touches)
    }
}

fn is_tensor(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<TensorType>(ir)
}

/// The operands and results that `op` itself exposes.
fn exposed_by(ir: &Ir, op: Op) -> List<Value> {
    let operands = || op.operands(ir).filter(|&value| is_tensor(ir, value));
    let results = || op.result_values(ir).filter(|&value| is_tensor(ir, value));
    let makes_tensor = results().next().is_some();
    if !makes_tensor && operands().next().is_none() {
        return List::new();
    }
    let is_part_of_terminator = || op.parent(ir).is_some_and(|parent| parent.has_trait::<Terminator>(ir));
    let only_passes_values_on = op.is::<AnyCallLike>(ir)
        || op.is::<AnyRegionBranch>(ir)
        || op.has_trait::<Terminator>(ir)
        || is_part_of_terminator();
    if only_passes_values_on {
        return List::new();
    }
    let is_memory = |ty: Type| ty.is::<BaseMemRefType>(ir);
    let may_free_or_keep = op.has_trait::<FreesTensors>(ir)
        || match op.own_effects(ir) {
            Some(effects) => effects.iter().any(|effect| effect.kind == EffectKind::Free),
            // A model that makes a tensor says what becomes of the operands.
            None => !makes_tensor || !op.is::<AnyBufferizable>(ir),
        };
    let mut exposed = List::new();
    if may_free_or_keep || op.result_types(ir).any(is_memory) {
        exposed.extend(operands());
    }
    if may_free_or_keep || op.has_trait::<ViewsMemoryAsTensor>(ir) || op.operand_types(ir).any(is_memory) {
        exposed.extend(results());
    }
    exposed
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Tensor(Value),
    /// What a function returns at one position.
    Result(Op, usize),
    /// All that a call passes to, or gets from, a function without a body.
    ExternalCall(Op),
    /// All that is passed to, or returned by, a function that is used as a value.
    IndirectCalls,
}

/// Builds an undirected graph, with a path between any two tensors that may share a buffer.
struct Sharing<'a> {
    ir: &'a Ir,
    questions: Questions<'a>,
    symbols: Symbols,
    neighbours: HashMap<Node, List<Node>>,
}

impl Sharing<'_> {
    /// The neighbours of each node.
    fn graph(ir: &Ir, root: Op) -> HashMap<Node, List<Node>> {
        let options = Options::default();
        let summaries = HashMap::default();
        let questions = Questions::new(&options, &summaries);
        let mut sharing = Sharing { ir, questions, symbols: Symbols::new(), neighbours: HashMap::default() };
        root.walk::<Op>(ir).for_each(|op| sharing.add_op(op));
        sharing.neighbours
    }

    fn connect(&mut self, left: Node, right: Node) {
        self.neighbours.entry(left).or_default().push(right);
        self.neighbours.entry(right).or_default().push(left);
    }

    /// A constant is never written, and an empty tensor holds nothing, so neither ties its users together.
    fn link(&mut self, value: Value, other: Node) {
        let ir = self.ir;
        if !is_tensor(ir, value) {
            return;
        }
        let is_constant = value.defining_op(ir).is_some_and(|op| op.has_trait::<ConstantLike>(ir));
        let model = value.defined_by::<AnyBufferizable>(ir);
        let is_empty = model.is_some_and(|model| {
            model.has_no_effects(ir) && model.origin(ir, value, &self.questions) == Origin::Undefined
        });
        if !is_constant && !is_empty {
            self.connect(Node::Tensor(value), other);
        }
    }

    fn add_op(&mut self, op: Op) {
        let ir = self.ir;
        if let Some(call) = op.cast::<AnyCallLike>(ir) {
            return self.add_call(call);
        }
        if let Some(function) = op.cast::<AnyFunctionLike>(ir) {
            for (index, returned) in function.returns(ir).flat_map(|op| op.operands(ir).enumerate()) {
                self.link(returned, Node::Result(op, index));
            }
            return;
        }
        if let Some(constant) = op.cast::<func::ConstantOp>(ir) {
            return self.add_function_value(constant);
        }
        if let Some(model) = op.cast::<AnyBufferizable>(ir) {
            for operand in op.uses_where(ir, |ty| ty.is::<TensorType>(ir)) {
                for (alias, _) in model.access(ir, operand, &self.questions).aliases {
                    self.link(operand.value(ir), Node::Tensor(alias));
                }
            }
        }
        if let Some(branching) = op.cast::<AnyRegionBranch>(ir) {
            for flow in branching.flows(ir) {
                for (source, target) in flow.sources.values(ir).zip(flow.targets) {
                    self.link(source, Node::Tensor(target));
                }
            }
        }
    }

    fn add_call(&mut self, call: AnyCallLike) {
        let ir = self.ir;
        let callee = call.resolve(ir, &mut self.symbols);
        let arguments = call.call_arguments(ir).values(ir);
        let shared = match callee {
            None => Node::IndirectCalls,
            Some(callee) if callee.function_body(ir).is_empty(ir) => Node::ExternalCall(*call),
            Some(callee) => {
                for (argument, parameter) in arguments.zip(callee.function_body(ir).arguments(ir)) {
                    self.link(argument, Node::Tensor(parameter));
                }
                for (index, result) in call.result_values(ir).enumerate() {
                    self.link(result, Node::Result(*callee, index));
                }
                return;
            }
        };
        arguments.chain(call.result_values(ir)).for_each(|value| self.link(value, shared));
    }

    fn add_function_value(&mut self, constant: func::ConstantOp) {
        let ir = self.ir;
        let symbol = self.symbols.lookup(ir, *constant, constant.value(ir));
        let Some(function) = symbol.and_then(|symbol| symbol.cast::<AnyFunctionLike>(ir)) else { return };
        for parameter in function.function_body(ir).arguments(ir) {
            self.link(parameter, Node::IndirectCalls);
        }
        for index in 0..function.signature(ir).results(ir).len() {
            self.connect(Node::Result(*function, index), Node::IndirectCalls);
        }
    }
}
