//! Dialogue: a text with a speaker and a portrait, shown a few rows at a time, and perhaps a list of choices after it.
//!
//! This file holds what is said and takes the player's buttons. `layout` says where it all lies, and `draw` draws it. A
//! text from a map is read from its object on every tick, so that a sign needs no memory of its own.

mod draw;
mod layout;

use serde::{Deserialize, Serialize};
use tilebeam::internal::{Words, paragraphs};
use tilebeam::{Button, Handle, Input, Name, Properties, Rom, Tick};

use super::actors::{ON, later_properties};
use super::interludes::{CHARACTERS_PER_TICK, Interlude};
use super::vocabulary::{self, Kind, Prop};
use super::{Context, Phase, Platformer};
pub(crate) use draw::draw_arrow;
use layout::Layout;

/// The choices take no answer for this long after they appear, or a player who is hurrying the text would give one.
const GUARD_TICKS: u32 = 6;

/// What a script says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dialogue {
    pub text: String,
    pub speaker: String,
    pub portrait: Name,
    pub choices: Vec<Choice>,
    /// Whether B leaves with no answer.
    pub can_cancel: bool,
    /// The choice that the cursor starts on.
    pub cursor: usize,
    /// The number by which whoever waits for it knows that it has ended. It is 0 if nobody waits.
    pub ticket: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub text: String,
    /// What stands at the right of its row, such as a price.
    pub note: String,
    /// What the box says while the cursor is on it.
    pub about: String,
    pub icon: Name,
    pub is_disabled: bool,
}

impl Dialogue {
    /// Copies an object's text, speaker and portrait.
    pub(super) fn of_object(properties: &Properties) -> Self {
        Self {
            text: vocabulary::TEXT.text(properties).into(),
            speaker: vocabulary::SPEAKER.text(properties).into(),
            portrait: vocabulary::PORTRAIT.text(properties).trim().into(),
            ..Self::default()
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        // It is about the size of a choice in memory. The true size is not the same in a browser, and this is in the state.
        const CHOICE_BYTES: usize = 112;
        let of_choice = |choice: &Choice| CHOICE_BYTES + choice.text.len() + choice.note.len() + choice.about.len();
        self.text.len() + self.speaker.len() + self.choices.iter().map(of_choice).sum::<usize>()
    }
}

/// How far the player has got with a dialogue. The paragraph and the ticks are in [`Phase::Reading`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Talk {
    /// It is `None` for an object's text, or a plain speech.
    pub dialogue: Option<Box<Dialogue>>,
    /// Which boxful of the paragraph is showing.
    part: usize,
    cursor: usize,
    /// The first choice that the list shows.
    top: usize,
    /// Whether the box is at the bottom of the screen, because the hero is near the top.
    is_low: bool,
    /// The last ticket that was given out, and those of the dialogues that have ended and not been asked after.
    ticket: u32,
    pub ended: Vec<u32>,
    /// What the player chose when there was last a choice, unless they cancelled.
    answer: Option<usize>,
}

/// A dialogue in the player's language, wherever it comes from.
#[derive(Clone, Copy)]
struct Lines<'a> {
    words: Words<'a>,
    text: &'a str,
    speaker: &'a str,
    portrait: Name,
    listed: &'a [Choice],
    /// The properties of the object that it belongs to, which may hold choices too.
    properties: &'a Properties,
}

/// A choice in the player's language.
#[derive(Clone, Copy, Default)]
struct Row<'a> {
    text: &'a str,
    note: &'a str,
    about: &'a str,
    icon: Name,
    is_disabled: bool,
    targets: Option<&'static Prop>,
}

impl<'a> Lines<'a> {
    fn paragraph(self, number: usize) -> Option<&'a str> {
        paragraphs(self.text).nth(number).map(|paragraph| self.words.translate(paragraph))
    }

    fn choices(self) -> impl Iterator<Item = Row<'a>> + Clone {
        let words = self.words;
        let listed = self.listed.iter().map(move |choice| Row {
            text: words.translate(&choice.text),
            note: words.translate(&choice.note),
            about: words.translate(&choice.about),
            icon: choice.icon,
            is_disabled: choice.is_disabled,
            targets: None,
        });
        let of_object = const { &vocabulary::CHOICES }.iter().filter_map(move |[text, targets]| {
            let text = words.translate(text.text(self.properties).trim());
            (!text.is_empty()).then_some(Row { text, targets: Some(targets), ..Row::default() })
        });
        listed.chain(of_object)
    }
}

