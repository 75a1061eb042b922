-- | An older name of "Foreign.ForeignPtr".
module Foreign.ForeignPtr.Safe (module Foreign.ForeignPtr) where

import Foreign.ForeignPtr
import Prelude ()
