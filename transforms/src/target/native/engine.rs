//! Compiles a module of the `llvm` dialect in memory, and calls its functions on threads of its own.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::default_libcall_names;
use foldhash::HashMap;
use irdl_dialects::llvm;
use irdl_ir::interpreter::{Executed, Machine, RunOptions};
use irdl_ir::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::boundary::{self, Code, Libraries, Seat, State};
use super::events::Site;
use super::heap::Heap;
use super::hooks::{self, Request, Run, Tables};
use super::host::HostFunction;
use super::passing::{Form, Passed};
use super::{library, packed};
use crate::lower::llvm::is_printer;
use crate::target::Members;
use crate::target::cranelift::{self, Purpose, failure};

/// The stack of each thread that runs generated code.
const STACK_BYTES: usize = 64 << 20;
/// How many calls that only print may wait to be served.
const WAITING_REQUESTS: usize = 1024;
/// How often the caller looks whether a thread has crashed, or the run is to be interrupted.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Where the functions and the globals are found that a module only declares.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct Linking {
    /// The address of each, by its name. These come first.
    pub symbols: std::collections::HashMap<String, usize>,
    /// Shared libraries. After them come the process's own, and then the utility functions of mlir-runner.
    pub libraries: Vec<PathBuf>,
}

/// What lowering for a run has added to a module, or learned about it.
#[derive(Default)]
pub(super) struct Additions {
    pub sites: Vec<Site>,
    /// The functions that hold a loop to share, each with the work of one iteration.
    pub loops: HashMap<StringAttr, i64>,
    /// The signatures from before the conversion to `llvm`.
    pub signatures: HashMap<StringAttr, FunctionType>,
    /// The only function that will be called, unless any may be.
    pub entry: Option<StringAttr>,
}

/// A module of the `llvm` dialect as machine code in this process. See the [module](super) for what can go wrong.
pub struct Engine {
    /// For each function, its address and that of its packed wrapper.
    addresses: HashMap<String, (usize, usize)>,
    tables: Arc<Tables>,
    thread_count: usize,
    /// A run that fails leaves threads parked, and the next then starts new ones.
    pool: Option<ThreadPool>,
    _code: Code,
    _libraries: Arc<Libraries>,
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}

