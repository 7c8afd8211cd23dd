//! The options that `#[irdl_pass]` reads.

use irdl_ir::prelude::*;

#[derive(OptionValue, Clone, Copy, PartialEq, Debug, Default)]
enum Order {
    #[default]
    BottomUp,
    #[irdl(name = "down")]
    TopDown,
}

/// Has an option of every kind.
#[irdl_pass(name = "every")]
struct Every {
    /// In bytes.
    #[irdl(default = 64)]
    buffer_alignment: u64,
    verbose: bool,
    #[irdl(default = "main", name = "entry")]
    r#type: String,
    limit: Option<i32>,
    sizes: Vec<u8>,
    names: Vec<String>,
    #[irdl(default = vec![7])]
    seeds: Vec<i64>,
    order: Order,
}

#[test]
fn defaults_come_from_the_declaration() {
    let pass = Every::default();
    assert_eq!((pass.buffer_alignment, pass.r#type.as_str(), pass.limit), (64, "main", None));
    let alignment = &Every::DEFINITION.options[0];
    assert_eq!((alignment.name, alignment.documentation), ("buffer-alignment", "In bytes."));
    assert_eq!((alignment.default)(), "64");
}

#[test]
fn both_spellings_are_read() {
    for text in [
        "buffer-alignment=8 verbose entry='a b' limit=-1 sizes={1, 2} names=x,y order=down",
        r#"{ buffer_alignment=8  verbose=1 entry="a b" limit=-1 sizes=1,2 names="x","y" order=down }"#,
    ] {
        let pass = Every::from_options(text).unwrap();
        assert_eq!((pass.buffer_alignment, pass.verbose, pass.r#type.as_str()), (8, true, "a b"));
        assert_eq!((pass.limit, pass.sizes, pass.order), (Some(-1), vec![1, 2], Order::TopDown));
        assert_eq!(pass.names, ["x", "y"]);
    }
}

#[test]
fn mistakes_are_explained() {
    for (text, message, remedy) in [
        ("verbos", "has no option `verbos`", Some("did you mean `verbose`?")),
        ("order=botom-up", "takes <bottom-up|down>", Some("did you mean `bottom-up`?")),
        ("buffer-alignment", "but has no value", None),
        ("sizes=1,256", "but has `1,256`", None),
        ("entry='open", "has no partner", None),
    ] {
        let error = Every::from_options(text).unwrap_err();
        assert!(error.message().contains(message), "{error}");
        assert_eq!(error.remedy(), remedy);
    }
}

#[test]
fn a_list_that_is_given_twice_holds_both_values() {
    let pass = Every::from_options("names=a,b limit=1 seeds=1 names=c limit=2 seeds=2").unwrap();
    assert_eq!(pass.names, ["a", "b", "c"]);
    assert_eq!(pass.seeds, [1, 2]);
    assert_eq!(pass.limit, Some(2));
}

#[test]
fn integers_are_read_as_llvm_reads_them() {
    let pass = Every::from_options("seeds=0x1F,0X1f,0b101,0o17,017,0,-0x8000000000000000,+3").unwrap();
    assert_eq!(pass.seeds, [31, 31, 5, 15, 15, 0, i64::MIN, 3]);
    for text in ["seeds=08", "seeds=0x", "seeds=0x+1", "seeds=--1", "sizes=0x100", "sizes=-1"] {
        assert!(Every::from_options(text).is_err(), "{text}");
    }
}
