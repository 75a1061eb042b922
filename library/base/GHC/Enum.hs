{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Bounded and enumerable types. Enumerations are good producers: see Note [Fusion] in "GHC.Base".
module GHC.Enum
  ( Bounded (..), Enum (..), boundedEnumFrom, boundedEnumFromThen
  , toEnumError, fromEnumError, succError, predError
  ) where

import GHC.Base
import GHC.Char
import GHC.Integer
import GHC.Num
import GHC.Show

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}

-- | Types with a least and a greatest value.
class Bounded a where
  minBound, maxBound :: a

-- | Types whose values can be counted through.
class Enum a where
  succ, pred :: a -> a
  toEnum :: Int -> a
  fromEnum :: a -> Int
  enumFrom :: a -> [a]
  enumFromThen :: a -> a -> [a]
  enumFromTo :: a -> a -> [a]
  enumFromThenTo :: a -> a -> a -> [a]
  -- | Whether 'fromEnum' and 'toEnum' lose nothing, whatever the argument. See Note [Hidden methods].
  countsAsInt# :: a -> Bool
  countsAsInt# _ = False
  succ a = toEnum (fromEnum a + 1)
  pred a = toEnum (fromEnum a - 1)
  enumFrom a = map toEnum (enumFrom (fromEnum a))
  enumFromThen a b = map toEnum (enumFromThen (fromEnum a) (fromEnum b))
  enumFromTo a limit = map toEnum (enumFromTo (fromEnum a) (fromEnum limit))
  {-# INLINE enumFromTo #-}
  enumFromThenTo a b limit = map toEnum (enumFromThenTo (fromEnum a) (fromEnum b) (fromEnum limit))
  {-# MINIMAL toEnum, fromEnum #-}

-- | 'enumFrom' that stops at the greatest value.
boundedEnumFrom :: (Enum a, Bounded a) => a -> [a]
boundedEnumFrom a = map toEnum (enumFromTo (fromEnum a) (fromEnum (maxBound `asTypeOf` a)))
{-# INLINE boundedEnumFrom #-}

-- | 'enumFromThen' that stops at a bound.
boundedEnumFromThen :: (Enum a, Bounded a) => a -> a -> [a]
boundedEnumFromThen a b = map toEnum (enumFromThenTo (fromEnum a) (fromEnum b) (fromEnum limit))
  where limit = (if fromEnum b >= fromEnum a then maxBound else minBound) `asTypeOf` a
{-# INLINE boundedEnumFromThen #-}

enumError :: String -> String -> String -> a
enumError method typeName problem =
  errorWithoutStackTrace ("Enum." ++ method ++ '{' : typeName ++ "}: " ++ problem)

-- | The failure of 'toEnum' at the named type, which has these bounds.
toEnumError :: Show a => String -> Int -> (a, a) -> b
toEnumError typeName tag bounds =
  enumError "toEnum" typeName (showString "tag (" (shows tag (showString ") is outside of bounds " (show bounds))))
{-# NOINLINE toEnumError #-}

-- | The failure of 'fromEnum' at the named type.
fromEnumError :: Show a => String -> a -> b
fromEnumError typeName a = enumError "fromEnum" typeName
  (showString "value (" (shows a (showString ") is outside of Int's bounds " (show (minInt, maxInt)))))
{-# NOINLINE fromEnumError #-}

-- | The failures of 'succ' and 'pred' at the named type.
succError, predError :: String -> a
succError typeName = enumError "succ" typeName "tried to take `succ' of maxBound"
{-# NOINLINE succError #-}
predError typeName = enumError "pred" typeName "tried to take `pred' of minBound"
{-# NOINLINE predError #-}

badArgument :: String -> a
badArgument method = errorWithoutStackTrace ("Prelude.Enum." ++ method ++ ": bad argument")
{-# NOINLINE badArgument #-}

-- | Counts up by one, for a type that cannot go past its greatest value.
countUp :: (Ord a, Num a) => a -> a -> [a]
countUp !first !limit = build (\cons nil ->
  let go !n = cons n (if n == limit then nil else go (n + 1))
  in if first > limit then nil else go first)
{-# INLINE countUp #-}

-- | Counts in steps, in either direction. Keeping the distance left in a 'Word' rules out overflow.
countInSteps :: (Ord a, Num a) => (a -> Word) -> a -> a -> a -> [a]
countInSteps toWord !first !second !limit = build (\cons nil ->
  let !rising = second >= first
      !delta = second - first
      !stride = toWord (if rising then delta else negate delta)
      go !n !left = cons n (if left < stride then nil else go (n + delta) (left - stride))
  in if (if rising then limit < first else limit > first)
       then nil
       else go first (toWord (if rising then limit - first else first - limit)))
{-# INLINE countInSteps #-}

instance Bounded Int where
  minBound = minInt
  maxBound = maxInt

instance Enum Int where
  countsAsInt# _ = True
  succ n
    | n == maxBound = errorWithoutStackTrace "Prelude.Enum.succ{Int}: tried to take `succ' of maxBound"
    | otherwise = n + 1
  pred n
    | n == minBound = errorWithoutStackTrace "Prelude.Enum.pred{Int}: tried to take `pred' of minBound"
    | otherwise = n - 1
  toEnum n = n
  fromEnum n = n
  enumFrom n = countUp n maxBound
  {-# INLINE enumFrom #-}
  enumFromTo a limit = countUp a limit
  {-# INLINE enumFromTo #-}
  enumFromThen a b = countInSteps intToWord a b (if b >= a then maxBound else minBound)
  {-# INLINE enumFromThen #-}
  enumFromThenTo a b limit = countInSteps intToWord a b limit
  {-# INLINE enumFromThenTo #-}

intToWord :: Int -> Word
intToWord (I# n) = W# (int2Word# n)

instance Bounded Word where
  minBound = W# 0##
  maxBound = W# (not# 0##)

instance Enum Word where
  succ n = if n == maxBound then succError "Word" else n + 1
  pred n = if n == minBound then predError "Word" else n - 1
  toEnum n = if n >= 0 then intToWord n else toEnumError "Word" n (minBound :: Word, maxBound)
  fromEnum n@(W# word) = if n <= intToWord maxInt then I# (word2Int# word) else fromEnumError "Word" n
  enumFrom n = countUp n maxBound
  {-# INLINE enumFrom #-}
  enumFromTo a limit = countUp a limit
  {-# INLINE enumFromTo #-}
  enumFromThen a b = countInSteps id a b (if b >= a then maxBound else minBound)
  {-# INLINE enumFromThen #-}
  enumFromThenTo a b limit = countInSteps id a b limit
  {-# INLINE enumFromThenTo #-}

instance Enum Integer where
  succ n = n + 1
  pred n = n - 1
  toEnum = integerFromInt
  fromEnum = fromInteger
  enumFrom a = countIntegers (const False) a 1
  {-# INLINE enumFrom #-}
  enumFromThen a b = countIntegers (const False) a (b - a)
  {-# INLINE enumFromThen #-}
  enumFromTo a !limit = countIntegers (> limit) a 1
  {-# INLINE enumFromTo #-}
  enumFromThenTo a b !limit = countIntegers (\n -> if integerIsNegative delta then n < limit else n > limit) a delta
    where delta = b - a
  {-# INLINE enumFromThenTo #-}

countIntegers :: (Integer -> Bool) -> Integer -> Integer -> [Integer]
countIntegers past first delta = build (\cons nil ->
  let go !n = if past n then nil else cons n (go (n + delta)) in delta `seq` go first)
{-# INLINE countIntegers #-}

instance Bounded Char where
  minBound = '\0'
  maxBound = '\x10ffff'

instance Enum Char where
  countsAsInt# _ = True
  succ c = if c == maxBound then badArgument "Char.succ" else unsafeChr (ord c + 1)
  pred c = if c == minBound then badArgument "Char.pred" else unsafeChr (ord c - 1)
  toEnum = chr
  fromEnum = ord
  enumFrom c = enumFromTo c maxBound
  {-# INLINE enumFrom #-}
  enumFromTo a limit = map unsafeChr (countUp (ord a) (ord limit))
  {-# INLINE enumFromTo #-}
  enumFromThen = boundedEnumFromThen
  enumFromThenTo a b limit = map unsafeChr (enumFromThenTo (ord a) (ord b) (ord limit))
  {-# INLINE enumFromThenTo #-}

instance Bounded Bool where
  minBound = False
  maxBound = True

instance Enum Bool where
  succ b = not b || badArgument "Bool.succ"
  pred b = not b && badArgument "Bool.pred"
  toEnum 0 = False
  toEnum 1 = True
  toEnum _ = badArgument "Bool.toEnum"
  fromEnum b = if b then 1 else 0
  enumFrom = boundedEnumFrom
  enumFromThen = boundedEnumFromThen

instance Bounded Ordering where
  minBound = LT
  maxBound = GT

instance Enum Ordering where
  succ LT = EQ
  succ EQ = GT
  succ GT = badArgument "Ordering.succ"
  pred LT = badArgument "Ordering.pred"
  pred EQ = LT
  pred GT = EQ
  toEnum 0 = LT
  toEnum 1 = EQ
  toEnum 2 = GT
  toEnum _ = badArgument "Ordering.toEnum"
  fromEnum LT = 0
  fromEnum EQ = 1
  fromEnum GT = 2
  enumFrom = boundedEnumFrom
  enumFromThen = boundedEnumFromThen

instance Bounded () where
  minBound = ()
  maxBound = ()

instance Enum () where
  succ _ = badArgument "().succ"
  pred _ = badArgument "().pred"
  toEnum n = if n == 0 then () else badArgument "().toEnum"
  fromEnum () = 0
  enumFrom = boundedEnumFrom
  enumFromThen = boundedEnumFromThen

deriving instance (Bounded a, Bounded b) => Bounded (a, b)
deriving instance (Bounded a, Bounded b, Bounded c) => Bounded (a, b, c)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d) => Bounded (a, b, c, d)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e) => Bounded (a, b, c, d, e)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f) => Bounded (a, b, c, d, e, f)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g)
  => Bounded (a, b, c, d, e, f, g)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h)
  => Bounded (a, b, c, d, e, f, g, h)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h, Bounded i)
  => Bounded (a, b, c, d, e, f, g, h, i)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h, Bounded i,
                   Bounded j)
  => Bounded (a, b, c, d, e, f, g, h, i, j)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h, Bounded i,
                   Bounded j, Bounded k)
  => Bounded (a, b, c, d, e, f, g, h, i, j, k)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h, Bounded i,
                   Bounded j, Bounded k, Bounded l)
  => Bounded (a, b, c, d, e, f, g, h, i, j, k, l)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h, Bounded i,
                   Bounded j, Bounded k, Bounded l, Bounded m)
  => Bounded (a, b, c, d, e, f, g, h, i, j, k, l, m)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h, Bounded i,
                   Bounded j, Bounded k, Bounded l, Bounded m, Bounded n)
  => Bounded (a, b, c, d, e, f, g, h, i, j, k, l, m, n)
deriving instance (Bounded a, Bounded b, Bounded c, Bounded d, Bounded e, Bounded f, Bounded g, Bounded h, Bounded i,
                   Bounded j, Bounded k, Bounded l, Bounded m, Bounded n, Bounded o)
  => Bounded (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
