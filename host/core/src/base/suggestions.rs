//! The name that was meant, for one that was mistyped.

/// The most names that are listed in a message, or compared one by one for a mistake that can be made over and over.
pub(super) const FEW: usize = 64;
/// What a slip of the finger may have left out.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
/// Longer names, in bytes, are not searched for slips.
const LONGEST: usize = 80;

/// A sentence that offers the name nearest to a mistyped one, or nothing if none is near.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let typed = name.chars().take(128).collect::<String>().to_lowercase();
    let scored =
        known.into_iter().map(|known| (strsim::jaro_winkler(&typed, &known.as_ref().to_lowercase()), known));
    let nearest = scored.filter(|(score, _)| *score > 0.75).min_by(|a, b| b.0.total_cmp(&a.0));
    nearest.map(|(_, known)| format!(" Did you mean `{}`?", known.as_ref())).unwrap_or_default()
}

/// Like [`suggest`], in a time that does not grow with the table. Of many names, it finds only those one slip away.
pub fn suggest_from_table<S: AsRef<str>>(
    name: &str,
    known: impl IntoIterator<Item = S>,
    is_known: impl Fn(&str) -> bool,
) -> String {
    let first = Vec::from_iter(known.into_iter().take(FEW + 1));
    if first.len() <= FEW { suggest(name, first) } else { suggest(name, one_slip_from(name, is_known)) }
}

/// The known names that differ by a letter more, a letter less, another letter, two letters swapped, or capitals.
fn one_slip_from(name: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut found, mut guess) = (Vec::new(), String::new());
    let mut look_up = |parts: &[&str]| {
        guess.clear();
        guess.extend(parts.iter().copied());
        found.extend(is_known(&guess).then(|| guess.clone()));
    };
    look_up(&[&name.to_lowercase()]);
    for place in (0..=name.len()).filter(|place| name.len() <= LONGEST && name.is_char_boundary(*place)) {
        let (before, rest) = name.split_at(place);
        let (this, after) = rest.split_at(rest.ceil_char_boundary(1));
        let (next, last) = after.split_at(after.ceil_char_boundary(1));
        look_up(&[before, after]);
        look_up(&[before, next, this, last]);
        for letter in (0..LETTERS.len()).map(|index| &LETTERS[index..=index]) {
            look_up(&[before, letter, rest]);
            look_up(&[before, letter, after]);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_one_slip_is_found_in_a_table_that_has_no_end() {
        let endless = || (0..).map(|index| format!("name{index}"));
        let hint = |typed| suggest_from_table(typed, endless(), |name| name == "tür_cam");
        for typed in ["tür_ca", "türcam", "tüür_cam", "tür_can", "trü_cam", "TÜR_CAM"] {
            assert_eq!(hint(typed), " Did you mean `tür_cam`?", "{typed}");
        }
        assert_eq!([hint("door"), hint("")], ["", ""]);
    }
}
