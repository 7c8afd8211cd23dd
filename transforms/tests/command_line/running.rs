//! `--run` with its arguments and reports, and `--check-passes` on passes that are wrong on purpose.

use irdl_dialects::arith::{ConstantOp, DivUIOp, RemUIOp, SubIOp};
use irdl_dialects::func::CallOp;
use irdl_dialects::memref::{AllocOp, AllocaOp, CopyOp, DeallocOp};
use irdl_ir::driver::Driver;
use irdl_ir::interpreter::{Machine, RunOptions};
use irdl_ir::prelude::*;

use super::*;

/// Exchanges the operands of subtractions, as if they commuted.
#[irdl_pass(name = "commute")]
struct CommutePass;

impl Pass for CommutePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Verified {
        for difference in op.walk::<SubIOp>(rewriter).collect::<Vec<_>>() {
            let lhs = difference.lhs(rewriter);
            let rhs = difference.rhs(rewriter);
            difference.set_lhs(rewriter, rhs);
            difference.set_rhs(rewriter, lhs);
        }
        Ok(())
    }
}

/// Frees the source of each copy before the copy.
#[irdl_pass(name = "free-early")]
struct FreeEarlyPass;

impl Pass for FreeEarlyPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Verified {
        for copy in op.walk::<CopyOp>(rewriter).collect::<Vec<_>>() {
            rewriter.set_insertion_point(InsertionPoint::Before(*copy));
            DeallocOp::builder(copy.source(rewriter)).build(rewriter);
        }
        Ok(())
    }
}

/// Moves every allocation to the stack, also in a loop.
#[irdl_pass(name = "stack-everything")]
struct StackEverythingPass;

impl Pass for StackEverythingPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Verified {
        for heap in op.walk::<AllocOp>(rewriter).collect::<Vec<_>>() {
            rewriter.position_before(heap);
            let ty = heap.memref_type(rewriter);
            let stack = AllocaOp::builder(&[], &[]).build_as(rewriter, ty);
            rewriter.replace_with(heap, stack);
        }
        Ok(())
    }
}

/// Takes each remainder for its dividend, which is right for small numbers.
#[irdl_pass(name = "drop-remainders")]
struct DropRemaindersPass;

impl Pass for DropRemaindersPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Verified {
        for remainder in op.walk::<RemUIOp>(rewriter).collect::<Vec<_>>() {
            let dividend = remainder.lhs(rewriter);
            rewriter.replace_op(remainder, &[dividend]);
        }
        Ok(())
    }
}

/// Adds a division by zero that nothing uses.
#[irdl_pass(name = "speculate")]
struct SpeculatePass;

impl Pass for SpeculatePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Verified {
        for difference in op.walk::<SubIOp>(rewriter).collect::<Vec<_>>() {
            rewriter.position_before(difference);
            let zero = ConstantOp::index(rewriter, 0);
            DivUIOp::builder(zero, zero).build(rewriter);
        }
        Ok(())
    }
}

/// Erases all calls, which must have no results.
#[irdl_pass(name = "drop-calls")]
struct DropCallsPass;

impl Pass for DropCallsPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Verified {
        for call in op.walk::<CallOp>(rewriter).collect::<Vec<_>>() {
            rewriter.erase_op(call);
        }
        Ok(())
    }
}

/// Whether `--check-passes` accepts a pipeline, and what it says.
fn check(pipeline: &str, program: &str) -> (bool, String) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(program.as_bytes()).unwrap();
    let mut passes = irdl_transforms::passes();
    passes.add::<CommutePass>();
    passes.add::<FreeEarlyPass>();
    passes.add::<StackEverythingPass>();
    passes.add::<DropRemaindersPass>();
    passes.add::<SpeculatePass>();
    passes.add::<DropCallsPass>();
    let mut driver = Driver::new("test", irdl_transforms::context(), passes);
    let mut errors = Vec::new();
    let arguments = ["--check-passes", "-p", pipeline, file.path().to_str().unwrap()];
    (driver.run(arguments, &mut Vec::new(), &mut errors), String::from_utf8(errors).unwrap())
}

