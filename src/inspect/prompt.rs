//! The drop-down console.

use std::any::Any;

use super::panel::ink;
use super::{platformer, title};
use crate::console::{Console, Game, Tick};
use crate::flow::Flow;
use crate::kit::vocabulary::{HERO, Holds};
use crate::math::{Fx, Point, Rect, quoted, suggestion};
use crate::ppu::{Canvas, Color, rows};

const MAX_LINE: usize = 500;
const MAX_KEPT: usize = 200;
const HELP: &str = "inspect [ID, NAME or CLASS]   the nearest such actor; the hero if none is named\n\
    teleport X Y                  put the hero's feet at a map pixel\n\
    spawn CLASS [X Y]             make an actor, ahead of the hero unless a place is given\n\
    set PROPERTY VALUE            change one of the hero's, such as jump_height\n\
    Anything else is run as script, such as all(\"coin\").len()";

#[derive(Default)]
pub(crate) struct Prompt {
    pub is_open: bool,
    line: String,
    said: Vec<(Color, String)>,
    entered: Vec<String>,
    /// How many lines back the arrow keys have gone.
    back: usize,
}

fn inspect(flow: &Flow, tick: &Tick, wanted: &str) -> Result<String, String> {
    let (game, level) = (platformer(flow).ok_or("no level is showing")?, tick.rom().level());
    let near = flow.hero().map_or(game.camera().view(tick.rom()), |hero| hero.rect).center();
    let wanted = if wanted.is_empty() { "player" } else { wanted.trim_start_matches('#') };
    let named = game.world().iter().chain(game.world().newborn()).filter(|(_, actor)| {
        actor.class == wanted
            || actor
                .origin(level)
                .is_some_and(|spawn| spawn.name.eq_ignore_ascii_case(wanted) || wanted.parse() == Ok(spawn.id))
    });
    let away = |rect: Rect| rect.center().x.abs_diff(near.x) + rect.center().y.abs_diff(near.y);
    let (handle, actor) = named
        .min_by_key(|(_, actor)| away(actor.body.rect))
        .ok_or_else(|| format!("there is no actor {}", quoted(wanted)))?;
    let (Rect { x, y, w, h }, velocity) = (actor.body.rect, actor.body.velocity);
    let mut facts = vec![
        format!("box {w}×{h} at {x},{y}"),
        format!("velocity {:.2},{:.2}", velocity.x.to_f64(), velocity.y.to_f64()),
    ];
    facts.extend(actor.body.contacts.ground.then(|| "grounded".into()));
    facts.extend(
        (!actor.state.name().is_empty())
            .then(|| format!("state {} for {} ticks", actor.state.name(), actor.state.ticks())),
    );
    facts.extend(actor.health.map(|health| format!("health {}/{}", health.points, health.most)));
    facts.extend(flow.fields(handle).into_iter().flat_map(|fields| fields.describe()));
    Ok(format!("{}: {}", title(actor, level), facts.join(", ")))
}

fn obey(flow: &mut Flow, tick: &mut Tick, line: &str) -> Result<String, String> {
    let number = |word: &str| {
        word.parse()
            .ok()
            .filter(|number: &f64| number.abs() <= 4e6)
            .ok_or_else(|| format!("{} is no number", quoted(word)))
    };
    let point = |x, y| Ok::<_, String>(Point::new(number(x)? as i32, number(y)? as i32));
    let create = |flow: &mut Flow, tick: &mut Tick, class: &str, at: Point| {
        flow.evaluate(tick, &format!("let it = create({class:?}, {}, {}); it.temporary = false;", at.x, at.y))?;
        Ok(format!("made {class} at {},{}", at.x, at.y))
    };
    match line.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        ["inspect", ..] => inspect(flow, tick, line["inspect".len()..].trim()),
        ["teleport", x, y] => {
            point(x, y).map(|feet| flow.teleport(tick.rom(), feet)).and_then(|()| inspect(flow, tick, ""))
        }
        ["spawn", class, x, y] => create(flow, tick, class, point(x, y)?),
        ["spawn", class] => {
            let ahead = |hero: Rect| hero.center() + Point::new(3, -1) * tick.rom().level().tile();
            let at = flow.hero().map_or(flow.platformer().camera().view(tick.rom()).center(), |hero| ahead(hero.rect));
            create(flow, tick, class, at)
        }
        ["set", name, value] => {
            let unknown = || {
                format!(
                    "the hero has no property {}; {}",
                    quoted(name),
                    suggestion(name, HERO.iter().map(|prop| prop.name))
                )
            };
            let value = match (HERO.iter().find(|prop| prop.name == name).ok_or_else(unknown)?.holds, value) {
                (Holds::Number { least, most, .. }, _) => number(value)?.clamp(least, most),
                (_, "true" | "on" | "1") => 1.0,
                (_, "false" | "off" | "0") => 0.0,
                _ => return Err(format!("`{name}` is true or false")),
            };
            flow.tune(tick.rom(), name, Fx::from_f64(value));
            Ok(format!("{name} is set"))
        }
        ["teleport" | "spawn" | "set", ..] => Err(HELP.into()),
        _ => flow.evaluate(tick, line),
    }
}

