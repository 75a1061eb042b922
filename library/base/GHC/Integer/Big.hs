{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Arithmetic on integers of any size, done by the host. "GHC.Integer" comes here when a word is not enough.
--
-- Note [Passing limbs]
--
-- The host takes an integer as its limbs and their count, which is negative for a negative number. It writes a
-- result into an array that the caller has made large enough, and returns the signed count of that.
module GHC.Integer.Big
  ( limbsOf, bigFromWord#, bigCompare#, bigNegate, bigAdd, bigSubtract, bigMultiply
  , bigQuot, bigRem, bigQuotRem#, bigGcd, bigAnd, bigOr, bigXor, bigShiftL, bigShiftR, bigPopCount#, bigDecimal
  , hostText
  ) where

import GHC.Base

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}

type Output = MutableByteArray# RealWorld

type Binary = Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int

foreign import ccall unsafe "idler_integer_add"
  hostAdd :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_multiply"
  hostMultiply :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_quotient"
  hostQuotient :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_remainder"
  hostRemainder :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_gcd"
  hostGcd :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_and"
  hostAnd :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_or"
  hostOr :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_xor"
  hostXor :: Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_divide"
  hostDivide :: Output -> Output -> ByteArray# -> Int# -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_shift_left"
  hostShiftLeft :: Output -> ByteArray# -> Int# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_shift_right"
  hostShiftRight :: Output -> ByteArray# -> Int# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_decimal"
  hostDecimal :: Output -> ByteArray# -> Int# -> IO Int
foreign import ccall unsafe "idler_integer_compare"
  hostCompare :: ByteArray# -> Int# -> ByteArray# -> Int# -> Int#

