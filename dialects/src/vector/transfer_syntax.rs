//! The directives for what the text of a transfer leaves out.

use irdl_ir::prelude::*;

use super::transfer::{transfer_mask_type, transfer_rank};

/// The attribute dictionary, without a minor identity map and without an `in_bounds` that promises nothing.
pub(super) struct TransferAttributes;

impl TransferAttributes {
    pub fn parse(
        parser: &mut OpParser<'_>,
        _: Spelled,
        _: PropertySlot<AffineMap>,
        _: PropertySlot<Vec<bool>>,
    ) -> ParseResult {
        parser.attr_dict()
    }

    pub fn print(
        printer: &mut OpPrinter<'_>,
        _: Spelled,
        map: PropertySlot<AffineMap>,
        in_bounds: PropertySlot<Vec<bool>>,
    ) {
        let mut implied = Spelled::NONE;
        if printer.get(map).is_some_and(|map| map.is_minor_identity(printer.ir())) {
            implied = implied | map;
        }
        if !printer.get(in_bounds).unwrap_or_default().contains(&true) {
            implied = implied | in_bounds;
        }
        printer.attr_dict(implied);
    }
}

/// Has no text. It fills in what [`TransferAttributes`] left out, and the type of the mask.
pub(super) struct Implied;

impl Implied {
    pub fn parse(
        parser: &mut OpParser<'_>,
        base: TypeSlot,
        vector: TypeSlot,
        permutation_map: PropertySlot<AffineMap>,
        in_bounds: PropertySlot<Vec<bool>>,
        mask: OperandSlot,
        mask_type: TypeSlot,
    ) -> ParseResult {
        let cx = parser.context();
        let name = parser.definition().name;
        let base = parser.parsed_types(base).pop().and_then(|ty| ty.cast::<ShapedType>(cx));
        let Some((base, base_rank)) = base.and_then(|base| Some((base, base.rank(cx)?))) else {
            bail!("'{name}' op needs a ranked memref or tensor as its base");
        };
        let Some(vector) = parser.parsed_types(vector).pop().and_then(|ty| ty.cast::<VectorType>(cx)) else {
            bail!("'{name}' op needs a vector type");
        };
        if !parser.has(permutation_map) {
            let rank =
                transfer_rank(cx, base, vector).map_err(|error| error.prefixed(&format!("'{name}' op ")))?;
            ensure!(
                rank <= base_rank,
                "'{name}' op needs a `permutation_map`, as its base has the lower rank"
            );
            parser.set(permutation_map, AffineMap::minor_identity(cx, base_rank, rank));
        }
        let Some(map) = parser.get(permutation_map) else {
            bail!("'{name}' op needs an affine map as its `permutation_map`");
        };
        if !parser.has(in_bounds) {
            parser.set(in_bounds, vec![false; map.results(cx).len()]);
        }
        if parser.operand_count(mask) > 0 {
            let Some(ty) = transfer_mask_type(cx, vector, map) else {
                bail!("'{name}' op has a mask, so its map needs a result for each dimension of the vector");
            };
            parser.push_type(mask_type, ty);
        }
        Ok(())
    }

    pub fn print(
        _: &mut OpPrinter<'_>,
        _: TypeSlot,
        _: TypeSlot,
        _: PropertySlot<AffineMap>,
        _: PropertySlot<Vec<bool>>,
        _: OperandSlot,
        _: TypeSlot,
    ) {
    }
}

/// Has no text. It gives a write into a tensor its result.
pub(super) struct UpdatedTensor;

impl UpdatedTensor {
    pub fn parse(parser: &mut OpParser<'_>, base: TypeSlot, result: TypeSlot) -> ParseResult {
        let mut types = parser.parsed_types(base);
        types.retain(|ty| ty.is::<TensorType>(parser.context()));
        parser.set_types(result, &types);
        Ok(())
    }

    pub fn print(_: &mut OpPrinter<'_>, _: TypeSlot, _: TypeSlot) {}
}
