//! The type of each tensor's buffer, worked out before anything is rewritten.
//!
//! An op says what its results' types are. A value that receives others, through a branch or a loop, has
//! their type if they agree, and otherwise the fully dynamic layout. A loop is first assumed to keep its
//! initial types, and what changes is passed on until nothing does.

use std::cell::RefCell;

use foldhash::{HashMap, HashSet};
use irdl_dialects::bufferization::ToTensorOp;
use irdl_ir::prelude::*;

use crate::bufferize::layout::{dynamic_layout_type, memory_space, with_layout};
use crate::bufferize::options::Options;

/// The argument attribute that gives the layout of the argument's buffer.
pub(super) const LAYOUT: &str = "bufferization.buffer_layout";
/// The argument attribute that, when false, forbids writing into the argument's buffer.
pub(crate) const WRITABLE: &str = "bufferization.writable";

/// The types of the buffers of tensors, as far as they are known.
pub struct BufferTypes<'a> {
    options: &'a Options,
    table: SideTable<Value, Type>,
    pub(super) symbols: RefCell<Symbols>,
    /// Arguments ask one by one, and a function may have thousands.
    signatures: RefCell<HashMap<Op, (FunctionType, FunctionType)>>,
}

/// The values that each operand is passed on to, and all such values.
#[derive(Default)]
struct Edges {
    targets: HashMap<Use, List<Value>>,
    receivers: HashSet<Value>,
}

impl Edges {
    fn add(&mut self, ir: &Ir, options: &Options, sources: Uses, targets: impl IntoIterator<Item = Value>) {
        for (source, target) in
            sources.zip(targets).filter(|(_, target)| options.is_tensor(ir, target.ty(ir)))
        {
            self.targets.entry(source).or_default().push(target);
            self.receivers.insert(target);
        }
    }
}

impl<'a> BufferTypes<'a> {
    /// A table that knows nothing yet.
    pub fn new(options: &'a Options) -> Self {
        Self { options, table: SideTable::new(), symbols: RefCell::default(), signatures: RefCell::default() }
    }

