{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Unchecked conversion between types.
module Unsafe.Coerce (unsafeCoerce, unsafeCoerce#) where

import GHC.Prim

-- | Treats a value as one of another type with the same representation.
unsafeCoerce :: a -> b
unsafeCoerce = unsafeCoerce#
{-# INLINE unsafeCoerce #-}
