//! A little text that stands for a great many values.

use hullwright_content::{Content, Pack, limits};

use crate::{load, pack};

/// `pattern` with each number below `count` in place of `@`.
fn repeat(pattern: &str, count: usize) -> String {
    (0..count).map(|n| pattern.replace('@', &n.to_string())).collect()
}

fn entity(id: &str, components: &str) -> String {
    format!("- {{type: entity, id: {id}, components: [{components}]}}\n")
}

fn heirs(parents: &str, count: usize) -> String {
    repeat(
        &format!("- {{type: entity, id: H@, parent: [{parents}], components: [{{type: X}}]}}\n"),
        count,
    )
}

/// Loads files that are over the limit, and gives the first message.
fn refused(files: &[String]) -> String {
    let paths = Vec::from_iter((0..files.len()).map(|n| format!("Prototypes/{n}.yml")));
    let named = Vec::from_iter(paths.iter().zip(files).map(|(path, text)| (&**path, &**text)));
    let content = Content::load(&[pack(&named)]);
    let values: usize = content.prototypes().map(|own| own.inherited().descendants().count()).sum();
    let bytes: usize = files.iter().map(String::len).sum();
    assert!(values as u64 <= limits::VALUES + bytes as u64, "{values}");
    let message = content.problems()[0].message.clone();
    assert!(message.ends_with("the limit for content of this size"), "{message}");
    message
}

#[test]
fn fifty_thousand_heirs_of_a_thousand_components_are_one_error() {
    let yaml = entity("P", &repeat("{type: C@},", 1000)) + &heirs("P", 50_000);
    let content = Content::load(&[Pack::from_yaml(&yaml)]);
    let [problem] = content.problems() else { panic!("{:?}", content.problems().len()) };
    let components = |id: &str| content.get("entity", id).unwrap().components().count();
    let first = (0..).map(|n| format!("H{n}")).find(|id| components(id) == 1).unwrap();
    assert!(problem.message.contains(&format!("entity `{first}` inherits from `P`")), "{problem}");
    assert_eq!((components("H0"), components("H49999")), (1001, 1));
}

#[test]
fn whatever_heirs_inherit_counts() {
    let list = entity("P", &format!("{{type: Tag, tags: [{}]}}", repeat("T@,", 5000)));
    let fields = entity("P", &format!("{{type: X, {}}}", repeat("k@: 1,", 5000)));
    let through = list.replace("id: P", "id: G") + "- {type: entity, id: P, parent: G}\n";
    let patched = entity("P", "") + &list.replace("type: entity", "type: !Partial:0 entity");
    for parent in [list, fields, through, patched] {
        assert!(refused(&[parent + &heirs("P", 1000)]).contains("inherits from `P`"));
    }
    let parents = repeat(&entity("P@", &format!("{{type: C@, a: [{}]}}", "1,".repeat(50))), 100);
    assert!(refused(&[parents + &heirs(&repeat("P@,", 100), 1000)]).contains("inherits from"));
}

#[test]
fn variants_and_aliases_count_across_files() {
    let long = "1,".repeat(3000);
    let variants = |n| {
        let ids = repeat(&format!("V{n}x@,"), 300);
        format!("- {{type: thing, id: !type:CreateVariants {{values: [{ids}]}}, a: [{long}]}}")
    };
    let aliases = |n| {
        format!("- {{type: thing, id: A{n}, a: &a [{long}]}}\n")
            + &repeat(&format!("- {{type: thing, id: A{n}x@, a: *a}}\n"), 300)
    };
    assert!(refused(&[0, 1, 2, 3, 4].map(variants)).starts_with("with thing `V4x"));
    assert!(refused(&[0, 1, 2, 3, 4].map(aliases)).starts_with("with thing `A4x"));
}

#[test]
fn diamonds_do_not_double_the_count() {
    let generation = |n: usize| {
        repeat(&format!("- {{type: entity, id: G{}x@, parent: [G{n}x0, G{n}x1]}}\n", n + 1), 2)
    };
    let yaml =
        repeat(&entity("G0x@", "{type: C@}"), 2) + &String::from_iter((0..90).map(generation));
    assert_eq!(load(&yaml).get("entity", "G90x0").unwrap().components().count(), 2);
}
