{-# LANGUAGE DefaultSignatures #-}

-- | Values as bytes, in a form that is the same on every machine.
module Data.Binary
  ( Binary (..), GBinaryGet (..), GBinaryPut (..), Get, Put, putWord8, getWord8, encode, decode, decodeOrFail
  , encodeFile, decodeFile, decodeFileOrFail, module Data.Word
  ) where

import Control.Arrow ((&&&))
import Control.Monad (replicateM)
import Data.Array.Unboxed
import Data.Binary.Get
import Data.Binary.Put
import Data.Bits
import qualified Data.ByteString as S
import qualified Data.ByteString.Lazy as L
import Data.ByteString.Short (ShortByteString, fromShort, toShort)
import Data.Complex (Complex)
import Data.Foldable (toList)
import Data.Functor.Identity (Identity)
import Data.Int
import qualified Data.IntMap as IntMap
import qualified Data.IntSet as IntSet
import Data.List (unfoldr)
import Data.List.NonEmpty (NonEmpty, nonEmpty)
import qualified Data.Map as Map
import Data.Monoid (Dual, Product, Sum)
import Data.Proxy (Proxy (..))
import Data.Ratio
import qualified Data.Sequence as Seq
import qualified Data.Set as Set
import Data.Text (Text)
import Data.Text.Encoding (decodeUtf8', encodeUtf8)
import qualified Data.Text.Lazy as TL
import Data.Tree (Tree)
import Data.Version (Version)
import Data.Word
import GHC.Generics
import Numeric.Natural (Natural)

-- | Types that can be written and read back. One with a 'Generic' instance needs no methods.
class Binary t where
  put :: t -> Put
  default put :: (Generic t, GBinaryPut (Rep t)) => t -> Put
  put = gput . from

  get :: Get t
  default get :: (Generic t, GBinaryGet (Rep t)) => Get t
  get = to <$> gget

  putList :: [t] -> Put
  putList items = put (length items) <> mapM_ put items

encode :: Binary a => a -> L.ByteString
encode = runPut . put

decode :: Binary a => L.ByteString -> a
decode = runGet get

decodeOrFail :: Binary a => L.ByteString -> Either (L.ByteString, ByteOffset, String) (L.ByteString, ByteOffset, a)
decodeOrFail = runGetOrFail get

encodeFile :: Binary a => FilePath -> a -> IO ()
encodeFile path = L.writeFile path . encode

decodeFile :: Binary a => FilePath -> IO a
decodeFile path = decodeFileOrFail path >>= either (error . snd) pure

decodeFileOrFail :: Binary a => FilePath -> IO (Either (ByteOffset, String) a)
decodeFileOrFail path = either failure success . decodeOrFail . L.fromStrict <$> S.readFile path
  where
    failure (_, at, message) = Left (at, message)
    success (_, _, x) = Right x

getMany :: Binary a => Int -> Get [a]
getMany = go []
  where
    go earlier count = if count <= 0 then pure (reverse earlier) else get >>= \ !x -> go (x : earlier) (count - 1)

-- | Representations that can be written. A constructor is its number, in as few bytes as suffice, then its fields.
class GBinaryPut f where
  gput :: f p -> Put

-- | Representations that can be read.
class GBinaryGet f where
  gget :: Get (f p)

instance GBinaryPut V1 where
  gput _ = mempty

instance GBinaryGet V1 where
  gget = fail "a type without constructors has no values"

instance GBinaryPut U1 where
  gput _ = mempty

instance GBinaryGet U1 where
  gget = pure U1

instance Binary a => GBinaryPut (K1 i a) where
  gput = put . unK1

instance Binary a => GBinaryGet (K1 i a) where
  gget = K1 <$> get

instance GBinaryPut f => GBinaryPut (M1 i c f) where
  gput = gput . unM1

instance GBinaryGet f => GBinaryGet (M1 i c f) where
  gget = M1 <$> gget

instance (GBinaryPut f, GBinaryPut g) => GBinaryPut (f :*: g) where
  gput (a :*: b) = gput a <> gput b

instance (GBinaryGet f, GBinaryGet g) => GBinaryGet (f :*: g) where
  gget = (:*:) <$> gget <*> gget

instance Choice (f :+: g) => GBinaryPut (f :+: g) where
  gput = putChoice (if isNarrow (Proxy @(f :+: g)) then putWord8 . fromIntegral else putWord16be . fromIntegral)

instance Choice (f :+: g) => GBinaryGet (f :+: g) where
  gget = do
    tag <- if isNarrow whole then fromIntegral <$> getWord8 else fromIntegral <$> getWord16be
    if tag < choices whole then getChoice tag else fail "Unknown encoding for constructor"
    where
      whole = Proxy @(f :+: g)

-- | Sums of constructors.
class Choice f where
  choices :: Proxy f -> Int

  -- | Takes the way to write a constructor's number.
  putChoice :: (Int -> Put) -> f p -> Put

  getChoice :: Int -> Get (f p)

isNarrow :: Choice f => Proxy f -> Bool
isNarrow = (<= 256) . choices

instance (Choice f, Choice g) => Choice (f :+: g) where
  choices _ = choices (Proxy @f) + choices (Proxy @g)
  putChoice putTag (L1 x) = putChoice putTag x
  putChoice putTag (R1 x) = putChoice (putTag . (+ choices (Proxy @f))) x
  getChoice tag = if tag < left then L1 <$> getChoice tag else R1 <$> getChoice (tag - left)
    where
      left = choices (Proxy @f)

instance (GBinaryPut f, GBinaryGet f) => Choice (C1 c f) where
  choices _ = 1
  putChoice putTag x = putTag 0 <> gput x
  getChoice _ = gget

instance Binary Char where
  put = putCharUtf8
  get = do
    leader <- getWord8
    let width = countLeadingZeros (complement leader)
        add high byte = shiftL high 6 .|. fromIntegral (byte .&. 0x3F)
    code <- foldl add (fromIntegral (leader .&. shiftR 0x7F width)) <$> replicateM (width - 1) getWord8
    if code <= 0x10FFFF then pure (toEnum code) else fail "Not a valid Unicode code point!"

instance Binary Integer where
  put n
    | n == toInteger (fromInteger n :: Int32) = putWord8 0 <> putInt32be (fromInteger n)
    | otherwise = putWord8 1 <> putInt8 (fromInteger (signum n)) <> put (digits (abs n))
  get = getWord8 >>= \tag -> if tag == 0 then toInteger <$> getInt32be else signed <$> getWord8 <*> get
    where
      signed sign = (if sign == 1 then id else negate) . fromDigits

instance Binary Natural where
  put n
    | n <= fromIntegral (maxBound :: Word64) = putWord8 0 <> putWord64be (fromIntegral n)
    | otherwise = putWord8 1 <> put (digits (toInteger n))
  get = getWord8 >>= \tag -> if tag == 0 then fromIntegral <$> getWord64be else fromInteger . fromDigits <$> get

-- | In base 256, the least significant first.
digits :: Integer -> [Word8]
digits = unfoldr (\n -> if n == 0 then Nothing else Just (fromInteger n, shiftR n 8))

fromDigits :: [Word8] -> Integer
fromDigits = foldr (\digit high -> shiftL high 8 .|. toInteger digit) 0

instance Binary Word8 where
  put = putWord8
  get = getWord8

instance Binary Int8 where
  put = putInt8
  get = getInt8

instance Binary Word16 where
  put = putWord16be
  get = getWord16be

instance Binary Word32 where
  put = putWord32be
  get = getWord32be

instance Binary Word64 where
  put = putWord64be
  get = getWord64be

instance Binary Int16 where
  put = putInt16be
  get = getInt16be

instance Binary Int32 where
  put = putInt32be
  get = getInt32be

instance Binary Int64 where
  put = putInt64be
  get = getInt64be

instance Binary Word where
  put = putWord64be . fromIntegral
  get = fromIntegral <$> getWord64be

instance Binary Int where
  put = putInt64be . fromIntegral
  get = fromIntegral <$> getInt64be

instance Binary Float where
  put = put . decodeFloat
  get = encodeFloat <$> get <*> get

instance Binary Double where
  put = put . decodeFloat
  get = encodeFloat <$> get <*> get

instance Binary a => Binary [a] where
  put = putList
  get = get >>= getMany

instance Binary a => Binary (NonEmpty a) where
  put = put . toList
  get = get >>= maybe (fail "NonEmpty is empty!") pure . nonEmpty

instance (Binary a, Integral a) => Binary (Ratio a) where
  put = put . (numerator &&& denominator)
  get = (%) <$> get <*> get

instance Binary S.ByteString where
  put = (<>) <$> put . S.length <*> putByteString
  get = get >>= getByteString

instance Binary L.ByteString where
  put = (<>) <$> put . L.length <*> putLazyByteString
  get = get >>= getLazyByteString

instance Binary ShortByteString where
  put = put . fromShort
  get = toShort <$> get

instance Binary Text where
  put = put . encodeUtf8
  get = get >>= either (fail . show) pure . decodeUtf8'

instance Binary TL.Text where
  put = put . TL.toStrict
  get = TL.fromStrict <$> get

instance Binary a => Binary (Set.Set a) where
  put = put . Set.toAscList
  get = Set.fromDistinctAscList <$> get

instance (Binary k, Binary a) => Binary (Map.Map k a) where
  put = put . Map.toAscList
  get = Map.fromDistinctAscList <$> get

instance Binary IntSet.IntSet where
  put = put . IntSet.toAscList
  get = IntSet.fromDistinctAscList <$> get

instance Binary a => Binary (IntMap.IntMap a) where
  put = put . IntMap.toAscList
  get = IntMap.fromDistinctAscList <$> get

instance Binary a => Binary (Seq.Seq a) where
  put = put . toList
  get = Seq.fromList <$> get

instance (Binary i, Ix i, Binary a) => Binary (Array i a) where
  put = put . (bounds &&& elems)
  get = listArray <$> get <*> get

instance (Binary i, Ix i, Binary a, IArray UArray a) => Binary (UArray i a) where
  put = put . (bounds &&& elems)
  get = listArray <$> get <*> get

instance Binary ()
instance Binary Bool
instance Binary Ordering
instance Binary Version
instance Binary a => Binary (Maybe a)
instance Binary a => Binary (Complex a)
instance Binary a => Binary (Identity a)
instance Binary a => Binary (Tree a)
instance Binary a => Binary (Sum a)
instance Binary a => Binary (Product a)
instance Binary a => Binary (Dual a)
instance (Binary a, Binary b) => Binary (Either a b)
instance (Binary a, Binary b) => Binary (a, b)
instance (Binary a, Binary b, Binary c) => Binary (a, b, c)
instance (Binary a, Binary b, Binary c, Binary d) => Binary (a, b, c, d)
instance (Binary a, Binary b, Binary c, Binary d, Binary e) => Binary (a, b, c, d, e)
instance (Binary a, Binary b, Binary c, Binary d, Binary e, Binary f) => Binary (a, b, c, d, e, f)
instance (Binary a, Binary b, Binary c, Binary d, Binary e, Binary f, Binary g) => Binary (a, b, c, d, e, f, g)
