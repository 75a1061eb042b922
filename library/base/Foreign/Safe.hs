-- | An older name of "Foreign".
module Foreign.Safe (module Foreign) where

import Foreign
import Prelude ()
