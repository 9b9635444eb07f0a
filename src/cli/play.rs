//! `play` and `run`: starting a game as the options say, and keeping what they ask for.

use std::path::{Path, PathBuf};

use tilebeam::internal::{Deck, Locker, Pacing, Streamer};
use tilebeam::{Flow, Game, InputScript, Report};

use super::args::{self, Play};
use super::record::{Gif, Record, Wav};
use super::setup::{Setup, made_in, read_file, read_replay};
use super::{Failure, Outcome, progress};

/// `run` stops here when nothing else says when.
const DEFAULT_TICKS: u64 = 600;

/// The files that are written as a game goes on.
pub(super) struct Capture {
    ticks_left: u64,
    trace: Option<Record>,
    wav: Option<Wav>,
    gif: Option<Gif>,
    failure: Option<Failure>,
}

/// A game that is ready for its first tick.
pub(super) struct Start {
    pub deck: Deck<Flow>,
    pub capture: Capture,
    pub path: PathBuf,
    pub setup: Setup,
    pub report: Report,
}

/// `locker` has the saved progress, if that is to be used. `endless` says to go on when nothing says when to stop.
pub(super) fn start(args: &Play, locker: Option<&Locker>, endless: bool) -> Outcome<Start> {
    let script = |path: &Path| {
        tilebeam::internal::decode_text(read_file(path)?).parse::<InputScript>().map_err(Failure::of(path))
    };
    let (script, replay) =
        (args.input.as_deref().map(script).transpose()?, args.replay.as_deref().map(read_replay).transpose()?);
    let ghost = args.ghost.as_deref().map(read_replay).transpose()?;
    let recorded = replay.as_ref().or(ghost.as_ref()).map(|(_, setup)| setup);
    let path = args
        .path
        .clone()
        .or(recorded.and_then(Setup::game))
        .unwrap_or_else(|| if endless && args.record.is_none() { ":menu" } else { ":meadow" }.into());
    let mut setup = args.reading.over(recorded.cloned().unwrap_or_else(|| Setup::of(&path)));
    setup.seed = args.seed.unwrap_or(setup.seed);
    let recording = args.replay.as_ref().or(args.ghost.as_ref()).zip(replay.as_ref().or(ghost.as_ref()));
    let made_in = recording.map(|(file, (replay, _))| made_in(file, replay));
    if let Some(made_in) = made_in.as_ref().filter(|_| args.path.is_none() && setup.game().is_none()) {
        return Err(Failure(format!("error: {made_in}; give that game's path too")));
    }
    let (rom, report) = progress::load(&path, &setup.options()).map_err(|error| Failure::noting(error, made_in))?;
    super::warn(&report.warnings);
    let saved = locker.map(|locker| locker.progress(&rom)).transpose();
    setup.progress = saved.as_ref().ok().cloned().flatten().unwrap_or(setup.progress);

    let pacing = if matches!(args.pacing, args::Pacing::Strict) { Pacing::Strict } else { Pacing::Auto };
    let mut deck = Deck::new(setup.power_on(&rom), pacing);
    deck.set_setup(setup.text());
    deck.set_sprite_cap(!args.no_sprite_cap);
    if let Err(error) = saved {
        super::window::complain(&mut deck, &error);
    }
    let length = script.as_ref().map(InputScript::ticks).or(replay.as_ref().map(|(replay, _)| replay.ticks()));
    script.into_iter().for_each(|script| deck.play_script(script));
    if let Some(((replay, _), file)) = replay.zip(args.replay.as_ref()) {
        deck.play_replay(replay).map_err(Failure::of(file))?;
    }
    if let Some(((replay, own), file)) = ghost.zip(args.ghost.as_ref()) {
        let rom = if own.level == setup.level { rom.clone() } else { progress::load(&path, &own.options())?.0 };
        deck.race(own.power_on(&rom), &replay).map_err(Failure::of(file))?;
    }
    if let Some(file) = &args.state {
        let caveat = deck.load_state(&read_file(file)?).map_err(Failure::of(file))?;
        caveat.iter().for_each(|caveat| eprintln!("warning: {}: {caveat}", file.display()));
    }
    for line in &args.console {
        let answer = deck.command(line).to_owned();
        deck.console()
            .log()
            .iter()
            .chain([&answer])
            .filter(|text| !text.is_empty())
            .for_each(|text| eprintln!("{text}"));
    }
    // A path that cannot be written is better known before the game than after it.
    args.record.iter().try_for_each(|file| {
        std::fs::File::options().create(true).append(true).open(file).map(drop).map_err(Failure::of(file))
    })?;
    let unless_said = if endless {
        u64::MAX
    } else {
        length.map_or(DEFAULT_TICKS, |length| length.saturating_sub(deck.console().ticks()))
    };
    let capture = Capture {
        ticks_left: args.frames.unwrap_or(unless_said),
        trace: args.trace.as_ref().map(|path| Record::create(path, "")).transpose()?,
        wav: args.wav.as_deref().map(Wav::create).transpose()?,
        gif: args.gif.as_ref().map(|path| Gif::create(path, rom.profile().screen())).transpose()?,
        failure: None,
    };
    Ok(Start { deck, capture, path, setup, report })
}

