// A level's secret. `saved.gems` lists the levels whose gem has been found.

fn on_start(me) {
    me.y -= 4;
    me.rest = me.y;
    if is_found() {
        me.sprite = "gem-found";
    }
}

fn is_found() {
    level_name() in (saved.gems ?? [])
}

fn on_tick(me) {
    if me.state == "taken" {
        me.y -= if me.state_ticks < 24 { 1 } else { 0 };
    } else {
        me.y = me.rest + round(2 * sin(me.age * 4));
    }
}

fn on_touch(me, other) {
    if other.class != "player" || me.state == "taken" {
        return;
    }
    me.state = "taken";
    burst("sparks", me.x, me.y);
    if is_found() {
        me.label = "+10";
        add_coins(10);
        sound("coin");
    } else {
        saved.gems = (saved.gems ?? []) + [level_name()];
        me.label = `Gem ${saved.gems.len()} of 9!`;
        emit("gem");
    }
    sequence([80, |me| { burst("sparks", me.x, me.y); me.remove(); }]);
}

fn on_draw(me) {
    if me.state == "taken" {
        let x = me.x - view_x();
        let y = max(me.y - view_y() - 22, 16);
        let width = me.label.len() * 6 + 8;
        fill(x - width / 2, y - 1, width, 13, 0x241a33);
        text(x, y, me.label, #{ color: 0xff9aa2, align: "center" });
    } else if !is_found() && me.age % 150 < 16 {
        // A glint, which shows through false walls.
        let reach = 4 - abs(me.age % 150 - 8) / 2;
        let x = me.x - view_x() + 3;
        let y = me.y - view_y() - 3;
        if y > 18 {
            fill(x - reach, y, 2 * reach + 1, 1, 0xfffaf0);
            fill(x, y - reach, 1, 2 * reach + 1, 0xfffaf0);
        }
    }
}
