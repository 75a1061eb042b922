{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Those of GHC's primitive operations that can be said in terms of idler's.
module GHC.Prim.Derived
  ( plusWord#, minusWord#, timesWord#, and#, or#, xor#, not#, eqWord#, neWord#, uncheckedShiftL#, uncheckedShiftRL#
  , shiftL#, shiftRL#, narrow8Word#, narrow16Word#, narrow32Word#, quotRemWord#, addWordC#, subWordC#, plusWord2#
  , popCnt8#, clz8#, ctz8#, popCnt16#, clz16#, ctz16#, popCnt32#, clz32#, ctz32#, popCnt64#, clz64#, ctz64#
  , byteSwap64#, byteSwap16#, byteSwap32#
  , quotRemInt#, divModInt#, divInt#, modInt#, mulIntMayOflo#, iShiftL#, iShiftRL#, iShiftRA#
  , eqChar#, neChar#, ltChar#, leChar#, gtChar#, geChar#
  , eqAddr#, neAddr#, ltAddr#, leAddr#, gtAddr#, geAddr#, minusAddr#, remAddr#
  , expDouble#, expm1Double#, logDouble#, log1pDouble#, sinDouble#, cosDouble#, tanDouble#, asinDouble#, acosDouble#
  , atanDouble#, sinhDouble#, coshDouble#, tanhDouble#, asinhDouble#, acoshDouble#, atanhDouble#, powerDouble#
  , expFloat#, expm1Float#, logFloat#, log1pFloat#, sinFloat#, cosFloat#, tanFloat#, asinFloat#, acosFloat#
  , atanFloat#, sinhFloat#, coshFloat#, tanhFloat#, asinhFloat#, acoshFloat#, atanhFloat#, powerFloat#, (**##)
  , double2Word#, float2Word#
  , seq#, spark#, reallyUnsafePtrEquality#
  , sameMutVar#, sameMVar#, sameMutableArray#, sameMutableByteArray#, sizeofMutableByteArray#, copyByteArray#
  , copyArray#, cloneMutableArray#, thawArray#, freezeArray#, cloneArray#, resizeMutableByteArray#
  ) where

import GHC.Prim

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}
-- A case on an unlifted value runs it.
{- HLINT ignore "Redundant case" -}

-- * Words

-- | Wrapping sum.
plusWord# :: Word# -> Word# -> Word#
plusWord# a b = int2Word# (word2Int# a +# word2Int# b)

-- | Wrapping difference.
minusWord# :: Word# -> Word# -> Word#
minusWord# a b = int2Word# (word2Int# a -# word2Int# b)

-- | Wrapping product.
timesWord# :: Word# -> Word# -> Word#
timesWord# a b = int2Word# (word2Int# a *# word2Int# b)

-- | Bitwise conjunction.
and# :: Word# -> Word# -> Word#
and# a b = int2Word# (word2Int# a `andI#` word2Int# b)

-- | Bitwise disjunction.
or# :: Word# -> Word# -> Word#
or# a b = int2Word# (word2Int# a `orI#` word2Int# b)

-- | Bitwise exclusive or.
xor# :: Word# -> Word# -> Word#
xor# a b = int2Word# (word2Int# a `xorI#` word2Int# b)

-- | Flips every bit.
not# :: Word# -> Word#
not# a = int2Word# (notI# (word2Int# a))

-- | Equality.
eqWord# :: Word# -> Word# -> Int#
eqWord# a b = word2Int# a ==# word2Int# b

-- | Inequality.
neWord# :: Word# -> Word# -> Int#
neWord# a b = word2Int# a /=# word2Int# b

-- | Shifts left by 0 to 63 places.
uncheckedShiftL# :: Word# -> Int# -> Word#
uncheckedShiftL# a places = int2Word# (uncheckedIShiftL# (word2Int# a) places)

-- | Shifts right by 0 to 63 places.
uncheckedShiftRL# :: Word# -> Int# -> Word#
uncheckedShiftRL# a places = int2Word# (uncheckedIShiftRL# (word2Int# a) places)

-- | Shifts left by any number of places.
shiftL# :: Word# -> Int# -> Word#
shiftL# a places = int2Word# (iShiftL# (word2Int# a) places)

-- | Shifts right by any number of places.
shiftRL# :: Word# -> Int# -> Word#
shiftRL# a places = int2Word# (iShiftRL# (word2Int# a) places)

-- | The low 8 bits.
narrow8Word# :: Word# -> Word#
narrow8Word# a = and# a 0xff##

-- | The low 16 bits.
narrow16Word# :: Word# -> Word#
narrow16Word# a = and# a 0xffff##

-- | The low 32 bits.
narrow32Word# :: Word# -> Word#
narrow32Word# a = and# a 0xffffffff##

