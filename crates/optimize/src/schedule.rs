//! Runs a pass over the definitions that a program reaches, callees first and on all cores.

use crate::graph;
use idler_core::{Atom, ConId, Constructor, Definition, Expr, GlobalId, Inline, Pattern, Program};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub type Constructors = FxHashMap<ConId, Constructor>;

/// Note [Types are not known]
///
/// Core has no types, so what one branch shows of the type of a variable, or of the result, is taken to
/// hold in the others. That is false of a branch under a pattern for which this is true. It would also be
/// false around `unsafeCoerce`, which is therefore never inlined.
///
/// Such a pattern is all that marks the branch. So it stays even if it binds nothing and cannot fail, and nothing
/// that looks at a variable from outside is moved out of the branch.
pub fn refines_types(pattern: &Pattern, constructors: &Constructors) -> bool {
    matches!(pattern, Pattern::Constructor(id, _) if constructors[id].refines_types)
}

/// How the whole program uses a global.
#[derive(Clone, Copy)]
pub struct Uses {
    pub count: u32,
    pub least_arguments: usize,
    pub most_arguments: usize,
}

impl Uses {
    /// Stands for uses that cannot be seen.
    const ANY: Uses = Uses { count: 2, least_arguments: 0, most_arguments: usize::MAX };
    const NONE: Uses = Uses { count: 0, least_arguments: usize::MAX, most_arguments: 0 };
}

/// The uses of each global that the roots reach.
pub struct Census(FxHashMap<GlobalId, Uses>);

impl Census {
    pub fn of(&self, id: GlobalId) -> Uses {
        self.0.get(&id).copied().unwrap_or(Uses::ANY)
    }
}

/// Drops the definitions that the roots do not reach, and counts the uses of the rest.
pub fn prune(program: &mut Program) -> Census {
    let mut uses: FxHashMap<GlobalId, Uses> = program.roots.iter().map(|root| (*root, Uses::ANY)).collect();
    let mut pending = program.roots.clone();
    while let Some(id) = pending.pop() {
        program.definitions[&id].body.walk(&mut |node| {
            let mut arguments = if let Expr::Apply(_, atoms) = node { atoms.len() } else { 0 };
            node.for_each_atom(|atom| {
                let arguments = std::mem::take(&mut arguments);
                let Atom::Global(used) = atom else { return };
                let uses = uses.entry(*used).or_insert_with(|| {
                    pending.push(*used);
                    Uses::NONE
                });
                uses.count += 1;
                uses.least_arguments = uses.least_arguments.min(arguments);
                uses.most_arguments = uses.most_arguments.max(arguments);
            });
        });
    }
    program.definitions.retain(|id, _| uses.contains_key(id));
    Census(uses)
}

/// Definitions that all reach each other.
pub struct Group {
    pub definitions: Vec<Definition>,
    pub recursive: bool,
}

/// For each definition, the positions of those among them that it mentions.
pub fn dependencies(definitions: &[Definition]) -> Vec<Vec<usize>> {
    let positions: FxHashMap<GlobalId, usize> = definitions.iter().enumerate().map(|(at, it)| (it.id, at)).collect();
    let mentioned = |definition: &Definition| {
        let mut targets = Vec::new();
        definition.body.for_each_global(|id| targets.extend(positions.get(&id)));
        targets.sort_unstable();
        targets.dedup();
        targets
    };
    definitions.iter().map(mentioned).collect()
}

/// Layers of groups. Each group depends only on earlier layers.
pub fn layers(definitions: Vec<Definition>) -> Vec<Vec<Group>> {
    let edges = dependencies(&definitions);
    let mut heights = vec![0; definitions.len()];
    let mut unplaced: Vec<_> = definitions.into_iter().map(Some).collect();
    let mut layers: Vec<Vec<Group>> = Vec::new();
    for graph::Component { members, recursive } in graph::components(&edges) {
        let below = members.iter().flat_map(|member| &edges[*member]).map(|target| heights[*target]).max().unwrap_or(0);
        members.iter().for_each(|member| heights[*member] = below + 1);
        if below == layers.len() {
            layers.push(Vec::new());
        }
        let definitions = members.iter().filter_map(|member| unplaced[*member].take()).collect();
        layers[below].push(Group { definitions, recursive });
    }
    layers
}

/// What a pass knows of the program when it comes to a group.
pub struct Surroundings<'a, Summary> {
    pub constructors: &'a Constructors,
    pub census: &'a Census,
    /// Of all that the group uses, itself aside.
    pub summaries: &'a FxHashMap<GlobalId, Summary>,
}

/// Replaces each group by the definitions that `process` gives, and shows their summaries to their users.
pub fn bottom_up<Summary: Send + Sync>(
    program: &mut Program,
    process: impl Fn(Group, &Surroundings<Summary>) -> Vec<(Definition, Summary)> + Sync,
) {
    let census = prune(program);
    let mut definitions: Vec<_> = program.definitions.drain().map(|(_, definition)| definition).collect();
    definitions.sort_unstable_by_key(|definition| definition.id);
    let mut summaries = FxHashMap::default();
    for layer in layers(definitions) {
        let surroundings = Surroundings { constructors: &program.constructors, census: &census, summaries: &summaries };
        let results: Vec<_> = layer.into_par_iter().map(|group| process(group, &surroundings)).collect();
        for (definition, summary) in results.into_iter().flatten() {
            summaries.insert(definition.id, summary);
            program.definitions.insert(definition.id, definition);
        }
    }
}

/// Changes each definition by itself, and adds the new definitions that `process` gives.
pub fn each_definition(
    program: &mut Program,
    process: impl Fn(&mut Definition, &Constructors) -> Vec<Definition> + Sync,
) {
    prune(program);
    let constructors = &program.constructors;
    let added: Vec<_> = program.definitions.par_iter_mut().flat_map_iter(|(_, it)| process(it, constructors)).collect();
    program.definitions.extend(added.into_iter().map(|definition| (definition.id, definition)));
}

/// Makes the definitions that one pass splits off others.
pub struct Offshoots {
    pass: usize,
    made: usize,
}

impl Offshoots {
    /// No two passes may have the same number.
    pub fn new(pass: usize) -> Self {
        Offshoots { pass, made: 0 }
    }

    /// A definition with a fresh id, and a body that the caller replaces.
    pub fn of(&mut self, parent: &Definition, role: &str) -> Definition {
        self.made += 1;
        Definition {
            id: GlobalId::of(&parent.id.0.to_string(), &format!("{} {}", self.pass, self.made)),
            module: parent.module.clone(),
            name: format!("{}${role}", parent.name).into(),
            inline: Inline::Default,
            dictionary: false,
            body: crate::build::placeholder(),
        }
    }
}
