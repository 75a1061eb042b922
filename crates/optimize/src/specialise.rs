//! Removes constant dictionaries, by copying each overloaded function for those that it is given.
//!
//! A global applied to constant dictionaries is a *constant*, named by a hash of the two. Selecting from
//! a constant dictionary gives another constant at once, and a body is made only for the constants that
//! the program then mentions. So the methods that nothing calls are never looked at.

use crate::build::{self, Statement};
use crate::variables::{self, Supply};
use idler_core::{
    Alternative, Atom, Binder, Definition, Expr, GlobalId, Inline, JoinPoint, Pattern, Program, Rep, Var,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Dictionaries nested deeper than this are built at run time.
const DEEPEST_DICTIONARY: u32 = 32;
/// How often a function may ask for a copy of itself with deeper dictionaries: polymorphic recursion.
const GROWTH_STEPS: usize = 2;
const LOCAL_COPIES: usize = 24;

/// The leading arguments of a call. `None` is a dictionary that is known only at run time.
type Arguments = Vec<Option<GlobalId>>;

pub fn specialise(program: &mut Program) {
    let source = std::mem::take(&mut program.definitions);
    let mut constants =
        Constants { source: &source, applications: FxHashMap::default(), reduced: FxHashMap::default(), asker: None };
    let mut seen: FxHashSet<GlobalId> = program.roots.iter().copied().collect();
    let mut pending = program.roots.clone();
    while let Some(id) = pending.pop() {
        let definition = constants.define(id);
        definition.body.for_each_global(|used| pending.extend(seen.insert(used).then_some(used)));
        program.definitions.insert(id, definition);
    }
}

#[derive(Clone)]
struct Application {
    origin: GlobalId,
    arguments: Arguments,
    depth: u32,
    /// The constant whose body first mentioned this one.
    asker: Option<GlobalId>,
}

struct Constants<'a> {
    source: &'a FxHashMap<GlobalId, Definition>,
    applications: FxHashMap<GlobalId, Application>,
    /// For each constant that was asked for, the simplest that equals it.
    reduced: FxHashMap<GlobalId, GlobalId>,
    asker: Option<GlobalId>,
}

/// What a variable stands for while a constant is reduced.
#[derive(Clone, Copy)]
enum Meaning<'a> {
    Constant(GlobalId),
    Field(GlobalId, usize),
    Unreduced(&'a Expr),
}

type Meanings<'a> = FxHashMap<Var, Meaning<'a>>;

impl<'a> Constants<'a> {
    fn application(&self, id: GlobalId) -> Application {
        let plain = || Application { origin: id, arguments: Vec::new(), depth: 0, asker: None };
        self.applications.get(&id).cloned().unwrap_or_else(plain)
    }

    fn is_dictionary(&self, id: GlobalId) -> bool {
        let (origin, arguments) = self.applications.get(&id).map_or((id, &[][..]), |it| (it.origin, &it.arguments));
        let definition = &self.source[&origin];
        definition.dictionary && arguments.iter().flatten().count() == definition.body.params().len()
    }

