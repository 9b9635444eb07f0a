//! Starts a game as the options of `play` and `run` say.

use std::path::{Path, PathBuf};

use tilebeam::internal::{DiskStorage, Frontend, SaveState, Setup, saves, say};
use tilebeam::{Flow, InputScript, Replay, Report, Rom, RulesVersion};

use super::args::Play;
use super::files::{plain_setup, read_input_script, read_replay, read_state};
use super::{Failure, progress};

/// It stands for the path of a game that a host has sent.
pub(super) const HOSTS_GAME: &str = ":online";

/// A game that is ready for its first tick.
pub(super) struct StartedGame {
    pub frontend: Frontend<Flow>,
    pub path: PathBuf,
    pub setup: Setup,
    /// The rules that an option or a recording has chosen, in place of the game's own.
    pub rules: Option<RulesVersion>,
    pub report: Report,
    /// The tick at which the buttons of `--input` or `--replay` run out.
    pub input_ends_at: Option<u64>,
    /// How many players `--input` has a column for.
    pub columns: Option<usize>,
}

/// What has been read from a file, with the path that messages about it name.
struct Named<'a, T> {
    path: &'a Path,
    value: T,
}

fn read<T>(path: Option<&Path>, reader: fn(&Path) -> Result<T, Failure>) -> Result<Option<Named<'_, T>>, Failure> {
    match path {
        Some(path) => Ok(Some(Named { path, value: reader(path)? })),
        None => Ok(None),
    }
}

impl Named<'_, Replay> {
    fn made_in(&self) -> String {
        let game = self.value.game().escape_debug().to_string();
        format!("{} was made in the game `{game:.100}`", self.path.display())
    }
}

/// Loads the game and powers it on. `default_game` is played if nothing names another, and `storage` has the player's
/// progress, if that is to be used.
pub(super) fn start(
    args: &Play,
    default_game: &str,
    storage: Option<&mut DiskStorage>,
) -> Result<StartedGame, Failure> {
    let script = read(args.input.as_deref(), read_input_script)?;
    let columns = script.as_ref().map(|script| script.value.players());
    if args.online.join.is_some() {
        return start_without_game(args, script, columns);
    }
    let replay = read(args.replay.as_deref(), read_replay)?;
    let ghost = read(args.ghost.as_deref(), read_replay)?;
    let state = read(args.state.as_deref(), read_state)?;

    // A recording says how its game was started, and the options may then say otherwise.
    let recording = replay.as_ref().or(ghost.as_ref());
    let path = game_path(args, recording, default_game)?;
    let mut setup = recording.map_or_else(|| plain_setup(&path), |recording| recording.value.setup.clone());
    args.map_options.apply_to(&mut setup);
    setup.seed = args.seed.unwrap_or(setup.seed);
    let state_rules = state.as_ref().map(|state| state.value.replay().rules());
    let rules = args.map_options.rules.or(state_rules).or(recording.map(|recording| recording.value.rules()));

    let mut options = if replay.is_some() { setup.recorded_options(rules) } else { setup.load_options(rules) };
    // A trace has the hash of each state, which depends on how the pictures are numbered.
    options.loads_levels_on_demand =
        args.trace.is_none() && state.as_ref().is_none_or(|state| state.value.suits_levels_on_demand());
    if replay.is_none() {
        setup.resumption = None;
    }

    let (rom, report) = progress::load(&path, &options).map_err(|error| match recording {
        Some(recording) => Failure::from(error).with_note(&recording.made_in()),
        None => Failure::from(error),
    })?;
    super::print_warnings(&report.warnings);

    if let Some(code) = &args.language {
        super::project::check_language(&rom, code)?;
    }
    if let Some(script) = script.as_ref().filter(|script| script.value.players() > rom.rules().players()) {
        let columns = script.value.players();
        let rules = rom.rules();
        let cause = format!("it has columns for {columns} players, and rules {rules} has two; `--rules 2` has four");
        return Err(Failure::about(script.path)(cause));
    }
    let is_played_by_hand = storage.is_some() && args.console.is_empty();
    let mut frontend = power_on(args, &rom, &mut setup, storage);
    let input_ends_at = connect_input(&mut frontend, script, replay)?;
    if let Some(ghost) = ghost {
        add_ghost(&mut frontend, &ghost, &path, &setup)?;
    }
    match state {
        // If its replay must be played, the window shows how far that is.
        Some(state) if is_played_by_hand => {
            frontend.start_loading_state(state.value).map_err(Failure::about(state.path))?;
        }
        Some(state) => load_state(&mut frontend, &state)?,
        None => {}
    }
    for line in &args.console {
        run_console_line(&mut frontend, line);
    }
    Ok(StartedGame { frontend, path, setup, rules, report, input_ends_at, columns })
}

