-- | What a program gets when it imports "Data.Vector.Generic": its streams are bundles, and not the optimiser's own.
module Data.Vector.Generic.Public
  (module Data.Vector.Generic, stream, streamR, unstream, unstreamR, unstreamM, new, clone) where

import Data.Vector.Fusion.Bundle (Bundle, MBundle)
import qualified Data.Vector.Fusion.Bundle.Monadic as Monadic
import Data.Vector.Generic hiding (stream, streamR, unstream)
import Data.Vector.Generic.New (New (..))
import qualified Data.Vector.Generic.New as New
import Prelude (Monad, fmap, (-), (.))

-- | The elements from the first, or from the last.
stream, streamR :: Vector v a => v a -> Bundle v a
stream v = Monadic.generate (length v) (unsafeIndex v)
streamR v = Monadic.generate (length v) (\i -> unsafeIndex v (length v - 1 - i))

-- | The vector of the elements, in order or reversed.
unstream, unstreamR :: Vector v a => Bundle v a -> v a
unstream = new . New.unstream
unstreamR = new . New.unstreamR

-- | 'unstream' with effects.
unstreamM :: (Monad m, Vector v a) => MBundle m u a -> m (v a)
unstreamM = fmap fromList . Monadic.toList

-- | Follows a recipe.
new :: Vector v a => New v a -> v a
new (New make) = create make

-- | The recipe for a copy.
clone :: Vector v a => v a -> New v a
clone v = New (thaw v)
