-- | Arrows: computations with an input and an output.
module Control.Arrow
  ( Arrow (..), Kleisli (..), returnA, (^>>), (>>^), (>>>), (<<<), (<<^), (^<<)
  , ArrowZero (..), ArrowPlus (..), ArrowChoice (..), ArrowApply (..), ArrowMonad (..), leftApp, ArrowLoop (..)
  ) where

import Control.Category
import Control.Monad (MonadPlus (..), (<=<))
import Control.Monad.Fix (MonadFix (..))
import GHC.Base (Alternative (..))
import Prelude hiding (id, (.))

infixr 5 <+>
infixr 3 ***, &&&
infixr 2 +++, |||
infixr 1 ^>>, >>^, ^<<, <<^

-- These are the definitions of what hlint suggests.
{- HLINT ignore "Use first" -}
{- HLINT ignore "Use second" -}

-- | Define 'arr', and 'first' or '***'.
class Category a => Arrow a where
  arr :: (b -> c) -> a b c
  first :: a b c -> a (b, d) (c, d)
  first f = f *** id
  second :: a b c -> a (d, b) (d, c)
  second f = id *** f
  (***) :: a b c -> a b' c' -> a (b, b') (c, c')
  f *** g = first f >>> arr swapLazily >>> first g >>> arr swapLazily
  (&&&) :: a b c -> a b c' -> a b (c, c')
  f &&& g = arr (\b -> (b, b)) >>> f *** g

swapLazily :: (a, b) -> (b, a)
swapLazily ~(a, b) = (b, a)

-- | Arrows that can fail.
class Arrow a => ArrowZero a where
  zeroArrow :: a b c

-- | Arrows with alternatives.
class ArrowZero a => ArrowPlus a where
  (<+>) :: a b c -> a b c -> a b c

-- | Arrows that branch on their input. Define 'left' or '+++'.
class Arrow a => ArrowChoice a where
  left :: a b c -> a (Either b d) (Either c d)
  left f = f +++ id
  right :: a b c -> a (Either d b) (Either d c)
  right f = id +++ f
  (+++) :: a b c -> a b' c' -> a (Either b b') (Either c c')
  f +++ g = left f >>> arr (either Right Left) >>> left g >>> arr (either Right Left)
  (|||) :: a b d -> a c d -> a (Either b c) d
  f ||| g = f +++ g >>> arr (either id id)

-- | Arrows that can run an arrow from their input.
class Arrow a => ArrowApply a where
  app :: a (a b c, b) c

-- | Arrows that can feed part of their output back.
class Arrow a => ArrowLoop a where
  loop :: a (b, d) (c, d) -> a b c

instance Arrow (->) where
  arr f = f
  (f *** g) ~(a, b) = (f a, g b)

instance ArrowChoice (->) where
  f +++ g = either (Left . f) (Right . g)
  (|||) = either

instance ArrowApply (->) where
  app (f, a) = f a

instance ArrowLoop (->) where
  loop f b = let (c, fedBack) = f (b, fedBack) in c

-- | A function with effects, as an arrow.
newtype Kleisli m a b = Kleisli {runKleisli :: a -> m b}
  deriving (Functor)

instance Applicative m => Applicative (Kleisli m a) where
  pure = Kleisli . const . pure
  Kleisli f <*> Kleisli g = Kleisli (\a -> f a <*> g a)

instance Alternative m => Alternative (Kleisli m a) where
  empty = Kleisli (const empty)
  Kleisli f <|> Kleisli g = Kleisli (\a -> f a <|> g a)

instance Monad m => Monad (Kleisli m a) where
  Kleisli f >>= next = Kleisli (\a -> f a >>= \b -> runKleisli (next b) a)

instance MonadPlus m => MonadPlus (Kleisli m a)

instance Monad m => Category (Kleisli m) where
  id = Kleisli return
  Kleisli f . Kleisli g = Kleisli (f <=< g)

instance Monad m => Arrow (Kleisli m) where
  arr f = Kleisli (return . f)
  first (Kleisli f) = Kleisli (\ ~(b, d) -> (,d) <$> f b)
  second (Kleisli f) = Kleisli (\ ~(d, b) -> (d,) <$> f b)

instance MonadPlus m => ArrowZero (Kleisli m) where
  zeroArrow = Kleisli (const mzero)

instance MonadPlus m => ArrowPlus (Kleisli m) where
  Kleisli f <+> Kleisli g = Kleisli (\a -> f a `mplus` g a)

instance Monad m => ArrowChoice (Kleisli m) where
  f +++ g = fmap Left f ||| fmap Right g
  Kleisli f ||| Kleisli g = Kleisli (either f g)

instance Monad m => ArrowApply (Kleisli m) where
  app = Kleisli (uncurry runKleisli)

instance MonadFix m => ArrowLoop (Kleisli m) where
  loop (Kleisli f) = Kleisli (\b -> fst <$> mfix (\output -> f (b, snd output)))

-- | An arrow without input, as a monad.
newtype ArrowMonad a b = ArrowMonad (a () b)

instance Arrow a => Functor (ArrowMonad a) where
  fmap f (ArrowMonad m) = ArrowMonad (m >>^ f)

instance Arrow a => Applicative (ArrowMonad a) where
  pure = ArrowMonad . arr . const
  ArrowMonad f <*> ArrowMonad a = ArrowMonad (f &&& a >>^ app)

instance ArrowApply a => Monad (ArrowMonad a) where
  ArrowMonad m >>= f = ArrowMonad (m >>> (\b -> case f b of ArrowMonad next -> (next, ())) ^>> app)

instance ArrowPlus a => Alternative (ArrowMonad a) where
  empty = ArrowMonad zeroArrow
  ArrowMonad a <|> ArrowMonad b = ArrowMonad (a <+> b)

instance (ArrowApply a, ArrowPlus a) => MonadPlus (ArrowMonad a)

-- | The arrow that gives its input.
returnA :: Arrow a => a b b
returnA = id

-- | A function, then an arrow.
(^>>) :: Arrow a => (b -> c) -> a c d -> a b d
f ^>> a = arr f >>> a

-- | An arrow, then a function.
(>>^) :: Arrow a => a b c -> (c -> d) -> a b d
a >>^ f = a >>> arr f

-- | '^>>', flipped.
(<<^) :: Arrow a => a c d -> (b -> c) -> a b d
a <<^ f = f ^>> a

-- | '>>^', flipped.
(^<<) :: Arrow a => (c -> d) -> a b c -> a b d
f ^<< a = a >>^ f

-- | 'left' by way of 'app'.
leftApp :: ArrowApply a => a b c -> a (Either b d) (Either c d)
leftApp f = (\input -> (either (\b -> const b ^>> f >>^ Left) (arr . const . Right) input, ())) ^>> app
