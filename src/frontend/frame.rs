//! The frame loop, which is the same on every platform.
//!
//! [`Frontend::run_frame`] is all that a host calls. Its steps are public too, so that a test or a run with no window
//! can take them one at a time.

use std::ops::ControlFlow;
use std::time::Duration;

use super::hotkeys::{FAST_FORWARD_KEY, REWIND_KEY};
use super::options::Closing;
use super::{Frontend, Host, Request};
use crate::apu::TICK_SAMPLES;
use crate::console::Game;
use crate::input::{Button, Input};
use crate::inspect::{FrameTiming, Xray};
use crate::math::Name;
use crate::net;
use crate::pace::FramePlan;

/// A picture that nobody is looking at is drawn this seldom.
const PAUSED_FRAME: Duration = Duration::from_millis(50);
/// How many ticks go by for each that is due, when fast-forwarding.
const FAST_FORWARD_RATE: u32 = 4;
/// How many ticks are taken back for each that is due, when rewinding.
const REWIND_RATE: u32 = 2;
const SAMPLE_EFFECT: Name = Name::new("coin");

/// What a frame did, and when the next one is wanted.
pub struct FrameReport {
    /// What its parts took.
    pub timing: FrameTiming,
    /// The time to sleep until, if vsync is not to set the pace.
    pub wake_at: Option<Duration>,
}

impl<G: Game> Frontend<G> {
    /// Runs one displayed frame, which starts at the time `now`: its ticks, its saves, and its picture.
    pub fn run_frame<H: Host<G>>(&mut self, host: &mut H, now: Duration) -> FrameReport {
        let mut timing = FrameTiming { start: now, ..FrameTiming::default() };
        let started = host.now();

        let plan = self.update(host, now);
        timing.ticks = plan.ticks;
        let updated = host.now();

        let streams_art = host.streams_art();
        match host.frame_buffer(self.frame_size()) {
            Some(frame) if streams_art => self.draw_without_waiting(frame),
            Some(frame) => self.draw(frame),
            None => {}
        }
        let drawn = host.now();

        host.present(self.presentation());
        timing.update = updated.saturating_sub(started);
        timing.draw = drawn.saturating_sub(updated);
        timing.present = host.now().saturating_sub(drawn);
        self.last_work = timing.update + timing.draw;
        self.update_profiler(&timing, H::STOPWATCH);
        FrameReport { timing, wake_at: plan.wake_at }
    }

    /// Does all of a frame but its picture, and says how many ticks that has run. A game online needs this even while
    /// its window gets no frames.
    pub fn update(&mut self, host: &mut impl Host<G>, now: Duration) -> FramePlan {
        let plan = if self.is_online() { self.run_online_ticks(host, now) } else { self.run_ticks(host, now) };
        self.serve_requests(host);
        self.catch_up(host);
        plan
    }

    fn run_ticks(&mut self, host: &mut impl Host<G>, now: Duration) -> FramePlan {
        let plan = self.begin_frame(now, self.last_work);
        let mut ticks = 0;
        while ticks < plan.ticks {
            self.tick();
            ticks += 1;
            self.pass_on_outputs(host);
            if host.after_tick(self).is_break() {
                break;
            }
        }
        FramePlan { ticks, ..plan }
    }

    /// Works out how many ticks are due; see [`Pacer::frame`](crate::internal::Pacer::frame). Pausing, slow motion,
    /// fast-forward and rewinding all act here.
    pub fn begin_frame(&mut self, now: Duration, last_work: Duration) -> FramePlan {
        if self.speed.is_paused_by_host {
            return FramePlan { ticks: 0, wake_at: Some(now + PAUSED_FRAME) };
        }
        let plan = self.pacer.frame(now, last_work);
        // A message is not spent while a menu hides it.
        if self.overlay.options.is_none() && self.overlay.editor.is_none() {
            self.notice.count_down(plan.ticks);
        }
        let percent = self.speed_percent();
        self.sound.set_speed(percent);

        let rate = if self.holds_tool_key(FAST_FORWARD_KEY) { FAST_FORWARD_RATE } else { 1 };
        let ticks = if let Some(editor) = &mut self.overlay.editor {
            for _ in 0..plan.ticks {
                editor.update(self.controls.next_tick());
            }
            0
        } else if self.overlay.shows_menu() {
            for _ in 0..plan.ticks {
                self.update_menu();
            }
            0
        } else if self.replaying.is_some() {
            self.controls.discard_taps();
            0
        } else if self.holds_tool_key(REWIND_KEY) {
            self.rewind_without_waiting(u64::from(plan.ticks * REWIND_RATE * rate));
            self.controls.discard_taps();
            0
        } else if self.is_paused() {
            self.controls.discard_taps();
            self.speed.take_steps()
        } else if self.holds_tool_key(FAST_FORWARD_KEY) {
            plan.ticks * rate
        } else {
            self.speed.scale(plan.ticks, percent)
        };
        FramePlan { ticks, ..plan }
    }

