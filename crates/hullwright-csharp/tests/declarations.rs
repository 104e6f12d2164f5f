//! C# as people write it, and as they break it.

use hullwright_csharp::{Argument, Declarations, Outline, TypeSort, arguments, doc_comment};

fn parse(text: &str) -> Declarations {
    Outline::of(text).parse(text)
}

/// Each type as `scope.name: members`.
fn sketch(text: &str) -> Vec<String> {
    let parsed = parse(text);
    assert_eq!(parsed.error_at, None);
    let each = parsed.types.iter().map(|own| {
        let members = Vec::from_iter(own.members.iter().map(|member| member.name.as_str()));
        format!("{}.{}: {}", own.scope, own.name, members.join(" "))
    });
    each.collect()
}

#[test]
fn both_kinds_of_namespace_scope_their_types() {
    let body = "class Lamp { [DataField] public int Watts = 1, Volts; enum Mode { Off, On = 2 } }";
    for text in
        [format!("namespace A.B;\n{body}"), format!("namespace A {{ namespace B {{ {body} }} }}")]
    {
        assert_eq!(sketch(&text), ["A.B.Lamp: Watts Volts", "A.B.Lamp.Mode: Off On"]);
    }
}

#[test]
fn brackets_in_strings_comments_and_directives_are_no_brackets() {
    for noise in [
        r#"var a = "}\"}";"#,
        r#"var a = @"}""\";"#,
        r#"var a = $"{b:#.#} }} {(c ? "}" : $"{d}")}";"#,
        r#"var a = """ " } """;"#,
        r"var a = '}'; var b = '\''; var c = '{';",
        "/* } */ // }\n",
        "\n#if DEBUG\nif (a) {\n#else\nif (b) {\n#endif\n}\n",
        "\n#region don't {\n#endregion\n",
    ] {
        let text =
            format!("namespace N; class A {{ void Run() {{ {noise} }} [DataField] int After; }}");
        assert_eq!(sketch(&text), ["N.A: After"], "{noise}");
    }
}

#[test]
fn only_members_with_data_are_declared() {
    let text = "namespace N; abstract partial class A<T> : B<T>, IC where T : struct {
        int _plain;
        [DataField] public T? Property { get; private set; } = default;
        [DataField] public List<(int, string)> Arrow => new();
        public static bool operator ==(A<T> a, A<T> b) => true;
        [DataField] public int[] Array = { 1, 2 };
    }
    [DataRecord] record struct Pair(int Left, int Right);";
    assert_eq!(sketch(text), ["N.A: Property Arrow Array", "N.Pair: Left Right"]);
    let class = &parse(text).types[0];
    assert_eq!((class.sort, class.parameters.len(), class.bases.len()), (TypeSort::Abstract, 1, 2));
}

#[test]
fn arguments_of_attributes_are_found_by_place_or_by_name() {
    let parsed = parse(r#"class A { [Lib.DataFieldAttribute("key", required: true)] int B; }"#);
    let attribute = &parsed.types[0].members[0].attributes[0];
    assert_eq!(attribute.name, "DataField");
    assert!(matches!(attribute.argument(0, "tag"), Some(Argument::Text(key)) if *key == "key"));
    assert!(matches!(attribute.argument(3, "required"), Some(Argument::Bool(true))));
    assert!(attribute.argument(1, "readOnly").is_none());
}

#[test]
fn every_start_of_a_file_can_be_read_and_an_open_one_is_broken() {
    let text =
        "namespace Né { class A { [DataField(\"é\")] int B = 'é'; void C() { $\"{D}é\"; } } }";
    for (end, _) in text.char_indices() {
        let outline = Outline::of(&text[..end]);
        outline.parse(&text[..end]);
        assert!(end <= text.find('{').unwrap() || outline.break_at.is_some(), "{end}");
    }
}

#[test]
fn deep_nesting_is_refused_and_does_not_fill_the_stack() {
    for opener in ["class A {", "namespace A {", "class A { int B = $\"{"] {
        assert!(Outline::of(&opener.repeat(100_000)).break_at.is_some());
    }
    let generic =
        format!("class A {{ [DataField] {}int{} B; }}", "List<".repeat(5000), ">".repeat(5000));
    assert_eq!(parse(&generic).types.len(), 1);
}

#[test]
fn a_doc_comment_loses_its_xml() {
    let text = "int A;\n/// <summary>\n/// Lit &amp; <see cref=\"Warm\"/>.\n/// </summary>\n[DataField]\nint B;";
    assert_eq!(doc_comment(text, text.len() - 2).as_deref(), Some("Lit & Warm."));
    assert_eq!(doc_comment(text, 4), None);
}

#[test]
fn a_call_is_split_at_its_own_commas() {
    assert_eq!(arguments(r#"F(a, ("b,", G(1, 2)));"#, 2), Some(vec!["a", r#"("b,", G(1, 2))"#]));
    assert_eq!(arguments("F(a, b;", 2), None);
}
