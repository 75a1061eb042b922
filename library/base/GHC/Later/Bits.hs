{-# LANGUAGE NoImplicitPrelude #-}

-- | What later versions of base add to "Data.Bits". See Note [Later names] in the compiler.
module GHC.Later.Bits ((.^.), (.>>.), (.<<.), (!>>.), (!<<.), oneBits) where

import Data.Bits
import GHC.Base

infixl 6 .^.
infixl 8 .>>., .<<., !>>., !<<.

-- | 'xor'.
(.^.) :: Bits a => a -> a -> a
(.^.) = xor

-- | The shifts. Those with a bang do not check the distance.
(.>>.), (.<<.), (!>>.), (!<<.) :: Bits a => a -> Int -> a
(.>>.) = shiftR
(.<<.) = shiftL
(!>>.) = unsafeShiftR
(!<<.) = unsafeShiftL

-- | Every bit set.
oneBits :: FiniteBits a => a
oneBits = complement zeroBits
