//! Turns the compiled runtime into `runtime.js` and `runtime_bg.wasm`. `tilebeam export --web` builds and runs this.
//!
//! It also puts functions that are alike next to each other. gzip finds a repeat only within 32 KB, and Rust's generic
//! code is full of repeats, so that makes the download about 7% smaller.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::convert::Infallible;
use std::error::Error;
use std::path::Path;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Functions are compared by the runs of this many bytes that they share.
const RUN_BYTES: usize = 8;
/// A run that more functions than this have says little about any of them.
const MAX_SHARERS: usize = 80;
/// What a function shares with an earlier one counts for half as much with each this many bytes between them.
const HALF_LIFE_BYTES: f64 = 16_000.0;
/// This many of the likeliest functions are kept in mind from one step to the next.
const CANDIDATES: usize = 1000;

fn fading(bytes: usize) -> f64 {
    0.5f64.powf(bytes as f64 / HALF_LIFE_BYTES)
}

/// Returns the numbers of the functions, in an order in which each has much in common with the last few.
fn order_by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = Vec::from_iter(bodies.iter().map(|body| BTreeSet::from_iter(body.windows(RUN_BYTES))));
    let mut sharers: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (function, own) in runs.iter().enumerate() {
        for run in own {
            sharers.entry(run).or_default().push(function);
        }
    }

    let mut order = Vec::new();
    let mut unplaced = BTreeSet::from_iter(0..bodies.len());
    let mut likeness: BTreeMap<usize, f64> = BTreeMap::new();
    let mut last_seen = HashMap::new();
    let mut position = 0;
    while let Some(&first_unplaced) = unplaced.first() {
        let mut candidates = Vec::from_iter(likeness);
        candidates.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let next = candidates.first().map_or(first_unplaced, |&(function, _)| function);
        order.push(next);
        unplaced.remove(&next);

        position += bodies[next].len();
        let runners_up = candidates.into_iter().skip(1).take(CANDIDATES);
        likeness = runners_up.map(|(function, score)| (function, score * fading(bodies[next].len()))).collect();
        for &run in runs[next].iter().filter(|run| sharers[*run].len() <= MAX_SHARERS) {
            // A run that came a moment ago has been counted already, and a rare one says more than a common one.
            let freshness = last_seen.insert(run, position).map_or(1.0, |earlier| 1.0 - fading(position - earlier));
            let weight = freshness / (sharers[run].len() as f64).sqrt();
            for &other in sharers[run].iter().filter(|other| unplaced.contains(other)) {
                // It is the share of a function that can be copied which counts, or the largest would always win.
                *likeness.entry(other).or_default() += weight / (runs[other].len() + 20) as f64;
            }
        }
    }
    order
}

/// Writes a module again with its own functions in another order. Imported ones come first, and keep their numbers.
struct Reorderer {
    order: Vec<usize>,
    /// The new number of each function, by its old one.
    numbers: Vec<u32>,
}

type Reencoded<T> = Result<T, reencode::Error>;

impl Reencode for Reorderer {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.numbers[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Reencoded<()> {
        let types: Vec<u32> = old.into_iter().collect::<Result<_, _>>()?;
        for &function in &self.order {
            new.function(types[function]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Reencoded<()> {
        let bodies: Vec<_> = old.into_iter().collect::<Result<_, _>>()?;
        for function in self.order.clone() {
            self.parse_function_body(new, bodies[function].clone())?;
        }
        Ok(())
    }
}

fn reordered(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut imported = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = order_by_likeness(&bodies);
    let mut numbers = Vec::from_iter(0..(imported + order.len()) as u32);
    for (new, old) in order.iter().enumerate() {
        numbers[imported + old] = (imported + new) as u32;
    }
    let mut module = Module::new();
    Reorderer { order, numbers }.parse_core_module(&mut module, Parser::new(0), bytes)?;
    Ok(module.finish())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("runtime").web(true)?.remove_name_section(true).remove_producers_section(true);
    bindgen.generate(folder)?;

    let finished = Path::new(folder).join("runtime_bg.wasm");
    Ok(std::fs::write(&finished, reordered(&std::fs::read(&finished)?)?)?)
}
