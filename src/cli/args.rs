use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tilebeam::{LoadOptions, Point, Profile, ProfileError, Rect, View};

/// Plays Tiled maps on a retro console.
///
/// `tilebeam` alone plays the built-in level, and `tilebeam PATH` is short for `tilebeam play PATH`.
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
}

#[derive(Args)]
pub(super) struct Play {
    /// A Tiled map (TMX or JSON) or world; the built-in level if left out
    pub path: Option<PathBuf>,
    /// Stop after this many ticks [run: at the end of --input, or else after 600]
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
    /// A Tiled map or world
    pub path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "How to read the map")]
pub(super) struct Reading {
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
    pub(super) fn options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.profile = self.profile.and_then(|choice| choice.0);
        options.solid_layers.clone_from(&self.solid);
        options.start = self.start;
        options.view = self.view.map(|side| if matches!(side, Side::Top) { View::Top } else { View::Side });
        options
    }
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
