//! Says which functions the modelled time goes to.

use anyhow::Result;
use bonfire_rig::cost::Cost;
use object::{Object, ObjectSymbol, SymbolKind};
use std::collections::BTreeMap;

/// Prints the cost of each function per frame, dearest first.
pub fn print(blocks: &[(u32, Cost)], frames: usize) -> Result<()> {
    let elf = bonfire_rig::elf("release")?;
    let elf = object::File::parse(&*elf)?;
    let functions: BTreeMap<u64, _> = elf
        .symbols()
        .filter(|symbol| symbol.kind() == SymbolKind::Text)
        .map(|symbol| (symbol.address() & !1, symbol))
        .collect();

    let mut costs: BTreeMap<u64, Cost> = BTreeMap::new();
    for &(offset, cost) in blocks {
        if let Some((&start, _)) = functions.range(..=u64::from(offset)).next_back() {
            *costs.entry(start).or_default() += cost;
        }
    }
    let mut costs: Vec<_> = costs.into_iter().collect();
    costs.sort_by(|a, b| b.1.ms().total_cmp(&a.1.ms()));

    println!("µs/frame compute  fetch   read  write  address  bytes  function");
    for (start, cost) in costs.into_iter().take(70) {
        let [all, compute, fetch, read, write] =
            [cost.ms() * 1000.0, cost.compute_us, cost.fetch_us, cost.read_us, cost.write_us]
                .map(|us| us / frames as f64);
        let (bytes, name) = (functions[&start].size(), rustc_demangle::demangle(functions[&start].name()?));
        println!("{all:8.0} {compute:7.0} {fetch:6.0} {read:6.0} {write:6.0} {start:8x} {bytes:6}  {name:#}");
    }
    Ok(())
}
