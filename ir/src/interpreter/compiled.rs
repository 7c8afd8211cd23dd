//! What a compiler needs of the interpreter, so that its code can take the interpreter's place in a run.
//!
//! The machine still makes the arguments, prints, and spells the results. It lays out buffers as compiled code does, so
//! their bytes pass between the two as they are.

use std::rc::Rc;

use super::data::{Buffer, Datum, Element, Footprint, Layout, Storage, View};
use super::{Executed, Machine, Placement, RunOptions, Statistics};
use crate::context::{BaseMemRefType, Context, Diagnostic, Location, Type};
use crate::interfaces::AnyFunctionLike;
use crate::rewrite::Rewriter;
use crate::support::List;

/// A function as machine code.
pub trait CompiledFunction {
    /// Does what [`Machine::run`] does, without its checks.
    fn run(&mut self, machine: &mut Machine<'_>, arguments: List<Datum>) -> Executed<List<Datum>>;

    /// What the last run did with memory.
    fn statistics(&self) -> Statistics;

    /// An error for each place whose buffers the last run has neither freed nor returned.
    fn leaks(&self) -> Vec<Diagnostic>;
}

/// Compiles a function for runs with some options, and leaves the IR as it was. The last argument says whether all
/// [`Statistics`] are wanted, which may cost time.
pub type Compiler =
    fn(&mut Rewriter<'_>, AnyFunctionLike, RunOptions, bool) -> Executed<Box<dyn CompiledFunction>>;

/// What [`Context::set_compiler`] was given.
#[derive(Clone, Default)]
struct Registered(Option<Compiler>);

impl Context {
    /// Sets what compiles a program for `--run --native`.
    pub fn set_compiler(&mut self, compiler: Compiler) -> &mut Self {
        self.registry.tables.update(|registered: &mut Registered| registered.0 = Some(compiler));
        self
    }

    /// What [`Self::set_compiler`] has set.
    pub fn compiler(&self) -> Option<Compiler> {
        self.registry.tables.get::<Registered>()?.0
    }
}

impl Machine<'_> {
    /// The bytes in which compiled code holds `datum` as a `ty`. If that is a memref, they are those of its buffer, in which
    /// the layout says where the elements are.
    pub fn memory_of(&mut self, datum: Datum, ty: Type) -> Executed<(Vec<u8>, Layout)> {
        let view = if ty.is::<BaseMemRefType>(self.ir) {
            let contents =
                self.contents(&datum, ty)?.ok_or_else(|| Diagnostic::error("is given no numbers"))?;
            self.allocate_with(ty, contents, Placement::Borrowed)?
        } else {
            let cell = self.allocate_in(ty, Layout::row_major(&[]), Placement::Borrowed)?;
            self.store(&cell, &[], datum)?;
            cell
        };
        let bytes = view.buffer().storage.borrow().bytes().to_vec();
        Ok((bytes, view.layout().clone()))
    }

    /// A memref of the elements that compiled code has left in `memory`. The layout counts from the byte `origin`.
    pub fn view_of_memory(&mut self, element: Type, memory: Vec<u8>, origin: i64, layout: Layout) -> View {
        let element = Element::new(self.ir, element);
        let footprint = Footprint::in_memory(self.ir, element);
        let address = memory.as_ptr().addr() as u64;
        let storage =
            Rc::new(Storage::new(memory, footprint.granule(element), None, &self.memory.held_bytes));
        let buffer = Rc::new(Buffer::new(storage, Some(Placement::Borrowed), Location::UNKNOWN, address));
        View::new(buffer, element, footprint, layout).with_base(origin)
    }
}
