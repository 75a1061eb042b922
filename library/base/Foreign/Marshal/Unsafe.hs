-- | Pure functions that are written with raw memory.
module Foreign.Marshal.Unsafe (unsafeLocalState) where

import GHC.IO

-- | The result of an action whose effects cannot be seen from outside.
unsafeLocalState :: IO a -> a
unsafeLocalState = unsafeDupablePerformIO
