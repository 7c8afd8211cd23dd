//! Replaces calls with the bodies of their functions.
//!
//! Functions are taken with their callees first, so that a body is simplified once and then copied in its smallest
//! form. That order alone would be quadratic on a chain:
//!
//! ```text
//! func.func private @c() { ... }
//! func.func private @b() { ...  call @c() }   // would get a copy of @c
//! func.func @a() { ...  call @b() }           // and this a copy of both
//! ```
//!
//! So a function that has one call, and that goes once that call does, is *deferred*: its own calls are left alone.
//! Its caller copies it as it is, and then inlines the calls in the copy. Each op of a chain is thus copied once, and
//! the sum is simplified once. A deferred function whose call has to stay gets its turn at the end.
//!
//! Inlining always ends. A function that is part of a recursion is never inlined, nor is one inlined into a copy of
//! itself, which a call through a value could bring about. And all copies together have a limited size.

mod body;
mod locations;
mod splice;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use self::body::Body;
use self::splice::Splicer;
use crate::analysis::CallGraph;
use crate::context::{Diagnostic, Location, SymbolRefAttr};
use crate::definition::Verified;
use crate::interfaces::{AnyCallLike, AnyFunctionLike, Callee, Symbols};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Ir, Op, Visit};
use crate::support::limits;

/// A body with no more ops and operands than this is quick to look at again, and a program may have very many.
const SMALL_BODY_ITEMS: usize = 16;

/// How calls are inlined. [`Inlinable`](crate::Inlinable) and the interfaces beside it decide which may be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Inliner {
    /// How often a function is simplified and then has its calls inlined.
    pub max_iterations: usize,
    /// The most ops that a callee may have, in percent of those of its caller.
    pub threshold: Option<usize>,
    /// How many ops and operands may be copied, in addition to [`limits::INLINED_ITEMS_RATIO`].
    pub max_copied_items: usize,
}

impl Default for Inliner {
    fn default() -> Self {
        Self { max_iterations: 4, threshold: None, max_copied_items: limits::INLINED_ITEMS }
    }
}

/// What inlining came to.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Inlined {
    /// The functions that have taken the place of a call. None is erased.
    pub functions: HashSet<Op>,
    /// The first call that stays because too much has been copied.
    pub first_past_limit: Option<Location>,
}

