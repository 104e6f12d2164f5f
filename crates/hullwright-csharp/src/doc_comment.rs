//! The `///` comment of a declaration, as plain text.

/// The comment above the declaration whose name is at an offset, with its XML taken out.
pub fn doc_comment(text: &str, name_at: usize) -> Option<String> {
    let above = text.get(..name_at)?.rsplit('\n').skip(1).map(str::trim);
    let above = above
        .take_while(|line| line.starts_with("//") || line.starts_with('[') && line.ends_with(']'));
    let mut lines: Vec<_> = above.filter_map(|line| line.strip_prefix("///")).collect();
    lines.reverse();
    let (xml, mut plain) = (lines.join(" "), String::new());
    let mut rest = xml.as_str();
    while let Some((before, (tag, after))) =
        rest.split_once('<').and_then(|(before, tag)| Some((before, tag.split_once('>')?)))
    {
        plain.push_str(before);
        // A reference such as `<see cref="Door"/>` stands for its target.
        let is_reference = tag.ends_with('/') && !tag.starts_with("inheritdoc");
        plain.push_str(tag.split('"').nth(1).filter(|_| is_reference).unwrap_or_default());
        rest = after;
    }
    let plain = (plain + rest).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    Some(plain.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}
