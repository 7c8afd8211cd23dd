//! One implementation for all ops that implement another interface, and the methods of supertraits.

use irdl_ir::InterfaceModel;
use irdl_ir::prelude::*;

#[irdl_interface]
trait Weight {
    fn weight(self) -> u32;
}

#[irdl_interface(implies(Price))]
trait Parcel: Weight {
    fn distance(self) -> u32;
}

#[irdl_interface(verify = is_affordable)]
trait Price {
    fn price(self) -> u32;
}

fn is_affordable(op: AnyPrice, _: &Ir) -> Verified {
    ensure!(op.price() < 100, "costs too much");
    Ok(())
}

#[irdl_interface]
trait Tax {
    fn tax(self) -> u32;
}

impl Price for AnyParcel {
    fn price(self) -> u32 {
        self.weight() * self.distance()
    }
}

struct Tenth;

impl Tax<Tenth> for AnyPrice {
    fn tax(self) -> u32 {
        self.price() / 10
    }
}

impl Price<Tenth> for AnyTax {
    fn price(self) -> u32 {
        self.tax() * 10
    }
}

#[irdl_op(name = "post.box", implements(Weight, Parcel))]
struct BoxOp;

#[irdl_op(name = "post.letter", implements(Weight, Parcel, Price))]
struct LetterOp;

#[irdl_op(name = "post.piano", implements(Weight, Parcel))]
struct PianoOp;

macro_rules! parcels {
    ($($op:ty: $weight:literal),*) => {$(
        impl Weight for $op {
            fn weight(self) -> u32 {
                $weight
            }
        }

        impl Parcel for $op {
            fn distance(self) -> u32 {
                10
            }
        }
    )*};
}

parcels!(BoxOp: 7, LetterOp: 1, PianoOp: 300);

impl Price for LetterOp {
    fn price(self) -> u32 {
        20
    }
}

#[irdl_dialect(name = "post", ops(BoxOp, LetterOp, PianoOp))]
struct PostDialect;

/// The price and the tax of one op.
fn quote(name: &str, attached: &[InterfaceModel]) -> Result<[Option<u32>; 2], Diagnostic> {
    let mut context = Context::new();
    attached.iter().fold(&mut context, |context, &model| context.attach(model)).add_dialect(PostDialect);
    let ir = &mut Ir::new(context);
    let module = crate::read(ir, &format!("\"{name}\"() : () -> ()"))?;
    let op = module.walk::<Op>(ir).find(|&op| op != module).unwrap();
    Ok([op.cast(ir).map(AnyPrice::price), op.cast(ir).map(AnyTax::tax)])
}

const TAX: InterfaceModel = <AnyPrice as Tax<Tenth>>::MODEL;

#[test]
fn an_implied_interface_needs_no_attaching() {
    assert_eq!(quote("post.box", &[]).unwrap(), [Some(70), None]);
}

#[test]
fn one_blanket_stands_on_another() {
    assert_eq!(quote("post.box", &[TAX]).unwrap(), [Some(70), Some(7)]);
}

#[test]
fn an_implementation_of_its_own_comes_first() {
    assert_eq!(quote("post.letter", &[TAX]).unwrap(), [Some(20), Some(2)]);
}

#[test]
fn a_blanket_is_verified() {
    assert_eq!(quote("post.piano", &[]).unwrap_err().message(), "'post.piano' op costs too much");
}

#[test]
fn a_circle_of_blankets_gives_nothing() {
    assert_eq!(quote("other.op", &[TAX, <AnyTax as Price<Tenth>>::MODEL]).unwrap(), [None, None]);
}
