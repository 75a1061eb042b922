{-# LANGUAGE DerivingVia, GeneralizedNewtypeDeriving, QuantifiedConstraints, RankNTypes, RoleAnnotations #-}
{-# LANGUAGE ScopedTypeVariables, StandaloneDeriving, TypeApplications, UndecidableInstances, FlexibleContexts #-}
import Data.Coerce
import Data.Functor.Identity
import qualified Data.Map as Map
import Data.Monoid
import Data.Ord

newtype Age = Age Int deriving stock (Eq, Ord, Show) deriving (Semigroup, Monoid) via Sum Int

type role Tagged nominal representational
newtype Tagged t a = Tagged a deriving Show

newtype Wrapped f a = Wrapped (f a) deriving newtype (Functor, Applicative)

instance (Applicative f, Num a) => Num (Wrapped f a) where
  a + b = (+) <$> a <*> b
  a * b = (*) <$> a <*> b
  negate = fmap negate
  abs = fmap abs
  signum = fmap signum
  fromInteger = pure . fromInteger

newtype Partial a = Partial (Maybe a) deriving Show deriving Num via Wrapped Maybe a

data Rose f a = Rose a (f (Rose f a))
deriving instance (Show a, forall b. Show b => Show (f b)) => Show (Rose f a)

inside :: (forall a b. Coercible a b => Coercible (f a) (f b)) => f Int -> f Age
inside = coerce

container :: Coercible f g => f x -> g x
container = coerce

(#.) :: Coercible b c => (b -> c) -> (a -> b) -> a -> c
(#.) _ = coerce

main :: IO ()
main = do
  print (mconcat (coerce [1, 2, 3 :: Int]) :: Age, coerce (Map.singleton 'k' (Age 1)) :: Map.Map Char Int)
  print (coerce (Tagged (Age 2) :: Tagged () Age) :: Tagged () Int, Partial (Just 2) * 3 + 1 :: Partial Int)
  print (Rose 'a' [Rose 'b' []], inside (Just 4), container (First (Just 'x')) :: Maybe Char)
  print (coerce (max @(Down Int)) (1 :: Int) (2 :: Int) :: Int, (runIdentity #. traverse (Identity #. succ)) "ab")
