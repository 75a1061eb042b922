{-# LANGUAGE ScopedTypeVariables #-}
-- Every width wraps, divides, shifts and counts at its edges as under GHC.
import Control.Exception
import Data.Bits
import Data.Int
import Data.Ix
import Data.Word

attempt :: Show a => a -> IO ()
attempt x = (evaluate x >>= print) `catch` \(e :: SomeException) -> print e

edges :: forall a. (Integral a, FiniteBits a, Bounded a, Show a, Read a, Ix a) => a -> IO ()
edges top = do
  let low = minBound :: a
  print (top + 1, low - 1, top * top, abs low, negate top, read "300" :: a, fromIntegral top :: Double)
  print ([top - 1 ..], [low + 2, low + 1 ..], index (top - 3, top) top, divMod (low + 1) 7, quotRem (low + 1) 7)
  print [f (low + 5) n | f <- [shift, rotate], n <- [-65, -3, 0, 3, finiteBitSize top]]
  print [f x | f <- [popCount, countLeadingZeros, countTrailingZeros], x <- [0, 12, top, low]]
  print (toIntegralSized (-1 :: Int) :: Maybe a, toIntegralSized (200 :: Integer) :: Maybe a)
  mapM_ attempt [low `div` negate 1, low `mod` negate 1, top `rem` 0, succ top, pred low, toEnum (-200), shiftL 1 (-1)]
  attempt (fromEnum top)

main :: IO ()
main = do
  edges (maxBound :: Int8)
  edges (maxBound :: Int32)
  edges (maxBound :: Int64)
  edges (maxBound :: Word16)
  edges (maxBound :: Word64)
  print (byteSwap16 0x1234, byteSwap32 0x12345678, bitReverse8 3, bitReverse64 6)
