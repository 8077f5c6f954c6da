//! Renumbers a wasm module's functions, so that those that are alike lie side by side.
//!
//! Gzip then finds what the copies of a generic function share, which takes about a tenth off a
//! download.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use super::likeness;

/// The module must have no section of names, since that would keep the old numbers.
pub(super) fn by_likeness(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// The bodies, by their old places.
    bodies: Vec<usize>,
    /// For each function's old index, its new one. Imports come first, and stay.
    indices: Vec<u32>,
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self, Error> {
        let (mut imported, mut code) = (0, Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => code.push(body.as_bytes()),
                _ => {}
            }
        }
        let bodies = likeness::order(&code);
        let mut indices: Vec<u32> = (0..).take(imported + bodies.len()).collect();
        for (&body, index) in bodies.iter().zip(imported as u32..) {
            indices[imported + body] = index;
        }
        Ok(Self { bodies, indices })
    }

    fn arrange<T>(
        &self,
        items: impl IntoIterator<Item = wasmparser::Result<T>>,
    ) -> Result<Vec<T>, Error> {
        let mut items: Vec<_> =
            items.into_iter().map(|it| it.map(Some)).collect::<Result<_, _>>()?;
        Ok(self.bodies.iter().filter_map(|&body| items.get_mut(body)?.take()).collect())
    }
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices.get(old as usize).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        types: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        self.arrange(types)?.into_iter().for_each(|index| _ = functions.function(index));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        bodies: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        self.arrange(bodies)?.into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{ExportKind, ExportSection, Function, TypeSection, ValType};

    use super::*;

    /// The one named `caller` is exported, and calls `adder`.
    fn module(order: [&str; 2]) -> Vec<u8> {
        let index = |name| order.iter().position(|it| *it == name).unwrap() as u32;
        let (mut types, mut exports) = (TypeSection::new(), ExportSection::new());
        types.ty().function([], [ValType::I32]);
        types.ty().function([ValType::I32], [ValType::I32]);
        exports.export("run", ExportKind::Func, index("caller"));
        let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
        for name in order {
            let mut body = Function::new([]);
            match name {
                "caller" => body.instructions().i32_const(2).call(index("adder")).end(),
                _ => body.instructions().local_get(0).i32_const(1).i32_add().end(),
            };
            functions.function((name == "adder").into());
            code.function(&body);
        }
        let mut module = Module::new();
        module.section(&types).section(&functions).section(&exports).section(&code);
        module.finish()
    }

    #[test]
    fn calls_exports_and_types_follow_their_functions() {
        let both = [module(["caller", "adder"]), module(["adder", "caller"])];
        let [one, other] = both.each_ref().map(|it| by_likeness(it).unwrap());
        assert!(one == other && both.contains(&one));
    }

    #[test]
    fn a_module_that_is_cut_short_is_an_error() {
        let whole = module(["caller", "adder"]);
        assert!(by_likeness(&whole[..whole.len() - 3]).is_err());
    }
}
