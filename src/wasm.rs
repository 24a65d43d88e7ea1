//! The only module that knows of JavaScript. Values cross as JSON, and large ones as attachments beside it.

use crate::calls;
use crate::input::attachments::{self, Attachment};
use crate::input::to_json;
use crate::model::{Fault, Result};
use crate::workbench::{Unchanged, Workbench};
use js_sys::{Array, Float64Array, Function};
use std::alloc::{GlobalAlloc, Layout, System};
use wasm_bindgen::prelude::*;

/// The system's allocator, kept out of line: inlined into every drop, it costs a tenth of the module's size.
struct OutOfLine;

#[global_allocator]
static ALLOCATOR: OutOfLine = OutOfLine;

#[inline(never)]
unsafe fn release(pointer: *mut u8, layout: Layout) {
    // SAFETY: the caller's contract is the system allocator's.
    unsafe { System.dealloc(pointer, layout) }
}

// SAFETY: every method passes its arguments, and so its contract, to the system's allocator.
unsafe impl GlobalAlloc for OutOfLine {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { release(pointer, layout) }
    }
}

/// Ends a call: what it left attached is freed, and an error is thrown as the JSON of its fault.
fn finish<T>(outcome: Result<T>) -> std::result::Result<T, JsValue> {
    attachments::clear();
    outcome.map_err(|error| to_json::<Fault>(&error).into())
}

/// Keeps numbers for the next call. `columns` is 0 for a flat list.
#[wasm_bindgen(js_name = attachNumbers)]
pub fn attach_numbers(values: Vec<f64>, columns: usize) -> usize {
    attachments::attach(Attachment::Numbers { values, columns })
}

/// Keeps UTF-8 text for the next call.
#[wasm_bindgen(js_name = attachText)]
pub fn attach_text(bytes: Vec<u8>) -> usize {
    attachments::attach(Attachment::Text(String::from_utf8(bytes).unwrap_or_default()))
}

/// Frees what was attached for a call that will not be made.
#[wasm_bindgen]
pub fn detach() {
    attachments::clear();
}

/// See [`calls::call`].
#[wasm_bindgen]
pub fn call(name: &str, input: &str) -> std::result::Result<String, JsValue> {
    finish(calls::call(name, input))
}

/// The entries of a pasted matrix, and the JSON of its labels.
#[wasm_bindgen(js_name = readMatrix, unchecked_return_type = "[Float64Array, string]")]
pub fn read_matrix(input: &str) -> std::result::Result<Array, JsValue> {
    let (values, labels) = finish(calls::read_matrix(input))?;
    Ok(Array::of2(&Float64Array::from(values.as_slice()), &labels.into()))
}

fn announcer(progress: &Function) -> impl Fn(&str) {
    |stage| drop(progress.call1(&JsValue::NULL, &stage.into()))
}

/// See [`Workbench::audit`].
#[wasm_bindgen]
pub fn audit(problem: &str, progress: &Function) -> std::result::Result<String, JsValue> {
    finish(Workbench::audit(problem, &announcer(progress)))
}

/// A [`Workbench`].
#[wasm_bindgen]
#[derive(Default)]
pub struct Bench(Workbench);

#[wasm_bindgen]
impl Bench {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// 0 for nothing, 1 for the cohorts, 2 for the whole problem.
    pub fn holds(&self) -> u8 {
        self.0.holds() as u8
    }

    /// See [`Workbench::report`]; `unchanged` counts as [`Self::holds`] does.
    pub fn report(
        &mut self,
        problem: &str,
        unchanged: usize,
        view: &str,
        progress: &Function,
    ) -> std::result::Result<String, JsValue> {
        let unchanged = [Unchanged::Nothing, Unchanged::Cohorts, Unchanged::Problem][unchanged];
        finish(self.0.report(problem, unchanged, view, &announcer(progress)))
    }
}
