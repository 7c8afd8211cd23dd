//! Chains of stencils that are too long to be fused or searched from their start each time.

use crate::run;

const FIELD: &str = "!stencil.field<[-4,160]xf64>";
const TEMP: &str = "!stencil.temp<?xf64>";

/// Each stencil adds a point of the one before it to `second`. `middle` stands halfway down.
fn chain(length: usize, second: &str, middle: &str) -> String {
    let stencil = |n: usize| {
        format!(
            "%t{} = stencil.apply(%x = %t{n} : {TEMP}, %first = %t0 : {TEMP}) -> ({TEMP}) {{
               %u = stencil.access %x[1] : {TEMP}
               %v = stencil.access {second} : {TEMP}
               %sum = arith.addf %u, %v : f64
               stencil.return %sum : f64
             }}
             {}\n",
            n + 1,
            if n == length / 2 { middle } else { "" },
        )
    };
    format!(
        "func.func @main(%in: {FIELD}, %out: {FIELD}) -> {FIELD} {{
           %t0 = stencil.load %in : {FIELD} -> {TEMP}
           {}
           stencil.store %t{length} to %out(<[0], [4]>) : {TEMP} to {FIELD}
           return %out : {FIELD}
         }}",
        String::from_iter((0..length).map(stencil)),
    )
}

#[test]
fn a_long_chain_is_fused_into_one_stencil_with_the_same_values() {
    for (length, second) in [(120, "%x[1]"), (120, "%first[0]"), (30, "%x[0]")] {
        let program = chain(length, second, "");
        let right = run(&program, &["--shape-inference"]).unwrap();
        assert_eq!(run(&program, &["--stencil-inlining", "--shape-inference"]), Ok(right), "{second}");

        let mut ir = irdl_ir::Ir::new(irdl_transforms::context());
        let module = *ir.parse(&program).unwrap();
        let passes = irdl_ir::PassManager::parse(&irdl_transforms::passes(), "stencil-inlining").unwrap();
        irdl_ir::Pass::run(&passes, module, &mut irdl_ir::Rewriter::new(&mut ir), &mut Default::default())
            .unwrap();
        assert_eq!(module.walk::<irdl_dialects::stencil::ApplyOp>(&ir).count(), 1, "{second}");
    }
}

#[test]
fn stencils_after_a_store_still_read_what_was_loaded() {
    let overwrite = format!("stencil.store %t5 to %in(<[0], [12]>) : {TEMP} to {FIELD}");
    for middle in ["", &overwrite] {
        let program = chain(8, "%first[0]", middle);
        let right = run(&program, &["--shape-inference"]).unwrap();
        for last in ["--stencil-bufferize", "--convert-stencil-to-ll-mlir"] {
            let passes = ["--stencil-storage-materialization", "--shape-inference", last];
            assert_eq!(run(&program, &passes).as_ref(), Ok(&right), "{last}, {middle}");
        }
    }
}
