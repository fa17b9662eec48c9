//! What every call does at the border: it checks the caller's pointers, and stops errors and panics.
//!
//! Each unsafe function here asks what the header asks of C: a pointer is null, or is valid for the length of the call
//! and for the size given with it.

use crate::errors::{ErrorKind, Failure, Result};
use crate::handles::Handle;
use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs a call, and gives `fallback` if it fails or panics.
#[inline(always)]
pub fn guard<T>(fallback: T, call: impl FnOnce() -> Result<T>) -> T {
    // All behind the handles is safe Rust, so what a panic leaves half done is still safe to use and to free.
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| Err(panicked(panic))).unwrap_or_else(|failure| {
        failure.record();
        fallback
    })
}

#[cold]
fn panicked(panic: Box<dyn Any + Send>) -> Failure {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Failure::new(ErrorKind::Internal, format_args!("celplay has a fault: {}", cause.unwrap_or("a panic")))
}

/// Guards a call that reads a handle.
#[inline(always)]
pub fn ask<'h, H: Handle, T>(handle: Option<&'h H>, fallback: T, call: impl FnOnce(&'h H) -> Result<T>) -> T {
    guard(fallback, || call(need(handle)?))
}

/// Guards a call that changes a handle and gives a value.
#[inline(always)]
pub fn change<H: Handle, T>(handle: Option<&mut H>, fallback: T, call: impl FnOnce(&mut H) -> Result<T>) -> T {
    guard(fallback, || call(handle.ok_or_else(|| null(H::NOUN))?))
}

/// Guards a call that changes a handle, and says whether it succeeded.
#[inline(always)]
pub fn tell<H: Handle>(handle: Option<&mut H>, call: impl FnOnce(&mut H) -> Result<()>) -> bool {
    change(handle, false, |handle| call(handle).map(|()| true))
}

/// Guards a call that makes a handle.
pub fn make<H>(call: impl FnOnce() -> Result<H>) -> Option<Box<H>> {
    guard(None, || Ok(Some(Box::new(call()?))))
}

pub fn free<H>(handle: Option<Box<H>>) {
    guard((), || {
        drop(handle);
        Ok(())
    });
}

#[inline(always)]
pub fn need<H: Handle>(handle: Option<&H>) -> Result<&H> {
    handle.ok_or_else(|| null(H::NOUN))
}

#[cold]
pub fn null(noun: &str) -> Failure {
    Failure::new(ErrorKind::Argument, format_args!("the {noun} is NULL"))
}

/// The item with this index, among `items` that are each a `noun`.
pub fn nth<T>(items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>, index: u32, noun: &str) -> Result<T> {
    let mut items = items.into_iter();
    let count = items.len();
    items.nth(index as usize).ok_or_else(|| {
        Failure::new(ErrorKind::Argument, format_args!("there is no {noun} {index}: there are {count}, counted from 0"))
    })
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub unsafe fn optional_text<'a>(text: *const c_char, noun: &str) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: it is not null, so it is valid up to its zero byte.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map(Some).map_err(|_| {
        let start: String = text.to_string_lossy().chars().take(100).collect();
        let help = "convert it first; on Windows, argv and the A functions give the local code page";
        Failure::new(ErrorKind::Argument, format_args!("the {noun} is not UTF-8: {start:?}\nhelp: {help}"))
    })
}

pub unsafe fn text<'a>(text: *const c_char, noun: &str) -> Result<&'a str> {
    // SAFETY: it asks the same of the pointer.
    unsafe { optional_text(text, noun) }?.ok_or_else(|| null(noun))
}

pub unsafe fn array<'a, T>(items: *const T, count: usize, noun: &str) -> Result<&'a [T]> {
    check_array::<T>(items.is_null(), count, noun)?;
    // SAFETY: with a count above 0 it is not null, so it is valid for that many.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(items, count) } })
}

/// A negative number that was passed as a size is caught here.
fn check_array<T>(is_null: bool, count: usize, noun: &str) -> Result<()> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::new(ErrorKind::Argument, format_args!("the {noun} cannot have a size of {count}")));
    }
    if is_null && count > 0 { Err(null(noun)) } else { Ok(()) }
}

/// Where a call is to put its one result. C need not have initialised it.
#[inline(always)]
pub unsafe fn result<'a, T>(place: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    // SAFETY: it is null or valid, and may hold any bytes.
    unsafe { place.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| null("pointer for the result"))
}

/// Stores an answer if there is one, and says whether there was.
#[inline(always)]
pub fn answer<T>(result: &mut MaybeUninit<T>, answer: Option<T>) -> Result<bool> {
    Ok(answer.map(|answer| result.write(answer)).is_some())
}

/// The caller's array. It counts on past its end, to tell how long it must be.
pub struct Buffer<'a, T> {
    slots: &'a mut [MaybeUninit<T>],
    count: usize,
    only_counts: bool,
}

impl<T> Buffer<'_, T> {
    #[inline]
    pub unsafe fn new(items: *mut T, capacity: usize) -> Result<Self> {
        check_array::<T>(items.is_null(), capacity, "array to fill")?;
        let slots = match capacity {
            0 => &mut [],
            // SAFETY: with a capacity above 0 it is not null, so it is valid for that many, which may hold any bytes.
            _ => unsafe { std::slice::from_raw_parts_mut(items.cast(), capacity) },
        };
        Ok(Self { slots, count: 0, only_counts: items.is_null() })
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            slot.write(item);
        }
        self.count += 1;
    }

    /// Adds the last items, and gives the count of all.
    #[inline]
    pub fn fill(mut self, items: impl IntoIterator<Item = T>) -> Result<i32> {
        items.into_iter().for_each(|item| self.push(item));
        let (count, capacity) = (self.count, self.slots.len());
        i32::try_from(count).ok().filter(|_| self.only_counts || count <= capacity).ok_or_else(|| {
            Failure::new(ErrorKind::ShortBuffer, format_args!("the array has room for {capacity}, and needs {count}"))
        })
    }
}
