//! Quick fixes, which take up a finding's "did you mean".

use serde_json::{Value, json};

use super::protocol::{self, Selection};
use super::workspace::Workspace;

/// Those on the selected lines.
pub(super) fn quick_fixes(workspace: &Workspace, selection: &Selection) -> Option<Value> {
    let uri = &selection.text_document.uri;
    let (text, lines) =
        (workspace.text(uri)?, selection.range.start.line()..=selection.range.end.line());
    let actions = workspace.fixes(uri)?.into_iter().filter_map(|(bytes, meant)| {
        lines.contains(&text.get(..bytes.start)?.matches('\n').count()).then_some(())?;
        let title = format!("Change `{}` to `{meant}`", text.get(bytes.clone())?);
        let edit = json!({"range": protocol::range(text, bytes), "newText": meant});
        Some(json!({"title": title, "kind": "quickfix", "edit": {"changes": {uri: [edit]}}}))
    });
    Some(actions.collect())
}