#[track_caller]
fn assert_caught(pipeline: &str, program: &str, message: &str) {
    let (is_accepted, errors) = check(pipeline, program);
    assert_contains(&errors, message);
    assert!(!is_accepted);
}

/// Its first result is its argument, and its second becomes an out-parameter.
const DIFFERENCES: &str =
    "func.func private @f(%t: tensor<?xi32>, %x: i32) -> (tensor<?xi32>, tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %updated = tensor.insert %x into %t[%c0] : tensor<?xi32>
  %a = arith.constant dense<[1, 2, 9]> : tensor<3xi32>
  %b = arith.constant dense<[1, 2, 4]> : tensor<3xi32>
  %empty = tensor.empty() : tensor<3xi32>
  %differences = linalg.map ins(%a, %b : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>)
    (%p: i32, %q: i32, %old: i32) {
      %difference = arith.subi %p, %q : i32
      linalg.yield %difference : i32
    }
  return %updated, %differences : tensor<?xi32>, tensor<3xi32>
}";

const BUFFERIZE: &str = "one-shot-bufferize{bufferize-function-boundaries},drop-equivalent-buffer-results,\
                         buffer-results-to-out-params";

#[test]
fn accepts_passes_that_only_change_the_signature() {
    assert_eq!(check(BUFFERIZE, DIFFERENCES), (true, String::new()));
    assert_eq!(
        check(BUFFERIZE, "func.func private @f(%x: i32) -> i32 { return %x : i32 }"),
        (true, String::new())
    );
}

#[test]
fn names_the_wrong_pass_and_the_first_element_that_differs() {
    let message = "the pass `commute` changes @f: result 1 at [2] was 5, and is now -5";
    assert_caught("builtin.module(cse,func.func(commute),canonicalize)", DIFFERENCES, message);
    assert_caught(&format!("{BUFFERIZE},commute"), DIFFERENCES, message);
}

#[test]
fn compares_output_and_memref_arguments() {
    let program = |use_of_it: &str| {
        format!(
            "func.func @f(%m: memref<i32>) {{
              %one = arith.constant 1 : i32
              %nine = arith.constant 9 : i32
              %eight = arith.subi %nine, %one : i32
              {use_of_it}
              return
            }}"
        )
    };
    assert_caught(
        "commute",
        &program("vector.print %eight : i32"),
        "line 1 of its output was `8`, and is now `-8`",
    );
    assert_caught(
        "commute",
        &program("memref.store %eight, %m[] : memref<i32>"),
        "argument 0 was 8, and is now -8",
    );
}

#[test]
fn names_the_pass_that_breaks_memory() {
    let program = "func.func @f(%m: memref<2xf32>) {
      %scratch = memref.alloc() : memref<2xf32>
      memref.copy %scratch, %m : memref<2xf32> to memref<2xf32>
      return
    }";
    assert_caught("free-early", program, "the pass `free-early` breaks @f");
    assert_caught("free-early", program, "'memref.copy' op uses a buffer after it was freed");
}

#[test]
fn names_the_pass_that_makes_the_stack_grow_in_a_loop() {
    let program =
        |body: &str| format!("func.func @f(%n: index) {{ affine.for %i = 0 to %n {{ {body} }} return }}");
    let allocation = "%scratch = memref.alloc() : memref<4xi32>";
    let message = "the pass `stack-everything` makes the stack of @f grow in a loop";
    assert_caught("stack-everything", &program(allocation), message);
    let scoped = program(&format!("memref.alloca_scope {{ {allocation} }}"));
    assert_eq!(check("stack-everything", &scoped), (true, String::new()));
}

#[test]
fn names_the_pass_that_adds_a_division_by_zero() {
    assert_caught("speculate", DIFFERENCES, "this now divides by zero");
}

