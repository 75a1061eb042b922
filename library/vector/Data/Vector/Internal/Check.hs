-- | The checks of bounds that all vectors share.
module Data.Vector.Internal.Check (checkIndex, checkSlice, checkLength, bytesFor, overlapping) where

-- | The last argument, if the index lies below the length.
checkIndex :: Int -> Int -> a -> a
checkIndex index count result
  | (fromIntegral index :: Word) < fromIntegral count = result
  | otherwise = badIndex index count
{-# INLINE checkIndex #-}

badIndex :: Int -> Int -> a
badIndex !index !count = errorWithoutStackTrace ("index out of bounds " ++ show (index, count))
{-# NOINLINE badIndex #-}

-- | The last argument, if a start and a width lie within the length.
checkSlice :: Int -> Int -> Int -> a -> a
checkSlice start width count result
  | start >= 0 && width >= 0 && width <= count - start = result
  | otherwise = badSlice start width count
{-# INLINE checkSlice #-}

badSlice :: Int -> Int -> Int -> a
badSlice !start !width !count = errorWithoutStackTrace ("invalid slice " ++ show (start, width, count))
{-# NOINLINE badSlice #-}

-- | The last argument, unless the length is negative.
checkLength :: Int -> a -> a
checkLength count result = if count < 0 then badLength count else result
{-# INLINE checkLength #-}

-- | The size of that many elements of a size, if it fits an 'Int'.
bytesFor :: Int -> Int -> Int
bytesFor count size = if count < 0 || count > maxBound `quot` max 1 size then badLength count else count * size
{-# INLINE bytesFor #-}

badLength :: Int -> a
badLength !count =
  errorWithoutStackTrace ((if count < 0 then "negative length " else "length too large: ") ++ show count)
{-# NOINLINE badLength #-}

-- | Whether two ranges, each a start and a width, share a place.
overlapping :: Int -> Int -> Int -> Int -> Bool
overlapping i m j n = max i j < min (i + m) (j + n)
