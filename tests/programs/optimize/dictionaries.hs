{-# LANGUAGE GADTs #-}
-- Dictionaries that can be specialised away, and those that cannot.
import Data.Typeable (Typeable, cast)

data Nested a = Flat a | Nest (Nested (a, a))

render :: Show a => Nested a -> String
render (Flat a) = show a
render (Nest inner) = '+' : render inner

grow :: Int -> a -> Nested a
grow 0 a = Flat a
grow n a = Nest (grow (n - 1) (a, a))

data Shown = forall a. (Show a, Num a) => Shown a

data Type a where
  IntType :: Type Int
  PairType :: Type (Bool, Double)
  FunctionType :: Type (Int -> Int)
  AnyType :: Type a

-- The argument is strict on every path, but an Int on only one.
bump :: Type a -> a -> a
bump IntType n = n + 1
bump PairType (b, d) = (not b, d)
bump FunctionType f = f `seq` \n -> f n + 1
bump AnyType x = x
{-# NOINLINE bump #-}

weigh :: Typeable a => a -> Int
weigh !x = maybe 0 (+ 1) (cast x)
{-# NOINLINE weigh #-}

main :: IO ()
main = do
  print (length (render (grow 9 'x')))
  putStrLn (unwords [show (a + 1) | Shown a <- [Shown (1 :: Int), Shown (2.5 :: Double)]])
  let power x n = if n == (0 :: Int) then 1 else x * power x (n - 1)
  print (power (2 :: Int) 10, power (0.5 :: Double) 3, power (3 :: Integer) 50)
  print (bump IntType 1, bump PairType (True, 2), bump FunctionType (* 2) 5, bump AnyType "text")
  print (weigh (1 :: Int), weigh "text", weigh (2.5 :: Double))
