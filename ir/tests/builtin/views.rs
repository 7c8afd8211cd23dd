//! Building and asking types and attributes through their views.

use irdl_ir::TypeDefinition;
use irdl_ir::*;

use crate::{attribute, ty};

#[test]
fn handles_are_small_and_the_context_is_shareable() {
    fn shareable<T: Send + Sync>() {}
    shareable::<Context>();
    assert_eq!([size_of::<Option<Type>>(), size_of::<Option<Attribute>>(), size_of::<Location>()], [4, 4, 8]);
}

#[test]
fn constants_are_what_their_names_say() {
    let cx = &Context::new();
    let types =
        [Type::INDEX, Type::NONE, Type::I1, Type::I8, Type::I16, Type::I32, Type::I64, Type::BF16, Type::F64];
    assert_eq!(
        TupleType::new(cx, &types).to_text(cx),
        "tuple<index, none, i1, i8, i16, i32, i64, bf16, f64>"
    );
    assert_eq!(*IntegerAttr::new(cx, Type::I1, 1), Attribute::TRUE);
    assert_eq!(DictionaryAttr::EMPTY.with(cx, "a", Attribute::UNIT).without(cx, "a").to_text(cx), "{}");
    assert_eq!(Location::UNKNOWN.to_attribute(cx).to_text(cx), "loc(unknown)");
}

#[test]
fn strides_come_from_any_linear_layout() {
    let cx = &Context::new();
    let strides = |text| ty::<MemRefType>(cx, text).strides_and_offset(cx);
    assert_eq!(strides("memref<2x?x3xf32>"), Some(([DYNAMIC, 3, 1].into(), 0)));
    assert_eq!(
        strides("memref<2x3xf32, affine_map<(i, j)[s] -> (i * s + j * 2 + 5)>>"),
        Some(([DYNAMIC, 2].into(), 5))
    );
    assert_eq!(strides("memref<8xf32, affine_map<(i) -> (i mod 2)>>"), None);
}

#[test]
fn casts_keep_what_is_static() {
    let cx = &Context::new();
    let can_cast = |from, to| ty::<BaseMemRefType>(cx, from).can_cast_to(cx, ty::<BaseMemRefType>(cx, to));
    assert!(can_cast("memref<4xf32>", "memref<?xf32, strided<[?], offset: ?>>"));
    assert!(can_cast("memref<4xf32>", "memref<*xf32>"));
    assert!(!can_cast("memref<4xf32>", "memref<4xf32, strided<[2]>>"));
    assert!(!can_cast("memref<*xf32>", "memref<*xf32>"));
}

#[test]
fn maps_invert_and_compose() {
    let cx = &Context::new();
    let rotation = AffineMap::permutation(cx, &[1, 2, 0]);
    assert!(rotation.is_permutation(cx) && !rotation.is_minor_identity(cx));
    assert!(rotation.inverse_permutation(cx).unwrap().compose(cx, rotation).is_identity(cx));
    let outer: AffineMap = attribute(cx, "affine_map<(i)[a] -> (i + a)>");
    let composed = outer.compose(cx, attribute(cx, "affine_map<(i)[b] -> (i * b)>"));
    assert_eq!(composed.to_text(cx), "affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>");
}

#[test]
fn dense_elements_are_built_from_attributes() {
    let cx = &Context::new();
    for text in ["dense<[1, -2]> : tensor<2xi70>", "dense<[(1.0,2.0), (3.0,4.0)]> : tensor<2xcomplex<f16>>"] {
        let dense: DenseElementsAttr = attribute(cx, text);
        let elements = [dense.element(cx, 0), dense.element(cx, 1)];
        assert_eq!(DenseElementsAttr::from_elements(cx, dense.ty(cx), &elements), dense);
    }
    assert_eq!(
        attribute::<DenseElementsAttr>(cx, "dense<-3> : vector<2xi8>").integers(cx),
        Some(vec![-3, -3])
    );
}

#[test]
fn a_dialect_type_is_interned_by_its_parameters() {
    static RING: TypeDefinition = TypeDefinition {
        __non_exhaustive: (),
        parameters: &[],
        alias: None,
        interfaces: &[],
        name: "algebra.ring",
        documentation: "",
        syntax: "",
        parse: |parser| Ok(Type::from_parameters(parser.context(), &RING, parser.angled(Parser::integer)?)),
        print: |ty, printer| write!(printer, "<{}>", ty.parameters::<i64>(printer.context()).unwrap()),
    };
    let cx = &Context::new();
    let ring = Type::from_parameters(cx, &RING, 7i64);
    assert_eq!(Parser::parse_text(cx, "<7>", RING.parse).unwrap(), ring);
    assert_ne!(Type::from_parameters(cx, &RING, 8i64), ring);
    assert_eq!(ring.to_text(cx), "!algebra.ring<7>");
}

#[test]
fn display_is_bounded() {
    let cx = &Context::new();
    let huge = (0..80).fold(Type::I1, |ty, _| *TupleType::new(cx, &[ty, ty]));
    assert!(huge.display(cx).to_string().len() < 2000);
}