#[test]
fn data_gets_large_integers_while_indices_stay_in_bounds() {
    let program = "func.func @f(%data: tensor<4xi32>, %position: i32) -> i32 {
      %i = arith.index_cast %position : i32 to index
      %element = tensor.extract %data[%i] : tensor<4xi32>
      %eight = arith.constant 8 : i32
      %low = arith.remui %element, %eight : i32
      return %low : i32
    }";
    assert_caught("drop-remainders", program, "the pass `drop-remainders` changes @f");
}

#[test]
fn checks_a_function_from_when_it_can_be_run() {
    let program = "func.func private @unknown()
    func.func @f(%x: i32) -> i32 {
      call @unknown() : () -> ()
      %nine = arith.constant 9 : i32
      %difference = arith.subi %nine, %x : i32
      return %difference : i32
    }";
    for pipeline in ["drop-calls,commute", "builtin.module(func.func(drop-calls,commute))"] {
        assert_caught(pipeline, program, "the pass `commute` changes @f");
        assert_caught(pipeline, program, "@f is only checked after `drop-calls`");
    }
}

#[test]
fn accepts_a_loop_whose_updates_alone_are_bufferized() {
    let program = "func.func @f(%t: tensor<4xi32>, %part: tensor<1xi32>) -> tensor<4xi32> {
      %all = scf.forall (%i) in (4) shared_outs(%shared = %t) -> tensor<4xi32> {
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %part into %shared[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
        }
      }
      return %all : tensor<4xi32>
    }";
    assert_eq!(
        check("one-shot-bufferize{dialect-filter=tensor allow-unknown-ops}", program),
        (true, String::new())
    );
}

/// Three bits make overflow common, and the seeded vector holds nearly all of their values.
#[test]
fn joining_constants_makes_no_result_poison() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut program = String::new();
    for number in 0..150 {
        program += &format!("func.func @f{number}(%v0: vector<32xi3>) -> vector<32xi3> {{\n");
        let flags = ["nsw", "nuw", "nsw, nuw"][random.usize(..3)];
        for step in 0..2 {
            let name = ["addi", "subi", "muli"][random.usize(..3)];
            let operands =
                if random.bool() { format!("%v{step}, %c{step}") } else { format!("%c{step}, %v{step}") };
            program += &format!("%c{step} = arith.constant dense<{}> : vector<32xi3>\n", random.i8(-4..4));
            program +=
                &format!("%v{} = arith.{name} {operands} overflow<{flags}> : vector<32xi3>\n", step + 1);
        }
        program += "return %v2 : vector<32xi3> }\n";
    }
    assert_eq!(check("canonicalize", &program), (true, String::new()));
}

#[test]
fn says_what_it_cannot_check() {
    let program = "func.func private @unknown()
    func.func @f() {
      call @unknown() : () -> ()
      return
    }";
    let (is_accepted, errors) = check("cse", program);
    assert!(is_accepted);
    assert_contains(&errors, "@f is not checked");
    assert_contains(&errors, "needs @unknown, which has no body");
}

#[test]
fn tells_apart_functions_of_one_name() {
    let module = |value: i32| {
        format!(
            "module {{ func.func @f() -> i32 {{
              %unused = arith.constant 0 : i32
              %value = arith.constant {value} : i32
              return %value : i32
            }} }}"
        )
    };
    assert_eq!(check("canonicalize", &(module(1) + &module(2))), (true, String::new()));
}

const ECHO: &str = "func.func @echo(%t: tensor<?x3xi16>) -> tensor<?x3xi16> { return %t : tensor<?x3xi16> }";

