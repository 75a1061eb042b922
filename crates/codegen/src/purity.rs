//! Which thunks have effects, and so must be evaluated on their own node.

use crate::mentions::for_each_edge;
use idler_core::Primitive;
use idler_stg::{Action, Block, Call, Callee, Code, CodeId, End, Mention, Operation, Program, ShapeId, ShapeKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each thing, those that lead to it.
type Sources = FxHashMap<Mention, Vec<Mention>>;

fn is_use_of(primitive: Primitive, action: &Action) -> bool {
    matches!(action, Action::Operate(Operation::Primitive(used), _) if *used == primitive)
}

fn uses(code: &Code, primitive: Primitive) -> bool {
    let mut found = false;
    code.body.for_each_block(&mut |block| found |= block.statements.iter().any(|it| is_use_of(primitive, &it.action)));
    found
}

fn codes(program: &Program) -> impl Iterator<Item = (Mention, &Code)> {
    (0..).map(|id| Mention::Code(CodeId(id))).zip(&program.codes)
}

fn leading_to(mut pending: Vec<Mention>, sources: &Sources) -> FxHashSet<Mention> {
    let mut found: FxHashSet<_> = pending.iter().copied().collect();
    while let Some(next) = pending.pop() {
        pending.extend(sources.get(&next).into_iter().flatten().filter(|&&source| found.insert(source)));
    }
    found
}

/// Those that `perNode` makes.
pub fn cafs_of_each_node(program: &Program) -> Vec<u32> {
    let found = codes_that_begin_with(Primitive::ThisNode, program);
    let is_found = |shape: &ShapeId| matches!(program.shapes[shape.index()].kind, ShapeKind::Thunk { code, .. } if found.contains(&Mention::Code(code)));
    (0..).zip(&program.cafs).filter(|(_, shape)| is_found(shape)).map(|it| it.0).collect()
}

/// Those whose code can reach `unsafePerformIO` other than through another CAF.
pub fn cafs_with_effects(program: &Program) -> Vec<u32> {
    let mut sources = Sources::default();
    for_each_edge(program, |from, to| sources.entry(to).or_default().push(from));
    let effects = codes(program).filter(|(_, code)| uses(code, Primitive::NoDuplicate)).map(|it| it.0);
    let reaching = leading_to(effects.collect(), &sources);
    (0..).zip(&program.cafs).filter(|(_, shape)| reaching.contains(&Mention::Shape(**shape))).map(|it| it.0).collect()
}

/// Those that come to the primitive before they branch.
pub fn codes_that_begin_with(primitive: Primitive, program: &Program) -> FxHashSet<Mention> {
    let (mut sources, mut effects) = (Sources::default(), Vec::new());
    for (id, code) in codes(program) {
        let mut note = |call: &Call| {
            if let Callee::Direct(callee) = call.callee {
                sources.entry(Mention::Code(callee)).or_default().push(id);
            }
        };
        for block in std::iter::successors(Some(&code.body), |block| body_of_join(block)) {
            for statement in &block.statements {
                match &statement.action {
                    Action::Call(call) => note(call),
                    action => effects.extend(is_use_of(primitive, action).then_some(id)),
                }
            }
            if let End::TailCall(call) = &block.end {
                note(call);
            }
        }
    }
    leading_to(effects, &sources)
}

fn body_of_join(block: &Block) -> Option<&Block> {
    if let End::Join { body, .. } = &block.end { Some(body) } else { None }
}
