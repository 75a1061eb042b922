{-# LANGUAGE NoImplicitPrelude #-}

-- | Ways to open a file and to move in it.
module GHC.IO.IOMode (IOMode (..), SeekMode (..)) where

import GHC.Base
import GHC.Enum
import GHC.Ix
import GHC.Read
import GHC.Show

-- | What a file is opened for. @idler_open@ takes the constructor's number.
data IOMode = ReadMode | WriteMode | AppendMode | ReadWriteMode
  deriving (Eq, Ord, Ix, Enum, Read, Show)

-- | Where an offset counts from. @idler_seek@ takes the constructor's number.
data SeekMode = AbsoluteSeek | RelativeSeek | SeekFromEnd
  deriving (Eq, Ord, Ix, Enum, Read, Show)
