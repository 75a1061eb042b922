{-# LANGUAGE NoImplicitPrelude #-}

-- | Effects in pure code.
module System.IO.Unsafe (unsafePerformIO, unsafeDupablePerformIO, unsafeInterleaveIO, unsafeFixIO) where

import GHC.Base
import GHC.Exception
import GHC.IO
import GHC.IO.Exception
import GHC.IORef

-- | 'System.IO.fixIO' for a result that no other thread looks at early.
unsafeFixIO :: (a -> IO a) -> IO a
unsafeFixIO action = do
  ref <- newIORef (throw NonTermination)
  result <- unsafeDupableInterleaveIO (readIORef ref) >>= action
  result <$ writeIORef ref result
