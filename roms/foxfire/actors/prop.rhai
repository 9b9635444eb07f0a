// A picture for a cutscene to move about. One that is placed in Tiled shows the sprite of its name.

fn on_start(me) {
    me.temporary = false;
    if me.name != "" {
        me.sprite = me.name;
    }
}

fn on_draw(me) {
    if me.glows == true {
        sprite("glow", me.x - view_x() - 48, me.y - view_y() - 50, #{ palette: 2 });
    }
}
