//! The headline figures, one `name<TAB>number` line each. `docs/performance.md` gives the method.
//!
//! An argument picks the figures whose names start with it.

mod appearance;
mod cargo;
mod crew;
mod hauling;
mod save;
mod world;

use cpu_time::ProcessTime;

/// Passes over each side of a ratio. They alternate, so that a busy machine slows both alike.
const PASSES: usize = 7;

/// The CPU seconds that `work` takes, and what it gives.
fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ProcessTime::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of each of two measurements, after one pass to warm up.
fn alternate(mut a: impl FnMut() -> f64, mut b: impl FnMut() -> f64) -> (f64, f64) {
    let (a, b) = (0..=PASSES).map(|_| (a(), b())).skip(1).unzip();
    (median(a), median(b))
}

fn report(name: &str, figure: f64) {
    println!("{name}\t{figure:.*}", if figure < 1000.0 { 3 } else { 0 });
}

fn main() {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let groups: [(&str, fn()); _] = [
        ("world", world::run),
        ("appearance", appearance::run),
        ("cargo", cargo::run),
        ("crew", crew::run),
        ("hauling", hauling::run),
        ("save", save::run),
    ];
    for (_, run) in
        groups.iter().filter(|(name, _)| name.starts_with(&wanted) || wanted.starts_with(name))
    {
        run();
    }
}
