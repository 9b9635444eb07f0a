// The Moth Queen's attacks. Each function gives the steps of one, and each attack begins with a warning.

import "arena" as arena;

const WARNING_TICKS = 50;
const HOVER_HEIGHT = 100;
const BESIDE_BELL = 76;
const FAR_FROM_BELL = 110;
const FLY_SPEED = 2.6;
const DIVE_SPEED = 5;
const SWEEP_SPEED = 4;
const SCALE_SPEED = 1.8;
const FAN_DEGREES = 28;
const RAIN_SPACING = 56;
const RECOVERY_TICKS = 55;
const REST_TICKS = 110;
const WALL_MARGIN = 20;

// A step that flies her towards her goal, and ends when she is there.
fn travel(speed) {
    wait_for(|me| me.aim(me.goal.x, me.goal.y, speed))
}

fn halt(me) {
    me.vx = 0;
    me.vy = 0;
}

// She takes up a place in the air, some way from the middle of the room and on the side away from Pip.
fn hover(reach) {
    [
        |me| {
            me.state = "fly";
            me.goal = #{ x: arena::middle() + reach * arena::far_side(), y: arena::ground() - HOVER_HEIGHT };
        },
        travel(FLY_SPEED),
        |me| halt(me),
    ]
}

// Her wings glow, and queen_display.rhai shows where the attack will fall.
fn warn(attack) {
    [
        |me| {
            me.state = "cast";
            me.warning = attack;
            me.mark = clamp(hero.x, arena::left() + WALL_MARGIN, arena::right() - WALL_MARGIN);
            sound("flutter");
        },
        WARNING_TICKS,
        |me| me.warning = (),
    ]
}

// She throws a fan of scales at Pip, with room to stand between them.
fn fan(count) {
    hover(FAR_FROM_BELL) + warn("fan") + [|me| throw_scales(me, count), RECOVERY_TICKS]
}

fn throw_scales(me, count) {
    let at_hero = angle(hero.x - me.x, hero.y - me.y);
    for number in 0..count {
        let way = at_hero + (number - count / 2) * FAN_DEGREES;
        let scale = create("scale", me.x, me.y);
        scale.vx = SCALE_SPEED * cos(way);
        scale.vy = SCALE_SPEED * sin(way);
    }
    me.state = "fly";
    sound("spit");
}

// She dives at the place where Pip stood, and then lies there. That is the best time to strike her.
fn dive() {
    let plunge = [|me| charge(me, me.mark), travel(DIVE_SPEED), |me| crash(me), REST_TICKS];
    hover(BESIDE_BELL) + warn("dive") + plunge
}

fn charge(me, x) {
    me.state = "dive";
    me.facing = x - me.x;
    me.goal = #{ x: x, y: arena::ground() - me.h / 2 };
    sound("screech");
}

fn crash(me) {
    halt(me);
    me.state = "tired";
    me.y = me.goal.y;
    burst("debris", me.x, arena::ground());
    shake(14);
    sound("crash");
}

// She skims the floor from wall to wall. Pip can jump over her, or stand on a shelf.
fn sweep() {
    let to_wall = (arena::right() - arena::left()) / 2 - WALL_MARGIN;
    let sink = [|me| me.goal = #{ x: me.x, y: arena::ground() - me.h / 2 }, travel(FLY_SPEED), |me| halt(me)];
    let cross = [|me| charge(me, 2 * arena::middle() - me.x), travel(SWEEP_SPEED)];
    hover(to_wall) + sink + warn("sweep") + cross
}

// Scales fall from the roof in columns, one of which is over Pip.
fn rain() {
    hover(BESIDE_BELL) + warn("rain") + [|me| drop_scales(me), RECOVERY_TICKS]
}

fn rain_columns(me) {
    let columns = [];
    let first = arena::left() + (me.mark - arena::left()) % RAIN_SPACING;
    for x in range(first, arena::right(), RAIN_SPACING) {
        columns.push(x);
    }
    columns
}

fn drop_scales(me) {
    for x in rain_columns(me) {
        let scale = create("scale", x, arena::ceiling() + 4);
        scale.vy = 2 * SCALE_SPEED;
    }
    me.state = "fly";
    sound("spit");
}
