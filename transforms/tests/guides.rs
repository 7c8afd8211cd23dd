//! The guides show what their pipelines make of their examples.

use irdl_ir::driver::Driver;

/// Runs each `$ irdl-opt -p PIPELINE FILE` in `guide`, which must show the output.
fn check(guide: &str) {
    let commands = guide.lines().filter_map(|line| line.strip_prefix("$ irdl-opt -p ")?.split_once(' '));
    let commands: Vec<(&str, &str)> = commands.collect();
    assert!(!commands.is_empty());
    for (pipeline, file) in commands {
        let example = format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"));
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let mut driver = Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes());
        let succeeded = driver.run(["-p", pipeline, &example].map(String::from), &mut output, &mut errors);
        assert!(succeeded, "{}", String::from_utf8_lossy(&errors));
        let output = String::from_utf8_lossy(&output);
        assert!(guide.contains(output.trim()), "the guide lacks the output of {pipeline}:\n{output}");
    }
}

#[test]
fn stencils() {
    check(include_str!("../../docs/stencils.md"));
}

#[test]
fn streams() {
    check(include_str!("../../docs/streams.md"));
}