    /// The options of this run.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    pub(super) fn clear(&mut self) {
        self.table = SideTable::new();
    }

    /// The type of the buffer of `value`. A value that is no tensor has its own type.
    pub fn of(&self, ir: &Ir, value: Value) -> Result<Type, Diagnostic> {
        match (self.table.get(value), value.defined_by::<ToTensorOp>(ir)) {
            (_, Some(to_tensor)) => Ok(to_tensor.memref(ir).ty(ir)),
            (Some(&ty), _) => Ok(ty),
            _ => self.options.unknown_buffer_type(ir, value.ty(ir)),
        }
    }

    /// The one type that can stand for two buffers of `tensor`.
    pub fn common(&self, ir: &Ir, tensor: Value, left: Type, right: Type) -> Result<Type, Diagnostic> {
        let space = memory_space(ir, left);
        match tensor.ty(ir).cast::<TensorType>(ir) {
            _ if left == right => Ok(left),
            Some(tensor) if space == memory_space(ir, right) => {
                Ok(dynamic_layout_type(ir, tensor, space).into())
            }
            _ => bail!(
                "one value would be both a {} and a {}, in different memory spaces",
                left.display(ir),
                right.display(ir)
            ),
        }
    }

    /// The function that a call calls, if it is known.
    pub fn callee(&self, ir: &Ir, call: AnyCallLike) -> Option<AnyFunctionLike> {
        call.resolve(ir, &mut self.symbols.borrow_mut())
    }

    /// The signature that a function has or will have on buffers.
    pub fn signature(&self, ir: &Ir, function: AnyFunctionLike) -> Result<FunctionType, Diagnostic> {
        let signature = function.signature(ir);
        if let Some(&(_, known)) =
            self.signatures.borrow().get(&*function).filter(|(current, _)| *current == signature)
        {
            return Ok(known);
        }
        let attributes = function.argument_attributes(ir);
        let input = |(index, &ty): (usize, &Type)| {
            let buffer = self.options.boundary_type(ir, ty)?;
            let Some((layout, tensor)) =
                attributes.get(index).and_then(|list| list.get(ir, LAYOUT)).zip(ty.cast::<TensorType>(ir))
            else {
                return Ok(buffer);
            };
            let rank = layout.cast::<AffineMap>(ir).map(|map| map.dim_count(ir));
            let rank = rank.or(layout.cast::<StridedLayoutAttr>(ir).map(|strided| strided.strides(ir).len()));
            ensure!(
                rank.is_some() && rank == tensor.rank(ir),
                "the `{LAYOUT}` of argument #{index} is no layout for {}",
                ty.display(ir)
            );
            Ok(with_layout(ir, tensor, |_| Some(layout), memory_space(ir, buffer)).into())
        };
        let inputs: List<Type> =
            signature.inputs(ir).iter().enumerate().map(input).collect::<Result<_, _>>()?;
        let results: List<Type> = signature
            .results(ir)
            .iter()
            .map(|&ty| self.options.boundary_type(ir, ty))
            .collect::<Result<_, _>>()?;
        let bufferized = FunctionType::new(ir, &inputs, &results);
        self.signatures.borrow_mut().insert(*function, (signature, bufferized));
        Ok(bufferized)
    }

    /// Works out the types of all tensors in `root`.
    pub fn infer(&mut self, ir: &Ir, root: Op) -> Result<(), Diagnostic> {
        let mut edges = Edges::default();
        let mut changed = Vec::new();
        self.visit(ir, root, &mut edges, &mut changed)?;
        while let Some(value) = changed.pop() {
            for operand in value.uses(ir) {
                self.pass_on(ir, operand, &edges, &mut changed)?;
                if !edges.targets.contains_key(&operand) {
                    self.derive_again(ir, operand.op(), &edges, &mut changed)?;
                }
            }
        }
        Ok(())
    }

    /// Derives all types that may follow from an operand of `user`.
    fn derive_again(&mut self, ir: &Ir, user: Op, edges: &Edges, changed: &mut Vec<Value>) -> Verified {
        let arguments = user.regions(ir).iter().flat_map(|region| region.arguments(ir));
        self.derive(ir, user, arguments.chain(user.result_values(ir)), edges, changed)?;
        // An op such as a mask takes the types of its results from what its region yields.
        if user.has_trait::<Terminator>(ir)
            && let Some(parent) = user.parent(ir)
        {
            self.derive(ir, parent, parent.result_values(ir), edges, changed)?;
        }
        Ok(())
    }

    /// Definitions come before uses here, so that only what loops pass back has to be looked at again.
    fn visit(&mut self, ir: &Ir, op: Op, edges: &mut Edges, changed: &mut Vec<Value>) -> Verified {
        let is_bufferized = |op: Op| self.options.model(ir, op).is_some();
        if !op.regions(ir).is_empty()
            && let Some(branching) = op.cast::<AnyRegionBranch>(ir)
            && is_bufferized(op)
        {
            branching
                .flows(ir)
                .into_iter()
                .for_each(|flow| edges.add(ir, self.options, flow.sources, flow.targets));
        }
        if op.successors(ir).len() > 0
            && let Some(branch) = op.cast::<AnyBranch>(ir)
            && op.parent(ir).is_some_and(is_bufferized)
        {
            let forwarded = branch.all_forwarded_operands(ir).into_iter().zip(op.successors(ir));
            forwarded.for_each(|(sources, block)| edges.add(ir, self.options, sources, block.arguments(ir)));
        }
        if !edges.targets.is_empty() {
            op.operand_uses(ir).try_for_each(|operand| self.pass_on(ir, operand, edges, changed))?;
        }
        for region in op.regions(ir) {
            for block in region
                .single_block(ir)
                .map_or_else(|| region.reverse_post_order(ir).into(), |only| List::from([only]))
            {
                self.derive(ir, op, block.arguments(ir), edges, changed)?;
                block.ops(ir).try_for_each(|nested| self.visit(ir, nested, edges, changed))?;
            }
        }
        self.derive(ir, op, op.result_values(ir), edges, changed)
    }

    fn derive(
        &mut self,
        ir: &Ir,
        op: Op,
        values: impl Iterator<Item = Value>,
        edges: &Edges,
        changed: &mut Vec<Value>,
    ) -> Verified {
        let options = self.options;
        for value in
            values.filter(|value| options.is_tensor(ir, value.ty(ir)) && !edges.receivers.contains(value))
        {
            let Some(model) = options.model(ir, op) else { break };
            let ty =
                model.buffer_type(ir, value, self).map_err(|error| crate::bufferize::blame(ir, op, error))?;
            self.set(value, ty, changed);
        }
        Ok(())
    }

    fn pass_on(&mut self, ir: &Ir, operand: Use, edges: &Edges, changed: &mut Vec<Value>) -> Verified {
        for &target in edges.targets.get(&operand).into_iter().flatten() {
            let joined = self.of(ir, operand.value(ir)).and_then(|passed| {
                self.table.get(target).map_or(Ok(passed), |&known| self.common(ir, target, known, passed))
            });
            let joined = joined.map_err(|error| {
                crate::bufferize::blame(ir, target.owner(ir).unwrap_or(operand.op()), error)
            })?;
            self.set(target, joined, changed);
        }
        Ok(())
    }

    fn set(&mut self, value: Value, ty: Type, changed: &mut Vec<Value>) {
        if self.table.get(value).is_some_and(|&old| old != ty) {
            changed.push(value);
        }
        self.table.insert(value, ty);
    }
}
