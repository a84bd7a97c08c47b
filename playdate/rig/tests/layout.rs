//! Where `link.ld` puts the ARM binary's functions. Its patterns are on mangled names, and fail silently.

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolKind};
use std::collections::BTreeSet;
use std::ops::Range;

const SCRIPT: &str = include_str!("../../device/link.ld");
const INSTRUCTION_CACHE: u64 = 4096;

struct Function {
    mangled: String,
    /// Without its generic arguments, which name other functions.
    path: String,
    code: Range<u64>,
}

fn functions(elf: &object::File) -> Result<Vec<Function>> {
    let mut functions = Vec::new();
    for symbol in elf.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.size() > 0) {
        let mangled = symbol.name()?.to_owned();
        let name = format!("{:#}", rustc_demangle::demangle(&mangled));
        let path = name.split("::<").next().unwrap_or_default().to_owned();
        let start = symbol.address() & !1;
        functions.push(Function { mangled, path, code: start..start + symbol.size() });
    }
    Ok(functions)
}

/// Whether a name fits a pattern that begins and ends with a star.
fn fits(pattern: &str, mangled: &str) -> bool {
    pattern.split('*').try_fold(mangled, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}

#[test]
fn each_pattern_takes_the_functions_that_it_names_and_no_others() -> Result<()> {
    let elf = bonfire_rig::elf("release")?;
    let mut left = functions(&object::File::parse(&*elf)?)?;
    let mut faults = Vec::new();
    let patterns = SCRIPT.split([' ', '(', ')']).filter_map(|word| word.strip_prefix(".text."));
    for pattern in patterns.filter(|&pattern| pattern != "*") {
        let taken: Vec<_> = left.extract_if(.., |function| fits(pattern, &function.mangled)).collect();
        if taken.is_empty() {
            faults.push(format!("{pattern} takes nothing"));
        }
        for function in taken {
            if !pattern.split(|c: char| c == '*' || c.is_ascii_digit()).all(|name| function.path.contains(name)) {
                faults.push(format!("{pattern} takes {}", function.path));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    Ok(())
}

#[test]
fn the_row_loop_fits_the_instruction_cache_when_it_paints_a_view() -> Result<()> {
    // Surfaces are kept only by a frame that has the time.
    row_loop_fits("::Stipple", |path| is_panic(path) || path.contains("keep_surfaces"))
}

#[test]
fn the_row_loop_fits_the_instruction_cache_when_it_fills_the_ring() -> Result<()> {
    row_loop_fits("::Tally", is_panic)
}

/// Checks the loop, its painter and all that they call.
fn row_loop_fits(painter: &str, is_left_out: fn(&str) -> bool) -> Result<()> {
    let bytes = bonfire_rig::elf("release")?;
    let elf = object::File::parse(&*bytes)?;
    let functions = functions(&elf)?;
    let named =
        |part: &str| functions.iter().position(|function| function.path.contains(part)).context(part.to_owned());
    let text = elf.section_by_name(".text").context("no code")?;

    // The loop calls its painter through a pointer, which cannot be followed.
    let mut waiting = vec![named("Rows>::draw")?, named(painter)?];
    let mut reached = BTreeSet::new();
    while let Some(index) = waiting.pop() {
        if !reached.insert(index) {
            continue;
        }
        for (_, relocation) in text.relocations().filter(|(at, _)| functions[index].code.contains(at)) {
            let RelocationTarget::Symbol(symbol) = relocation.target() else { continue };
            let name = elf.symbol_by_index(symbol)?.name()?;
            waiting.extend(functions.iter().position(|callee| callee.mangled == name && !is_left_out(&callee.path)));
        }
    }
    assert!(reached.contains(&named("Sprite>::span")?), "calls were not followed");

    let reached: Vec<_> = reached.iter().map(|&index| (&functions[index].path, &functions[index].code)).collect();
    let start = reached.iter().map(|(_, code)| code.start).min().unwrap_or_default();
    let end = reached.iter().map(|(_, code)| code.end).max().unwrap_or_default();
    assert!(end - start <= INSTRUCTION_CACHE, "{} bytes: {reached:#?}", end - start);
    Ok(())
}

fn is_panic(path: &str) -> bool {
    ["panic", "_fail"].iter().any(|word| path.contains(word))
}