    /// The player's game speed and slow motion together.
    fn speed_percent(&self) -> u32 {
        let chosen = if self.is_lab() { 100 } else { self.settings.speed.clamp(10, 100) };
        u32::from(chosen) * u32::from(self.speed.slow_motion) / 100
    }

    /// Runs one tick of whichever menu is open. It has the players' buttons in place of the game.
    pub(super) fn update_menu(&mut self) {
        if self.overlay.options.is_some() {
            self.update_options();
        } else if net::IS_BUILT_IN {
            self.update_online_menu();
        }
    }

    fn update_options(&mut self) {
        let input = self.controls.next_tick();
        let before = self.settings.clone();
        if let Some(options) = &mut self.overlay.options
            && let ControlFlow::Break(closing) = options.update(&mut self.settings, input)
        {
            self.overlay.options = None;
            self.controls.ignore_until_released(&self.settings);
            match closing {
                Closing::Play => {}
                Closing::Correct => self.toggle_editor(),
                Closing::Online => self.open_online_menu(),
            }
        }
        if self.settings.flicker != before.flicker {
            self.console.set_sprite_cap(self.settings.flicker);
        }
        if self.settings != before {
            self.settings_changed();
        }
        if self.is_online() {
            return;
        }
        // The music goes on, and a change to the effects' volume plays one, so that both are set by ear.
        self.console.audition((self.settings.effects != before.effects).then_some(SAMPLE_EFFECT));
        self.sound.after_tick(&mut self.console, true);
    }

    /// Runs one tick of the game.
    pub fn tick(&mut self) {
        let live = self.controls.next_tick();
        let recorded = self.recorded_input(live);
        let input = recorded.unwrap_or(live);
        self.step(input);

        let is_audible = !self.holds_tool_key(FAST_FORWARD_KEY) && !self.speed.is_paused_by_player;
        self.sound.after_tick(&mut self.console, is_audible);
        // A replay must not close the window, or open a menu that its buttons would then press.
        if self.has_player && recorded.is_none() {
            self.obey_game(live);
            self.offer_help_if_stuck();
            self.show_keys_to_newcomer();
        }
    }

    /// Steps the console, and records that.
    pub(super) fn step(&mut self, input: Input) {
        self.history.timeline.recording.prepare(&mut self.console);
        if self.requests.progress_base.is_none() {
            self.requests.progress_base = Some(self.console.game().save_progress().unwrap_or_default());
        }
        self.console.step(input);
        self.record_tick(input);
    }

    /// Whether the game emitted an event on its last tick.
    pub(super) fn emitted(&self, event: &str) -> bool {
        self.console.events().iter().any(|emitted| emitted.as_str() == event)
    }

    /// Acts on the events by which a game's own menus quit, and open the options.
    pub(super) fn obey_game(&mut self, live: Input) {
        if self.emitted("quit") {
            self.requests.push(Request::Quit);
        }
        // Start with Select opens the options in a game that has no menu.
        let held = live.player(0);
        if self.emitted("options") || (held.contains(Button::Start) && held.contains(Button::Select)) {
            self.open_options();
            self.controls.ignore_until_released(&self.settings);
        }
    }

    /// Gives the host what a tick has put out besides its picture and sound: its log, its rumble and its save.
    fn pass_on_outputs(&mut self, host: &mut impl Host<G>) {
        for line in self.console.log() {
            host.log(line);
        }
        for player in 0..Input::MAX_PLAYERS {
            let (strength, ticks) = self.console.rumble(player);
            if strength > 0 && self.settings.rumble {
                host.rumble(player, strength, ticks);
            }
        }
        if self.emitted("save") {
            self.save_progress();
        }
    }

    /// The sound of the last tick; see [`Console::samples`](crate::Console::samples).
    pub fn samples(&mut self) -> &[[i16; 2]; TICK_SAMPLES] {
        self.sound.samples(&mut self.console)
    }

    /// Tells the profiler what a frame took.
    fn update_profiler(&mut self, timing: &FrameTiming, stopwatch: fn() -> Duration) {
        // Scripts are only timed while somebody is looking, since reading the clock costs time too.
        let is_shown = self.overlay.inspector.shown == Some(Xray::Profiler);
        let script_time = match self.console.game().tools() {
            Some(tools) => tools.script_time(is_shown.then_some(stopwatch)),
            None => Duration::ZERO,
        };

        // Drawing the tools is no part of the game's cost, so it is counted with presenting.
        let game_draw = self.overlay.game_draw_time.take().unwrap_or(timing.draw).min(timing.draw);
        let tools_draw = timing.draw - game_draw;
        let timing = FrameTiming { draw: game_draw, present: timing.present + tools_draw, ..*timing };

        self.overlay.stopwatch = Some(stopwatch);
        self.overlay.inspector.profiler.note(&timing, script_time.min(timing.update), self.pacer.lag_frames());
    }
}
