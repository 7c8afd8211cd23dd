//! The buffers of one run. Those that are left at its end are freed, so a program that leaks costs the process nothing.

use foldhash::HashMap;
use irdl_ir::interpreter::{Statistics, leak_error};
use irdl_ir::prelude::*;

/// Each buffer starts on a line of the cache.
const ALIGNMENT: usize = 64;

struct Block {
    memory: Vec<u8>,
    /// The bytes of the elements, without what aligning them takes.
    bytes: u64,
    /// Where it was allocated, and as which in turn.
    origin: (Location, u64),
}

pub struct Heap {
    blocks: HashMap<usize, Block>,
    live_bytes: u64,
    max_bytes: u64,
    pub statistics: Statistics,
}

impl Heap {
    pub fn new(max_bytes: u64) -> Self {
        Self { blocks: HashMap::default(), live_bytes: 0, max_bytes, statistics: Statistics::default() }
    }

    /// Fails if `bytes` more would be too many.
    pub fn check_room(&self, bytes: u64) -> Verified {
        if bytes <= self.max_bytes.saturating_sub(self.live_bytes) {
            return Ok(());
        }
        let message = format!(
            "needs {bytes} bytes with {} in use, and the limit is {}",
            self.live_bytes, self.max_bytes
        );
        Err(Diagnostic::error(message)
            .with_kind(DiagnosticKind::Limit)
            .help("`--run-max-bytes` raises the limit"))
    }

    /// The address of `size` new bytes, of which the program needs `bytes` for its elements.
    pub fn allocate(&mut self, size: usize, bytes: u64, location: Location) -> Result<usize, Diagnostic> {
        self.check_room(bytes.max(size.saturating_sub(2 * ALIGNMENT) as u64))?;
        let mut memory = vec![0; size + ALIGNMENT];
        let address = memory.as_mut_ptr().expose_provenance().next_multiple_of(ALIGNMENT);
        self.blocks.insert(address, Block { memory, bytes, origin: (location, self.statistics.allocations) });
        self.live_bytes += bytes;
        self.statistics.allocations += 1;
        self.statistics.peak_bytes = self.statistics.peak_bytes.max(self.live_bytes);
        Ok(address)
    }

    /// Takes out the memory that was allocated at `address`, if there is any.
    pub fn take(&mut self, address: usize) -> Option<Vec<u8>> {
        let block = self.blocks.remove(&address)?;
        self.live_bytes -= block.bytes;
        Some(block.memory)
    }

    /// An error for each place whose buffers are still there.
    pub fn leaks(&self) -> Vec<Diagnostic> {
        let mut blocks: Vec<&Block> = self.blocks.values().collect();
        blocks.sort_unstable_by_key(|block| block.origin.1);
        let mut positions = HashMap::default();
        let mut places: Vec<(Location, u64, u64)> = Vec::new();
        for &Block { bytes, origin: (location, _), .. } in blocks {
            let position = *positions.entry(location).or_insert(places.len());
            if position == places.len() {
                places.push((location, 0, 0));
            }
            places[position].1 += 1;
            places[position].2 += bytes;
        }
        places.into_iter().map(|(location, buffers, bytes)| leak_error(location, buffers, bytes)).collect()
    }
}
