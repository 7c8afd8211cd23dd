//! Dialects that are defined at run time.

use std::sync::Arc;

use irdl_ir::Multiplicity::{One, Optional, Variadic};
use irdl_ir::prelude::*;
use irdl_ir::runtime::{self, Condition, DialectSpec, MemberSpec, OpSpec};

fn dialect(ops: impl IntoIterator<Item = OpSpec>) -> DialectSpec {
    let mut dialect = DialectSpec::new("d");
    let mut boxed = MemberSpec::new("box");
    let integer = boxed.constraints.add(Condition::Base("!builtin.integer".into()));
    boxed.parameter("content", integer);
    dialect.types.push(boxed);
    dialect.ops.extend(ops);
    dialect
}

fn load(dialect: DialectSpec) -> Ir {
    let mut context = Context::new();
    context.load_dialect(dialect).unwrap();
    Ir::new(context)
}

fn error(ir: &mut Ir, text: &str) -> String {
    ir.parse(text).unwrap_err().message().into()
}

fn wrap() -> OpSpec {
    let mut op = OpSpec::new("wrap");
    let content = op.constraints.variable("T", Condition::Any);
    let boxed = op.constraints.add(Condition::Parametric("!d.box".into(), vec![content]));
    op.operand("content", One, content).result("boxed", One, boxed);
    op
}

