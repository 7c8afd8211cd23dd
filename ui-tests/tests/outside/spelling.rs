//! Corners of the text: partial dialects, names from ODS, else-branches, and groups that cannot show an op.

use irdl_ir::prelude::*;

use crate::{assert_round_trips, ir_with, read};

#[irdl_dialect(
    name = "part",
    partial,
    ops(GatherOp, PickOp, Arithmetic),
    types(ShapeType),
    attributes(Speed)
)]
struct PartDialect;

#[irdl_attr(name = "part.speed", bare)]
enum Speed {
    Slow,
    Fast,
}

#[irdl_type(name = "part.shape", format("<" ($sizes^):("*")? ">"))]
struct ShapeType {
    sizes: Vec<i64>,
}

#[irdl_op(name = "part.gather", format = "$rawIndices attr-dict")]
struct GatherOp {
    raw_indices: Prop<DenseArray<i32>>,
    speed: Option<Prop<Speed>>,
}

#[irdl_op(name = "part.pick", format(("at" $index^ "or" $fallback)? attr-dict))]
struct PickOp {
    index: Option<Operand<Index>>,
    fallback: Option<Operand<Index>>,
}

#[irdl_op(spec_type = fn(i64, i64) -> i64, family(
    AddOp(name = "part.add", spec = i64::wrapping_add),
    MultiplyOp(name = "part.multiply", spec = |left, right| left * right),
))]
struct Arithmetic;

/// The program's custom form, once it is known to be read back the same.
fn printed(text: &str) -> String {
    let mut ir = ir_with(PartDialect);
    let module = read(&mut ir, text).unwrap();
    assert_round_trips(&ir, module);
    module.to_text(&ir)
}

#[test]
fn a_bare_enum_of_a_partial_dialect_is_read_back() {
    let text = "part.gather [1] {other = #part<unknown a>, speed = #part<speed fast>}";
    assert!(printed(text).contains(text));
}

#[test]
fn an_else_branch_is_spaced_as_the_first_branch_is() {
    let types = "(!part.shape<*>, !part.shape<2, 3>)";
    assert!(printed(&format!(r#"%x:2 = "a.b"() : () -> {types}"#)).contains(types));
}

#[test]
fn a_property_has_the_name_that_a_pasted_format_gives_it() {
    assert_eq!(GatherOp::definitions()[0].properties[0].name, "rawIndices");
    for name in ["rawIndices", "raw_indices"] {
        let text = format!(r#""part.gather"() <{{{name} = array<i32: 4>}}> : () -> ()"#);
        assert!(printed(&text).contains("part.gather [4]"));
    }
}

#[test]
fn an_operand_in_a_group_that_is_left_out_is_not_lost() {
    let text = r#"%i = "a.b"() : () -> index
                  "part.pick"(%i) <{operandSegmentSizes = array<i32: 0, 1>}> : (index) -> ()"#;
    assert!(printed(text).contains(r#" "part.pick"(%0)"#));
}

#[test]
fn a_spec_may_be_a_function() {
    let mut ir = ir_with(PartDialect);
    let module = read(&mut ir, r#""part.add"() : () -> ()  "part.multiply"() : () -> ()"#).unwrap();
    let values: Vec<i64> = module.walk::<Arithmetic>(&ir).map(|op| op.spec(&ir)(3, 4)).collect();
    assert_eq!(values, [7, 12]);
}
