//! Top-level definitions: functions and constructors become static objects, and the rest CAFs.

use super::*;
use idler_core::{Definition, Expr};

/// A definition's own value, or a `Let` around it, which is evaluated at most once too.
struct Item<'a> {
    definition: &'a Definition,
    local: Option<core::Var>,
    value: &'a Expr,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Global(core::GlobalId),
    Local(core::GlobalId, core::Var),
}

impl Item<'_> {
    fn key(&self) -> Key {
        self.local.map_or(Key::Global(self.definition.id), |var| Key::Local(self.definition.id, var))
    }

    fn key_of(&self, atom: &core::Atom) -> Option<Key> {
        match atom {
            core::Atom::Var(var) => Some(Key::Local(self.definition.id, *var)),
            core::Atom::Global(global) => Some(Key::Global(*global)),
            core::Atom::Literal(_) => None,
        }
    }
}

fn items_of(definition: &Definition) -> Vec<Item<'_>> {
    let (mut items, mut value) = (Vec::new(), &definition.body);
    let local = |binder: &core::Binder, value| Item { definition, local: Some(binder.var), value };
    loop {
        match value {
            Expr::Let(binder, bound, body) => {
                items.push(local(binder, bound));
                value = body;
            }
            Expr::LetRec(bindings, body) => {
                items.extend(bindings.iter().map(|(binder, bound)| local(binder, bound)));
                value = body;
            }
            Expr::Lambda(..) | Expr::Construct(..) | Expr::Atom(_) => break,
            _ => return vec![Item { definition, local: None, value: &definition.body }],
        }
    }
    items.push(Item { definition, local: None, value });
    items
}

impl Lowering<'_> {
    pub(super) fn top_level(&mut self) {
        let items: Vec<Item> = self.source.sorted_definitions().into_iter().flat_map(items_of).collect();
        let indices: FxHashMap<Key, usize> = items.iter().enumerate().map(|(index, it)| (it.key(), index)).collect();
        let targets = alias_targets(&items, &indices);
        let is_static = self.static_items(&items, |key| targets[indices[&key]]);

        let own_atom = |(index, item): (usize, &Item)| match item.value {
            _ if targets[index] != index => Atom::UNUSED,
            Expr::Construct(id, _) if let Some(atom) = self.nullary(*id) => atom,
            _ if is_static[index] => self.reserve_static(item.value, item.definition.name.clone()),
            _ => {
                let shape = self.declare_thunk(item.definition.name.clone(), &[]);
                self.cafs.push(shape);
                Atom::Caf(CafId(self.cafs.len() as u32 - 1))
            }
        };
        let atoms: Vec<Atom> = items.iter().enumerate().map(own_atom).collect();
        let placed: Vec<_> = items.iter().enumerate().map(|(at, item)| (item, atoms[targets[at]], atoms[at])).collect();
        self.globals.extend(placed.iter().filter(|it| it.0.local.is_none()).map(|it| (it.0.definition.id, it.1)));

        for group in placed.chunk_by(|a, b| a.0.definition.id == b.0.definition.id) {
            let Definition { module, name, body, .. } = group[0].0.definition;
            let values = group.iter().filter_map(|(item, atom, _)| Some((item.local?, Value::Atom(*atom)))).collect();
            let free = FreeVariables::of(body);
            self.scope = Scope { module: module.clone(), name: name.clone(), free, values, ..Scope::default() };
            for &(item, _, atom) in group {
                match atom {
                    Atom::Static(_) => self.define_static(atom, item.value),
                    Atom::Caf(caf) => {
                        let (var, shape) = (self.fresh(Rep::Pointer, false), self.cafs[caf.index()]);
                        self.define_thunk(Closure { var, shape, captured: Vec::new() }, item.value, true);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Lambdas are static, and so are constructors whose strict fields are.
    fn static_items(&self, items: &[Item], index_of: impl Fn(Key) -> usize) -> Vec<bool> {
        let mut is_static: Vec<bool> =
            items.iter().map(|item| matches!(item.value, Expr::Lambda(..) | Expr::Construct(..))).collect();
        let mut strict_holders = vec![Vec::new(); items.len()];
        for (holder, item) in items.iter().enumerate() {
            if let Expr::Construct(id, fields) = item.value {
                for key in self.strict_fields(*id, fields).into_iter().filter_map(|field| item.key_of(field)) {
                    strict_holders[index_of(key)].push(holder);
                }
            }
        }
        let mut pending: Vec<usize> = (0..items.len()).filter(|&index| !is_static[index]).collect();
        while let Some(thunk) = pending.pop() {
            pending.extend(strict_holders[thunk].iter().filter(|&&holder| std::mem::take(&mut is_static[holder])));
        }
        is_static
    }
}

/// For each item, the one that it is another name for, or else itself. A cycle of names stays a thunk.
fn alias_targets(items: &[Item], indices: &FxHashMap<Key, usize>) -> Vec<usize> {
    const LONGEST_CHAIN: usize = 64;
    let next = |&index: &usize| match items[index].value {
        Expr::Atom(atom) => items[index].key_of(atom).map(|key| indices[&key]),
        _ => None,
    };
    let target = |start| {
        let mut chain = std::iter::successors(Some(start), next).take(LONGEST_CHAIN);
        chain.find(|index| next(index).is_none()).unwrap_or(start)
    };
    (0..items.len()).map(target).collect()
}
