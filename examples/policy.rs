//! A loop policy of one's own, beside the timing lab's. Name a file to get the chart too:
//! `cargo run --example policy -- chart.svg`.

use tilebeam::lab::{Policy, STEP_S, Scenario, Stage};

/// Delta time, cut into pieces no longer than a tick. It keeps time and never tunnels, but is it the same on every run?
struct Sliced;

impl Policy for Sliced {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        let pieces = (elapsed_s / STEP_S).ceil();
        for _ in 0..pieces as u32 {
            stage.update(elapsed_s / pieces);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scenario = Scenario::new("loops")?;
    scenario.set("fps", "24")?;
    let results = scenario.compare("sliced", &mut Sliced)?;
    println!("{results}");
    if let Some(path) = std::env::args().nth(1) {
        std::fs::write(path, results.chart_svg())?;
    }
    Ok(())
}
