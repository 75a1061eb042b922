-- | The order of the bytes in a word.
module GHC.ByteOrder (ByteOrder (..), targetByteOrder) where

-- | Most or least significant first.
data ByteOrder = BigEndian | LittleEndian
  deriving (Eq, Ord, Bounded, Enum, Read, Show)

-- | That of this processor.
targetByteOrder :: ByteOrder
targetByteOrder = LittleEndian
