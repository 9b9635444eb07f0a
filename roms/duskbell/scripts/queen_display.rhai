// This draws the Moth Queen's health, and the warnings that show where she will attack.

import "arena" as arena;
import "queen_attacks" as attacks;

const INK = 0x1a1426;
const GOLD = 0xffd15c;
const ROSE = 0xf08fb0;
const RED = 0xb32d45;
const BAR_WIDTH = 180;
const BAR_TOP = 228;

fn health_bar(health, most) {
    let middle = screen_width() / 2;
    let left = middle - BAR_WIDTH / 2;
    fill(left - 6, BAR_TOP - 14, BAR_WIDTH + 12, 23, sheer(INK, 85));
    text(middle, BAR_TOP - 13, "The Moth Queen", #{ color: GOLD, align: "center" });
    fill(left, BAR_TOP, BAR_WIDTH, 5, 0x43335c);
    fill(left, BAR_TOP, BAR_WIDTH * health / most, 5, ROSE);
}

fn warning(me) {
    if me.warning == "dive" {
        danger(me, me.mark - me.w, 2 * me.w, me.h);
    } else if me.warning == "sweep" {
        danger(me, arena::left(), arena::right() - arena::left(), me.h);
    } else if me.warning == "rain" {
        for x in attacks::rain_columns(me) {
            danger(me, x - 5, 10, arena::ground() - arena::ceiling());
        }
    }
}

// Marks a box that stands on the floor with a pulsing glow.
fn danger(me, left, width, height) {
    let x = left - view_x();
    let floor = arena::ground() - view_y();
    let pulse = 40 + 12 * sin(20 * me.age);
    fill(x, floor - height, width, height, sheer(RED, pulse));
    fill(x, floor - height, width, 1, GOLD);
    fill(x, floor, width, 2, GOLD);
}
