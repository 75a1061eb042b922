{-# LANGUAGE NoImplicitPrelude #-}

-- | Encodings of text. The locale's is UTF-8 until a program sets another.
module GHC.IO.Encoding
  ( TextEncoding, textEncodingName, latin1, utf8, utf16le, utf16be, utf32le, utf32be, char8, utf8_bom, utf16, utf32
  , initLocaleEncoding, getLocaleEncoding, setLocaleEncoding, mkTextEncoding
  , getFileSystemEncoding, setFileSystemEncoding, getForeignEncoding, setForeignEncoding
  ) where

import GHC.Base
import GHC.IO.Encoding.Types
import GHC.IO.Exception
import GHC.IO.Handle.Internals
import GHC.IORef
import GHC.List
import GHC.Unicode (isAlphaNum, toUpper)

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
getForeignEncoding = pure (recovering Ignore utf8)

-- | Both encodings are fixed, so these fail for any but UTF-8.
setFileSystemEncoding, setForeignEncoding :: TextEncoding -> IO ()
setFileSystemEncoding = requireUtf8 "setFileSystemEncoding"
setForeignEncoding = requireUtf8 "setForeignEncoding"

requireUtf8 :: String -> TextEncoding -> IO ()
requireUtf8 operation encoding = when (textEncodingName encoding /= textEncodingName utf8) $
  ioError (IOError Nothing UnsupportedOperation operation "only UTF-8 is supported" Nothing Nothing)

-- | The encoding of that name, which may end in @\/\/IGNORE@, @\/\/TRANSLIT@ or @\/\/ROUNDTRIP@.
mkTextEncoding :: String -> IO TextEncoding
mkTextEncoding name = case liftA2 recovering (lookup suffix ways) (lookup key known) of
  Just encoding -> pure encoding
  Nothing -> ioError (IOError Nothing NoSuchThing "mkTextEncoding" ("unknown encoding:" ++ name) Nothing Nothing)
  where
    (stem, suffix) = break (== '/') name
    key = map toUpper (filter isAlphaNum stem)
    ways = [("", Refuse), ("//IGNORE", Ignore), ("//TRANSLIT", Transliterate), ("//ROUNDTRIP", Roundtrip)]
    known =
      [ ("UTF8", utf8), ("UTF8BOM", utf8_bom), ("UTF16", utf16), ("UTF16LE", utf16le), ("UTF16BE", utf16be)
      , ("UTF32", utf32), ("UTF32LE", utf32le), ("UTF32BE", utf32be), ("ISO88591", latin1), ("LATIN1", latin1)
      , ("ASCII", ascii), ("USASCII", ascii), ("ANSIX341968", ascii) ]
