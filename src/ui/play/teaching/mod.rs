//! Teaching the puzzle its unchecked rules without leaving the game.

mod choices;

use std::sync::mpsc::{self, Receiver};

use ratatui::buffer::Buffer;

use self::choices::{Choice, TeachingPrompt};
use super::{Play, Said};
use crate::coach::worker::Lane;
use crate::recognition::teaching::{Outcome, Secrecy};
use crate::store::assistant::Assistant;
use crate::store::{Offer, TeachingError, TeachingJob, TeachingResult};
use crate::ui::commands::{Command, Keymap};
use crate::ui::input::Input;
use crate::ui::screen::Context;
use crate::ui::theme::Theme;
use crate::ui::widgets::{ExternalEditor, Notice, Reply};

const NO_LINK: &str = "only a game that was opened from a link can be taught; edit a file instead";
const NO_ASSISTANT: &str = "name a command as `assistant` in the settings file first";

#[derive(Default)]
pub struct Teacher {
    question: Option<TeachingPrompt>,
    editor: Option<ExternalEditor>,
    job: Option<Job>,
    /// The player's last text if it was not accepted, so that the editor can open on it again.
    rejected: Option<String>,
}

struct Job {
    lane: Lane<Result<TeachingResult, TeachingError>>,
    stages: Receiver<String>,
    stage: String,
}

impl Teacher {
    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.editor.is_some()
    }

    pub fn external_editor(&mut self) -> Option<&mut ExternalEditor> {
        self.editor.as_mut()
    }

    /// What is being done in the background.
    pub fn progress(&self, keymap: &Keymap) -> Said {
        let (stage, key) = (&self.job.as_ref()?.stage, keymap.label(Command::Teach));
        Some(Notice::quiet(format!("Teaching: {stage}… Play on, or press {key} to stop.")))
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Ends the job, and waits until its assistant is gone too.
    pub fn stop(&mut self) {
        self.job.take().into_iter().for_each(|job| job.lane.finish());
    }

    pub fn draw(&mut self, theme: &Theme, buffer: &mut Buffer) {
        self.question.iter_mut().for_each(|question| question.draw(theme, buffer));
        self.editor.iter_mut().for_each(|editor| editor.draw(theme, buffer));
    }
}

impl Play {
    pub(super) fn teach(&mut self, command: Command, context: &Context) -> Said {
        if self.teacher.job.take().is_some() {
            return Some(Notice::plain("Teaching is stopped."));
        } else if self.saver.rereading(&self.game, &context.home).is_none() {
            return Some(Notice::refusal(NO_LINK));
        } else if command == Command::Assistant {
            return self.choose(Choice::Assistant, context);
        }
        self.teacher.question = Some(TeachingPrompt::what(&self.game));
        None
    }

    pub(super) fn answer_teacher(&mut self, input: &Input, context: &Context) {
        let teacher = &mut self.teacher;
        teacher.editor.take_if(|editor| matches!(editor.handle(input), Reply::Close));
        let Some(mut question) = teacher.question.take() else { return };
        match question.handle(input) {
            Reply::Stay => teacher.question = Some(question),
            Reply::Close => {}
            Reply::Done(choice) => self.notice = self.choose(choice, context),
        }
    }

    fn choose(&mut self, choice: Choice, context: &Context) -> Said {
        let kept = self.saver.rereading(&self.game, &context.home)?.taught_answer();
        let kept = kept.unwrap_or_default();
        let (sender, stages) = mpsc::channel();
        let job = match choice {
            Choice::Rule(rule) => TeachingJob::Try(format!("{kept}\n{rule}")),
            Choice::Forget => TeachingJob::Forget,
            Choice::Write(start) => return self.write_rules(kept, &start),
            Choice::Assistant => {
                let Some(command) = context.preferences.settings.assistant.clone() else {
                    return Some(Notice::refusal(NO_ASSISTANT));
                };
                let wake = context.wake.clone();
                let progress = move |stage| sender.send(stage).iter().for_each(|()| wake());
                TeachingJob::Ask(Assistant::new(command), Box::new(progress))
            }
            further => {
                self.teacher.question = TeachingPrompt::after(further, &self.game);
                return None;
            }
        };
        self.start_teaching(job, stages, context)
    }

    fn write_rules(&mut self, kept: String, start: &str) -> Said {
        let text = match self.teacher.rejected.take() {
            Some(rejected) => rejected,
            None => choices::page(&self.game, &kept, start),
        };
        match ExternalEditor::new(&text, text.lines().count()) {
            Ok(editor) => self.teacher.editor = Some(editor),
            Err(error) => return Some(Notice::error(format!("cannot make a file: {error}"))),
        }
        None
    }

    fn start_teaching(
        &mut self,
        job: TeachingJob,
        stages: Receiver<String>,
        context: &Context,
    ) -> Said {
        let rereading = self.saver.rereading(&self.game, &context.home)?;
        let mut lane = Lane::new(&context.wake);
        lane.ask(move |stop| rereading.teach(job, stop));
        self.teacher.job = Some(Job { lane, stages, stage: "testing the rules".to_owned() });
        None
    }

    pub(super) fn catch_up_on_teaching(&mut self, context: &Context) {
        let editor = self.teacher.editor.as_mut();
        if let Some(text) = editor.and_then(|editor| editor.collect(|text| Ok(text.to_owned()))) {
            (self.teacher.editor, self.teacher.rejected) = (None, Some(text.clone()));
            let answer = choices::without_advice(&text);
            self.start_teaching(TeachingJob::Try(answer), mpsc::channel().1, context);
        }
        let Some(job) = &mut self.teacher.job else { return };
        job.stage = job.stages.try_iter().last().unwrap_or_else(|| job.stage.clone());
        let Some(result) = job.lane.answer() else { return };
        self.teacher.job = None;
        match result {
            Ok(result) => self.report_teaching(result),
            Err(error) => self.panel.teaching = vec![error.to_string()],
        }
    }

    fn report_teaching(&mut self, TeachingResult { examination, reading }: TeachingResult) {
        let is_kept = examination.as_ref().is_none_or(|it| it.taught.is_some());
        if let Some(reading) = reading.filter(|_| is_kept) {
            self.accept(Offer::Reading(reading));
        }
        let Some(examination) = examination else {
            self.notice = Some(Notice::plain("The taught rules are forgotten."));
            return;
        };
        self.teacher.rejected.take_if(|_| is_kept);
        let is_foggy = self.game.lit().is_some();
        let secrecy = if is_foggy { Secrecy::UnderFog } else { Secrecy::KnowsClues };
        let heading = examination.outcome.heading();
        self.panel.teaching = [vec![heading.to_owned()], examination.problems(secrecy)].concat();
        self.notice = Some(match examination.outcome {
            Outcome::Wrong => Notice::refusal(heading),
            Outcome::Partial => Notice::plain(heading),
            Outcome::Complete => Notice::good(heading),
        });
    }
}
