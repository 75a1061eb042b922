//! Compiling a program that places actions on nodes, where a mutable object may be a proxy.
//!
//! Other programs pay nothing for proxies: pure work never uses one.

use idler_core::{
    AccessMode, Alternative, Atom, Binder, CType, Definition, Expr, GlobalId, Inline, Literal, Pattern, Place,
    Primitive, Program, Rep, Var,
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
        // The second reads only string literals.
        (PROXIES | "GHC.Types", _) => {}
        ("GHC.Conc.Home", name @ ("isAway" | "atHomeOf")) => definition.body = Expr::Atom(of_proxies(name)),
        (module, name) => {
            // Inlined, these could leave one node's clock in a closure that runs on another.
            if module == "GHC.Conc.STM" && matches!(name, "now" | "increment") {
                definition.inline = Inline::Never;
            }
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
    // With the operation's own token, a check cannot be done before its closure has travelled.
    let token = match expr {
        Expr::Primitive(primitive, atoms) if primitive.info().params.last() == Some(&Rep::State) => {
            atoms.last().cloned()
        }
        Expr::Foreign(call, atoms) if call.effectful => atoms.last().cloned(),
        _ => None,
    };
    for (function, atom) in checks(expr) {
        let arguments = vec![atom, token.clone().unwrap_or(Atom::Literal(Literal::Absent(Rep::State)))];
        let rest = Alternative { pattern: Pattern::Default, body: std::mem::replace(expr, Expr::Tuple(Vec::new())) };
        *expr = Expr::Case(
            Box::new(Expr::Apply(of_proxies(function), arguments)),
            Binder::new(Var(*vars), Rep::State),
            vec![rest],
        );
        *vars += 1;
    }
}
