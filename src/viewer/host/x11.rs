//! What miniquad misses on X11: files dropped from a file manager, and the window being hidden.
//!
//! A second connection hears of both. Drops follow <https://freedesktop.org/wiki/Specifications/XDND>, and come to a
//! window of its own, which the real one names as its proxy.

use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        res::{ClientIdMask, ClientIdSpec, ConnectionExt as _},
        xproto::{
            AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask,
            PropMode, Window, WindowClass,
        },
    },
    wrapper::ConnectionExt as _,
};

use super::News;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        WM_PROTOCOLS,
        XdndAware,
        XdndProxy,
        XdndPosition,
        XdndStatus,
        XdndDrop,
        XdndFinished,
        XdndSelection,
        XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

const XDND_VERSION: u32 = 5;

/// Sends news of this process's window until nobody listens.
pub fn report(news: &Sender<News>) -> Result<()> {
    let (x, screen) = x11rb::connect(None)?;
    let (root, atoms, proxy) = (x.setup().roots[screen].root, Atoms::new(&x)?.reply()?, x.generate_id()?);
    let window = own_window(&x, screen)?;
    x.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY))?;
    x.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
    x.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[XDND_VERSION])?;
    for holder in [proxy, window] {
        x.change_property32(PropMode::REPLACE, holder, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
    }

    let answer = |source: Window, kind: u32, words: [u32; 5]| {
        x.send_event(false, source, EventMask::NO_EVENT, ClientMessageEvent::new(32, source, kind, words)).map(drop)
    };
    let mut dropper = x11rb::NONE;
    loop {
        x.flush()?;
        match x.wait_for_event()? {
            Event::MapNotify(_) => news.send(News::Hidden(false))?,
            Event::UnmapNotify(_) => news.send(News::Hidden(true))?,
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                answer(message.data.as_data32()[0], atoms.XdndStatus, [window, 1, 0, 0, atoms.XdndActionCopy])?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                dropper = source;
                x.convert_selection(proxy, atoms.XdndSelection, atoms.uri_list, atoms.XdndSelection, time)?;
            }
            Event::SelectionNotify(_) => {
                let list = x.get_property(true, proxy, atoms.XdndSelection, AtomEnum::ANY, 0, 1 << 16)?.reply()?.value;
                answer(dropper, atoms.XdndFinished, [window, 1, atoms.XdndActionCopy, 0, 0])?;
                let list = String::from_utf8_lossy(&list);
                news.send(News::Paths(
                    list.lines().filter_map(|line| url::Url::parse(line).ok()?.to_file_path().ok()).collect(),
                ))?;
            }
            _ => {}
        }
    }
}

/// miniquad keeps its window's id to itself. It is the one of this process that talks to the window manager.
pub fn own_window(x: &impl Connection, screen: usize) -> Result<Window> {
    let (root, atoms) = (x.setup().roots[screen].root, Atoms::new(x)?.reply()?);
    let clients =
        x.res_query_client_ids(&[ClientIdSpec { client: 0, mask: ClientIdMask::LOCAL_CLIENT_PID }])?.reply()?;
    let is_own = |window: Window| {
        let client = window & !x.setup().resource_id_mask;
        clients.ids.iter().any(|id| id.spec.client == client && id.value == [std::process::id()])
    };
    let mut unseen = vec![root];
    loop {
        let window = unseen.pop().context("this process has no window")?;
        if is_own(window) && x.list_properties(window)?.reply()?.atoms.contains(&atoms.WM_PROTOCOLS) {
            return Ok(window);
        }
        // Another program's window may have closed meanwhile.
        unseen.extend(x.query_tree(window)?.reply().map(|tree| tree.children).unwrap_or_default());
    }
}
