//! Puts the functions of a WebAssembly module in the order of their names, and drops the names.
//!
//! Gzip only finds repeats within 32 KB. wasm-bindgen orders functions by size, which separates
//! similar ones, such as the copies of a generic function. Ordering them by name brings those
//! together again.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

use crate::Result;

pub(super) fn order_by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut names) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(own) => names.resize(imported + own.count() as usize, ""),
            Payload::CustomSection(section) => read_names(&section, &mut names)?,
            _ => {}
        }
    }
    // Imported functions must keep the first indices.
    let mut old_indices: Vec<_> = (0..names.len()).collect();
    old_indices[imported..].sort_by_key(|&index| names[index]);
    let mut new_indices = vec![0; names.len()];
    (0..).zip(&old_indices).for_each(|(new, &old)| new_indices[old] = new);
    let order = old_indices[imported..].iter().map(|old| old - imported).collect();

    let mut module = Module::new();
    Reordering { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

fn read_names<'a>(section: &CustomSectionReader<'a>, names: &mut [&'a str]) -> Result {
    let KnownCustom::Name(subsections) = section.as_known() else { return Ok(()) };
    for subsection in subsections {
        let Name::Function(namings) = subsection? else { continue };
        for naming in namings {
            let naming = naming?;
            names[naming.index as usize] = naming.name;
        }
    }
    Ok(())
}

struct Reordering {
    /// The old positions of the module's own functions, in their new order.
    order: Vec<usize>,
    /// The new index of each function, imported ones included.
    new_indices: Vec<u32>,
}

type Reencoded<T = ()> = std::result::Result<T, Error<Infallible>>;

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Reencoded {
        let types = section.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        self.order.iter().for_each(|&old| _ = functions.function(types[old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Reencoded {
        let bodies = section.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        let order = self.order.clone();
        order.into_iter().try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Reencoded {
        Ok(())
    }
}
