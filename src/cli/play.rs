//! `play` and `run`.

use std::io::Read;
use std::path::Path;

use tilebeam::{
    Console, Deck, FrameTiming, InputScript, LoadOptions, Opener, Pacing, Platformer, Problem, Streamer, Watcher,
};

use super::args::{self, Play};
use super::record::Record;
use super::{Failure, Outcome, progress};

/// `run` stops here when nothing else says when.
const DEFAULT_TICKS: u64 = 600;
/// Days of play.
const MAX_INPUT_BYTES: u64 = 32 << 20;
const NOTICE_TICKS: u32 = 6 * tilebeam::TICKS_PER_SECOND;

/// Everything about a game that the options ask to be kept.
struct Session {
    options: LoadOptions,
    ticks_left: u64,
    trace: Option<Record>,
    timing: Option<Record>,
    frames: u64,
    /// Where a tick is drawn for its trace line, since only a drawn tick has dropped sprites.
    scratch: Vec<u8>,
}

fn read_script(path: &Path) -> Outcome<InputScript> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Failure::of(path))?;
    if bytes.len() as u64 > MAX_INPUT_BYTES {
        return Err(Failure::of(path)(format!("an input file may have {MAX_INPUT_BYTES} bytes")));
    }
    tilebeam::decode_text(bytes).parse().map_err(Failure::of(path))
}

/// What a player is told in the window, where standard error may not be seen.
fn notice(warnings: &[Problem]) -> String {
    match warnings {
        [] => String::new(),
        [only] => format!("Warning: {}", only.message),
        [first, rest @ ..] => format!("Warning: {} (and {} more; see tilebeam check)", first.message, rest.len()),
    }
}

impl Session {
    /// `endless` says whether to go on when neither `--frames` nor `--input` says when to stop.
    fn start(args: &Play, endless: bool) -> Outcome<(Self, Deck<Platformer>)> {
        let (options, script) = (args.reading.options(), args.input.as_deref().map(read_script).transpose()?);
        let (rom, report) =
            args.path.as_ref().map_or_else(|| options.load_starter(), |path| progress::load(path, &options))?;
        super::warn(&report.warnings);
        let pacing = if matches!(args.pacing, args::Pacing::Strict) { Pacing::Strict } else { Pacing::Auto };
        let mut deck = Deck::new(Console::new(rom.clone(), Platformer::new(&rom)), pacing);
        deck.set_sprite_cap(!args.no_sprite_cap);
        if !report.warnings.is_empty() {
            deck.announce(&notice(&report.warnings), NOTICE_TICKS);
        }
        let unless_said = if endless { u64::MAX } else { script.as_ref().map_or(DEFAULT_TICKS, InputScript::ticks) };
        deck.play_script(script.unwrap_or_default());
        let trace = args.trace.as_ref().map(|path| Record::create(path, "")).transpose()?;
        let timing = args
            .timing_csv
            .as_ref()
            .filter(|_| endless)
            .map(|path| Record::create(path, Record::TIMING_HEADER))
            .transpose()?;
        Ok((
            Self {
                options,
                ticks_left: args.frames.unwrap_or(unless_said),
                trace,
                timing,
                frames: 0,
                scratch: Vec::new(),
            },
            deck,
        ))
    }

    fn draw(&mut self, deck: &mut Deck<Platformer>) {
        let screen = deck.console().rom().profile().screen();
        self.scratch.resize((screen.x * screen.y * 4) as usize, 0);
        deck.draw(&mut self.scratch);
    }

    /// Notes a tick that has been drawn, and says whether to go on.
    fn note(&mut self, deck: &Deck<Platformer>) -> bool {
        self.trace.iter_mut().for_each(|trace| trace.trace(deck.console()));
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left > 0 && !self.trace.as_ref().is_some_and(Record::has_failed)
    }

    fn finish(self, args: &Play, deck: &mut Deck<Platformer>) -> Outcome {
        args.screenshot
            .iter()
            .try_for_each(|path| tilebeam::save_png(&deck.screenshot(), path).map_err(Failure::of(path)))?;
        [self.trace, self.timing].into_iter().flatten().try_for_each(Record::finish)
    }
}

impl Watcher<Platformer> for Session {
    fn ticked(&mut self, deck: &mut Deck<Platformer>) -> bool {
        if self.trace.is_some() {
            self.draw(deck);
        }
        self.note(deck)
    }

    fn presented(&mut self, deck: &Deck<Platformer>, timing: &FrameTiming) {
        self.timing.iter_mut().for_each(|record| record.timing(self.frames, timing, deck.pacer()));
        self.frames += 1;
    }

    fn opener(&self) -> Option<Opener<Platformer>> {
        // The other options were about the first map.
        let mut options = LoadOptions::default();
        options.profile = self.options.profile;
        Some(Box::new(move |path| match options.load(path) {
            Ok((rom, report)) => {
                super::warn(&report.warnings);
                Ok((rom, Platformer::new, notice(&report.warnings)))
            }
            Err(error) => {
                eprintln!("{error:#}");
                Err(error.to_string())
            }
        }))
    }
}

pub(super) fn headless(args: &Play) -> Outcome {
    let (mut session, mut deck) = Session::start(args, false)?;
    if args.timing_csv.is_some() {
        eprintln!("warning: --timing-csv is for a window, and `run` has no frames to time");
    }
    let mut streamer = Streamer::new(deck.console().rom());
    let mut going = session.ticks_left > 0;
    while going {
        deck.tick();
        session.draw(&mut deck);
        deck.console().view().into_iter().for_each(|view| streamer.look_at(view));
        going = session.note(&deck);
    }
    session.finish(args, &mut deck)
}

pub(super) fn in_window(args: &Play) -> Outcome {
    let (mut session, mut deck) = Session::start(args, true)?;
    if session.ticks_left > 0 {
        deck = tilebeam::play_deck(deck, &mut session).map_err(|error| Failure(format!("error: {error}")))?;
    }
    session.finish(args, &mut deck)
}
