-- | Arrays of lazy elements, indexed from zero. Import this module qualified.
module Data.Vector (Vector, MVector, convert, catMaybes, sequence, sequence_, module Functions) where

import Data.Vector.Generic (convert)
import Data.Vector.Internal
import Data.Vector.Internal.Build as Functions
import Data.Vector.Internal.Traverse as Functions
import Prelude (Maybe, Monad, id)

-- | The elements that are there.
catMaybes :: Vector (Maybe a) -> Vector a
catMaybes = mapMaybe id

-- | Runs the elements, and collects their results.
sequence :: Monad m => Vector (m a) -> m (Vector a)
sequence = mapM id

-- | Runs the elements.
sequence_ :: Monad m => Vector (m a) -> m ()
sequence_ = mapM_ id