/// Simplifies some functions, and leaves each in its place.
type Simplify<'a> = &'a mut dyn FnMut(&[Op], &mut Rewriter<'_>) -> Verified;

impl Inliner {
    /// Inlines calls in the functions of the symbol table `root`, and of the tables in it.
    ///
    /// `is_erasable` tells the functions that will be erased once no call is left, so that no work is spent on them.
    /// `simplify` gets all functions at first, and then each one into which something was inlined.
    pub fn apply(
        &self,
        root: Op,
        rewriter: &mut Rewriter<'_>,
        is_erasable: impl Fn(Op) -> bool,
        mut simplify: impl FnMut(&[Op], &mut Rewriter<'_>) -> Verified,
    ) -> Result<Inlined, Diagnostic> {
        let functions = outermost_functions(root, rewriter);
        simplify(&functions, rewriter)?;
        let functions: HashSet<Op> = functions.into_iter().collect();

        let graph = CallGraph::new(rewriter, root);
        let mut order = Vec::new();
        let mut recursive = HashSet::default();
        for component in graph.components() {
            let members = component.functions.iter().map(|function| **function);
            order.extend(members.clone().filter(|member| functions.contains(member)));
            if component.is_recursive {
                recursive.extend(members);
            }
        }
        // A threshold is about the size that a callee has once its own calls are inlined.
        let is_deferred = |&function: &Op| {
            self.threshold.is_none() && graph.calls_of(function).len() == 1 && is_erasable(function)
        };
        let (deferred, others): (Vec<Op>, Vec<Op>) = order.into_iter().partition(is_deferred);

        // These take as much memory as the copies that are about to be made.
        drop((graph, functions));

        let size = rewriter.item_count_inside(root);
        let mut driver = Driver {
            options: *self,
            simplify: &mut simplify,
            symbols: Symbols::new(),
            recursive,
            bodies: HashMap::default(),
            splicer: Splicer::default(),
            allowance: size.saturating_mul(limits::INLINED_ITEMS_RATIO).saturating_add(self.max_copied_items),
            still_called: HashSet::default(),
            outcome: Inlined::default(),
        };
        for function in others {
            driver.expand(function, rewriter)?;
        }
        // Callers come first here, since each may take in the rest of its chain.
        for function in deferred.into_iter().rev() {
            if driver.still_called.contains(&function) || !driver.outcome.functions.contains(&function) {
                driver.expand(function, rewriter)?;
            }
        }
        rewriter.set_insertion_point(InsertionPoint::Unset);
        Ok(driver.outcome)
    }
}

/// The functions in `root` that have a body, without those inside other functions.
fn outermost_functions(root: Op, ir: &Ir) -> Vec<Op> {
    let mut functions = Vec::new();
    let mut walk = root.visits(ir);
    while let Some(visit) = walk.next() {
        if let Visit::Enter(op) = visit
            && let Some(function) = op.cast::<AnyFunctionLike>(ir)
        {
            walk.skip_regions();
            if !function.function_body(ir).is_empty(ir) {
                functions.push(op);
            }
        }
    }
    functions
}

/// The state of one call of [`Inliner::apply`].
struct Driver<'a> {
    options: Inliner,
    simplify: Simplify<'a>,
    symbols: Symbols,
    recursive: HashSet<Op>,
    /// What is known of each callee that is not small, or `None` if it can be inlined nowhere.
    bodies: HashMap<Op, Option<Rc<Body>>>,
    splicer: Splicer,
    /// How many more ops and operands may be copied.
    allowance: usize,
    /// The functions of the calls that could not be inlined.
    still_called: HashSet<Op>,
    outcome: Inlined,
}

/// The function that calls are being inlined into.
struct Caller {
    op_count: usize,
    is_recursive: bool,
}

enum Step {
    /// A call. Its plain handle is far smaller, and a function may have very many.
    Inline(Op),
    /// All calls in the copy of this function have had their turn.
    Finish(Op),
}

impl Driver<'_> {
    /// Inlines into `function` and simplifies it in turns, since each may make way for the other.
    fn expand(&mut self, function: Op, rewriter: &mut Rewriter<'_>) -> Verified {
        let mut iterations = 0;
        while self.inline_calls(function, rewriter) {
            self.bodies.remove(&function);
            iterations += 1;
            if iterations >= self.options.max_iterations {
                break;
            }
            (self.simplify)(&[function], rewriter)?;
        }
        Ok(())
    }

    /// Goes through the calls in the order of the text, also those that it copies. Returns whether any was inlined.
    fn inline_calls(&mut self, function: Op, rewriter: &mut Rewriter<'_>) -> bool {
        let mut steps: Vec<Step> =
            function.walk::<AnyCallLike>(rewriter).map(|call| Step::Inline(*call)).collect();
        if steps.is_empty() {
            return false;
        }
        steps.reverse();
        let mut caller = Caller {
            op_count: function.walk::<Op>(rewriter).count() - 1,
            is_recursive: self.recursive.contains(&function),
        };
        // The functions in whose copies the present call stands.
        let mut open = HashSet::from_iter([function]);
        let mut has_inlined = false;
        while let Some(step) = steps.pop() {
            let call = match step {
                Step::Inline(call) => call.cast(rewriter).expect("it was listed as a call"),
                Step::Finish(callee) => {
                    open.remove(&callee);
                    continue;
                }
            };
            let Some(callee) = self.callee(call, rewriter) else { continue };
            let is_recursion = open.contains(&callee) || self.recursive.contains(&callee);
            let copied_calls =
                if is_recursion { None } else { self.inline(call, callee, &mut caller, rewriter) };
            let Some(copied_calls) = copied_calls else {
                self.still_called.insert(callee);
                continue;
            };
            has_inlined = true;
            self.outcome.functions.insert(callee);
            open.insert(callee);
            steps.push(Step::Finish(callee));
            steps.extend(copied_calls.into_iter().rev().map(|call| Step::Inline(*call)));
        }
        has_inlined
    }

    /// The symbol that `call` names, by itself or through a constant.
    fn callee(&mut self, call: AnyCallLike, ir: &Ir) -> Option<Op> {
        let name = match call.call_target(ir) {
            Callee::Symbol(name) => name,
            Callee::Value(value) => value.constant(ir)?.cast::<SymbolRefAttr>(ir)?,
        };
        self.symbols.resolve(ir, *call, name)
    }

    fn body(&mut self, callee: Op, ir: &Ir) -> Option<Rc<Body>> {
        if let Some(known) = self.bodies.get(&callee) {
            return known.clone();
        }
        let body = Body::of(callee, ir).map(Rc::new);
        if body.as_ref().is_none_or(|body| body.item_count > SMALL_BODY_ITEMS) {
            self.bodies.insert(callee, body.clone());
        }
        body
    }

    /// Inlines one call if it may be, and returns the calls that this copies.
    fn inline(
        &mut self,
        call: AnyCallLike,
        callee: Op,
        caller: &mut Caller,
        rewriter: &mut Rewriter<'_>,
    ) -> Option<Vec<AnyCallLike>> {
        let body = self.body(callee, rewriter)?;
        let is_too_large = |percent: usize| percent == 0 || body.op_count * 100 / caller.op_count > percent;
        if self.options.threshold.is_some_and(is_too_large) || !body.fits(call, rewriter) {
            return None;
        }
        // A copy that is taken back counts too, so that the limit bounds the time.
        let Some(allowance) = self.allowance.checked_sub(body.item_count) else {
            self.outcome.first_past_limit.get_or_insert(call.location(rewriter));
            return None;
        };
        if !body.is_willing(call, rewriter) {
            return None;
        }
        let plan = self.splicer.plan(call, &body, caller.is_recursive, rewriter)?;
        self.allowance = allowance;
        let copied_calls = self.splicer.splice(call, &body, plan, rewriter)?;
        caller.op_count += body.op_count;
        Some(copied_calls)
    }
}
