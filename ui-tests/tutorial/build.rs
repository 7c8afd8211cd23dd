//! Takes the tutorial's code and its example out of the page.

use std::path::Path;
use std::{env, fs};

const PAGE: &str = "../../docs/tutorial.md";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE)?.replace("\r\n", "\n");
    let folder = env::var("OUT_DIR")?;
    let blocks =
        |fence: &str| page.split("```").filter_map(|block| block.strip_prefix(fence)).collect::<Vec<_>>();
    let [input, output] = blocks("mlir\n")[..] else { return Err("expected an input and its output".into()) };
    for (name, text) in
        [("main.rs", &*blocks("rust\n").concat()), ("input.mlir", input), ("output.mlir", output)]
    {
        fs::write(Path::new(&folder).join(name), text)?;
    }
    Ok(())
}