/// Runs `work` on a copy of `module`, and erases that.
pub(super) fn on_copy<T>(
    rewriter: &mut Rewriter<'_>,
    module: Op,
    work: impl FnOnce(&mut Rewriter<'_>, Op) -> T,
) -> T {
    rewriter.set_insertion_point(InsertionPoint::Detached);
    let copy = rewriter.clone_op(module, &mut Mapping::new());
    let outcome = work(rewriter, copy);
    rewriter.set_insertion_point(InsertionPoint::Unset);
    rewriter.erase_op(copy);
    outcome
}

impl Engine {
    /// Compiles `module`, which stays as it is.
    pub fn new(rewriter: &mut Rewriter<'_>, module: Op, linking: &Linking) -> Result<Self, Diagnostic> {
        on_copy(rewriter, module, |rewriter, copy| {
            Self::compile(rewriter, copy, linking, Additions::default())
        })
    }

    pub(super) fn compile(
        rw: &mut Rewriter<'_>,
        module: Op,
        linking: &Linking,
        additions: Additions,
    ) -> Result<Self, Diagnostic> {
        let libraries = Libraries::open(&linking.libraries);
        let libraries = Arc::new(
            libraries.map_err(|error| Diagnostic::error(format!("cannot open a library: {error}")))?,
        );
        let (symbols, searched) = (linking.symbols.clone(), Arc::clone(&libraries));
        let find = move |name: &str| {
            symbols
                .get(name)
                .copied()
                .or_else(|| hooks::find(name))
                .or_else(|| library::find(name))
                .or_else(|| searched.find(name))
        };
        let thread_count = if additions.loops.is_empty() { 1 } else { rw.thread_count() };
        let (tables, wrappers) = link(rw, module, additions, &find)?;

        let mut builder = JITBuilder::with_isa(cranelift::host(Purpose::Memory)?, default_libcall_names());
        builder.symbol_lookup_fn(Box::new(move |name| find(name).map(std::ptr::with_exposed_provenance)));
        let mut code = Code::new(JITModule::new(builder));
        let ids = cranelift::compile(rw, module, code.module(), Purpose::Memory)?;
        code.module().finalize_definitions().map_err(failure)?;
        let mut address = |name| code.module().get_finalized_function(ids.function(name)).expose_provenance();
        let addresses = wrappers
            .into_iter()
            .map(|(own, packed)| (own.as_str(rw).into_owned(), (address(own), address(packed))));
        let addresses = addresses.collect();
        Ok(Self {
            addresses,
            tables: Arc::new(tables),
            thread_count,
            pool: None,
            _code: code,
            _libraries: libraries,
        })
    }

    /// The address of the function `name`, which is valid as long as the engine.
    pub fn address(&self, name: &str) -> Option<usize> {
        Some(self.addresses.get(name)?.0)
    }

    /// As [`Self::address`], for a wrapper that takes one list: the addresses of the arguments, and that of the result.
    pub fn packed_address(&self, name: &str) -> Option<usize> {
        Some(self.addresses.get(name)?.1)
    }

    /// Calls the function `name` with such a list. `machine` prints for it, and is asked whether to go on.
    pub fn invoke(&mut self, name: &str, addresses: Vec<usize>, machine: &mut Machine<'_>) -> Executed {
        self.call(name, addresses, Vec::new(), RunOptions::default(), machine).1.map(drop)
    }

    /// As [`Self::invoke`]. It also gives the heap as the run leaves it, and reads a result of each form at its address.
    pub(super) fn call(
        &mut self,
        name: &str,
        addresses: Vec<usize>,
        results: Vec<(Form, usize)>,
        options: RunOptions,
        machine: &mut Machine<'_>,
    ) -> (Heap, Executed<Vec<Passed>>) {
        let empty = || Heap::new(options.max_bytes);
        let (address, pool) = match self.start(name) {
            Ok(started) => started,
            Err(error) => return (empty(), Err(error)),
        };
        let (requests, receiver) = sync_channel(WAITING_REQUESTS);
        let run = Arc::new(Run {
            tables: Arc::clone(&self.tables),
            options,
            requests,
            seats: (0..self.thread_count).map(|_| Seat::default()).collect(),
            heap: Mutex::new(empty()),
            steps: 0.into(),
            depth: 0.into(),
        });
        let own = Arc::clone(&run);
        pool.spawn(move || {
            let outcome = own.take_part(|| {
                boundary::call_packed(address, &addresses);
                own.seat().switch(State::InHook);
                // The results are read without the lock, since that may crash.
                let mut heap = std::mem::replace(&mut *own.heap(), Heap::new(0));
                let read =
                    results.into_iter().map(|(form, address)| form.read_result(address, &mut heap)).collect();
                *own.heap() = heap;
                read
            });
            let _ = own.requests.send(Request::Finish(outcome));
        });

        let outcome = serve(&run, receiver, machine);
        if outcome.is_ok() {
            self.pool = Some(pool);
        } else {
            run.seats.iter().for_each(Seat::dismiss);
        }
        boundary::flush_c_streams();
        let heap = std::mem::replace(&mut *run.heap(), empty());
        (heap, outcome)
    }

    /// The packed address of the function `name`, and the threads to run it.
    fn start(&mut self, name: &str) -> Executed<(usize, ThreadPool)> {
        let address = self
            .packed_address(name)
            .ok_or_else(|| Diagnostic::error(format!("there is no function @{name}")))?;
        let new_pool =
            || ThreadPoolBuilder::new().num_threads(self.thread_count).stack_size(STACK_BYTES).build();
        let pool = self.pool.take().map_or_else(new_pool, Ok);
        Ok((address, pool.map_err(|error| Diagnostic::error(format!("cannot start a thread: {error}")))?))
    }
}

/// Does what the threads of `run` ask, until it ends.
fn serve(run: &Run, requests: Receiver<Request>, machine: &mut Machine<'_>) -> Executed<Vec<Passed>> {
    let mut last_poll = Instant::now();
    loop {
        // What a thread has asked before its crash is in the queue by then, and is served first.
        let crash = run.seats.iter().find_map(Seat::crash);
        match requests.recv_timeout(if crash.is_some() { Duration::ZERO } else { POLL_INTERVAL }) {
            Ok(Request::Finish(outcome)) => return outcome,
            Ok(Request::Call(number, arguments, reply)) => {
                let result = run.tables.host_functions[number].call(arguments, machine)?;
                let _ = reply.map(|reply| reply.send(result));
            }
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                if let Some(cause) = crash {
                    return Err(Diagnostic::error(format!("has crashed: {cause}"))
                        .with_kind(RunFault::Other)
                        .help(
                            "run it without `--native`, which checks each access and shows the op at fault",
                        ));
                }
            }
        }
        if last_poll.elapsed() >= POLL_INTERVAL {
            machine.poll()?;
            last_poll = Instant::now();
        }
    }
}

