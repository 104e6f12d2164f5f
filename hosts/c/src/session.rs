//! What handles stand for, and the guard round each function.

#![deny(unsafe_code)]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hullwright_host::Host;
use serde_json::Value;

use crate::{HullwrightHandle, HullwrightStatus};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Failed(String),
    #[error("the handle {0} is not open")]
    Stale(HullwrightHandle),
    #[error("a pointer is null")]
    Null,
    #[error("text must be UTF-8: {0}")]
    NotText(#[from] std::str::Utf8Error),
    #[error("the last reply has no {0} at `{1}`")]
    NoValue(&'static str, String),
    #[error("Hullwright has a bug, and this handle can only be closed: {0}")]
    Broken(String),
}

#[derive(Default)]
pub(crate) struct Session {
    host: Host,
    /// As JSON, it ends in a zero.
    reply: Vec<u8>,
    /// It is only parsed if it is asked about.
    parsed: Option<Value>,
    texts: Vec<CString>,
}

type Sessions = BTreeMap<HullwrightHandle, Arc<Mutex<Session>>>;

fn sessions() -> MutexGuard<'static, Sessions> {
    static SESSIONS: Mutex<Sessions> = Mutex::new(BTreeMap::new());
    SESSIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub(crate) fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// No panic gets past this.
pub(crate) fn guarded(work: impl FnOnce() -> Result<(), Fault>) -> HullwrightStatus {
    let fault = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return HullwrightStatus::HullwrightOk,
        Ok(Err(fault)) => fault,
        Err(panic) => {
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Fault::Broken(text.unwrap_or("it panicked").into())
        }
    };
    _ = LAST_ERROR.try_with(|error| error.replace(c_text(&fault.to_string())));
    match fault {
        Fault::Failed(_) => HullwrightStatus::HullwrightFailed,
        Fault::Stale(_) => HullwrightStatus::HullwrightStaleHandle,
        Fault::Null | Fault::NotText(_) | Fault::NoValue(..) => {
            HullwrightStatus::HullwrightBadArgument
        }
        Fault::Broken(_) => HullwrightStatus::HullwrightBroken,
    }
}

pub(crate) fn open() -> HullwrightHandle {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let handle = NEXT.fetch_add(1, Ordering::Relaxed);
    sessions().insert(handle, Arc::default());
    handle
}

pub(crate) fn close(handle: HullwrightHandle) -> Result<(), Fault> {
    let closed = sessions().remove(&handle);
    closed.map(drop).ok_or(Fault::Stale(handle))
}

pub(crate) fn with<T>(
    handle: HullwrightHandle,
    work: impl FnOnce(&mut Session) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let session = sessions().get(&handle).cloned().ok_or(Fault::Stale(handle))?;
    let mut session =
        session.lock().map_err(|_| Fault::Broken("an earlier call panicked".into()))?;
    work(&mut session)
}

impl Session {
    fn keep(&mut self, reply: Vec<u8>) -> &[u8] {
        (self.reply, self.parsed, self.texts) = (reply, None, Vec::new());
        &self.reply
    }

    pub(crate) fn call_json(&mut self, call: &str) -> &[u8] {
        let reply = self.host.call_json(call) + "\0";
        self.keep(reply.into_bytes())
    }

    pub(crate) fn call_bytes(&mut self, call: &[u8]) -> &[u8] {
        let reply = self.host.call_bytes(call);
        self.keep(reply)
    }

    pub(crate) fn check_reply(&mut self) -> Result<(), Fault> {
        if !self.reply.starts_with(br#"{"type":"failed""#) {
            return Ok(());
        }
        Err(Fault::Failed(self.find("/failure/message", "text", |it| Some(it.as_str()?.into()))?))
    }

    fn find<T>(
        &mut self,
        path: &str,
        sort: &'static str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<T, Fault> {
        let json = self.reply.strip_suffix(b"\0").unwrap_or_default();
        let reply =
            self.parsed.get_or_insert_with(|| serde_json::from_slice(json).unwrap_or_default());
        reply.pointer(path).and_then(read).ok_or_else(|| Fault::NoValue(sort, path.into()))
    }

    pub(crate) fn int(&mut self, path: &str) -> Result<i64, Fault> {
        self.find(path, "whole number", |value| match value {
            &Value::Bool(on) => Some(on.into()),
            Value::Array(items) => items.len().try_into().ok(),
            number => number.as_i64(),
        })
    }

    pub(crate) fn number(&mut self, path: &str) -> Result<f64, Fault> {
        self.find(path, "number", Value::as_f64)
    }

    pub(crate) fn text(&mut self, path: &str) -> Result<&CStr, Fault> {
        let text = self.find(path, "text", |value| value.as_str().map(c_text))?;
        Ok(self.texts.push_mut(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // No call is known to panic, so this cannot be shown from outside.
    #[test]
    fn a_panic_breaks_its_own_handle_and_no_other() {
        let (broken, sound) = (open(), open());
        assert_eq!(
            guarded(|| with(broken, |_| panic!("planted"))),
            HullwrightStatus::HullwrightBroken
        );
        assert!(LAST_ERROR.with_borrow(|error| error.to_string_lossy().ends_with("planted")));
        assert_eq!(guarded(|| with(broken, |_| Ok(()))), HullwrightStatus::HullwrightBroken);
        assert_eq!(guarded(|| with(sound, |_| Ok(()))), HullwrightStatus::HullwrightOk);
        assert_eq!(guarded(|| close(broken)), HullwrightStatus::HullwrightOk);
    }
}
