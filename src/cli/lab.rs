//! `lab`: a lesson in a window, or its table, chart and film as files.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use tilebeam::internal::{
    FrameTiming, Frontend, Hooks, Pacing, Setup, WholeFile, decode_text, harmless, run_window, say, write_whole,
};
use tilebeam::lab::{self, Scenario};
use tilebeam::{Bitmap, Console, Input, TICKS_PER_SECOND};

use super::files::{has_extension, read_limited};
use super::outputs::{self, Kind};
use super::writers::{GifFile, TimingFile};
use super::{Failure, Interrupt};

const MAX_SCENARIO_BYTES: u64 = 1 << 20;
/// The window shows no more than this of a run.
const MAX_FILM: Duration = Duration::from_secs(60);
/// Screenshots are enlarged by this much, since they are for slides.
const ZOOM: i32 = 2;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Lab {
    /// loops, smoothing, spiral, vsync, displays, latency, load, dice, frameless or network, or a scenario file; the menu if left out
    lesson: Option<PathBuf>,
    /// List the lessons with their dials and presets
    #[arg(long, exclusive = true)]
    list: bool,
    /// Start from one of the lesson's presets
    #[arg(long, value_name = "NAME", requires = "lesson")]
    preset: Option<String>,
    /// Frames a second, from 1 to 1000
    #[arg(long, value_name = "N", requires = "lesson")]
    fps: Option<String>,
    /// The display's refresh rate, from 10 to 1000
    #[arg(long, value_name = "N", requires = "lesson")]
    hz: Option<String>,
    /// The work of one frame, from 0.1 to 1000
    #[arg(long, value_name = "N", requires = "lesson")]
    work_ms: Option<String>,
    /// How much real time to simulate, from 0.01 to 3600
    #[arg(long, value_name = "S", requires = "lesson")]
    seconds: Option<String>,
    /// Set any dial; may be repeated
    #[arg(long, value_name = "DIAL=VALUE", requires = "lesson", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Run the loops lesson on a level of your own: a map, a project or a .tbrom
    #[arg(long, value_name = "PATH", requires = "lesson")]
    map: Option<PathBuf>,
    /// Which level of that project, by name or number
    #[arg(long, value_name = "NAME", requires = "map")]
    level: Option<String>,
    /// In a window: really spend the time that frames are said to take
    #[arg(long, requires = "lesson", conflicts_with = "output")]
    burn: bool,
    /// In a window: write each real frame's time, ticks, and update, draw and present times
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    timing_csv: Option<PathBuf>,
    /// In a window: close after this many ticks
    #[arg(long, value_name = "N", conflicts_with = "output")]
    frames: Option<u64>,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
#[command(next_help_heading = "Without a window")]
#[group(id = "output", multiple = true, requires = "lesson")]
struct Output {
    /// Simulate the lesson and print a summary; each option below implies it
    #[arg(long)]
    headless: bool,
    /// Write the table; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the labelled chart; may be repeated
    #[arg(long, value_name = "F.png|F.svg", value_parser = chart)]
    chart: Vec<PathBuf>,
    /// Write what the window shows in its first --seconds, up to 60
    #[arg(long, value_name = "F.gif")]
    gif: Option<PathBuf>,
    /// Write what the window shows after that time, at 1280×720
    #[arg(long, value_name = "F.png")]
    screenshot: Option<PathBuf>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(dial, value)| (dial.into(), value.into())).ok_or("expected a form such as spike-ms=100")
}

fn chart(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if has_extension(&path, "png") || has_extension(&path, "svg") {
        Ok(path)
    } else {
        Err("the name must end in .png or .svg")
    }
}

/// Which dials there are depends on the lesson, so clap cannot find these mistakes itself.
fn wrong_usage(message: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}

fn clock() -> impl Fn() -> Duration + Clone + Send + Sync {
    let start = Instant::now();
    move || start.elapsed()
}

fn read_scenario(path: &Path) -> Result<Scenario, Failure> {
    decode_text(read_limited(path, MAX_SCENARIO_BYTES, "a scenario")?).parse().map_err(Failure::about(path))
}

