//! Has the game's pack compiled in again whenever one of its files changes.

fn main() {
    println!("cargo::rerun-if-changed=pack");
}
