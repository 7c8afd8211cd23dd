//! `--memory-report`, and what it shares with `--explain-copies`.

use std::fs;

use irdl_ir::prelude::*;
use irdl_transforms::explain::{Fate, FunctionMemory, MemoryReport, Storage, mark_origins};

use super::{assert_contains, assert_refused, printed, run};

const DECODER: &str = include_str!("../../../docs/examples/decoder.mlir");

fn memory(text: &str, pipeline: &str) -> FunctionMemory {
    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse(text).unwrap();
    let mut rewriter = Rewriter::new(&mut ir);
    mark_origins(&mut rewriter, module);
    let passes = PassManager::parse(&irdl_transforms::passes(), pipeline).unwrap();
    passes.run(*module, &mut rewriter, &mut PassState::new()).unwrap();
    MemoryReport::new(&ir, module).functions.remove(0)
}

#[test]
fn the_flags_change_no_output_wherever_they_stand() {
    let page = "--memory-report=-";
    let plain = printed(&["--bufferize-pipeline", "--mlir-print-debuginfo"], DECODER);
    let first =
        run(&["--explain-copies", page, "--bufferize-pipeline", "--mlir-print-debuginfo"], DECODER, 0);
    assert_eq!(
        first,
        run(&["-p", "bufferize-pipeline", "--mlir-print-debuginfo", page, "-explain-copies"], DECODER, 0)
    );
    assert!(first.0.strip_prefix(&plain).is_some_and(|page| page.starts_with("<!DOCTYPE html>")));
    assert_eq!(first.1.matches(": remark: copy of").count(), plain.matches("memref.copy").count());
}

#[test]
fn names_from_the_input_stay_text() {
    let name = r"</title></svg><script>alert(1)</script>\22 onload=\22&lt;";
    let input = format!(
        r#"func.func @"{name}"(%to: memref<4xf32, "{name}">) {{
          %buffer = memref.alloc() : memref<4xf32, "{name}"> loc("{name}")
          memref.copy %buffer, %to : memref<4xf32, "{name}"> to memref<4xf32, "{name}"> loc("{name}"("<img src=x>":1:1))
          return
        }} loc("<img src=x>":1:1)"#
    );
    let output = printed(&["--memory-report=-"], input);
    let page = &output[output.find("<!DOCTYPE").unwrap()..];
    assert_contains(page, "&lt;script&gt;alert(1)&lt;/script&gt;&quot; onload=&quot;&amp;lt;");
    assert_contains(page, "&lt;img src=x&gt;:1:1");
    for markup in ["<script", "<img", "\" onload", "</title></svg><", "http:", "https:"] {
        assert!(!page.contains(markup), "{markup}");
    }
}

#[test]
fn only_a_run_that_succeeds_replaces_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    let flag = format!("--memory-report={}", path.display());
    fs::write(&path, "old").unwrap();
    assert_refused(&[&flag], "func.func", "error");
    assert_refused(&["--memory-report", path.to_str().unwrap()], "", "equal sign");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_refused(&[&format!("{flag}/below.html")], "", "cannot write");
    printed(&[&flag, "--bufferize-pipeline", "--split-input-file"], format!("{DECODER}// -----\n{DECODER}"));
    assert_eq!(fs::read_to_string(&path).unwrap().matches("<h2>").count(), 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn lifetimes_follow_views_loops_and_branches() {
    let text = "func.func @f(%n: index, %c: i1, %x: f32) -> memref<?xf32> {
      %a = memref.alloc() : memref<4xf32>
      %view = memref.cast %a : memref<4xf32> to memref<?xf32>
      scf.for %i = %n to %n step %n {
        memref.store %x, %view[%i] : memref<?xf32>
        %inner = memref.alloc() : memref<8xf32>
        memref.dealloc %inner : memref<8xf32>
      }
      %b = memref.alloc(%n) : memref<?xf32>
      memref.dealloc %a : memref<4xf32>
      %kept = memref.alloc() : memref<1xf32>
      %r = arith.select %c, %b, %b : memref<?xf32>
      return %r : memref<?xf32>
    }";
    let memory = memory(text, "symbol-dce");
    let lives: Vec<_> = memory.buffers.iter().map(|it| (it.held.clone(), it.fate)).collect();
    assert_eq!(
        lives,
        [(0..=5, Fate::Freed), (2..=3, Fate::Freed), (4..=8, Fate::Returned), (6..=8, Fate::Kept)]
    );
    assert_eq!((&memory.buffers[0].used, &memory.loops[..]), (&(1..=3), &[1..=3][..]));
    let peak = memory.peak();
    assert_eq!((peak.step, peak.size.bytes, peak.buffers), (4, 48, vec![0, 2]));
    assert_eq!(peak.formula.as_deref(), Some("max(48, 4 × %arg0 + 16)"));
}

#[test]
fn a_dynamic_peak_is_a_formula_in_the_arguments() {
    let text = include_str!("../../../docs/examples/batch.mlir");
    let whole = memory(text, "bufferize-pipeline{no-repeats}").peak();
    assert_eq!(whole.formula.as_deref(), Some("256 × dim(%arg0, 0)"));
    let in_bands = printed(&["--bufferize-pipeline", "--memory-report=-"], text);
    let last_band = "256 × mod(dim(%arg0, 0), 4) + 256 × floordiv(dim(%arg0, 0), 4)";
    assert_contains(&in_bands, &format!("{last_band} + 32 × dim(%arg0, 0) bytes"));
}

#[test]
fn a_size_that_depends_on_data_gets_a_name() {
    let text = "func.func @f(%sizes: memref<index>) -> memref<?xf32> {
      %n = memref.load %sizes[] : memref<index>
      %a = memref.alloc(%n) : memref<?xf32>
      return %a : memref<?xf32>
    }";
    let memory = memory(text, "symbol-dce");
    assert_eq!(memory.peak().formula.as_deref(), Some("4 × s0"));
    assert_eq!(memory.symbols[0].place.origin, "memref.load");
}

#[test]
fn the_views_of_an_arena_are_its_buffers() {
    let memory = memory(DECODER, "bufferize-pipeline{plan-memory}");
    let parts = memory.buffers.iter().filter_map(|buffer| match buffer.storage {
        Storage::InArena { offset, .. } => Some((offset..offset + buffer.size.bytes, &buffer.held)),
        _ => None,
    });
    let parts = Vec::from_iter(parts);
    assert!(parts.len() > 3);
    for (index, (bytes, steps)) in parts.iter().enumerate() {
        for (other_bytes, other_steps) in &parts[..index] {
            let are_apart = bytes.end <= other_bytes.start || other_bytes.end <= bytes.start;
            assert!(are_apart || steps.end() < other_steps.start() || other_steps.end() < steps.start());
        }
    }
}
