//! Answers the requests of the harness protocol as a Wasm module, for the Forms that forms.rs lists.

#![allow(warnings)]

extern crate alloc;

mod fault;
mod forms;
mod harness;
mod primitives;

use harness::Harness;

/// An instance. The host knows it by its address.
pub struct Server {
    rules: Box<dyn Harness>,
    payload: Vec<u8>,
    answer: Vec<u8>,
}

#[no_mangle]
pub extern "C" fn open(form: usize) -> Box<Server> {
    Box::new(Server {
        rules: forms::FORMS[form](),
        payload: Vec::new(),
        answer: Vec::new(),
    })
}

/// Gives the address to which the host writes the next payload.
#[no_mangle]
pub extern "C" fn room(server: &mut Server, length: usize) -> *mut u8 {
    server.payload.resize(length, 0);
    server.payload.as_mut_ptr()
}

/// Gives the address of the answer.
#[no_mangle]
pub extern "C" fn serve(server: &mut Server, operation: u8) -> *const u8 {
    server.answer.clear();
    let rules = &mut *server.rules;
    harness::serve(rules, operation, &server.payload, &mut server.answer);
    server.answer.as_ptr()
}

#[no_mangle]
pub extern "C" fn free(_: Box<Server>) {}
