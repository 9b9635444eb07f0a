//! What the lab shows, as text for a web page to set beside the picture, and as files for it to offer.
//!
//! Each thing that can be clicked comes with its place in the picture. The page works the lab by clicking there.

use serde_json::{Value, json};

use super::Lab;
use super::layout::Action;
use super::screen::{WARNING, describe_playback};
use crate::input::Button;
use crate::lab::lessons::LESSONS;
use crate::lab::view::Figure;

impl Lab {
    /// `web/runtime.d.ts` describes this.
    pub(crate) fn outline(&self) -> Value {
        let place = |wanted: Action| {
            let target = self.targets().into_iter().find(|&(_, action)| action == wanted);
            target.map(|(area, _)| [area.center().x, area.center().y])
        };
        if self.in_menu {
            let mut lessons = Vec::new();
            for (index, lesson) in LESSONS.iter().enumerate() {
                let at = place(Action::Open(index));
                lessons.push(json!({"name": lesson.name, "title": lesson.title, "caption": lesson.caption, "at": at}));
            }
            return json!({"lessons": lessons});
        }

        let scenario = self.scenario();
        let mut dials = Vec::new();
        for (index, dial) in scenario.panel().into_iter().enumerate() {
            let [down, up] =
                [Action::TurnDown(index), Action::TurnUp(index)].map(|turn| self.turned(turn).and(place(turn)));
            dials.push(json!({"label": dial.label, "value": dial.show(scenario.get(dial)), "down": down, "up": up}));
        }
        let mut controls = Vec::new();
        for control in self.controls() {
            let is_held = matches!(control.action, Action::Run(_) | Action::Jump);
            let (button, _) = Button::NAMES[control.button as usize];
            controls
                .push(json!({"label": control.label, "at": place(control.action), "holds": is_held.then_some(button)}));
        }
        let figures = self.simulation().summary().into_iter().map(|line| [line.policy, line.text]);
        json!({
            "name": scenario.lesson().name,
            "title": scenario.title(),
            "caption": scenario.caption.as_deref().unwrap_or(scenario.lesson().caption),
            "preset": scenario.preset().map(|index| scenario.lesson().presets[index].name),
            "playback": describe_playback(self),
            "warning": self.warns.then(|| WARNING.join(" ")),
            "dials": dials,
            "controls": controls,
            "figures": Vec::from_iter(figures),
        })
    }

    pub(crate) fn lesson_name(&self) -> &'static str {
        self.scenario().lesson().name
    }

    /// Returns the table of the run that is on show.
    pub(crate) fn csv(&self) -> std::io::Result<Vec<u8>> {
        let mut csv = Vec::new();
        self.simulation().write_csv(&mut csv)?;
        Ok(csv)
    }

    /// Returns its chart.
    pub(crate) fn chart_svg(&self) -> String {
        let scenario = self.scenario();
        Figure { title: scenario.title().into(), subtitle: scenario.settings(), plots: self.simulation().plots() }.svg()
    }
}
