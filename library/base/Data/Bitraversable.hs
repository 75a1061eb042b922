-- | Traversing containers with two kinds of element.
module Data.Bitraversable
  ( Bitraversable (..), bisequenceA, bisequence, bimapM, bifor, biforM
  , bimapAccumL, bimapAccumR, bimapDefault, bifoldMapDefault
  ) where

import Data.Bifoldable (Bifoldable)
import Data.Bifunctor (Bifunctor (..))
import Data.Functor.Const (Const (..))
import Data.Functor.Identity (Identity (..))

-- | Containers that can be rebuilt from an action for each element.
class (Bifunctor p, Bifoldable p) => Bitraversable p where
  bitraverse :: Applicative f => (a -> f c) -> (b -> f d) -> p a b -> f (p c d)
  bitraverse f g = bisequenceA . bimap f g

instance Bitraversable (,) where bitraverse f g ~(a, b) = (,) <$> f a <*> g b
instance Bitraversable ((,,) x) where bitraverse f g ~(x, a, b) = (,,) x <$> f a <*> g b
instance Bitraversable ((,,,) x y) where bitraverse f g ~(x, y, a, b) = (,,,) x y <$> f a <*> g b
instance Bitraversable ((,,,,) x y z) where bitraverse f g ~(x, y, z, a, b) = (,,,,) x y z <$> f a <*> g b
instance Bitraversable ((,,,,,) w x y z) where bitraverse f g ~(w, x, y, z, a, b) = (,,,,,) w x y z <$> f a <*> g b
instance Bitraversable ((,,,,,,) v w x y z) where bitraverse f g ~(v, w, x, y, z, a, b) = (,,,,,,) v w x y z <$> f a <*> g b
instance Bitraversable Either where bitraverse f g = either (fmap Left . f) (fmap Right . g)
instance Bitraversable Const where bitraverse f _ (Const a) = Const <$> f a

-- | Runs the elements.
bisequence :: (Bitraversable p, Applicative f) => p (f a) (f b) -> f (p a b)
bisequence = bitraverse id id

-- | 'bisequence'.
bisequenceA :: (Bitraversable p, Applicative f) => p (f a) (f b) -> f (p a b)
bisequenceA = bisequence

-- | 'bitraverse'.
bimapM :: (Bitraversable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f (p c d)
bimapM = bitraverse

-- | 'bitraverse', with the container first.
bifor :: (Bitraversable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f (p c d)
bifor p f g = bitraverse f g p

-- | 'bifor'.
biforM :: (Bitraversable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f (p c d)
biforM = bifor

-- | Passes a state from left to right.
newtype Rightwards s a = Rightwards {rightwards :: s -> (s, a)}
  deriving (Functor)

instance Applicative (Rightwards s) where
  pure a = Rightwards (,a)
  left <*> right = Rightwards $ \s -> let (next, f) = rightwards left s in f <$> rightwards right next

-- | Passes a state from right to left.
newtype Leftwards s a = Leftwards {leftwards :: s -> (s, a)}
  deriving (Functor)

instance Applicative (Leftwards s) where
  pure a = Leftwards (,a)
  left <*> right = Leftwards $ \s -> let (next, a) = leftwards right s in ($ a) <$> leftwards left next

-- | Maps with a state that passes from left to right.
bimapAccumL :: Bitraversable p => (s -> a -> (s, c)) -> (s -> b -> (s, d)) -> s -> p a b -> (s, p c d)
bimapAccumL f g s p = rightwards (bitraverse (Rightwards . flip f) (Rightwards . flip g) p) s

-- | Maps with a state that passes from right to left.
bimapAccumR :: Bitraversable p => (s -> a -> (s, c)) -> (s -> b -> (s, d)) -> s -> p a b -> (s, p c d)
bimapAccumR f g s p = leftwards (bitraverse (Leftwards . flip f) (Leftwards . flip g) p) s

-- | 'bimap' by way of 'bitraverse'.
bimapDefault :: Bitraversable p => (a -> b) -> (c -> d) -> p a c -> p b d
bimapDefault f g = runIdentity . bitraverse (Identity . f) (Identity . g)

-- | @bifoldMap@ by way of 'bitraverse'.
bifoldMapDefault :: (Bitraversable p, Monoid m) => (a -> m) -> (b -> m) -> p a b -> m
bifoldMapDefault f g = getConst . bitraverse (Const . f) (Const . g)
