//! Whatever a format holds, the macros do not panic, and they emit well-formed Rust. Also, what they record.

use proc_macro2::TokenStream;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quote::quote;

use crate::parametric::Sort;

const LEAVES: &str = r#"$one $optional $list $nested $output $outputs $size $fast $body $cases $target $unknown
    attr-dict attr-dict-with-keyword prop-dict operands results regions successors params
    "," "to" "(" "<" "" " " "\n" "a-b" ^ : , | ? $ 1 {1} {} [] r#type custom oilist type"#;
const WRAPPERS: &str =
    "type(@) qualified(@) ref(@) struct(@) functional-type(@,@) custom<D>(@) custom<D>(@,@)
    oilist(@|@) (@^)? (@^@)? (@):(@^)? (@)";

fn words(text: &'static str) -> impl Strategy<Value = &'static str> {
    // A space between quotes is a literal, and not a gap between two.
    let words = text.split_whitespace().map(|word| if word == "\"" { "\" \"" } else { word });
    proptest::sample::select(words.collect::<Vec<_>>())
}

fn format() -> impl Strategy<Value = String> {
    let element = words(LEAVES).prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        (words(WRAPPERS), inner.clone(), inner).prop_map(|(wrapper, first, second)| {
            wrapper.replacen('@', &format!(" {first} "), 1).replace('@', &format!(" {second} "))
        })
    });
    proptest::collection::vec(element, 0..3).prop_map(|elements| elements.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_format_expands(text in format()) {
        let tokens: TokenStream = text.parse().unwrap();
        let string = text.replace('"', "`") + " attr-dict";
        // An op has only the fields that its format names, so that many formats are sound.
        let fields = [
            "one: Operand<T>", "optional: Option<Operand<T>>", "list: Vec<Operand<T>>", "nested: Vec<Vec<Operand<T>>>",
            "output: Res<T>", "outputs: Vec<Res<T>>", "size: Option<Prop<i64>>", "fast: Flag", "body: Region",
            "cases: Vec<Region>", "target: Successor",
        ];
        let named = |fields: &[&str]| -> TokenStream {
            let is_named = |field: &&&str| field.split_once(':').is_some_and(|(name, _)| text.contains(name));
            fields.iter().filter(is_named).copied().collect::<Vec<_>>().join(",").parse().unwrap()
        };
        let fields = named(&fields);
        let parameters = named(&["one: T", "optional: Option<T>", "list: Vec<T>"]);
        for code in [
            crate::op::expand(quote!(name = "a.b", format(#tokens attr-dict)), quote!(struct A { #fields })),
            crate::op::expand(quote!(name = "a.b", format = #string), quote!(struct A { #fields })),
            crate::parametric::expand(Sort::Type, quote!(name = "a.b", format(#tokens)), quote!(struct A { #parameters })),
        ] {
            prop_assert!(syn::parse2::<syn::File>(code).is_ok());
        }
    }
}

#[test]
fn field_order_comes_before_the_declared_order() {
    let expand = |order: TokenStream| {
        let item = quote! { struct A { z: Prop<i64>, y: Prop<i64>, x: Prop<i64> } };
        crate::op::expand(quote!(name = "a.b", field_order(#order)), item).to_string()
    };
    assert!(expand(quote!(x)).contains(&quote!(field_order = &["x", "z", "y"]).to_string()));
    assert!(expand(quote!(w)).contains("there is no field `w`"));
    assert!(expand(quote!(x, x)).contains("listed twice"));
}