/// What the players have done on one tick.
struct Presses {
    confirms: bool,
    cancels: bool,
    /// It is -1 for up and 1 for down.
    step: i32,
}

impl Platformer {
    /// Whether texts are shown as dialogues, rather than in the way of rules 1.
    pub(super) fn talks(&self, rom: &Rom) -> bool {
        rom.rules().pages_long_texts() || self.talk.dialogue.is_some()
    }

    fn lines<'a>(&'a self, rom: &'a Rom, speaker: Option<Handle>) -> Lines<'a> {
        let words = rom.words(self.language);
        let actor = speaker.and_then(|speaker| self.world.get(speaker));
        let properties = actor.map_or(const { &Properties::NONE }, |actor| later_properties(rom, actor));
        let of_object = Lines {
            words,
            text: if speaker.is_some() { vocabulary::TEXT.text(properties) } else { &self.said },
            speaker: words.translate(vocabulary::SPEAKER.text(properties)),
            portrait: vocabulary::PORTRAIT.text(properties).trim().into(),
            listed: &[],
            properties,
        };
        match self.talk.dialogue.as_deref() {
            Some(Dialogue { text, speaker, portrait, choices, .. }) => {
                Lines { text, speaker: words.translate(speaker), portrait: *portrait, listed: choices, ..of_object }
            }
            None => of_object,
        }
    }

    /// Shows a dialogue in its turn, and gives the ticket that [`take_ended`](Self::take_ended) will have for it.
    pub(crate) fn converse(&mut self, tick: &mut Tick, mut dialogue: Dialogue) -> u32 {
        self.talk.ticket = self.talk.ticket % u32::MAX + 1;
        dialogue.ticket = self.talk.ticket;
        self.request_interlude(&mut Context::new(tick, &mut ()), Interlude::Dialogue(Box::new(dialogue)));
        self.talk.ticket
    }

