-- | 128-bit digests.
module GHC.Fingerprint.Type (Fingerprint (..)) where

import Data.Word
import Foreign.Ptr (castPtr)
import Foreign.Storable
import Numeric (showHex)

-- | The high and the low half.
data Fingerprint = Fingerprint !Word64 !Word64
  deriving (Eq, Ord)

instance Show Fingerprint where
  show (Fingerprint high low) = concatMap (\half -> drop 1 (showHex (0x10000000000000000 + toInteger half) "")) [high, low]

-- | The most significant byte comes first.
instance Storable Fingerprint where
  sizeOf _ = 16
  alignment _ = 8
  peek place = Fingerprint <$> half 0 <*> half 1 where half = fmap byteSwap64 . peekElemOff (castPtr place)
  poke place (Fingerprint high low) = half 0 high >> half 1 low where half i = pokeElemOff (castPtr place) i . byteSwap64
