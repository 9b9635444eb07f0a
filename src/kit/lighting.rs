//! The lights that heroes and other actors carry into the dark.

use tilebeam::{Actor, Color, Scene};

use super::Platformer;
use super::actors::Role;
use super::vocabulary::{self, Kind};

impl Platformer {
    /// Adds the lights of the actors that are near the screen. They show wherever a map or a script has made darkness.
    pub(super) fn draw_lights(&self, scene: &mut Scene) {
        let rom = scene.rom();
        let level = rom.level();
        let Some(view) = scene.view() else { return };
        let Some(map) = level.areas().get(self.area).filter(|_| rom.rules().has_later_map_properties()) else { return };
        let is_dithered = vocabulary::DITHER.flag(&map.properties);
        let mut shine = |actor: &Actor<Role>, radius: i32, color: Color| {
            let center = scene.project(actor.body.rect.center());
            let radius = (radius * scene.size().x).checked_div(view.w).unwrap_or(0);
            scene.light(center, radius).core(radius / 3).color(color).dithered(is_dithered);
        };

        // The heroes come first, so that their lights are the last to be dropped.
        let lantern = (vocabulary::LANTERN.number(&map.properties) * level.tile()).round();
        let lantern = lantern.max(self.tuning.moves.lamp);
        for (_, hero) in self.players() {
            shine(hero, lantern, hero.look.effects.light_color);
        }
        let reach = vocabulary::LIGHT_TILES * level.tile();
        for (_, actor) in self.world.in_area(view.grown(reach, reach)) {
            let effects = &actor.look.effects;
            if effects.light_radius > 0 && (actor.data.on || actor.data.kind != Kind::Light) {
                shine(actor, effects.light_radius.min(reach), effects.light_color);
            }
        }
    }
}
