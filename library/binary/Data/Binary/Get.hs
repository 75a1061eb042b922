-- | Reading bytes, at once or as they arrive. A name ends in its byte order.
module Data.Binary.Get
  ( Get, ByteOffset, runGet, runGetOrFail, Decoder (..), runGetIncremental, pushChunk, pushChunks, pushEndOfInput
  , skip, isEmpty, bytesRead, isolate, lookAhead, lookAheadM, lookAheadE, label, getByteString, getLazyByteString
  , getLazyByteStringNul, getRemainingLazyByteString, getWord8, getInt8, getWord16be, getWord16le, getWord16host
  , getWord32be, getWord32le, getWord32host, getWord64be, getWord64le, getWord64host, getInt16be, getInt16le
  , getInt16host, getInt32be, getInt32le, getInt32host, getInt64be, getInt64le, getInt64host, getWordhost
  , getInthost, getFloatbe, getFloatle, getFloathost, getDoublebe, getDoublele, getDoublehost
  ) where

import Control.Applicative
import Control.Monad
import Data.Bits
import Data.ByteString (ByteString)
import qualified Data.ByteString as S
import qualified Data.ByteString.Lazy as L
import Data.ByteString.Unsafe
import Data.Either (isRight)
import Data.Int
import Data.Maybe (isJust)
import Data.Word
import GHC.Float (castWord32ToFloat, castWord64ToDouble)

type ByteOffset = Int64

-- | How far reading has got. The first and the last hold the unread bytes and the count of those that were read.
data Decoder a
  = Fail !ByteString !ByteOffset String
  | Partial (Maybe ByteString -> Decoder a)
  | Done !ByteString !ByteOffset a

-- | The bytes at hand, their offset, and whether more may come.
data Input = Input !ByteString !ByteOffset !Bool

-- | A reader, given what to do when it fails and when it succeeds.
newtype Get a = Get
  {unGet :: forall r. Input -> (Input -> String -> Decoder r) -> (Input -> a -> Decoder r) -> Decoder r}

instance Functor Get where
  fmap f reader = Get (\input no yes -> unGet reader input no (\rest -> yes rest . f))

instance Applicative Get where
  pure x = Get (\input _ yes -> yes input x)
  (<*>) = ap

instance Monad Get where
  reader >>= next = Get (\input no yes -> unGet reader input no (\rest x -> unGet (next x) rest no yes))

instance MonadFail Get where
  fail message = Get (\input no _ -> no input message)

instance Alternative Get where
  empty = fail "Data.Binary.Get(Alternative).empty"
  first <|> second = Get $ \input no yes ->
    remembering first input (\start _ _ -> unGet second start no yes) (const yes)

instance MonadPlus Get

-- | Runs a reader, and also gives each continuation the input from where it began, with all that has arrived since.
remembering
  :: Get a -> Input -> (Input -> Input -> String -> Decoder r) -> (Input -> Input -> a -> Decoder r) -> Decoder r
remembering reader input@(Input bytes offset isOpen) no yes = follow [bytes] isOpen (start reader input)
  where
    follow chunks more decoder = case decoder of
      Partial next -> Partial (\chunk -> follow (maybe chunks (: chunks) chunk) (isJust chunk) (next chunk))
      Fail rest at message -> no whole (Input rest at more) message
      Done rest at x -> yes whole (Input rest at more) x
      where
        whole = Input (joined chunks) offset more

-- | Takes the latest first.
joined :: [ByteString] -> ByteString
joined [only] = only
joined chunks = S.concat (reverse chunks)

start :: Get a -> Input -> Decoder a
start reader input = unGet reader input (\(Input rest at _) -> Fail rest at) (\(Input rest at _) -> Done rest at)

runGetIncremental :: Get a -> Decoder a
runGetIncremental reader = start reader (Input S.empty 0 True)

-- | Gives the unread bytes and the offset, with a message or with the result.
runGetOrFail :: Get a -> L.ByteString -> Either (L.ByteString, ByteOffset, String) (L.ByteString, ByteOffset, a)
runGetOrFail reader = feed (runGetIncremental reader) . L.toChunks
  where
    feed (Partial next) [] = feed (next Nothing) []
    feed (Partial next) (chunk : later) = feed (next (Just chunk)) later
    feed (Fail rest at message) later = Left (L.fromChunks (rest : later), at, message)
    feed (Done rest at x) later = Right (L.fromChunks (rest : later), at, x)

runGet :: Get a -> L.ByteString -> a
runGet reader input = case runGetOrFail reader input of
  Left (_, at, message) -> error ("Data.Binary.Get.runGet at position " ++ show at ++ ": " ++ message)
  Right (_, _, x) -> x

pushChunk :: Decoder a -> ByteString -> Decoder a
pushChunk (Partial next) chunk = next (Just chunk)
pushChunk (Fail rest at message) chunk = Fail (rest <> chunk) at message
pushChunk (Done rest at x) chunk = Done (rest <> chunk) at x

pushChunks :: Decoder a -> L.ByteString -> Decoder a
pushChunks decoder input = case (decoder, L.toChunks input) of
  (Partial next, chunk : later) -> pushChunks (next (Just chunk)) (L.fromChunks later)
  (Partial _, []) -> decoder
  _ -> pushChunk decoder (L.toStrict input)

pushEndOfInput :: Decoder a -> Decoder a
pushEndOfInput (Partial next) = next Nothing
pushEndOfInput decoder = decoder

-- | Waits until that many bytes are at hand, or no more will come.
fill :: Int -> Input -> (Input -> Decoder r) -> Decoder r
fill count (Input bytes offset isOpen) next = go [bytes] (S.length bytes) isOpen
  where
    go chunks held more
      | held >= count || not more = next (Input (joined chunks) offset more)
      | otherwise = Partial (maybe (go chunks held False) (\chunk -> go (chunk : chunks) (held + S.length chunk) True))

