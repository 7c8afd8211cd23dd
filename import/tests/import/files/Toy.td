// `toy.json` holds the records of this file that the importer reads. `update.py` makes it.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let summary = "a dialect that has one of everything";
}

def Toy_Box : TypeDef<Toy_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$type, DefaultValuedParameter<"unsigned", "1">:$lanes);
  let assemblyFormat = "`<` $type (`,` $lanes^)? `>`";
}

def Toy_Grid : TypeDef<Toy_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape);
  let hasCustomAssemblyFormat = 1;
}

def Toy_Mode : I32Enum<"Mode", "how to round", [I32EnumCase<"Self", 0, "self">, I32EnumCase<"TwoD", 1, "2d">]> {
  let cppNamespace = "::toy";
}
def Toy_ModeAttr : EnumAttr<Toy_Dialect, Toy_Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }

def Toy_Access : I32BitEnumAttr<"Access", "", [I32BitEnumAttrCaseBit<"read", 0>, I32BitEnumAttrCaseBit<"write", 1>]> {
  let cppNamespace = "::toy";
}

def Toy_AddOp : Op<Toy_Dialect, "add", [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let summary = "adds */ \"two\" values";
  let description = [{
    A fence without a language would be run as Rust:

    ```
    not Rust
    ```

        and so would this

    ```rust
    and this is never closed
  }];
  let arguments = (ins AnyTypeOf<[I32, TensorOf<[F32]>]>:$lhs, AnyType:$rhs,
                       DefaultValuedAttr<Toy_ModeAttr, "::toy::Mode::Self">:$roundingMode);
  let results = (outs AnyType:$sum);
  let assemblyFormat = "$lhs `,` $rhs (`round` $roundingMode^)? attr-dict `:` type($sum)";
}

def Toy_OpenOp : Op<Toy_Dialect, "open",
    [TypesMatchWith<"", "box", "content", "::llvm::cast<BoxType>($_self).getType()">]> {
  let arguments = (ins Toy_Box:$box);
  let results = (outs AnyType:$content);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def Toy_StoreOp : Op<Toy_Dialect, "store", [AttrSizedOperandSegments]> {
  let arguments = (ins Arg<AnyMemRef, "where to", [MemWrite]>:$self, Variadic<Index>:$indices, Optional<I1>:$mask,
                       ConfinedAttr<I64Attr, [IntPositive]>:$type, Toy_Access:$access, UnitAttr:$volatile);
  let assemblyFormat = [{
    $access $self `[` $indices `]` oilist(`if` $mask | `volatile` $volatile) attr-dict `:` type($self)
  }];
}

def Toy_YieldOp : Op<Toy_Dialect, "yield", [Terminator, HasParent<"ScopeOp">, MemoryEffects<[MemRead]>]> {
  let assemblyFormat = "attr-dict";
}

def Toy_ScopeOp : Op<Toy_Dialect, "scope", [Symbol, SingleBlockImplicitTerminator<"YieldOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name $body attr-dict";
}

def Toy_ShuffleOp : Op<Toy_Dialect, "shuffle"> {
  let arguments = (ins Toy_Grid:$grid, Type<Neg<CPred<"isOdd($_self)">>>:$seed);
  let assemblyFormat = "custom<Shuffle>($grid, $seed, type($grid), type($seed)) attr-dict";
  let hasVerifier = 1;
}
