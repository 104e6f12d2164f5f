//! Puts content into an exported game. Godot would leave out the YAML, and keep only its own form of each picture.

use godot::classes::{
    EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

use crate::content;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct HullwrightExport {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for HullwrightExport {
    fn get_name(&self) -> GString {
        "Hullwright".into()
    }

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let folders = content::folders_below("res://");
        let packs = folders.iter().filter_map(|folder| folder.strip_suffix("/Prototypes/"));
        let parts = packs
            .flat_map(|pack| PARTS.map(|part| format!("{pack}/{part}/")))
            .filter(|it| folders.contains(it));
        for path in parts.flat_map(|part| content::files_below(&part)) {
            self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
        }
    }
}

/// The folders of a pack that are read. A pack may be the root of the project, whose other files are not ours to add.
const PARTS: [&str; 8] = [
    "Prototypes",
    "OptionalPrototypes",
    "PartialPrototypes",
    "IgnoredPrototypes",
    "Textures",
    "Locale",
    "Maps",
    "Migrations",
];

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct HullwrightEditor {
    export: Option<Gd<HullwrightExport>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for HullwrightEditor {
    fn enter_tree(&mut self) {
        let export = self.export.insert(HullwrightExport::new_gd()).clone();
        self.base_mut().add_export_plugin(&export);
    }

    fn exit_tree(&mut self) {
        if let Some(export) = self.export.take() {
            self.base_mut().remove_export_plugin(&export);
        }
    }
}
