//! The macros that declare irdl's ops, attributes, interfaces and dialects. Use them through `irdl_ir`.
//!
//! Each works in stages: it reads the item into a model that keeps spans, checks that, and emits code. What
//! only the type system knows, such as whether a constraint can be inferred, is checked by constants in the
//! emitted code. After a mistake it still emits all that it can, so that no further errors follow.

mod dialect;
mod enums;
mod errors;
mod format;
mod interface;
mod op;
mod options;
mod parametric;
mod pass;
#[cfg(test)]
mod random_ops;
mod support;
#[cfg(test)]
mod tests;
mod unlisted;
mod written;

use proc_macro::TokenStream;

/// Declares an op, or a family of like ops, from a struct of its fields.
///
/// The struct becomes a `Copy` handle with accessors, setters and a `builder`. Its generic parameters are
/// the op's constraint variables.
///
/// | field | holds |
/// |---|---|
/// | `Operand<C>`, `Res<C>` | one value whose type satisfies `C`; also inside `Option` or `Vec`, and an operand inside `Vec<Vec<_>>` |
/// | `Operands<R>`, `Results<R>` | values whose list of types satisfies `R` |
/// | `Prop<C>`, `Option<Prop<C>>`, `Flag` | an attribute |
/// | `Region<C...>`, `Successor` | a region, a block; also inside `Option` or `Vec` |
/// | `Fields<Name>` | the fields that [`macro@irdl_fields`] declares as `Name` |
///
/// | option | meaning |
/// |---|---|
/// | `name = "dialect.op"`, `aliases(...)` | the name, and older names that are read too |
/// | `format(...)`, `also_parse(...)` | the custom form, and further spellings that are only read |
/// | `parse`, `print` | a hand-written custom form |
/// | `traits(...)`, `implements(...)` | traits and interfaces |
/// | `verify`, `verify_regions`, `infer_result_types`, `name_results`, `name_arguments`, `fold` | hooks: a method of that name, or `= function` |
/// | `canonicalize(...)` | rewrite functions |
/// | `same_size_operands`, `same_size_results` | lists share their length, in place of segment sizes |
/// | `operand_segments` | segment sizes are stored even for one list |
/// | `field_order(a, b)` | the order in which the Python constructor takes the fields, if not as they are declared |
/// | `default_dialect = "name"` | the prefix that ops directly in the regions may leave out |
/// | `family(Member(options), ...)` | several ops with these fields; a member may narrow `variables(T: Base)` |
/// | `spec_type = T`, and `spec = value` in each member | a constant that `spec(ir)` returns |
///
/// `docs/dsl.md` has the grammar of formats and the constraints.
///
/// A field takes `#[irdl(name = "...", aliases(...), default = value, segments = "...", printed = "...")]`
/// and the effects `read`, `write`, `allocate`, `allocate_on_stack` and `free`. A default that needs the
/// context is a closure: `default = |cx| value`. The marks `destination` and `viewed` on an operand implement
/// `DestinationStyle` and `ViewLike`.
#[proc_macro_attribute]
pub fn irdl_op(options: TokenStream, item: TokenStream) -> TokenStream {
    op::expand(options.into(), item.into()).into()
}

/// Declares fields that several ops share. An op has them in the place of a field `name: Fields<Name>`.
///
/// With `format(...)`, `$name` in the op's format stands for that. The options `traits`, `implements`,
/// `verify`, `verify_regions`, `fold` and `canonicalize` come before the op's own, and `Self` in them is the op.
/// Other names are looked up where the op is declared.
#[proc_macro_attribute]
pub fn irdl_fields(options: TokenStream, item: TokenStream) -> TokenStream {
    op::shared::expand(options.into(), item.into()).into()
}

