{-# LANGUAGE NoImplicitPrelude #-}

-- | Encodings of text. The locale's is UTF-8 until a program sets another.
module GHC.IO.Encoding
  ( TextEncoding, textEncodingName, latin1, utf8, utf16le, utf16be, utf32le, utf32be, char8, utf8_bom, utf16, utf32
  , initLocaleEncoding, getLocaleEncoding, setLocaleEncoding, getFileSystemEncoding, getForeignEncoding
  , mkTextEncoding
  ) where

import GHC.Base
import GHC.IO.Encoding.Types
import GHC.IO.Exception
import GHC.IO.Handle.Internals
import GHC.IORef
import GHC.List
import GHC.Unicode (toUpper)

-- | The locale's encoding when the program starts.
initLocaleEncoding :: TextEncoding
initLocaleEncoding = utf8

-- | The encoding of new text handles.
getLocaleEncoding :: IO TextEncoding
getLocaleEncoding = readIORef localeEncodingVariable

-- | Sets the encoding of new text handles.
setLocaleEncoding :: TextEncoding -> IO ()
setLocaleEncoding = writeIORef localeEncodingVariable

-- | The encoding of file names, arguments and the environment.
getFileSystemEncoding :: IO TextEncoding
getFileSystemEncoding = pure utf8Roundtrip

-- | The encoding of C strings.
getForeignEncoding :: IO TextEncoding
getForeignEncoding = pure utf8

-- | The encoding of that name.
mkTextEncoding :: String -> IO TextEncoding
mkTextEncoding name = case map toUpper (filter (/= '-') name) of
  "UTF8" -> pure utf8
  "UTF8//ROUNDTRIP" -> pure utf8Roundtrip
  "UTF8BOM" -> pure utf8_bom
  "UTF16" -> pure utf16
  "UTF32" -> pure utf32
  "UTF16LE" -> pure utf16le
  "UTF16BE" -> pure utf16be
  "UTF32LE" -> pure utf32le
  "UTF32BE" -> pure utf32be
  "ISO88591" -> pure latin1
  "LATIN1" -> pure latin1
  _ -> ioError (IOError Nothing NoSuchThing "mkTextEncoding" ("unknown encoding:" ++ name) Nothing Nothing)
