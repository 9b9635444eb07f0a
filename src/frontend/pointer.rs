//! Sends the mouse, or a finger, to whatever is on top: the screen for corrections, a menu or the game.

use super::Frontend;
use crate::console::Game;
use crate::input::{Button, PointerState};
use crate::math::{Point, Rect};

impl<G: Game> Frontend<G> {
    pub(super) fn pointer_changed(&mut self, at: Point, is_down: bool) {
        // A finger on the touch controls means those, and not what lies under them.
        let is_down = is_down && !self.controls.is_touched();
        let was_down = std::mem::replace(&mut self.controls.is_pointer_down, is_down);
        let is_click = was_down && !is_down && !self.controls.is_touched();
        if let Some(editor) = &mut self.overlay.editor {
            editor.pointer(at, is_down);
        } else if let Some(options) = &mut self.overlay.options {
            if let Some(button) = options.point_at(at, is_click) {
                self.controls.tap(&[button]);
            }
        } else if let Some(menu) = &mut self.overlay.online_menu {
            if let Some(button) = menu.point_at(at, is_click) {
                self.controls.tap(&[button]);
            }
        } else if !self.is_paused() && !self.overlay.shows_tools() {
            // A drag may leave the screen, but a press beside it is none of the game's business.
            let screen = Rect::at(Point::ZERO, self.console.rom().profile().screen());
            let is_for_game = self.controls.holds_pointer() || (screen.contains(at) && !self.controls.is_touched());
            return self.controls.set_pointer(is_for_game.then(|| PointerState::new(at, is_down)));
        }
        self.controls.set_pointer(None);
    }

    /// A wheel moves the level on the screen for corrections, and the cursor of a long list.
    pub(super) fn scroll(&mut self, by: Point) {
        if let Some(editor) = &mut self.overlay.editor {
            return editor.scroll(by);
        }
        let is_in_list = self.console.rom().project().is_folder && self.console.view().is_none();
        if (is_in_list || self.overlay.options.is_some()) && by.y != 0 {
            self.controls.tap(&[if by.y < 0 { Button::Up } else { Button::Down }]);
        }
    }
}
