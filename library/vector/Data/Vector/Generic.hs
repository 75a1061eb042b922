-- | Vectors of any representation. Import this module qualified.
module Data.Vector.Generic (Vector (..), Mutable, convert, stream, streamR, unstream, module Functions) where

import Data.Vector.Generic.Base
import Data.Vector.Generic.Build as Functions
import Data.Vector.Generic.Instances as Functions
import Data.Vector.Generic.Scan as Functions
import Data.Vector.Generic.Stream
import Data.Vector.Generic.Traverse as Functions
import Data.Vector.Generic.Zip as Functions
import Prelude ()

-- | The same elements in another representation.
convert :: (Vector v a, Vector w a) => v a -> w a
convert v = unstream (stream v)
{-# INLINE convert #-}
