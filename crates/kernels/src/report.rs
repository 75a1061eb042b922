//! What `idler dump --stage kernel` prints: one file of C, whose comments say where each kernel comes from.

use crate::extract::{Refusal, Surroundings, extract};
use crate::source::PRELUDE;
use crate::{Site, descriptor, native, source};
use idler_core::{Atom, ConId, Expr, Literal, Program, known};

const PUSH_CALL_STACK: ConId = ConId::of("GHC.Stack.Types", "PushCallStack");
const SOURCE_LOCATION: ConId = ConId::of("GHC.Stack.Types", "SrcLoc");
const DEEPEST_SEARCH: u32 = 64;

/// A call of `Data.Vector.Parallel` in the source.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Call {
    file: String,
    line: i64,
    column: i64,
    function: String,
}

/// The kernels of the wanted modules, and the reason for each action that is none.
pub fn dump(program: &Program, wanted: &dyn Fn(&str) -> bool) -> Result<String, String> {
    let mut entries = Vec::new();
    for definition in program.sorted_definitions().into_iter().filter(|it| wanted(&it.module)) {
        let surroundings = Surroundings::new(program, definition);
        for site in Site::all_in(definition) {
            let mut calls = find(&surroundings, site.calls, DEEPEST_SEARCH, &call);
            calls.sort();
            calls.dedup();
            let place = |it: &Call| format!("// {}:{}:{}: {}\n", it.file, it.line, it.column, it.function);
            let places = if calls.is_empty() {
                format!("// In {}\n", definition.qualified_name())
            } else {
                calls.iter().map(place).collect()
            };
            entries.push((calls, site.name, places, extract(&surroundings, site.action)));
        }
    }
    entries.sort_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)));
    let mut sections = Vec::new();
    for (_, name, places, outcome) in entries {
        let section = places
            + &match outcome {
                Err(refusal) => format!(
                    "// This cannot run on a device, and runs on the CPU: {}.\n",
                    why(program, &refusal, wanted)
                ),
                Ok((kernel, captures)) => {
                    let (name, lanes) = (format!("{name}_{}", sections.len() + 1), native::compile(&kernel)?.lanes);
                    format!("// On the CPU, this takes {lanes} at a time.\n")
                        + &source::function(&name, &kernel, &descriptor::arguments(&kernel, &captures))
                }
            };
        if sections.last() != Some(&section) {
            sections.push(section);
        }
    }
    Ok(if sections.is_empty() {
        "// The program has no kernels.\n".to_owned()
    } else {
        format!("{PRELUDE}\n{}", sections.join("\n"))
    })
}

fn why(program: &Program, refusal: &Refusal, wanted: &dyn Fn(&str) -> bool) -> String {
    let mut callers = refusal.callers.iter().map(|id| &program.definitions[id]);
    let name = callers.rfind(|it| wanted(&it.module)).and_then(|it| it.name.split(['$', '@']).next());
    name.filter(|name| !name.is_empty() && !refusal.reason.contains(&format!("`{name}`")))
        .map_or(String::new(), |name| format!("in `{name}`, "))
        + &refusal.reason
}

type Pick<'a, T> = &'a dyn Fn(&Surroundings, &Expr) -> Option<T>;

/// What is picked from the expressions that an atom leads to. It looks neither inside those nor inside functions.
fn find<T>(surroundings: &Surroundings, atom: &Atom, depth: u32, pick: Pick<T>) -> Vec<T> {
    fn inside<T>(surroundings: &Surroundings, expr: &Expr, depth: u32, pick: Pick<T>) -> Vec<T> {
        let mut found = Vec::from_iter(pick(surroundings, expr));
        match expr {
            _ if !found.is_empty() => {}
            Expr::Lambda(..) => {}
            Expr::Let(_, _, body) => found = inside(surroundings, body, depth, pick),
            _ => {
                expr.for_each_atom(|atom| found.extend(find(surroundings, atom, depth, pick)));
                expr.for_each_child(|child| found.extend(inside(surroundings, child, depth, pick)));
            }
        }
        found
    }
    match (atom, surroundings.value_of(atom), depth.checked_sub(1)) {
        (Atom::Global(id), Some(value), Some(depth)) => {
            let program = surroundings.program;
            inside(&Surroundings::new(program, &program.definitions[id]), value, depth, pick)
        }
        (_, Some(value), Some(depth)) => inside(surroundings, value, depth, pick),
        _ => Vec::new(),
    }
}

fn literal(surroundings: &Surroundings, atom: &Atom) -> Option<Literal> {
    let pick = |_: &Surroundings, expr: &Expr| match expr {
        Expr::Apply(Atom::Global(known::UNPACK_STRING), atoms) | Expr::Construct(known::INT, atoms) => {
            if let [Atom::Literal(literal)] = &atoms[..] { Some(literal.clone()) } else { None }
        }
        _ => None,
    };
    find(surroundings, atom, DEEPEST_SEARCH, &pick).pop()
}

fn text(surroundings: &Surroundings, atom: &Atom) -> Option<String> {
    let Literal::Bytes(bytes) = literal(surroundings, atom)? else { return None };
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn call(surroundings: &Surroundings, expr: &Expr) -> Option<Call> {
    let Expr::Construct(PUSH_CALL_STACK, atoms) = expr else { return None };
    let function = text(surroundings, &atoms[0])?;
    let locate = |surroundings: &Surroundings, expr: &Expr| {
        let Expr::Construct(SOURCE_LOCATION, fields) = expr else { return None };
        let (Literal::Word(line), Literal::Word(column)) =
            (literal(surroundings, &fields[3])?, literal(surroundings, &fields[4])?)
        else {
            return None;
        };
        Some(Call { file: text(surroundings, &fields[2])?, line, column, function: function.clone() })
    };
    find(surroundings, &atoms[1], DEEPEST_SEARCH, &locate).pop()
}