/// Declares a type from a struct of its parameters, or from a unit struct.
///
/// The struct becomes a `Copy` view of a `Type`, with `new(cx, ...)`, a checking `try_new` and an accessor for
/// each parameter. It is a constraint too, and beside `Name` comes `NameOf<A, B, ...>`, which constrains the
/// parameters in their order, and binds and infers an op's variables.
///
/// A field's type is a constraint (`AnyType`, `i64`, `String`, `AffineMap`, an enum attribute, another type),
/// perhaps inside `Option` or `Vec`. It takes `#[irdl(name = "...", default = value)]`.
///
/// | option | meaning |
/// |---|---|
/// | `name = "dialect.type"` | the name |
/// | `alias = "word"` | programs define it at their top as `!word`, `!word1`, ..., and use that name |
/// | `format(...)` | the text after the name; without it `<a, b>`, where trailing parameters may be absent |
/// | `also_parse(...)` | a further spelling that is only read, known by the literal that opens it |
/// | `parse`, `print` | by hand: `fn parse(&mut Parser) -> ParseResult<Self>`, `fn print(self, &mut Printer)` |
/// | `verify` | `fn verify(self, &Context) -> Verified` |
/// | `implements(...)` | the [interfaces](macro@irdl_interface) that it implements |
///
/// A format has literals, whitespace, optional groups, `$name`, `qualified($name)`, `params`, `struct(params)`,
/// `struct($a, $b)` and `custom<D>($a, ref($b), $c)`. `D` has `fn parse(&mut Parser, b) -> ParseResult<(A, C)>`
/// and `fn print(&mut Printer, a, b, c)`, on the values that the accessors return, and, if it opens a group,
/// `fn starts(&Parser) -> bool`.
#[proc_macro_attribute]
pub fn irdl_type(options: TokenStream, item: TokenStream) -> TokenStream {
    parametric::expand(parametric::Sort::Type, options.into(), item.into()).into()
}

/// Declares an attribute from a struct of its parameters, or from an enum.
///
/// A struct is as in [`macro@irdl_type`]. A field marked `#[irdl(self_type)]` is the attribute's own type, which
/// the text gives after a colon; the format may spell it too, and `params` leaves it out.
///
/// An enum: with `name = "dialect.name"` it is spelled `#dialect.name<case>`, or with `bare`, `#dialect<name case>`.
/// With `integer = i64` (or `i32`) it is stored as a plain integer. With `flags` the variants become bits of a
/// set, joined in the text by `separator = ", "`. A variant takes `#[irdl(keyword = "...")]`.
#[proc_macro_attribute]
pub fn irdl_attr(options: TokenStream, item: TokenStream) -> TokenStream {
    if syn::parse::<syn::ItemEnum>(item.clone()).is_ok() {
        enums::expand(options.into(), item.into()).into()
    } else {
        parametric::expand(parametric::Sort::Attribute, options.into(), item.into()).into()
    }
}

/// Declares an interface from a trait whose methods take `self`.
///
/// Beside the trait `Name` comes the handle `AnyName`, which `op.cast(ir)` gives for any op that implements
/// it. The trait gets a defaulted marker parameter, so that a third crate can write
/// `impl Name<MyMarker> for TheirOp`. An `impl` with no marker compiles only if the op lists the interface in
/// `implements(...)`. `verify = function` checks each op that implements it.
///
/// With `on = Type` or `on = Attribute` it is for those, and its handle is also a constraint.
///
/// `impl Other for AnyName` implements another interface for all that implement this one. It counts once it is
/// attached to a context, or always if `implies(Other)` lists it.
///
/// The supertraits are interfaces, whose handles must be in scope, and `AnyName` has their methods. Any other bound goes in
/// a clause `where Self: Trait`.
#[proc_macro_attribute]
pub fn irdl_interface(options: TokenStream, item: TokenStream) -> TokenStream {
    interface::expand(options.into(), item.into()).into()
}

/// Declares a dialect from a unit struct.
///
/// It takes `name = "..."`, the lists `ops(...)`, `types(...)` and `attributes(...)`, the hook
/// `materialize_constant`, and `partial` if the dialect has further members that count as unregistered.
#[proc_macro_attribute]
pub fn irdl_dialect(options: TokenStream, item: TokenStream) -> TokenStream {
    dialect::expand(options.into(), item.into()).into()
}

/// Declares a pass from a struct whose fields are its options. Implement `Pass` for what it does.
///
/// It takes `name = "..."`, `aliases(...)` for other names, and `title = "..."` for IR dumps. The doc
/// comments become the `--help`, and the struct gets `Default`, `Clone` and `Debug`. A field's type
/// implements `OptionValue`; its option has its name in kebab-case, and it takes
/// `#[irdl(default = value, name = "...")]`.
#[proc_macro_attribute]
pub fn irdl_pass(options: TokenStream, item: TokenStream) -> TokenStream {
    pass::expand(options.into(), item.into()).into()
}

/// Makes an enum of unit variants the type of a pass option.
///
/// A variant is written as its name in kebab-case, or as its `#[irdl(name = "...")]`.
#[proc_macro_derive(OptionValue, attributes(irdl))]
pub fn derive_option_value(item: TokenStream) -> TokenStream {
    pass::derive_option_value(item.into()).into()
}
