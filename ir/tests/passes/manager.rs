//! Pipelines, verification between passes, and the cache of analyses.

use irdl_ir::prelude::*;

/// Reports the name of the symbol that it runs on.
#[irdl_pass(name = "say")]
struct Say {
    word: String,
}

impl Pass for Say {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Verified {
        let name = op.symbol_name(rewriter).unwrap().as_str(rewriter);
        state.report(Diagnostic::remark(format!("{}@{name}", self.word)));
        Ok(())
    }
}

/// Sets an attribute, which a module refuses unless its name has a dot.
#[irdl_pass(name = "mark")]
struct Mark {
    name: String,
}

impl Pass for Mark {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Verified {
        let value = StringAttr::new(rewriter, "");
        rewriter.set_attribute(op, &self.name, value);
        Ok(())
    }
}

struct Lookups(usize);

impl Analysis for Lookups {
    fn compute(_: Op, _: &Ir) -> Self {
        Self(0)
    }
}

/// Reports how often the cached analysis has been asked for.
#[irdl_pass(name = "count")]
struct Count;

impl Pass for Count {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Verified {
        let Lookups(count) = state.analysis(op, rewriter);
        *count += 1;
        let remark = Diagnostic::remark(count.to_string());
        state.report(remark);
        Ok(())
    }
}

/// Reports an error, and carries on.
#[irdl_pass(name = "complain")]
struct Complain;

impl Pass for Complain {
    fn run(&self, _: Op, _: &mut Rewriter<'_>, state: &mut PassState) -> Verified {
        state.report(Diagnostic::error("complaint"));
        Ok(())
    }
}

/// The remarks that a pipeline makes, or its error.
fn run(pipeline: &str) -> Result<String, String> {
    let mut passes = PassRegistry::new();
    passes.add::<Say>().add::<Mark>().add::<Count>().add::<Complain>();
    let mut ir = Ir::new(Context::new());
    let mut state = PassState::new();
    let module = ir.parse("module @top { module @a { module @deep {} } module @b {} }").unwrap();
    PassManager::parse(&passes, pipeline)
        .and_then(|manager| manager.run(*module, &mut Rewriter::new(&mut ir), &mut state))
        .map_err(|error| error.render(&ir))?;
    Ok(state.take_diagnostics().iter().map(Diagnostic::message).collect::<Vec<_>>().join(" "))
}

#[test]
fn nested_pipelines_run_on_direct_children_in_turn() {
    let pipeline = "builtin.module(say{word=1}, builtin.module(say{word=2},say{word=3}), any(any(say)))";
    assert_eq!(run(pipeline).unwrap(), "1@top 2@a 3@a 2@b 3@b @deep");
    assert_eq!(run("say{word=1},say{word=2}").unwrap(), "1@top 2@top");
    assert_eq!(run("builtin.module()").unwrap(), "");
}

#[test]
fn analyses_last_until_a_pass_changes_the_ir() {
    assert_eq!(run("count,count,mark{name=a.b},count").unwrap(), "1 2 1");
}

#[test]
fn failures_name_their_cause() {
    for (pipeline, cause) in [
        ("mark{name=bare}", "the pass `mark` left the IR like this"),
        ("any(any(mark{name=bare}))", "the pass `mark` left the IR like this"),
        ("complain,say", "complaint"),
        ("cuont", "did you mean `count`?"),
        ("any(builtin.modul(say))", "did you mean `builtin.module`?"),
        ("say count", "cannot read `say count`"),
        ("any(say", "has no partner"),
        (&format!("{}{}", "any(".repeat(300), ")".repeat(300)), "nests more than"),
    ] {
        let error = run(pipeline).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
