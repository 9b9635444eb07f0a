//! Music Macro Language. Lines are first sorted into tracks, phrases and instruments; then each track is played through.

use std::collections::BTreeMap;

use super::patch::{Patch, SampleLoader, Wave, semitone, settings};
use super::score::{Note, Score, Track};
use super::{Fault, SAMPLE_RATE};
use crate::math::{quoted, suggestion};

/// In the order of the voices.
const TRACKS: [(&str, Wave); 5] = [
    ("pulse1", Wave::Pulse),
    ("pulse2", Wave::Pulse),
    ("triangle", Wave::Triangle),
    ("noise", Wave::Noise),
    ("sample", Wave::Sample),
];
/// The units in a whole note. Every usual length and tuplet divides it.
const WHOLE: u64 = 403_200;
const MAX_BYTES: usize = 1 << 20;
/// Characters read, counting each time round a loop.
const MAX_STEPS: usize = 4_000_000;
const MAX_NOTES: usize = 200_000;
const MAX_DEPTH: usize = 16;

/// Characters, each with its place in the text.
type Line = [(usize, char)];

#[derive(Default)]
struct Sheet {
    tracks: [Vec<(usize, char)>; TRACKS.len()],
    phrases: BTreeMap<String, Vec<(usize, char)>>,
    instruments: BTreeMap<String, usize>,
    patches: Vec<Patch>,
    tempo: Option<u64>,
    once: bool,
}

impl Sheet {
    fn read(text: &str, loader: SampleLoader) -> Result<Self, Fault> {
        let mut sheet = Self { patches: vec![Patch::new()], ..Self::default() };
        let (mut open, mut end): (Option<Result<usize, String>>, usize) = (None, 0);
        for whole in text.split_inclusive(['\n', '\r']) {
            let line = whole.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            end += whole.len();
            let at = end - line.len();
            let line = line.split(';').next().unwrap_or_default().trim_end();
            let (word, after) =
                line.split_at(line.find(|c: char| c.is_whitespace() || ":=".contains(c)).unwrap_or(line.len()));
            let (word, marked) = (word.to_lowercase(), |mark| after.trim_start().strip_prefix(mark));
            let place = |rest: &str| at + line.len() - rest.len();
            let notes = match (marked(':'), marked('=')) {
                _ if line.is_empty() || line.starts_with('#') => continue,
                _ if word == "once" && after.is_empty() => {
                    sheet.once = true;
                    continue;
                }
                (colon, equals) if word == "tempo" => {
                    let value = colon.or(equals).unwrap_or(after).trim_start();
                    sheet.tempo = Some(tempo(value.parse().ok(), place(value))?);
                    continue;
                }
                (_, Some(_)) if word.starts_with(['@', '$']) && !word[1..].chars().all(is_of_name) => {
                    return Err(Fault(at, format!("the name {} may have only letters, digits and `_`", quoted(&word))));
                }
                (_, Some(rest)) if word.starts_with('@') => {
                    let mut patch = Patch::new();
                    settings(rest, place(rest)).try_for_each(|setting| patch.set(&setting, false, loader))?;
                    if sheet.instruments.insert(word[1..].into(), sheet.patches.len()).is_some() {
                        return Err(Fault(at, format!("{} is defined twice", quoted(&word))));
                    }
                    sheet.patches.push(patch);
                    continue;
                }
                (_, Some(rest)) if word.starts_with('$') => {
                    if sheet.phrases.insert(word[1..].into(), Vec::new()).is_some() {
                        return Err(Fault(at, format!("{} is defined twice", quoted(&word))));
                    }
                    open = Some(Err(word[1..].into()));
                    rest
                }
                (Some(rest), _) => {
                    let names = TRACKS.map(|(name, _)| name);
                    let unknown = || Fault(at, format!("{} is no track; {}", quoted(&word), suggestion(&word, names)));
                    open = Some(Ok(names.iter().position(|&name| name == word).ok_or_else(unknown)?));
                    rest
                }
                (_, Some(_)) => {
                    return Err(Fault(
                        at,
                        "an instrument starts with `@`, and its settings are on that one line".into(),
                    ));
                }
                _ => line,
            };
            let list = match &open {
                Some(Ok(track)) => &mut sheet.tracks[*track],
                Some(Err(phrase)) => sheet.phrases.entry(phrase.clone()).or_default(),
                None => {
                    return Err(Fault(at, "notes belong to a track; start the line with `pulse1:` or another".into()));
                }
            };
            list.extend(notes.char_indices().map(|(index, c)| (place(notes) + index, c)).chain([(place(""), ' ')]));
        }
        Ok(sheet)
    }
}

fn is_of_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn tempo(beats: Option<i64>, at: usize) -> Result<u64, Fault> {
    within(beats, 20, 600, "the tempo", at).map(i64::unsigned_abs)
}

fn within(number: Option<i64>, least: i64, most: i64, what: &str, at: usize) -> Result<i64, Fault> {
    let wrong = || Fault(at, format!("{what} must be a whole number from {least} to {most}"));
    number.filter(|number| (least..=most).contains(number)).ok_or_else(wrong)
}

