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
    fs::write(folder.join("session.txt"), blocks("console\n").concat())?;
    // Each input is followed by its output, but for the last, which the session compiles.
    for (number, example) in blocks("mlir\n").chunks(2).enumerate() {
        for (role, text) in ["input", "output"].into_iter().zip(example) {
            fs::write(folder.join(format!("{role}{number}.mlir")), text)?;
        }
    }

    Ok(())
}
