-- | Escapes from 'GHC.ST.ST'.
module Control.Monad.ST.Unsafe (unsafeInterleaveST, unsafeDupableInterleaveST, unsafeIOToST, unsafeSTToIO) where

import GHC.IO
import GHC.ST
