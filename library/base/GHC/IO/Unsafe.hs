-- | Running actions outside 'IO'.
module GHC.IO.Unsafe
  (unsafePerformIO, unsafeDupablePerformIO, unsafeInterleaveIO, unsafeDupableInterleaveIO, noDuplicate) where

import GHC.IO
