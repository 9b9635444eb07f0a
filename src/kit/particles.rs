//! Dust, sparks and debris. They use the cosmetic random numbers, and nothing reads them but the drawing.

use serde::{Deserialize, Serialize};
use tilebeam::{Fx, Level, Picture, Point, Rect, Scene, Vec2};

use super::Context;
use super::vocabulary::scaled;

const MAX_PARTICLES: usize = 32;

#[derive(Clone, Copy)]
pub(crate) enum Burst {
    Dust,
    Trail,
    Sparks,
    Debris,
    Splash,
    Puff,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Particle {
    picture: Picture,
    at: Vec2,
    velocity: Vec2,
    falls: bool,
    age: u32,
    life: u32,
}

/// A ring buffer of particles. When it is full, the oldest makes way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Particles {
    ring: Box<[Option<Particle>; MAX_PARTICLES]>,
    next: usize,
}

impl Particles {
    pub(super) fn burst(&mut self, context: &mut Context, burst: Burst, at: Point) {
        // The picture, how many, their life in ticks, their speeds across and up in tiles a second, and whether they fall.
        let (picture, count, life, across, up, falls) = match burst {
            Burst::Dust => ("dust", 2, 18, 1..=3, 0..=1, false),
            Burst::Trail => ("dust", 1, 18, 0..=0, 0..=1, false),
            Burst::Sparks => ("spark", 4, 14, 1..=5, -4..=5, false),
            Burst::Debris => ("debris", 4, 36, 1..=5, 6..=13, true),
            Burst::Splash => ("drop", 4, 22, 1..=4, 7..=11, true),
            Burst::Puff => ("puff", 1, 18, 0..=0, 0..=0, false),
        };
        let Some(picture) = context.rom.picture(picture) else { return };
        for side in [-1, 1].into_iter().cycle().take(count) {
            let rng = context.tick.cosmetic_rng();
            let speed_across = rng.range(across.clone());
            let speed_up = rng.range(up.clone());
            let velocity = Vec2::new(context.speed(speed_across * side), context.speed(-speed_up));
            self.ring[self.next % MAX_PARTICLES] =
                Some(Particle { picture, at: at.into(), velocity, falls, age: 0, life });
            self.next = (self.next + 1) % MAX_PARTICLES;
        }
    }

    pub(super) fn update(&mut self, level: &Level) {
        let gravity = Fx::ratio(scaled(level.tile(), 16), 80);
        for slot in self.ring.iter_mut() {
            let Some(particle) = slot else { continue };
            if particle.falls {
                particle.velocity.y += gravity;
            }
            particle.at += particle.velocity;
            particle.age += 1;
            if particle.age >= particle.life {
                *slot = None;
            }
        }
    }

    pub(super) fn draw(&self, scene: &mut Scene, tag: u32) {
        for particle in self.ring.iter().flatten() {
            let rect = Rect::centered_at(scene.project(particle.at), scene.rom().picture_size(particle.picture));
            scene.sprite(particle.picture, (rect.x, rect.y)).age(particle.age).tag(tag);
        }
    }
}
