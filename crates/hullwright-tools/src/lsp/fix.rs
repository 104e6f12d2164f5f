//! Quick fixes, which take up a finding's "did you mean".

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, TextEdit, WorkspaceEdit,
};

use super::position;
use super::workspace::Workspace;

/// Those on the selected lines.
pub(super) fn quick_fixes(
    workspace: &Workspace,
    params: &CodeActionParams,
) -> Option<Vec<CodeActionResponse>> {
    let is_wanted = |kind| matches!(kind, &CodeActionKind::QuickFix | &CodeActionKind::Empty);
    if params.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
        return Some(Vec::new());
    }
    let uri = &params.text_document.uri;
    let text = workspace.text(uri)?;
    let lines = params.range.start.line..=params.range.end.line;
    let actions = workspace.fixes(uri)?.into_iter().filter_map(|(bytes, meant)| {
        let title = format!("Change `{}` to `{meant}`", text.get(bytes.clone())?);
        let range =
            Some(position::range(text, bytes)).filter(|it| lines.contains(&it.start.line))?;
        let edits = vec![TextEdit { range, new_text: meant.to_string() }];
        let edit =
            WorkspaceEdit { changes: Some([(uri.clone(), edits)].into()), ..Default::default() };
        let kind = Some(CodeActionKind::QuickFix);
        Some(CodeAction { title, kind, edit: Some(edit), ..Default::default() }.into())
    });
    Some(actions.collect())
}
