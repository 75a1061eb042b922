-- | Hashes for tables. They are not for security, and equal those of hashable 1.3.5.
module Data.Hashable
  ( Hashable (..), hashUsing, hashPtr, hashPtrWithSalt, hashByteArray, hashByteArrayWithSalt
  , Hashed, hashed, unhashed, mapHashed, traverseHashed
  ) where

import Data.Hashable.Class
