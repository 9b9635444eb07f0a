// A sign with whiskers: Up reads its `text`.

const EXTENDS = "sign";

fn on_tick(me) {
    me.facing = hero.x - me.x;
}
