//! Finds the buffers of a function, and the steps during which each is held and used.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use irdl_dialects::memref::{AllocaOp, AllocaScopeOp, DeallocOp, ViewOp};
use irdl_ir::prelude::*;

use super::copies::repeats;
use super::formulas::Formulas;
use super::{Buffer, ExplainedCopy, Fate, FunctionMemory, Place, Size, Storage};
use crate::buffer_flow::{ViewFlow, is_buffer, is_defined_with};

/// What the ops do with one value and its views.
#[derive(Clone, Copy, Default)]
struct Touches {
    first_use: Option<usize>,
    last_use: Option<usize>,
    last_free: Option<usize>,
    is_returned: bool,
    /// Whether a branch, a loop or a select gives it another name.
    is_forwarded: bool,
}

/// An op with regions.
struct Scope {
    op: Op,
    steps: RangeInclusive<usize>,
    repeats: bool,
    outer: Option<usize>,
}

/// A result that may be a buffer of the function's own.
struct Candidate {
    value: Value,
    step: usize,
    scope: Option<usize>,
}

struct Survey<'a> {
    ir: &'a Ir,
    memory: FunctionMemory,
    formulas: Formulas,
    scopes: Vec<Scope>,
    /// For each step.
    innermost_scopes: Vec<Option<usize>>,
    /// For each view, the allocation or the part of an arena that it shows.
    bases: HashMap<Value, Value>,
    touches: HashMap<Value, Touches>,
    candidates: Vec<Candidate>,
    /// Each arena with the views of it.
    arenas: HashMap<Value, Vec<(Value, u64)>>,
}

pub(super) fn survey(ir: &Ir, holder: Op) -> FunctionMemory {
    let name = holder.cast::<AnyFunctionLike>(ir).and_then(|function| function.symbol_name(ir));
    let memory = FunctionMemory {
        name: name.map(|name| name.as_str(ir).into_owned()),
        location: Place::of(ir, holder).location,
        steps: Vec::new(),
        loops: Vec::new(),
        buffers: Vec::new(),
        copies: Vec::new(),
        symbols: Vec::new(),
        dynamic_peak: None,
    };
    let mut survey = Survey {
        ir,
        memory,
        formulas: Formulas::default(),
        scopes: Vec::new(),
        innermost_scopes: Vec::new(),
        bases: HashMap::default(),
        touches: HashMap::default(),
        candidates: Vec::new(),
        arenas: HashMap::default(),
    };
    survey.visit_regions(holder, None);
    survey.follow_branches(holder);
    for candidate in std::mem::take(&mut survey.candidates) {
        survey.add_buffer(&candidate);
    }
    survey.formulas.finish(ir, &mut survey.memory);
    survey.memory
}

