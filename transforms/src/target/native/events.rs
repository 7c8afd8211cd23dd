//! Makes generated code tell what the flags of `--run` need to know.
//!
//! Each such place in the program gets a number, and a call of one hook with that number and an amount. Only what is asked for
//! is told, but for allocations and failed assertions, which cost little.

use irdl_dialects::mixed::ToValue;
use irdl_dialects::{arith, cf, func, memref, scf, ub};
use irdl_ir::interpreter::RunOptions;
use irdl_ir::prelude::*;

use super::hooks::EVENT;
use super::passing::size_of;

/// What happens at a place. The amount is in bytes, or in steps.
pub enum Event {
    Allocate,
    Free,
    Reserve,
    Copy,
    Step,
    Enter,
    Leave,
    Fail(String),
}

/// A place in the program.
pub struct Site {
    pub event: Event,
    pub op_name: &'static str,
    pub location: Location,
}

#[derive(Default)]
pub struct Sites(pub Vec<Site>);

impl Sites {
    /// Creates the call that tells of `event` at `op`.
    fn tell(&mut self, rw: &mut Rewriter<'_>, op: Op, event: Event, amount: Mixed) {
        let number = arith::ConstantOp::index(rw, self.0.len() as i64);
        let amount = amount.to_value(rw);
        func::CallOp::builder(EVENT, &[number, amount]).build_as(rw, &[]);
        self.0.push(Site { event, op_name: op.definition(rw).name, location: op.location(rw) });
    }

    /// Declares the hook in `module`.
    pub fn declare(rw: &mut Rewriter<'_>, module: Op) {
        let block = module.regions(rw)[0].entry(rw).expect("a module has a block");
        rw.set_insertion_point(InsertionPoint::End(block));
        let ty = FunctionType::new(rw, &[Type::INDEX; 2], &[]);
        func::FuncOp::builder(EVENT, ty).sym_visibility("private").build(rw);
    }

    /// Counts steps and calls, if `options` limit them otherwise than by default. Without that, the stack limits calls.
    pub fn watch_limits(&mut self, rw: &mut Rewriter<'_>, module: Op, options: RunOptions) {
        let defaults = RunOptions::default();
        let functions: Vec<func::FuncOp> = module.walk(rw).collect();
        for function in functions.into_iter().filter(|_| options.max_depth != defaults.max_depth) {
            let Some(entry) = function.body(rw).entry(rw) else { continue };
            rw.set_insertion_point(InsertionPoint::start(rw, entry));
            self.tell(rw, *function, Event::Enter, 0.into());
            for exit in function.returns(rw).collect::<Vec<_>>() {
                rw.position_before(exit);
                self.tell(rw, *exit, Event::Leave, 0.into());
            }
        }
        if options.max_steps == defaults.max_steps {
            return;
        }
        let may_repeat = |op: &Op| {
            op.is::<func::FuncOp>(rw) || op.is::<AnyLoopLike>(rw) || op.is::<scf::ExecuteRegionOp>(rw)
        };
        let regions = module.walk::<Op>(rw).filter(may_repeat).flat_map(|op| op.regions(rw));
        for block in regions.flat_map(|region| region.blocks(rw)).collect::<Vec<_>>() {
            let Some(first) = block.first_op(rw) else { continue };
            let count = block.ops(rw).count() as i64 + 1;
            rw.position_before(first);
            self.tell(rw, first, Event::Step, count.into());
        }
    }

    /// Tells of buffers and of failures, and if `counts_all`, of the stack and of copies too.
    pub fn watch_memory(&mut self, rw: &mut Rewriter<'_>, module: Op, counts_all: bool) {
        for op in module.walk::<Op>(rw).collect::<Vec<_>>() {
            rw.position_before(op);
            match_op!(op, rw, {
                alloc: memref::AllocOp => {
                    let bytes = byte_count(rw, alloc.memref(rw), &alloc.sizes(rw));
                    self.tell(rw, op, Event::Allocate, bytes);
                },
                _: memref::DeallocOp => self.tell(rw, op, Event::Free, 0.into()),
                _: memref::AllocaOp => if counts_all { self.tell(rw, op, Event::Reserve, 0.into()) },
                copy: memref::CopyOp => {
                    let ranked = copy.operands(rw).find_map(|memref| Some((memref, memref.ty(rw).cast::<MemRefType>(rw)?)));
                    if let Some((memref, ty)) = ranked.filter(|_| counts_all) {
                        let sizes: List<Mixed> = (0..ty.rank(rw)).map(|at| memref::DimOp::size(rw, memref, at)).collect();
                        let bytes = byte_count(rw, memref, &sizes);
                        self.tell(rw, op, Event::Copy, bytes);
                    }
                },
                assertion: cf::AssertOp => {
                    let failure = Event::Fail(format!("failed: {}", assertion.msg(rw).as_str(rw)));
                    let fail = |rw: &mut Rewriter<'_>| {
                        self.tell(rw, op, failure, 0.into());
                        List::new()
                    };
                    scf::IfOp::create(rw, assertion.arg(rw), &[], |_| List::new(), fail);
                    rw.erase_op(op);
                },
                _: ub::UnreachableOp => self.tell(rw, op, Event::Fail("is reached".into()), 0.into()),
                _ => (),
            });
        }
    }
}

/// The bytes of the elements of `memref`, which has these sizes.
fn byte_count(rw: &mut Rewriter<'_>, memref: Value, sizes: &[Mixed]) -> Mixed {
    let element_size = size_of(rw, memref.ty(rw).element_type_or_self(rw)).unwrap_or(0) as i64;
    let (numbers, values) = Mixed::split(sizes);
    let known = numbers.into_iter().filter(|&size| size != DYNAMIC).fold(element_size, i64::saturating_mul);
    values.into_iter().fold(Mixed::Static(known), |product, size| {
        let product = product.to_value(rw);
        arith::MulIOp::builder(product, size).build(rw).result(rw).into()
    })
}
