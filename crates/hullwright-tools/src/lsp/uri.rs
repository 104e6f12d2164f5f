//! The editor's names for files.

use std::path::PathBuf;

use gen_lsp_types::Uri;
use url::Url;

pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    Url::parse(uri.as_ref()).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn of_path(path: PathBuf) -> Option<Uri> {
    // Parsing it again takes out each `..`.
    Some(Url::parse(Url::from_file_path(path).ok()?.as_str()).ok()?.as_str().into())
}
