//! The pages whose Rust blocks are doctests. They stand here because a published crate does not hold the manual.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/writing-passes.md")]
struct WritingPasses;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bufferization.md")]
struct Bufferization;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/explaining-copies.md")]
struct ExplainingCopies;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/placement.md")]
struct PlacingBuffers;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/deallocation.md")]
struct Deallocation;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/running.md")]
struct Running;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/dataflow.md")]
struct Dataflow;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/optimizing.md")]
struct Optimizing;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bytecode.md")]
struct Bytecode;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tiling.md")]
struct Tiling;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/native.md")]
struct MachineCode;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/importing.md")]
struct Importing;
