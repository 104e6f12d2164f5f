//! Shipyard: build a ship, fight, repair and grow.

fn main() -> std::process::ExitCode {
    shipyard::run()
}
