//! `lab`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use tilebeam::internal::{Deck, FrameTiming, GifWriter, Pacing, Watcher};
use tilebeam::lab::{self, Scenario};
use tilebeam::{Bitmap, Console, Input, TICKS_PER_SECOND};

use super::record::Record;
use super::{Failure, Outcome};

const MAX_SCENARIO_BYTES: u64 = 1 << 20;
/// The window shows no more than this of a run.
const MAX_FILM: Duration = Duration::from_secs(60);
/// Screenshots are for slides.
const ZOOM: i32 = 2;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Lab {
    /// loops, smoothing, spiral, vsync, displays, latency, load or dice, or a scenario file; the menu if left out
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

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn chart(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if ends_in(&path, "png") || ends_in(&path, "svg") { Ok(path) } else { Err("the name must end in .png or .svg") }
}

/// Which dials there are depends on the lesson, so clap cannot find these mistakes itself.
fn wrong_usage(message: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}

fn clock() -> impl Fn() -> Duration + Clone + Send + Sync {
    let start = Instant::now();
    move || start.elapsed()
}

fn read_scenario(path: &Path) -> Outcome<Scenario> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SCENARIO_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Failure::of(path))?;
    if bytes.len() as u64 > MAX_SCENARIO_BYTES {
        return Err(Failure::of(path)(format!("a scenario may have {MAX_SCENARIO_BYTES} bytes")));
    }
    tilebeam::internal::decode_text(bytes).parse().map_err(Failure::of(path))
}

impl Lab {
    fn scenario(&self, lesson: &Path) -> Outcome<Scenario> {
        let is_file = lesson.exists() || lesson.extension().is_some() || lesson.components().count() > 1;
        let mut scenario = match Scenario::new(&lesson.to_string_lossy()) {
            Ok(scenario) => scenario,
            Err(_) if is_file => read_scenario(lesson)?,
            Err(error) => wrong_usage(error),
        };
        let (burn, Self { preset, fps, hz, work_ms, seconds, .. }) = (self.burn.then(|| "on".into()), self);
        let own =
            [("preset", preset), ("fps", fps), ("hz", hz), ("work-ms", work_ms), ("seconds", seconds), ("burn", &burn)];
        let own = own.into_iter().filter_map(|(dial, value)| Some((dial, dial, value.as_deref()?)));
        let mut settings = Vec::from_iter(own.chain(self.set.iter().map(|(dial, value)| ("set", &**dial, &**value))));
        // A preset would undo the dials that came before it.
        settings.sort_by_key(|&(_, dial, _)| !dial.trim().eq_ignore_ascii_case("preset"));
        for (option, dial, value) in settings {
            scenario.set(dial, value).unwrap_or_else(|error| wrong_usage(format_args!("--{option}: {error}")));
        }
        Ok(scenario)
    }
}

/// Prints, without minding a reader that has stopped reading, as `head` does.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    match write(&mut io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::of(Path::new("standard output"))(error))
        }
        _ => Ok(()),
    }
}

impl Output {
    fn is_wanted(&self) -> bool {
        self.headless || self.csv.is_some() || !self.chart.is_empty() || self.gif.is_some() || self.screenshot.is_some()
    }

    fn write(&self, scenario: Scenario, source: &Path) -> Outcome {
        let results = scenario.run_with_clock(clock()).map_err(Failure::of(source))?;
        for path in &self.chart {
            let written = match ends_in(path, "svg") {
                true => std::fs::write(path, results.chart_svg()),
                false => tilebeam::save_png(&results.chart(), path),
            };
            written.map_err(Failure::of(path))?;
        }
        if self.gif.is_some() || self.screenshot.is_some() {
            self.film(scenario)?;
        }
        match self.csv.as_deref() {
            Some(path) if path == "-" => return print(|out| results.write_csv(out)),
            Some(path) => File::create(path).and_then(|file| results.write_csv(file)).map_err(Failure::of(path))?,
            None => {}
        }
        print(|out| writeln!(out, "{results}"))
    }

    fn film(&self, mut scenario: Scenario) -> Outcome {
        if scenario.duration() > MAX_FILM {
            eprintln!("warning: a GIF or screenshot covers only the first {} seconds", MAX_FILM.as_secs());
        }
        let ticks = (scenario.duration().min(MAX_FILM).as_secs_f64() * f64::from(TICKS_PER_SECOND)).ceil() as u32;
        scenario.set("burn", "off").map_err(|error| Failure(format!("error: {error}")))?;
        let mut console = Console::new(lab::Lab::rom(), lab::Lab::new(scenario).with_clock(clock()));
        match &self.gif {
            Some(path) => film_gif(&mut console, ticks, path).map_err(Failure::of(path))?,
            None => (0..ticks).for_each(|_| console.step(Input::NONE)),
        }
        let Some(path) = &self.screenshot else { return Ok(()) };
        let (picture, size) = (console.screenshot(), console.rom().profile().screen() * ZOOM);
        let zoomed = Bitmap::from_fn(size.x, size.y, |x, y| picture.get(x / ZOOM, y / ZOOM));
        tilebeam::save_png(&zoomed, path).map_err(Failure::of(path))
    }
}

fn film_gif(console: &mut Console<lab::Lab>, ticks: u32, path: &Path) -> io::Result<()> {
    let mut gif = GifWriter::new(BufWriter::new(File::create(path)?), console.rom().profile().screen())?;
    for _ in 0..ticks {
        console.step(Input::NONE);
        gif.push(&console.screenshot())?;
    }
    gif.finish().map(drop)
}

struct Lecture {
    ticks_left: u64,
    frames: u64,
    timing: Option<Record>,
}

impl Watcher<lab::Lab> for Lecture {
    fn ticked(&mut self, _: &mut Deck<lab::Lab>) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left > 0
    }

    fn presented(&mut self, deck: &Deck<lab::Lab>, timing: &FrameTiming) {
        self.timing.iter_mut().for_each(|record| record.timing(self.frames, timing, deck.pacer()));
        self.frames += 1;
    }
}

fn in_window(args: &Lab, game: lab::Lab) -> Outcome {
    let timing = args.timing_csv.as_ref().map(|path| Record::create(path, Record::TIMING_HEADER)).transpose()?;
    let mut lecture = Lecture { ticks_left: args.frames.unwrap_or(u64::MAX), frames: 0, timing };
    let deck = Deck::new(Console::new(lab::Lab::rom(), game.with_clock(clock())), Pacing::Auto);
    tilebeam::internal::play_deck(deck, &mut lecture).map_err(|error| match error {
        tilebeam::WindowError::NoDisplay(cause) => Failure(format!(
            "error: there is no display to open a window on ({cause}); `tilebeam lab LESSON --headless` needs none"
        )),
        error => Failure(format!("error: {error}")),
    })?;
    lecture.timing.map_or(Ok(()), Record::finish)
}

pub(super) fn lab(args: &Lab) -> Outcome {
    match &args.lesson {
        _ if args.list => print(|out| writeln!(out, "{}", Scenario::catalogue())),
        Some(lesson) if args.output.is_wanted() => args.output.write(args.scenario(lesson)?, lesson),
        Some(lesson) => in_window(args, lab::Lab::new(args.scenario(lesson)?)),
        None => in_window(args, lab::Lab::default()),
    }
}
