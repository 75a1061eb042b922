-- | Mutable variables in the lazy 'ST'.
module Data.STRef.Lazy (STRef, newSTRef, readSTRef, writeSTRef, modifySTRef) where

import Control.Monad.ST.Lazy
import Data.STRef (STRef)
import qualified Data.STRef as Strict

-- | A new variable.
newSTRef :: a -> ST s (STRef s a)
newSTRef = strictToLazyST . Strict.newSTRef

-- | The variable's value.
readSTRef :: STRef s a -> ST s a
readSTRef = strictToLazyST . Strict.readSTRef

-- | Replaces the variable's value.
writeSTRef :: STRef s a -> a -> ST s ()
writeSTRef ref = strictToLazyST . Strict.writeSTRef ref

-- | Applies a function to the value, lazily.
modifySTRef :: STRef s a -> (a -> a) -> ST s ()
modifySTRef ref = strictToLazyST . Strict.modifySTRef ref