    /// The constant for a call, unless dictionaries would grow without end.
    fn apply(&mut self, head: GlobalId, more: &[Option<GlobalId>]) -> Option<GlobalId> {
        let Application { origin, mut arguments, .. } = self.application(head);
        let mut more = more.iter().copied();
        arguments.iter_mut().filter(|it| it.is_none()).for_each(|hole| *hole = more.next().flatten());
        arguments.extend(more);
        let id = arguments.iter().fold(origin, |id, argument| {
            let mixed = (id.0.rotate_left(23) ^ argument.map_or(1, |it| it.0)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            GlobalId(mixed ^ (mixed >> 29))
        });
        if let Some(reduced) = self.reduced.get(&id) {
            return Some(*reduced);
        }
        if !arguments.is_empty() {
            let depths = arguments.iter().flatten().filter_map(|it| self.applications.get(it)).map(|it| it.depth);
            let depth = 1 + depths.max().unwrap_or(0);
            if self.grows(origin, depth) {
                return None;
            }
            self.applications
                .insert(id, Application { origin, arguments: arguments.clone(), depth, asker: self.asker });
        }
        self.reduced.insert(id, id);
        let definition = &self.source[&origin];
        if definition.inline != Inline::Never && !self.is_dictionary(id) {
            let reduced = self.reduce(&definition.body, &arguments, &mut Meanings::default()).unwrap_or(id);
            self.reduced.insert(id, reduced);
        }
        Some(self.reduced[&id])
    }

    fn grows(&self, origin: GlobalId, depth: u32) -> bool {
        let find = |id: Option<GlobalId>| self.applications.get(&id?);
        let askers = std::iter::successors(find(self.asker), |it| find(it.asker));
        let mut shallower = askers.filter(|it| it.origin == origin && it.depth < depth);
        depth > DEEPEST_DICTIONARY || (depth > 2 && shallower.nth(GROWTH_STEPS).is_some())
    }

    /// The constant that an expression equals when it is applied to the arguments.
    fn reduce(
        &mut self,
        expr: &'a Expr,
        arguments: &[Option<GlobalId>],
        meanings: &mut Meanings<'a>,
    ) -> Option<GlobalId> {
        let (expr, arguments) = self.enter(expr, arguments, meanings)?;
        match expr {
            Expr::Atom(atom) => {
                let head = self.reduce_atom(atom, meanings)?;
                self.apply(head, arguments)
            }
            Expr::Apply(function, atoms) => {
                let mut all = Vec::new();
                for atom in atoms {
                    all.push(Some(self.reduce_atom(atom, meanings).filter(|it| self.is_dictionary(*it))?));
                }
                all.extend(arguments);
                let head = self.reduce_atom(function, meanings)?;
                self.apply(head, &all)
            }
            _ => None,
        }
    }

    /// Goes past bindings, to the expression that gives the result and the arguments that are left.
    fn enter<'b>(
        &mut self,
        expr: &'a Expr,
        arguments: &'b [Option<GlobalId>],
        meanings: &mut Meanings<'a>,
    ) -> Option<(&'a Expr, &'b [Option<GlobalId>])> {
        match expr {
            Expr::Lambda(params, body) => {
                let (given, rest) = arguments.split_at_checked(params.len())?;
                for (param, argument) in params.iter().zip(given) {
                    meanings.insert(param.var, Meaning::Constant((*argument)?));
                }
                self.enter(body, rest, meanings)
            }
            Expr::Let(binder, value, body) => {
                meanings.insert(binder.var, Meaning::Unreduced(value));
                self.enter(body, arguments, meanings)
            }
            Expr::LetRec(bindings, body) => {
                meanings.extend(bindings.iter().map(|(binder, value)| (binder.var, Meaning::Unreduced(value))));
                self.enter(body, arguments, meanings)
            }
            Expr::Case(scrutinee, binder, alternatives) => {
                let [Alternative { pattern, body }] = &alternatives[..] else { return None };
                let dictionary = self.reduce(scrutinee, &[], meanings).filter(|it| self.is_dictionary(*it))?;
                meanings.insert(binder.var, Meaning::Constant(dictionary));
                let fields = pattern.binders().iter().enumerate();
                meanings.extend(fields.map(|(index, field)| (field.var, Meaning::Field(dictionary, index))));
                self.enter(body, arguments, meanings)
            }
            _ => Some((expr, arguments)),
        }
    }

    fn reduce_atom(&mut self, atom: &Atom, meanings: &mut Meanings<'a>) -> Option<GlobalId> {
        let var = match atom {
            Atom::Global(id) => return self.apply(*id, &[]),
            _ => atom.as_var()?,
        };
        // Taking the meaning out stops a binding that depends on itself.
        let constant = match meanings.remove(&var)? {
            Meaning::Constant(id) => id,
            Meaning::Field(dictionary, index) => self.field(dictionary, index)?,
            Meaning::Unreduced(expr) => self.reduce(expr, &[], meanings)?,
        };
        meanings.insert(var, Meaning::Constant(constant));
        Some(constant)
    }

    fn field(&mut self, dictionary: GlobalId, index: usize) -> Option<GlobalId> {
        let Application { origin, arguments, .. } = self.application(dictionary);
        let mut meanings = Meanings::default();
        match self.enter(&self.source[&origin].body, &arguments, &mut meanings)? {
            (Expr::Construct(_, fields), _) => self.reduce_atom(fields.get(index)?, &mut meanings),
            _ => None,
        }
    }

    fn name(&self, id: GlobalId, depth: u32) -> String {
        let Application { origin, arguments, .. } = self.application(id);
        let shown = arguments.iter().flatten().filter(|_| depth > 0);
        shown.fold(self.source[&origin].name.to_string(), |name, it| name + "@" + &self.name(*it, depth - 1))
    }

    fn define(&mut self, id: GlobalId) -> Definition {
        let Application { origin, arguments, .. } = self.application(id);
        let source = &self.source[&origin];
        self.asker = Some(id);
        let mut copier = Copier {
            constants: self,
            supply: Supply::after(&source.body),
            replacements: FxHashMap::default(),
            dictionaries: FxHashSet::default(),
            overloaded: FxHashMap::default(),
        };
        let mut body = copier.instance(&source.body, &arguments);
        variables::renumber(&mut body, &mut Supply(0));
        let name = if arguments.is_empty() { source.name.clone() } else { self.name(id, 2).into() };
        Definition {
            id,
            name,
            body,
            module: source.module.clone(),
            inline: source.inline,
            dictionary: source.dictionary,
        }
    }
}

