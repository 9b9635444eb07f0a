//! A camera that follows, pans, scrolls and shakes. It knows nothing of actors: a game says what to look at.

use serde::{Deserialize, Serialize};

use crate::math::{Fx, Point, Rect, Rng, Vec2};
use crate::rom::Rom;

/// The camera closes this part of any distance that it lags by, each tick.
const EASE: i32 = 8;

/// What a [`Camera`] follows on one tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Follow {
    /// The point to keep in view.
    pub target: Point,
    /// The part of the level that may be shown.
    pub bounds: Rect,
    /// How far the target moves each way from its resting place before the camera does.
    pub dead_zone: Point,
    /// How much more the camera shows on the side that the target is moving to.
    pub look_ahead: i32,
    /// Whether to bring the target back to its resting height, as when it has landed.
    pub settle: bool,
}

impl Follow {
    /// Makes settings that keep `target` in the middle of the screen.
    pub const fn new(target: Point, bounds: Rect) -> Self {
        Self { target, bounds, dead_zone: Point::ZERO, look_ahead: 0, settle: false }
    }
}

/// A view of the level that moves in whole screen pixels.
///
/// It moves by exactly what its target moves, and never by a smoothed amount of its own, so the target cannot jitter
/// against the screen. Only jumps (another room, the end of a pan) are eased.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camera {
    /// The top-left corner of the view. This and all the other lengths are in screen pixels.
    corner: Point,
    /// Where the target was on the last tick.
    target: Point,
    /// The distance from the target to the middle of its dead zone.
    slack: Point,
    /// How far the view has swung ahead of the target.
    lead: i32,
    /// Half the size of the dead zone.
    zone: Point,
    /// The distance from where the camera should be to where it is.
    lag: Point,
    bounds: Rect,
    /// Whether it was following on the last tick, as opposed to panning.
    following: bool,
    /// The fraction of a pixel that scrolling has left over.
    scrolled: Vec2,
    scrolling: bool,
    shake_ticks: u32,
    shake: Point,
    started: bool,
}

/// What is left of a lag after one tick. The extra pixel makes sure that it reaches 0.
fn eased(lag: i32) -> i32 {
    lag - lag / EASE - lag.signum()
}

impl Camera {
    /// The part of the level on the screen, in map pixels, without any shake.
    pub fn view(&self, rom: &Rom) -> Rect {
        Rect::at(self.corner * rom.shrink(), rom.view_size())
    }

    /// The map pixel to draw at the screen's top-left corner, shake included.
    pub fn corner(&self, rom: &Rom) -> Point {
        (self.corner + self.shake) * rom.shrink()
    }

    /// The box that its target can move in without moving it, in map pixels.
    pub fn dead_zone(&self, rom: &Rom) -> Rect {
        Rect::centered_at((self.target + self.slack) * rom.shrink(), self.zone * 2 * rom.shrink())
    }

    /// Makes the next [`follow`](Self::follow) go straight to its target.
    pub fn cut(&mut self) {
        *self = Self::default();
    }

    /// Shows `center` at once, as nearly as `bounds` allow.
    pub fn cut_to(&mut self, rom: &Rom, center: Point, bounds: Rect) {
        *self = Self { shake_ticks: self.shake_ticks, shake: self.shake, ..Self::default() };
        self.follow(rom, Follow::new(center, bounds));
    }

    /// Whether it has followed anything since it was made or [`cut`](Self::cut).
    pub fn is_placed(&self) -> bool {
        self.started
    }

    /// Whether the last [`scroll`](Self::scroll) had further to go.
    pub fn is_scrolling(&self) -> bool {
        self.scrolling
    }

    /// The nearest corner whose view is within `bounds`. Bounds that are smaller than the screen are centred.
    fn clamp_corner(rom: &Rom, corner: Point, bounds: Rect) -> Point {
        let screen = rom.profile().screen();
        let hold = |at: i32, start: i32, length: i32, screen: i32| {
            if length < screen { start + (length - screen) / 2 } else { at.clamp(start, start + length - screen) }
        };
        Point::new(hold(corner.x, bounds.x, bounds.w, screen.x), hold(corner.y, bounds.y, bounds.h, screen.y))
    }

    fn on_screen(rom: &Rom, bounds: Rect) -> Rect {
        let shrink = Point::splat(rom.shrink());
        Rect::at(bounds.corner().cell(shrink), bounds.size().cell(shrink))
    }

