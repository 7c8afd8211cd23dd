//! What all programs share: dialects, types, attributes, source texts, and the locations and diagnostics that point
//! into them.
//!
//! Dialects are added before the context is shared. From then on, types, attributes and sources are only ever added,
//! and never change. So a handle stays valid for as long as its context lives, and threads read without locks.

pub(crate) mod affine;
pub(crate) mod attributes;
mod defaults;
mod diagnostic_kind;
pub(crate) mod diagnostics;
mod location;
pub(crate) mod membership;
pub(crate) mod models;
pub(crate) mod parameters;
pub(crate) mod registry;
pub(crate) mod source;
pub(crate) mod types;
mod unchecked;
pub(crate) mod view;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, RwLock};

pub use affine::*;
pub use attributes::*;
use defaults::Defaults;
pub use diagnostic_kind::{DiagnosticKind, RunFault};
pub use diagnostics::*;
pub use location::*;
use membership::KnownMembers;
use registry::Registry;
pub(crate) use registry::dialect_of;
pub use source::*;
pub use types::*;
use unchecked::Unchecked;

use crate::support::brief_debug;
use crate::support::interner::Interner;
use crate::support::threads::Threads;

/// Holds dialects, interned types and attributes, and source texts. Threads can share it.
///
/// A handle such as a [`Type`](crate::Type) has a meaning only in the context that made it.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// #[irdl_dialect(name = "demo")]
/// pub struct DemoDialect;
///
/// let mut context = Context::new();
/// context.add_dialect(DemoDialect);
/// let shared = std::sync::Arc::new(context);
/// let first = Ir::new(shared.clone());
/// let second = Ir::new(shared);
/// assert_eq!(Type::parse(&first, "tensor<4xf32>")?, Type::parse(&second, "tensor<4xf32>")?);
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Context {
    pub(crate) registry: Registry,
    pub(crate) types: Interner<TypeData>,
    pub(crate) attributes: Interner<AttributeData>,
    pub(crate) affine_exprs: Interner<AffineNode>,
    pub(crate) sources: boxcar::Vec<Source>,
    call_sites: boxcar::Vec<CallSite>,
    pub(crate) resources: boxcar::Vec<Resource>,
    pub(crate) external_resources: Mutex<Vec<ExternalResources>>,
    pub(crate) defaults: Defaults,
    /// What the texts in constraints spell.
    pub(crate) constants: RwLock<foldhash::HashMap<Box<str>, Option<Attribute>>>,
    known_members: KnownMembers,
    pub(crate) unchecked: Unchecked,
    pub(crate) threads: Threads,
    /// How many `distinct` attributes have been made.
    distinct_count: AtomicU64,
    /// Whether anything may get an alias. If not, the printer saves the pass that looks for them.
    holds_aliasable: AtomicBool,
}

brief_debug!(Context);

impl Context {
    /// A context with the builtin types and attributes.
    pub fn new() -> Self {
        Self {
            registry: Registry::default(),
            types: Interner::new(TypeData::predefined()),
            attributes: Interner::new(AttributeData::predefined()),
            affine_exprs: Interner::new(AffineNode::predefined()),
            sources: boxcar::Vec::new(),
            call_sites: boxcar::Vec::new(),
            resources: boxcar::Vec::new(),
            external_resources: Mutex::default(),
            defaults: Defaults::new(),
            constants: RwLock::default(),
            known_members: KnownMembers::new(),
            unchecked: Unchecked::default(),
            threads: Threads::default(),
            distinct_count: AtomicU64::new(0),
            holds_aliasable: AtomicBool::new(false),
        }
    }

    /// A context with the same dialects and interfaces, and nothing else of this one.
    pub fn with_same_dialects(&self) -> Self {
        Self { registry: self.registry.clone(), threads: self.threads.with_same_count(), ..Self::new() }
    }

    /// Sets how many threads read, verify, transform and print large programs. 0, the default, stands for one
    /// on each core. Results never depend on it.
    ///
    /// Once threads have started, it only turns them off, with 1, or on again.
    pub fn set_thread_count(&self, count: usize) {
        self.threads.set_count(count);
    }

    /// How many threads work may be shared among.
    pub fn thread_count(&self) -> usize {
        self.threads.count()
    }

    pub(crate) fn next_distinct_id(&self) -> u64 {
        self.distinct_count.fetch_add(1, Ordering::Relaxed)
    }

    /// Records that something exists which the printer would give an alias.
    pub(crate) fn note_aliasable(&self) {
        // A store would take the cache line from the other threads each time.
        if !self.holds_aliasable() {
            self.holds_aliasable.store(true, Ordering::Relaxed);
        }
    }

    pub(crate) fn holds_aliasable(&self) -> bool {
        self.holds_aliasable.load(Ordering::Relaxed)
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}