/// Copies one definition. A local function may be copied many times, and its binders with it.
struct Copier<'a, 'b> {
    constants: &'b mut Constants<'a>,
    supply: Supply,
    replacements: FxHashMap<Var, Atom>,
    dictionaries: FxHashSet<Var>,
    /// For each overloaded local function in scope, the copies that are wanted of it.
    overloaded: FxHashMap<Var, Vec<(Arguments, Var)>>,
}

impl Copier<'_, '_> {
    fn instance(&mut self, expr: &Expr, arguments: &[Option<GlobalId>]) -> Expr {
        let mut holes = Vec::new();
        let mut atom = |argument: &Option<GlobalId>| match argument {
            Some(id) => Atom::Global(*id),
            None => {
                let hole = Binder { dictionary: true, ..self.supply.binder(Rep::Lazy) };
                self.dictionaries.insert(hole.var);
                Atom::Var(holes.push_mut(hole).var)
            }
        };
        let atoms: Vec<Atom> = arguments.iter().map(&mut atom).collect();
        let body = self.copy(expr, &atoms);
        build::lambda(holes, body)
    }

    fn keep(&mut self, binder: &Binder) -> Binder {
        self.replacements.remove(&binder.var);
        if binder.dictionary {
            self.dictionaries.insert(binder.var);
        }
        binder.clone()
    }

    fn keep_all(&mut self, binders: &[Binder]) -> Vec<Binder> {
        binders.iter().map(|binder| self.keep(binder)).collect()
    }

    fn replaced(&mut self, atom: &Atom) -> Atom {
        match atom {
            Atom::Var(var) => self.replacements.get(var).unwrap_or(atom).clone(),
            Atom::Global(id) => Atom::Global(self.constants.apply(*id, &[]).unwrap_or(*id)),
            Atom::Literal(_) => atom.clone(),
        }
    }

    fn atom(&mut self, atom: &Atom) -> Atom {
        match self.replaced(atom) {
            Atom::Var(var) => Atom::Var(self.local_copy(var, &[]).unwrap_or(var)),
            other => other,
        }
    }

    fn local_copy(&mut self, function: Var, arguments: &[Option<GlobalId>]) -> Option<Var> {
        let copies = self.overloaded.get_mut(&function)?;
        if let Some((_, copy)) = copies.iter().find(|(key, _)| key == arguments) {
            return Some(*copy);
        }
        let allowed = arguments.is_empty() || copies.len() < LOCAL_COPIES;
        allowed.then(|| copies.push_mut((arguments.to_vec(), self.supply.var())).1)
    }

    /// A call whose arguments are already copied.
    fn call(&mut self, function: &Atom, mut atoms: Vec<Atom>) -> Expr {
        let leading = atoms.iter().map_while(|atom| match atom {
            Atom::Global(id) if self.constants.is_dictionary(*id) => Some(Some(*id)),
            Atom::Var(var) if self.dictionaries.contains(var) => Some(None),
            _ => None,
        });
        let mut arguments: Arguments = leading.collect();
        while arguments.pop_if(|last| last.is_none()).is_some() {}
        let copy = match self.replaced(function) {
            Atom::Global(id) => self.constants.apply(id, &arguments).map(Atom::Global),
            Atom::Var(var) => self.local_copy(var, &arguments).map(Atom::Var),
            Atom::Literal(_) => None,
        };
        let Some(copy) = copy else { return build::apply(self.atom(function), atoms) };
        let mut arguments = arguments.iter();
        atoms.retain(|_| !matches!(arguments.next(), Some(Some(_))));
        build::apply(copy, atoms)
    }