    /// Follows a target for one tick.
    pub fn follow(&mut self, rom: &Rom, follow: Follow) {
        let shrink = Point::splat(rom.shrink());
        let target = follow.target.cell(shrink);
        let zone = follow.dead_zone.cell(shrink);
        let ahead = follow.look_ahead.abs() / shrink.x;
        let bounds = Self::on_screen(rom, follow.bounds);
        let screen = rom.profile().screen();
        let moved = if self.following { target - self.target } else { Point::ZERO };
        let loose = self.slack - moved;
        self.slack = Point::new(loose.x.clamp(-zone.x.abs(), zone.x.abs()), loose.y.clamp(-zone.y.abs(), zone.y.abs()));
        // The view swings ahead only as the target pushes it, so on the screen the target only ever slides one way.
        self.lead = (self.lead + (self.slack.x - loose.x).signum()).clamp(-ahead, ahead);
        if follow.settle {
            self.slack.y = eased(self.slack.y);
        }
        let wanted =
            Self::clamp_corner(rom, target + self.slack + Point::new(self.lead - screen.x / 2, -screen.y / 2), bounds);
        // New bounds, or the end of a pan, would make the view jump. That jump becomes a lag, which is then eased away.
        if self.started && (bounds != self.bounds || !self.following) {
            self.lag = self.corner - wanted;
        }
        self.lag = Point::new(eased(self.lag.x), eased(self.lag.y));
        self.corner = wanted + self.lag;
        self.target = target;
        self.bounds = bounds;
        self.following = true;
        self.started = true;
        self.zone = zone;
    }

    /// Glides one tick towards showing `center`, and says whether it is there.
    pub fn pan_to(&mut self, rom: &Rom, center: Point, bounds: Rect) -> bool {
        let screen = rom.profile().screen();
        let corner = center.cell(Point::splat(rom.shrink())) - Point::new(screen.x / 2, screen.y / 2);
        let wanted = Self::clamp_corner(rom, corner, Self::on_screen(rom, bounds));
        let away = self.corner - wanted;
        let toward = |away: i32| {
            // A long pan is quicker, so that it is over in about a second however far it goes.
            let top_speed = (screen.x / 32).max(away.abs() / 32);
            away - (away - eased(away)).clamp(-top_speed, top_speed)
        };
        self.corner = wanted + Point::new(toward(away.x), toward(away.y));
        self.following = false;
        self.corner == wanted
    }

    /// Scrolls from the view `from` at a `velocity` in map pixels, within `bounds`; or holds still there unless `moving`.
    /// Along an axis with no velocity it stays where [`follow`](Self::follow) put it, so call that first.
    pub fn scroll(&mut self, rom: &Rom, from: Rect, velocity: Vec2, bounds: Rect, moving: bool) {
        let by = Vec2::new(velocity.x / rom.shrink(), velocity.y / rom.shrink());
        let total = if moving { self.scrolled + by } else { self.scrolled };
        let whole = Point::from(total);
        self.scrolled = total - whole.into();
        let start = from.corner().cell(Point::splat(rom.shrink()));
        let held = Self::clamp_corner(rom, start + whole, Self::on_screen(rom, bounds));
        let next = held + Point::new(by.x.signum(), by.y.signum());
        self.scrolling = Self::clamp_corner(rom, next, Self::on_screen(rom, bounds)) == next;
        // From outside the bounds it eases in.
        let arrive = |start: i32, held: i32, whole: i32| {
            if (start - held).abs() > whole.abs() { held + eased(start - held) } else { held }
        };
        if by.x != Fx::ZERO {
            let x = arrive(start.x, held.x, whole.x);
            self.lag.x += x - self.corner.x;
            self.corner.x = x;
        }
        if by.y != Fx::ZERO {
            let y = arrive(start.y, held.y, whole.y);
            self.lag.y += y - self.corner.y;
            self.corner.y = y;
        }
    }

    /// Shakes the picture for some ticks, less and less.
    pub fn shake(&mut self, ticks: u32) {
        self.shake_ticks = self.shake_ticks.max(ticks.min(600));
    }

    /// Advances the shake by a tick.
    pub fn tremble(&mut self, rom: &Rom, rng: &mut Rng) {
        self.shake_ticks = self.shake_ticks.saturating_sub(1);
        let reach = (self.shake_ticks as i32 + 3).min(12) / 4 * (rom.profile().screen().y / 240).max(1);
        let shaken = self.corner + Point::new(rng.range(-reach..=reach), rng.range(-reach..=reach));
        // Shaking must not show what lies outside the level.
        self.shake = Self::clamp_corner(rom, shaken, self.bounds) - Self::clamp_corner(rom, self.corner, self.bounds);
    }
}
