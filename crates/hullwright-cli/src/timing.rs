//! The CPU time of ticks, for `--timing`.

use std::time::Duration;

use cpu_time::ThreadTime;
use serde_json::{Value, json};

use crate::output::{DIM, Output};

#[derive(Default)]
pub(crate) struct Timing {
    started: Option<ThreadTime>,
    ticks: u64,
    total: Duration,
    worst: Duration,
}

impl Timing {
    pub(crate) fn begin_tick(&mut self) {
        self.started = Some(ThreadTime::now());
    }

    pub(crate) fn end_tick(&mut self) {
        let time = self.started.take().map(|start| start.elapsed()).unwrap_or_default();
        self.ticks += 1;
        self.total += time;
        self.worst = self.worst.max(time);
    }

    /// Prints the mean and the worst, and gives them as JSON.
    pub(crate) fn report(&self, out: &mut Output) -> Value {
        let micros = |time: Duration| time.as_secs_f64() * 1e6;
        let mean = (micros(self.total) / self.ticks.max(1) as f64 * 10.0).round() / 10.0;
        let worst = micros(self.worst).round();
        out.line(format_args!(
            "{DIM}a tick took {mean} µs of CPU on average, and the worst {worst} µs{DIM:#}"
        ));
        json!({"mean_tick_us": mean, "worst_tick_us": worst})
    }
}
