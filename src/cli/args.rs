//! The commands and their options. The comments on them are what `--help` prints.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tilebeam::internal::Setup;
use tilebeam::{Point, Profile, ProfileError, Rect, RulesVersion};

/// A coordinate further from the origin than this would overflow the fixed-point numbers of the physics.
const MAX_COORDINATE: u32 = 1 << 28;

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
    /// Write the file in which a game is translated
    Words(Words),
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
    /// Forward packets between players who cannot reach each other
    Relay(super::online::RelayOptions),
}

#[derive(Args)]
pub(super) struct Play {
    /// A Tiled map or world, an .ldtk, a project's folder, a .tbrom, or a built-in game such as :foxfire
    pub path: Option<PathBuf>,
    /// Stop after this many ticks [run: at the end of --input or --replay, or else after 600]
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// The buttons, in lines such as `12 right+a`, or `12 right | left` for two players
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
    /// Start in this one of the game's languages, such as fr [default: the player's last, or else the first]
    #[arg(long, value_name = "CODE", conflicts_with = "replay")]
    pub language: Option<String>,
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
    pub map_options: MapOptions,
    #[command(flatten)]
    pub online: super::online::OnlineOptions,
}

#[derive(Args)]
pub(super) struct Render {
    /// A Tiled map or world, or an LDtk project
    pub map: PathBuf,
    /// The picture to write
    #[arg(long, short, value_name = "F.png")]
    pub out: PathBuf,
    /// The one level to draw, of an LDtk project or a world
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Leave out tile objects, entities and text
    #[arg(long)]
    pub no_objects: bool,
    /// The part to draw, in map pixels; it may reach outside the map
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    pub region: Option<Rect>,
}

#[derive(Args)]
pub(super) struct Check {
    /// A Tiled map or world, an .ldtk, a project's folder, or a .tbrom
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
    pub map_options: MapOptions,
}

#[derive(Args)]
pub(super) struct New {
    /// The folder to make it in; its name is the game's first title
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The game to start from
    #[arg(long, value_enum, default_value_t = Template::Platformer)]
    pub template: Template,
    /// The editor that its levels are for
    #[arg(long, value_enum, default_value_t = Editor::Tiled, ignore_case = true)]
    pub editor: Editor,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Editor {
    Tiled,
    Ldtk,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Template {
    /// Two levels that are played one after the other
    Platformer,
    /// A small metroidvania: rooms, a sword, an upgrade, a shop and save slots
    #[value(alias = "metroidvania")]
    Adventure,
}

#[derive(Args)]
pub(super) struct Words {
    /// A project's folder, or a .tbrom
    pub path: PathBuf,
    /// Fill in what this language of the game has already
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
    /// The file to write. One that is there is replaced only by its own language [default: standard output]
    #[arg(long, short, value_name = "F.toml")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Pack {
    /// A project's folder, or a map or world
    pub path: PathBuf,
    /// The ROM to write
    #[arg(long, short, value_name = "F.tbrom")]
    pub out: PathBuf,
    /// Pack it under this version of the rules [default: a project's own, or the newest for a map]
    #[arg(long, value_name = "N")]
    pub rules: Option<RulesVersion>,
    /// Convert the less usual formats as a web export does, for a Rust game that is to run in a browser
    #[arg(long)]
    pub web: bool,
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
    pub map_options: MapOptions,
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
        match view {
            Xray::Budget => Self::Budget,
            Xray::Shapes => Self::Shapes,
            Xray::Tables => Self::Tables,
            Xray::Beam => Self::Beam,
            Xray::Profiler => Self::Profiler,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "How to read the map")]
pub(super) struct MapOptions {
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
    view: Option<View>,
    /// Play under this version of the rules [default: a recording's, a project's or a ROM's own, or the newest]
    #[arg(long, value_name = "N")]
    pub rules: Option<RulesVersion>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Pacing {
    /// Sixty ticks a second, locked to vsync where the display allows
    Auto,
    /// One tick for each vsync, whatever the display
    Strict,
}

impl From<Pacing> for tilebeam::internal::Pacing {
    fn from(pacing: Pacing) -> Self {
        match pacing {
            Pacing::Auto => Self::Auto,
            Pacing::Strict => Self::Strict,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    /// From the side, with gravity
    Side,
    /// From above, walking in eight directions
    Top,
}

/// A profile, or none for `auto`.
#[derive(Clone, Copy)]
struct ProfileChoice(Option<Profile>);

impl MapOptions {
    /// Whether any of them has been given.
    pub(super) fn are_given(&self) -> bool {
        let mut setup = Setup::default();
        self.apply_to(&mut setup);
        setup != Setup::default() || self.rules.is_some()
    }

    /// Changes whatever these options speak of in a setup.
    pub(super) fn apply_to(&self, setup: &mut Setup) {
        if let Some(level) = &self.level {
            setup.level = Some(level.clone());
        }
        if let Some(ProfileChoice(profile)) = self.profile {
            setup.profile = profile;
        }
        match self.view {
            Some(View::Side) => setup.view = Some(tilebeam::View::Side),
            Some(View::Top) => setup.view = Some(tilebeam::View::Top),
            None => {}
        }
        if let Some(start) = self.start {
            setup.start = Some(start);
        }
        if !self.solid.is_empty() {
            setup.solid_layers = self.solid.clone();
        }
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(seconds) if (0.0..=86_400.0).contains(&seconds) => Ok(seconds),
        _ => Err("expected a number from 0 to 86400"),
    }
}

fn profile(text: &str) -> Result<ProfileChoice, ProfileError> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(ProfileChoice(None));
    }
    Ok(ProfileChoice(Some(text.parse()?)))
}

fn coordinates<const N: usize>(text: &str) -> Result<[i32; N], String> {
    let expected = || format!("expected {N} whole numbers with commas between");
    let mut numbers = Vec::new();
    for word in text.split(',') {
        match word.trim().parse::<i32>() {
            Ok(number) if number.unsigned_abs() <= MAX_COORDINATE => numbers.push(number),
            _ => return Err(expected()),
        }
    }
    numbers.try_into().map_err(|_| expected())
}

fn point(text: &str) -> Result<Point, String> {
    let [x, y] = coordinates(text)?;
    Ok(Point::new(x, y))
}

fn region(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] = coordinates(text)?;
    if width <= 0 || height <= 0 {
        return Err("the width and height must be above 0".into());
    }
    Ok(Rect::new(x, y, width, height))
}