/// A dial that the command line sets, and the option that sets it.
struct DialSetting<'a> {
    option: &'a str,
    dial: &'a str,
    value: &'a str,
}

impl Lab {
    fn scenario(&self, lesson: &Path) -> Result<Scenario, Failure> {
        let is_file = lesson.exists() || lesson.extension().is_some() || lesson.components().count() > 1;
        let mut scenario = match Scenario::new(&lesson.to_string_lossy()) {
            Ok(scenario) => scenario,
            Err(_) if is_file => read_scenario(lesson)?,
            Err(error) => wrong_usage(error),
        };
        for DialSetting { option, dial, value } in self.dial_settings() {
            if let Err(error) = scenario.set(dial, value) {
                wrong_usage(format_args!("--{option}: {error}"));
            }
        }
        if let Some(path) = &self.map {
            let setup = Setup { level: self.level.clone(), ..Setup::default() };
            let (rom, report) = setup.load_options(None).load(path)?;
            super::print_warnings(&report.warnings);
            say(scenario.set_level(&rom).map_err(Failure::about(path))?);
        }
        Ok(scenario)
    }

    fn dial_settings(&self) -> Vec<DialSetting<'_>> {
        let options = [
            ("preset", self.preset.as_deref()),
            ("fps", self.fps.as_deref()),
            ("hz", self.hz.as_deref()),
            ("work-ms", self.work_ms.as_deref()),
            ("seconds", self.seconds.as_deref()),
            ("burn", self.burn.then_some("on")),
        ];
        let mut settings = Vec::new();
        for (option, value) in options {
            if let Some(value) = value {
                settings.push(DialSetting { option, dial: option, value });
            }
        }
        for (dial, value) in &self.set {
            settings.push(DialSetting { option: "set", dial, value });
        }
        // A preset goes first, since it would undo the dials that came before it.
        settings.sort_by_key(|setting| !setting.dial.trim().eq_ignore_ascii_case("preset"));
        settings
    }
}

/// Prints, without minding a reader that has stopped reading, as `head` does.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    match write(&mut io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::about(Path::new("standard output"))(error))
        }
        _ => Ok(()),
    }
}

fn write_table(path: &Path, results: &lab::Results) -> io::Result<()> {
    let whole = WholeFile::create(path)?;
    results.write_csv(whole.handle()?)?;
    whole.finish()
}

impl Output {
    fn is_wanted(&self) -> bool {
        self.headless || self.csv.is_some() || !self.chart.is_empty() || self.gif.is_some() || self.screenshot.is_some()
    }

    fn write(&self, scenario: Scenario, source: &Path, interrupt: &Interrupt) -> Result<(), Failure> {
        let mut outputs = vec![
            (self.csv.as_deref().filter(|path| *path != "-"), Kind::Csv),
            (self.gif.as_deref(), Kind::Gif),
            (self.screenshot.as_deref(), Kind::Png),
        ];
        for path in &self.chart {
            outputs.push((Some(path), if has_extension(path, "svg") { Kind::Svg } else { Kind::Png }));
        }
        outputs::check(&outputs, || vec![source.to_owned()])?;

        let results = scenario.run_with_clock(clock()).map_err(Failure::about(source))?;
        interrupt.catch();
        for path in &self.chart {
            let written = if has_extension(path, "svg") {
                write_whole(path, results.chart_svg().as_bytes())
            } else {
                tilebeam::save_png(&results.chart(), path)
            };
            written.map_err(Failure::about(path))?;
        }
        if self.gif.is_some() || self.screenshot.is_some() {
            self.film(scenario, interrupt)?;
        }
        match self.csv.as_deref() {
            Some(path) if path == "-" => return print(|out| results.write_csv(out)),
            Some(path) => write_table(path, &results).map_err(Failure::about(path))?,
            None => {}
        }
        print(|out| writeln!(out, "{}", harmless(&results)))
    }

