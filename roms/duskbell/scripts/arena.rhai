// The measurements of the belfry, in the level's pixels. They hold while the hero is in that room.

fn left() {
    map_box().x + tile_size()
}

fn right() {
    map_box().x + map_box().w - tile_size()
}

fn middle() {
    (left() + right()) / 2
}

fn ceiling() {
    map_box().y + tile_size()
}

fn ground() {
    map_box().y + map_box().h - 2 * tile_size()
}

// Gives 1 if the right half of the room is the one away from the hero, and otherwise -1.
fn far_side() {
    if hero.x < middle() { 1 } else { -1 }
}
