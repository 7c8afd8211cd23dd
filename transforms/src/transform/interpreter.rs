//! Runs sequences, and keeps track of what each handle stands for.
//!
//! ```text
//! %loops = transform.structured.match ops{["scf.for"]} in %root
//! %new = transform.bufferization.one_shot_bufferize %root   // consumes %root, and with it %loops
//! ```
//!
//! A transform that replaces ops consumes their handle. Every handle to those ops, or to ops inside them, is marked at
//! that moment, so no transform is ever given an op that is gone or has changed its meaning.

use foldhash::{HashMap, HashSet};
use irdl_dialects::transform::{
    FailurePropagationMode, IncludeOp, NamedSequenceOp, OperationType, SequenceOp, is_consumed,
};
use irdl_ir::prelude::*;

use super::{AnyTransform, Applied, Bundled, Failure, Payload, Transform};

/// The state of one run of a script.
pub struct Interpreter {
    pub(super) root: Op,
    /// The payload of each handle in scope, or as the error the op that consumed it.
    handles: HashMap<Value, Result<Payload, Op>>,
    /// The regions that are running.
    running: Vec<Region>,
    symbols: Symbols,
    tracks_aliases: bool,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Interpreter {
    /// An interpreter whose whole payload is `root`.
    pub fn new(root: impl Into<Op>) -> Self {
        let handles = HashMap::default();
        let symbols = Symbols::new();
        Self {
            root: root.into(),
            handles,
            running: Vec::new(),
            symbols,
            tracks_aliases: true,
            warnings: Vec::new(),
        }
    }

    /// Sets whether consuming a handle also ends the other handles to its ops and to ops inside them.
    pub fn track_aliases(&mut self, tracks_aliases: bool) -> &mut Self {
        self.tracks_aliases = tracks_aliases;
        self
    }

    /// Takes the warnings that the transforms have given so far.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// Runs `entry` on the root and `further` arguments, and gives what it yields.
    pub fn run(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        entry: NamedSequenceOp,
        further: Vec<Payload>,
    ) -> Result<Vec<Payload>, Diagnostic> {
        let arguments: Vec<Payload> = [vec![self.root]].into_iter().chain(further).collect();
        let outcome =
            self.run_region(rewriter, entry.body(rewriter), &arguments, FailurePropagationMode::Propagate);
        outcome.map_err(|(Failure::Silenceable(error) | Failure::Definite(error))| error)
    }

    /// Runs the one block of `region`, and gives the payload of what its terminator takes.
    pub fn run_region(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        region: Region,
        arguments: &[Payload],
        mode: FailurePropagationMode,
    ) -> Applied {
        let Some(owner) = region.parent(rewriter) else { return Ok(Vec::new()) };
        let refuse = |message: &str| Err(owner.error(rewriter, message).into());
        let Some(block) = region.single_block(rewriter) else { return refuse("has no body to run") };
        if self.running.contains(&region) {
            return refuse("includes itself");
        } else if self.running.len() >= limits::NESTING {
            return refuse("is included too deeply");
        }
        self.bind(rewriter, owner, &block.arguments(rewriter).collect::<List<_>>(), arguments.to_vec())?;
        self.running.push(region);
        let outcome = self.run_block(rewriter, block, mode);
        self.running.pop();
        let results = block.ops(rewriter).flat_map(|op| op.result_values(rewriter));
        for handle in block.arguments(rewriter).chain(results) {
            self.handles.remove(&handle);
        }
        outcome
    }

    fn run_block(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        block: Block,
        mode: FailurePropagationMode,
    ) -> Applied {
        for op in block.ops(rewriter).collect::<Vec<_>>() {
            if op.has_trait::<Terminator>(rewriter) {
                return Ok(self.payloads(rewriter, op)?);
            }
            match self.run_op(rewriter, op) {
                Err(Failure::Silenceable(_)) if mode == FailurePropagationMode::Suppress => {
                    self.handles.extend(op.result_values(rewriter).map(|handle| (handle, Ok(Vec::new()))));
                }
                outcome => outcome?,
            }
        }
        Ok(Vec::new())
    }

    fn run_op(&mut self, rewriter: &mut Rewriter<'_>, op: Op) -> Result<(), Failure> {
        let Some(transform) = op.cast::<AnyTransform>(rewriter) else {
            let error = op.error(rewriter, "is not a transform that irdl can run");
            return Err(error.help("run this part of the script with mlir-opt").into());
        };
        let operands = self.payloads(rewriter, op)?;
        // A sequence may still read its operands, whose ops end when the transforms inside it consume them.
        if op.regions(rewriter).is_empty() {
            for (operand, payload) in op.operand_uses(rewriter).zip(&operands) {
                if is_consumed(rewriter, operand, &mut self.symbols) {
                    self.consume(rewriter, operand, payload)?;
                }
            }
        }
        let results = transform.apply(&operands, rewriter, self)?;
        self.bind(rewriter, op, &op.result_values(rewriter).collect::<List<_>>(), results)
    }

    /// An op that a transform erased on its way drops out of the handles that held it.
    fn payloads(&self, ir: &Ir, op: Op) -> Result<Vec<Payload>, Diagnostic> {
        let payload = |handle: Value| match self.handles.get(&handle) {
            Some(Ok(payload)) => Ok(payload.iter().copied().filter(|op| op.is_alive(ir)).collect()),
            Some(Err(consumer)) => Err(op
                .error(ir, "uses a handle whose ops were consumed")
                .note(consumer.location(ir), "consumed here")),
            None => Err(op.error(ir, "uses a value that is not a handle of this script")),
        };
        op.operands(ir).map(payload).collect()
    }

    fn consume(&mut self, ir: &Ir, operand: Use, payload: &[Op]) -> Verified {
        let consumer = operand.op();
        let ended = payload.iter().copied().collect::<HashSet<Op>>();
        if ended.len() < payload.len() {
            return Err(consumer.error(ir, "consumes a handle that lists an op more than once"));
        }
        self.handles.insert(operand.value(ir), Err(consumer));
        if self.tracks_aliases {
            let has_ended = |&op: &Op| {
                op.is_alive(ir) && [op].into_iter().chain(op.ancestors(ir)).any(|op| ended.contains(&op))
            };
            for state in self.handles.values_mut() {
                if state.as_ref().is_ok_and(|payload| payload.iter().any(has_ended)) {
                    *state = Err(consumer);
                }
            }
        }
        Ok(())
    }

    fn bind(&mut self, ir: &Ir, owner: Op, handles: &[Value], payloads: Vec<Payload>) -> Result<(), Failure> {
        if handles.len() != payloads.len() {
            let message = format!("has {} handles, but gets payload for {}", handles.len(), payloads.len());
            return Err(owner.error(ir, message).into());
        }
        for (&handle, payload) in handles.iter().zip(payloads) {
            if let Some(ty) = handle.ty(ir).cast::<OperationType>(ir)
                && let Some(misfit) =
                    payload.iter().find(|op| op.name(ir) != ty.operation_name(ir).as_str(ir))
            {
                let error =
                    owner.error(ir, format!("cannot put '{}' into a {}", misfit.name(ir), ty.display(ir)));
                return Err(Failure::Silenceable(error.note(misfit.location(ir), "the payload op")));
            }
            self.handles.insert(handle, Ok(payload));
        }
        Ok(())
    }
}

impl Transform<Bundled> for SequenceOp {
    fn apply(
        self,
        operands: &[Payload],
        rewriter: &mut Rewriter<'_>,
        interpreter: &mut Interpreter,
    ) -> Applied {
        let whole = [vec![interpreter.root]];
        let arguments = if operands.is_empty() { &whole } else { operands };
        interpreter.run_region(
            rewriter,
            self.body(rewriter),
            arguments,
            self.failure_propagation_mode(rewriter),
        )
    }
}

impl Transform<Bundled> for IncludeOp {
    fn apply(
        self,
        operands: &[Payload],
        rewriter: &mut Rewriter<'_>,
        interpreter: &mut Interpreter,
    ) -> Applied {
        let sequence = self.sequence(rewriter, &mut interpreter.symbols);
        let body = sequence.ok_or_else(|| self.error(rewriter, "names no sequence"))?.body(rewriter);
        interpreter.run_region(rewriter, body, operands, self.failure_propagation_mode(rewriter))
    }
}
