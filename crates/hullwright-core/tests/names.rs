//! Interning, from several threads at once.

use std::sync::Barrier;
use std::thread;

use hullwright_core::Name;

#[test]
fn threads_that_race_for_a_text_get_the_same_name() {
    let texts: Vec<_> = (0..200_000).map(|n| format!("name {n}")).collect();
    assert_eq!(Name::known(&texts[0]), None);
    let start = Barrier::new(4);
    let intern_all = || {
        start.wait();
        texts.iter().map(|text| Name::new(text)).collect::<Vec<_>>()
    };
    let made =
        thread::scope(|all| [(); 4].map(|()| all.spawn(intern_all)).map(|it| it.join().unwrap()));
    for (n, text) in texts.iter().enumerate() {
        assert!(made.iter().all(|own| Some(own[n]) == Name::known(text)), "{text}");
        assert_eq!(made[0][n].as_str(), text);
    }
}

#[test]
fn names_are_ordered_by_their_text() {
    let mut names = ["b", "", "ab", "a"].map(Name::new);
    names.sort();
    assert_eq!(names, ["", "a", "ab", "b"]);
    assert_eq!(names[0], Name::default());
}
