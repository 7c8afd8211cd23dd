//! The bundled passes.
