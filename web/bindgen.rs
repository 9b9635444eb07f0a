//! Turns the compiled runtime into `runtime.js` and `runtime_bg.wasm`. `tilebeam export --web` builds and runs this.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("runtime").web(true)?.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
