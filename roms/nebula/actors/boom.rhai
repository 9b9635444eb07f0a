// An explosion, or with a field `label`, some words that rise.

fn on_start(me) {
    if me.label != () {
        me.visible = false;
        me.vy = -0.4;
    }
    sequence([if me.visible { 19 } else { 50 }, |me| remove(me)]);
}

fn on_draw(me) {
    if me.label != () {
        let color = if me.age % 8 < 4 { 0xffc93f } else { 0xfffaf0 };
        text(clamp(me.x, 24, 232), max(me.y - 6, 16), me.label, #{ color: color, shadow: 0x241a33, align: "center" });
    }
}
