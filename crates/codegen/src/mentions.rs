//! The graph from code to the CAFs that it can come to need, without the nodes that lead to none.

use idler_stg::{CafId, CodeId, Mention, PositionId, Program, ShapeId, ShapeKind, StaticId};
use rustc_hash::FxHashMap;

pub struct Mentions {
    numbers: FxHashMap<Mention, u32>,
    pub edges: Vec<Vec<u32>>,
}

impl Mentions {
    pub fn of(program: &Program) -> Self {
        let mut sources: FxHashMap<Mention, Vec<Mention>> = FxHashMap::default();
        for_each_edge(program, |from, to| sources.entry(to).or_default().push(from));

        let mut order: Vec<Mention> = (0..program.cafs.len() as u32).map(|caf| Mention::Caf(CafId(caf))).collect();
        let mut numbers: FxHashMap<Mention, u32> = order.iter().copied().zip(1..).collect();
        let mut edges = vec![Vec::new(); order.len() + 1];
        let mut done = 0;
        while let Some(&target) = order.get(done) {
            done += 1;
            for &source in sources.get(&target).into_iter().flatten() {
                let number = *numbers.entry(source).or_insert_with(|| {
                    order.push(source);
                    edges.push(Vec::new());
                    order.len() as u32
                });
                edges[number as usize].push(done as u32);
            }
        }
        Mentions { numbers, edges }
    }

    pub fn number(&self, mention: impl Into<Option<Mention>>) -> u32 {
        mention.into().and_then(|mention| self.numbers.get(&mention).copied()).unwrap_or(0)
    }
}

/// A CAF has no edges here: the collector follows its code or its value, whichever it has.
pub fn for_each_edge(program: &Program, mut visit: impl FnMut(Mention, Mention)) {
    for (id, object) in (0..).map(StaticId).zip(&program.statics) {
        let fields = object.fields.iter().filter_map(|field| field.mention());
        fields.chain([Mention::Shape(object.shape)]).for_each(|to| visit(Mention::Static(id), to));
    }
    for (id, shape) in (0..).map(ShapeId).zip(&program.shapes) {
        if let ShapeKind::Function { entry: Some(code), .. } | ShapeKind::Thunk { code, .. } = shape.kind {
            visit(Mention::Shape(id), Mention::Code(code));
        }
    }
    for (id, code) in (0..).map(CodeId).zip(&program.codes) {
        code.entry.mentions.into_iter().for_each(|to| visit(Mention::Code(id), to));
    }
    for (id, targets) in (0..).map(PositionId).zip(&program.positions) {
        targets.iter().for_each(|&to| visit(Mention::Position(id), to));
    }
}