#[test]
fn result_types_are_inferred_through_parameters() {
    let mut ir = load(dialect([wrap()]));
    let module = ir.parse(r#"%x = "t.source"() : () -> i8"#).unwrap();
    let source = module.body(&ir).ops(&ir).next().unwrap();
    let mut state = OpState::named(&ir, "d.wrap");
    state.operands.push(source.result_at(&ir, 0));
    let mut rewriter = Rewriter::new(&mut ir);
    rewriter.position_after(source);
    let op = rewriter.create_inferred(&state).unwrap();
    let ty = op.result_at(&ir, 0).ty(&ir);
    assert_eq!(ty.to_text(&ir), "!d.box<i8>");
    assert_eq!(runtime::make_type(&ir, "d.box", &runtime::parameters(&ir, ty).unwrap()).unwrap(), ty);
    module.verify_all(&ir).unwrap();
}

#[test]
fn parameters_are_checked() {
    let mut ir = load(dialect([]));
    assert_eq!(
        error(&mut ir, r#""t.source"() : () -> !d.box<f32>"#),
        "'!d.box' parameter `content` must be a `!builtin.integer`, but is f32"
    );
    assert_eq!(error(&mut ir, r#""t.source"() : () -> !d.box"#), "'!d.box' takes 1 parameters, but has 0");
}

#[test]
fn a_failed_alternative_binds_nothing() {
    let mut op = OpSpec::new("pair");
    let variable = op.constraints.variable("T", Condition::Any);
    let index = op.constraints.add(Condition::Is("index".into()));
    let both = op.constraints.add(Condition::AllOf(vec![variable, index]));
    let anything = op.constraints.add(Condition::Any);
    let either = op.constraints.add(Condition::AnyOf(vec![both, anything]));
    op.result("first", One, either).result("second", One, variable);
    let mut ir = load(dialect([op]));
    ir.parse(r#""d.pair"() : () -> (i8, f32)"#).unwrap();
    assert!(
        error(&mut ir, r#""d.pair"() : () -> (index, f32)"#)
            .contains("must be index (`T`, bound by `first`)")
    );
}

#[test]
fn several_lists_store_their_sizes() {
    let mut op = OpSpec::new("lists");
    let anything = op.constraints.add(Condition::Any);
    let index = op.constraints.add(Condition::Is("index".into()));
    op.result("many", Variadic, anything)
        .result("last", Optional, index)
        .property("note", Optional, anything);
    let mut ir = load(dialect([op]));
    let program =
        |sizes| format!(r#""d.lists"() <{{resultSegmentSizes = array<i32: {sizes}>}}> : () -> (i8, f32)"#);
    ir.parse(&program("2, 0")).unwrap();
    assert_eq!(error(&mut ir, &program("1, 1")), "'d.lists' op result `last` must be index, but is f32");
}

#[test]
fn closures_run_and_are_freed_with_the_context() {
    let witness = Arc::new(());
    let held = Arc::clone(&witness);
    let mut op = OpSpec::new("same");
    let ty = op.constraints.variable("T", Condition::Any);
    op.operand("input", One, ty).result("output", One, ty).with_trait::<Pure>();
    op.fold(|op, ir| Some([Folded::Value(op.operand(ir, 0))].into_iter().collect()));
    op.verify(move |op, ir| {
        ensure!(Arc::strong_count(&held) > 0 && op.attribute(ir, "bad").is_none(), "is bad");
        Ok(())
    });
    let mut ir = load(dialect([op]));
    let program = |attributes| {
        format!(
            r#"%x = "t.source"() : () -> i8  %y = "d.same"(%x) {attributes} : (i8) -> i8  "t.sink"(%y) : (i8) -> ()"#
        )
    };
    assert_eq!(error(&mut ir, &program("{bad}")), "'d.same' op is bad");
    let module = ir.parse(&program("")).unwrap();
    Greedy::folding().apply(&PatternSet::new(), module, &mut Rewriter::new(&mut ir)).unwrap();
    assert!(!module.to_text(&ir).contains("d.same"));
    drop(ir);
    assert_eq!(Arc::strong_count(&witness), 1);
}

#[test]
fn loading_a_dialect_again_makes_no_new_outline() {
    let [first, second] = [(); 2].map(|()| load(dialect([wrap()])).op_definition("d.wrap").unwrap());
    assert!(std::ptr::eq(first, second));
}

#[test]
fn a_constant_may_name_its_own_kind() {
    let mut ring = MemberSpec::new("ring");
    let itself = ring.constraints.add(Condition::Is("!d.ring<i8>".into()));
    ring.parameter("inner", itself);
    let mut spec = dialect([]);
    spec.types.push(ring);
    assert!(
        error(&mut load(spec), r#""t.source"() : () -> !d.ring<i8>"#)
            .contains("must be !d.ring<i8>, but is i8")
    );
}

#[test]
fn mistakes_in_a_definition_are_refused() {
    let refusal = |change: fn(&mut OpSpec)| {
        let mut op = wrap();
        change(&mut op);
        Context::new().load_dialect(dialect([op])).unwrap_err().message().to_owned()
    };
    assert_eq!(
        refusal(|op| _ = op.region("content", None, None)),
        "'d.wrap' has two fields called `content`"
    );
    assert!(refusal(|op| _ = op.with_trait::<SymbolTable>()).contains("exactly one region"));
    assert!(
        refusal(|op| _ = op.constraints.add(Condition::Base("!d.bag".into()))).contains("does not exist")
    );
    let doubling = |op: &mut OpSpec| {
        let start = op.constraints.add(Condition::Any);
        (0..100).fold(start, |last, _| op.constraints.add(Condition::AnyOf(vec![last, last])));
    };
    assert!(refusal(doubling).contains("more than 16384 conditions"));
}

#[test]
fn a_format_gives_a_custom_form_and_infers_the_types_that_it_lacks() {
    let mut op = wrap();
    op.format = Some("`of` $content attr-dict `:` type($content)".into());
    let mut ir = load(dialect([op]));
    let module = ir.parse(r#"%x = "t.source"() : () -> i8  %y = d.wrap of %x {note} : i8"#).unwrap();
    let wrapped = module.body(&ir).ops(&ir).last().unwrap();
    assert_eq!(wrapped.result_at(&ir, 0).ty(&ir).to_text(&ir), "!d.box<i8>");
    assert_eq!(wrapped.to_text(&ir).trim_end(), "%1 = d.wrap of %0 {note} : i8");
    assert!(error(&mut ir, "%y = d.wrap %x : i8").starts_with("expected `of`"));
}

#[test]
fn a_format_that_would_lose_a_part_is_refused() {
    let mut op = wrap();
    op.format = Some("$content attr-dict".into());
    let refusal = Context::new().load_dialect(dialect([op])).unwrap_err();
    let complaint = "the type of `content` cannot be inferred: add `type($content)`";
    assert_eq!(refusal.message(), format!("'d.wrap' has a wrong format: {complaint}"));
}
