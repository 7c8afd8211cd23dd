//! All that is unsafe about generated code: calling it, touching the memory that it points to, and surviving its crashes.
//!
//! Nothing here can make such code safe. The invariant is narrower: each address comes from the code or from its
//! compiler, and is used only by a thread on a [`Seat`], so that a fault ends the run and not the process.

mod seat;

use std::ffi::{CStr, OsStr};

use cranelift_jit::JITModule;
use libloading::Library;
pub use seat::{Seat, State};

/// Calls the function at `address`, which takes a list of the addresses of its arguments and of its result.
pub fn call_packed(address: usize, arguments: &[usize]) {
    // SAFETY: `packed::add_wrapper` has made a function of this type there, and its `Code` outlives the run.
    let function: extern "C" fn(*const usize) = unsafe { std::mem::transmute(address) };
    function(arguments.as_ptr());
}

/// A copy of `count` bytes that generated code has pointed to.
pub fn read(address: usize, count: usize) -> Vec<u8> {
    if count == 0 {
        return Vec::new();
    }
    // SAFETY: see the module's invariant.
    unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(address), count) }.to_vec()
}

/// As [`read`], for the bytes before the first zero.
pub fn read_text(address: usize) -> Vec<u8> {
    // SAFETY: see the module's invariant.
    unsafe { CStr::from_ptr(std::ptr::with_exposed_provenance(address)) }.to_bytes().to_vec()
}

pub fn write(address: usize, bytes: &[u8]) {
    // SAFETY: see the module's invariant.
    unsafe { std::ptr::with_exposed_provenance_mut::<u8>(address).copy_from(bytes.as_ptr(), bytes.len()) }
}

/// Frees what generated code has got from C's `malloc`.
pub fn free(address: usize) {
    // SAFETY: see the module's invariant.
    unsafe { libc::free(std::ptr::with_exposed_provenance_mut(address)) }
}

/// Writes out what generated code has printed through C's library.
pub fn flush_c_streams() {
    // SAFETY: a null pointer stands for all streams.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// Shared libraries, and after them the process itself.
pub struct Libraries(Vec<Library>);

impl Libraries {
    pub fn open(paths: &[impl AsRef<OsStr>]) -> Result<Self, libloading::Error> {
        // SAFETY: opening a library runs its code, which the caller has asked for.
        let mut all =
            paths.iter().map(|path| unsafe { Library::new(path) }).collect::<Result<Vec<_>, _>>()?;
        #[cfg(unix)]
        all.push(libloading::os::unix::Library::this().into());
        Ok(Self(all))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        // SAFETY: the symbol is only taken as an address.
        let address = |library: &Library| {
            unsafe { library.get::<*const u8>(name.as_bytes()) }.ok().map(|it| it.expose_provenance())
        };
        self.0.iter().find_map(address)
    }
}

/// Machine code and its globals, which are freed with this.
pub struct Code(Option<JITModule>);

impl Code {
    pub fn new(module: JITModule) -> Self {
        Self(Some(module))
    }

    pub fn module(&mut self) -> &mut JITModule {
        self.0.as_mut().expect("it is taken only when it is dropped")
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: a run ends only once each of its threads has left the code, or is parked for ever.
            unsafe { module.free_memory() }
        }
    }
}
