-- | Hashes of any type with a generic representation.
module Data.Hashable.Generic (genericHashWithSalt, genericLiftHashWithSalt, GHashable (..), HashArgs (..), One, Zero) where

import Data.Hashable.Class
