//! Sends the mouse, or a finger, to whatever is on top: the screen for corrections, the options or the game's menus.

use super::Frontend;
use crate::console::Game;
use crate::input::Button;
use crate::math::Point;

impl<G: Game> Frontend<G> {
    pub(super) fn pointer_changed(&mut self, at: Point, is_down: bool) {
        // A finger on the touch controls means those, and not what lies under them.
        let is_down = is_down && !self.controls.is_touched();
        let was_down = std::mem::replace(&mut self.controls.is_pointer_down, is_down);
        if let Some(editor) = &mut self.overlay.editor {
            editor.pointer(at, is_down);
        } else if was_down && !is_down && !self.controls.is_touched() {
            self.click(at);
        }
    }

    fn click(&mut self, at: Point) {
        if let Some(options) = &mut self.overlay.options {
            if options.point_at(at) {
                self.controls.tap(&[Button::A]);
            }
        } else if !self.is_paused()
            && !self.overlay.shows_tools()
            && let Some(tools) = self.console.game().tools()
        {
            self.controls.tap(&tools.presses_for_click(self.console.rom(), at));
        }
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
