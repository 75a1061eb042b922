//! Compiling a program that places actions on nodes, where a mutable object may be a proxy.
//!
//! Other programs pay nothing for proxies: pure work never uses one.

use idler_core::{
    AccessMode, Alternative, Atom, Binder, CType, Definition, Expr, GlobalId, Pattern, Place, Primitive, Program, Rep,
    Var,
};

const PROXIES: &str = "GHC.Conc.Proxies";

pub fn places_actions(program: &Program) -> bool {
    program.definitions.contains_key(&GlobalId::of("GHC.Conc.Calls", "runOn"))
}

fn of_proxies(name: &str) -> Atom {
    Atom::Global(GlobalId::of(PROXIES, name))
}

pub fn allow_for_proxies(mut definition: Definition) -> Definition {
    match (&*definition.module, &*definition.name) {
        (PROXIES, _) => {}
        ("GHC.Conc.Home", name @ ("isAway" | "atHomeOf")) => definition.body = Expr::Atom(of_proxies(name)),
        _ => {
            let mut vars = definition.body.var_limit();
            rewrite(&mut definition.body, &mut vars);
        }
    }
    definition
}

/// Whether the operation can be done from any node.
fn works_through_proxies(primitive: Primitive) -> bool {
    use Primitive::*;
    matches!(primitive, ReadMutVar | WriteMutVar | ExchangeMutVar | ModifyMutVar | ThrowTo | ThreadStatus)
        || matches!(primitive, TakeMVar | ReadMVar | PutMVar | TryTakeMVar | TryReadMVar | TryPutMVar)
}

/// The arguments that must belong to this node, each with the function that says so.
fn checks(expr: &Expr) -> Vec<(&'static str, Atom)> {
    use Primitive::*;
    let (object, address) =
        (|atom: &Atom| ("requireHere", atom.clone()), |atom: &Atom| ("requireAddress", atom.clone()));
    match expr {
        Expr::Primitive(CopyArray | CopyByteArray, atoms) => vec![object(&atoms[0]), object(&atoms[2])],
        Expr::Primitive(
            ReadArray | WriteArray | MutableArraySize | FreezeArray | ByteArraySize | MutableByteArraySize
            | ShrinkByteArray | FreezeByteArray | SetByteArray | FetchAdd | ByteArrayContents | LabelThread
            | SwapMutVarIf,
            atoms,
        ) => vec![object(&atoms[0])],
        Expr::Primitive(Access(access), atoms) if access.place == Place::Address => vec![address(&atoms[0])],
        Expr::Primitive(Access(access), atoms) if access.mode != AccessMode::Index => vec![object(&atoms[0])],
        Expr::Foreign(call, atoms) => {
            let check = |(param, atom): (&CType, &Atom)| match param {
                CType::Bytes => Some(object(atom)),
                CType::Address => Some(address(atom)),
                _ => None,
            };
            call.params.iter().zip(atoms).filter_map(check).collect()
        }
        _ => Vec::new(),
    }
}

fn rewrite(expr: &mut Expr, vars: &mut u32) {
    expr.for_each_child_mut(|child| rewrite(child, vars));
    if let Expr::Primitive(primitive, atoms) = expr
        && works_through_proxies(*primitive)
    {
        *expr = Expr::Apply(of_proxies(primitive.info().name.trim_end_matches('#')), std::mem::take(atoms));
    }
    for (function, atom) in checks(expr) {
        let rest = Alternative { pattern: Pattern::Default, body: std::mem::replace(expr, Expr::Tuple(Vec::new())) };
        *expr = Expr::Case(
            Box::new(Expr::Apply(of_proxies(function), vec![atom])),
            Binder::new(Var(*vars), Rep::Word),
            vec![rest],
        );
        *vars += 1;
    }
}
