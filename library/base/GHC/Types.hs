{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The types that the compiler knows by name.
module GHC.Types
  ( Bool (..), Char (..), Int (..), Word (..), Float (..), Double (..), Ordering (..), Integer (..), IO (..)
  , Type, Constraint, Symbol, Nat, Any, Coercible, SPEC (..)
  , isTrue#, unpackCString#
  ) where

import GHC.Prim

-- | Truth values.
data Bool = False | True

-- | A Unicode code point.
data Char = C# Char#

-- | A signed 64-bit integer.
data Int = I# Int#

-- | An unsigned 64-bit integer.
data Word = W# Word#

-- | An IEEE single-precision number.
data Float = F# Float#

-- | An IEEE double-precision number.
data Double = D# Double#

-- | The result of a comparison.
data Ordering = LT | EQ | GT

-- | An unbounded integer. One that fits an 'Int' is always 'IS'. Any other is its sign ('IP' or 'IN') and its
-- magnitude in 64-bit limbs, least significant first, of which the last is not zero.
data Integer = IS Int# | IP ByteArray# | IN ByteArray#

-- | An action that may affect the world.
newtype IO a = IO (State# RealWorld -> (# State# RealWorld, a #))

-- | The kind of types that have values.
data Type

-- | The kind of constraints.
data Constraint

-- | The kind of type-level strings.
data Symbol

-- | The kind of type-level natural numbers.
data Nat

-- | A type to which any other can be unsafely coerced, and back.
data Any

-- | Holds of two types with the same representation. The type checker supplies every instance.
class Coercible a b

-- | An argument that asks for a loop to be specialised on the shapes of its other arguments.
data SPEC = SPEC | SPEC2

-- | The result of a primitive comparison as a 'Bool'.
isTrue# :: Int# -> Bool
isTrue# flag = case flag of
  0# -> False
  _ -> True
{-# INLINE isTrue# #-}

-- | Lazily decodes UTF-8 up to a zero byte.
unpackCString# :: Addr# -> [Char]
unpackCString# address = case ord# (indexCharOffAddr# address 0#) of
  0# -> []
  byte
    | isTrue# (byte <# 0x80#) -> C# (chr# byte) : unpackCString# (plusAddr# address 1#)
    | isTrue# (byte <# 0xe0#) -> continue (andI# byte 0x1f#) 1# 2#
    | isTrue# (byte <# 0xf0#) -> continue (andI# byte 0x0f#) 1# 3#
    | True -> continue (andI# byte 0x07#) 1# 4#
  where
    continue :: Int# -> Int# -> Int# -> [Char]
    continue code offset width = case offset ==# width of
      1# -> C# (chr# code) : unpackCString# (plusAddr# address width)
      _ -> case andI# (ord# (indexCharOffAddr# address offset)) 0x3f# of
        bits -> continue (orI# (uncheckedIShiftL# code 6#) bits) (offset +# 1#) width
{-# NOINLINE unpackCString# #-}
