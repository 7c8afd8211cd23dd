//! The progress bar of a long run. It shows only if standard error is a terminal.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::interpreter::{Executed, Progress};

/// A run that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);

pub struct Bar {
    start: Instant,
    shown: OnceCell<ProgressBar>,
}

impl Bar {
    pub fn new() -> Self {
        Self { start: Instant::now(), shown: OnceCell::new() }
    }

    /// Draws the bar. As the observer of a run, it never ends that run.
    pub fn show(&self, progress: Progress) -> Executed {
        if self.start.elapsed() < DELAY {
            return Ok(());
        }
        let position = progress.position as u64;
        let length = progress.length as u64;
        let steps = HumanCount(progress.work).to_string();
        // Each setter draws a frame, so the bar starts with all of its fields.
        let bar = self.shown.get_or_init(|| {
            let style =
                ProgressStyle::with_template("running {bar:30} op {pos}/{len}, {msg} steps, {elapsed}");
            ProgressBar::new(length)
                .with_position(position)
                .with_message(steps.clone())
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_elapsed(DELAY)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_length(length);
        bar.set_position(position);
        bar.set_message(steps);
        Ok(())
    }

    /// `output`, with the bar taken out of the way of each write.
    pub fn hidden_around<'a>(&'a self, output: &'a mut dyn Write) -> impl Write + 'a {
        HidingWriter { bar: self, output }
    }
}

struct HidingWriter<'a> {
    bar: &'a Bar,
    output: &'a mut dyn Write,
}

impl Write for HidingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.bar.shown.get() {
            Some(bar) => bar.suspend(|| self.output.write(bytes)),
            None => self.output.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
