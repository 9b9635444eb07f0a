//! The maps that a file stands for. Worlds are one of Tiled's formats, so the code is in `tiled`.

pub(super) use super::tiled::world_file::maps_of;
