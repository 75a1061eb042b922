{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Unchecked conversion between types.
module Unsafe.Coerce (unsafeCoerce, unsafeCoerce#) where

import GHC.Prim

-- | Treats a value as one of another type with the same representation.
--
-- It must stay a call: Core has no types, so the optimiser infers the shape of a value from how it is made and used.
unsafeCoerce :: a -> b
unsafeCoerce = unsafeCoerce#
{-# NOINLINE unsafeCoerce #-}
