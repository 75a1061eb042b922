{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- GHC's primitive operations that the library defines in terms of idler's.
import GHC.Base (divInt#, divModInt#, modInt#)
import GHC.Exts
import GHC.Float (castDoubleToWord64, castWord32ToFloat)
import GHC.IO (IO (..))

ofWord :: Word -> [Word]
ofWord (W# a) =
  [ W# (popCnt8# a), W# (clz16# a), W# (ctz32# a), W# (byteSwap16# (narrow16Word# a)) `mod` 65536, W# (narrow32Word# (not# a))
  , W# (shiftL# a 3#), W# (shiftL# a 64#), W# (shiftRL# a 70#)
  ]

ofWords :: Word -> Word -> [Word]
ofWords (W# a) (W# b) = case (# plusWord2# a b, subWordC# a b, quotRemWord# a (or# b 1##) #) of
  (# (# high, low #), (# difference, borrow #), (# q, r #) #) ->
    [W# high, W# low, W# difference, W# (int2Word# borrow), W# q, W# r]

ofInts :: Int -> Int -> [Int]
ofInts (I# a) (I# b) = case divModInt# a b of
  (# q, r #) -> [I# q, I# r, I# (divInt# a b), I# (modInt# a b), I# (iShiftRA# a 70#), I# (mulIntMayOflo# a b /=# 0#)]

arrays :: IO (String, Int, Int)
arrays = IO $ \s0 -> case newArray# 3# 'a' s0 of
  (# s1, array #) -> case cloneMutableArray# array 0# 3# (writeArray# array 1# 'b' s1) of
    (# s2, copy #) -> case freezeArray# copy 1# 2# (writeArray# array 2# 'c' s2) of
      (# s3, frozen #) -> case newByteArray# 8# s3 of
        (# s4, bytes #) -> case resizeMutableByteArray# bytes 64# (writeIntArray# bytes 0# 42# s4) of
          (# s5, grown #) -> case readIntArray# grown 0# s5 of
            (# s6, kept #) ->
              let at (I# index) = case indexArray# frozen index of (# c #) -> c
              in (# s6, (map at [0, 1], I# kept, I# (sameMutableArray# array copy)) #)

main :: IO ()
main = do
  let samples = [0, 0x1234, 0x8000000000000000, maxBound]
  mapM_ (print . ofWord) samples
  mapM_ (print . zipWith ofWords samples . repeat) samples
  print [ofInts a b | a <- [7, -7, minBound], b <- [2, -7]]
  arrays >>= print
  print (castDoubleToWord64 (-1.5), castWord32ToFloat 0x3fc00000, D# (2.0## **## 0.5##), F# (expm1Float# 1.0#))
