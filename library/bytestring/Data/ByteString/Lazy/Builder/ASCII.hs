-- | An older name of "Data.ByteString.Builder".
module Data.ByteString.Lazy.Builder.ASCII (module Data.ByteString.Builder) where

import Data.ByteString.Builder
import Prelude ()
