{-# LANGUAGE ConstraintKinds, FlexibleContexts, GeneralizedNewtypeDeriving, LambdaCase #-}
-- args: 12 2000
-- max-allocated-mb: 4.5
-- bench-args: 27 350000
-- An interpreter written against the mtl classes and run in a Reader/Except/State stack.
import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.State.Strict
import qualified Data.Map as Map
import System.Environment (getArgs)

data Op = Add | Sub | Mul | Div | Less

data Expr
  = Lit Int | Var String | Bin Op Expr Expr | If Expr Expr Expr
  | Fun String String Expr | App Expr Expr | Let String Expr Expr
  | Try Expr Expr | Emit Expr | Repeat String Expr Expr

data Value = Number !Int | Closure Env String String Expr

data Fault = Unbound String | Mismatch | DivideByZero deriving (Show)

data Machine = Machine {calls :: !Int, caught :: !Int, checksum :: !Int} deriving (Show)

type Env = Map.Map String Value

type MonadEval m = (MonadReader Env m, MonadError Fault m, MonadState Machine m)

newtype Eval a = Eval (ReaderT Env (ExceptT Fault (State Machine)) a)
  deriving (Functor, Applicative, Monad, MonadReader Env, MonadError Fault, MonadState Machine)

runEval :: Eval a -> (Either Fault a, Machine)
runEval (Eval m) = runState (runExceptT (runReaderT m Map.empty)) (Machine 0 0 0)

arithmetic :: MonadError Fault m => Op -> Int -> Int -> m Int
arithmetic Add a b = pure (a + b)
arithmetic Sub a b = pure (a - b)
arithmetic Mul a b = pure (a * b)
arithmetic Div _ 0 = throwError DivideByZero
arithmetic Div a b = pure (a `div` b)
arithmetic Less a b = pure (fromEnum (a < b))

number :: MonadEval m => Expr -> m Int
number e = eval e >>= \case
  Number n -> pure n
  _ -> throwError Mismatch

eval :: MonadEval m => Expr -> m Value
eval = \case
  Lit n -> pure (Number n)
  Var x -> asks (Map.lookup x) >>= maybe (throwError (Unbound x)) pure
  Bin op a b -> Number <$> join (arithmetic op <$> number a <*> number b)
  If c yes no -> number c >>= \n -> eval (if n /= 0 then yes else no)
  Fun self x body -> asks (\env -> Closure env self x body)
  Let x e body -> eval e >>= \v -> local (Map.insert x v) (eval body)
  App f e -> eval f >>= \case
    closure@(Closure env self x body) -> do
      v <- eval e
      modify' (\m -> m {calls = calls m + 1})
      local (const (Map.insert x v (Map.insert self closure env))) (eval body)
    _ -> throwError Mismatch
  Try e handler -> eval e `catchError` \_ -> modify' (\m -> m {caught = caught m + 1}) >> eval handler
  Emit e -> do
    n <- number e
    modify' (\m -> m {checksum = (checksum m * 31 + n) `mod` 1000000007})
    pure (Number n)
  Repeat i times body -> do
    n <- number times
    forM_ [1 .. n] $ \k -> local (Map.insert i (Number k)) (eval body)
    pure (Number n)

fibonacci, divisions :: Int -> Expr
fibonacci n = App (Fun "fib" "n" (If (Bin Less (Var "n") (Lit 2)) (Var "n") (Bin Add (back 1) (back 2)))) (Lit n)
  where
    back k = App (Var "fib") (Bin Sub (Var "n") (Lit k))
divisions n = Let "rem" remainder (Repeat "i" (Lit n) (Emit (Try quotient (Lit 1))))
  where
    remainder = Fun "rem" "x" (Bin Sub (Var "x") (Bin Mul (Lit 7) (Bin Div (Var "x") (Lit 7))))
    quotient = Bin Div (Var "i") (App (Var "rem") (Var "i"))

main :: IO ()
main = do
  [depth, rounds] <- map read <$> getArgs
  mapM_ (print . runEval . number) [fibonacci depth, divisions rounds, App (Lit depth) (Var "x")]
