//! A dialect with its own encoding of a type, and with a version in which an op gained a property.

use irdl_ir::bytecode::{DialectEncoding, EntryReader, EntryWriter, PropertyEncoding, VERSION};
use irdl_ir::prelude::*;
use irdl_ir::{DiagnosticKind, OpDefinition};

use crate::{read, write};

/// A register.
#[irdl_type(name = "chip.register")]
pub struct RegisterType {
    /// Its number.
    number: i64,
}

/// Waits.
#[irdl_op(name = "chip.wait")]
pub struct WaitOp {
    /// For how long.
    cycles: Prop<IntegerAttr>,
    /// On which clock. Version 1 lacks it.
    clock: Option<Prop<StringAttr>>,
}

/// A dialect for these tests.
#[irdl_dialect(name = "chip", ops(WaitOp), types(RegisterType))]
pub struct ChipDialect;

struct Chip(&'static [u64]);

impl DialectEncoding for Chip {
    fn dialect(&self) -> &'static str {
        "chip"
    }

    fn version(&self) -> &'static [u64] {
        self.0
    }

    fn properties(&self, _: &OpDefinition, version: &[u64]) -> Option<&'static [PropertyEncoding]> {
        if version == [1] { Some(&[PropertyEncoding::Required("cycles")]) } else { None }
    }

    fn upgrade(&self, root: Op, _: &[u64], rewriter: &mut Rewriter<'_>) -> Verified {
        let clock = StringAttr::new(rewriter, "main");
        for wait in root.walk::<WaitOp>(rewriter).collect::<Vec<_>>() {
            wait.set_clock(rewriter, Some(clock));
        }
        Ok(())
    }

    fn write_type(&self, ty: Type, writer: &mut EntryWriter<'_, '_>) -> bool {
        let Some(register) = ty.cast::<RegisterType>(writer.context()) else { return false };
        writer.signed(register.number(writer.context()));
        true
    }

    fn read_type(&self, reader: &mut EntryReader<'_, '_>, _: &[u64]) -> Result<Type, Diagnostic> {
        Ok(RegisterType::new(reader.context(), reader.signed()?).into())
    }
}

const WAIT: &str = r#""chip.wait"() <{cycles = 3}> : () -> ()"#;
const REGISTER: &str = "module attributes {chip.target = !chip.register<-5>} {}";

fn chip_ir(encoding: &'static Chip) -> Ir {
    let mut context = Context::new();
    context.add_dialect(ChipDialect).add_dialect_encoding(encoding);
    Ir::new(context)
}

fn written(encoding: &'static Chip, text: &str, version: u64) -> Vec<u8> {
    let mut ir = chip_ir(encoding);
    let module = ir.parse(text).unwrap();
    write(&ir, *module, version)
}

#[test]
fn a_type_has_its_own_encoding() {
    let bytes = written(&Chip(&[]), REGISTER, VERSION);
    let mut ir = chip_ir(&Chip(&[]));
    let module = read(&mut ir, &bytes).unwrap();
    assert_eq!(module.attribute(&ir, "chip.target").unwrap().to_text(&ir), "!chip.register<-5>");
}

#[test]
fn an_encoding_that_is_lacking_is_named() {
    for text in [REGISTER, WAIT] {
        let error = read(&mut Ir::new(Context::new()), &written(&Chip(&[2]), text, VERSION)).unwrap_err();
        assert_eq!(error.kind(), DiagnosticKind::Unregistered);
        assert!(error.message().contains("private encoding"), "{error}");
    }
    // Version 4 stores properties under their names.
    read(&mut Ir::new(Context::new()), &written(&Chip(&[2]), WAIT, 4)).unwrap();
}

#[test]
fn only_older_files_are_upgraded() {
    for (writer, expected) in [(&Chip(&[1]), Some("main")), (&Chip(&[2]), None)] {
        let mut ir = chip_ir(&Chip(&[2]));
        let module = read(&mut ir, &written(writer, WAIT, VERSION)).unwrap();
        let wait: WaitOp = module.walk(&ir).next().unwrap();
        assert_eq!(wait.clock(&ir).map(|clock| clock.as_str(&ir)).as_deref(), expected);
    }
}

#[test]
fn a_newer_dialect_is_refused() {
    let error = read(&mut chip_ir(&Chip(&[1])), &written(&Chip(&[1, 1]), WAIT, VERSION)).unwrap_err();
    assert!(error.message().contains("`chip` has version [1, 1]"), "{error}");
}
