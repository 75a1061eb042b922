-- | How many bytes a character takes in UTF-8.
module Data.Text.Internal.Encoding.Utf8 (utf8Length, utf8LengthByLeader) where

import Data.Bits (complement, countLeadingZeros)
import Data.Word (Word8)

utf8Length :: Char -> Int
utf8Length c = 1 + fromEnum (c >= '\x80') + fromEnum (c >= '\x800') + fromEnum (c >= '\x10000')

-- | By its first byte.
utf8LengthByLeader :: Word8 -> Int
utf8LengthByLeader = max 1 . countLeadingZeros . complement