-- | Reads that many bytes, and evaluates a function of them.
fixed :: Int -> (ByteString -> a) -> Get a
fixed count convert = Get $ \input@(Input atHand _ _) no yes ->
  let takeFrom filled@(Input bytes offset more)
        | S.length bytes < count = no filled "not enough bytes"
        | otherwise =
            yes (Input (unsafeDrop count bytes) (offset + fromIntegral count) more) $! convert (unsafeTake count bytes)
   in if S.length atHand >= count then takeFrom input else fill count input takeFrom
{-# INLINE fixed #-}

bigEndian, littleEndian :: (Bits a, Num a) => Int -> Get a
bigEndian count = fixed count (S.foldl' (\high byte -> shiftL high 8 .|. fromIntegral byte) 0)
littleEndian count = fixed count (S.foldr' (\byte high -> shiftL high 8 .|. fromIntegral byte) 0)

-- | The bytes at hand, which are not read by this. There are none only at the end.
peekChunk :: Get ByteString
peekChunk = Get (\input _ yes -> fill 1 input (\filled@(Input bytes _ _) -> yes filled bytes))

skip :: Int -> Get ()
skip = void . getLazyByteString . fromIntegral

isEmpty :: Get Bool
isEmpty = S.null <$> peekChunk

bytesRead :: Get Int64
bytesRead = Get (\input@(Input _ offset _) _ yes -> yes input offset)

-- | Runs a reader on that many bytes, all of which it must read.
isolate :: Int -> Get a -> Get a
isolate count reader
  | count < 0 = fail "isolate: negative size"
  | otherwise = getByteString count >>= finish . pushEndOfInput . pushChunk (runGetIncremental reader)
  where
    finish (Done rest _ x) | S.null rest = pure x
    finish (Done _ at _) =
      fail ("isolate: the decoder consumed " ++ show at ++ " bytes which is less than the expected " ++ show count ++ " bytes")
    finish (Fail _ _ message) = fail message
    finish (Partial _) = fail "not enough bytes"

-- | Runs a reader, and goes back to where it began unless its result passes the test.
keepingIf :: (a -> Bool) -> Get a -> Get a
keepingIf keeps reader = Get $ \input no yes ->
  remembering reader input (const no) (\whole rest x -> yes (if keeps x then rest else whole) x)

lookAhead :: Get a -> Get a
lookAhead = keepingIf (const False)

lookAheadM :: Get (Maybe a) -> Get (Maybe a)
lookAheadM = keepingIf isJust

lookAheadE :: Get (Either a b) -> Get (Either a b)
lookAheadE = keepingIf isRight

-- | Adds a line to the message of a failure.
label :: String -> Get a -> Get a
label name reader = Get (\input no -> unGet reader input (\rest message -> no rest (message ++ "\n" ++ name)))

getByteString :: Int -> Get ByteString
getByteString count = fixed (max 0 count) id

getLazyByteString :: Int64 -> Get L.ByteString
getLazyByteString = go []
  where
    go chunks left
      | left <= 0 = pure (L.fromChunks (reverse chunks))
      | otherwise = do
          chunk <- peekChunk >>= getByteString . max 1 . min (fromIntegral left) . S.length
          go (chunk : chunks) (left - fromIntegral (S.length chunk))

-- | The bytes before the first that fails the test, or before the end.
getWhile :: (Word8 -> Bool) -> Get L.ByteString
getWhile wanted = go []
  where
    go chunks = do
      chunk <- peekChunk >>= getByteString . S.length . S.takeWhile wanted
      if S.null chunk then pure (L.fromChunks (reverse chunks)) else go (chunk : chunks)

-- | The bytes before a zero, which is read too.
getLazyByteStringNul :: Get L.ByteString
getLazyByteStringNul = getWhile (/= 0) <* getWord8

getRemainingLazyByteString :: Get L.ByteString
getRemainingLazyByteString = getWhile (const True)

getWord8 :: Get Word8
getWord8 = fixed 1 unsafeHead
{-# INLINE getWord8 #-}

getInt8 :: Get Int8
getInt8 = fromIntegral <$> getWord8

getWord16be, getWord16le, getWord16host :: Get Word16
getWord16be = bigEndian 2
getWord16le = littleEndian 2
getWord16host = getWord16le

getWord32be, getWord32le, getWord32host :: Get Word32
getWord32be = bigEndian 4
getWord32le = littleEndian 4
getWord32host = getWord32le

getWord64be, getWord64le, getWord64host :: Get Word64
getWord64be = bigEndian 8
getWord64le = littleEndian 8
getWord64host = getWord64le

getInt16be, getInt16le, getInt16host :: Get Int16
getInt16be = bigEndian 2
getInt16le = littleEndian 2
getInt16host = getInt16le

getInt32be, getInt32le, getInt32host :: Get Int32
getInt32be = bigEndian 4
getInt32le = littleEndian 4
getInt32host = getInt32le

getInt64be, getInt64le, getInt64host :: Get Int64
getInt64be = bigEndian 8
getInt64le = littleEndian 8
getInt64host = getInt64le

getFloatbe, getFloatle, getFloathost :: Get Float
getFloatbe = castWord32ToFloat <$> getWord32be
getFloatle = castWord32ToFloat <$> getWord32le
getFloathost = getFloatle

getDoublebe, getDoublele, getDoublehost :: Get Double
getDoublebe = castWord64ToDouble <$> getWord64be
getDoublele = castWord64ToDouble <$> getWord64le
getDoublehost = getDoublele

getWordhost :: Get Word
getWordhost = littleEndian 8

getInthost :: Get Int
getInthost = littleEndian 8
