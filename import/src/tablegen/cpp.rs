//! Just enough of C++ to recognise the snippets that ODS's own classes make.

/// The code without white space, outer parentheses, and the namespaces of MLIR and LLVM.
pub fn normalize(code: &str) -> String {
    let mut code: String = code.split_whitespace().collect();
    for namespace in ["::mlir::", "::llvm::", "mlir::", "llvm::", "::std::", "std::"] {
        code = code.replace(namespace, "");
    }
    let mut inner = &*code;
    while let Some([inside]) = matches(inner, "(@)") {
        inner = inside;
    }
    inner.trim_start_matches("::").into()
}

fn is_balanced(code: &str) -> bool {
    let mut depth = 0_usize;
    for character in code.chars() {
        match character {
            '(' | '{' => depth += 1,
            ')' | '}' if depth == 0 => return false,
            ')' | '}' => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}

/// What stands for each `@` of the pattern. It has balanced brackets, and is otherwise as short as possible.
pub fn matches<'a, const N: usize>(code: &'a str, pattern: &str) -> Option<[&'a str; N]> {
    let mut pieces = pattern.split('@');
    let mut rest = code.strip_prefix(pieces.next()?)?;
    let mut found = [""; N];
    for (index, piece) in pieces.enumerate() {
        let end = if index + 1 == N {
            rest.strip_suffix(piece).filter(|inside| is_balanced(inside))?.len()
        } else {
            rest.match_indices(piece).map(|(at, _)| at).find(|&at| is_balanced(&rest[..at]))?
        };
        found[index] = &rest[..end];
        rest = &rest[end + piece.len()..];
    }
    rest.is_empty().then_some(found)
}

/// The name after the last `::`.
pub fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// The value of an integer literal.
pub fn integer(code: &str) -> Option<i64> {
    let digits = code.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok(),
    }
}

/// The Rust type for a C++ number, string or truth value.
pub fn scalar(ty: &str) -> Option<&'static str> {
    Some(match ty {
        "int64_t" | "long" => "i64",
        "int32_t" | "int" => "i32",
        "int16_t" => "i16",
        "int8_t" => "i8",
        "uint64_t" | "size_t" => "u64",
        "uint32_t" | "unsigned" | "unsignedint" => "u32",
        "uint16_t" => "u16",
        "uint8_t" => "u8",
        "double" => "f64",
        "float" => "f32",
        "bool" => "bool",
        "StringRef" | "string" => "String",
        _ => return None,
    })
}

/// The constraint for one of MLIR's classes of types.
pub fn builtin_type(class: &str) -> Option<&'static str> {
    Some(match class {
        "Type" => "AnyType",
        "IntegerType" => "AnyInteger",
        "FloatType" => "AnyFloat",
        "ComplexType" => "ComplexType",
        "TupleType" => "TupleType",
        "FunctionType" => "FunctionType",
        "ShapedType" => "AnyShaped",
        "VectorType" => "AnyVector",
        "ScalableVectorType" => "ScalableVector",
        "TensorType" => "AnyTensor",
        "RankedTensorType" => "AnyRankedTensor",
        "UnrankedTensorType" => "UnrankedTensorType",
        "BaseMemRefType" => "AnyMemRef",
        "MemRefType" => "AnyRankedMemRef",
        "UnrankedMemRefType" => "UnrankedMemRefType",
        _ => return None,
    })
}

/// The text of the only type of one of MLIR's classes.
pub fn lone_type(class: &str) -> Option<String> {
    let text = match class.strip_suffix("Type")? {
        "Index" => "index".into(),
        "None" => "none".into(),
        "BFloat16" | "BF16" => "bf16".into(),
        "FloatTF32" | "TF32" => "tf32".into(),
        other => format!("f{}", other.strip_prefix("Float").or(other.strip_prefix('F'))?),
    };
    (text == "index" || text == "none" || irdl_ir::FloatKind::from_name(&text).is_some()).then_some(text)
}

/// The constraint for one of MLIR's classes of attributes, and its argument if it has one.
pub fn builtin_attribute(class: &str) -> Option<(&'static str, Option<&'static str>)> {
    let plain = match class {
        "Attribute" => "AnyAttr",
        "BoolAttr" => "bool",
        "StringAttr" => "String",
        "FlatSymbolRefAttr" => "FlatSymbolRef",
        "AffineMapAttr" | "AffineMap" => "AffineMap",
        "IntegerSetAttr" | "IntegerSet" => "IntegerSet",
        "DenseIntElementsAttr" | "DenseFPElementsAttr" | "DenseElementsAttr" => "DenseElementsAttr",
        "DenseF32ArrayAttr" | "DenseF64ArrayAttr" | "DenseArrayAttr" => "DenseArrayAttr",
        "DenseI64ArrayAttr" => return Some(("DenseArray", Some("i64"))),
        "DenseI32ArrayAttr" => return Some(("DenseArray", Some("i32"))),
        "DenseI16ArrayAttr" => return Some(("DenseArray", Some("i16"))),
        "DenseI8ArrayAttr" => return Some(("DenseArray", Some("i8"))),
        "DenseBoolArrayAttr" => return Some(("DenseArray", Some("bool"))),
        "TypeAttr" => return Some(("TypeAttrOf", Some("AnyType"))),
        _ => {
            let same = "UnitAttr IntegerAttr FloatAttr ArrayAttr DictionaryAttr SymbolRefAttr ElementsAttr TypedAttr \
                        LocationAttr StridedLayoutAttr";
            same.split(' ').find(|&name| name == class)?
        }
    };
    Some((plain, None))
}
