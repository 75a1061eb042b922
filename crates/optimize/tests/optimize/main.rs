//! What the optimiser makes of small programs in Core. tests/programs/optimize checks what they then compute.

mod reader;

use idler_core::{Expr, Primitive, Program};
use idler_optimize::{Options, optimize};

const PRELUDE: &str = "
    (data (I# n#)) (data False True) (data [] (: head tail)) (data (Pair a b)) (data (Num plus one))
    (def plus (fn (a b) (case a ((I# a#) (case b ((I# b#) (I# (+# a# b#))))))))
    (def less (fn (a b) (case a ((I# a#) (case b ((I# b#) (case (<# a# b#) (1 True) (_ False))))))))
    (def one (I# 1))
    (def id (fn (x) x))
    (def oneShot (fn (f) f))
    (def foldr (fn (k z) (let go (fn (list) (case list ([] z) ((: x xs) (k x (go xs))))) go)))
    (def build (fn (g) (g (fn (x xs) (: x xs)) [])))
    (def map (fn (f xs) (build (fn (c n) (foldr (fn (x r) (c (f x) r)) n xs)))))
    (def filter (fn (p xs) (build (fn (c n) (foldr (fn (x r) (case (p x) (True (c x r)) (False r))) n xs)))))
    (def range (fn (a b) (build (fn (c n)
        (let go (fn (i) (case (less i b) (True (c i (go (plus i one)))) (False n))) (go a))))))
    (def sum (fn (xs) (foldr (fn (x r) (oneShot (fn (z) (case z (_ (r (plus z x))))))) id xs (I# 0))))
    (def pure (fn (x s#) (# s# x)))
    (def bind (fn (m k) (fn (s#) (case (m s#) ((# s#1 x) (k x s#1))))))";

fn optimized(text: &str) -> Program {
    let program = reader::read(&format!("{PRELUDE} {text}"));
    optimize(program, &Options { lint: true, observer: None }).unwrap_or_else(|problem| panic!("{problem}"))
}

fn count(program: &Program, wanted: impl Fn(&Expr) -> bool) -> usize {
    let mut count = 0;
    program.definitions.values().for_each(|it| it.body.walk(&mut |node| count += usize::from(wanted(node))));
    count
}

/// Asserts how many places allocate, the box of the result among them.
#[track_caller]
fn assert_allocations(text: &str, expected: usize) {
    let program = optimized(text);
    let allocates = |node: &Expr| match node {
        Expr::Let(_, value, _) => !matches!(**value, Expr::Construct(..)),
        Expr::Construct(_, atoms) => atoms.iter().any(|atom| atom.as_var().is_some()),
        Expr::LetRec(..) => true,
        _ => false,
    };
    assert_eq!(count(&program, allocates), expected, "{}", program.dump(&|_| true));
}

#[test]
fn recursion_on_numbers_is_unboxed() {
    let fib = "(def test (fn (n) (case (less n one) (True one)
        (False (plus (test (plus n (I# -1))) (test (plus n (I# -2))))))))";
    assert_allocations(fib, 1);
}

#[test]
fn a_pipeline_of_lists_is_one_loop() {
    assert_allocations("(def test (fn (n) (sum (map (plus n) (filter (less one) (range one n))))))", 1);
}

#[test]
fn nested_generators_fuse() {
    let pairs = "(def test (fn (n) (sum (build (fn (c z)
        (foldr (fn (i r) (foldr (fn (j q) (c (plus i j) q)) r (range one i))) z (range one n)))))))";
    assert_allocations(pairs, 1);
}

#[test]
fn dictionaries_are_specialised_away() {
    let overloaded = "
        (def add (fn (dict) (case dict ((Num p o) p))))
        (def unit (fn (dict) (case dict ((Num p o) o))))
        (instance int (Num plus one))
        (def count (fn (dict n) (case (less n one) (True (unit dict))
            (False (add dict (unit dict) (count dict (plus n (I# -1))))))))
        (def test (fn (n) (let twice (fn (dict x) (add dict x x)) (twice int (count int n)))))";
    assert_allocations(overloaded, 1);
}

#[test]
fn polymorphic_recursion_keeps_its_dictionaries() {
    optimized(
        "(def add (fn (dict) (case dict ((Num p o) p))))
        (instance int (Num plus one))
        (def addPairs (fn (dict a b) (add dict a b)))
        (instance pair (fn (dict) (Num (addPairs dict) one)))
        (def deep (fn (dict n x) (case (less n one) (True (add dict x x)) (False (deep (pair dict) n (Pair x x))))))
        (def test (fn (n) (deep int n n)))",
    );
}

#[test]
fn a_recursive_function_is_specialised_to_its_function_argument() {
    let fold = "
        (def fold (fn (f z xs) (case xs ([] z) ((: x more) (f x (fold f z more))))))
        (def test (fn (xs) (plus (fold plus one xs) (fold (fn (a b) (plus b b)) one xs))))";
    assert_allocations(fold, 1);
}

#[test]
fn an_action_returns_its_result_unboxed() {
    let action = "
        (def steps (fn (n) (case (less n one) (True (pure one))
            (False (bind (steps (plus n (I# -1))) (fn (x) (case (plus x n) ((I# y#) (pure (I# y#))))))))))
        (def test (fn (n) (steps n)))";
    assert_allocations(action, 1);
}

#[test]
fn a_counter_that_is_not_strict_is_unboxed() {
    let find = "
        (def find (fn (n xs) (case xs ([] False) ((: x more) (case (less x n) (True True) (False (find (plus n one) more)))))))
        (def test (fn (xs) (find one xs)))";
    assert_allocations(find, 0);
}

#[test]
fn a_spark_stays_a_thunk() {
    let program = optimized(
        "(def test (fn (n) (case (less n one) (True one) (False
            (let a (test (plus n (I# -1))) (let b (test (plus n (I# -2)))
                (case (par# a) (_ (case b (_ (case (ordered#) (_ (plus a b)))))))))))))",
    );
    let sparks_thunk = |node: &Expr| {
        let Expr::Let(_, value, body) = node else { return false };
        let Expr::Case(first, ..) = &**body else { return false };
        !matches!(**value, Expr::Construct(..))
            && matches!(**first, Expr::Primitive(Primitive::Par | Primitive::LatentPar, _))
    };
    assert_eq!(count(&program, sparks_thunk), 1, "{}", program.dump(&|_| true));
}

#[test]
fn shared_work_is_not_moved_into_a_lambda() {
    let program = optimized("(def test (fn (f n) (let costly (f n) (fn (x) (plus costly x)))))");
    assert_eq!(program.definitions[&reader::global("test")].body.params().len(), 2);
}

#[test]
fn inlining_ends_on_a_function_that_is_applied_to_itself() {
    optimized("(def self (fn (p) (case p ((Pair f g) (f p))))) (def test (self (Pair self self)))");
}

#[test]
fn a_thunk_waits_for_the_branch_that_ends_a_loop() {
    let program = optimized(
        "(def all (fn (x ys) (case ys ([] True) ((: y rest) (case (less x y) (True (all x rest)) (False False))))))
        (def test (fn (xs ys) (case xs ([] []) ((: x more)
            (let later (test more ys) (case (all x ys) (True (: x later)) (False later)))))))",
    );
    let thunk_before_loop = |node: &Expr| matches!(node, Expr::Let(_, _, body) if matches!(**body, Expr::JoinRec(..)));
    assert_eq!(count(&program, thunk_before_loop), 0, "{}", program.dump(&|_| true));
}
