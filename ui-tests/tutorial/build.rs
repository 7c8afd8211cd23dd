//! Takes the tutorial's code and its examples out of the page.

use std::path::Path;
use std::{env, fs};

const PAGE: &str = "../../docs/tutorial.md";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE)?.replace("\r\n", "\n");
    let folder = env::var("OUT_DIR")?;
    let blocks =
        |fence: &str| page.split("```").filter_map(|block| block.strip_prefix(fence)).collect::<Vec<_>>();
    let folder = Path::new(&folder);
    fs::write(folder.join("main.rs"), blocks("rust\n").concat())?;
    for (number, example) in blocks("mlir\n").chunks(2).enumerate() {
        let [input, output] = example else { return Err("expected an output for each input".into()) };
        fs::write(folder.join(format!("input{number}.mlir")), input)?;
        fs::write(folder.join(format!("output{number}.mlir")), output)?;
    }
    Ok(())
}
