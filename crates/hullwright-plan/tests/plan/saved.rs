//! Books and plans through serde.

use hullwright_plan::{Answer, Book, BookBuilder, Cost, Recipe, Task};

use crate::cost;

#[test]
fn a_saved_book_has_the_same_ids_and_gives_the_same_answers() {
    let mut book = BookBuilder::default();
    let [_, pie, oak, coal, oven, knife] =
        ["unused", "pie", "oak", "coal", "oven", "knife"].map(|name| book.item(name));
    let (fuel, edge) = (book.any_of("fuel", [oak, coal]), book.uses(knife, 2));
    for (lot, cost) in [(1, 7), (2, 9)] {
        let bake = Recipe::new("bake").takes(fuel, 2).takes(edge, 1).needs(oven);
        book.add(bake.gives(pie, lot).costs(Cost(cost)));
    }
    let book = book.finish();
    let poor = Task::want(pie, 3).have(oak, 3).have(knife, 1);
    for task in [poor.clone().have(coal, 1).have(oven, 1), poor] {
        let saved = (book.clone(), book.solve(&task));
        let copies: [(Book, Answer); 2] = [
            serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_stdvec(&saved).unwrap()).unwrap(),
        ];
        for (copy, answer) in copies {
            assert!(copy.recipes().map(|id| &copy[id]).eq(book.recipes().map(|id| &book[id])));
            assert!(copy.is_notional(fuel) && !copy.is_notional(oak));
            assert_eq!([copy.solve(&task), answer], [saved.1.clone(), saved.1.clone()]);
        }
    }
}

#[test]
fn a_book_can_be_written_by_hand() {
    let text = r#"{"recipes": [
        {"name": "saw up", "takes": [["log", 1]], "needs": ["saw"], "gives": [["plank", 4]]},
        {"name": "whittle", "takes": [["plank", 2]], "gives": [["stick", 4]], "cost": 10}
    ]}"#;
    assert_eq!(cost(&serde_json::from_str(text).unwrap(), "9 stick", "2 log, saw"), Some(32));
    for (wrong, cause) in [
        (text.replace("needs", "need"), "unknown field `need`"),
        (text.replacen('{', r#"{"items": ["log", "log"],"#, 1), "`log` is listed twice"),
    ] {
        let error = serde_json::from_str::<Book>(&wrong).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
