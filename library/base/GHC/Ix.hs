{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Types that can index an array.
module GHC.Ix (Ix (..), indexError, hopelessIndexError) where

import GHC.Base
import GHC.Enum
import GHC.Natural
import GHC.Num
import GHC.Real
import GHC.Show
import GHC.Unicode (GeneralCategory (..))

-- | Types whose values between two bounds can be numbered from 0.
class Ord a => Ix a where
  {-# MINIMAL range, (index | unsafeIndex), inRange #-}

  -- | The values between the bounds, in order.
  range :: (a, a) -> [a]

  -- | The number of a value, which must lie between the bounds.
  index :: (a, a) -> a -> Int
  index bounds i = if inRange bounds i then unsafeIndex bounds i else hopelessIndexError
  {-# INLINE index #-}

  -- | 'index' without its check.
  unsafeIndex :: (a, a) -> a -> Int
  unsafeIndex = index

  -- | Whether a value lies between the bounds.
  inRange :: (a, a) -> a -> Bool

  -- | How many values lie between the bounds.
  rangeSize :: (a, a) -> Int
  rangeSize bounds@(_, high) = if inRange bounds high then unsafeIndex bounds high + 1 else 0
  {-# INLINE rangeSize #-}

  -- | 'rangeSize' for bounds that are not empty.
  unsafeRangeSize :: (a, a) -> Int
  unsafeRangeSize bounds@(_, high) = unsafeIndex bounds high + 1
  {-# INLINE unsafeRangeSize #-}

  -- | 'index' for an array of that many elements, which stays inside it even if the instance breaks the laws.
  arrayIndex# :: (a, a) -> Int -> a -> Int
  arrayIndex# bounds count i = case index bounds i of !n -> if n `isBelow` count then n else strayIndexError n count
  {-# INLINE arrayIndex# #-}

-- | Whether a number is from 0 up to, but not including, the limit.
isBelow :: Int -> Int -> Bool
isBelow (I# n) (I# limit) = isTrue# (ltWord# (int2Word# n) (int2Word# limit))
{-# INLINE isBelow #-}

strayIndexError :: Int -> Int -> a
strayIndexError !n !count = errorWithoutStackTrace $
  (showString "Error in array index; " . shows n . showString " not in range [0.." . shows count) ")"
{-# NOINLINE strayIndexError #-}

-- | Takes its numbers unboxed, so that a bounds check allocates nothing.
intIndexError :: Int# -> Int# -> Int# -> a
intIndexError low high i = indexError (I# low, I# high) (I# i) "Int"
{-# NOINLINE intIndexError #-}

-- | Reports an index of the named type that is out of range.
indexError :: Show a => (a, a) -> a -> String -> b
indexError bounds i name = errorWithoutStackTrace $
  (showString "Ix{" . showString name . showString "}.index: Index (" . shows i . showString ") out of range (")
    (shows bounds ")")
{-# NOINLINE indexError #-}

-- | Reports an index that is out of range and cannot be shown.
hopelessIndexError :: Int
hopelessIndexError = errorWithoutStackTrace "Error in array index"
{-# NOINLINE hopelessIndexError #-}

showingIndex :: (Ix a, Show a) => String -> (a, a) -> a -> Int
showingIndex name bounds i = if inRange bounds i then unsafeIndex bounds i else indexError bounds i name
{-# INLINE showingIndex #-}

between :: Ord a => (a, a) -> a -> Bool
between (low, high) i = low <= i && i <= high
{-# INLINE between #-}

instance Ix Int where
  range (low, high) = [low .. high]
  {-# INLINE range #-}
  unsafeIndex (low, _) i = i - low
  {-# INLINE unsafeIndex #-}
  inRange (!low, !high) i = low <= i && i <= high
  {-# INLINE inRange #-}
  index bounds@(I# low, I# high) i@(I# n) = if inRange bounds i then I# (n -# low) else intIndexError low high n
  {-# INLINE index #-}
  arrayIndex# (I# low, high) count (I# n)
    | I# (n -# low) `isBelow` count = I# (n -# low)
    | otherwise = case high of I# limit -> intIndexError low limit n
  {-# INLINE arrayIndex# #-}

instance Ix Word where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromIntegral (i - low)
  inRange = between

instance Ix Char where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = ord i - ord low
  inRange = between
  index = showingIndex "Char"

instance Ix Integer where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromInteger (i - low)
  inRange = between
  index = showingIndex "Integer"

instance Ix Natural where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromIntegral (i - low)
  inRange = between
  index = showingIndex "Natural"

instance Ix Bool where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromEnum i - fromEnum low
  inRange = between
  index = showingIndex "Bool"

instance Ix Ordering where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromEnum i - fromEnum low
  inRange = between
  index = showingIndex "Ordering"

deriving instance Ix GeneralCategory

instance Ix () where
  range ((), ()) = [()]
  unsafeIndex ((), ()) () = 0
  inRange ((), ()) () = True

-- | Adds a faster-changing dimension to the number of an index.
thenIndex :: Ix a => Int -> (a, a) -> a -> Int
thenIndex outer bounds i = outer * unsafeRangeSize bounds + unsafeIndex bounds i
{-# INLINE thenIndex #-}

instance (Ix a, Ix b) => Ix (a, b) where
  range ((l1, l2), (h1, h2)) = [(i1, i2) | i1 <- range (l1, h1), i2 <- range (l2, h2)]
  {-# INLINE range #-}
  unsafeIndex ((l1, l2), (h1, h2)) (i1, i2) = thenIndex (unsafeIndex (l1, h1) i1) (l2, h2) i2
  {-# INLINE unsafeIndex #-}
  inRange ((l1, l2), (h1, h2)) (i1, i2) = inRange (l1, h1) i1 && inRange (l2, h2) i2
  {-# INLINE inRange #-}

instance (Ix a, Ix b, Ix c) => Ix (a, b, c) where
  range ((l1, l2, l3), (h1, h2, h3)) = [(i1, i2, i3) | i1 <- range (l1, h1), i2 <- range (l2, h2), i3 <- range (l3, h3)]
  unsafeIndex ((l1, l2, l3), (h1, h2, h3)) (i1, i2, i3) =
    thenIndex (unsafeIndex ((l1, l2), (h1, h2)) (i1, i2)) (l3, h3) i3
  {-# INLINE unsafeIndex #-}
  inRange ((l1, l2, l3), (h1, h2, h3)) (i1, i2, i3) = inRange ((l1, l2), (h1, h2)) (i1, i2) && inRange (l3, h3) i3
  {-# INLINE inRange #-}

instance (Ix a, Ix b, Ix c, Ix d) => Ix (a, b, c, d) where
  range (low, high) = [(a, b, c, d) | ((a, b), (c, d)) <- range (nest4 low, nest4 high)]
  unsafeIndex (low, high) = unsafeIndex (nest4 low, nest4 high) . nest4
  inRange (low, high) = inRange (nest4 low, nest4 high) . nest4

instance (Ix a, Ix b, Ix c, Ix d, Ix e) => Ix (a, b, c, d, e) where
  range (low, high) = [(a, b, c, d, e) | ((a, b), (c, d, e)) <- range (nest5 low, nest5 high)]
  unsafeIndex (low, high) = unsafeIndex (nest5 low, nest5 high) . nest5
  inRange (low, high) = inRange (nest5 low, nest5 high) . nest5

instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f) => Ix (a, b, c, d, e, f) where
  range (low, high) = [(a, b, c, d, e, f) | ((a, b, c), (d, e, f)) <- range (nest6 low, nest6 high)]
  unsafeIndex (low, high) = unsafeIndex (nest6 low, nest6 high) . nest6
  inRange (low, high) = inRange (nest6 low, nest6 high) . nest6

deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g) => Ix (a, b, c, d, e, f, g)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h) => Ix (a, b, c, d, e, f, g, h)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h, Ix i) => Ix (a, b, c, d, e, f, g, h, i)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h, Ix i, Ix j)
  => Ix (a, b, c, d, e, f, g, h, i, j)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h, Ix i, Ix j, Ix k)
  => Ix (a, b, c, d, e, f, g, h, i, j, k)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h, Ix i, Ix j, Ix k, Ix l)
  => Ix (a, b, c, d, e, f, g, h, i, j, k, l)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h, Ix i, Ix j, Ix k, Ix l, Ix m)
  => Ix (a, b, c, d, e, f, g, h, i, j, k, l, m)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h, Ix i, Ix j, Ix k, Ix l, Ix m, Ix n)
  => Ix (a, b, c, d, e, f, g, h, i, j, k, l, m, n)
deriving instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f, Ix g, Ix h, Ix i, Ix j, Ix k, Ix l, Ix m, Ix n, Ix o)
  => Ix (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)

nest4 :: (a, b, c, d) -> ((a, b), (c, d))
nest4 (a, b, c, d) = ((a, b), (c, d))

nest5 :: (a, b, c, d, e) -> ((a, b), (c, d, e))
nest5 (a, b, c, d, e) = ((a, b), (c, d, e))

nest6 :: (a, b, c, d, e, f) -> ((a, b, c), (d, e, f))
nest6 (a, b, c, d, e, f) = ((a, b, c), (d, e, f))
