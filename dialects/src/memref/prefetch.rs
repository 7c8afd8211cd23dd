//! The hint that `memref.prefetch` and `affine.prefetch` give.

use irdl_ir::prelude::*;

#[irdl_fields(require(locality_hint >= 0, locality_hint <= 3),
    format(either($is_write, "read", "write") "," "locality" "<" $locality_hint ">" ","
        either($is_data_cache, "instr", "data")))]
pub(crate) struct PrefetchFields {
    /// Whether the element will be written, and not only read.
    #[irdl(name = "isWrite")]
    is_write: Prop<bool>,
    /// How long to keep it cached, from 0 (not at all) to 3.
    #[irdl(name = "localityHint")]
    locality_hint: Prop<i32>,
    /// Whether it is data, and not an instruction.
    #[irdl(name = "isDataCache")]
    is_data_cache: Prop<bool>,
}