    fn film(&self, mut scenario: Scenario, interrupt: &Interrupt) -> Result<(), Failure> {
        if scenario.duration() > MAX_FILM {
            say(format_args!("warning: a GIF or screenshot covers only the first {} seconds", MAX_FILM.as_secs()));
        }
        let ticks = (scenario.duration().min(MAX_FILM).as_secs_f64() * f64::from(TICKS_PER_SECOND)).ceil() as u32;
        scenario.set("burn", "off").map_err(Failure::new)?;
        let mut console = Console::new(scenario.rom(), lab::Lab::new(scenario).without_warning().with_clock(clock()));
        let screen = console.rom().profile().screen();
        let mut gif = self.gif.as_ref().map(|path| GifFile::create(path, screen)).transpose()?;
        for _ in (0..ticks).take_while(|_| !interrupt.has_come()) {
            console.step(Input::NONE);
            if let Some(gif) = &mut gif {
                gif.add(&console.screenshot())?;
            }
        }
        if let Some(gif) = gif {
            gif.finish()?;
        }

        let Some(path) = &self.screenshot else { return Ok(()) };
        let picture = console.screenshot();
        let zoomed = Bitmap::from_fn(screen.x * ZOOM, screen.y * ZOOM, |x, y| picture.get(x / ZOOM, y / ZOOM));
        tilebeam::save_png(&zoomed, path).map_err(Failure::about(path))
    }
}

/// Does what `--frames` and `--timing-csv` ask of the lab's window.
struct LabHooks {
    ticks_left: u64,
    timing: Option<TimingFile>,
    interrupt: Interrupt,
    outcome: Result<(), Failure>,
}

impl Hooks<lab::Lab> for LabHooks {
    fn wants_to_close(&self) -> bool {
        self.interrupt.has_come()
    }

    fn closing(&mut self, _: &mut Frontend<lab::Lab>) {
        self.outcome = self.timing.take().map_or(Ok(()), TimingFile::finish).map_err(|failure| failure.print());
    }

    fn after_tick(&mut self, _: &mut Frontend<lab::Lab>) -> ControlFlow<()> {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn after_frame(&mut self, frontend: &Frontend<lab::Lab>, timing: &FrameTiming) {
        if let Some(file) = &mut self.timing {
            file.add(timing, Some(frontend.pacer()));
        }
    }
}

fn in_window(args: &Lab, scenario: Option<Scenario>, interrupt: &Interrupt) -> Result<(), Failure> {
    outputs::check(&[(args.timing_csv.as_deref(), Kind::Csv)], || Vec::from_iter(args.lesson.clone()))?;
    interrupt.catch();
    let timing = args.timing_csv.as_deref().map(TimingFile::create).transpose()?;
    let mut hooks =
        LabHooks { ticks_left: args.frames.unwrap_or(u64::MAX), timing, interrupt: interrupt.clone(), outcome: Ok(()) };
    let rom = scenario.as_ref().map_or_else(lab::Lab::rom, Scenario::rom);
    let game = scenario.map_or_else(lab::Lab::default, lab::Lab::new);
    let frontend = Frontend::new(Console::new(rom, game.with_clock(clock())), Pacing::Auto);
    run_window(frontend, &mut hooks).map_err(|error| match error {
        tilebeam::WindowError::NoDisplay(cause) => Failure(format!(
            "error: there is no display to open a window on ({cause}); `tilebeam lab LESSON --headless` needs none"
        )),
        error => Failure::new(error),
    })?;
    hooks.outcome
}

pub(super) fn lab(args: &Lab, interrupt: &Interrupt) -> Result<(), Failure> {
    match &args.lesson {
        _ if args.list => print(|out| writeln!(out, "{}", Scenario::catalogue())),
        Some(lesson) if args.output.is_wanted() => args.output.write(args.scenario(lesson)?, lesson, interrupt),
        Some(lesson) => in_window(args, Some(args.scenario(lesson)?), interrupt),
        None => in_window(args, None, interrupt),
    }
}