impl Capture {
    pub(super) fn is_going(&self) -> bool {
        self.ticks_left > 0 && self.failure.is_none() && !self.trace.as_ref().is_some_and(Record::has_failed)
    }

    /// Notes a tick, drawing it if that is needed or if `draws` says so.
    pub(super) fn note(&mut self, deck: &mut Deck<Flow>, draws: Option<&mut Vec<u8>>) {
        match (&mut self.gif, draws) {
            (Some(gif), _) => self.failure = gif.add(&deck.game_picture()).err(),
            (None, Some(frame)) => {
                frame.resize((deck.frame_size().x * deck.frame_size().y * 4) as usize, 0);
                deck.draw(frame);
            }
            // Only a drawn tick has dropped sprites.
            (None, None) if self.trace.is_some() => drop(deck.game_picture()),
            (None, None) => {}
        }
        self.trace.iter_mut().for_each(|trace| trace.trace(deck.console()));
        self.failure = self.failure.take().or_else(|| self.wav.as_mut()?.add(deck.samples()).err());
        deck.console().log().iter().for_each(|line| eprintln!("{line}"));
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    /// Writes all that it can, and then reports the first thing that went wrong.
    pub(super) fn finish(self, args: &Play, path: &Path, deck: &mut Deck<Flow>) -> Outcome {
        if let Some((file, tick)) = args.record.as_ref().zip(deck.recording().altered()) {
            eprintln!(
                "warning: {}: the game was altered at tick {tick}, so it will not play back past that",
                file.display()
            );
        }
        let outcomes = [
            self.failure.map_or(Ok(()), Err),
            args.record.iter().try_for_each(|file| {
                tilebeam::internal::write_whole(file, &deck.recording().to_bytes()).map_err(Failure::of(file))
            }),
            args.screenshot
                .iter()
                .try_for_each(|file| tilebeam::save_png(&deck.screenshot(), file).map_err(Failure::of(file))),
            self.trace.map_or(Ok(()), Record::finish),
            self.wav.map_or(Ok(()), Wav::finish),
            self.gif.map_or(Ok(()), Gif::finish),
            deck.desync().zip(args.replay.as_ref()).map_or(Ok(()), |(error, file)| Err(Failure::of(file)(error))),
            deck.console().game().failure().map_or(Ok(()), |failure| Err(Failure::of(path)(failure))),
        ];
        outcomes.into_iter().collect()
    }
}

pub(super) fn headless(args: &Play) -> Outcome {
    let Start { mut deck, mut capture, path, .. } = start(args, None, false)?;
    if args.timing_csv.is_some() {
        eprintln!("warning: --timing-csv is for a window, and `run` has no frames to time");
    }
    let (mut streamer, mut frame) = (Streamer::new(deck.console().rom()), Vec::new());
    while capture.is_going() && deck.desync().is_none() && deck.console().game().failure().is_none() {
        deck.tick();
        capture.note(&mut deck, Some(&mut frame));
        streamer.follow(deck.console());
    }
    deck.set_xray(args.xray.map(Into::into));
    capture.finish(args, &path, &mut deck)
}
