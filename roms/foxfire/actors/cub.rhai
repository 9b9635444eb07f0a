// Watches the hero, and hops while `level.merry` is set. Its `coat` in Tiled picks another sprite.

fn on_start(me) {
    me.gravity = true;
    if me.coat != () {
        me.sprite = "cub-" + me.coat;
    }
}

fn on_tick(me) {
    me.facing = hero.x - me.x;
    if level.merry == true && me.grounded && random(0, 24) == 0 {
        me.vy = -2.4;
    }
}
