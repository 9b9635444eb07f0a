use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tilebeam::{Point, Profile, ProfileError, Rect};

use super::setup::Setup;

/// Plays Tiled maps on a retro console.
///
/// `tilebeam` alone opens the built-in games, and `tilebeam PATH` is short for `tilebeam play PATH`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play in a window
    Play(Play),
    /// Play with no window or pacing, for tests and tools
    Run(Play),
    /// Draw a map as Tiled's image export does
    Render(Render),
    /// Say what was understood of a map, and what is wrong with it
    Check(Check),
    /// Make a small game to start from
    New(New),
    /// Put a project or a map, with all that it uses, into one file
    Pack(Pack),
    /// Search for buttons that reach a level's goal
    Solve(Solve),
    /// Play one effect or song, or write it to WAV
    Sound(Sound),
    /// Lessons on frame time against real time
    Lab(super::lab::Lab),
    /// Make a game into a web page or one executable
    Export(super::export::Export),
}

#[derive(Args)]
pub(super) struct Play {
    /// A Tiled map or world, a project's folder, a .tbrom, or a built-in game such as :foxfire
    pub path: Option<PathBuf>,
    /// Stop after this many ticks [run: at the end of --input or --replay, or else after 600]
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Player 1's buttons, in lines such as `12 right+a`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Write one JSON object for each tick
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the last frame, 1:1
    #[arg(long, value_name = "F.png")]
    pub screenshot: Option<PathBuf>,
    /// Write the game's inputs, with checksums
    #[arg(long, value_name = "F.tbreplay")]
    pub record: Option<PathBuf>,
    /// Play a recording back; in a window, any button takes over
    #[arg(long, value_name = "F.tbreplay", conflicts_with_all = ["input", "state"])]
    pub replay: Option<PathBuf>,
    /// Race against a recording
    #[arg(long, value_name = "F.tbreplay")]
    pub ghost: Option<PathBuf>,
    /// Start from a save state
    #[arg(long, value_name = "F.tbslot")]
    pub state: Option<PathBuf>,
    /// Write the sound: 16-bit, 48 kHz, stereo
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Write the pictures as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// For the game's random numbers [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Show a viewer beside the game [run: in the screenshot]
    #[arg(long, value_enum, value_name = "VIEW")]
    pub xray: Option<Xray>,
    /// Run a line of the drop-down console before the first tick; may be repeated
    #[arg(long, value_name = "LINE")]
    pub console: Vec<String>,
    /// Show every sprite, whatever the profile allows
    #[arg(long)]
    pub no_sprite_cap: bool,
    /// In a window: how ticks relate to the display
    #[arg(long, value_enum, default_value_t = Pacing::Auto)]
    pub pacing: Pacing,
    /// In a window: write each frame's time, ticks, and update, draw and present times
    #[arg(long, value_name = "FILE")]
    pub timing_csv: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(super) struct Render {
    /// A Tiled map or world
    pub map: PathBuf,
    /// The picture to write
    #[arg(long, short, value_name = "F.png")]
    pub out: PathBuf,
    /// Leave out tile objects and text
    #[arg(long)]
    pub no_objects: bool,
    /// The part to draw, in map pixels; it may reach outside the map
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    pub region: Option<Rect>,
}

#[derive(Args)]
pub(super) struct Check {
    /// A Tiled map or world, a project's folder, or a .tbrom
    pub path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Also check that this recording still plays
    #[arg(long, value_name = "F.tbreplay")]
    pub replay: Option<PathBuf>,
    /// Draw where the recording drops sprites
    #[arg(long, value_name = "F.png", requires = "replay")]
    pub heat_map: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(super) struct New {
    /// The folder to make it in; its name is the game's first title
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
}

#[derive(Args)]
pub(super) struct Pack {
    /// A project's folder, or a map or world
    pub path: PathBuf,
    /// The ROM to write
    #[arg(long, short, value_name = "F.tbrom")]
    pub out: PathBuf,
}

#[derive(Args)]
pub(super) struct Solve {
    /// A map or world, or a project or a .tbrom: its first level, unless --level names another
    pub map: PathBuf,
    /// The replay to write
    #[arg(long, short, value_name = "F.tbreplay")]
    pub out: PathBuf,
    /// Give up after this long
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = seconds)]
    pub seconds: f64,
    /// Draw the route, or the places that were reached [default: beside the replay, if no route is found]
    #[arg(long, value_name = "F.png")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(super) struct Sound {
    /// A sound file, or an effect's words such as `coin pitch=e5`
    #[arg(required = true)]
    pub what: Vec<String>,
    /// Write it instead of playing it
    #[arg(long, value_name = "FILE", visible_alias = "out")]
    pub wav: Option<PathBuf>,
    /// For this long, going round its loop [default: once through]
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub seconds: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Xray {
    /// Each line's sprites against its limits
    Budget,
    /// Collision, hitboxes, states and wiring
    Shapes,
    /// Sprites, palettes and tiles
    Tables,
    /// The picture as far as one line
    Beam,
    /// Where each frame's time goes
    Profiler,
}

impl From<Xray> for tilebeam::internal::Xray {
    fn from(view: Xray) -> Self {
        [Self::Budget, Self::Shapes, Self::Tables, Self::Beam, Self::Profiler][view as usize]
    }
}

#[derive(Args)]
#[command(next_help_heading = "How to read the map")]
pub(super) struct Reading {
    /// Start in this level of a project, past the title: its name, or its number from 1
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// auto, nes, gb, snes, genesis, wide or WxH; add ,sprites=N ,line=N ,pixels=N or ,drop to change its limits
    #[arg(long, value_name = "NAME", value_parser = profile)]
    profile: Option<ProfileChoice>,
    /// Make this layer solid, and guess no other solids; may be repeated
    #[arg(long, value_name = "LAYER")]
    solid: Vec<String>,
    /// Where the hero's feet start, in map pixels
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    start: Option<Point>,
    /// From where the map is seen
    #[arg(long, value_enum)]
    view: Option<Side>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Pacing {
    /// Sixty ticks a second, locked to vsync where the display allows
    Auto,
    /// One tick for each vsync, whatever the display
    Strict,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    /// From the side, with gravity
    Side,
    /// From above, walking in eight directions
    Top,
}

/// `None` for `auto`.
#[derive(Clone, Copy)]
struct ProfileChoice(Option<Profile>);

impl Reading {
    /// `setup`, with whatever these options say instead.
    pub(super) fn over(&self, setup: Setup) -> Setup {
        Setup {
            level: self.level.clone().or(setup.level),
            profile: self.profile.map_or(setup.profile, |choice| choice.0.map(|profile| profile.to_string())),
            top_down: self.view.map(|side| matches!(side, Side::Top)).or(setup.top_down),
            start: self.start.map(|start| (start.x, start.y)).or(setup.start),
            solid: if self.solid.is_empty() { setup.solid } else { self.solid.clone() },
            ..setup
        }
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds)).ok_or("expected a number from 0 to 86400")
}

fn profile(text: &str) -> Result<ProfileChoice, ProfileError> {
    (!text.eq_ignore_ascii_case("auto")).then(|| text.parse()).transpose().map(ProfileChoice)
}

fn numbers<const N: usize>(text: &str) -> Result<[i32; N], String> {
    let number = |number: &str| number.trim().parse().ok().filter(|number: &i32| number.unsigned_abs() <= 1 << 28);
    let numbers: Option<Vec<i32>> = text.split(',').map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(format!("expected {N} whole numbers with commas between"))
}

fn point(text: &str) -> Result<Point, String> {
    numbers(text).map(|[x, y]| Point::new(x, y))
}

fn region(text: &str) -> Result<Rect, String> {
    let [x, y, w, h] = numbers(text)?;
    if w > 0 && h > 0 { Ok(Rect::new(x, y, w, h)) } else { Err("the width and height must be above 0".into()) }
}