    /// Gives the tickets of the dialogues that have ended since this was last asked.
    pub(crate) fn take_ended(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.talk.ended)
    }

    /// What the player chose when there was last a choice, counting from 0. There is none if they cancelled.
    pub(crate) fn answer(&self) -> Option<usize> {
        self.talk.answer
    }

    pub(crate) fn is_reading(&self) -> bool {
        matches!(self.phase, Phase::Reading { .. })
    }

    /// Runs a tick of any dialogue, and nothing else. A screen that a script draws has its lists by this.
    pub(crate) fn update_reading(&mut self, tick: &mut Tick) {
        if let Phase::Reading { speaker, page, ticks } = self.phase {
            let mut no_hooks = ();
            let context = &mut Context::new(tick, &mut no_hooks);
            self.read(context, speaker, page, ticks);
            self.start_next_interlude(context);
        }
    }

    pub(super) fn start_talk(&mut self, context: &mut Context, speaker: Option<Handle>) {
        let lines = self.lines(context.rom, speaker);
        let choices = lines.choices().count();
        if lines.paragraph(0).is_none() && choices == 0 {
            return self.note_end_of_talk(context, speaker);
        }
        let view = self.camera.view(context.rom);
        let hero = self.players().next().map(|(_, hero)| hero.body.rect);
        self.talk.is_low = hero.is_some_and(|hero| hero.y < view.center().y - view.h / 12);
        self.talk.part = 0;
        self.talk.top = 0;
        self.talk.cursor = self.talk.dialogue.as_ref().map_or(0, |own| own.cursor).min(choices.saturating_sub(1));
        self.is_won_while_reading = self.is_won();
        self.phase = Phase::Reading { speaker, page: 0, ticks: 0 };
        self.scroll_to_cursor(context.rom);
        context.tick.emit("read");
    }

    fn presses(&self, tick: &Tick) -> Presses {
        let pressed = |button| (0..Input::MAX_PLAYERS).any(|player| self.pad(tick, player).pressed(button));
        Presses {
            confirms: pressed(Button::A) || pressed(Button::Start),
            cancels: pressed(Button::B),
            step: i32::from(pressed(Button::Down)) - i32::from(pressed(Button::Up)),
        }
    }

    pub(super) fn update_talk(&mut self, context: &mut Context) {
        let Phase::Reading { speaker, page, ticks } = self.phase else { return };
        let lines = self.lines(context.rom, speaker);
        let layout = Layout::new(self, context.rom, lines, page);
        let written = layout.characters().div_ceil(CHARACTERS_PER_TICK) as u32;
        let presses = self.presses(context.tick);
        let wants_more = presses.confirms || presses.cancels || presses.step < 0 || context.tick.pointer().released();
        let has_next_page = lines.paragraph(page + 1).is_some();
        let has_list = layout.list.is_some();
        let has_more_rows = layout.has_more_rows;

        self.phase = Phase::Reading { speaker, page, ticks: ticks.saturating_add(1) };
        if ticks >= written && has_list {
            return self.choose(context, &presses, ticks >= written + GUARD_TICKS);
        }
        if !wants_more {
            return;
        }
        if ticks < written {
            // The first press shows the rest of the box at once.
            self.phase = Phase::Reading { speaker, page, ticks: written };
        } else if has_more_rows {
            self.talk.part += 1;
            self.phase = Phase::Reading { speaker, page, ticks: 0 };
        } else if has_next_page {
            self.talk.part = 0;
            self.phase = Phase::Reading { speaker, page: page + 1, ticks: 0 };
        } else {
            self.end_talk(context, speaker);
        }
        self.scroll_to_cursor(context.rom);
    }

    /// Moves the cursor of the list, and ends the dialogue if the player has chosen.
    fn choose(&mut self, context: &mut Context, presses: &Presses, takes_answer: bool) {
        let Phase::Reading { speaker, page, .. } = self.phase else { return };
        let lines = self.lines(context.rom, speaker);
        let Some(list) = Layout::new(self, context.rom, lines, page).list else { return };
        let pointer = context.tick.pointer();
        let pointed = pointer.stirred().and_then(|at| list.choice_at(at));
        let scrolled = pointer.clicked().and_then(|at| list.choice_beyond(at));
        let stepped = (self.talk.cursor as i32 + presses.step).rem_euclid(list.count as i32) as usize;
        let cursor = pointed.or(scrolled).unwrap_or(stepped);
        let choice = lines.choices().nth(cursor).unwrap_or_default();
        let Row { is_disabled, targets, .. } = choice;

        let confirms = takes_answer && (presses.confirms || (pointer.released() && pointed.is_some()));
        let is_clicked_away = pointer.released() && pointed.is_none() && scrolled.is_none();
        let can_cancel = self.talk.dialogue.as_ref().is_some_and(|dialogue| dialogue.can_cancel);
        if cursor != self.talk.cursor {
            self.talk.cursor = cursor;
            self.scroll_to_cursor(context.rom);
            context.tick.sound("blip");
        }
        if confirms && is_disabled {
            context.tick.sound("locked");
        } else if confirms {
            self.talk.answer = Some(cursor);
            if let Some((speaker, targets)) = speaker.zip(targets) {
                self.signal_by(context.level, speaker, targets, ON);
            }
            context.tick.sound("confirm");
            context.tick.emit("answer");
            self.end_talk(context, speaker);
        } else if takes_answer && can_cancel && (presses.cancels || is_clicked_away) {
            self.talk.answer = None;
            context.tick.emit("answer");
            self.end_talk(context, speaker);
        }
    }

    fn scroll_to_cursor(&mut self, rom: &Rom) {
        let Phase::Reading { speaker, page, .. } = self.phase else { return };
        if let Some(list) = Layout::new(self, rom, self.lines(rom, speaker), page).list {
            let cursor = self.talk.cursor;
            self.talk.top = self.talk.top.min(cursor).max((cursor + 1).saturating_sub(list.shown.len()));
        }
    }

    fn end_talk(&mut self, context: &mut Context, speaker: Option<Handle>) {
        self.phase =
            if std::mem::take(&mut self.is_won_while_reading) { Phase::Won { ticks: 0 } } else { Phase::Playing };
        self.note_end_of_talk(context, speaker);
        // What an answer has switched on follows at once, so that the level does not move between two parts of a talk.
        if speaker.is_some() {
            self.deliver_events(context);
        }
    }

    fn note_end_of_talk(&mut self, context: &Context, speaker: Option<Handle>) {
        if let Some(dialogue) = self.talk.dialogue.take().filter(|dialogue| dialogue.ticket > 0) {
            self.talk.ended.push(dialogue.ticket);
        }
        if let Some(speaker) = speaker.filter(|&speaker| matches!(self.kind(speaker), Kind::Sign | Kind::Speech)) {
            self.signal(context.level, speaker, ON);
        }
    }
}
