{-# LANGUAGE DataKinds, DeriveGeneric, DeriveTraversable, ImplicitParams, MagicHash, PolyKinds, RankNTypes #-}
{-# LANGUAGE RoleAnnotations, ScopedTypeVariables, UnboxedSums, UnboxedTuples #-}
-- What widely used packages ask of the type checker.
import Data.Coerce
import GHC.Exts
import GHC.Generics
import GHC.Stack

type role Small representational
data Small a = Small (SmallArray# a)

class Mapping f where
  mapping :: (a -> b) -> f a -> f b
  recast :: forall a b. Coercible a b => f a -> f b
  recast = mapping (coerce :: a -> b)

instance Mapping [] where mapping = map

search :: forall rep (r :: TYPE rep) a. ((# #) -> r) -> (a -> Int -> r) -> (a -> Bool) -> [a] -> r
search absent present test = go 0
  where
    go :: Int -> [a] -> r
    go _ [] = absent (# #)
    go i (x : rest) | test x = present x i | otherwise = go (i + 1) rest
{-# NOINLINE search #-}

position :: Char -> String -> (# (# #) | (# Char, Int# #) #)
position c = search (\_ -> (# (# #) | #)) (\x (I# i) -> (# | (# x, i #) #)) (> c)

newtype Visit a t = Visit (forall f. Applicative f => (a -> f a) -> f t) deriving (Functor)

instance Applicative (Visit a) where
  pure x = Visit (\_ -> pure x)
  Visit f <*> Visit x = Visit (\k -> f k <*> x k)

data Free f a = Pure a | Free (f (Free f a)) deriving (Generic1)

callers :: (?callStack :: CallStack) => [String]
callers = map fst (getCallStack ?callStack)

outer :: HasCallStack => [String]
outer = callers ++ let ?callStack = emptyCallStack in callers

main = do
  print (recast [1 :: Int, 2] :: [Down Int])
  mapM_ (\text -> case position 'b' text of (# _ | #) -> print (); (# | (# c, i #) #) -> print (c, I# i)) ["abc", "a"]
  print (D# (search (\_ -> 0.0##) (\(D# x) _ -> x) (> 1) [0.5, 1.5]))
  case succ <$> pure 'a' of Visit visit -> print (visit Just)
  case to1 (from1 (Free [Pure 'x'])) of Free [Pure c] -> print c
  print outer
