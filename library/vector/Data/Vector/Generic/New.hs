-- | Recipes for mutable vectors.
module Data.Vector.Generic.New
  ( New (..), create, run, runPrim, apply, modify, modifyWithBundle, unstream, unstreamR, transform, transformR
  , slice, init, tail, take, drop, unsafeSlice, unsafeInit, unsafeTail
  ) where

import Control.Monad.Primitive (PrimMonad, PrimState, stToPrim)
import Control.Monad.ST (ST)
import Data.Vector.Fusion.Bundle (Bundle)
import Data.Vector.Fusion.Bundle.Size (Size)
import Data.Vector.Fusion.Stream.Monadic (Stream)
import Data.Vector.Generic.Base (Mutable, Vector)
import qualified Data.Vector.Generic.Mutable.Public as M
import Prelude hiding (drop, init, tail, take)

-- | An action that makes a vector which nothing else refers to.
newtype New v a = New (forall s. ST s (Mutable v s a))

create :: (forall s. ST s (Mutable v s a)) -> New v a
create = New

run :: New v a -> ST s (Mutable v s a)
run (New make) = make

runPrim :: PrimMonad m => New v a -> m (Mutable v (PrimState m) a)
runPrim recipe = stToPrim (run recipe)

apply :: (forall s. Mutable v s a -> Mutable v s a) -> New v a -> New v a
apply change (New make) = New (change <$> make)

modify :: (forall s. Mutable v s a -> ST s ()) -> New v a -> New v a
modify change (New make) = New (make >>= \v -> v <$ change v)

modifyWithBundle :: (forall s. Mutable v s a -> Bundle u b -> ST s ()) -> New v a -> Bundle u b -> New v a
modifyWithBundle change recipe bundle = modify (`change` bundle) recipe

unstream, unstreamR :: Vector v a => Bundle v a -> New v a
unstream bundle = New (M.unstream bundle)
unstreamR bundle = New (M.unstreamR bundle)

transform, transformR ::
  Vector v a => (forall m. Monad m => Stream m a -> Stream m a) -> (Size -> Size) -> New v a -> New v a
transform change _ (New make) = New (make >>= M.transform change)
transformR change _ (New make) = New (make >>= M.transformR change)

slice, unsafeSlice :: Vector v a => Int -> Int -> New v a -> New v a
slice start count = apply (M.slice start count)
unsafeSlice start count = apply (M.unsafeSlice start count)

init, tail, unsafeInit, unsafeTail :: Vector v a => New v a -> New v a
init = apply M.init
tail = apply M.tail
unsafeInit = apply M.unsafeInit
unsafeTail = apply M.unsafeTail

take, drop :: Vector v a => Int -> New v a -> New v a
take count = apply (M.take count)
drop count = apply (M.drop count)
