-- | Applicative functors that know which of their actions have no effect.
module Control.Applicative.Lift
  ( Lift (..), unLift, mapLift, elimLift, Errors, runErrors, failure, eitherToErrors
  ) where

import Control.Applicative
import Data.Functor.Classes
import Data.Functor.Constant

-- | A value, or an action.
data Lift f a = Pure a | Other (f a)
  deriving (Functor, Foldable, Traversable)

instance Applicative f => Applicative (Lift f) where
  pure = Pure
  Pure f <*> a = f <$> a
  Other f <*> a = Other (elimLift (\value -> ($ value) <$> f) (f <*>) a)

instance Alternative f => Alternative (Lift f) where
  empty = Other empty
  Other a <|> Other b = Other (a <|> b)
  Other _ <|> value = value
  value <|> _ = value

instance Eq1 f => Eq1 (Lift f) where
  liftEq equal = elimLift (\a -> elimLift (equal a) (const False)) (elimLift (const False) . liftEq equal)

instance Ord1 f => Ord1 (Lift f) where
  liftCompare order = elimLift (\a -> elimLift (order a) (const LT)) (elimLift (const GT) . liftCompare order)

instance Read1 f => Read1 (Lift f) where
  liftReadsPrec one many =
    readsData (readsUnaryWith one "Pure" Pure <> readsUnaryWith (liftReadsPrec one many) "Other" Other)

instance Show1 f => Show1 (Lift f) where
  liftShowsPrec one many precedence =
    elimLift (showsUnaryWith one "Pure" precedence) (showsUnaryWith (liftShowsPrec one many) "Other" precedence)

instance (Eq1 f, Eq a) => Eq (Lift f a) where (==) = eq1
instance (Ord1 f, Ord a) => Ord (Lift f a) where compare = compare1
instance (Read1 f, Read a) => Read (Lift f a) where readsPrec = readsPrec1
instance (Show1 f, Show a) => Show (Lift f a) where showsPrec = showsPrec1

-- | The plain action.
unLift :: Applicative f => Lift f a -> f a
unLift = elimLift pure id

-- | Changes the action, if it is one.
mapLift :: (f a -> g a) -> Lift f a -> Lift g a
mapLift f = elimLift Pure (Other . f)

-- | Applies the first function to a value, and the second to an action.
elimLift :: (a -> r) -> (f a -> r) -> Lift f a -> r
elimLift f _ (Pure a) = f a
elimLift _ g (Other action) = g action

-- | Computations that collect all their errors.
type Errors e = Lift (Constant e)

-- | The errors, or the result.
runErrors :: Errors e a -> Either e a
runErrors = elimLift Right (Left . getConstant)

-- | Reports an error.
failure :: e -> Errors e a
failure = Other . Constant

-- | The inverse of 'runErrors'.
eitherToErrors :: Either e a -> Errors e a
eitherToErrors = either failure Pure
