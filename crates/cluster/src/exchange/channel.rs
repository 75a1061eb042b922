//! One node's end of an ordered stream of messages, over frames that may be lost, repeated or reordered.
//!
//! Messages are written one after another, each behind its length, and the stream is cut into numbered
//! segments. So small messages share a frame, and a large one takes many.

use crate::{MILLISECOND, SECOND, Time};
use std::collections::{BTreeMap, VecDeque};
use std::io::Read;

pub const LARGEST_SEGMENT: usize = 32 << 10;

/// A sender's credit: this many segments, or bytes, may await their acknowledgement.
const WINDOW: usize = 256;
const WINDOW_BYTES: usize = 512 << 10;

/// How long an acknowledgement waits for a segment to go with.
const ACKNOWLEDGEMENT_DELAY: Time = 20 * MILLISECOND;

const FIRST_TIMEOUT: Time = 250 * MILLISECOND;
const LONGEST_TIMEOUT: Time = 2 * SECOND;

const LENGTH_BYTES: usize = size_of::<u64>();

#[derive(Default)]
pub struct Channel {
    unsent: VecDeque<u8>,
    /// The segments from the number `acknowledged` on.
    in_flight: VecDeque<Vec<u8>>,
    in_flight_bytes: usize,
    acknowledged: u64,
    resend_at: Time,
    timeout: Time,

    /// How many segments have come in order.
    received: u64,
    early: BTreeMap<u64, Vec<u8>>,
    partial: Vec<u8>,
    /// The count that the peer was told last, and the bytes that have come since.
    reported: u64,
    unreported_bytes: usize,
    report_at: Option<Time>,
}

impl Channel {
    /// The message is these parts, one after another.
    pub fn write(&mut self, parts: &[&[u8]]) {
        self.unsent.extend((parts.iter().map(|part| part.len()).sum::<usize>() as u64).to_le_bytes());
        parts.iter().for_each(|&part| self.unsent.extend(part));
    }

    /// The next segment that there is credit for, with its number.
    pub fn cut(&mut self, now: Time) -> Option<(u64, Vec<u8>)> {
        if self.unsent.is_empty() || self.in_flight.len() == WINDOW || self.in_flight_bytes >= WINDOW_BYTES {
            return None;
        }
        if self.in_flight.is_empty() {
            self.start_timer(now, FIRST_TIMEOUT);
        }
        let mut segment = vec![0; self.unsent.len().min(LARGEST_SEGMENT)];
        self.unsent.read_exact(&mut segment).expect("that much is there");
        if self.unsent.is_empty() {
            self.unsent.shrink_to(LARGEST_SEGMENT);
        }
        self.in_flight_bytes += segment.len();
        self.in_flight.push_back(segment.clone());
        Some((self.acknowledged + self.in_flight.len() as u64 - 1, segment))
    }

    fn start_timer(&mut self, now: Time, timeout: Time) {
        (self.resend_at, self.timeout) = (now + timeout, timeout);
    }

    /// What was on its way may have been lost with a node.
    pub fn hurry(&mut self) {
        self.resend_at = 0;
    }

    pub fn overdue(&mut self, now: Time) -> Vec<(u64, Vec<u8>)> {
        if now < self.resend_at {
            return Vec::new();
        }
        self.start_timer(now, (2 * self.timeout).min(LONGEST_TIMEOUT));
        (self.acknowledged..).zip(self.in_flight.iter().cloned()).collect()
    }

    pub fn take_acknowledgement(&mut self, now: Time, count: u64) {
        while self.acknowledged < count
            && let Some(segment) = self.in_flight.pop_front()
        {
            self.in_flight_bytes -= segment.len();
            self.acknowledged += 1;
            self.start_timer(now, FIRST_TIMEOUT);
        }
    }

    /// Gives `deliver` the messages that the segment completes.
    pub fn take_segment(&mut self, now: Time, number: u64, segment: Vec<u8>, mut deliver: impl FnMut(&[u8])) {
        self.report_at.get_or_insert(now + ACKNOWLEDGEMENT_DELAY);
        if (self.received..self.received + WINDOW as u64).contains(&number) {
            self.early.insert(number, segment);
        }
        while let Some(segment) = self.early.remove(&self.received) {
            self.received += 1;
            self.unreported_bytes += segment.len();
            self.partial.extend(segment);
        }
        let mut rest = &self.partial[..];
        while let Some((length, after)) = rest.split_first_chunk::<LENGTH_BYTES>()
            && let Some((message, after)) = after.split_at_checked(u64::from_le_bytes(*length) as usize)
        {
            deliver(message);
            rest = after;
        }
        if rest.len() < self.partial.len() {
            self.partial = rest.to_vec();
        }
    }

    pub fn must_report(&self, now: Time) -> bool {
        self.report_at.is_some_and(|time| time <= now)
            || self.unreported_bytes >= WINDOW_BYTES / 4
            || self.received - self.reported >= WINDOW as u64 / 4
    }

    /// The count to acknowledge. A receiver that `has_room` no more gives no new credit.
    pub fn report(&mut self, has_room: bool) -> u64 {
        if has_room {
            (self.reported, self.unreported_bytes, self.report_at) = (self.received, 0, None);
        }
        self.reported
    }

    pub fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub fn needs_timer(&self) -> bool {
        !self.in_flight.is_empty() || self.report_at.is_some()
    }
}
