use irdl_ir::prelude::*;

#[irdl_op(name = "test.op")]
struct TestOp<
    T0: Type, T1: Type, T2: Type, T3: Type, T4: Type, T5: Type, T6: Type, T7: Type,
    T8: Type, T9: Type, T10: Type, T11: Type, T12: Type, T13: Type, T14: Type, T15: Type,
    T16: Type, T17: Type, T18: Type, T19: Type, T20: Type, T21: Type, T22: Type, T23: Type,
    T24: Type, T25: Type, T26: Type, T27: Type, T28: Type, T29: Type, T30: Type, T31: Type,
    T32: Type,
> {
    r0: Res<T0>, r1: Res<T1>, r2: Res<T2>, r3: Res<T3>, r4: Res<T4>, r5: Res<T5>,
    r6: Res<T6>, r7: Res<T7>, r8: Res<T8>, r9: Res<T9>, r10: Res<T10>, r11: Res<T11>,
    r12: Res<T12>, r13: Res<T13>, r14: Res<T14>, r15: Res<T15>, r16: Res<T16>, r17: Res<T17>,
    r18: Res<T18>, r19: Res<T19>, r20: Res<T20>, r21: Res<T21>, r22: Res<T22>, r23: Res<T23>,
    r24: Res<T24>, r25: Res<T25>, r26: Res<T26>, r27: Res<T27>, r28: Res<T28>, r29: Res<T29>,
    r30: Res<T30>, r31: Res<T31>, r32: Res<T32>,
}

fn main() {}
