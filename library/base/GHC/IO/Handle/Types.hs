{-# LANGUAGE NoImplicitPrelude #-}

-- | What a handle is made of.
module GHC.IO.Handle.Types
  ( Handle (..), Status (..), Settings (..), BufferMode (..), Newline (..), NewlineMode (..)
  , nativeNewline, universalNewlineMode, nativeNewlineMode, noNewlineTranslation
  ) where

import GHC.Base
import GHC.Bytes
import GHC.IO.Encoding.Types
import GHC.IO.IOMode
import GHC.IORef
import GHC.MVar
import GHC.Read
import GHC.Show

-- | An open file or stream, which threads may share.
data Handle = Handle
  { handleName :: String
  , handleDescriptor :: !Int
  , handleMode :: !IOMode
  , handleLock :: !(MVar ())
  -- ^ Held to use the buffer or the descriptor, and to change the status or the settings.
  , handleStatus :: !(IORef Status)
  , handleSettings :: !(IORef Settings)
  , handleBuffer :: !Bytes
  -- ^ See "GHC.IO.Buffer".
  , handleScratch :: !(IORef (Maybe Bytes))
  -- ^ An array that a writer may take, to encode text without holding the lock.
  , handleOnClose :: IO ()
  }

instance Eq Handle where
  a == b = handleLock a == handleLock b

instance Show Handle where
  showsPrec _ handle = showString "{handle: " . showString (handleName handle) . showChar '}'

-- | A semi-closed handle belongs to the lazy list of its contents.
data Status = Open | SemiClosed | Closed
  deriving (Eq)

-- | What a program may change about a handle.
data Settings = Settings
  { buffering :: !BufferMode
  , encoding :: !TextEncoding
  , isBinary :: !Bool
  , newlines :: !NewlineMode
  }

-- | When output is passed to the operating system.
data BufferMode = NoBuffering | LineBuffering | BlockBuffering (Maybe Int)
  deriving (Eq, Ord, Read, Show)

-- | How a line ends in a file.
data Newline = LF | CRLF
  deriving (Eq, Ord, Read, Show)

-- | How lines end on input and on output.
data NewlineMode = NewlineMode {inputNL :: Newline, outputNL :: Newline}
  deriving (Eq, Ord, Read, Show)

-- | How lines end on this system.
nativeNewline :: Newline
nativeNewline = LF

-- | Reads both kinds of line end, and writes the native one.
universalNewlineMode :: NewlineMode
universalNewlineMode = NewlineMode CRLF nativeNewline

-- | Reads and writes native line ends.
nativeNewlineMode :: NewlineMode
nativeNewlineMode = NewlineMode nativeNewline nativeNewline

-- | Leaves line ends as they are.
noNewlineTranslation :: NewlineMode
noNewlineTranslation = NewlineMode LF LF