-- | The limbs and their signed count. See Note [Passing limbs].
limbsOf :: Integer -> (# ByteArray#, Int# #)
limbsOf (IP limbs) = (# limbs, limbCount limbs #)
limbsOf (IN limbs) = (# limbs, negateInt# (limbCount limbs) #)
limbsOf (IS n) = case oneLimb (int2Word# (magnitude n)) of limb -> (# limb, (n ># 0#) -# (n <# 0#) #)
{-# NOINLINE limbsOf #-}

limbCount :: ByteArray# -> Int#
limbCount limbs = uncheckedIShiftRL# (sizeofByteArray# limbs) 3#

magnitude :: Int# -> Int#
magnitude n = case uncheckedIShiftRA# n 63# of sign -> xorI# n sign -# sign

larger :: Int# -> Int# -> Int#
larger a b = if isTrue# (a ># b) then a else b

oneLimb :: Word# -> ByteArray#
oneLimb limb = case newByteArray# 8# realWorld# of
  (# s0, array #) -> case writeWordArray# array 0# limb s0 of
    s1 -> case unsafeFreezeByteArray# array s1 of (# _, frozen #) -> frozen
{-# INLINE oneLimb #-}

newLimbs :: Int# -> State# RealWorld -> (# State# RealWorld, Output #)
newLimbs count = newByteArray# (count *# 8#)
{-# INLINE newLimbs #-}

-- | The integer that the host has written, given its signed count of limbs.
finish :: Output -> Int# -> State# RealWorld -> Integer
finish _ 0# _ = IS 0#
finish output count s0 = case readIntArray# output 0# s0 of
  (# s1, low #)
    | isTrue# (count ==# 1#) && isTrue# (low ># 0#) -> IS low
    | isTrue# (negateInt# count ==# 1#) && isTrue# (negateInt# low <# 0#) -> IS (negateInt# low)
    | otherwise -> case shrinkMutableByteArray# output (magnitude count *# 8#) s1 of
        s2 -> case unsafeFreezeByteArray# output s2 of
          (# _, limbs #) -> if isTrue# (count ># 0#) then IP limbs else IN limbs
{-# NOINLINE finish #-}

-- | Lets the host write an integer of at most that many limbs.
create :: Int# -> (Output -> IO Int) -> Integer
create capacity fill = case newLimbs capacity realWorld# of
  (# s0, output #) -> case unIO (fill output) s0 of (# s1, I# count #) -> finish output count s1
{-# INLINE create #-}

-- | Applies an operation of the host, given how many limbs it may write for operands of each length.
binary :: Binary -> (Int# -> Int# -> Int#) -> Integer -> Integer -> Integer
binary operation capacity a b = case limbsOf a of
  (# as, m #) -> case limbsOf b of
    (# bs, n #) -> create (capacity (magnitude m) (magnitude n)) (\output -> operation output as m bs n)
{-# INLINE binary #-}

withCarry :: Int# -> Int# -> Int#
withCarry m n = larger m n +# 1#

-- | A word of 2^63 or more.
bigFromWord# :: Word# -> Integer
bigFromWord# word = IP (oneLimb word)
{-# NOINLINE bigFromWord# #-}

-- | Negative, zero or positive, as the first is less than the second, equal or greater. One of them is large.
bigCompare# :: Integer -> Integer -> Int#
bigCompare# (IP as) (IP bs) = hostCompare as (limbCount as) bs (limbCount bs)
bigCompare# (IN as) (IN bs) = hostCompare bs (limbCount bs) as (limbCount as)
bigCompare# (IP _) !_ = 1#
bigCompare# _ (IN _) = 1#
bigCompare# _ _ = negateInt# 1#
{-# NOINLINE bigCompare# #-}

-- | Negates a large number, or the least 'Int'.
bigNegate :: Integer -> Integer
bigNegate (IS least) = bigFromWord# (int2Word# least)
bigNegate (IN limbs) = IP limbs
bigNegate (IP limbs)
  | isTrue# (limbCount limbs ==# 1#) && I# (indexIntArray# limbs 0#) == minInt = IS (indexIntArray# limbs 0#)
  | otherwise = IN limbs
{-# NOINLINE bigNegate #-}

-- | Sum, difference, product and greatest common divisor.
bigAdd, bigSubtract, bigMultiply, bigGcd :: Integer -> Integer -> Integer
bigAdd (IS 0#) b = b
bigAdd a (IS 0#) = a
bigAdd a b = binary hostAdd withCarry a b
{-# NOINLINE bigAdd #-}
bigSubtract a b = binary (\output as m bs n -> hostAdd output as m bs (negateInt# n)) withCarry a b
{-# NOINLINE bigSubtract #-}
bigMultiply (IS 1#) b = b
bigMultiply a (IS 1#) = a
bigMultiply (IS a) (IS b) = case timesWord2# (int2Word# (magnitude a)) (int2Word# (magnitude b)) of
  (# high, low #) -> case newLimbs 2# realWorld# of
    (# s, output #) -> case (neWord# low 0## `orI#` neWord# high 0##) +# neWord# high 0## of
      count -> finish output (if isTrue# (xorI# a b <# 0#) then negateInt# count else count)
        (writeWordArray# output 1# high (writeWordArray# output 0# low s))
bigMultiply a b = binary hostMultiply (+#) a b
{-# NOINLINE bigMultiply #-}
bigGcd a b = binary hostGcd larger a b
{-# NOINLINE bigGcd #-}

quotientLimbs :: Int# -> Int# -> Int#
quotientLimbs m n = larger (m -# n +# 1#) 0#

-- | Division that rounds towards zero. The divisor is not zero.
bigQuot, bigRem :: Integer -> Integer -> Integer
bigQuot a (IS 1#) = a
bigQuot a b = binary hostQuotient quotientLimbs a b
bigRem a b = binary hostRemainder (\_ n -> n) a b

-- | Quotient and remainder at once. The host leaves the remainder's count after the room for its limbs.
bigQuotRem# :: Integer -> Integer -> (# Integer, Integer #)
bigQuotRem# a b = case limbsOf a of
  (# as, m #) -> case limbsOf b of
    (# bs, n #) -> case newLimbs (quotientLimbs (magnitude m) (magnitude n)) realWorld# of
      (# s0, quotient #) -> case newLimbs (magnitude n +# 1#) s0 of
        (# s1, remainder #) -> case unIO (hostDivide quotient remainder as m bs n) s1 of
          (# s2, I# quotientCount #) -> case readIntArray# remainder (magnitude n) s2 of
            (# s3, remainderCount #) -> case finish quotient quotientCount s3 of
              !q -> case finish remainder remainderCount s3 of !r -> (# q, r #)
{-# NOINLINE bigQuotRem# #-}

-- | Bitwise operations, as on two's complement numbers of endless width.
bigAnd, bigOr, bigXor :: Integer -> Integer -> Integer
bigAnd a b = binary hostAnd withCarry a b
{-# NOINLINE bigAnd #-}
bigOr a b = binary hostOr withCarry a b
{-# NOINLINE bigOr #-}
bigXor a b = binary hostXor withCarry a b
{-# NOINLINE bigXor #-}

wholeLimbs :: Int# -> Int#
wholeLimbs bits = uncheckedIShiftRL# bits 6#

-- | Shifts by a number of places that is not negative.
bigShiftL, bigShiftR :: Integer -> Int# -> Integer
bigShiftL (IS 0#) _ = IS 0#
bigShiftL a places = case limbsOf a of
  (# as, m #) -> create (magnitude m +# wholeLimbs places +# 1#) (\output -> hostShiftLeft output as m places)
{-# NOINLINE bigShiftL #-}
bigShiftR a places = case limbsOf a of
  (# as, m #) ->
    create (larger (magnitude m -# wholeLimbs places) 0# +# 1#) (\output -> hostShiftRight output as m places)
{-# NOINLINE bigShiftR #-}

-- | How many bits of the limbs are set.
bigPopCount# :: ByteArray# -> Int#
bigPopCount# limbs = go 0# (limbCount limbs)
  where
    go :: Int# -> Int# -> Int#
    go total 0# = total
    go total left = go (total +# word2Int# (popCnt# (indexWordArray# limbs (left -# 1#)))) (left -# 1#)

-- | Prepends the decimal form.
bigDecimal :: Integer -> String -> String
bigDecimal a rest = case limbsOf a of
  (# as, m #) -> hostText (magnitude m *# 20# +# 1#) (\output -> hostDecimal output as m) rest
{-# NOINLINE bigDecimal #-}

-- | Prepends what the host writes: at most that many bytes, each a character.
hostText :: Int# -> (Output -> IO Int) -> String -> String
hostText capacity fill rest = case newByteArray# capacity realWorld# of
  (# s0, output #) -> case unIO (fill output) s0 of
    (# s1, I# count #) -> case unsafeFreezeByteArray# output s1 of (# _, text #) -> unpackBytes text 0# count rest
{-# INLINE hostText #-}

unpackBytes :: ByteArray# -> Int# -> Int# -> String -> String
unpackBytes text index end rest
  | isTrue# (index ==# end) = rest
  | otherwise = case indexCharArray# text index of c -> C# c : unpackBytes text (index +# 1#) end rest
