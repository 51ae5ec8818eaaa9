//! The path of a packed file, which is the game's own text, such as `res://cameras/main.toml`.

/// Where a path leads from a folder that [`folder_of`] gave. One that has a root leads there from anywhere.
pub fn join(folder: &str, path: &str) -> String {
    let path = resolve(path);
    if split_root(&path).0.is_empty() { resolve(&format!("{folder}{path}")) } else { path }
}

/// A resolved path up to its last slash, which it keeps.
pub fn folder_of(file: &str) -> &str {
    file.trim_end_matches(|letter| letter != '/')
}

/// A file's one spelling: with single `/`s after its root, no `.`, and no `..` that has a folder to leave.
pub fn resolve(path: &str) -> String {
    let (path, mut parts) = (path.replace('\\', "/"), Vec::new());
    let (root, rest) = split_root(&path);
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}

/// A root is the slashes that a path begins with, after any scheme or drive such as `res:` or `C:`.
fn split_root(path: &str) -> (&str, &str) {
    let rest = match path.split_once('/') {
        Some((first, rest)) if first.is_empty() || first.ends_with(':') => rest.trim_start_matches('/'),
        _ => path,
    };
    path.split_at(path.len() - rest.len())
}
