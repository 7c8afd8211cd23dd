//! The stencil guide shows what its pipelines make of its example.

use irdl_ir::driver::Driver;

const GUIDE: &str = include_str!("../../docs/stencils.md");
const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples/smooth.mlir");

#[test]
fn each_command_prints_what_the_guide_shows() {
    let commands = GUIDE.lines().filter_map(|line| line.strip_prefix("$ irdl-opt -p "));
    let pipelines: Vec<&str> = commands.filter_map(|line| line.split(' ').next()).collect();
    assert!(!pipelines.is_empty());
    for pipeline in pipelines {
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let mut driver = Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes());
        let succeeded = driver.run(["-p", pipeline, EXAMPLE].map(String::from), &mut output, &mut errors);
        assert!(succeeded, "{}", String::from_utf8_lossy(&errors));
        let output = String::from_utf8_lossy(&output);
        assert!(GUIDE.contains(output.trim()), "the guide lacks the output of {pipeline}:\n{output}");
    }
}
