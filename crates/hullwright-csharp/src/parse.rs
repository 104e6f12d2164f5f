//! From tree-sitter's syntax tree to [`Declarations`].

use std::cell::RefCell;
use std::ops::ControlFlow;

use hullwright_core::Name;
use tree_sitter::{Node, ParseOptions, Parser, Point};

use crate::{
    Argument, Attribute, Declarations, Member, Outline, TypeDeclaration, TypeName, TypeSort,
};

/// How deep the arguments of a type may nest.
const DEPTH: usize = 32;
/// The parser reports after each hundred steps. Sound code takes under a step a byte, and recovering from errors far more.
const BYTES_FOR_A_REPORT: usize = 25;

thread_local! {
    static PARSER: RefCell<Parser> = {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_c_sharp::LANGUAGE.into()).expect("the versions agree");
        RefCell::new(parser)
    };
}

impl Outline {
    /// Parses the declarations in the text that it was made of.
    pub fn parse(&self, text: &str) -> Declarations {
        // The parser seeks through ranges from the first, so one text is quicker than many ranges of it.
        let (mut shown, mut starts) = (String::new(), Vec::new());
        for part in &self.parts {
            let piece = text[part.clone()].trim_start();
            starts.push((shown.len(), part.end - piece.len()));
            shown.extend([piece, " "]);
        }
        let tree = PARSER.with_borrow_mut(|parser| {
            let mut reports = shown.len() / BYTES_FOR_A_REPORT + 100;
            let mut count = |_: &_| {
                reports = reports.saturating_sub(1);
                if reports == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            parser.reset();
            parser.parse_with_options(
                &mut |at, _: Point| shown.as_bytes().get(at..).unwrap_or_default(),
                None,
                Some(ParseOptions::new().progress_callback(&mut count)),
            )
        });
        let Some(tree) = tree else {
            return Declarations { error_at: Some(0), ..Declarations::default() };
        };
        let mut reader = Reader { shown: &shown, starts: &starts, found: Declarations::default() };
        reader.children(tree.root_node(), Name::default(), None);
        let mut error = Some(tree.root_node()).filter(Node::has_error);
        while let Some(inner) = error.and_then(|node| all_children(node).find(Node::has_error)) {
            error = Some(inner);
        }
        let error_at = error.map(|node| reader.place(node).start).or(self.break_at);
        Declarations { error_at, ..reader.found }
    }
}

fn all_children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    let mut has_next = cursor.goto_first_child();
    std::iter::from_fn(move || {
        let child = has_next.then(|| cursor.node())?;
        has_next = cursor.goto_next_sibling();
        Some(child)
    })
}

fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    all_children(node).filter(Node::is_named)
}

struct Reader<'t> {
    shown: &'t str,
    /// Where each part starts in what the parser was shown, and in the file.
    starts: &'t [(usize, usize)],
    found: Declarations,
}

