-- | The strings of C: in UTF-8, with one byte for each character (@CA@), or with one wide character (@CW@).
module Foreign.C.String
  ( CString, CStringLen, peekCString, peekCStringLen, newCString, newCStringLen, withCString, withCStringLen
  , charIsRepresentable, castCharToCChar, castCCharToChar, castCharToCUChar, castCUCharToChar
  , castCharToCSChar, castCSCharToChar
  , peekCAString, peekCAStringLen, newCAString, newCAStringLen, withCAString, withCAStringLen
  , CWString, CWStringLen, peekCWString, peekCWStringLen, newCWString, newCWStringLen, withCWString, withCWStringLen
  ) where

import Data.Char
import Foreign.C.Types
import Foreign.Marshal.Alloc
import Foreign.Marshal.Array
import GHC.Bytes
import GHC.IO.Encoding.Types
import GHC.IO.NativeString
import GHC.Ptr

-- | Bytes that end in a zero.
type CString = Ptr CChar

-- | Bytes and their count.
type CStringLen = (Ptr CChar, Int)

-- | Wide characters that end in a zero.
type CWString = Ptr CWchar

-- | Wide characters and their count.
type CWStringLen = (Ptr CWchar, Int)

-- | Reads a string.
peekCString, peekCAString :: CString -> IO String
peekCString pointer = nativeLength pointer >>= decodeString utf8 pointer
peekCAString pointer = nativeLength pointer >>= decodeString char8 pointer

-- | Reads a counted string.
peekCStringLen, peekCAStringLen :: CStringLen -> IO String
peekCStringLen = uncurry (decodeString utf8)
peekCAStringLen = uncurry (decodeString char8)

-- | A copy on C's heap.
newCString, newCAString :: String -> IO CString
newCString = fmap fst . newCStringLen
newCAString = fmap fst . newCAStringLen

-- | A counted copy on C's heap.
newCStringLen, newCAStringLen :: String -> IO CStringLen
newCStringLen = allocate utf8
newCAStringLen = allocate char8

allocate :: TextEncoding -> String -> IO CStringLen
allocate encoding string = do
  (bytes, count) <- encodeString encoding string
  pointer <- mallocBytes (count + 1)
  (pointer, count) <$ copyToPtr bytes 0 pointer (count + 1)

-- | Lends a copy.
withCString, withCAString :: String -> (CString -> IO a) -> IO a
withCString string action = withCStringLen string (action . fst)
withCAString string action = withCAStringLen string (action . fst)

-- | Lends a counted copy.
withCStringLen, withCAStringLen :: String -> (CStringLen -> IO a) -> IO a
withCStringLen = lend utf8
withCAStringLen = lend char8

lend :: TextEncoding -> String -> (CStringLen -> IO a) -> IO a
lend encoding string action = encodeString encoding string >>= \(bytes, count) -> withPinned bytes (action . (,count))

-- | Whether a character survives in a C string.
charIsRepresentable :: Char -> IO Bool
charIsRepresentable c = pure (c /= '\0' && not (isSurrogate (ord c)))

-- | A character's low byte.
castCharToCChar :: Char -> CChar
castCharToCChar = fromIntegral . ord

-- | A character's low byte.
castCharToCUChar :: Char -> CUChar
castCharToCUChar = fromIntegral . ord

-- | A character's low byte.
castCharToCSChar :: Char -> CSChar
castCharToCSChar = fromIntegral . ord

-- | A byte as a character of Latin-1.
castCCharToChar :: CChar -> Char
castCCharToChar = castCUCharToChar . fromIntegral

-- | A byte as a character of Latin-1.
castCUCharToChar :: CUChar -> Char
castCUCharToChar = chr . fromIntegral

-- | A byte as a character of Latin-1.
castCSCharToChar :: CSChar -> Char
castCSCharToChar = castCUCharToChar . fromIntegral

-- | Reads a wide string.
peekCWString :: CWString -> IO String
peekCWString = peekArray0 '\0' . castPtr

-- | Reads a counted wide string.
peekCWStringLen :: CWStringLen -> IO String
peekCWStringLen (pointer, count) = peekArray count (castPtr pointer)

-- | A wide copy on C's heap.
newCWString :: String -> IO CWString
newCWString = fmap castPtr . newArray0 '\0'

-- | A counted wide copy on C's heap.
newCWStringLen :: String -> IO CWStringLen
newCWStringLen string = (,length string) <$> newCWString string

-- | Lends a wide copy.
withCWString :: String -> (CWString -> IO a) -> IO a
withCWString string action = withArray0 '\0' string (action . castPtr)

-- | Lends a counted wide copy.
withCWStringLen :: String -> (CWStringLen -> IO a) -> IO a
withCWStringLen string action = withCWString string (action . (,length string))
