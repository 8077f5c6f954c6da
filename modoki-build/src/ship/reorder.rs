//! Puts a wasm module's functions in the order of their names, and then drops the names.
//!
//! The copies of a generic function end up side by side, where gzip finds what they share. That
//! takes about a tenth off a download.

use std::collections::BTreeMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub(super) fn by_name(wasm: &[u8]) -> Result<Vec<u8>, Error> {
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
        let (mut imported, mut lengths, mut names) = (0, Vec::new(), BTreeMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => lengths.push(body.range().len()),
                Payload::CustomSection(section) => names.append(&mut function_names(&section)?),
                _ => {}
            }
        }
        let mut bodies: Vec<usize> = (0..lengths.len()).collect();
        bodies.sort_by_key(|&body| (names.get(&(imported + body)), lengths[body]));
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

/// By index.
fn function_names<'a>(
    section: &CustomSectionReader<'a>,
) -> Result<BTreeMap<usize, &'a str>, Error> {
    let mut names = BTreeMap::new();
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(names) };
    for part in parts {
        let Name::Function(namings) = part? else { continue };
        for naming in namings {
            let wasmparser::Naming { index, name } = naming?;
            names.insert(index as usize, stem(name));
        }
    }
    Ok(names)
}

/// `<Cat as Debug>::fmt::h1a2b` is most like the other `Debug>::fmt`.
fn stem(name: &str) -> &str {
    let unhashed = name.rsplit_once("::h").map_or(name, |(rest, _)| rest);
    unhashed.rsplit_once(" as ").map_or(unhashed, |(_, rest)| rest)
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

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        ExportKind, ExportSection, Function, NameMap, NameSection, TypeSection, ValType,
    };

    use super::*;

    /// The one named `caller` is exported, and adds a constant to what `adder` gives.
    fn module(order: [&str; 2], has_names: bool) -> Vec<u8> {
        let index = |name| order.iter().position(|it| *it == name).unwrap() as u32;
        let (mut types, mut exports) = (TypeSection::new(), ExportSection::new());
        types.ty().function([], [ValType::I32]);
        types.ty().function([ValType::I32], [ValType::I32]);
        exports.export("run", ExportKind::Func, index("caller"));
        let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
        let mut names = NameMap::new();
        for name in order {
            let mut body = Function::new([]);
            match name {
                "caller" => body.instructions().i32_const(2).call(index("adder")).end(),
                _ => body.instructions().local_get(0).i32_const(1).i32_add().end(),
            };
            functions.function((name == "adder").into());
            code.function(&body);
            names.append(index(name), name);
        }
        let (mut module, mut name_section) = (Module::new(), NameSection::new());
        module.section(&types).section(&functions).section(&exports).section(&code);
        if has_names {
            name_section.functions(&names);
            module.section(&name_section);
        }
        module.finish()
    }

    #[test]
    fn calls_exports_and_types_follow_their_functions() {
        let ordered = by_name(&module(["caller", "adder"], true)).unwrap();
        assert_eq!(ordered, module(["adder", "caller"], false));
    }

    #[test]
    fn a_module_that_is_cut_short_is_an_error() {
        let whole = module(["caller", "adder"], true);
        assert!(by_name(&whole[..whole.len() - 3]).is_err());
    }
}
