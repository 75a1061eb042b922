//! Statements: of `do`, of guards and of comprehensions.

use super::Resolver;
use super::dependency::Site;
use crate::resolved::*;
use idler_syntax::{Extension, ast};

impl Resolver<'_> {
    /// What they bind stays in scope.
    pub(super) fn statements(&mut self, sources: &[ast::Statement]) -> Vec<Statement> {
        sources.iter().map(|source| self.statement(source)).collect()
    }

    pub(super) fn statement(&mut self, source: &ast::Statement) -> Statement {
        match &source.kind {
            ast::StatementKind::Bind(pattern, value) => {
                let value = self.expr(value);
                Statement::Bind(self.parameters(std::slice::from_ref(pattern)).remove(0), value)
            }
            ast::StatementKind::Let(declarations) => Statement::Let(self.local_bindings(declarations)),
            ast::StatementKind::Expr(value) => Statement::Expr(self.expr(value)),
            ast::StatementKind::Rec(statements) => {
                let knot = self.recursive_statements(statements, false, At(source.span)).pop();
                knot.unwrap_or(Statement::Let(Vec::new()))
            }
        }
    }

    /// `qualifier` names the module whose operators it uses.
    pub(super) fn do_block(
        &mut self,
        qualifier: Option<&Text>,
        sources: &[ast::Statement],
        recursive: bool,
        at: At,
    ) -> Expr {
        let Some((ast::Statement { kind: ast::StatementKind::Expr(last), .. }, sources)) = sources.split_last() else {
            self.error(at.0, "the last statement of a `do` block must be an expression");
            return at.expr(ExprKind::Hole);
        };
        self.scoped(|this| {
            if this.has(Extension::ApplicativeDo) && qualifier.is_none() && !recursive && !sources.is_empty() {
                return this.applicative_block(sources, last, at);
            }
            let statements =
                if recursive { this.recursive_statements(sources, true, at) } else { this.statements(sources) };
            let last = this.expr(last);
            this.sequenced(qualifier, statements, last, at)
        })
    }

    /// Ties `rec` or `mdo` with `mfix`. An `mdo` is `segmented`: each knot spans as few statements as it can.
    ///
    /// Every variable is first bound to a stand-in, which the real binder shadows when its statement is
    /// reached. So the uses of stand-ins are the forward references.
    fn recursive_statements(&mut self, sources: &[ast::Statement], segmented: bool, at: At) -> Vec<Statement> {
        let block = self.dependencies.open();
        let binders: Vec<_> = sources.iter().map(|source| self.statement_binders(source)).collect();
        self.require_distinct(binders.iter().flatten(), "is bound twice in one recursive block");
        let mut stand_ins = Vec::new();
        for (statement, names) in binders.iter().enumerate() {
            for name in names {
                let site = Site { block, position: stand_ins.len() };
                stand_ins.push((statement, self.bind_value(&name.text, Fixity::default(), Some(site))));
            }
        }
        let mut resolved = Vec::new();
        for (position, source) in sources.iter().enumerate() {
            self.dependencies.enter(block, Some(position));
            resolved.push(Some(self.statement(source)));
        }
        let mut reach = vec![None; sources.len()];
        let mut used = vec![false; stand_ins.len()];
        for (user, stand_in) in self.dependencies.close(block) {
            reach[user] = reach[user].max(Some(stand_ins[stand_in].0));
            used[stand_in] = true;
        }

        let mut result = Vec::new();
        let mut start = 0;
        while start < sources.len() {
            let Some(end) = (if segmented { segment_end(&reach, start) } else { Some(sources.len()) }) else {
                result.extend(resolved[start].take());
                start += 1;
                continue;
            };
            let inside = stand_ins.iter().zip(&used).filter(|((statement, _), _)| (start..end).contains(statement));
            let variables: Vec<_> = inside.map(|((_, stand_in), &used)| (stand_in, used)).collect();
            let body = resolved[start..end].iter_mut().filter_map(Option::take).collect();
            result.push(self.knot(&variables, body, at));
            start = end;
        }
        result
    }

    /// `(a, b) <- mfix (\ ~(a', b') -> do { body; return (a, b) })`, given the stand-ins and whether each is used.
    fn knot(&mut self, stand_ins: &[(&Local, bool)], body: Vec<Statement>, at: At) -> Statement {
        let real = self.current_locals(stand_ins.iter().map(|(stand_in, _)| &stand_in.text));
        let inputs = stand_ins.iter().map(|&(stand_in, used)| if used { at.bind(stand_in) } else { at.wildcard() });
        let input = at.pattern(PatternKind::Lazy(Box::new(at.tuple_pattern(inputs.collect()))));
        let output =
            at.apply(self.standard("GHC.Base", "return", at), [at.tuple(real.iter().map(|it| at.local(it)).collect())]);
        let function = at.lambda(vec![input], self.sequenced(None, body, output, at));
        let result = at.tuple_pattern(real.iter().map(|it| at.bind(it)).collect());
        Statement::Bind(result, at.apply(self.standard("Control.Monad.Fix", "mfix", at), [function]))
    }

    fn current_locals<'t>(&self, texts: impl Iterator<Item = &'t Text>) -> Vec<Local> {
        texts.filter_map(|text| self.values.get(text)).map(|value| value.local.clone()).collect()
    }

    fn statement_binders(&self, source: &ast::Statement) -> Vec<ast::Name> {
        match &source.kind {
            ast::StatementKind::Bind(pattern, _) => self.pattern_binders(pattern),
            ast::StatementKind::Let(declarations) => {
                declarations.iter().flat_map(|it| self.value_binders(it)).collect()
            }
            ast::StatementKind::Expr(_) => Vec::new(),
            ast::StatementKind::Rec(sources) => sources.iter().flat_map(|it| self.statement_binders(it)).collect(),
        }
    }

    /// Parallel branches become one generator over their `zip`.
    pub(super) fn qualifiers(&mut self, branches: &[Vec<ast::Statement>], at: At) -> Vec<Statement> {
        if let [only] = branches {
            return self.statements(only);
        }
        let lists: Vec<_> =
            branches.iter().map(|branch| self.scoped(|this| this.parallel_branch(branch, at))).collect();
        self.require_distinct(lists.iter().flat_map(|(names, _)| names), "is bound in two parallel branches");
        let generators = lists.into_iter().map(|(names, list)| {
            let parts = names.iter().map(|name| at.bind(&self.bind_value(&name.text, Fixity::default(), None)));
            (at.tuple_pattern(parts.collect()), list)
        });
        let generators: Vec<_> = generators.collect();
        let zip = match self.has(Extension::MonadComprehensions) {
            true => self.standard("Control.Monad.Zip", "mzip", at),
            false => at.global("GHC.List", "zip"),
        };
        let zipped = generators.into_iter().reduce(|(left, left_list), (right, right_list)| {
            (at.tuple_pattern(vec![left, right]), at.apply(zip.clone(), [left_list, right_list]))
        });
        zipped.into_iter().map(|(pattern, list)| Statement::Bind(pattern, list)).collect()
    }

    /// What the branch binds, and the list of their tuples.
    fn parallel_branch(&mut self, branch: &[ast::Statement], at: At) -> (Vec<ast::Name>, Expr) {
        let qualifiers = self.statements(branch);
        let mut names: Vec<_> = branch.iter().flat_map(|source| self.statement_binders(source)).collect();
        names.sort_by(|left, right| left.text.cmp(&right.text));
        names.dedup_by(|left, right| left.text == right.text);
        let locals = self.current_locals(names.iter().map(|name| &name.text));
        let element = at.tuple(locals.iter().map(|local| at.local(local)).collect());
        (names, self.comprehension(element, qualifiers, at))
    }
}

/// Where the knot that begins at `start` ends, if one does. `reach` has each statement's furthest forward reference.
fn segment_end(reach: &[Option<usize>], start: usize) -> Option<usize> {
    let mut last = reach[start]?;
    let mut next = start;
    while next <= last {
        last = last.max(reach[next].unwrap_or(0));
        next += 1;
    }
    Some(next)
}
