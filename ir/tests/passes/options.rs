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
