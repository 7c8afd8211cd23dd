//! The mistakes that the compiler cannot see are refused when they first happen.

use irdl_ir::prelude::*;

use crate::{ir_with, read};

#[irdl_dialect(name = "faulty", ops(SourceOp, ZeroOp, NarrowOp, NamedOp), types(BitsType))]
struct FaultyDialect;

#[irdl_op(name = "faulty.source", format(attr-dict ":" type($output)))]
struct SourceOp {
    output: Res<AnyType>,
}

#[irdl_op(name = "faulty.zero", fold = |_, _| Some(Attribute::FALSE.into()), format(attr-dict))]
struct ZeroOp {
    output: Res<I1>,
}

#[irdl_op(name = "faulty.narrow", fold = |op, ir| Some(op.input(ir).into()), format($input attr-dict))]
struct NarrowOp {
    input: Operand<I64>,
    output: Res<I32>,
}

#[irdl_op(name = "faulty.named", format(attr-dict))]
struct NamedOp {
    #[irdl(default = i64::MIN)]
    size: Option<Prop<Positive<i64>>>,
}

#[irdl_type(name = "faulty.bits")]
struct BitsType {
    width: Positive<i64>,
}

/// The compiler would refuse these if they had the dialect in scope.
mod elsewhere {
    use irdl_ir::prelude::*;

    #[irdl_op(name = "faulty.forgotten")]
    pub struct ForgottenOp;

    #[irdl_type(name = "faulty.forgotten")]
    pub struct ForgottenType;

    #[irdl_attr(name = "faulty.forgotten")]
    pub enum Forgotten {
        Entirely,
    }
}

/// A valid program, and its last op.
fn program(text: &str) -> (Ir, Op, Op) {
    let mut ir = ir_with(FaultyDialect);
    let module = read(&mut ir, text).unwrap();
    let last = module.walk::<Op>(&ir).last().unwrap();
    (ir, module, last)
}

#[test]
#[should_panic = "does not list 'faulty.forgotten', so its text could not be read: add it to `ops(...)`"]
fn an_op_that_its_dialect_leaves_out() {
    let (mut ir, _, last) = program("%0 = faulty.zero");
    let mut rewriter = Rewriter::new(&mut ir);
    rewriter.position_before(last);
    elsewhere::ForgottenOp::builder().build(&mut rewriter);
}

#[test]
#[should_panic = "add it to `types(...)`"]
fn a_type_that_its_dialect_leaves_out() {
    elsewhere::ForgottenType::new(&ir_with(FaultyDialect));
}

#[test]
#[should_panic = "add it to `attributes(...)`"]
fn an_attribute_that_its_dialect_leaves_out() {
    elsewhere::Forgotten::Entirely.to_attribute(&ir_with(FaultyDialect));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "give the dialect `faulty` the hook `materialize_constant`"]
fn a_constant_that_nothing_materializes() {
    let (mut ir, _, zero) = program("%0 = faulty.zero");
    Rewriter::new(&mut ir).fold_op(zero);
}

#[test]
#[cfg_attr(debug_assertions, should_panic = "gives a value of type i64 for a result of type i32")]
fn a_fold_to_another_type() {
    let (mut ir, _, narrow) = program("%0 = faulty.source : i64  %1 = faulty.narrow %0");
    assert_eq!(Rewriter::new(&mut ir).fold_op(narrow), None);
}

#[test]
fn a_type_with_a_parameter_that_is_not_valid() {
    let (mut ir, module, source) = program("%0 = faulty.source : i64");
    let line = line!() + 1;
    let bits = BitsType::new(&ir, 0);
    module.verify_all(&ir).expect("no op holds the type yet");

    let tuple = TupleType::new(&ir, &[*bits]);
    let output = source.result_at(&ir, 0);
    Rewriter::new(&mut ir).set_type(output, tuple);
    let error = module.verify_all(&ir).unwrap_err().render(&ir);
    assert!(error.contains("'!faulty.bits' `width` must be"), "{error}");
    assert!(error.contains(&format!("mistakes.rs:{line}:")), "{error}");
}

#[test]
#[should_panic = "'faulty.zero' is built with no insertion point"]
fn an_op_with_no_insertion_point() {
    ZeroOp::builder().build(&mut Rewriter::new(&mut ir_with(FaultyDialect)));
}

#[test]
fn an_op_may_be_detached_on_purpose() {
    let mut ir = ir_with(FaultyDialect);
    let zero =
        Rewriter::new(&mut ir).at(InsertionPoint::Detached, |rewriter| ZeroOp::builder().build(rewriter));
    assert_eq!(zero.block(&ir), None);
}

#[test]
#[cfg(debug_assertions)]
fn a_pattern_that_changes_the_ir_and_reports_no_match() {
    fn mark(op: ZeroOp, rewriter: &mut Rewriter<'_>) -> Matched {
        rewriter.set_attribute(op, "seen", Attribute::UNIT);
        None
    }

    let (mut ir, module, _) = program("%0 = faulty.zero");
    let mut rewriter = Rewriter::new(&mut ir);
    let greedy = PatternSet::new().add_fn(mark).apply(module, &mut rewriter).unwrap_err();
    let mut conversion = DialectConversion::new();
    conversion.add_fn(|op: ZeroOp, converter| mark(op, converter));
    let converting = conversion.apply(module, &mut rewriter).unwrap_err();
    for error in [greedy, converting] {
        assert_eq!(
            error.message(),
            "a pattern for this 'faulty.zero' op changed the IR, but returned `None`"
        );
    }
}

#[test]
#[should_panic = "the default of `NamedOp::size` must be an i64 integer that is at least 1"]
fn a_default_that_the_constraint_refuses() {
    let (ir, _, named) = program("faulty.named");
    named.cast::<NamedOp>(&ir).unwrap().size(&ir);
}

#[test]
#[cfg(debug_assertions)]
fn an_erased_op_panics_at_the_callers_line() {
    use std::cell::RefCell;
    use std::panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook};

    thread_local!(static PANICKED_IN: RefCell<String> = RefCell::default());
    let usual_hook = take_hook();
    set_hook(Box::new(move |panic| {
        PANICKED_IN.set(panic.location().unwrap().file().into());
        usual_hook(panic);
    }));

    let uses: [fn(NarrowOp, Value, &mut Rewriter<'_>); 8] = [
        |op, _, rewriter| _ = op.input(rewriter),
        |op, _, rewriter| _ = op.output_type(rewriter),
        |op, _, rewriter| _ = op.cast::<ZeroOp>(rewriter),
        |op, _, rewriter| rewriter.position_before(op),
        |op, _, rewriter| rewriter.erase_op(op),
        |op, value, rewriter| op.set_input(rewriter, value),
        |_, value, rewriter| _ = value.ty(rewriter),
        |_, value, rewriter| _ = NarrowOp::builder(value).build(rewriter),
    ];
    for (index, misuse) in uses.into_iter().enumerate() {
        let (mut ir, _, last) = program("%0 = faulty.source : i64  %1 = faulty.narrow %0");
        let narrow = last.cast::<NarrowOp>(&ir).unwrap();
        let output = narrow.output(&ir);
        let mut rewriter = Rewriter::new(&mut ir);
        rewriter.position_before(narrow);
        rewriter.erase_op(narrow);
        assert!(catch_unwind(AssertUnwindSafe(|| misuse(narrow, output, &mut rewriter))).is_err());
        assert_eq!(PANICKED_IN.take(), file!(), "in use {index}");
    }
}
