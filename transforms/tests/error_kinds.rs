//! Each error has the kind that a caller would match on.

use std::io;

use irdl_ir::interpreter::{Machine, RunOptions};
use irdl_ir::prelude::*;

fn parse_error(text: &str) -> DiagnosticKind {
    Ir::new(irdl_transforms::context()).parse(text).unwrap_err().kind()
}

#[test]
fn errors_in_a_text() {
    for text in ["module {", "%x = arith.addi %y, %y : i32", "func.func @f(%x: tensor<4xf32) {}"] {
        assert_eq!(parse_error(text), DiagnosticKind::Syntax, "{text}");
    }
    for text in ["arith.nothing", "nowhere.op", r#""a.b"() {c = #arith.nothing} : () -> ()"#] {
        assert_eq!(parse_error(text), DiagnosticKind::Unregistered, "{text}");
    }
    for text in [
        r#""arith.addi"() : () -> i32"#,
        "func.func @f() -> i32 { return }",
        "func.func @f() { call @g() : () -> ()  return }",
        "func.func private @f()  func.func private @f()",
        "func.func @f() { %x = arith.addi %x, %x : i32  return }",
    ] {
        assert_eq!(parse_error(text), DiagnosticKind::InvalidIr, "{text}");
    }
    let deep = format!("func.func private @f({})", "tuple<".repeat(limits::NESTING + 1));
    for text in [&deep, "func.func private @f(i99999999)"] {
        assert_eq!(parse_error(text), DiagnosticKind::Limit, "{text}");
    }
    assert_eq!(Type::parse(&Context::new(), "i32 i32").unwrap_err().kind(), DiagnosticKind::Syntax);
}

#[test]
fn errors_in_a_pipeline() {
    let kind = |text| PassManager::parse(&irdl_transforms::passes(), text).unwrap_err().kind();
    assert_eq!(kind("no-such-pass"), DiagnosticKind::UnknownPass);
    for text in ["cse{colour=red}", "canonicalize{max-iterations=many}", "cse{", "cse cse"] {
        assert_eq!(kind(text), DiagnosticKind::BadOption, "{text}");
    }
}

/// Goes wrong in the way that its option names.
#[irdl_pass(name = "fail")]
struct Fail {
    way: String,
}

impl Pass for Fail {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Verified {
        match self.way.as_str() {
            "report" => state.report(op.error(rewriter, "is refused")),
            "break" => rewriter.set_attribute(op, "undotted", Attribute::UNIT),
            "limit" => return Err(op.error(rewriter, "is too large").with_kind(DiagnosticKind::Limit)),
            "convert" => {
                let mut conversion = DialectConversion::new();
                conversion.target.illegal_dialect(irdl_dialects::func::FuncDialect);
                return conversion.apply(op, rewriter).map(drop);
            }
            _ => return Err(Diagnostic::from_error(std::fmt::Error)),
        }
        Ok(())
    }
}

fn pass_error(way: &str) -> Diagnostic {
    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse("func.func private @f()").unwrap();
    let mut pipeline = PassManager::new();
    pipeline.add(Fail { way: way.into() });
    pipeline.run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new()).unwrap_err()
}

#[test]
fn errors_of_a_pass() {
    assert_eq!(pass_error("report").kind(), DiagnosticKind::PassFailed);
    assert_eq!(pass_error("break").kind(), DiagnosticKind::InvalidIr);
    assert_eq!(pass_error("limit").kind(), DiagnosticKind::Limit);
    assert_eq!(pass_error("convert").kind(), DiagnosticKind::IllegalOp);
}

#[test]
fn an_error_of_the_users_type_comes_back() {
    let error = pass_error("own").clone();
    assert_eq!(error.kind(), DiagnosticKind::PassFailed);
    assert_eq!(error.message(), std::fmt::Error.to_string());
    assert_eq!(error.cause(), Some(&std::fmt::Error));
    assert!(error.cause::<io::Error>().is_none());
}

/// The first error of a function that has `body` after a few definitions, and whose output cannot be written.
fn run_error(body: &str) -> Diagnostic {
    let mut ir = Ir::new(irdl_transforms::context());
    let text = format!(
        "func.func private @elsewhere()
         func.func @main() {{
           %zero = arith.constant 0 : index
           %nine = arith.constant 9 : index
           %false = arith.constant false
           %buffer = memref.alloc() : memref<4xi1>
           {body}
           return
         }}"
    );
    let module = ir.parse(&text).unwrap();
    let main: AnyFunctionLike = module.walk(&ir).last().unwrap();
    let mut full_output: &mut [u8] = &mut [];
    let mut machine = Machine::new(&ir, RunOptions::default(), &mut full_output);
    match machine.run(main, List::new()) {
        Ok(results) => machine.leaks(&results).remove(0),
        Err(error) => error,
    }
}

#[test]
fn faults_of_a_run() {
    let free = "memref.dealloc %buffer : memref<4xi1>";
    let load = "%x = memref.load %buffer[%zero] : memref<4xi1>";
    for (body, fault) in [
        ("memref.store %false, %buffer[%nine] : memref<4xi1>", RunFault::OutOfBounds),
        (&format!("{free} {load}"), RunFault::UseAfterFree),
        (&format!("{free} {free}"), RunFault::InvalidFree),
        (&format!(r#"{load} cf.assert %x, "set""#), RunFault::UndefinedValue),
        (r#"cf.assert %false, "never""#, RunFault::Other),
        ("", RunFault::Leak),
    ] {
        assert_eq!(run_error(body).kind(), DiagnosticKind::Run(fault), "{body}");
    }
}

#[test]
fn runs_that_stop_without_a_fault() {
    assert_eq!(run_error("func.call @elsewhere() : () -> ()").kind(), DiagnosticKind::CannotRun);
    assert_eq!(run_error("func.call @main() : () -> ()").kind(), DiagnosticKind::Limit);
    let unwritten = run_error("vector.print %zero : index");
    assert_eq!(unwritten.kind(), DiagnosticKind::Io);
    assert_eq!(unwritten.cause().map(io::Error::kind), Some(io::ErrorKind::WriteZero));
}
