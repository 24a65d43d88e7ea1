//! Large values that travel beside a JSON document, which holds `{"$attached": index}` in their place.

use serde_json::Value;
use std::cell::RefCell;

#[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only the wasm boundary attaches"))]
pub(crate) enum Attachment {
    /// Numbers by rows; `columns` is 0 for a flat list.
    Numbers {
        values: Vec<f64>,
        columns: usize,
    },
    Text(String),
}

thread_local! {
    static ATTACHED: RefCell<Vec<Option<Attachment>>> = const { RefCell::new(Vec::new()) };
}

/// Keeps a value until it is taken, and gives its index.
#[cfg(target_arch = "wasm32")]
pub(crate) fn attach(attachment: Attachment) -> usize {
    ATTACHED.with_borrow_mut(|attached| {
        attached.push(Some(attachment));
        attached.len() - 1
    })
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn clear() {
    ATTACHED.with_borrow_mut(Vec::clear);
}

/// The attachment that `value` stands for, if it stands for one.
pub(crate) fn take(value: &Value) -> Option<Attachment> {
    let index = value.get("$attached")?.as_u64()? as usize;
    ATTACHED.with_borrow_mut(|attached| attached.get_mut(index)?.take())
}
