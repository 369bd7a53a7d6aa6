//! Drops on Windows. miniquad tells nobody of them, and aborts on a folder, so the message is taken before it gets there.
#![allow(unsafe_code)]

use std::{
    cell::OnceCell, ffi::OsString, os::windows::ffi::OsStringExt, path::PathBuf, ptr::null_mut, sync::mpsc::Sender,
};

use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, LRESULT, WPARAM},
    Graphics::{Gdi::WindowFromDC, OpenGL::wglGetCurrentDC},
    UI::{
        Shell::{DragFinish, DragQueryFileW, HDROP},
        WindowsAndMessaging::{CallWindowProcW, GWLP_WNDPROC, SetWindowLongPtrW, WM_DROPFILES, WNDPROC},
    },
};

use super::News;

thread_local! {
    /// Who hears of drops, and miniquad's own procedure.
    static HOOK: OnceCell<(Sender<News>, WNDPROC)> = const { OnceCell::new() };
}

/// Sends news of the window that this thread draws to.
pub fn report(news: Sender<News>) {
    // SAFETY: the window is this thread's, and what it had in that place is a procedure or null.
    let take_over = || unsafe {
        let earlier = SetWindowLongPtrW(WindowFromDC(wglGetCurrentDC()), GWLP_WNDPROC, listen as *const () as _);
        (news, std::mem::transmute::<isize, WNDPROC>(earlier as _))
    };
    HOOK.with(|hook| _ = hook.get_or_init(take_over));
}

extern "system" fn listen(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    let Ok(Some((news, earlier))) = HOOK.try_with(|hook| hook.get().cloned()) else { return 0 };
    if message == WM_DROPFILES {
        let _ = news.send(News::Paths(take_paths(first as HDROP)));
        return 0;
    }
    // SAFETY: the message goes on as it came.
    unsafe { CallWindowProcW(earlier, window, message, first, second) }
}

fn take_paths(dropped: HDROP) -> Vec<PathBuf> {
    // SAFETY: the handle came with the message and is freed once, and each buffer is as long as is said.
    unsafe {
        let path = |place: u32| {
            let mut wide = vec![0; DragQueryFileW(dropped, place, null_mut(), 0) as usize + 1];
            let length = DragQueryFileW(dropped, place, wide.as_mut_ptr(), wide.len() as u32);
            OsString::from_wide(&wide[..length as usize]).into()
        };
        let paths = (0..DragQueryFileW(dropped, u32::MAX, null_mut(), 0)).map(path).collect();
        DragFinish(dropped);
        paths
    }
}