fn take(line: &mut &Line, wanted: impl Fn(char) -> bool) -> Option<char> {
    let &(_, first) = line.first().filter(|&&(_, first)| wanted(first))?;
    *line = &line[1..];
    Some(first)
}

fn word(line: &mut &Line, wanted: impl Fn(char) -> bool + Copy) -> String {
    std::iter::from_fn(|| take(line, wanted)).collect()
}

fn number(line: &mut &Line) -> Option<i64> {
    let digits = word(line, |c| c.is_ascii_digit());
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(i64::MAX))
}

fn signed(line: &mut &Line) -> Option<i64> {
    let sign = if take(line, |c| "+-".contains(c)) == Some('-') { -1 } else { 1 };
    number(line).map(|number| number * sign)
}

/// Plays one track through. Its times are in units of [`WHOLE`].
struct Player<'a> {
    sheet: &'a Sheet,
    notes: Vec<Note>,
    tempos: Vec<(u64, u64)>,
    loop_start: Option<(u64, usize)>,
    time: u64,
    octave: i64,
    transpose: i64,
    length: u64,
    /// For how many eighths of its length a note is held.
    gate: u64,
    /// The volume, pan and instrument of the next note.
    model: Note,
    /// Whether the last thing was a note, and whether `&` has followed it.
    sounding: bool,
    slurred: bool,
    steps: usize,
}

impl Player<'_> {
    fn length(&self, line: &mut &Line, at: usize) -> Result<u64, Fault> {
        let written = number(line).map(|parts| within(Some(parts), 1, 192, "a length", at)).transpose()?;
        let plain = written.map_or(self.length, |parts| WHOLE / parts.unsigned_abs());
        Ok((0..=word(line, |c| c == '.').len().min(8)).map(|dots| plain >> dots).sum())
    }

    fn hold(&mut self, length: u64) {
        self.time += length;
        if let Some(note) = self.notes.last_mut().filter(|_| self.sounding) {
            note.lifted = self.time - length * (8 - self.gate) / 8;
        }
    }

    fn strike(&mut self, letter: i32, line: &mut &Line, at: usize) -> Result<(), Fault> {
        let accidentals =
            word(line, |c| "+#♯-♭".contains(c)).chars().map(|c| if "-♭".contains(c) { -1 } else { 1 }).sum::<i64>();
        let pitch = (12 * (self.octave + 1) + i64::from(letter) + accidentals + self.transpose) as f32;
        let before = self.notes.last_mut().filter(|_| std::mem::take(&mut self.slurred));
        let struck = before.map_or(self.time, |before| {
            before.lifted = self.time;
            before.struck
        });
        self.notes.push(Note { start: self.time, struck, pitch, ..self.model });
        self.sounding = true;
        self.length(line, at).map(|length| self.hold(length))
    }

    fn repeat(&mut self, line: &mut &Line, at: usize, depth: usize) -> Result<(), Fault> {
        let (mut open, mut exit) = (1, None);
        let end = line.iter().enumerate().position(|(index, &(_, c))| {
            open += i32::from(c == '[') - i32::from(c == ']');
            exit = exit.or((c == '/' && open == 1).then_some(index));
            open == 0
        });
        let end = end.ok_or_else(|| Fault(at, "this `[` has no `]`".into()))?;
        let (body, close) = (&line[..end], line[end].0);
        *line = &line[end + 1..];
        self.steps += end;
        for left in (0..within(number(line).or(Some(2)), 1, 999, "a count of repeats", close)?).rev() {
            self.play(&body[..exit.unwrap_or(end)], at, depth + 1)?;
            if let Some(exit) = exit.filter(|_| left > 0) {
                self.play(&body[exit + 1..], at, depth + 1)?;
            }
        }
        Ok(())
    }

    fn play(&mut self, mut line: &Line, from: usize, depth: usize) -> Result<(), Fault> {
        self.steps += line.len() + 1;
        if depth > MAX_DEPTH {
            return Err(Fault(from, format!("repeats and phrases may lie {MAX_DEPTH} deep")));
        }
        let (sheet, line) = (self.sheet, &mut line);
        let name = |line: &mut &Line| word(line, is_of_name).to_lowercase();
        while self.steps <= MAX_STEPS && self.notes.len() <= MAX_NOTES {
            let Some((&(at, command), rest)) = line.split_first() else { return Ok(()) };
            *line = rest;
            let unknown = |what: &str, name: &str, known: Vec<&String>| {
                let cure = suggestion(name, known.into_iter().map(String::as_str));
                Fault(at, format!("there is no {what} {}; {cure}", quoted(name)))
            };
            match command.to_ascii_lowercase() {
                'l' if command == 'L' && !line.first().is_some_and(|(_, next)| next.is_ascii_digit()) => {
                    self.loop_start = self.loop_start.or(Some((self.time, at)));
                }
                'l' => self.length = self.length(line, at)?,
                'r' => {
                    (self.sounding, self.slurred) = (false, false);
                    self.time += self.length(line, at)?;
                }
                '^' => self.length(line, at).map(|length| self.hold(length))?,
                '&' => self.slurred = self.sounding,
                'o' => self.octave = within(number(line), 0, 9, "the octave", at)?,
                '>' => self.octave = within(Some(self.octave + 1), 0, 9, "the octave", at)?,
                '<' => self.octave = within(Some(self.octave - 1), 0, 9, "the octave", at)?,
                'v' => self.model.volume = within(number(line), 0, 15, "the volume", at)? as f32 / 15.0,
                'q' => self.gate = within(number(line), 1, 8, "the gate", at)?.unsigned_abs(),
                'p' => self.model.pan = within(signed(line), -100, 100, "the pan", at)? as f32,
                'k' => self.transpose = within(signed(line), -48, 48, "the transposition", at)?,
                't' => self.tempos.push((self.time, tempo(number(line), at)?)),
                '[' => self.repeat(line, at, depth)?,
                '@' => {
                    let (name, known) = (name(line), &sheet.instruments);
                    self.model.patch =
                        *known.get(&name).ok_or_else(|| unknown("instrument", &name, known.keys().collect()))?;
                }
                '$' => {
                    let (name, known) = (name(line), &sheet.phrases);
                    self.play(
                        known.get(&name).ok_or_else(|| unknown("phrase", &name, known.keys().collect()))?,
                        at,
                        depth + 1,
                    )?;
                }
                other if other == '|' || other.is_whitespace() => {}
                '#' | '/' if line.first().is_some_and(|&(_, next)| next == '/' || (command == '#' && next == ' ')) => {
                    return Err(Fault(at, "a comment starts with `;`".into()));
                }
                ']' | '/' => return Err(Fault(at, format!("this `{command}` belongs to no `[`"))),
                other => {
                    let letter = semitone(other)
                        .ok_or_else(|| Fault(at, format!("`{}` is no note or command", command.escape_debug())))?;
                    self.strike(letter, line, at)?;
                }
            }
        }
        Err(Fault(
            from,
            format!("with its repeats written out, a track may have {MAX_NOTES} notes and {MAX_STEPS} characters"),
        ))
    }
}

