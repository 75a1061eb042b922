{-# LANGUAGE DataKinds, FlexibleContexts, FlexibleInstances, FunctionalDependencies, OverloadedStrings #-}
{-# LANGUAGE TypeFamilyDependencies, UnboxedTuples, GADTs #-}
-- Types that only a superclass, an injective family or a default determines.

class Keyed k v | v -> k where
  key :: v -> k

class Keyed k v => Stored k v where
  touch :: v -> v

instance Keyed Int [a] where key = length
instance Stored Int [a] where touch = reverse

twice :: Stored k v => v -> v
twice = touch . touch

class (There a ~ b, Back b ~ a) => Trip a b where
  type There a
  type Back b
  there :: a -> b
  back :: b -> a

instance Trip Char Int where
  type There Char = Int
  type Back Int = Char
  there = fromEnum
  back = toEnum . succ

roundTrip :: Trip a b => a -> a
roundTrip = back . there

class Box c where
  type Content c
  refill :: Content c -> c -> c

instance Box (Maybe a) where
  type Content (Maybe a) = a
  refill = (<$)

again box@(Just x) = refill x box

type family Flip a = r | r -> a where
  Flip Int = Bool
  Flip Bool = Int

flipped :: Flip a -> Maybe a -> Flip a
flipped = const

data Pair where
  Pair :: Int -> (Char -> Pair)

type Twice f a = f (f a)
type M2 a = Twice Maybe a
type M4 a = M2 (M2 a)
type M8 a = M4 (M4 a)
type M16 a = M8 (M8 a)
type M32 a = M16 (M16 a)

main :: IO ()
main = do
  print (twice [True, False], touch [(), ()], roundTrip 'a', again (Just 'x'), flipped True Nothing)
  print "a string by default"
  print (case (#,#) 'a' (Pair 1 'b') of (# a, Pair _ b #) -> [a, b], Nothing :: M32 (M32 Int))
