//! `memref-stream-fold-fill` takes a fill into the sum after it only where nothing can tell.

const FILL: &str = "memref_stream.fill %sums with %ten : memref<2xi32>";
const NOTE: &str = "memref.store %read, %seen[] : memref<i32>";

/// Adds to `%sums` the rows of `input`, or the first `rows` of them, each to the element that `place` gives.
fn sum_with(input: &str, rows: usize, place: &str) -> String {
    let (ty, map) =
        if input == "%sums" { ("memref<2xi32>", "(1 - i)") } else { ("memref<2x2xi32>", "(i, j)") };
    format!(
        r#"memref_stream.generic {{
  bounds = [{rows}, 2], iterator_types = ["parallel", "reduction"],
  indexing_maps = [affine_map<(i, j) -> {map}>, affine_map<(i) -> ({place})>]
}} ins({input} : {ty}) outs(%sums : memref<2xi32>) {{
^bb0(%x: i32, %sum: i32):
  %next = arith.addi %sum, %x : i32
  memref_stream.yield %next : i32
}}"#
    )
}

fn program(body: &str) -> String {
    format!(
        "memref.global @rows : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global @sums : memref<2xi32> = dense<0>
memref.global @seen : memref<i32> = dense<0>
func.func private @peek() -> i32 {{
  %first = arith.constant 0 : index
  %sums = memref.get_global @sums : memref<2xi32>
  %read = memref.load %sums[%first] : memref<2xi32>
  return %read : i32
}}
func.func @main() -> (memref<2xi32>, i32) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ten = arith.constant 10 : i32
  %never = arith.constant false
  %rows = memref.get_global @rows : memref<2x2xi32>
  %sums = memref.get_global @sums : memref<2xi32>
  %seen = memref.get_global @seen : memref<i32>
  %view = memref.cast %sums : memref<2xi32> to memref<?xi32>
  {body}
  %noted = memref.load %seen[] : memref<i32>
  return %sums, %noted : memref<2xi32>, i32
}}"
    )
}

#[test]
fn folding_a_fill_keeps_the_values() {
    let sum = sum_with("%rows", 2, "i");
    let cases = [
        (format!("{FILL} {sum}"), "( 13, 17 ) 0"),
        (format!("{FILL} {}", sum_with("%rows", 1, "i")), "( 13, 10 ) 0"),
        (format!("{FILL} {}", sum_with("%rows", 2, "0")), "( 20, 10 ) 0"),
        (format!("{FILL} {}", sum_with("%sums", 2, "i")), "( 30, 70 ) 0"),
        (format!("{FILL} %read = memref.load %sums[%c1] : memref<2xi32> {NOTE} {sum}"), "( 13, 17 ) 10"),
        (format!("{FILL} %read = memref.load %view[%c1] : memref<?xi32> {NOTE} {sum}"), "( 13, 17 ) 10"),
        (format!("{FILL} %read = func.call @peek() : () -> i32 {NOTE} {sum}"), "( 13, 17 ) 10"),
        (format!("scf.if %never {{ {FILL} }} {sum}"), "( 3, 7 ) 0"),
        (format!("{FILL} scf.if %never {{ {sum} }}"), "( 10, 10 ) 0"),
        (format!("cf.cond_br %never, ^fill, ^add ^fill: {FILL} cf.br ^add ^add: {sum}"), "( 3, 7 ) 0"),
        (format!("{FILL} scf.for %round = %c0 to %c2 step %c1 {{ {sum} }}"), "( 16, 24 ) 0"),
    ];
    let fold = "--memref-stream-fold-fill";
    for (body, right) in cases {
        for flags in
            [&[][..], &[fold], &[fold, "--memref-stream-generalize-fill", "--convert-memref-stream-to-loops"]]
        {
            assert_eq!(super::run(&program(&body), flags).as_deref(), Ok(right), "{flags:?}: {body}");
        }
    }
}
