//! The names of the layers that stop a cast.

use crate::abi::{Label, MAX_LAYERS};

/// Lends the names as labels, or says what is wrong with them. Only a refusal allocates.
pub fn with_layers(
    names: impl ExactSizeIterator<Item = impl AsRef<str>>,
    lend: impl FnOnce(&[Label]),
) -> Result<(), String> {
    let count = names.len();
    if count > MAX_LAYERS {
        return Err(format!("a cast takes at most {MAX_LAYERS} layers, not {count}"));
    }
    let mut labels = [Label::EMPTY; MAX_LAYERS];
    for (label, name) in labels.iter_mut().zip(names) {
        let name = name.as_ref();
        *label = Label::named(name).filter(|_| !name.is_empty()).ok_or_else(|| {
            let start: String = name.chars().take(80).collect();
            format!("a layer's name has from 1 to 63 bytes and no NUL, unlike {start:?}")
        })?;
    }
    lend(&labels[..count]);
    Ok(())
}