    /// A copy of the expression, applied to the dictionaries.
    fn copy(&mut self, expr: &Expr, dictionaries: &[Atom]) -> Expr {
        match expr {
            Expr::Atom(atom) => self.call(atom, dictionaries.to_vec()),
            Expr::Apply(function, atoms) => {
                let atoms = atoms.iter().map(|atom| self.atom(atom)).chain(dictionaries.iter().cloned()).collect();
                self.call(function, atoms)
            }
            Expr::Lambda(params, body) => {
                let given = params.len().min(dictionaries.len());
                self.replacements.extend(params.iter().map(|param| param.var).zip(dictionaries.iter().cloned()));
                let params = self.keep_all(&params[given..]);
                build::lambda(params, self.copy(body, &dictionaries[given..]))
            }
            Expr::Let(binder, value, body) if is_overloaded(value) => {
                self.group(&[(binder, value)], body, dictionaries)
            }
            Expr::Let(binder, value, body) => match self.copy(value, &[]) {
                Expr::Atom(atom) => {
                    self.replacements.insert(binder.var, atom);
                    self.copy(body, dictionaries)
                }
                value => Statement::Let(self.keep(binder), value).before(self.copy(body, dictionaries)),
            },
            Expr::LetRec(bindings, body) => {
                let bindings: Vec<_> = bindings.iter().map(|(binder, value)| (binder, value)).collect();
                self.group(&bindings, body, dictionaries)
            }
            Expr::Join(point, body) => {
                Statement::Join(self.join_point(point, dictionaries)).before(self.copy(body, dictionaries))
            }
            Expr::JoinRec(points, body) => {
                let points = points.iter().map(|point| self.join_point(point, dictionaries)).collect();
                Expr::JoinRec(points, Box::new(self.copy(body, dictionaries)))
            }
            Expr::Case(scrutinee, binder, alternatives) => self.case(scrutinee, binder, alternatives, dictionaries),
            Expr::Construct(..) | Expr::Tuple(_) | Expr::Primitive(..) | Expr::Foreign(..) | Expr::Jump(..) => {
                let mut copy = expr.clone();
                copy.for_each_atom_mut(|atom| *atom = self.atom(atom));
                copy
            }
        }
    }

    fn join_point(&mut self, point: &JoinPoint, dictionaries: &[Atom]) -> JoinPoint {
        JoinPoint {
            label: point.label,
            params: self.keep_all(&point.params),
            body: self.copy(&point.body, dictionaries),
        }
    }

    fn case(&mut self, scrutinee: &Expr, binder: &Binder, alternatives: &[Alternative], dictionaries: &[Atom]) -> Expr {
        let scrutinee = self.copy(scrutinee, &[]);
        if let (&Expr::Atom(Atom::Global(id)), [Alternative { pattern, body }]) = (&scrutinee, alternatives)
            && self.constants.is_dictionary(id)
            && let Some(fields) =
                (0..pattern.binders().len()).map(|it| self.constants.field(id, it)).collect::<Option<Vec<_>>>()
        {
            let binders = pattern.binders().iter().chain([binder]).map(|it| it.var);
            self.replacements.extend(binders.zip(fields.into_iter().chain([id]).map(Atom::Global)));
            return self.copy(body, dictionaries);
        }
        let binder = self.keep(binder);
        let alternative = |Alternative { pattern, body }: &Alternative| {
            let pattern = match pattern {
                Pattern::Constructor(id, fields) => Pattern::Constructor(*id, self.keep_all(fields)),
                _ => pattern.clone(),
            };
            Alternative { pattern, body: self.copy(body, dictionaries) }
        };
        Expr::Case(Box::new(scrutinee), binder, alternatives.iter().map(alternative).collect())
    }

    fn group(&mut self, bindings: &[(&Binder, &Expr)], body: &Expr, dictionaries: &[Atom]) -> Expr {
        let (functions, mut plain): (Vec<_>, Vec<_>) = bindings.iter().copied().partition(|it| is_overloaded(it.1));
        bindings.iter().for_each(|(binder, _)| _ = self.keep(binder));
        self.overloaded.extend(functions.iter().map(|(binder, _)| (binder.var, Vec::new())));
        while self.replace_constant_dictionaries(&mut plain) {}
        let mut copies: Vec<_> =
            plain.iter().map(|(binder, value)| ((*binder).clone(), self.copy(value, &[]))).collect();
        let body = self.copy(body, dictionaries);
        let mut made = vec![0; functions.len()];
        loop {
            let before = copies.len();
            for ((binder, value), made) in functions.iter().zip(&mut made) {
                while let Some((arguments, var)) = self.overloaded[&binder.var].get(*made).cloned() {
                    copies.push((Binder { var, ..(*binder).clone() }, self.instance(value, &arguments)));
                    *made += 1;
                }
            }
            if copies.len() == before {
                return if copies.is_empty() { body } else { Expr::LetRec(copies, Box::new(body)) };
            }
        }
    }

    /// Says whether it found any. Each may make others of the group constant.
    fn replace_constant_dictionaries(&mut self, bindings: &mut Vec<(&Binder, &Expr)>) -> bool {
        let before = bindings.len();
        bindings.retain(|(binder, value)| match binder.dictionary.then(|| self.copy(value, &[])) {
            Some(Expr::Atom(constant @ Atom::Global(_))) => {
                self.replacements.insert(binder.var, constant);
                false
            }
            _ => true,
        });
        bindings.len() < before
    }
}

fn is_overloaded(value: &Expr) -> bool {
    value.params().first().is_some_and(|param| param.dictionary)
}
