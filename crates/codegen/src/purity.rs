//! Which thunks have effects, and so must be evaluated on their own node.

use crate::mentions::for_each_edge;
use idler_core::Primitive;
use idler_stg::{Action, Block, CafId, Call, Callee, Code, CodeId, End, Mention, Program};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each thing, those that lead to it.
type Sources = FxHashMap<Mention, Vec<Mention>>;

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

/// The CAFs that `perNode` makes, and the others whose evaluation can come to `unsafePerformIO`.
pub fn cafs_with_state(program: &Program) -> (Vec<u32>, Vec<u32>) {
    let mut sources = Sources::default();
    for_each_edge(program, |from, to| sources.entry(to).or_default().push(from));
    let cafs_reaching = |sources: &Sources, is_goal: &dyn Fn(&Code) -> bool| -> Vec<u32> {
        let reaching = leading_to(codes(program).filter(|it| is_goal(it.1)).map(|it| it.0).collect(), sources);
        (0..).zip(&program.cafs).filter(|it| reaching.contains(&Mention::Shape(*it.1))).map(|it| it.0).collect()
    };
    let of_each_node =
        cafs_reaching(&sources, &|code| &*code.module == "GHC.Conc.Home" && code.name.starts_with("perNode"));
    for (caf, &shape) in (0..).zip(&program.cafs).filter(|it| !of_each_node.contains(&it.0)) {
        sources.entry(Mention::Shape(shape)).or_default().push(Mention::Caf(CafId(caf)));
    }
    let mut with_effects = cafs_reaching(&sources, &|code| code.uses(Primitive::NoDuplicate));
    with_effects.retain(|caf| !of_each_node.contains(caf));
    (of_each_node, with_effects)
}

/// Those that come to `unsafePerformIO` before they branch.
pub fn codes_that_begin_with_effects(program: &Program) -> FxHashSet<Mention> {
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
                    action => effects.extend(action.is_use_of(Primitive::NoDuplicate).then_some(id)),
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
