//! Joins what C# declares with what systems do. The C# is the truth, but much that it calls a string is a state or a node.

use std::collections::BTreeSet;

use hullwright_core::Name;

use super::{Class, Schema, Type};

impl Schema {
    /// Takes from declared types what their strings refer to, and each type that this lacks.
    pub(crate) fn refine(&mut self, declared: &Self) {
        let mut waiting = Vec::new();
        let tables =
            [(&mut self.kinds, declared.kinds()), (&mut self.components, declared.components())];
        for (table, classes) in tables {
            for class in classes {
                match table.get_mut(&class.name) {
                    Some(own) => refine_class(own, class, &mut waiting),
                    None => _ = table.insert(class.name, class.clone()),
                }
            }
        }
        let mut done = BTreeSet::new();
        while let Some((own, other)) = waiting.pop() {
            let Some((class, known)) = self.classes.get_mut(&own).zip(declared.class(other)) else {
                continue;
            };
            if !done.insert((own, other)) {
                continue;
            }
            refine_class(class, known, &mut waiting);
            waiting.extend(class.choices.iter().map(|&choice| (choice, other)));
            for heir in if known.is_abstract { declared.heirs(known) } else { Vec::new() } {
                let namesakes = self.tags.get(&heir.name).into_iter().flatten();
                let related = namesakes.filter(|key| self.classes[key].is_a(&self.classes[&own]));
                waiting.extend(related.map(|&key| (key, heir.family)));
            }
        }
        self.classes.extend(declared.classes.iter().map(|(&key, class)| (key, class.clone())));
        for name in BTreeSet::from_iter(declared.names()) {
            self.tags.entry(name).or_default().extend(&declared.tags[&name]);
        }
    }
}

fn refine_class(own: &mut Class, declared: &Class, waiting: &mut Vec<(Name, Name)>) {
    for field in &mut own.fields {
        if let Some(known) = declared.get(field.key) {
            refine_type(&mut field.value, &known.value, waiting);
        }
    }
}

fn refine_type(own: &mut Type, declared: &Type, waiting: &mut Vec<(Name, Name)>) {
    use Type::*;
    match (&mut *own, declared.item()) {
        (List(inner) | Nullable(inner), _) => refine_type(inner, declared, waiting),
        (Map(both), Map(known)) | (Either(both), Either(known)) => {
            both.iter_mut().zip(&**known).for_each(|(own, known)| refine_type(own, known, waiting));
        }
        (Class(key), Class(known)) => waiting.push((*key, *known)),
        (Text, known @ (Id(_) | Wording | Node | State | Rsi | Texture))
        | (Path, known @ (Rsi | Texture | Image)) => *own = known.clone(),
        _ => {}
    }
}