-- | Quotient and remainder.
quotRemWord# :: Word# -> Word# -> (# Word#, Word# #)
quotRemWord# a b = case quotWord# a b of q -> (# q, minusWord# a (timesWord# q b) #)

-- | The wrapped sum, and 1 if it carried.
addWordC# :: Word# -> Word# -> (# Word#, Int# #)
addWordC# a b = case plusWord# a b of total -> (# total, ltWord# total a #)

-- | The wrapped difference, and 1 if it borrowed.
subWordC# :: Word# -> Word# -> (# Word#, Int# #)
subWordC# a b = (# minusWord# a b, ltWord# a b #)

-- | The carry, then the wrapped sum.
plusWord2# :: Word# -> Word# -> (# Word#, Word# #)
plusWord2# a b = case addWordC# a b of (# total, carry #) -> (# int2Word# carry, total #)

-- | How many of the low 8 bits are set.
popCnt8# :: Word# -> Word#
popCnt8# a = popCnt# (narrow8Word# a)

-- | Leading zeros of the low 8 bits.
clz8# :: Word# -> Word#
clz8# a = minusWord# (clz# (narrow8Word# a)) 56##

-- | Trailing zeros of the low 8 bits.
ctz8# :: Word# -> Word#
ctz8# a = ctz# (or# a 0x100##)

-- | How many of the low 16 bits are set.
popCnt16# :: Word# -> Word#
popCnt16# a = popCnt# (narrow16Word# a)

-- | Leading zeros of the low 16 bits.
clz16# :: Word# -> Word#
clz16# a = minusWord# (clz# (narrow16Word# a)) 48##

-- | Trailing zeros of the low 16 bits.
ctz16# :: Word# -> Word#
ctz16# a = ctz# (or# a 0x10000##)

-- | How many of the low 32 bits are set.
popCnt32# :: Word# -> Word#
popCnt32# a = popCnt# (narrow32Word# a)

-- | Leading zeros of the low 32 bits.
clz32# :: Word# -> Word#
clz32# a = minusWord# (clz# (narrow32Word# a)) 32##

-- | Trailing zeros of the low 32 bits.
ctz32# :: Word# -> Word#
ctz32# a = ctz# (or# a 0x100000000##)

-- | How many bits are set.
popCnt64# :: Word# -> Word#
popCnt64# = popCnt#

-- | Leading zeros.
clz64# :: Word# -> Word#
clz64# = clz#

-- | Trailing zeros.
ctz64# :: Word# -> Word#
ctz64# = ctz#

-- | Reverses the bytes.
byteSwap64# :: Word# -> Word#
byteSwap64# = byteSwap#

-- | Reverses the low 2 bytes.
byteSwap16# :: Word# -> Word#
byteSwap16# a = uncheckedShiftRL# (byteSwap# a) 48#

-- | Reverses the low 4 bytes.
byteSwap32# :: Word# -> Word#
byteSwap32# a = uncheckedShiftRL# (byteSwap# a) 32#

-- * Integers

-- | Quotient and remainder, rounding towards zero.
quotRemInt# :: Int# -> Int# -> (# Int#, Int# #)
quotRemInt# a b = case quotInt# a b of q -> (# q, a -# q *# b #)

