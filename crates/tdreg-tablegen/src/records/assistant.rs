//! A second thread for [`Records::evaluate_all`].
//!
//! Records do not depend on the order in which they are asked for. So an assistant with its own
//! evaluator checks the same statements from the last one back, until the two meet. It only ever
//! vouches for statements: at anything to report it stops, and leaves that to the main thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread;

use bumpalo::Bump;
use tdreg_source::Result;

use crate::Records;
use crate::heap::Heap;
use crate::program::ItemId;
use crate::syntax::{Loader, Storage};

/// With fewer statements to check, an assistant takes longer to start than it saves.
const FEWEST_ITEMS: u32 = 1_000;

pub(super) struct Progress {
    /// The item that the main thread has come to.
    front: AtomicU32,
    /// The assistant found nothing to report from this item on.
    back: AtomicU32,
}

impl Default for Progress {
    fn default() -> Self {
        Self { front: AtomicU32::new(0), back: AtomicU32::new(u32::MAX) }
    }
}

impl Progress {
    /// Moves the main thread to `item`, and tells whether that still needs checking.
    pub fn claim(&self, item: ItemId) -> bool {
        self.front.store(item.0, Relaxed);
        item.0 < self.back.load(Relaxed)
    }
}

impl<'a> Records<'a> {
    /// Does `work` on `items` statements, with an assistant if that pays.
    pub(super) fn with_assistant<T>(
        &'a self,
        items: u32,
        work: impl FnOnce(&Progress) -> Result<T>,
    ) -> Result<T> {
        let (progress, is_unwanted) = (&Progress::default(), &AtomicBool::new(false));
        if items < FEWEST_ITEMS || tdreg_threads::cores() < 2 {
            return work(progress);
        }
        let chunks = self.declarations.borrow().chunks.clone();
        let (input, files, bytes, mut sources) = {
            let loader = self.loader.borrow();
            (loader.input, loader.files, loader.bytes, loader.sources.clone())
        };
        let assist = move || {
            let (storage, bump) = (Storage::default(), Bump::new());
            let mut loader = Loader::new(input, files, &mut sources, &storage)?;
            loader.bytes = bytes;
            let records = Records::new(loader, Heap::optional(&bump, is_unwanted));
            chunks.into_iter().try_for_each(|chunk| records.declare(chunk))?;
            records.check_backwards(progress)
        };
        thread::scope(|scope| {
            let assistant = tdreg_threads::spawn(scope, assist);
            let result = work(progress);
            is_unwanted.store(true, Relaxed);
            _ = assistant.map(tdreg_threads::join);
            result
        })
    }

    fn check_backwards(&'a self, progress: &Progress) -> Result<()> {
        let (mut inline, notes) = (0, self.notes.borrow().len());
        for id in (0..self.next_item().0).rev().take_while(|&id| id > progress.front.load(Relaxed))
        {
            self.check_item(self.item(ItemId(id)))?;
            inline = self.check_inline(inline, |_| true)?;
            if self.notes.borrow().len() > notes {
                break;
            }
            progress.back.store(id, Relaxed);
        }
        Ok(())
    }
}
