//! Graphs from another node. The real runtime takes them in, sends them on and collects them, but runs none of their code.

#![no_main]

use idler_abi::object::{Fixed, Kind, Layout, header};
use idler_abi::{Builtins, Image, PAGE};
use idler_runtime::Options;
use idler_runtime::remote::*;
use std::time::Duration;

/// Links, roots, the words of the objects, and the names that the roots answer. Small numbers take one byte.
type Answer = (Vec<Link>, Vec<u64>, Vec<u64>, Vec<Name>);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(answers) = postcard::from_bytes(bytes) else { return };
    let cluster = Box::new(Sender { answers, program: None, awaits_collection: false });
    let options = Options { workers: 1, max_heap: Some(64 << 20), max_stack: Some(1 << 20), ..Options::default() };
    idler_runtime::run(&image(), options, Some(Membership { node: 1, nodes: 3, cluster })).expect("the runtime starts");
});

/// It has no selector, since the collector trusts the type of a selector's record.
fn image() -> Image {
    let layout = |kind, pointers, words| Layout { kind, selected: 0, pointers, words, mentions: 0 };
    let own = [
        layout(Kind::Blackhole, 0, 2),
        layout(Kind::Thunk, 1, 3),
        layout(Kind::Constructor, 2, 3),
        layout(Kind::Constructor, 0, 2),
        layout(Kind::Function, 1, 3),
    ];
    let [blackhole, thunk, _, number, _] = std::array::from_fn(|index| header(Fixed::LAYOUTS.len() + index));
    let layouts = [&Fixed::LAYOUTS[..], &own].concat();
    // A CAF, a static number after its mention, and the word by which each builtin points to that.
    let (data, root) = (vec![thunk, 0, 0, number, 42, 3 * 8 + 1], 5);
    Image {
        code: vec![0; PAGE],
        data,
        relocations: vec![root],
        caf_count: 1,
        packings: vec![Default::default(); layouts.len()],
        entries: vec![0; layouts.len()],
        layouts,
        mentions: vec![Vec::new(); 2],
        builtins: Builtins {
            blackhole,
            rethrow: u64::MAX,
            main: root,
            run_finalizers: root,
            non_termination: root,
            stack_overflow: root,
            heap_overflow: root,
            blocked_on_mvar: root,
            blocked_on_stm: root,
            user_interrupt: root,
            node_lost: root,
            ..Builtins::default()
        },
        ..Image::default()
    }
}

struct Sender {
    answers: Vec<Answer>,
    program: Option<Box<dyn Running>>,
    awaits_collection: bool,
}

impl Cluster for Sender {
    fn attach(&mut self, program: Box<dyn Running>) {
        self.program = Some(program);
    }

    fn turn(&mut self, reducer: &mut dyn Reducer) -> Result<Option<Duration>, String> {
        let is_sound = self.answers.drain(..).try_for_each(|answer| deliver(answer, reducer)).is_ok();
        if is_sound && !std::mem::replace(&mut self.awaits_collection, true) {
            reducer.take_snapshot(0);
        }
        let is_collected = std::iter::from_fn(|| reducer.next_event()).any(|it| matches!(it, Event::Snapshot { .. }));
        self.program.take_if(|_| is_collected || !is_sound).inspect(|program| program.exit(0));
        Ok(None)
    }
}

fn deliver((mut links, roots, words, mut names): Answer, reducer: &mut dyn Reducer) -> Result<(), Malformed> {
    for name in links.iter_mut().map(|link| &mut link.name).chain(&mut names) {
        *name = Name::new((name.0 % 3) as Node, name.0 / 3 % 16);
    }
    let parcel = Parcel { links, roots, objects: words.iter().flat_map(|word| word.to_le_bytes()).collect(), reach: 0 };
    reducer.accept(0, Purpose::Answer(&names), &parcel)?;
    for &Link { name, .. } in &parcel.links {
        reducer.answer(&Fetch { asker: 2, name, also: names.clone(), reach: 0, demanded: false });
    }
    Ok(())
}
