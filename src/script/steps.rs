//! Sequences as they are kept in the game's state, and how a script's array of steps is turned into one.

use rhai::{Dynamic, FnPtr};
use serde::{Deserialize, Serialize};

use super::arrays::items_of;
use super::context::{Context, Shared};
use super::convert::FromScript;
use super::data::weigh;
use super::dialogue::Voice;
use super::error::ScriptError;
use super::memory::is_default;
use super::sandbox::global;
use crate::console::Data;
use crate::kit::Dialogue;
use crate::rules::RulesVersion;

/// One step of a sequence. A function is known by its place among those of its script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Step {
    Wait(u32),
    Say(String),
    Call(usize),
    Until(usize),
    /// A function that has taken values from around it, or that lies in a shared file.
    Closure(Box<Closure>),
    /// A dialogue, with the steps that follow from each of its choices.
    Talk(Box<Dialogue>, Vec<Vec<Step>>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Closure {
    /// The name of the shared file that it is in, unless it is in the sequence's own script.
    pub file: Option<String>,
    pub function: usize,
    /// The variables that it has taken, as they were then. Constants and our own names are looked up when it is called.
    pub values: Vec<(String, Data)>,
    /// Whether it is called on each tick until it gives true.
    pub is_test: bool,
}

/// What `wait_for` gives: a step that waits for a function to give true.
#[derive(Clone)]
pub(super) struct Until(pub FnPtr);

/// Returns the function in a value that is one, or that waits for one.
pub(super) fn function_of(value: &Dynamic) -> Option<FnPtr> {
    value.read_lock::<FnPtr>().map(|function| function.clone()).or_else(|| Some(value.read_lock::<Until>()?.0.clone()))
}

impl Step {
    fn weight(&self) -> usize {
        2 + match self {
            Self::Say(text) => text.len() / 16,
            Self::Closure(closure) => closure.values.iter().map(|(_, data)| 2 + data.weight()).sum(),
            Self::Talk(dialogue, branches) => {
                dialogue.bytes() / 16 + branches.iter().flatten().map(Self::weight).sum::<usize>()
            }
            Self::Wait(_) | Self::Call(_) | Self::Until(_) => 0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sequence {
    pub steps: Vec<Step>,
    pub next: usize,
    pub wait: u32,
    pub repeats: bool,
    /// Counts the times that it has been replaced.
    pub edition: u32,
    /// The ticket of the dialogue that it waits for, with the steps that follow from each choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asking: Option<(u32, Vec<Vec<Step>>)>,
    /// The steps that an answer has put before the others, with the first at the end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub detour: Vec<Step>,
}

impl Sequence {
    /// Moves past the next step and gives it, unless the sequence is waiting or has ended.
    pub(super) fn advance(&mut self) -> Option<Step> {
        if self.repeats && self.next >= self.steps.len() {
            self.next = 0;
        }
        if self.wait > 0 || self.asking.is_some() {
            return None;
        }
        let step = match self.detour.pop() {
            Some(step) => step,
            None => {
                let step = self.steps.get(self.next)?.clone();
                self.next += 1;
                step
            }
        };
        if let Step::Wait(ticks) = step {
            self.wait = ticks;
        }
        Some(step)
    }

    /// Goes on from the dialogue that it was waiting for, by way of the steps for the player's answer.
    pub(super) fn take_answer(&mut self, answer: Option<usize>) {
        let Some((_, branches)) = self.asking.take() else { return };
        if let Some(branch) = answer.and_then(|answer| branches.into_iter().nth(answer)) {
            self.detour.extend(branch.into_iter().rev());
        }
    }

    /// Whether it has steps left to start or to finish, apart from going round again.
    pub(super) fn is_under_way(&self) -> bool {
        self.wait > 0 || self.next < self.steps.len() || self.asking.is_some() || !self.detour.is_empty()
    }

    pub(super) fn weight(&self) -> usize {
        self.steps.iter().map(Step::weight).sum()
    }
}

impl Context {
    /// Finds a function in the running script, or else in a shared file. Returns the file's name if it is shared, and
    /// the places of the script and of the function.
    fn find_function(&self, function: &FnPtr) -> Option<(Option<&String>, usize, usize)> {
        let is_shared =
            |script: usize| self.scripts.shared.iter().find(|(_, shared)| **shared == script).map(|(name, _)| name);
        for script in [self.script].into_iter().chain(self.scripts.shared.values().copied()) {
            let functions = &self.scripts.all.get(script)?.functions;
            let found = functions
                .iter()
                .position(|own| own.name == function.fn_name() && own.parameters.len() <= own.captured + 1);
            if let Some(index) = found {
                return Some((is_shared(script), script, index));
            }
        }
        None
    }

    pub(super) fn read_function(&self, shared: &Shared, function: &FnPtr, is_test: bool) -> Result<Step, ScriptError> {
        let (file, script, index) = self.find_function(function).ok_or(ScriptError::ForeignStep)?;
        let mut values = Vec::new();
        for (name, value) in self.scripts.all[script].functions[index].parameters.iter().zip(function.curry()) {
            // Under rules 1 a step could not see the variables around it, so a script may have one that cannot be kept.
            let is_seen = self.scripts.vocabulary.includes(RulesVersion::TWO);
            if is_seen && global(shared, self, script, name).is_none() {
                shared.spend(weigh(value)?.copy_work());
                values.push((name.clone(), Data::of(value)?));
            }
        }
        Ok(match (file, values.is_empty(), is_test) {
            (None, true, false) => Step::Call(index),
            (None, true, true) => Step::Until(index),
            _ => Step::Closure(Box::new(Closure { file: file.cloned(), function: index, values, is_test })),
        })
    }

    /// Reads some steps. `voice` is who speaks the texts among them until a step says otherwise, and `depth` is how many
    /// choices they lie within.
    pub(super) fn read_steps(
        &self,
        shared: &Shared,
        values: &[Dynamic],
        mut voice: Voice,
        depth: usize,
    ) -> Result<Vec<Step>, ScriptError> {
        let mut steps = Vec::new();
        for value in values {
            if let Some(function) = function_of(value) {
                steps.push(self.read_function(shared, &function, value.is::<Until>())?);
            } else if value.is_string() && !self.rom()?.rules().pages_long_texts() {
                steps.push(Step::Say(value.to_string()));
            } else if value.is_string() {
                steps.push(Step::Talk(Box::new(voice.saying(value.to_string())), Vec::new()));
            } else if let Ok(members) = value.as_map_ref()
                && self.scripts.vocabulary.includes(RulesVersion::TWO)
            {
                let (dialogue, branches) = self.read_dialogue(shared, &members, &mut voice, depth)?;
                if !dialogue.text.is_empty() || !dialogue.choices.is_empty() {
                    steps.push(Step::Talk(Box::new(dialogue), branches));
                }
            } else {
                steps.push(u32::read(value).map(Step::Wait).map_err(|_| ScriptError::NotAStep)?);
            }
        }
        Ok(steps)
    }

    /// Reads what follows from a choice, which is an array of steps or a single one.
    pub(super) fn read_branch(
        &self,
        shared: &Shared,
        value: &Dynamic,
        voice: &Voice,
        depth: usize,
    ) -> Result<Vec<Step>, ScriptError> {
        let values = items_of(value).unwrap_or_else(|| vec![value.clone()]);
        self.read_steps(shared, &values, voice.clone(), depth + 1)
    }

    pub(super) fn start_sequence(
        &mut self,
        shared: &Shared,
        values: &[Dynamic],
        repeats: bool,
    ) -> Result<(), ScriptError> {
        let steps = self.read_steps(shared, values, Voice::default(), 0)?;
        let sequence = &mut self.memory.state_of(self.owner).sequence;
        let old_weight = sequence.weight();
        *sequence = Sequence { steps, repeats, edition: sequence.edition.wrapping_add(1), ..Sequence::default() };
        shared.spend(sequence.weight() / 4);
        let change = sequence.weight() as isize - old_weight as isize;
        self.memory.add_weight(change)
    }
}
