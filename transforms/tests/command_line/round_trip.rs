//! `--verify-roundtrip` accepts another spelling of the same program, and nothing else.

use irdl_ir::driver::Driver;
use irdl_ir::prelude::*;

use crate::*;

#[test]
fn another_spelling_is_no_difference() {
    for body in [
        r#"%0 = "affine.load"(%m, %i, %j, %i) <{map = affine_map<(a, b, c) -> (b, a + c)>}>
             : (memref<4x4xf32>, index, index, index) -> f32"#,
        "%c0 = arith.constant 0 : index
         %c1 = arith.constant 1 : index
         scf.forall (%k) = (%c0) to (%i) step (%c1) { \"use.it\"(%k) : (index) -> () }",
        "%0 = linalg.unpack %t outer_dims_perm = [] inner_dims_pos = [] inner_tiles = [] into %t
           : tensor<4xf32> -> tensor<4xf32>",
        "%seed = arith.constant 7 : i32
         %bound = arith.constant 1.0 : f64
         linalg.fill_rng_2d ins(%bound, %bound, %seed : f64, f64, i32) outs(%m : memref<4x4xf32>)",
        "linalg.reciprocal ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)",
    ] {
        let function = format!(
            "func.func @f(%m: memref<4x4xf32>, %t: tensor<4xf32>, %i: index, %j: index) {{ {body}\n return }}"
        );
        printed(&["--allow-unregistered-dialect", "--verify-roundtrip", "--canonicalize"], function);
    }
}

/// Its printer exchanges the operands and forgets the attributes.
#[irdl_op(name = "faulty.pair", parse, print)]
struct PairOp {
    inputs: Vec<Operand<Index>>,
    map: Prop<AffineMap>,
}

impl PairOp {
    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        parser.property(Self::MAP)?;
        parser.operands(Self::INPUTS)?;
        parser.set_types(Self::INPUTS.types(), &[Type::INDEX; 2]);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let inputs = self.inputs(printer.ir());
        printer.write(" ");
        printer.property(Self::MAP);
        printer.write(" ");
        printer.values([inputs[1], inputs[0]]);
    }
}

#[irdl_dialect(name = "faulty", ops(PairOp))]
struct FaultyDialect;

#[test]
fn a_real_difference_is_reported() {
    let round_trips = |result: &str, attributes: &str| {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let map = format!("map = affine_map<(a, b) -> ({result})>");
        let pair = format!(r#""faulty.pair"(%a, %b) <{{{map}}}> {attributes} : (index, index) -> ()"#);
        write!(file, "%a = arith.constant 1 : index  %b = arith.constant 2 : index  {pair}").unwrap();
        let mut context = irdl_transforms::context();
        context.add_dialect(FaultyDialect);
        let mut errors = Vec::new();
        let arguments = ["--verify-roundtrip", file.path().to_str().unwrap()];
        let succeeded =
            Driver::new("test", context, PassRegistry::new()).run(arguments, &mut Vec::new(), &mut errors);
        assert_eq!(String::from_utf8(errors).unwrap().contains("does not round-trip"), !succeeded);
        succeeded
    };
    assert!(round_trips("a + b", ""));
    assert!(!round_trips("a - b", ""));
    assert!(!round_trips("a + b", "{note}"));
}
