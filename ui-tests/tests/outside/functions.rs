//! A dialect's own function, return and call, made of the ready-made parts.

use irdl_ir::prelude::*;

#[irdl_op(name = "own.func", default_dialect = "own", format($signature))]
struct FuncOp {
    signature: Fields<FunctionFields>,
    #[irdl(function_body)]
    body: Region,
}

#[irdl_op(name = "own.return", traits(Terminator, ReturnsFrom<FuncOp>),
    format(attr-dict ($values^ ":" type($values))?))]
struct ReturnOp {
    values: Vec<Operand<AnyType>>,
}

#[irdl_op(name = "own.call", format(
    $callee "(" $arguments ")" attr-dict ":" functional-type($arguments, $results)))]
struct CallOp {
    #[irdl(calls = FuncOp)]
    callee: Prop<SymbolRefAttr>,
    arguments: Vec<Operand<AnyType>>,
    results: Vec<Res<AnyType>>,
}

#[irdl_dialect(name = "own", ops(FuncOp, ReturnOp, CallOp))]
struct OwnDialect;

fn own_ir() -> Ir {
    let mut context = Context::new();
    context.add_dialect(OwnDialect);
    Ir::new(context)
}

const PROGRAM: &str = "
    module @library {
      own.func private @same(%x: i8 {own.note}) -> i8 { return %x : i8 }
    }
    own.func @main(%a: i8) -> i8 {
      %b = call @library::@same(%a) : (i8) -> i8
      return %b : i8
    }";

#[test]
fn a_call_finds_its_function() {
    let ir = &mut own_ir();
    let module = crate::read(ir, PROGRAM).unwrap();
    crate::assert_round_trips(ir, module);
    let call: AnyCallLike = module.walk(ir).next().unwrap();
    let function = call.resolve(ir, &mut Symbols::new()).unwrap();
    assert_eq!(function.symbol_name(ir).unwrap().as_str(ir), "same");
    assert_eq!(function.argument_attribute(ir, 0, "own.note"), Some(Attribute::UNIT));
}

#[test]
fn mistakes_are_refused() {
    let cases = [
        ("::@same(", "::@other(", "'own.call' op refers to @library::@other, but there is no such function"),
        ("::@same(", "(", "'own.call' op refers to @library, which is no 'own.func'"),
        ("(%a) : (i8)", "() : ()", "'own.call' op uses @library::@same as () -> i8, but it is (i8) -> i8"),
        ("return %b : i8", "return", "'own.return' op returns (), but @main returns (i8)"),
    ];
    for (right, wrong, message) in cases {
        let error = crate::read(&mut own_ir(), &PROGRAM.replace(right, wrong)).unwrap_err();
        assert_eq!(error.message(), message);
    }
}

#[test]
fn a_builder_takes_names_as_text() {
    let ir = &mut own_ir();
    let module = ir.parse("").unwrap();
    let rewriter = &mut Rewriter::new(ir);
    let end = InsertionPoint::End(module.body(rewriter).entry(rewriter).unwrap());
    let name = String::from("f");
    rewriter.at(end, |rewriter| {
        let ty = FunctionType::new(rewriter, &[], &[]);
        FuncOp::builder(name.as_str(), ty).sym_visibility("private").build(rewriter);
        CallOp::builder("f", &[]).build_as(rewriter, &[]);
    });
    module.verify_all(rewriter).unwrap();
    assert_eq!(
        module.to_text(rewriter).trim(),
        "module {\n  own.func private @f()\n  own.call @f() : () -> ()\n}"
    );
}