impl Prompt {
    /// Takes a typed character. Backspace is `\u{8}`.
    pub(crate) fn write(&mut self, character: char) {
        match character {
            '\u{8}' => _ = self.line.pop(),
            _ if character.is_control() || self.line.len() >= MAX_LINE => {}
            _ => self.line.push(character),
        }
    }

    /// Goes to an earlier line, or a later.
    pub(crate) fn recall(&mut self, earlier: bool) {
        self.back = if earlier { (self.back + 1).min(self.entered.len()) } else { self.back.saturating_sub(1) };
        self.line = self.entered.get(self.entered.len() - self.back).cloned().unwrap_or_default();
    }

    /// Runs the line, and says whether the game may have been changed.
    pub(crate) fn enter<G: Game>(&mut self, console: &mut Console<G>) -> bool {
        let line = std::mem::take(&mut self.line).trim().to_owned();
        let is_help = line.is_empty() || line == "help";
        let run = |game: &mut G, tick: &mut Tick| {
            obey((game as &mut dyn Any).downcast_mut().ok_or("this game has no console")?, tick, &line)
        };
        let answer = if is_help { Ok(HELP.into()) } else { console.edit(run) };
        self.said.push((ink::DIM, format!("> {line}")));
        self.said.extend(console.log().iter().filter(|_| !is_help).map(|printed| (ink::DIM, printed.clone())));
        let (color, text) = answer.map_or_else(|error| (ink::RED, error), |text| (ink::PAPER, text));
        self.said.push((color, text.chars().take(2000).collect()));
        self.said.drain(..self.said.len().saturating_sub(MAX_KEPT));
        let only_reads = is_help || line.split(' ').next() == Some("inspect");
        self.entered.push(line);
        self.back = 0;
        !only_reads
    }

    pub(crate) fn last_answer(&self) -> &str {
        self.said.last().map_or("", |(_, text)| text)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let (pitch, margin) = (canvas.pitch(), 6 * canvas.unit);
        let (area, columns) =
            (Rect::new(0, 0, canvas.size.x, canvas.size.y * 2 / 5), (canvas.size.x / pitch.x - 3) as usize);
        canvas.fill(area, ink::INK.with_alpha(235));
        canvas.fill(Rect::new(0, area.bottom(), area.w, canvas.unit), ink::GOLD);
        let mut at = Point::new(margin, area.bottom() - pitch.y - margin / 2);
        let tail: String = self.line.chars().skip((self.line.chars().count() + 3).saturating_sub(columns)).collect();
        canvas.text(at, ink::GOLD, format_args!("> {tail}_"));
        let greeting = [(ink::DIM, "Type help. Using the console marks the recording as altered.".to_owned())];
        for (color, text) in greeting.iter().chain(&self.said).rev() {
            for row in rows(text, columns).collect::<Vec<_>>().into_iter().rev() {
                at.y -= pitch.y;
                if at.y < 0 {
                    return;
                }
                canvas.text(at, *color, row);
            }
        }
    }
}
