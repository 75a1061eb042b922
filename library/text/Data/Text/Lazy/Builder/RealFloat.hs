-- | Floating-point numbers as text.
module Data.Text.Lazy.Builder.RealFloat (FPFormat (..), realFloat, formatRealFloat) where

import Data.Text.Lazy.Builder
import Numeric

-- | With an exponent, without one, or as 'show' chooses.
data FPFormat = Exponent | Fixed | Generic
  deriving (Enum, Read, Show)

-- | A number as 'show' gives it.
realFloat :: RealFloat a => a -> Builder
realFloat = formatRealFloat Generic Nothing

-- | A number in a format, with that many decimals or as many as it needs.
formatRealFloat :: RealFloat a => FPFormat -> Maybe Int -> a -> Builder
formatRealFloat format decimals x = fromString (write decimals x "")
  where
    write = case format of
      Exponent -> withExponent
      Fixed -> showFFloat
      Generic -> if x == 0 || abs x >= 0.1 && abs x < 1e7 then showFFloat else withExponent
    withExponent = showEFloat . fmap (max 1)
