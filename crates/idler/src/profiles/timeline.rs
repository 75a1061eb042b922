//! The timeline, as a page or in the Trace Event format.

use crate::failure::Failure;
use crate::output::has_extension;
use crate::pages::{self, Page};
use idler_runtime::recording::{Activity, Event, Happening, MOST_EVENTS, Recording};
use serde::Serialize;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

/// A worker, or a node's messages. Times are in microseconds from the start of the first node.
#[derive(Serialize)]
struct Lane {
    node: usize,
    name: String,
    /// The start, the end and the activity.
    spans: Vec<(f64, f64, &'static str)>,
    /// The time, the kind and any details.
    marks: Vec<(f64, &'static str, String)>,
}

fn lane(recording: &Recording, zero: u64, worker: Option<usize>, events: &[Event]) -> Lane {
    let (timeline, node) = (&recording.timeline, recording.node);
    let micros = |time: u64| (timeline.start - zero + time.min(timeline.end)) as f64 / 1e3;
    let name = worker.map_or("messages".to_owned(), |worker| format!("worker {worker}"));
    let mut lane = Lane { node, name, spans: Vec::new(), marks: Vec::new() };
    lane.spans.extend(worker.map(|_| (micros(0), micros(timeline.end), "running")));
    for &Event { time, happening } in events {
        let (kind, details) = match happening {
            Happening::Began(activity) => {
                let name = match activity {
                    Activity::Running => "running",
                    Activity::Idle => "idle",
                    Activity::Collecting => "collecting",
                };
                lane.spans.last_mut().into_iter().for_each(|before| before.1 = micros(time));
                lane.spans.push((micros(time), micros(timeline.end), name));
                continue;
            }
            Happening::StoleSpark => ("steal", "a spark".to_owned()),
            Happening::StoleThread => ("steal", "a thread".to_owned()),
            Happening::Sent { to, bytes } => ("sent", format!("{bytes} bytes to node {to}")),
            Happening::Received { from, bytes } => ("received", format!("{bytes} bytes from node {from}")),
        };
        lane.marks.push((micros(time), kind, details));
    }
    lane
}

fn lanes(recordings: &[Recording]) -> Vec<Lane> {
    let zero = recordings.iter().map(|it| it.timeline.start).min().unwrap_or(0);
    let mut lanes = Vec::new();
    for recording @ Recording { timeline, .. } in recordings {
        lanes.extend(
            timeline.workers.iter().enumerate().map(|(worker, events)| lane(recording, zero, Some(worker), events)),
        );
        lanes.extend((!timeline.messages.is_empty()).then(|| lane(recording, zero, None, &timeline.messages)));
    }
    lanes
}

/// A node is a process, and a lane is a thread.
fn trace_events(lanes: &[Lane]) -> impl Iterator<Item = Value> {
    lanes.iter().zip(1..).flat_map(|(Lane { node, name, spans, marks }, thread): (&Lane, u32)| {
        let naming = |kind, name| json!({ "ph": "M", "pid": node, "tid": thread, "name": kind, "args": { "name": name } });
        let span = move |&(start, end, name): &(f64, f64, &str)| {
            json!({ "ph": "X", "pid": node, "tid": thread, "name": name, "ts": start, "dur": ((end - start) * 1e3).round() / 1e3 })
        };
        let mark = move |(time, kind, details): &(f64, &str, String)| {
            json!({ "ph": "i", "s": "t", "pid": node, "tid": thread, "name": kind, "ts": time, "args": { "what": details } })
        };
        let names = [naming("process_name", format!("node {node}")), naming("thread_name", name.clone())];
        names.into_iter().chain(spans.iter().map(span)).chain(marks.iter().map(mark))
    })
}

fn write_trace(lanes: &[Lane], notice: Option<String>, path: &Path) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    write!(file, "{{\"otherData\":{},\"traceEvents\":[", json!({ "notice": notice }))?;
    for (position, event) in trace_events(lanes).enumerate() {
        write!(file, "{}\n{event}", if position == 0 { "" } else { "," })?;
    }
    writeln!(file, "]}}")?;
    file.flush()
}

pub fn write(program: &str, recordings: &[Recording], path: &Path) -> Result<(), Failure> {
    let cut_at = recordings.iter().filter(|it| it.timeline.is_cut).map(|it| it.timeline.end).min();
    let notice = cut_at.map(|end| {
        format!("The timeline was cut after {:.3} s, at {MOST_EVENTS} events on one node.", end as f64 / 1e9)
    });
    notice.iter().for_each(|notice| eprintln!("{notice}"));
    if has_extension(path, &["json"]) {
        return write_trace(&lanes(recordings), notice, path).map_err(Failure::cannot("write", path));
    }
    let data = json!({ "lanes": lanes(recordings), "notice": notice });
    pages::write(Page::Timeline, &format!("What the workers of {program} did"), &data, path)
}