/// Makes ready for a game that is to come from a host.
fn start_without_game(
    args: &Play,
    script: Option<Named<InputScript>>,
    columns: Option<usize>,
) -> Result<StartedGame, Failure> {
    let mut frontend = Frontend::without_game(args.pacing.into());
    frontend.set_sprite_cap(!args.no_sprite_cap);
    let input_ends_at = connect_input(&mut frontend, script, None)?;
    let path = PathBuf::from(HOSTS_GAME);
    Ok(StartedGame {
        frontend,
        setup: plain_setup(&path),
        path,
        rules: None,
        report: Report::default(),
        input_ends_at,
        columns,
    })
}

fn game_path(args: &Play, recording: Option<&Named<Replay>>, default_game: &str) -> Result<PathBuf, Failure> {
    if let Some(path) = &args.path {
        return Ok(path.clone());
    }
    let Some(recording) = recording else { return Ok(default_game.into()) };
    match &recording.value.setup.built_in {
        Some(name) => Ok(name.into()),
        None => Err(Failure::new(format_args!("{}; give that game's path too", recording.made_in()))),
    }
}

/// Powers the game on. If there is a `storage`, the progress in it first goes into `setup`.
fn power_on(args: &Play, rom: &Rom, setup: &mut Setup, storage: Option<&mut DiskStorage>) -> Frontend<Flow> {
    let mut storage_error = None;
    if let Some(storage) = storage {
        match saves::load_progress(storage, rom) {
            Ok(progress) => setup.progress = progress,
            Err(error) => storage_error = Some(error),
        }
    }
    if let Some(code) = &args.language {
        setup.progress.choose_language(code);
    }
    let mut frontend = Frontend::powering_on(rom, args.pacing.into(), setup.clone());
    frontend.set_sprite_cap(!args.no_sprite_cap);
    if let Some(error) = storage_error {
        super::window::warn(&mut frontend, &error);
    }
    frontend
}

/// Lets a script or a replay press the buttons, and gives its length in ticks.
fn connect_input(
    frontend: &mut Frontend<Flow>,
    script: Option<Named<InputScript>>,
    replay: Option<Named<Replay>>,
) -> Result<Option<u64>, Failure> {
    if let Some(script) = script {
        let ticks = script.value.ticks();
        frontend.play_script(script.value);
        return Ok(Some(ticks));
    }
    if let Some(replay) = replay {
        let ticks = replay.value.ticks();
        frontend.play_replay(replay.value).map_err(Failure::about(replay.path))?;
        return Ok(Some(ticks));
    }
    Ok(None)
}

/// A ghost runs in its own level and under its own rules, which need not be the player's.
fn add_ghost(frontend: &mut Frontend<Flow>, ghost: &Named<Replay>, game: &Path, setup: &Setup) -> Result<(), Failure> {
    let replay = &ghost.value;
    let mut rom = frontend.console().rom().clone();
    let is_corrected_otherwise = replay.setup.corrections != frontend.recording().setup.corrections;
    if replay.setup.level != setup.level || replay.rules() != rom.rules() || is_corrected_otherwise {
        (rom, _) = progress::load(game, &replay.setup.recorded_options(Some(replay.rules())))?;
    }
    frontend.race(replay.setup.power_on(&rom), replay).map_err(Failure::about(ghost.path))
}

fn load_state(frontend: &mut Frontend<Flow>, state: &Named<SaveState>) -> Result<(), Failure> {
    let loaded = progress::showing(state.path, |_| frontend.load_state(&state.value));
    let loaded = loaded.map_err(Failure::about(state.path))?;
    if let Some(caveat) = loaded.caveat() {
        say(format_args!("warning: {}: {caveat}", state.path.display()));
    }
    Ok(())
}

fn run_console_line(frontend: &mut Frontend<Flow>, line: &str) {
    let answer = frontend.command(line).to_owned();
    for text in frontend.console().log().iter().chain([&answer]) {
        if !text.is_empty() {
            say(text);
        }
    }
}
