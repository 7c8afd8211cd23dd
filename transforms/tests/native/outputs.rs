//! Object files link with C, and results go to NumPy's files.

use std::process::Command;

use crate::output;

#[test]
#[cfg(unix)]
fn c_calls_an_object_and_is_called_by_it() {
    let program = "
      memref.global \"private\" constant @offsets : memref<3xf64> = dense<[10.0, 20.0, 30.0]>
      func.func private @observe(memref<?xf64>, i8) attributes {llvm.emit_c_interface}
      func.func @shifted(%all: tensor<3xf64>, %by: f32) -> tensor<3xf64> attributes {llvm.emit_c_interface} {
        %offsets = memref.get_global @offsets : memref<3xf64>
        %dynamic = memref.cast %offsets : memref<3xf64> to memref<?xf64>
        %tag = arith.constant 7 : i8
        call @observe(%dynamic, %tag) : (memref<?xf64>, i8) -> ()
        %wide = arith.extf %by : f32 to f64
        %power = math.exp2 %wide : f64
        %splat = tensor.splat %power : tensor<3xf64>
        %sum = arith.addf %all, %splat : tensor<3xf64>
        return %sum : tensor<3xf64>
      }
      func.func @whole(%all: memref<3xf64>) -> memref<3xf64> { return %all : memref<3xf64> }";
    let caller = r#"
      #include <stdio.h>
      #include <stdlib.h>
      typedef struct { double *allocated, *aligned; long offset, size, stride; } Row;
      void _mlir_ciface_shifted(Row *result, Row *all, float by);
      Row whole(double *allocated, double *aligned, long offset, long size, long stride);
      void _mlir_ciface_observe(Row *row, char tag) { printf("%g %ld %d\n", row->aligned[2], row->size, tag); }
      int main(void) {
        double numbers[] = {1, 2, 3};
        Row all = {numbers, numbers, 0, 3, 1}, result;
        _mlir_ciface_shifted(&result, &all, 3);
        printf("%g %g\n", result.aligned[2], whole(numbers, numbers, 0, 3, 1).aligned[1]);
        free(result.allocated);
      }"#;
    let folder = tempfile::tempdir().unwrap();

    let path = folder.path().join("shifted.o");
    output(
        program,
        &["--bufferize-pipeline", "--lower-to-llvm", "--emit=object", "-o", path.to_str().unwrap()],
    )
    .unwrap();
    std::fs::write(folder.path().join("main.c"), caller).unwrap();
    let link = |arguments: &[&str]| {
        Command::new("cc").args(arguments).current_dir(&folder).status().unwrap().success()
    };
    assert!(link(&["main.c", "shifted.o", "-lm", "-o", "main"]));
    let printed = Command::new(folder.path().join("main")).output().unwrap().stdout;
    assert_eq!(String::from_utf8(printed).unwrap(), "30 3 7\n11 2\n");
    if cfg!(target_os = "linux") {
        assert!(link(&["-shared", "shifted.o", "-o", "shifted.so"]));
    }
}

#[test]
#[cfg(unix)]
fn an_executable_prints_what_the_interpreter_prints() {
    let program = "func.func @main() -> i32 {
      %integers = arith.constant dense<[[0, -9223372036854775808], [-7, 9223372036854775807]]> : vector<2x2xi64>
      %floats = arith.constant dense<[0.1, -1.0e30, 123456789.0, 1.0e-7, 100.0, -0.0, 0x7F800000]> : vector<7xf32>
      %size = arith.constant -1 : index
      vector.print %integers : vector<2x2xi64>
      vector.print %floats : vector<7xf32>
      vector.print %size : index
      vector.print str \"é %s\\n\"
      %status = arith.constant 0 : i32
      return %status : i32
    }";
    let folder = tempfile::tempdir().unwrap();
    let object = folder.path().join("main.o");
    output(program, &["--lower-to-llvm", "--emit=object", "-o", object.to_str().unwrap()]).unwrap();
    let run = Command::new("sh").args(["-c", "cc main.o && ./a.out; echo $?"]).current_dir(&folder).output();
    let wanted = output(program, &["--run"]).unwrap();
    assert_eq!(String::from_utf8(run.unwrap().stdout).unwrap(), wanted);
    assert_eq!(output(program, &["--lower-to-llvm", "--run", "--native"]).unwrap(), wanted);
}

#[test]
fn results_that_are_written_can_be_read_as_arguments() {
    let program = "func.func @main(%x: tensor<2x3xf16>, %n: index, %z: tensor<2xcomplex<f32>>)
        -> (tensor<2x3xf16>, index, tensor<2xcomplex<f32>>) {
      return %x, %n, %z : tensor<2x3xf16>, index, tensor<2xcomplex<f32>>
    }";
    let wanted = output(program, &["--run", "--run-seed=5"]).unwrap();
    for way in ["--native", "--run"] {
        let folder = tempfile::tempdir().unwrap();
        let files =
            ["x", "n", "z"].map(|name| folder.path().join(name).to_str().unwrap().to_owned()).join(",");
        assert_eq!(
            output(program, &["--run", way, "--run-seed=5", &format!("--run-output={files}")]).as_deref(),
            Ok("")
        );
        assert_eq!(output(program, &["--run", &format!("--run-args={files}")]).as_ref(), Ok(&wanted));
    }
}