impl Survey<'_> {
    /// Nesting is within the verifier's limit, so this may recurse.
    fn visit_regions(&mut self, holder: Op, scope: Option<usize>) {
        let ir = self.ir;
        let ops = holder.regions(ir).iter().flat_map(|region| region.ops(ir));
        for op in ops.filter(|op| !op.is::<AnyFunctionLike>(ir)) {
            let start = self.memory.steps.len();
            let loop_count = self.memory.loops.len();
            self.visit(op, scope);
            if op.regions(ir).is_empty() {
                continue;
            }
            let index = self.scopes.len();
            self.scopes.push(Scope { op, steps: start..=start, repeats: repeats(ir, op), outer: scope });
            self.visit_regions(op, Some(index));
            let steps = start..=self.memory.steps.len().saturating_sub(1);
            if self.scopes[index].repeats && op.is::<AnyRegionBranch>(ir) && !steps.is_empty() {
                self.memory.loops.truncate(loop_count);
                self.memory.loops.push(steps.clone());
            }
            self.scopes[index].steps = steps;
        }
    }

    fn base(&self, value: Value) -> Value {
        self.bases.get(&value).copied().unwrap_or(value)
    }

    fn visit(&mut self, op: Op, scope: Option<usize>) {
        let ir = self.ir;
        if let Some(view) = op.cast::<AnyViewLike>(ir) {
            let source = view.viewed(ir).value(ir);
            if !self.arenas.contains_key(&source) {
                let base = self.base(source);
                self.bases.extend(op.result_values(ir).map(|result| (result, base)));
            }
            return;
        }
        let is_new = |&value: &Value| {
            is_buffer(ir, value)
                && (op.is::<AnyCallLike>(ir) || is_defined_with(ir, value, EffectKind::Allocate))
        };
        let made: List<Value> = op.result_values(ir).filter(is_new).collect();
        if made.is_empty() && !op.operands(ir).any(|value| is_buffer(ir, value)) {
            return;
        }
        let step = self.memory.steps.len();
        self.memory.steps.push(Place::of(ir, op));
        self.innermost_scopes.push(scope);
        self.memory.copies.extend(ExplainedCopy::of(ir, op).map(|copy| (step, copy)));
        let effects = op.own_effects(ir).unwrap_or_default();
        let is_terminator = op.has_trait::<Terminator>(ir);
        let returns = is_terminator && scope.is_none() && op.successors(ir).len() == 0;
        let selects =
            effects.is_empty() && made.is_empty() && op.result_values(ir).any(|it| is_buffer(ir, it));
        let forwards = (is_terminator && !returns) || op.is::<AnyRegionBranch>(ir) || selects;
        for operand in op.operands(ir).filter(|&operand| is_buffer(ir, operand)) {
            let touches = self.touches.entry(self.base(operand)).or_default();
            if effects.iter().any(|it| it.kind == EffectKind::Free && it.on.is_none_or(|on| on == operand)) {
                touches.last_free = Some(step);
                continue;
            }
            touches.first_use.get_or_insert(step);
            touches.last_use = Some(step);
            touches.is_returned |= returns;
            touches.is_forwarded |= forwards;
        }
        for value in made {
            self.candidates.push(Candidate { value, step, scope });
            self.arenas.extend(parts_of_arena(ir, value).map(|parts| (value, parts)));
        }
    }

    /// Gives a buffer that goes on under other names the last use, and the end, of any of them.
    fn follow_branches(&mut self, holder: Op) {
        if !self.touches.values().any(|touches| touches.is_forwarded) {
            return;
        }
        let flow = ViewFlow::new(self.ir, holder);
        let uses = flow.greatest_derived(|value| self.touches.get(&value)?.last_use);
        let frees = flow.greatest_derived(|value| self.touches.get(&value)?.last_free);
        let returned = flow.greatest_derived(|value| self.touches.get(&value)?.is_returned.then_some(()));
        for (value, touches) in self.touches.iter_mut().filter(|(_, touches)| touches.is_forwarded) {
            touches.last_use = touches.last_use.max(uses.get(value).copied());
            // The flows say what a value may be, so a free of the buffer itself is better evidence.
            if touches.last_free.is_none() {
                touches.last_free = frees.get(value).copied();
                touches.is_returned |= returned.contains_key(value);
            }
        }
    }

    fn scopes_around(&self, scope: Option<usize>) -> impl Iterator<Item = &Scope> {
        std::iter::successors(scope, |&index| self.scopes[index].outer).map(|index| &self.scopes[index])
    }

    /// The steps from the first use to the last, with all of each loop that uses what was made before `made`.
    fn used(&self, touches: Touches, made: usize) -> Option<RangeInclusive<usize>> {
        let loop_around = |step: usize| {
            let scopes = self.scopes_around(self.innermost_scopes[step]);
            scopes
                .filter(|scope| scope.repeats && *scope.steps.start() > made)
                .last()
                .map(|scope| &scope.steps)
        };
        let (first, last) = touches.first_use.zip(touches.last_use)?;
        Some(first..=loop_around(last).map_or(last, |steps| *steps.end()))
    }

    fn add_buffer(&mut self, &Candidate { value, step, scope }: &Candidate) {
        let ir = self.ir;
        let last_step = self.memory.steps.len() - 1;
        let touches = self.touches_of(value);
        let parts = self.arenas.remove(&value);
        let is_on_stack = value.defined_by::<AllocaOp>(ir).is_some();
        let is_returned = |&(part, _): &(Value, u64)| self.touches_of(part).is_returned;
        let (fate, end) = match touches.last_free {
            _ if touches.is_returned || parts.iter().flatten().any(is_returned) => {
                (Fate::Returned, last_step)
            }
            Some(free) => (Fate::Freed, free.max(step)),
            None if is_on_stack => {
                let frame = self.scopes_around(scope).find(|it| it.repeats || it.op.is::<AllocaScopeOp>(ir));
                (Fate::Freed, frame.map_or(last_step, |frame| *frame.steps.end()))
            }
            None => (Fate::Kept, last_step),
        };
        // Unless it is freed here, what a call returns may be one of its arguments.
        if fate != Fate::Freed && value.defined_by::<AnyCallLike>(ir).is_some() {
            return;
        }
        let within = |steps: RangeInclusive<usize>| {
            (*steps.start()).clamp(step, end)..=(*steps.end()).clamp(step, end)
        };
        let buffer = |value: Value, storage, held, used, fate| Buffer {
            ty: value.ty(ir),
            size: Size::of(ir, value.ty(ir)),
            formula: None,
            storage,
            held,
            used,
            fate,
        };
        let (storage, used) = match self.used(touches, step).map_or(step..=step, within) {
            _ if parts.is_some() => (Storage::Arena, step..=end),
            used => (if is_on_stack { Storage::Stack } else { Storage::Heap }, used),
        };
        let arena = self.memory.buffers.len();
        let formula = self.formulas.add_buffer(ir, value);
        self.memory.buffers.push(Buffer { formula, ..buffer(value, storage, step..=end, used, fate) });
        let mut members = Vec::new();
        for (part, offset) in parts.unwrap_or_default() {
            let touches = self.touches_of(part);
            let Some(used) = self.used(touches, self.made_at(part, touches)).map(within) else { continue };
            let fate = if touches.is_returned { Fate::Returned } else { Fate::Freed };
            members.push(buffer(part, Storage::InArena { arena, offset }, used.clone(), used, fate));
        }
        members.sort_by_key(|member| *member.held.start());
        self.memory.buffers.extend(members);
    }

    fn touches_of(&self, value: Value) -> Touches {
        self.touches.get(&value).copied().unwrap_or_default()
    }

    /// A view is no step, so it counts as made just before the outermost scope that uses it but does not hold it.
    fn made_at(&self, view: Value, touches: Touches) -> usize {
        let first = touches.first_use.unwrap_or_default();
        let holder = view.defining_op(self.ir);
        let holder = holder.and_then(|op| op.parent(self.ir));
        let inner = self.scopes_around(self.innermost_scopes[first]).take_while(|it| Some(it.op) != holder);
        inner.last().map_or(first, |scope| scope.steps.start().saturating_sub(1))
    }
}

/// The views of an allocation with their offsets, if it is used in no other way.
fn parts_of_arena(ir: &Ir, allocation: Value) -> Option<Vec<(Value, u64)>> {
    let part = |user: Op| {
        let view = user.cast::<ViewOp>(ir)?;
        Some((view.result(ir), view.byte_shift(ir).constant_integer(ir)?.try_into().ok()?))
    };
    let parts: Vec<_> =
        allocation.users(ir).filter(|user| !user.is::<DeallocOp>(ir)).map(part).collect::<Option<_>>()?;
    (!parts.is_empty() && Size::of(ir, allocation.ty(ir)).is_static()).then_some(parts)
}
