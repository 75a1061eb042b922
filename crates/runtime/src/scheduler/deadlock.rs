//! Threads that can never go on: telling them, and telling the user.

use crate::Runtime;
use crate::object::Address;
use crate::sync::lock;
use crate::thread::parking::Whereabouts;
use crate::thread::{Held, Next, Role, ThreadRef};
use crate::worker::mvar::{self, Locked};
use std::fmt::Write;

const LONGEST_REPORT: usize = 100;

/// See `Context::place`.
pub fn place_text(place: u64) -> Option<String> {
    (place != 0).then(|| Address(place).text())
}

pub fn is_on_mvar(thread: &ThreadRef) -> bool {
    matches!(thread.parking.whereabouts(), Whereabouts::MVar(_))
}

impl Runtime {
    /// No thread can run, and none ever will. Those blocked on `MVar`s are told first, since the others
    /// may be waiting for them. Gives the threads to queue.
    pub(super) fn break_deadlock(&self) -> Vec<ThreadRef> {
        let mut stuck = self.threads.alive();
        stuck.retain(is_on_mvar);
        if !stuck.is_empty() {
            return self.abandon(stuck);
        }
        let exception = Held::Pointer(self.program.value_at(self.program.builtins.non_termination));
        let mut stuck: Vec<_> = self.workers.iter().flat_map(|it| std::mem::take(&mut it.queues().awaiting)).collect();
        stuck.sort_by_key(|thread| thread.role.get() == Role::Main);
        stuck.iter().for_each(|thread| thread.go_on(Next::Raise, exception, Held::NOTHING));
        stuck
    }

    /// For threads on `MVar`s that nobody else can reach, while no thread runs. Gives them in the order
    /// to queue them: the main thread last, so that the others can report before the program ends.
    pub(crate) fn abandon(&self, mut stuck: Vec<ThreadRef>) -> Vec<ThreadRef> {
        stuck.sort_by_key(|thread| thread.number());
        if stuck.iter().any(|thread| thread.role.get() == Role::Main) {
            *lock(&self.deadlock) = Some(self.describe_deadlock(&stuck));
        }
        stuck.sort_by_key(|thread| thread.role.get() == Role::Main);
        for &thread in &stuck {
            Locked::new(thread.pointer(0)).remove(thread);
            thread.stuck.set(true);
        }
        stuck
    }

    pub(crate) fn thread_name(&self, thread: ThreadRef) -> String {
        let name = if thread.role.get() == Role::Main { "main".into() } else { format!("thread {}", thread.number()) };
        self.threads.label(thread).map_or(name.clone(), |label| format!("{name} {label:?}"))
    }

    pub(crate) fn describe_deadlock(&self, stuck: &[ThreadRef]) -> String {
        let mut text = "These threads wait for ever:".to_owned();
        for &thread in stuck.iter().take(LONGEST_REPORT) {
            let within = place_text(thread.place.get()).map(|place| format!(" in {place}")).unwrap_or_default();
            let on_mvar = matches!(thread.next.get(), Next::Take | Next::Read | Next::Put | Next::Retry);
            let made = on_mvar.then(|| place_text(mvar::made_at(thread.pointer(0)))).flatten();
            let made = made.map(|place| format!(" made by {place}"));
            let awaited = match thread.next.get() {
                Next::Await => "a value that another thread is computing",
                Next::Throw => "another thread to take its exception",
                _ if !on_mvar => "something to change, in a loop",
                Next::Retry if made.is_none() => "a change to what it has read",
                Next::Retry => "a change to a TVar",
                Next::Put => "room in an MVar",
                _ => "a value in an MVar",
            };
            let _ = write!(
                text,
                "\n  {} waits{within}\n    for {awaited}{}",
                self.thread_name(thread),
                made.unwrap_or_default()
            );
        }
        if let more @ 1.. = stuck.len().saturating_sub(LONGEST_REPORT) {
            let _ = write!(text, "\n  and {more} more threads wait");
        }
        text
    }
}
