//! Long chains of blocks and of updates, for which the pipeline has ways of its own.

use crate::run;

/// Tensors that are made in one block, and each read in a later branch. `ending` may leave early or go back.
fn branches(ending: &str) -> String {
    let make = |n| format!("%t{n} = tensor.insert %round into %zeros[%first] : tensor<2xindex>\n");
    let read = |n: usize| {
        format!(
            "cf.cond_br %{}, ^read{n}, ^join{n}
            ^read{n}:
              %x{n} = tensor.extract %t{n}[%first] : tensor<2xindex>
              vector.print %x{n} : index
              cf.br ^join{n}
            ^join{n}:
              {}\n",
            if n.is_multiple_of(3) { "no" } else { "yes" },
            if n == 15 { ending } else { "" },
        )
    };
    format!(
        "func.func private @f(%zeros: tensor<2xindex>, %yes: i1, %no: i1) {{
          %first = arith.constant 0 : index
          %one = arith.constant 1 : index
          cf.br ^make(%first : index)
        ^make(%round: index):
          %is_first = arith.cmpi eq, %round, %first : index
          {}{}
          cf.br ^exit
        ^exit:
          return
        }}
        func.func @main() {{
          %zeros = arith.constant dense<0> : tensor<2xindex>
          %yes = arith.constant true
          %no = arith.constant false
          call @f(%zeros, %yes, %no) : (tensor<2xindex>, i1, i1) -> ()
          return
        }}",
        String::from_iter((0..24).map(make)),
        String::from_iter((0..24).map(read)),
    )
}

#[test]
fn a_buffer_that_lives_through_many_blocks_is_freed_once() {
    for ending in [
        "",
        "cf.cond_br %yes, ^exit, ^on \n ^on:",
        "cf.cond_br %yes, ^leave, ^on \n ^leave: return \n ^on:",
        "cf.cond_br %is_first, ^make(%one : index), ^on \n ^on:",
    ] {
        let program = branches(ending);
        let right = run(&program, &[]).unwrap();
        assert_eq!(run(&program, &["--bufferize-pipeline", "--run-leaks"]), Ok(right), "{ending}");
    }
}

#[test]
fn each_size_in_a_chain_of_updates_is_the_first_tensors() {
    let step = |n: usize| {
        format!(
            "%t{} = linalg.exp ins(%other : tensor<?x?xf32>) outs(%t{n} : tensor<?x?xf32>) -> tensor<?x?xf32>
            %size{n} = tensor.dim %t{0}, %c{} : tensor<?x?xf32>
            vector.print %size{n} : index\n",
            n + 1,
            n % 2,
        )
    };
    let program = format!(
        "func.func private @f(%t0: tensor<?x?xf32>, %other: tensor<?x?xf32>) {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          {}
          return
        }}
        func.func @main() {{
          %known = arith.constant dense<0.0> : tensor<2x3xf32>
          %any = tensor.cast %known : tensor<2x3xf32> to tensor<?x?xf32>
          call @f(%any, %any) : (tensor<?x?xf32>, tensor<?x?xf32>) -> ()
          return
        }}",
        String::from_iter((0..40).map(step)),
    );
    assert_eq!(run(&program, &["--canonicalize"]), Ok(["2 3"; 20].join(" ")));
}
