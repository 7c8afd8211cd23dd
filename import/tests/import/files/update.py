#!/usr/bin/env python3
"""Writes toy.json from Toy.td, with only the records that the dialect reaches. Takes MLIR's include folder."""

import json
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
# The importer reads no prose and no code of ODS's own classes but for these fields.
FIELDS = """!anonymous !superclasses arguments assemblyFormat baseAttr baseType bitwidth builderCall children className
constraint cppClassName cppNamespace cppType decorators defaultValue dialect effect effects enum enumerants
hasCustomAssemblyFormat hasVerifier isOptional kind lhs mnemonic name opDialect opName parameters pattern predExpr predicate
prefix regions replacement results rhs separator str suffix symbol trait traits transformer value values""".split()

records = json.loads(subprocess.check_output(["llvm-tblgen", "--dump-json", "-I", sys.argv[1], HERE / "Toy.td"]))
kept: dict[str, object] = {}
pending = [name for name in records if name.startswith("Toy_")]
while pending:
    name = pending.pop()
    if name not in kept:
        prose = ["summary", "description"] if name.startswith("Toy_") or "Arg" in records[name]["!superclasses"] else []
        kept[name] = {field: records[name][field] for field in FIELDS + prose if records[name].get(field) not in (None, "")}
        pending += re.findall(r'"def": "(\w+)"', json.dumps(kept[name]))
classes = {name: [member for member in members if member in kept] for name, members in records["!instanceof"].items()}
kept["!instanceof"] = {name: members for name, members in classes.items() if members}
lines = (f"{json.dumps(name)}: {json.dumps(record)}" for name, record in sorted(kept.items()))
(HERE / "toy.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
