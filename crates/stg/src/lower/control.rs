//! Expressions: cases, join points, primitives, and where results go.

use super::*;
use idler_core::{Alternative, Expr, Pattern, Primitive};

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Return,
    /// There is none, so a function may be left by a tail call, whatever was to follow.
    Nowhere,
    Jump(Label, &'a core::Rep),
}

/// The last step of an expression without branches.
pub(super) enum Step {
    /// Still to be evaluated, if it is a single pointer.
    Value(Value),
    Call(Call),
    Diverges,
}

/// What follows, if the binding is made a latent spark at once.
fn after_latent_spark<'e>(binder: &core::Binder, value: &Expr, body: &'e Expr) -> Option<&'e Expr> {
    let Expr::Case(scrutinee, result, alternatives) = body else { return None };
    let (Expr::Primitive(Primitive::LatentPar, atoms), [only]) = (&**scrutinee, &alternatives[..]) else { return None };
    let is_thunk = !matches!(value, Expr::Atom(_) | Expr::Lambda(..) | Expr::Construct(..));
    (is_thunk && atoms[0].as_var() == Some(binder.var) && !only.body.free_vars().contains(&result.var))
        .then_some(&only.body)
}

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: &Expr, target: Target) -> End {
        match expr {
            Expr::Let(binder, value, body) if let Some(rest) = after_latent_spark(binder, value, body) => {
                self.bind_latent(binder, value);
                self.expr(rest, target)
            }
            Expr::Let(binder, value, body) => {
                self.bind_lazily(&[(binder, value)]);
                self.expr(body, target)
            }
            Expr::LetRec(bindings, body) => {
                self.bind_lazily(&bindings.iter().map(|(binder, value)| (binder, value)).collect::<Vec<_>>());
                self.expr(body, target)
            }
            Expr::Join(point, body) => self.join(std::slice::from_ref(point), false, body, target),
            Expr::JoinRec(points, body) => self.join(points, true, body, target),
            Expr::Jump(label, arguments) => {
                let (label, reps) = self.scope.labels[label].clone();
                let arguments = self.values(arguments);
                End::Jump(label, self.pass_all(&arguments, &reps))
            }
            Expr::Case(scrutinee, _, alternatives) if alternatives.is_empty() && self.current.function.is_some() => {
                self.expr(scrutinee, Target::Nowhere)
            }
            Expr::Case(scrutinee, binder, alternatives) => self.case(scrutinee, binder, alternatives, target),
            _ => {
                let step = self.step(expr);
                self.deliver(step, target)
            }
        }
    }

    fn deliver(&mut self, step: Step, target: Target) -> End {
        match (step, target) {
            (Step::Diverges, _) => End::Unreachable,
            (Step::Call(call), Target::Return | Target::Nowhere) => self.tail_call(call),
            (Step::Value(Value::Atom(atom)), Target::Return | Target::Nowhere) if !self.is_value(atom) => {
                End::Enter(atom)
            }
            (Step::Value(_), Target::Nowhere) => End::Unreachable,
            (Step::Value(value), Target::Return) => {
                let mut atoms = Vec::new();
                value.flatten_into(&mut atoms);
                End::Return(atoms.into_iter().map(|atom| self.escape(self.latest(atom))).collect())
            }
            (step, Target::Jump(label, rep)) => match self.finish(step, rep) {
                Some(value) => End::Jump(label, self.pass_all(&[value], std::slice::from_ref(rep))),
                None => End::Unreachable,
            },
        }
    }

    /// Takes the step, and gives its value if it has one.
    fn finish(&mut self, step: Step, rep: &core::Rep) -> Option<Value> {
        match step {
            Step::Diverges => None,
            Step::Value(Value::Atom(atom)) => Some(Value::Atom(self.evaluate(atom))),
            Step::Value(value) => Some(value),
            Step::Call(call) if rep.is_pointer() => {
                Some(Value::Atom(self.emit_one(Rep::Pointer, true, Action::Call(call))))
            }
            Step::Call(call) => {
                let mut results = Vec::new();
                let value = self.fresh_value(rep, &mut results);
                // A callee returns the parts of a tuple as they are, and even a value may be untagged.
                for result in &results {
                    self.is_value[result.index()] = self.reps[result.index()] != Rep::Pointer;
                }
                self.emit(results, Action::Call(call));
                Some(value)
            }
        }
    }

    fn step(&mut self, expr: &Expr) -> Step {
        match expr {
            Expr::Atom(atom) => Step::Value(self.value(atom)),
            Expr::Tuple(atoms) => Step::Value(Value::Tuple(self.values(atoms))),
            Expr::Lambda(..) => Step::Value(Value::Atom(self.anonymous_function(expr))),
            Expr::Construct(constructor, fields) => Step::Value(Value::Atom(self.construct(*constructor, fields))),
            Expr::Apply(function, arguments) => {
                let (function, arguments) = (self.pointer(function), self.values(arguments));
                Step::Call(self.call(function, &arguments))
            }
            Expr::Primitive(primitive, arguments) => self.primitive(*primitive, arguments),
            Expr::Foreign(call, arguments) => {
                let reps: Vec<_> = call.params.iter().map(|param| param.rep()).collect();
                let (arguments, result) = (self.values(arguments), call.result.map(|it| it.rep()));
                let result = match result {
                    _ if call.effectful => core::Rep::Tuple([core::Rep::State].into_iter().chain(result).collect()),
                    Some(rep) => rep,
                    None => core::Rep::Tuple([].into()),
                };
                let arguments = self.pass_all(&arguments, &reps);
                Step::Value(self.operate(Operation::Foreign(call.clone()), arguments, &result))
            }
            _ => unreachable!("an expression with structure is not a step"),
        }
    }

    fn operate(&mut self, operation: Operation, arguments: Vec<Atom>, result: &core::Rep) -> Value {
        let mut results = Vec::new();
        let value = self.fresh_value(result, &mut results);
        self.emit(results, Action::Operate(operation, arguments));
        value
    }

    fn primitive(&mut self, primitive: Primitive, arguments: &[core::Atom]) -> Step {
        let info = primitive.info();
        let arguments = self.values(arguments);
        let mut arguments = self.pass_all(&arguments, &info.params);
        match primitive {
            Primitive::RealWorld => return Step::Value(Value::State),
            Primitive::Ordered => return Step::Value(Value::Atom(Atom::Word(1))),
            Primitive::IsTaken => {
                arguments.extend(self.scope.latent.get(&arguments[0]).into_iter().flatten());
                return Step::Value(self.operate(Operation::IsTaken, arguments, &info.result));
            }
            Primitive::LatentPar => return Step::Value(Value::Atom(Atom::Word(1))),
            Primitive::Par if self.is_value(arguments[0]) => return Step::Value(Value::Atom(Atom::Word(1))),
            Primitive::DataToTag => arguments[0] = self.evaluate(arguments[0]),
            Primitive::ModifyMutVar => return Step::Call(Call { callee: Callee::Direct(self.modify()), arguments }),
            Primitive::SwapMutVarIf => {
                return Step::Value(self.operate(Operation::CompareAndSwap, arguments, &info.result));
            }
            Primitive::Catch => {
                let mask = Action::Operate(Operation::Primitive(Primitive::GetMask), Vec::new());
                arguments.push(self.emit_one(Rep::Word, true, mask));
                return Step::Call(Call { callee: Callee::Direct(self.catch()), arguments });
            }
            _ => {}
        }
        if info.purity.never_returns() {
            self.emit(Vec::new(), Action::Operate(Operation::Primitive(primitive), arguments));
            return Step::Diverges;
        }
        Step::Value(self.operate(Operation::Primitive(primitive), arguments, &info.result))
    }

    fn join(&mut self, points: &[core::JoinPoint], recursive: bool, body: &Expr, target: Target) -> End {
        for point in points {
            let label = self.fresh_label();
            self.scope.labels.insert(point.label, (label, point.params.iter().map(|it| it.rep.clone()).collect()));
        }
        let lower_point = |point: &core::JoinPoint| JoinPoint {
            label: self.scope.labels[&point.label].0,
            params: self.bind_fresh(&point.params),
            body: self.block(|this| this.expr(&point.body, target)),
            entry: Safepoint::default(),
        };
        let points = points.iter().map(lower_point).collect();
        End::Join { points, recursive, body: Box::new(self.block(|this| this.expr(body, target))) }
    }

    /// Evaluates an expression of any form, and goes on with its value.
    pub(super) fn then(&mut self, expr: &Expr, rep: &core::Rep, rest: impl FnOnce(&mut Self, Value) -> End) -> End {
        if let Expr::Let(..) | Expr::LetRec(..) | Expr::Join(..) | Expr::JoinRec(..) | Expr::Case(..) = expr {
            let (label, mut params) = (self.fresh_label(), Vec::new());
            let body = self.block(|this| this.expr(expr, Target::Jump(label, rep)));
            let value = self.fresh_value(rep, &mut params);
            return End::join(label, params, self.block(|it| rest(it, value)), body);
        }
        let step = self.step(expr);
        self.finish(step, rep).map_or(End::Unreachable, |value| rest(self, value))
    }

    fn case(&mut self, scrutinee: &Expr, binder: &core::Binder, alternatives: &[Alternative], target: Target) -> End {
        self.note_origin(binder, None);
        let rep = if binder.rep.is_pointer() { &core::Rep::Value } else { &binder.rep };
        self.then(scrutinee, rep, |this, value| {
            this.scope.values.insert(binder.var, value.clone());
            match (alternatives, &value) {
                ([only], _) => this.alternative(only, &value, target),
                ([_, ..], Value::Atom(on)) => this.switch(*on, alternatives, target),
                _ => End::Unreachable,
            }
        })
    }

    fn switch(&mut self, on: Atom, alternatives: &[Alternative], target: Target) -> End {
        let (mut test, mut cases, mut default) = (Test::Word, Vec::new(), None);
        for alternative in alternatives {
            let block = self.block(|this| this.alternative(alternative, &Value::Atom(on), target));
            match &alternative.pattern {
                Pattern::Word(word) => cases.push((*word, block)),
                Pattern::Constructor(id, _) => {
                    let index = self.source.constructors[id].tag;
                    let nullary_first = test == Test::Constructor { nullary_first: true }
                        || index == 0 && self.constructor(*id).order.is_empty();
                    test = Test::Constructor { nullary_first };
                    cases.push((index.into(), block));
                }
                Pattern::Default | Pattern::Tuple(_) => default = Some(Box::new(block)),
            }
        }
        End::Switch { test, on, cases, default }
    }

    fn alternative(&mut self, alternative: &Alternative, value: &Value, target: Target) -> End {
        match (&alternative.pattern, value) {
            (Pattern::Tuple(binders), Value::Tuple(parts)) if binders.len() == parts.len() => {
                for (binder, part) in binders.iter().zip(parts) {
                    let part = match part {
                        Value::Atom(atom) if binder.rep == core::Rep::Value => Value::Atom(self.evaluate(*atom)),
                        _ => part.clone(),
                    };
                    self.scope.values.insert(binder.var, part);
                }
            }
            (Pattern::Constructor(id, binders), Value::Atom(object)) => {
                let (layout, source) = (self.constructor(*id), self.source);
                let mut fields = Vec::new();
                for (binder, rep) in binders.iter().zip(&source.constructors[id].fields) {
                    let field = self.fresh_value(rep, &mut fields);
                    self.scope.values.insert(binder.var, field);
                }
                for (index, &declared) in layout.order.iter().enumerate() {
                    self.emit(vec![fields[declared]], Action::Field { object: *object, shape: layout.shape, index });
                }
            }
            (Pattern::Default | Pattern::Word(_), _) => {}
            _ => return End::Unreachable,
        }
        self.expr(&alternative.body, target)
    }
}