impl Reader<'_> {
    fn text(&self, node: Node<'_>) -> &str {
        self.shown.get(node.byte_range()).unwrap_or_default()
    }

    fn name(&self, node: Node<'_>) -> Name {
        Name::new(self.text(node).trim_start_matches('@'))
    }

    fn place(&self, node: Node<'_>) -> std::ops::Range<usize> {
        let part = self.starts.partition_point(|&(shown, _)| shown <= node.start_byte());
        let (shown, real) = self.starts[..part].last().copied().unwrap_or_default();
        node.start_byte() - shown + real..node.end_byte() - shown + real
    }

    fn children(&mut self, parent: Node<'_>, scope: Name, owner: Option<usize>) {
        let within = |scope: Name, name: &str| match scope.is_empty() {
            true => Name::new(name),
            false => Name::new(&format!("{scope}.{name}")),
        };
        for node in children(parent) {
            let (name, body) = (node.child_by_field_name("name"), node.child_by_field_name("body"));
            match (node.kind(), name, owner) {
                ("using_directive", ..) => {
                    let target = children(node).last().map(|last| self.type_name(last, 0));
                    match (name, target) {
                        (Some(alias), Some(target)) => {
                            self.found.aliases.push((self.name(alias), target));
                        }
                        (None, Some(TypeName::Named(path, _))) => self.found.usings.push(path),
                        _ => {}
                    }
                }
                ("file_scoped_namespace_declaration", Some(name), _) if scope.is_empty() => {
                    self.children(node, self.name(name), None);
                }
                ("namespace_declaration", Some(name), _) => {
                    let inner = within(scope, self.text(name));
                    body.into_iter().for_each(|body| self.children(body, inner, None));
                }
                (
                    "class_declaration"
                    | "struct_declaration"
                    | "record_declaration"
                    | "interface_declaration"
                    | "enum_declaration",
                    Some(name),
                    _,
                ) => {
                    self.found.types.push(self.declaration(node, name, scope));
                    let (inner, own) = (within(scope, self.text(name)), self.found.types.len() - 1);
                    body.into_iter().for_each(|body| self.children(body, inner, Some(own)));
                }
                ("property_declaration" | "enum_member_declaration", Some(name), Some(owner)) => {
                    let member = self.member(node, node, name);
                    self.found.types[owner].members.push(member);
                }
                ("field_declaration", _, Some(owner)) => self.field(node, owner),
                _ => {}
            }
        }
    }

    fn has_modifier(&self, node: Node<'_>, wanted: &[&str]) -> bool {
        children(node).any(|own| own.kind() == "modifier" && wanted.contains(&self.text(own)))
    }

    fn declaration(&self, node: Node<'_>, name: Node<'_>, scope: Name) -> TypeDeclaration {
        let list = |kind: &'static str| {
            children(node).filter(move |own| own.kind() == kind).flat_map(children)
        };
        let base = |base: Node<'_>| match base.kind() {
            "argument_list" => None,
            "primary_constructor_base_type" => Some(self.type_name(base.named_child(0)?, 0)),
            _ => Some(self.type_name(base, 0)),
        };
        let parameter =
            |own: Node<'_>| Some(self.member(own, own, own.child_by_field_name("name")?));
        TypeDeclaration {
            name: self.name(name),
            place: self.place(name),
            scope,
            sort: match node.kind() {
                "enum_declaration" => TypeSort::Enum,
                "interface_declaration" => TypeSort::Abstract,
                _ if self.has_modifier(node, &["abstract", "static"]) => TypeSort::Abstract,
                _ => TypeSort::Concrete,
            },
            parameters: list("type_parameter_list")
                .filter_map(|own| Some(self.name(own.child_by_field_name("name")?)))
                .collect(),
            bases: list("base_list").filter_map(base).collect(),
            attributes: self.attributes(node),
            members: list("parameter_list").filter_map(parameter).collect(),
            constants: Vec::new(),
        }
    }

    fn field(&mut self, node: Node<'_>, owner: usize) {
        let Some(variables) = children(node).find(|own| own.kind() == "variable_declaration")
        else {
            return;
        };
        for variable in children(variables).filter(|own| own.kind() == "variable_declarator") {
            let Some(name) = variable.child_by_field_name("name") else { continue };
            if self.has_modifier(node, &["const"]) {
                let value = children(variable).last().map_or(Argument::Other, |it| self.value(it));
                let constant = (self.name(name), value);
                self.found.types[owner].constants.push(constant);
            } else if !self.has_modifier(node, &["static"]) {
                let member = self.member(node, variables, name);
                self.found.types[owner].members.push(member);
            }
        }
    }

    fn member(&self, node: Node<'_>, typed: Node<'_>, name: Node<'_>) -> Member {
        let value = typed.child_by_field_name("type").map(|value| self.type_name(value, 0));
        Member {
            name: self.name(name),
            place: self.place(name),
            value: value.unwrap_or_default(),
            attributes: self.attributes(node),
        }
    }

    fn attributes(&self, node: Node<'_>) -> Vec<Attribute> {
        let all = children(node).filter(|own| own.kind() == "attribute_list").flat_map(children);
        let argument = |argument: Node<'_>| {
            let value = children(argument).last()?;
            let label = argument.child_by_field_name("name").filter(|&label| label != value);
            Some((label.map(|label| self.name(label)), self.value(value)))
        };
        let attribute = |attribute: Node<'_>| {
            let name = self.text(attribute.child_by_field_name("name")?).rsplit('.').next()?;
            let lists = children(attribute).filter(|own| own.kind() == "attribute_argument_list");
            Some(Attribute {
                name: name.strip_suffix("Attribute").unwrap_or(name).into(),
                arguments: lists.flat_map(children).filter_map(argument).collect(),
            })
        };
        all.filter_map(attribute).collect()
    }

    fn value(&self, node: Node<'_>) -> Argument {
        let text = self.text(node);
        match node.kind() {
            "string_literal" | "verbatim_string_literal" => {
                Argument::Text(text.trim_start_matches('@').trim_matches('"').into())
            }
            "boolean_literal" => Argument::Bool(text == "true"),
            "null_literal" => Argument::Null,
            "identifier" | "member_access_expression" => Argument::Constant(text.into()),
            "typeof_expression" => node
                .child_by_field_name("type")
                .map_or(Argument::Other, |inner| Argument::Type(self.type_name(inner, 0))),
            "invocation_expression" if text.starts_with("nameof") => {
                let last = text.trim_end_matches(')').rsplit(['(', '.']).next();
                Argument::Text(last.unwrap_or_default().trim().into())
            }
            _ => Argument::Other,
        }
    }

    fn type_name(&self, node: Node<'_>, depth: usize) -> TypeName {
        let inner = |node: Node<'_>, field: &str| {
            let inner = node.child_by_field_name(field).filter(|_| depth < DEPTH);
            inner.map(|inner| self.type_name(inner, depth + 1)).unwrap_or_default()
        };
        match node.kind() {
            "identifier" | "predefined_type" => TypeName::Named(self.name(node), Vec::new()),
            "generic_name" if depth < DEPTH => {
                let mut parts = children(node);
                let name = parts.next().map(|name| self.name(name)).unwrap_or_default();
                let arguments = parts.flat_map(children).map(|it| self.type_name(it, depth + 1));
                TypeName::Named(name, arguments.collect())
            }
            "qualified_name" => match (inner(node, "qualifier"), inner(node, "name")) {
                (TypeName::Named(outer, _), TypeName::Named(name, arguments)) => {
                    TypeName::Named(Name::new(&format!("{outer}.{name}")), arguments)
                }
                _ => TypeName::Other,
            },
            "alias_qualified_name" => inner(node, "name"),
            "nullable_type" => TypeName::Nullable(inner(node, "type").into()),
            "array_type" if !self.text(node).ends_with(",]") => {
                TypeName::Array(inner(node, "type").into())
            }
            "tuple_type" => TypeName::Tuple(children(node).map(|it| inner(it, "type")).collect()),
            _ => TypeName::Other,
        }
    }
}
