//! Interfaces on types and attributes, and a dialect's own shaped type.

use irdl_ir::prelude::*;

#[irdl_interface(on = Type, verify = takes_room)]
trait Stored {
    fn bytes(self, cx: &Context) -> i64;
}

fn takes_room(ty: AnyStored, cx: &Context) -> Verified {
    ensure!(ty.bytes(cx) > 0, "takes no room");
    Ok(())
}

#[irdl_interface(on = Type)]
trait Square: Shaped {}

#[irdl_interface(on = Attribute)]
trait Place {
    fn is_near(self, cx: &Context) -> bool;
}

#[irdl_type(name = "grid.tile", implements(Shaped, Square, Stored))]
struct TileType {
    side: i64,
    element: AnyType,
}

impl Shaped for TileType {
    fn element_type(self, cx: &Context) -> Type {
        self.element(cx)
    }

    fn shape(self, cx: &Context) -> Option<List<i64>> {
        Some([self.side(cx); 2].into())
    }

    fn with_element_type(self, cx: &Context, element: Type) -> Type {
        Self::new(cx, self.side(cx), element).into()
    }
}

impl Square for TileType {}

impl Stored for TileType {
    fn bytes(self, cx: &Context) -> i64 {
        self.side(cx).pow(2)
    }
}

struct Packed;

impl Stored<Packed> for IntegerType {
    fn bytes(self, cx: &Context) -> i64 {
        self.width(cx).div_ceil(8).into()
    }
}

#[irdl_attr(name = "grid.bank", implements(Place))]
struct BankAttr {
    number: u8,
}

impl Place for BankAttr {
    fn is_near(self, cx: &Context) -> bool {
        self.number(cx) == 0
    }
}

#[irdl_op(name = "grid.keep", format($value "in" $place attr-dict ":" type($value)))]
struct KeepOp {
    value: Operand<AnyStored>,
    place: Prop<AnyPlace>,
}

#[irdl_op(name = "grid.test", format($input attr-dict ":" type($input)))]
struct TestOp<T: AnyShaped + Rank<2>> {
    input: Operand<T>,
    first: Res<ElementOf<T>>,
    mask: Res<WithElement<T, I1>>,
}

#[irdl_dialect(name = "grid", ops(KeepOp, TestOp), types(TileType), attributes(BankAttr))]
struct GridDialect;

fn grid_ir() -> Ir {
    let mut context = Context::new();
    context.add_dialect(GridDialect).attach(<IntegerType as Stored<Packed>>::MODEL);
    Ir::new(context)
}

fn keeping(ty: &str) -> String {
    format!("%x = \"test.source\"() : () -> {ty}  grid.keep %x in #grid.bank<0> : {ty}")
}

#[test]
fn a_handle_is_a_constraint() {
    for (ty, bytes) in [("!grid.tile<4, i8>", 16), ("i24", 3)] {
        let ir = &mut grid_ir();
        let module = crate::read(ir, &keeping(ty)).unwrap();
        let keep: KeepOp = module.walk(ir).next().unwrap();
        assert_eq!(keep.value_type(ir).bytes(ir), bytes);
        assert!(keep.place(ir).is_near(ir));
        crate::assert_round_trips(ir, module);
    }
    let error = crate::read(&mut grid_ir(), &keeping("f32")).unwrap_err();
    assert!(error.message().contains("a type that implements `Stored`"), "{}", error.message());
}

#[test]
fn the_interface_checks_the_type() {
    let error = Type::parse(&grid_ir(), "!grid.tile<0, i8>").unwrap_err();
    assert_eq!(error.message(), "'!grid.tile' takes no room");
}

#[test]
fn the_constraints_on_shapes_apply_to_a_dialect_type() {
    let ir = &mut grid_ir();
    let text = r#"%x = "test.source"() : () -> !grid.tile<4, f32>  %y:2 = grid.test %x : !grid.tile<4, f32>"#;
    let test: TestOp = crate::read(ir, text).unwrap().walk(ir).next().unwrap();
    assert_eq!(test.first_type(ir), Type::F32);
    assert_eq!(test.mask_type(ir).to_text(ir), "!grid.tile<4, i1>");
    let tile = test.input_type(ir);
    assert_eq!(tile.element_count(ir), Some(16));
    assert_eq!(tile.cast::<AnySquare>(ir).unwrap().element_type(ir), Type::F32);
    assert!(!Bindings::new(ir).check::<Like<AnyFloat>>(*tile));
}
