//! Readers of pasted text.
