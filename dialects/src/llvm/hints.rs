//! The properties that only advise LLVM's optimiser and linker. They are read and printed, and no back end uses them.

use irdl_ir::prelude::*;

/// What else MLIR lets a function state.
#[irdl_fields]
pub(super) struct FunctionHints {
    dso_local: Flag,
    comdat: Option<Prop<AnyAttr>>,
    convergent: Flag,
    personality: Option<Prop<AnyAttr>>,
    #[irdl(name = "garbageCollector")]
    garbage_collector: Option<Prop<AnyAttr>>,
    passthrough: Option<Prop<AnyAttr>>,
    function_entry_count: Option<Prop<AnyAttr>>,
    memory_effects: Option<Prop<AnyAttr>>,
    arm_streaming: Flag,
    arm_locally_streaming: Flag,
    arm_streaming_compatible: Flag,
    arm_new_za: Flag,
    arm_in_za: Flag,
    arm_out_za: Flag,
    arm_inout_za: Flag,
    arm_preserves_za: Flag,
    section: Option<Prop<AnyAttr>>,
    alignment: Option<Prop<AnyAttr>>,
    vscale_range: Option<Prop<AnyAttr>>,
    frame_pointer: Option<Prop<AnyAttr>>,
    target_cpu: Option<Prop<AnyAttr>>,
    tune_cpu: Option<Prop<AnyAttr>>,
    reciprocal_estimates: Option<Prop<AnyAttr>>,
    prefer_vector_width: Option<Prop<AnyAttr>>,
    target_features: Option<Prop<AnyAttr>>,
    no_infs_fp_math: Option<Prop<AnyAttr>>,
    no_nans_fp_math: Option<Prop<AnyAttr>>,
    no_signed_zeros_fp_math: Option<Prop<AnyAttr>>,
    denormal_fp_math: Option<Prop<AnyAttr>>,
    denormal_fp_math_f32: Option<Prop<AnyAttr>>,
    fp_contract: Option<Prop<AnyAttr>>,
    instrument_function_entry: Option<Prop<AnyAttr>>,
    instrument_function_exit: Option<Prop<AnyAttr>>,
    no_inline: Flag,
    always_inline: Flag,
    inline_hint: Flag,
    no_unwind: Flag,
    will_return: Flag,
    optimize_none: Flag,
    vec_type_hint: Option<Prop<AnyAttr>>,
    work_group_size_hint: Option<Prop<AnyAttr>>,
    reqd_work_group_size: Option<Prop<AnyAttr>>,
    intel_reqd_sub_group_size: Option<Prop<AnyAttr>>,
    uwtable_kind: Option<Prop<AnyAttr>>,
}

/// What an access states for the analysis of aliases.
#[irdl_fields]
pub(super) struct AliasHints {
    access_groups: Option<Prop<ArrayAttr>>,
    alias_scopes: Option<Prop<ArrayAttr>>,
    noalias_scopes: Option<Prop<ArrayAttr>>,
    tbaa: Option<Prop<ArrayAttr>>,
}

/// What a call states about its arguments and its result.
#[irdl_fields]
pub(super) struct ArgumentHints {
    arg_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    res_attrs: Option<Prop<Vec<DictionaryAttr>>>,
}
