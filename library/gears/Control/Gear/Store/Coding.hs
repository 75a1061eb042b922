{-# LANGUAGE MagicHash #-}

-- | What a codec is, how codecs combine, and those of numbers.
module Control.Gear.Store.Coding
  ( Codec (..), Refused (..), erase, refusing, through, pair, listOf, sequenceOf, fieldsOf
  , signed, unsigned, integer, character, float, double, bytes
  ) where

import Control.Exception (Exception, throwIO)
import Control.Gear.Store.Wire
import Control.Monad
import Data.Bits
import Data.ByteString (ByteString)
import Data.Char (chr, ord)
import Data.Int (Int64)
import Data.List (foldl')
import Data.Typeable.Internal
import GHC.Base (Any, Int (..))
import GHC.Float
import GHC.Integer.Logarithms (integerLog2#)
import Unsafe.Coerce (unsafeCoerce)

-- | A value's way to bytes, and back to a value that is fully evaluated.
data Codec a = Codec {writeWith :: Output -> a -> IO (), readWith :: Input -> IO a}

-- | A value of this type was met, and has no stored form.
newtype Refused = Refused TypeRep
  deriving (Show)

instance Exception Refused

-- | Forgets the type, which a 'TypeRep' beside it still knows.
erase :: Codec a -> Codec Any
erase = unsafeCoerce

-- | For a type that has no stored form.
refusing :: TypeRep -> Codec a
refusing rep = Codec (\_ _ -> throwIO (Refused rep)) (const damaged)

-- | Stores a value as another.
through :: (a -> b) -> (b -> a) -> Codec b -> Codec a
through to from codec = Codec (\out -> writeWith codec out . to) (\input -> from <$!> readWith codec input)
{-# INLINE through #-}

-- | One value after the other.
pair :: Codec a -> Codec b -> Codec (a, b)
pair first second = Codec
  (\out (a, b) -> writeWith first out a >> writeWith second out b)
  (\input -> liftM2 (,) (readWith first input) (readWith second input))

-- | The count, and the elements.
listOf :: Codec a -> Codec [a]
listOf = sequenceOf length id id

-- | 'listOf' for a container, from its size, its elements, and how it is made of them.
sequenceOf :: (c -> Int) -> (c -> [a]) -> ([a] -> c) -> Codec a -> Codec c
sequenceOf size elements make element = Codec
  (\out whole -> writeCount out (size whole) >> mapM_ (writeWith element out) (elements whole))
  (\input -> readCount input >>= \count -> make <$!> readMany count (readWith element input))
{-# NOINLINE sequenceOf #-}

-- | The fields of one constructor, in order.
fieldsOf :: Variant -> [Codec Any] -> Codec Any
fieldsOf variant codecs = Codec (\out -> write out codecs . variantParts variant) parse
  where
    write out [codec] [part] = writeWith codec out part
    write out (codec : others) (part : parts) = writeWith codec out part >> write out others parts
    write _ _ _ = pure ()
    parse input = foldl' unsafeCoerce (variantMaker variant) <$!> mapM (`readWith` input) codecs

-- | 0, -1, 1, -2 and so on are the numbers 0, 1, 2, 3.
signed :: Integral a => Codec a
signed = through (fold . fromIntegral) (fromIntegral . unfold) (Codec writeNumber readNumber)
  where
    fold (n :: Int64) = fromIntegral (n `unsafeShiftL` 1 `xor` n `unsafeShiftR` 63)
    unfold n = fromIntegral (n `unsafeShiftR` 1) `xor` negate (fromIntegral (n .&. 1)) :: Int64
{-# INLINE signed #-}

-- | A number.
unsigned :: Integral a => Codec a
unsigned = through fromIntegral fromIntegral (Codec writeNumber readNumber)
{-# INLINE unsigned #-}

-- | Twice the count of bytes, plus 1 if it is negative, and the bytes of its magnitude from the lowest.
integer :: Codec Integer
integer = Codec write parse
  where
    write out n = writeCount out (2 * count + fromEnum (n < 0)) >> writeMagnitude out count (abs n)
      where
        count = if n == 0 then 0 else I# (integerLog2# (abs n)) `quot` 8 + 1
    parse input = do
      (count, sign) <- (`quotRem` 2) <$> readCount input
      (if sign == 1 then negate else id) <$!> readMagnitude input count
    -- By halves, since a byte at a time would be quadratic.
    writeMagnitude out count n
      | count <= 8 = writeFixed out count (fromInteger n)
      | otherwise = writeMagnitude out low (n .&. (bit (8 * low) - 1))
          >> writeMagnitude out (count - low) (n `shiftR` (8 * low))
      where
        low = count `quot` 2
    readMagnitude input count
      | count <= 8 = toInteger <$!> readFixed input count
      | otherwise =
          liftM2 (\a b -> a .|. b `shiftL` (8 * low)) (readMagnitude input low) (readMagnitude input (count - low))
      where
        low = count `quot` 2

-- | Its code point.
character :: Codec Char
character = through ord chr (Codec writeCount readCount)

-- | Its bits.
float :: Codec Float
float = through (fromIntegral . castFloatToWord32) (castWord32ToFloat . fromIntegral)
  (Codec (`writeFixed` 4) (`readFixed` 4))

-- | Its bits.
double :: Codec Double
double = through castDoubleToWord64 castWord64ToDouble (Codec (`writeFixed` 8) (`readFixed` 8))

-- | Their count, and the bytes.
bytes :: Codec ByteString
bytes = Codec writeBytes readBytes
