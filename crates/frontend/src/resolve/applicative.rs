//! `ApplicativeDo`: statements that do not use each other's results are joined by `<*>`.

use super::Resolver;
use super::dependency::Site;
use crate::resolved::*;
use idler_syntax::ast;

/// A statement, with what is needed to move it.
struct Step {
    position: usize,
    statement: Statement,
    /// What it binds.
    locals: Vec<Local>,
    /// The positions of the statements whose variables it uses.
    uses: Vec<usize>,
}

impl Step {
    /// A pattern that looks at its value must be matched before the next action runs.
    fn holds_up_next(&self) -> bool {
        match &self.statement {
            Statement::Bind(pattern, _) => {
                !matches!(pattern.kind, PatternKind::Variable(_) | PatternKind::Wildcard | PatternKind::Lazy(_))
            }
            Statement::Let(_) => true,
            Statement::Expr(_) => false,
        }
    }
}

/// How a block ends.
enum End {
    /// `return e` or `pure e`, by its `e`.
    Value(Expr),
    Action(Expr),
}

impl End {
    fn of(last: Expr) -> End {
        let is_return = |function: &Expr| matches!(&function.kind, ExprKind::Variable(Variable::Global(name)) if matches!(&*name.text, "return" | "pure"));
        match &last.kind {
            ExprKind::Apply(function, arguments)
                if is_return(function)
                    && let [Argument::Value(value)] = &arguments[..] =>
            {
                End::Value(value.clone())
            }
            _ => End::Action(last),
        }
    }
}

impl Resolver<'_> {
    pub(super) fn applicative_block(&mut self, sources: &[ast::Statement], last: &ast::Expr, at: At) -> Expr {
        let block = self.dependencies.open();
        let mut steps = Vec::new();
        for source in sources {
            let (position, depth) = (steps.len(), self.values.depth());
            self.dependencies.enter(block, Some(position));
            let statement = self.statement(source);
            let locals = self.attribute_since(depth, Site { block, position });
            steps.push(Step { position, statement, locals, uses: Vec::new() });
        }
        for (user, used) in self.dependencies.close(block) {
            steps[user].uses.push(used);
        }
        let end = End::of(self.expr(last));
        self.arrange(steps, end, at)
    }

    fn arrange(&mut self, mut steps: Vec<Step>, end: End, at: At) -> Expr {
        let ends = segment_ends(&steps);
        let is_mapped = matches!((&steps[..], &end), ([only], End::Value(_)) if !only.holds_up_next());
        if ends.len() > 1 || is_mapped {
            let mut segments: Vec<Vec<Step>> = ends.iter().rev().skip(1).map(|&end| steps.split_off(end)).collect();
            segments.push(steps);
            return self.side_by_side(segments.into_iter().rev().collect(), end, at);
        }
        if steps.is_empty() {
            return match end {
                End::Value(value) => at.apply(self.standard("GHC.Base", "pure", at), [value]),
                End::Action(action) => action,
            };
        }
        let first = steps[0].position;
        let is_free = |step: &&Step| !step.holds_up_next() && step.uses.iter().all(|&used| used < first);
        let later = steps.split_off(steps.iter().take_while(is_free).count().clamp(1, steps.len().max(2) - 1));
        let rest = self.arrange(later, end, at);
        if steps.len() > 1 {
            return self.arrange(steps, End::Action(rest), at);
        }
        self.sequenced(None, steps.into_iter().map(|step| step.statement).collect(), rest, at)
    }

    fn side_by_side(&mut self, segments: Vec<Vec<Step>>, end: End, at: At) -> Expr {
        let (patterns, actions): (Vec<_>, Vec<_>) = segments.into_iter().map(|it| self.operand(it, at)).unzip();
        let (End::Value(body) | End::Action(body)) = &end;
        let mut result = patterns.into_iter().rfold(body.clone(), |body, pattern| at.lambda(vec![pattern], body));
        for (position, action) in actions.into_iter().enumerate() {
            result =
                at.apply(self.standard("GHC.Base", if position == 0 { "fmap" } else { "<*>" }, at), [result, action]);
        }
        match end {
            End::Value(_) => result,
            End::Action(_) => at.apply(self.standard("GHC.Base", "join", at), [result]),
        }
    }

    /// The action of a segment, and the pattern for its result.
    fn operand(&mut self, mut segment: Vec<Step>, at: At) -> (Pattern, Expr) {
        let is_simple = |step: &mut Step| !step.holds_up_next();
        if segment.len() == 1 {
            match segment.pop_if(is_simple).map(|step| step.statement) {
                Some(Statement::Bind(pattern, action)) => return (pattern, action),
                Some(Statement::Expr(action)) => return (at.wildcard(), action),
                _ => {}
            }
        }
        let locals: Vec<Local> = segment.iter().flat_map(|step| step.locals.clone()).collect();
        let results = End::Value(at.tuple(locals.iter().map(|it| at.local(it)).collect()));
        (at.tuple_pattern(locals.iter().map(|it| at.bind(it)).collect()), self.arrange(segment, results, at))
    }
}

/// Where each run of steps ends that uses nothing of the runs before it.
fn segment_ends(steps: &[Step]) -> Vec<usize> {
    let Some(first) = steps.first().map(|step| step.position) else { return Vec::new() };
    let (mut ends, mut earliest_used) = (vec![steps.len()], usize::MAX);
    for (index, step) in steps.iter().enumerate().skip(1).rev() {
        earliest_used = step.uses.iter().copied().filter(|&used| used >= first).fold(earliest_used, usize::min);
        if earliest_used >= step.position
            && !steps[index - 1].holds_up_next()
            && !matches!(step.statement, Statement::Let(_))
        {
            ends.push(index);
        }
    }
    ends.reverse();
    ends
}
