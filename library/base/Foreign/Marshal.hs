-- | Moving values to and from raw memory.
module Foreign.Marshal (module Marshal) where

import Foreign.Marshal.Alloc as Marshal
import Foreign.Marshal.Array as Marshal
import Foreign.Marshal.Error as Marshal
import Foreign.Marshal.Pool as Marshal
import Foreign.Marshal.Utils as Marshal
