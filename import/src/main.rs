//! The `irdl-import` tool.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Arc;

use clap::Parser;
use irdl_import::{Module, irdl, tablegen};
use irdl_ir::{Context, Diagnostic, Ir, SourceId};

/// Writes a Rust module that declares a dialect for irdl.
#[derive(Parser)]
#[command(version)]
struct Flags {
    /// A .td file, the .json that `llvm-tblgen --dump-json` prints for one, or IRDL in a .mlir file
    input: PathBuf,
    /// A folder in which TableGen looks for included files
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// The dialect to import, if the input has several
    #[arg(long, value_name = "NAME")]
    dialect: Option<String>,
    /// The file to write; it is left as it was if the import fails [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The program that reads .td files
    #[arg(long, value_name = "PROGRAM", default_value = "llvm-tblgen")]
    tblgen: PathBuf,
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let mut context = Context::new();
    context.add_dialect(irdl_dialects::irdl::IrdlDialect);
    let context = Arc::new(context);
    let (report, status) = match run(&flags, &context) {
        Ok(module) => (report(&module), ExitCode::SUCCESS),
        Err(error) => (error.render(&context), ExitCode::FAILURE),
    };
    // If this fails there is nowhere left to say so.
    let _ = io::stderr().write_all(report.as_bytes());
    status
}

fn run(flags: &Flags, cx: &Arc<Context>) -> Result<Module, Diagnostic> {
    let name = flags.input.to_string_lossy();
    let bytes = std::fs::read(&flags.input)
        .map_err(|error| Diagnostic::error(format!("cannot read {name}: {error}")))?;
    let dialect = flags.dialect.as_deref();
    let module = match flags.input.extension().and_then(|extension| extension.to_str()) {
        Some("td") => tablegen::import(cx, dump_records(flags, &bytes, cx)?, dialect)?,
        Some("json") => tablegen::import(cx, cx.add_source_bytes(&name, bytes)?, dialect)?,
        Some("mlir" | "irdl") => {
            irdl::import(&mut Ir::new(Arc::clone(cx)), cx.add_source_bytes(&name, bytes)?, dialect)?
        }
        _ => return Err(Diagnostic::error(format!("{name} ends in none of .td, .json, .mlir and .irdl"))),
    };
    let text = module.to_string();
    match &flags.output {
        Some(path) => replace_file(path, &text)
            .map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))?,
        None => io::stdout()
            .write_all(text.as_bytes())
            .map_err(|error| Diagnostic::error(format!("cannot write the output: {error}")))?,
    }
    Ok(module)
}

/// Runs TableGen, whose own errors name the file and the line.
fn dump_records(flags: &Flags, text: &[u8], cx: &Context) -> Result<SourceId, Diagnostic> {
    let input = flags.input.display();
    if [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFE\xFF"].iter().any(|mark| text.starts_with(mark)) {
        let message = format!("{input} starts with a byte order mark, which TableGen cannot read");
        return Err(Diagnostic::error(message).help("save the file as UTF-8 without one"));
    }
    let mut command = Command::new(&flags.tblgen);
    for folder in flags.include.iter().map(PathBuf::as_path).chain([folder_of(&flags.input)]) {
        command.arg("-I").arg(folder);
    }
    let program = flags.tblgen.display();
    let done = command.args(["--dump-json", "--"]).arg(&flags.input).output().map_err(|error| {
        Diagnostic::error(format!("cannot run {program}, which reads .td files: {error}")).help(
            "it comes with LLVM (`apt install llvm`, `brew install llvm`); name it with `--tblgen`, \
             or import the file that `llvm-tblgen --dump-json` writes on another machine",
        )
    })?;
    if !done.status.success() {
        let complaint = String::from_utf8_lossy(&done.stderr);
        return Err(Diagnostic::error(format!("{program} cannot read {input}:\n{}", complaint.trim_end())));
    }
    cx.add_source_bytes(&format!("{input} (as JSON)"), done.stdout)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a file in one step. A link is followed, and a device such as `/dev/null` is written in place.
fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, text);
    }
    let path = if existing.is_some() { path.canonicalize()? } else { path.to_owned() };
    // Made in this way, the file gets the usual permissions, and not those of a temporary one.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(&path), |staged| std::fs::File::create_new(staged))?;
    file.write_all(text.as_bytes())?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}

fn report(module: &Module) -> String {
    let left = module.left_to_port();
    let mut report = String::new();
    for (name, note) in &left {
        let line: String = note.chars().take(120).collect();
        report += &format!("{name}: {line}{}\n", if line.len() < note.len() { "..." } else { "" });
    }
    let [ops, types, attributes] = module.counts();
    report += &format!("imported {ops} ops, {types} types and {attributes} attributes");
    match left.len() {
        0 => report + "\n",
        count => report + &format!("; left to port: {count}, each under a comment `To port`\n"),
    }
}