#[test]
fn reads_arguments_from_npy_files() {
    let npy = |description: &str| {
        let header = format!("{{{description}, 'shape': (2, 3)}}\n");
        let data = [1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0];
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(
            &[b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &data].concat(),
        )
        .unwrap();
        (format!("--run-args={}", file.path().display()), file)
    };
    let echoed = |description| {
        let (flag, _file) = npy(description);
        printed(&["--run=echo", &flag], ECHO)
    };
    assert_eq!(echoed("'descr': '<i2', 'fortran_order': False"), "( ( 1, 2, 3 ), ( 4, 5, 6 ) )\n");
    assert_eq!(
        echoed("'descr': '>i2', 'fortran_order': True"),
        "( ( 256, 768, 1280 ), ( 512, 1024, 1536 ) )\n"
    );
    let (flag, _file) = npy("'descr': '<i2', 'fortran_order': False");
    let field = ECHO.replace("tensor<?x3xi16>", "!stencil.field<[0,2]x[0,3]xi16>");
    assert_eq!(printed(&["--run=echo", &flag], field), "( ( 1, 2, 3 ), ( 4, 5, 6 ) )\n");
    let (flag, _file) = npy("'descr': '<f2', 'fortran_order': False");
    assert_refused(&["--run=echo", &flag], ECHO, "takes i16, but");
}

#[test]
fn the_seed_decides_the_arguments() {
    let seeded = |seed| printed(&["--run=echo", seed], ECHO);
    assert_eq!(seeded("--run-seed=1"), seeded("--run-seed=1"));
    assert_ne!(seeded("--run-seed=1"), seeded("--run-seed=2"));
    assert_refused(&["--run"], ECHO, "did you mean `--run=echo`?");
}

#[test]
fn runaway_recursion_meets_the_limit() {
    assert_refused(
        &["--run"],
        "func.func @main() { call @main() : () -> () return }",
        "more than 10000 deep",
    );
}

#[test]
fn leaks_are_found_only_by_running() {
    assert_refused(&["--run-leaks"], ECHO, "--check-passes");
}

const ENDLESS: &str = r#"func.func @main() {
  cf.br ^again
^again:
  vector.print str "again"
  cf.br ^again
}"#;

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = tool(&["--run"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = feed(child, ENDLESS);
    assert!(output.status.code() == Some(1) && output.stderr.is_empty());
}

/// Why a run of the first function, without arguments and under an observer that objects, fails.
fn failure_of(program: &str) -> String {
    let mut ir = Ir::new(irdl_transforms::context());
    let mut output = std::io::sink();
    let function = ir.parse(program).unwrap().walk(&ir).next().unwrap();
    let mut machine = Machine::new(&ir, RunOptions::default(), &mut output);
    machine.observe(&|_| Err(Diagnostic::error("takes too long")));
    machine.run(function, List::new()).unwrap_err().to_string()
}

#[test]
fn an_observer_can_end_a_run() {
    assert_contains(&failure_of(ENDLESS), "takes too long");
    let fill = "func.func @main() {
      %zero = arith.constant 0 : i8
      %empty = tensor.empty() : tensor<1000000xi8>
      %full = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
                              iterator_types = [\"parallel\", \"reduction\"]}
          ins(%empty : tensor<1000000xi8>) outs(%empty : tensor<1000000xi8>) {
      ^body(%in: i8, %out: i8):
        linalg.yield %zero : i8
      } -> tensor<1000000xi8>
      return
    }";
    assert_eq!(failure_of(fill), "'linalg.generic' op takes too long");
}

#[test]
fn a_caller_must_give_every_argument() {
    assert_eq!(failure_of(ECHO), "'func.func' op takes 1 arguments, but 0 are given");
}

/// The tensor takes 40,000 bytes, and there is no room for a second.
#[test]
fn a_loop_updates_a_tensor_in_place() {
    let program = "func.func @main() {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = arith.constant 5000 : index
      %empty = tensor.empty() : tensor<5000xindex>
      %full = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> tensor<5000xindex> {
        %next = tensor.insert %i into %t[%i] : tensor<5000xindex>
        func.call @nothing() : () -> ()
        scf.yield %next : tensor<5000xindex>
      }
      return
    }
    func.func @nothing() { return }";
    printed(&["--run", "--run-max-bytes=50000"], program);
}
