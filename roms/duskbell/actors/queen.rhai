// The Moth Queen fights in three phases, each for a third of her health. levels/belfry.rhai starts and ends the fight.
// Her `damage` is 0 in Tiled, so she hurts Pip only when `on_touch` says so.

import "queen_attacks" as attacks;
import "queen_display" as display;

const EXTENDS = "enemy";

const PHASES = 3;
const RAGE_TICKS = 60;
const GLOW = 90;
const GLOOM = 0x7060a0;

fn on_start(me) {
    me.gravity = false;
    me.collides = false;
    me.light = GLOW;
    me.most = me.health;
    me.perch = #{ x: me.x, y: me.y };
    wait_on_perch(me);
}

fn wait_on_perch(me) {
    sequence([]);
    attacks::halt(me);
    me.x = me.perch.x;
    me.y = me.perch.y;
    me.health = me.most;
    me.phase = 0;
    me.warning = ();
    me.state = "calm";
}

fn attacks_of(phase) {
    switch phase {
        1 => attacks::fan(3) + attacks::dive(),
        2 => attacks::sweep() + attacks::fan(5) + attacks::dive(),
        _ => attacks::rain() + attacks::sweep() + attacks::rain() + attacks::dive(),
    }
}

fn begin_phase(me, phase) {
    me.phase = phase;
    me.warning = ();
    me.safe = RAGE_TICKS;
    shake(30);
    sound("screech");
    sequence(attacks::hover(attacks::BESIDE_BELL) + [RAGE_TICKS, |me| cycle(attacks_of(me.phase))]);
}

fn on_event(me, name) {
    let phase_due = PHASES - (me.health - 1) * PHASES / me.most;
    if name == "fight" {
        begin_phase(me, 1);
    } else if name == "rest" {
        wait_on_perch(me);
    } else if name == "struck" && me.phase == 0 {
        me.safe = 2;
    } else if name == "hit" && phase_due > me.phase {
        begin_phase(me, phase_due);
    } else if name == "defeat" {
        level.queen_fell_at = me.x;
        emit("queen-beaten");
    }
}

fn on_tick(me) {
    // Each of her states has an animation of the same name.
    me.sprite = "queen-" + me.state;
    if me.state == "fly" || me.state == "cast" {
        me.facing = hero.x - me.x;
    }
}

fn on_touch(me, other) {
    if other.class == "player" && me.state == "dive" {
        other.hurt(1, me);
    }
}

fn on_draw(me) {
    if me.phase == PHASES {
        darkness(0, screen_height(), GLOOM);
    }
    if me.phase > 0 {
        display::warning(me);
        display::health_bar(me.health, me.most);
    }
}
