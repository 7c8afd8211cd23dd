//! The hint that `memref.prefetch` and `affine.prefetch` give.

use irdl_ir::prelude::*;

#[irdl_fields(verify = |op, ir| verify_locality(op.locality_hint(ir)),
    format(custom<Access>($is_write) "," "locality" "<" $locality_hint ">" "," custom<Cache>($is_data_cache)))]
pub(crate) struct PrefetchFields {
    /// Whether the element will be written, and not only read.
    #[irdl(name = "isWrite")]
    is_write: Prop<bool>,
    /// How long to keep it cached, from 0 (not at all) to 3.
    #[irdl(name = "localityHint")]
    locality_hint: Prop<i32>,
    /// Whether it is data, and not an instruction.
    #[irdl(name = "isDataCache")]
    is_data_cache: Prop<bool>,
}

pub(crate) fn verify_locality(locality: i32) -> Verified {
    ensure!((0..=3).contains(&locality), "needs a locality from 0 to 3, but has {locality}");
    Ok(())
}

pub(crate) type Access = PrefetchChoice<false>;
pub(crate) type Cache = PrefetchChoice<true>;

/// A boolean of `prefetch`, spelled as one of two keywords.
pub(crate) struct PrefetchChoice<const IS_CACHE: bool>;

impl<const IS_CACHE: bool> PrefetchChoice<IS_CACHE> {
    const KEYWORDS: [&str; 2] = if IS_CACHE { ["instr", "data"] } else { ["read", "write"] };

    pub fn parse(parser: &mut OpParser<'_>, choice: PropertySlot<bool>) -> ParseResult {
        let [no, yes] = Self::KEYWORDS;
        let value = parser.eat_keyword(yes);
        if !value && !parser.eat_keyword(no) {
            return Err(parser.expected(&format!("`{no}` or `{yes}`")));
        }
        parser.set(choice, value);
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, choice: PropertySlot<bool>) {
        let keyword = Self::KEYWORDS[usize::from(printer.get(choice) == Some(true))];
        printer.write(keyword);
    }
}
