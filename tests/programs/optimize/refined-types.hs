{-# LANGUAGE BangPatterns, GADTs, TypeOperators #-}
-- What a branch shows of a type holds only under the pattern that refines it.
import Data.Type.Equality

data Type a where
  Function :: Type (Int -> Int)
  Number :: Type Int
  Truth :: Type Bool

successor :: Type a -> a
successor Function = \x -> x + 1
successor _ = error "no function"
{-# NOINLINE successor #-}

-- The result is a function in one branch only.
successorOr :: Type a -> Bool -> a -> a
successorOr ty wanted other = if wanted then successor ty else other
{-# NOINLINE successorOr #-}

data Proof a = Proof !(a :~: Int) | None

-- The match on `Refl` binds nothing and cannot fail.
next :: Proof a -> a -> Int
next (Proof Refl) x = x + 1
next None x = x `seq` 0
{-# NOINLINE next #-}

fib :: Int -> Int
fib n = if n < 2 then n else fib (n - 1) + fib (n - 2)

-- `fib x + 1` is the same for every element.
each :: a -> [Type a] -> [Int]
each !x types = map (\ty -> case ty of { Number -> fib x + 1; _ -> 0 }) types
{-# NOINLINE each #-}

main :: IO ()
main = do
  print (successorOr Number False 3, successorOr Function True id 4)
  print (next (Proof Refl) 3, next None True)
  print (each 10 [Number, Number], each True [Truth, Truth])
