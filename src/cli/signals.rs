//! Being told to end: by Ctrl+C, by a signal, or by the console closing.

use anyhow::Result;

/// Has `end` called then, on a thread of its own. It must lead to the end of the program.
#[cfg(not(windows))]
pub fn on_end(end: fn()) -> Result<()> {
    Ok(ctrlc::set_handler(end)?)
}

/// Windows kills a program whose console has closed as soon as the handler returns, which ctrlc's does at once.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn on_end(end: fn()) -> Result<()> {
    static END: std::sync::OnceLock<fn()> = std::sync::OnceLock::new();
    extern "system" fn handle(_event: u32) -> i32 {
        END.get().inspect(|end| end());
        loop {
            std::thread::park();
        }
    }
    END.get_or_init(|| end);
    // SAFETY: the handler is of the type that is asked for, and lives as long as the program.
    match unsafe { windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(handle), 1) } {
        0 => Err(std::io::Error::last_os_error().into()),
        _ => Ok(()),
    }
}