/// Turns units into samples. `tempos` are times and beats a minute, of which the first is at 0.
fn clock(mut tempos: Vec<(u64, u64)>) -> impl Fn(u64) -> u64 {
    let samples =
        |units: u64, beats: u64| (u128::from(units) * 240 * u128::from(SAMPLE_RATE) / u128::from(WHOLE * beats)) as u64;
    tempos.sort_by_key(|&(time, _)| time);
    let mut starts = vec![0];
    tempos
        .windows(2)
        .for_each(|pair| starts.push(starts[starts.len() - 1] + samples(pair[1].0 - pair[0].0, pair[0].1)));
    move |time| {
        let index = tempos.partition_point(|&(from, _)| from <= time) - 1;
        starts[index] + samples(time - tempos[index].0, tempos[index].1)
    }
}

pub(super) fn parse(text: &str, loader: SampleLoader) -> Result<Score, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault(0, format!("a song may have {MAX_BYTES} bytes")));
    }
    let sheet = Sheet::read(text, loader)?;
    let (mut tracks, mut tempos, mut end, mut loop_start) =
        (Vec::new(), vec![(0, sheet.tempo.unwrap_or(120))], 0, None);
    for (voice, line) in sheet.tracks.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let model = Note { start: 0, struck: 0, lifted: 0, pitch: 0.0, volume: 0.8, pan: 0.0, patch: 0 };
        let mut player = Player {
            sheet: &sheet,
            notes: Vec::new(),
            tempos,
            loop_start: None,
            time: 0,
            octave: 4,
            transpose: 0,
            length: WHOLE / 4,
            gate: 7,
            model,
            sounding: false,
            slurred: false,
            steps: 0,
        };
        player.play(line, line[0].0, 0)?;
        if let Some((time, at)) = player.loop_start
            && *loop_start.get_or_insert(time) != time
        {
            return Err(Fault(at, "this `L` comes at another time than that of an earlier track".into()));
        }
        let wave = TRACKS[voice].1;
        if player.notes.iter().any(|note| (wave == Wave::Sample) != (sheet.patches[note.patch].wave == Wave::Sample)) {
            return Err(Fault(
                line[0].0,
                "instruments with `sample=FILE` are for the sample track, and it takes no others".into(),
            ));
        }
        (tempos, end) = (player.tempos, end.max(player.time));
        tracks.push(Track { wave, voice, notes: player.notes });
    }
    if end == 0 {
        return Err(Fault(0, "the song has no notes; write a line such as `pulse1: c d e`".into()));
    }
    let samples = clock(tempos);
    for note in tracks.iter_mut().flat_map(|track| &mut track.notes) {
        [note.start, note.struck, note.lifted] = [note.start, note.struck, note.lifted].map(&samples);
    }
    let loop_start = (!sheet.once).then(|| samples(loop_start.unwrap_or(0)));
    Ok(Score { patches: sheet.patches, tracks, length: samples(end), loop_start, priority: 5 })
}
