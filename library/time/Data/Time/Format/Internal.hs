-- | What an instance of 'FormatTime' defines.
module Data.Time.Format.Internal (FormatTime (..), ParseTime) where

import Data.Time.Format.Read (ParseTime)
import Data.Time.Format.Write (FormatTime (..))
