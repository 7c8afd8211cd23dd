//! Ops with every mix of present and absent fields are built, changed, and read back in both forms.

use irdl_ir::prelude::*;
use irdl_ui_tests::attributes::*;
use irdl_ui_tests::ops::*;
use irdl_ui_tests::sample_ir;
use irdl_ui_tests::types::TokenType;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The operands of an op, as positions among the values that there are.
#[derive(Clone, Debug)]
struct Operands {
    base: Option<usize>,
    indices: usize,
    groups: Vec<Vec<usize>>,
}

fn operands() -> impl Strategy<Value = Operands> {
    (proptest::option::of(0..3usize), 0..3usize, vec(vec(0..3usize, 0..3), 0..3))
        .prop_map(|(base, indices, groups)| Operands { base, indices, groups })
}

impl Operands {
    fn among(&self, values: &[Value]) -> (Option<Value>, List<Value>, List<List<Value>>) {
        let group = |group: &Vec<usize>| group.iter().map(|&at| values[at]).collect();
        let indices = std::iter::repeat_n(values[0], self.indices).collect();
        (self.base.map(|at| values[at]), indices, self.groups.iter().map(group).collect())
    }

    fn assert_held_by(&self, op: OptionalOp, values: &[Value], ir: &Ir) {
        assert_eq!((op.base(ir), op.indices(ir), op.groups(ir)), self.among(values));
    }
}

const FIELDS: u32 = 11;

/// Builds one op in each syntax, with the fields whose bit is set in `present`.
fn build(rewriter: &mut Rewriter, values: &[Value], operands: &Operands, present: u32) -> Vec<OptionalOp> {
    let has = |field: u32| present >> field & 1 == 1;
    let (base, indices, groups) = operands.among(values);
    let token = has(0).then(|| *TokenType::new(rewriter));
    let outputs: &[Type] = if has(1) { &[Type::F32, Type::I1] } else { &[] };
    macro_rules! each {
        ($($op:ident),*) => {vec![$(
            *$op::builder(&indices, &groups)
                .base(base)
                .volatile(has(2))
                .alignment(has(3).then_some(8))
                .rounding(if has(4) { Rounding::Down } else { Rounding::Up })
                .access(has(5).then_some(Access::READ | Access::WRITE))
                .label(has(6).then(|| "a \"label\"".to_owned()))
                .body(has(7))
                .build_as(rewriter, token, outputs)
        ),*]};
    }
    each!(GroupsOp, DirectivesOp, OdsOp, XdslOp, CustomOp)
}

fn check(operands: &Operands, changed: Option<&Operands>, present: u32) {
    let ir = &mut sample_ir();
    let text = r#"%0:3 = "test.source"() : () -> (index, f32, !sample.ptr<1>)  "test.end"() : () -> ()"#;
    let module = crate::read(ir, text).unwrap();
    let source = module.walk::<Op>(ir).find(|op| op.result_count(ir) == 3).unwrap();
    let values: List<Value> = source.result_values(ir).collect();
    let rewriter = &mut Rewriter::new(ir);
    rewriter.position_after(source);
    for op in build(rewriter, &values, operands, present) {
        operands.assert_held_by(op, &values, rewriter);
        if let Some(changed) = changed {
            let (base, indices, groups) = changed.among(&values);
            op.set_groups(rewriter, &groups);
            op.set_base(rewriter, base);
            op.set_indices(rewriter, &indices);
            changed.assert_held_by(op, &values, rewriter);
            rewriter.set_attribute(op, "note", Attribute::UNIT);
        }
    }
    module.verify_all(ir).unwrap();
    crate::assert_round_trips(ir, module);
}

#[test]
fn every_mix_round_trips() {
    for present in 0..1 << FIELDS {
        let has = |field: u32| present >> field & 1 == 1;
        let groups = if has(10) { vec![vec![1], vec![]] } else { Vec::new() };
        check(&Operands { base: has(8).then_some(2), indices: usize::from(has(9)), groups }, None, present);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn setters_keep_segments_right(before in operands(), after in operands(), present in 0..1u32 << FIELDS) {
        check(&before, Some(&after), present);
    }
}
