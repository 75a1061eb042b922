-- | Hashes of containers, given those of their elements.
module Data.Hashable.Lifted (Hashable1 (..), Hashable2 (..), hashWithSalt1, hashWithSalt2, defaultLiftHashWithSalt) where

import Data.Hashable.Class
