//! Copies a small function into the thunks that it makes for calling itself.
//!
//! Each cell of a lazy list then costs the entry to a thunk, and no further call. The copy allocates the same
//! shapes as the original, which Core has no way to say.

use crate::*;
use rustc_hash::FxHashMap;

/// In statements and blocks.
const LARGEST_COPIED: usize = 60;
/// For all the copies of one function.
const MOST_COPIED: usize = 120;

/// Labels from `label_count` on are unused.
pub fn unroll_into_thunks(program: &mut Program, label_count: u32) {
    let mut copier = Copier {
        reps: &mut program.reps,
        renamed: FxHashMap::default(),
        label_offset: label_count,
        exit: Label(2 * label_count),
    };
    for id in (0..program.codes.len() as u32).map(CodeId) {
        let (mut size, mut thunks) = (0, Vec::new());
        program.codes[id.index()].body.for_each_block(&mut |block| {
            size += 1 + block.statements.len();
            for statement in &block.statements {
                let Action::Allocate(objects) = &statement.action else { continue };
                thunks.extend(objects.iter().filter_map(|object| match program.shapes[object.shape.index()].kind {
                    ShapeKind::Thunk { code, .. } => Some(code),
                    _ => None,
                }));
            }
        });
        if size > LARGEST_COPIED || program.codes[id.index()].frame != Frame::Plain {
            continue;
        }
        let mut copies_left = MOST_COPIED / size;
        for thunk in thunks {
            if copies_left > 0
                && let Ok([function, thunk]) = program.codes.get_disjoint_mut([id.index(), thunk.index()])
            {
                copies_left -= usize::from(copier.replace_call(&mut thunk.body, id, function));
            }
        }
    }
}

struct Copier<'a> {
    reps: &'a mut Vec<Rep>,
    renamed: FxHashMap<Var, Var>,
    /// A thunk gets at most one copy, so this keeps the labels of the two apart.
    label_offset: u32,
    /// Takes the result.
    exit: Label,
}

impl Copier<'_> {
    /// Replaces the first call of the function that gives a pointer, which the thunk takes at once. Says whether
    /// there was one.
    fn replace_call(&mut self, block: &mut Block, id: CodeId, function: &Code) -> bool {
        let is_wanted = |last: &mut Statement| match (&last.action, &block.end, &last.results[..]) {
            (Action::Call(Call { callee: Callee::Direct(callee), .. }), End::Jump(_, passed), &[result]) => {
                *callee == id && *passed == [Atom::Var(result)] && self.reps[result.index()] == Rep::Pointer
            }
            (Action::Call(Call { callee: Callee::Direct(callee), .. }), End::Update(value), &[result]) => {
                *callee == id && *value == Atom::Var(result)
            }
            _ => false,
        };
        if let Some(Statement { results, action: Action::Call(call), .. }) = block.statements.pop_if(is_wanted) {
            let after = std::mem::replace(&mut block.end, End::Unreachable);
            let copy = self.copy(function, call.arguments);
            block.end = End::join(self.exit, results, after.into(), copy);
            return true;
        }
        let mut replaced = false;
        block.end.for_each_child_mut(|child| replaced = replaced || self.replace_call(child, id, function));
        replaced
    }

    fn copy(&mut self, function: &Code, arguments: Vec<Atom>) -> Block {
        self.renamed.clear();
        let (mut params, mut body) = (function.params.clone(), function.body.clone());
        if let Some(Closure { var, shape, captured }) = &function.closure {
            let load = |(index, &field)| {
                Statement::new(vec![field], Action::Field { object: Atom::Var(*var), shape: *shape, index })
            };
            body.statements.splice(0..0, captured.iter().enumerate().map(load));
        }
        params.iter_mut().for_each(|param| self.rename(param));
        self.block(&mut body);
        let entry = Label(self.exit.0 + 1);
        End::join(entry, params, body, End::Jump(entry, arguments).into()).into()
    }

    fn fresh(&mut self, rep: Rep) -> Var {
        self.reps.push(rep);
        Var(self.reps.len() as u32 - 1)
    }

    fn rename(&mut self, var: &mut Var) {
        let renamed = self.renamed.get(var).copied().unwrap_or_else(|| self.fresh(self.reps[var.index()]));
        self.renamed.insert(std::mem::replace(var, renamed), renamed);
    }

    fn atoms<'b>(&mut self, atoms: impl IntoIterator<Item = &'b mut Atom>) {
        for atom in atoms {
            if let Atom::Var(var) = atom {
                self.rename(var);
            }
        }
    }

    fn block(&mut self, block: &mut Block) {
        for Statement { results, action, .. } in &mut block.statements {
            results.iter_mut().for_each(|result| self.rename(result));
            action.for_each_atom_mut(|atom| self.atoms([atom]));
        }
        let last = match &mut block.end {
            End::Return(atoms) => {
                self.atoms(&mut *atoms);
                // Code that cannot be reached may return something else than the rest of the function.
                let fits = matches!(atoms[..], [atom] if atom.rep(self.reps) == Rep::Pointer);
                return block.end = if fits { End::Jump(self.exit, std::mem::take(atoms)) } else { End::Unreachable };
            }
            End::Enter(atom) => {
                self.atoms([&mut *atom]);
                Action::Evaluate(*atom)
            }
            End::TailCall(call) => {
                self.atoms(&mut call.arguments);
                Action::Call(call.clone())
            }
            End::Switch { on, cases, default, .. } => {
                self.atoms([on]);
                return cases
                    .iter_mut()
                    .map(|case| &mut case.1)
                    .chain(default.as_deref_mut())
                    .for_each(|it| self.block(it));
            }
            End::Join { points, body, .. } => {
                for point in points {
                    point.label.0 += self.label_offset;
                    point.params.iter_mut().for_each(|param| self.rename(param));
                    self.block(&mut point.body);
                }
                return self.block(body);
            }
            End::Jump(label, atoms) => {
                label.0 += self.label_offset;
                return self.atoms(atoms);
            }
            End::Update(_) | End::Unreachable => return,
        };
        let result = self.fresh(Rep::Pointer);
        block.statements.push(Statement::new(vec![result], last));
        block.end = End::Jump(self.exit, vec![Atom::Var(result)]);
    }
}
