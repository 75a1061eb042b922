{-# LANGUAGE CPP, DefaultSignatures #-}

-- | Sources of random bits, and uniform distributions drawn from them.
module System.Random.Internal
  ( RandomGen (..), StdGen (..), mkStdGen, StatefulGen (..), StateGenM (..), runStateGen
  , Uniform (..), UniformRange (..), uniformDouble01M, uniformFloat01M
  , Finite, uniformViaFiniteM, genShortByteStringIO, bytesFrom
  ) where

import Control.DeepSeq (NFData)
import Control.Monad (foldM, replicateM)
import Control.Monad.IO.Class (MonadIO)
import Control.Monad.State.Strict (MonadState (..), State, runState)
import Data.Bits (countLeadingZeros, shiftL, shiftR, testBit, (.&.), (.|.))
import Data.ByteString.Short (ShortByteString, pack)
import Data.Char (chr, ord)
import Data.Int (Int16, Int32, Int64, Int8)
import Data.Word (Word16, Word32, Word64, Word8)
import Foreign.C.Types
import GHC.Float (word2Double, word2Float)
import GHC.Generics (Generic (..), K1 (..), M1 (..), (:*:) (..), (:+:))
import qualified GHC.Generics as Generics
import Numeric.Natural (Natural)
import System.Random.Finite
import System.Random.SplitMix

-- | Pure generators. Define 'split', and 'genWord32' or 'genWord64' or both 'next' and 'genRange'.
class RandomGen g where
  next :: g -> (Int, g)
  next g = runStateGen g (uniformRM (genRange g))
  genRange :: g -> (Int, Int)
  genRange _ = (minBound, maxBound)
  genWord8 :: g -> (Word8, g)
  genWord8 = narrowed . genWord32
  genWord16 :: g -> (Word16, g)
  genWord16 = narrowed . genWord32
  genWord32 :: g -> (Word32, g)
  genWord32 = word32FromNext
  genWord64 :: g -> (Word64, g)
  genWord64 g = runStateGen g word64FromHalves
  genWord32R :: Word32 -> g -> (Word32, g)
  genWord32R limit g = runStateGen g (upTo32 limit)
  genWord64R :: Word64 -> g -> (Word64, g)
  genWord64R limit g = runStateGen g (upTo64 limit)
  genShortByteString :: Int -> g -> (ShortByteString, g)
  genShortByteString count g = runStateGen g (bytesFrom count . uniformWord64)
  split :: g -> (g, g)

narrowed :: (Integral a, Num b) => (a, g) -> (b, g)
narrowed (a, g) = (fromIntegral a, g)
{-# INLINE narrowed #-}

-- | Draws digits in the generator's own base until there are a thousand times as many values as needed.
word32FromNext :: RandomGen g => g -> (Word32, g)
word32FromNext start = go 1 0 start
  where
    (low, high) = genRange start
    base = toInteger high - toInteger low + 1
    go :: RandomGen g => Integer -> Integer -> g -> (Word32, g)
    go range !value g
      | range >= 1000 * 0x100000000 = (fromInteger value, g)
      | (digit, later) <- next g = go (range * base) (value * base + toInteger digit - toInteger low) later

-- | The standard generator.
newtype StdGen = StdGen {unStdGen :: SMGen}
  deriving (Eq, Show, NFData, RandomGen)

instance RandomGen SMGen where
  next = nextInt
  genWord32 = nextWord32
  genWord64 = nextWord64
  {-# INLINE genWord64 #-}
  split = splitSMGen

-- | The generator for a seed.
mkStdGen :: Int -> StdGen
mkStdGen = StdGen . mkSMGen . fromIntegral

-- | Generators whose state a monad keeps. Define 'uniformWord32' or 'uniformWord64'.
class Monad m => StatefulGen g m where
  uniformWord8 :: g -> m Word8
  uniformWord8 = fmap fromIntegral . uniformWord32
  uniformWord16 :: g -> m Word16
  uniformWord16 = fmap fromIntegral . uniformWord32
  uniformWord32 :: g -> m Word32
  uniformWord32 = fmap fromIntegral . uniformWord64
  uniformWord64 :: g -> m Word64
  uniformWord64 = word64FromHalves
  uniformWord32R :: Word32 -> g -> m Word32
  uniformWord32R = upTo32
  uniformWord64R :: Word64 -> g -> m Word64
  uniformWord64R = upTo64
  uniformShortByteString :: Int -> g -> m ShortByteString
  uniformShortByteString count = bytesFrom count . uniformWord64

-- | That many bytes of the words that an action draws, each from its low end.
genShortByteStringIO :: MonadIO m => Int -> m Word64 -> m ShortByteString
genShortByteStringIO = bytesFrom

bytesFrom :: Monad m => Int -> m Word64 -> m ShortByteString
bytesFrom count draw = pack . take count . concatMap bytes <$> replicateM ((count + 7) `div` 8) draw
  where
    bytes word = [fromIntegral (word `shiftR` place) | place <- [0, 8 .. 56]]

word64FromHalves :: StatefulGen g m => g -> m Word64
word64FromHalves g = do
  low <- uniformWord32 g
  high <- uniformWord32 g
  pure (fromIntegral high `shiftL` 32 .|. fromIntegral low)

-- | Stands for the pure generator that is a monad's state.
data StateGenM g = StateGenM

instance (RandomGen g, MonadState g m) => StatefulGen (StateGenM g) m where
  uniformWord8 _ = state genWord8
  uniformWord16 _ = state genWord16
  uniformWord32 _ = state genWord32
  uniformWord64 _ = state genWord64

-- | Draws from a pure generator.
runStateGen :: g -> (StateGenM g -> State g a) -> (a, g)
runStateGen g draw = runState (draw StateGenM) g
{-# INLINE runStateGen #-}

-- | Types with a uniform distribution over all their values.
class Uniform a where
  uniformM :: StatefulGen g m => g -> m a
  default uniformM :: (StatefulGen g m, Generic a, UniformFields (Rep a)) => g -> m a
  uniformM = fmap to . uniformFields

-- | Generic representations whose fields are drawn one by one. A choice of constructors is drawn as a whole.
class UniformFields f where
  uniformFields :: StatefulGen g m => g -> m (f p)

instance UniformFields Generics.U1 where uniformFields _ = pure Generics.U1
instance Uniform a => UniformFields (K1 i a) where uniformFields = fmap K1 . uniformM
instance UniformFields f => UniformFields (M1 i c f) where uniformFields = fmap M1 . uniformFields
instance (Counted f, Counted g) => UniformFields (f :+: g) where uniformFields = numbered shapes
instance (UniformFields f, UniformFields g) => UniformFields (f :*: g) where
  uniformFields g = (:*:) <$> uniformFields g <*> uniformFields g

-- | Any value of a type, each as likely as another.
uniformViaFiniteM :: (StatefulGen g m, Generic a, Counted (Rep a)) => g -> m a
uniformViaFiniteM = fmap to . numbered shapes

numbered :: StatefulGen g m => Numbering a -> g -> m a
numbered (Numbering count value) g
  | count <= 0x10000000000000000 = value . toInteger <$> upTo64 (fromInteger (count - 1)) g
  | otherwise = value <$> uniformRM (0, count - 1) g

-- | Types with a uniform distribution between two bounds, which are included and may come in either order.
class UniformRange a where
  uniformRM :: StatefulGen g m => (a, a) -> g -> m a

instance Uniform Int where uniformM = fmap fromIntegral . uniformWord64
instance Uniform Word where uniformM = fmap fromIntegral . uniformWord64
instance Uniform Int8 where uniformM = fmap fromIntegral . uniformWord8
instance Uniform Int16 where uniformM = fmap fromIntegral . uniformWord16
instance Uniform Int32 where uniformM = fmap fromIntegral . uniformWord32
instance Uniform Int64 where uniformM = fmap fromIntegral . uniformWord64
instance Uniform Word8 where uniformM = uniformWord8
instance Uniform Word16 where uniformM = uniformWord16
instance Uniform Word32 where uniformM = uniformWord32
instance Uniform Word64 where uniformM = uniformWord64
instance Uniform () where uniformM _ = pure ()
instance Uniform Bool where uniformM = fmap (`testBit` 0) . uniformWord8
instance Uniform Char where uniformM = uniformRM (minBound, maxBound)

instance (Uniform a, Uniform b) => Uniform (a, b) where
  uniformM g = (,) <$> uniformM g <*> uniformM g

instance (Uniform a, Uniform b, Uniform c) => Uniform (a, b, c) where
  uniformM g = (,,) <$> uniformM g <*> uniformM g <*> uniformM g

instance (Uniform a, Uniform b, Uniform c, Uniform d) => Uniform (a, b, c, d) where
  uniformM g = (,,,) <$> uniformM g <*> uniformM g <*> uniformM g <*> uniformM g

instance (Uniform a, Uniform b, Uniform c, Uniform d, Uniform e) => Uniform (a, b, c, d, e)
instance (Uniform a, Uniform b, Uniform c, Uniform d, Uniform e, Uniform f) => Uniform (a, b, c, d, e, f)
instance (Uniform a, Uniform b, Uniform c, Uniform d, Uniform e, Uniform f, Uniform g) => Uniform (a, b, c, d, e, f, g)

instance UniformRange Int where uniformRM = between64
instance UniformRange Int8 where uniformRM = between64
instance UniformRange Int16 where uniformRM = between64
instance UniformRange Int32 where uniformRM = between64
instance UniformRange Int64 where uniformRM = between64
instance UniformRange Word where uniformRM = between64
instance UniformRange Word64 where uniformRM = between64
instance UniformRange Word8 where uniformRM = between32
instance UniformRange Word16 where uniformRM = between32
instance UniformRange Word32 where uniformRM = between32
instance UniformRange Integer where uniformRM = betweenUnbounded
instance UniformRange Natural where uniformRM = betweenUnbounded
instance UniformRange Double where uniformRM = betweenReals uniformDouble01M
instance UniformRange Float where uniformRM = betweenReals uniformFloat01M
instance UniformRange () where uniformRM _ _ = pure ()
instance UniformRange Bool where uniformRM (a, b) g = if a == b then pure a else uniformM g
instance UniformRange Char where uniformRM (a, b) = fmap chr . between32 (ord a, ord b)

#define LIKE_ITS_NUMBER(T) deriving instance Uniform T; deriving instance UniformRange T

LIKE_ITS_NUMBER(CChar)
LIKE_ITS_NUMBER(CSChar)
LIKE_ITS_NUMBER(CUChar)
LIKE_ITS_NUMBER(CShort)
LIKE_ITS_NUMBER(CUShort)
LIKE_ITS_NUMBER(CInt)
LIKE_ITS_NUMBER(CUInt)
LIKE_ITS_NUMBER(CLong)
LIKE_ITS_NUMBER(CULong)
LIKE_ITS_NUMBER(CPtrdiff)
LIKE_ITS_NUMBER(CSize)
LIKE_ITS_NUMBER(CWchar)
LIKE_ITS_NUMBER(CSigAtomic)
LIKE_ITS_NUMBER(CLLong)
LIKE_ITS_NUMBER(CULLong)
LIKE_ITS_NUMBER(CIntPtr)
LIKE_ITS_NUMBER(CUIntPtr)
LIKE_ITS_NUMBER(CIntMax)
LIKE_ITS_NUMBER(CUIntMax)
LIKE_ITS_NUMBER(CBool)
deriving instance UniformRange CFloat
deriving instance UniformRange CDouble

-- | From 0 to 1, both included.
uniformDouble01M :: StatefulGen g m => g -> m Double
uniformDouble01M = fmap (\word -> word2Double (fromIntegral word) / 18446744073709551616) . uniformWord64

-- | From 0 to 1, both included.
uniformFloat01M :: StatefulGen g m => g -> m Float
uniformFloat01M = fmap (\word -> word2Float (fromIntegral word) / 4294967296) . uniformWord32

betweenReals :: (RealFloat a, Monad m) => (g -> m a) -> (a, a) -> g -> m a
betweenReals fraction (a, b) g
  | a == b = pure a
  | isInfinite a || isInfinite b = pure $! a + b
  | otherwise = (\x -> x * a + (1 - x) * b) <$> fraction g

between32 :: (Integral a, StatefulGen g m) => (a, a) -> g -> m a
between32 (a, b) = fmap ((min a b +) . fromIntegral) . upTo32 (fromIntegral (max a b - min a b))

between64 :: (Integral a, StatefulGen g m) => (a, a) -> g -> m a
between64 (a, b) g
  | a == b = pure a
  | otherwise = (low +) . fromIntegral <$> upTo64 (fromIntegral (max a b) - fromIntegral low) g
  where
    low = min a b

betweenUnbounded :: (Integral a, StatefulGen g m) => (a, a) -> g -> m a
betweenUnbounded (a, b) g
  | width <= toInteger (maxBound :: Word64) = between64 (a, b) g
  | otherwise = (min a b +) . fromInteger <$> scaled (64 * wordCount) (foldM addWord 0 [1 .. wordCount]) (width + 1)
  where
    width = toInteger (max a b - min a b)
    wordCount = length (takeWhile (/= 0) (iterate (`shiftR` 64) (width + 1)))
    addWord high _ = (\word -> high `shiftL` 64 .|. toInteger word) <$> uniformWord64 g
    scaled bits draw count = do
      wide <- (* count) <$> draw
      let total = 1 `shiftL` bits
      if wide .&. (total - 1) < total `rem` count then scaled bits draw count else pure (wide `shiftR` bits)

-- | Lemire's method: scales a word by multiplying, and rejects the few that would bias the result.
upTo32 :: StatefulGen g m => Word32 -> g -> m Word32
upTo32 limit g = if limit == maxBound then uniformWord32 g else go
  where
    count = limit + 1
    go = do
      word <- uniformWord32 g
      let wide = fromIntegral word * fromIntegral count :: Word64
      if fromIntegral wide < negate count `rem` count then go else pure (fromIntegral (wide `shiftR` 32))

-- | Keeps as many low bits as the limit has, and tries again if that is too much.
upTo64 :: StatefulGen g m => Word64 -> g -> m Word64
upTo64 limit g = go
  where
    mask = maxBound `shiftR` countLeadingZeros (limit .|. 1)
    go = uniformWord64 g >>= \word -> if word .&. mask > limit then go else pure (word .&. mask)
