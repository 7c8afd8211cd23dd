//! Times whole runs of `irdl-opt --run --native` beside mlir-opt piped into `mlir-runner -O3`, and a matrix product beside
//! NumPy's. An argument picks the rows whose name holds it.
//!
//! `LLVM` says where LLVM is installed, and `PYTHON` which Python has NumPy.

mod programs;

use std::env;
use std::process::{Command, Stdio};
use std::time::Instant;

use programs::{Generator, convolution, network, product, resnet, scalar_loop};

const PRODUCT: &str = "matrix product";
const SIDE: usize = 1024;

const ROWS: &[(&str, Generator, usize)] = &[
    ("network of 200 layers", network, 200),
    (PRODUCT, product, SIDE),
    ("convolution", convolution, 128),
    ("ResNet-18", resnet, 224),
    ("scalar loop", scalar_loop, 300_000_000),
];

/// The script that runs the file `$0` with MLIR's tools.
const MLIR: &str = r#""$LLVM/bin/mlir-opt" "$0" --one-shot-bufferize=bufferize-function-boundaries --canonicalize --cse \
    --buffer-deallocation-pipeline --convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf \
    --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts |
  "$LLVM/bin/mlir-runner" -O3 --entry-point-result=void --shared-libs="$LLVM/lib/libmlir_c_runner_utils.so""#;

/// The seconds of the quickest of three runs and what it prints, unless the command is missing or fails.
fn measure(command: &mut Command) -> Option<(f64, String)> {
    let mut run = || {
        let start = Instant::now();
        let output = command.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
        Some((start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).trim().to_owned()))
    };
    [run()?, run()?, run()?].into_iter().min_by(|left, right| left.0.total_cmp(&right.0))
}

/// The seconds that NumPy's product takes, without the start of Python.
fn numpy_product() -> Option<f64> {
    let script = format!(
        "import numpy, timeit
a = numpy.random.rand({SIDE}, {SIDE}).astype('f')
b = a.copy()
print(min(timeit.repeat(lambda: a @ b, number=1)))"
    );
    let python = env::var("PYTHON").unwrap_or_else(|_| "python3".into());
    measure(Command::new(python).args(["-c", &script]))?.1.parse().ok()
}

fn main() -> std::io::Result<()> {
    let wanted = env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let input = tempfile::NamedTempFile::new()?;
    for &(name, generate, size) in ROWS.iter().filter(|row| row.0.contains(&wanted)) {
        std::fs::write(&input, generate(size))?;
        let own = measure(
            Command::new(env!("CARGO_BIN_EXE_irdl-opt")).arg(input.path()).args(["--run", "--native"]),
        );
        let (seconds, printed) = own.expect("irdl-opt runs every program");
        print!("{name:24} {seconds:7.3} s   ");
        match measure(Command::new("sh").args(["-c", MLIR]).arg(input.path())) {
            Some((_, other)) if other != printed => println!("prints {printed}, but MLIR prints {other}"),
            Some((peer, _)) => println!("MLIR {peer:7.3} s   speed {:5.1}x", peer / seconds),
            None => println!("no MLIR"),
        }
        if name == PRODUCT {
            let numpy = numpy_product().map_or("no NumPy".into(), |seconds| format!("{seconds:7.3} s"));
            println!("{:24} {numpy}", "NumPy's product alone");
        }
    }
    Ok(())
}