/// Adds to `module` what running it needs, so that `find` knows all that it still only declares. It gives the name of each
/// function that can be called, and that of its packed wrapper.
fn link(
    rw: &mut Rewriter<'_>,
    module: Op,
    additions: Additions,
    find: &dyn Fn(&str) -> Option<usize>,
) -> Result<(Tables, Vec<(StringAttr, StringAttr)>), Diagnostic> {
    let members = Members::of(rw, module)?;
    for &function in &members.functions {
        // These bodies are for programs that are linked. Here the caller prints.
        if function.linkage(rw) == llvm::Linkage::Weak && is_printer(rw, function) {
            rw.clear_region(function.body(rw));
            function.set_linkage(rw, llvm::Linkage::External);
        }
    }
    let is_missing = |ir: &Ir, name: StringAttr| find(&name.as_str(ir)).is_none();
    if let Some(global) =
        members.globals.iter().find(|it| it.is_declaration(rw) && is_missing(rw, it.sym_name(rw)))
    {
        return Err(global.error(rw, "has no value, and is in no library").help("give it a value"));
    }
    let mut calls: HashMap<StringAttr, Vec<llvm::CallOp>> = HashMap::default();
    for call in module.walk::<llvm::CallOp>(rw) {
        call.callee(rw).into_iter().for_each(|callee| calls.entry(callee).or_default().push(call));
    }
    let mut tables = Tables { sites: additions.sites, host_functions: Vec::new() };
    let mut wrappers = Vec::new();
    for &function in &members.functions {
        let name = function.sym_name(rw);
        let calls = calls.remove(&name).unwrap_or_default();
        if function.is_declaration(rw) {
            if is_missing(rw, name) {
                let first_call = calls.first().map(|call| call.location(rw));
                packed::forward_to_host(rw, function, tables.host_functions.len());
                tables.host_functions.push(HostFunction::new(
                    rw,
                    function,
                    additions.signatures.get(&name).copied(),
                    first_call,
                ));
            }
        } else if let Some(&work) = additions.loops.get(&name) {
            let wrapper = packed::add_wrapper(rw, function);
            calls.into_iter().for_each(|call| packed::share_call(rw, call, wrapper, work));
        } else if additions.entry.is_none_or(|entry| entry == name) {
            wrappers.push((name, packed::add_wrapper(rw, function)));
        }
    }
    if let Some(&function) = members.functions.first() {
        packed::declare_hooks(rw, function);
    }
    Ok((tables, wrappers))
}
