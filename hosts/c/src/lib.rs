//! Hullwright for C, and so for C# and WebAssembly.
//!
//! The comments on the functions go into the header.

#![expect(unsafe_code, reason = "C passes pointers")]

mod session;

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use session::{Fault, Session, guarded};

/// A world with its content, and a planner. No handle is 0, and none is ever used twice.
pub type HullwrightHandle = u64;

/// How a function ended. For any but `HULLWRIGHT_OK`, `hullwright_error` says more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HullwrightStatus {
    /// It was done.
    HullwrightOk,
    /// The call was not carried out, and its reply says why. Nothing has changed.
    HullwrightFailed,
    /// The handle was never opened, or has been closed.
    HullwrightStaleHandle,
    /// A pointer was null, text was not UTF-8, or the reply has no such value.
    HullwrightBadArgument,
    /// Hullwright has a bug. All that can be done with this handle is to close it.
    HullwrightBroken,
}

/// # Safety
/// It is null, or ends in a zero.
unsafe fn text<'t>(text: *const c_char) -> Result<&'t str, Fault> {
    // SAFETY: as the caller promises.
    Ok(unsafe { CStr::from_ptr(NonNull::new(text.cast_mut()).ok_or(Fault::Null)?.as_ptr()) }
        .to_str()?)
}

/// Opens a handle. It has no content until it gets the call `load_content`.
/// Any thread may use it, and calls on one handle take turns.
#[unsafe(no_mangle)]
pub extern "C" fn hullwright_open() -> HullwrightHandle {
    session::open()
}

/// Frees all that a handle has.
#[unsafe(no_mangle)]
pub extern "C" fn hullwright_close(handle: HullwrightHandle) -> HullwrightStatus {
    guarded(|| session::close(handle))
}

/// What went wrong in the last function on this thread that did not give `HULLWRIGHT_OK`.
/// The text lasts until the next such one.
#[unsafe(no_mangle)]
pub extern "C" fn hullwright_error() -> *const c_char {
    session::last_error()
}

/// Makes a call in JSON. Unless `reply` is null, it is set to the reply, in JSON.
/// That lasts until the next call on the handle.
///
/// # Safety
/// `call` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hullwright_call(
    handle: HullwrightHandle,
    call: *const c_char,
    reply: Option<&mut *const c_char>,
) -> HullwrightStatus {
    guarded(|| {
        let mut nowhere = std::ptr::null();
        let reply = reply.unwrap_or(&mut nowhere);
        *reply = std::ptr::null();
        // SAFETY: as the caller promises.
        let call = unsafe { text(call) }?;
        session::with(handle, |session| {
            *reply = session.call_json(call).as_ptr().cast();
            session.check_reply()
        })
    })
}

/// Makes a call in the binary form that generated bindings use. A reply that tells of a failure is still `HULLWRIGHT_OK`.
/// It lasts until the next call on the handle.
///
/// # Safety
/// `call` points at `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hullwright_call_bytes(
    handle: HullwrightHandle,
    call: *const u8,
    length: usize,
    reply: Option<&mut *const u8>,
    reply_length: Option<&mut usize>,
) -> HullwrightStatus {
    guarded(|| {
        let (reply, reply_length) =
            reply.zip(reply_length).filter(|_| !call.is_null()).ok_or(Fault::Null)?;
        // SAFETY: as the caller promises.
        let call = unsafe { std::slice::from_raw_parts(call, length) };
        session::with(handle, |session| {
            let bytes = session.call_bytes(call);
            (*reply, *reply_length) = (bytes.as_ptr(), bytes.len());
            Ok(())
        })
    })
}

/// # Safety
/// `path` is null, or ends in a zero.
unsafe fn get<T>(
    handle: HullwrightHandle,
    path: *const c_char,
    value: Option<&mut T>,
    read: impl FnOnce(&mut Session, &str) -> Result<T, Fault>,
) -> HullwrightStatus {
    guarded(|| {
        // SAFETY: as the caller promises.
        let (path, value) = (unsafe { text(path) }?, value.ok_or(Fault::Null)?);
        *value = session::with(handle, |session| read(session, path))?;
        Ok(())
    })
}

/// Reads a whole number from the last reply in JSON, by a path such as `/outcome/entity`.
/// A bool is 0 or 1, and a list gives its length.
///
/// # Safety
/// `path` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hullwright_get_int(
    handle: HullwrightHandle,
    path: *const c_char,
    value: Option<&mut i64>,
) -> HullwrightStatus {
    // SAFETY: as the caller promises.
    unsafe { get(handle, path, value, Session::int) }
}

/// The same for any number.
///
/// # Safety
/// `path` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hullwright_get_number(
    handle: HullwrightHandle,
    path: *const c_char,
    value: Option<&mut f64>,
) -> HullwrightStatus {
    // SAFETY: as the caller promises.
    unsafe { get(handle, path, value, Session::number) }
}

/// The same for text, which lasts until the next call on the handle.
///
/// # Safety
/// `path` ends in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hullwright_get_text(
    handle: HullwrightHandle,
    path: *const c_char,
    value: Option<&mut *const c_char>,
) -> HullwrightStatus {
    // SAFETY: as the caller promises.
    unsafe { get(handle, path, value, |session, path| Ok(session.text(path)?.as_ptr())) }
}

/// A number that changes with the binary form, by which generated bindings know their library.
#[unsafe(no_mangle)]
pub extern "C" fn hullwright_fingerprint() -> u64 {
    std::panic::catch_unwind(|| hullwright_host::schema::Schema::get().fingerprint()).unwrap_or(0)
}

/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm {
    use std::cell::RefCell;

    thread_local!(static SCRATCH: RefCell<Vec<u32>> = RefCell::default());

    /// Memory for JavaScript to write a call into. It lasts until this is called again.
    #[unsafe(no_mangle)]
    extern "C" fn hullwright_scratch(length: usize) -> *mut u32 {
        SCRATCH.with_borrow_mut(|words| {
            words.resize(length.div_ceil(4), 0);
            words.as_mut_ptr()
        })
    }
}