-- | Quotient and remainder, rounding down. Without branches, it folds well when the divisor is a constant.
divModInt# :: Int# -> Int# -> (# Int#, Int# #)
divModInt# a b = case quotRemInt# a b of
  (# q, r #) -> case roundedUp# r b of mask -> (# q +# mask, r +# andI# mask b #)
{-# INLINE divModInt# #-}

-- | The quotient, rounded down.
divInt# :: Int# -> Int# -> Int#
divInt# a b = case quotRemInt# a b of (# q, r #) -> q +# roundedUp# r b
{-# INLINE divInt# #-}

-- | The remainder, with the divisor's sign.
modInt# :: Int# -> Int# -> Int#
modInt# a b = case remInt# a b of r -> r +# andI# (roundedUp# r b) b
{-# INLINE modInt# #-}

-- | All ones if a remainder is neither zero nor of its divisor's sign, and otherwise zero.
roundedUp# :: Int# -> Int# -> Int#
roundedUp# remainder divisor = case divisor <# 0# of
  0# -> uncheckedIShiftRA# remainder 63#
  _ -> negateInt# (remainder ># 0#)
{-# INLINE roundedUp# #-}

-- | Not zero if the product overflows.
mulIntMayOflo# :: Int# -> Int# -> Int#
mulIntMayOflo# a b = case mulIntC# a b of (# _, overflow #) -> overflow

-- | Shifts left by any number of places.
iShiftL# :: Int# -> Int# -> Int#
iShiftL# a places = andI# (uncheckedIShiftL# a places) (negateInt# (places <# 64#))

-- | Shifts right by any number of places, filling with zeros.
iShiftRL# :: Int# -> Int# -> Int#
iShiftRL# a places = andI# (uncheckedIShiftRL# a places) (negateInt# (places <# 64#))

-- | Shifts right by any number of places, filling with the sign.
iShiftRA# :: Int# -> Int# -> Int#
iShiftRA# a places = case places <# 64# of
  0# -> uncheckedIShiftRA# a 63#
  _ -> uncheckedIShiftRA# a places

-- * Characters

-- | Equality.
eqChar# :: Char# -> Char# -> Int#
eqChar# a b = ord# a ==# ord# b

-- | Inequality.
neChar# :: Char# -> Char# -> Int#
neChar# a b = ord# a /=# ord# b

-- | Less than.
ltChar# :: Char# -> Char# -> Int#
ltChar# a b = ord# a <# ord# b

-- | At most.
leChar# :: Char# -> Char# -> Int#
leChar# a b = ord# a <=# ord# b

-- | Greater than.
gtChar# :: Char# -> Char# -> Int#
gtChar# a b = ord# a ># ord# b

-- | At least.
geChar# :: Char# -> Char# -> Int#
geChar# a b = ord# a >=# ord# b

-- * Addresses

-- | Equality.
eqAddr# :: Addr# -> Addr# -> Int#
eqAddr# a b = addr2Int# a ==# addr2Int# b

-- | Inequality.
neAddr# :: Addr# -> Addr# -> Int#
neAddr# a b = addr2Int# a /=# addr2Int# b

-- | Less than.
ltAddr# :: Addr# -> Addr# -> Int#
ltAddr# a b = addr2Int# a <# addr2Int# b

-- | At most.
leAddr# :: Addr# -> Addr# -> Int#
leAddr# a b = addr2Int# a <=# addr2Int# b

-- | Greater than.
gtAddr# :: Addr# -> Addr# -> Int#
gtAddr# a b = addr2Int# a ># addr2Int# b

-- | At least.
geAddr# :: Addr# -> Addr# -> Int#
geAddr# a b = addr2Int# a >=# addr2Int# b

-- | The distance in bytes.
minusAddr# :: Addr# -> Addr# -> Int#
minusAddr# a b = addr2Int# a -# addr2Int# b

-- | The remainder of an address, for alignment.
remAddr# :: Addr# -> Int# -> Int#
remAddr# a = remInt# (addr2Int# a)

-- * Floating point

foreign import ccall unsafe "exp" expDouble# :: Double# -> Double#
foreign import ccall unsafe "expm1" expm1Double# :: Double# -> Double#
foreign import ccall unsafe "log" logDouble# :: Double# -> Double#
foreign import ccall unsafe "log1p" log1pDouble# :: Double# -> Double#
foreign import ccall unsafe "sin" sinDouble# :: Double# -> Double#
foreign import ccall unsafe "cos" cosDouble# :: Double# -> Double#
foreign import ccall unsafe "tan" tanDouble# :: Double# -> Double#
foreign import ccall unsafe "asin" asinDouble# :: Double# -> Double#
foreign import ccall unsafe "acos" acosDouble# :: Double# -> Double#
foreign import ccall unsafe "atan" atanDouble# :: Double# -> Double#
foreign import ccall unsafe "sinh" sinhDouble# :: Double# -> Double#
foreign import ccall unsafe "cosh" coshDouble# :: Double# -> Double#
foreign import ccall unsafe "tanh" tanhDouble# :: Double# -> Double#
foreign import ccall unsafe "asinh" asinhDouble# :: Double# -> Double#
foreign import ccall unsafe "acosh" acoshDouble# :: Double# -> Double#
foreign import ccall unsafe "atanh" atanhDouble# :: Double# -> Double#
foreign import ccall unsafe "pow" powerDouble# :: Double# -> Double# -> Double#

foreign import ccall unsafe "expf" expFloat# :: Float# -> Float#
foreign import ccall unsafe "expm1f" expm1Float# :: Float# -> Float#
foreign import ccall unsafe "logf" logFloat# :: Float# -> Float#
foreign import ccall unsafe "log1pf" log1pFloat# :: Float# -> Float#
foreign import ccall unsafe "sinf" sinFloat# :: Float# -> Float#
foreign import ccall unsafe "cosf" cosFloat# :: Float# -> Float#
foreign import ccall unsafe "tanf" tanFloat# :: Float# -> Float#
foreign import ccall unsafe "asinf" asinFloat# :: Float# -> Float#
foreign import ccall unsafe "acosf" acosFloat# :: Float# -> Float#
foreign import ccall unsafe "atanf" atanFloat# :: Float# -> Float#
foreign import ccall unsafe "sinhf" sinhFloat# :: Float# -> Float#
foreign import ccall unsafe "coshf" coshFloat# :: Float# -> Float#
foreign import ccall unsafe "tanhf" tanhFloat# :: Float# -> Float#
foreign import ccall unsafe "asinhf" asinhFloat# :: Float# -> Float#
foreign import ccall unsafe "acoshf" acoshFloat# :: Float# -> Float#
foreign import ccall unsafe "atanhf" atanhFloat# :: Float# -> Float#
foreign import ccall unsafe "powf" powerFloat# :: Float# -> Float# -> Float#

-- | Raises to a power.
(**##) :: Double# -> Double# -> Double#
(**##) = powerDouble#

-- | Truncates a number that fits a word.
double2Word# :: Double# -> Word#
double2Word# x = case x <## 9223372036854775808.0## of
  0# -> xor# (int2Word# (double2Int# (x -## 9223372036854775808.0##))) 0x8000000000000000##
  _ -> int2Word# (double2Int# x)

-- | Truncates a number that fits a word.
float2Word# :: Float# -> Word#
float2Word# x = double2Word# (float2Double# x)

-- * Evaluation

-- | Evaluates a value, after the effects that come before.
seq# :: a -> State# s -> (# State# s, a #)
seq# a s = case ordered# of _ -> a `seq` (case ordered# of _ -> (# s, a #))
{-# INLINE seq# #-}

-- | Offers a value to other workers.
spark# :: a -> State# s -> (# State# s, a #)
spark# a s = case par# a of _ -> (# s, a #)
{-# INLINE spark# #-}

-- | Whether two pointers are equal. Equal values may well have different pointers.
reallyUnsafePtrEquality# :: a -> a -> Int#
reallyUnsafePtrEquality# = sameObject#

-- * Mutable objects

-- | Whether the two are one object.
sameMutVar# :: MutVar# s a -> MutVar# s a -> Int#
sameMutVar# a b = sameObject# a b

-- | Whether the two are one object.
sameMVar# :: MVar# s a -> MVar# s a -> Int#
sameMVar# a b = sameObject# a b

-- | Whether the two are one object.
sameMutableArray# :: MutableArray# s a -> MutableArray# s a -> Int#
sameMutableArray# a b = sameObject# a b

-- | Whether the two are one object.
sameMutableByteArray# :: MutableByteArray# s -> MutableByteArray# s -> Int#
sameMutableByteArray# a b = sameObject# a b

-- | The size in bytes of an array that is never shrunk.
sizeofMutableByteArray# :: MutableByteArray# s -> Int#
sizeofMutableByteArray# bytes = sizeofByteArray# (unsafeCoerce# bytes)

-- | Source, offset, target, offset, count.
copyByteArray# :: ByteArray# -> Int# -> MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
copyByteArray# source = copyMutableByteArray# (unsafeCoerce# source)

-- | Source, offset, target, offset, count.
copyArray# :: Array# a -> Int# -> MutableArray# s a -> Int# -> Int# -> State# s -> State# s
copyArray# source = copyMutableArray# (unsafeCoerce# source)

-- | A copy of a slice, given by its offset and length.
cloneMutableArray# :: MutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, MutableArray# s a #)
cloneMutableArray# source offset count s0 = case newArray# count (raise# ()) s0 of
  (# s1, target #) -> case copyMutableArray# source offset target 0# count s1 of s2 -> (# s2, target #)

-- | A mutable copy of a slice.
thawArray# :: Array# a -> Int# -> Int# -> State# s -> (# State# s, MutableArray# s a #)
thawArray# source = cloneMutableArray# (unsafeCoerce# source)

-- | An immutable copy of a slice.
freezeArray# :: MutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, Array# a #)
freezeArray# source offset count s0 = case cloneMutableArray# source offset count s0 of
  (# s1, copy #) -> unsafeFreezeArray# copy s1

-- | A copy of a slice.
cloneArray# :: Array# a -> Int# -> Int# -> Array# a
cloneArray# source offset count = case freezeArray# (unsafeCoerce# source) offset count realWorld# of
  (# _, copy #) -> copy

-- | An array of the given size that starts with the same bytes. The old one must not be used again.
resizeMutableByteArray# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, MutableByteArray# s #)
resizeMutableByteArray# old size s0 = case getSizeofMutableByteArray# old s0 of
  (# s1, oldSize #) -> case size <=# oldSize of
    1# -> case shrinkMutableByteArray# old size s1 of s2 -> (# s2, old #)
    _ -> case newByteArray# size s1 of
      (# s2, new #) -> case copyMutableByteArray# old 0# new 0# oldSize s2 of s3 -> (# s3, new #)
