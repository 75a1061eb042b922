{-# LANGUAGE DefaultSignatures, MagicHash, TypeFamilies #-}

-- | The classes of hashable types, and their instances. Each step is that of the 64-bit FNV-1 hash.
module Data.Hashable.Class
  ( Hashable (..), Hashable1 (..), Hashable2 (..), hashUsing, hashWithSalt1, hashWithSalt2, defaultLiftHashWithSalt
  , hashPtr, hashPtrWithSalt, hashByteArray, hashByteArrayWithSalt, Hashed, hashed, unhashed, mapHashed, traverseHashed
  , genericHashWithSalt, genericLiftHashWithSalt, GHashable (..), HashArgs (..), One, Zero
  ) where

import Control.Concurrent (ThreadId)
import Control.DeepSeq (NFData (..))
import Control.Monad (foldM)
import Data.Bits
import qualified Data.ByteString as Bytes
import qualified Data.ByteString.Lazy as LazyBytes
import Data.ByteString.Short (ShortByteString, fromShort)
import Data.Complex (Complex (..))
import Data.Fixed (Fixed (..))
import Data.Foldable (foldl')
import Data.Functor.Compose
import Data.Functor.Const
import Data.Functor.Identity
import Data.IntMap (IntMap)
import qualified Data.IntMap as IntMap
import Data.IntSet (IntSet)
import qualified Data.IntSet as IntSet
import Data.Kind (Type)
import Data.Map (Map)
import qualified Data.Map as Map
import Data.Ratio
import Data.Semigroup
import Data.Sequence (Seq)
import Data.Set (Set)
import Data.String (IsString (..))
import qualified Data.Text as Text
import qualified Data.Text.Lazy as LazyText
import Data.Tree (Tree (..))
import Data.Typeable
import Data.Unique (Unique, hashUnique)
import Data.Version (Version (..))
import Data.Void (Void, absurd)
import Foreign.Ptr
import Foreign.Storable (peekByteOff)
import GHC.Base (ByteArray#, Int (..), Integer (..), NonEmpty (..), indexWord8Array#, sizeofByteArray#)
import GHC.Fingerprint (Fingerprint (..))
import GHC.Float (castDoubleToWord64, castFloatToWord32)
import GHC.Generics
import GHC.Sized
import Numeric.Natural (Natural)

infixl 0 `hashWithSalt`

-- | Types whose equal values have equal hashes.
class Hashable a where
  -- | Mixes a value into a hash.
  hashWithSalt :: Int -> a -> Int
  default hashWithSalt :: (Generic a, GHashable Zero (Rep a)) => Int -> a -> Int
  hashWithSalt = genericHashWithSalt

  hash :: a -> Int
  hash = hashWithSalt defaultSalt

-- | 'Hashable' for containers.
class Hashable1 t where
  liftHashWithSalt :: (Int -> a -> Int) -> Int -> t a -> Int
  default liftHashWithSalt :: (Generic1 t, GHashable One (Rep1 t)) => (Int -> a -> Int) -> Int -> t a -> Int
  liftHashWithSalt = genericLiftHashWithSalt

-- | 'Hashable1' for two kinds of element.
class Hashable2 t where
  liftHashWithSalt2 :: (Int -> a -> Int) -> (Int -> b -> Int) -> Int -> t a b -> Int

defaultSalt :: Int
defaultSalt = -3750763034362895579

mix :: Integral a => Int -> a -> Int
mix salt n = (salt * 1099511628211) `xor` fromIntegral n
{-# INLINE mix #-}

-- | Sets the second constructor of a type apart from the first.
otherCase :: Int
otherCase = 0x5555555555555555

-- | Hashes a value by what a function makes of it.
hashUsing :: Hashable b => (a -> b) -> Int -> a -> Int
hashUsing f salt = hashWithSalt salt . f

-- | 'hashWithSalt' by way of 'Hashable1'.
hashWithSalt1 :: (Hashable1 f, Hashable a) => Int -> f a -> Int
hashWithSalt1 = liftHashWithSalt hashWithSalt

-- | 'hashWithSalt' by way of 'Hashable2'.
hashWithSalt2 :: (Hashable2 f, Hashable a, Hashable b) => Int -> f a b -> Int
hashWithSalt2 = liftHashWithSalt2 hashWithSalt hashWithSalt

-- | 'liftHashWithSalt' by way of 'Hashable2'.
defaultLiftHashWithSalt :: (Hashable2 f, Hashable a) => (Int -> b -> Int) -> Int -> f a b -> Int
defaultLiftHashWithSalt = liftHashWithSalt2 hashWithSalt

-- | The hash of that many bytes at an address.
hashPtr :: Ptr a -> Int -> IO Int
hashPtr start count = hashPtrWithSalt start count defaultSalt

-- | 'hashPtr' with a salt, which comes last.
hashPtrWithSalt :: Ptr a -> Int -> Int -> IO Int
hashPtrWithSalt start count salt = foldM (\ !total i -> mix @Word8 total <$> peekByteOff start i) salt [0 .. count - 1]

-- | The hash of the bytes with that offset and count.
hashByteArray :: ByteArray# -> Int -> Int -> Int
hashByteArray bytes offset count = hashByteArrayWithSalt bytes offset count defaultSalt

-- | 'hashByteArray' with a salt, which comes last.
hashByteArrayWithSalt :: ByteArray# -> Int -> Int -> Int -> Int
hashByteArrayWithSalt bytes offset count salt =
  foldl' (\total (I# i) -> mix total (W8# (indexWord8Array# bytes i))) salt [offset .. offset + count - 1]

-- * Numbers

instance Hashable Int where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Int8 where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Int16 where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Int32 where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Int64 where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Word where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Word8 where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Word16 where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Word32 where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Word64 where hashWithSalt = mix
instance Hashable () where { hashWithSalt = hashUsing fromEnum; hash = fromEnum }
instance Hashable Bool where { hashWithSalt = hashUsing fromEnum; hash = fromEnum }
instance Hashable Ordering where { hashWithSalt = hashUsing fromEnum; hash = fromEnum }
instance Hashable Char where { hashWithSalt = hashUsing fromEnum; hash = fromEnum }
instance Hashable Float where { hashWithSalt = hashUsing hash; hash x = if x == 0 then 0 else hash (castFloatToWord32 x) }
instance Hashable Double where { hashWithSalt = hashUsing hash; hash x = if x == 0 then 0 else hash (castDoubleToWord64 x) }
instance Hashable (Fixed a) where hashWithSalt salt (MkFixed n) = hashWithSalt salt n
instance Hashable a => Hashable (Ratio a) where
  hashWithSalt salt ratio = salt `hashWithSalt` numerator ratio `hashWithSalt` denominator ratio
  hash ratio = hash (numerator ratio) `hashWithSalt` denominator ratio

instance Hashable a => Hashable (Complex a) where
  hashWithSalt salt (x :+ y) = salt `hashWithSalt` x `hashWithSalt` y
  hash (x :+ y) = hash x `hashWithSalt` y

instance Hashable Integer where
  hashWithSalt salt (IS n) = mix salt (I# n)
  hashWithSalt salt (IP limbs) = mixLimbs salt limbs
  hashWithSalt salt (IN limbs) = negate (mixLimbs salt limbs)
  hash (IS n) = I# n
  hash n = hashWithSalt defaultSalt n

instance Hashable Natural where
  hashWithSalt salt n = if fitsWord n then mix salt n else hashWithSalt salt (toInteger n)
  hash n = if fitsWord n then fromIntegral n else hash (toInteger n)

fitsWord :: Natural -> Bool
fitsWord n = n <= fromIntegral (maxBound :: Word)

mixLimbs :: Int -> ByteArray# -> Int
mixLimbs salt limbs = let size = I# (sizeofByteArray# limbs) in mix (hashByteArrayWithSalt limbs 0 size salt) (size `quot` 8)

-- * Strings

instance Hashable Bytes.ByteString where
  hashWithSalt salt bytes = Bytes.foldl' mix (mix salt (Bytes.length bytes)) bytes

instance Hashable LazyBytes.ByteString where
  hashWithSalt salt bytes = mix (LazyBytes.foldl' mix salt bytes) (LazyBytes.length bytes)

instance Hashable ShortByteString where
  hashWithSalt = hashUsing fromShort

instance Hashable Text.Text where
  hashWithSalt salt text = Text.foldl' mixUtf16 (mix salt (Text.foldl' countUtf16 0 text)) text

instance Hashable LazyText.Text where
  hashWithSalt salt text = mix (LazyText.foldl' mixUtf16 salt text) (LazyText.foldl' countUtf16 0 text)

-- | A text is hashed as the little-endian UTF-16 that it is under GHC, so that tables keep their order.
mixUtf16 :: Int -> Char -> Int
mixUtf16 salt c
  | point < 0x10000 = unit salt point
  | otherwise = unit (unit salt (0xD7C0 + point `unsafeShiftR` 10)) (0xDC00 + point .&. 0x3FF)
  where
    point = fromEnum c
    unit total code = mix (mix total (code .&. 0xFF)) (code `unsafeShiftR` 8)

countUtf16 :: Int -> Char -> Int
countUtf16 count c = count + if c < '\x10000' then 1 else 2

-- * Containers

data Counting = Counting !Int !Int

instance Hashable1 [] where
  liftHashWithSalt f salt list = case foldl' (\(Counting total n) x -> Counting (f total x) (n + 1)) (Counting salt 0) list of
    Counting total n -> mix total n

instance Hashable1 Maybe where liftHashWithSalt f salt = maybe (mix salt (0 :: Int)) (f (mix salt otherCase))
instance Hashable1 NonEmpty where liftHashWithSalt f salt (x :| xs) = liftHashWithSalt f (f salt x) xs
instance Hashable1 Identity where liftHashWithSalt f salt = f salt . runIdentity
instance Hashable1 Proxy where liftHashWithSalt _ = const
instance Hashable1 Set where liftHashWithSalt f salt set = foldl' f (mix salt (length set)) set
instance Hashable1 Seq where liftHashWithSalt f salt items = foldl' f (mix salt (length items)) items
instance Hashable1 Tree where liftHashWithSalt f salt (Node x below) = liftHashWithSalt (liftHashWithSalt f) (f salt x) below
instance Hashable1 IntMap where
  liftHashWithSalt f salt entries = IntMap.foldlWithKey' (\total -> f . mix total) (mix salt (length entries)) entries

instance (Hashable1 f, Hashable1 g) => Hashable1 (Compose f g) where
  liftHashWithSalt f salt = liftHashWithSalt (liftHashWithSalt f) salt . getCompose

instance Hashable2 Either where liftHashWithSalt2 f g salt = either (f (mix salt (0 :: Int))) (g (mix salt otherCase))
instance Hashable2 (,) where liftHashWithSalt2 f g salt (a, b) = g (f salt a) b
instance Hashable2 Const where liftHashWithSalt2 f _ salt = f salt . getConst
instance Hashable2 Map where
  liftHashWithSalt2 f g salt entries = Map.foldlWithKey' (\total -> g . f total) (mix salt (length entries)) entries

instance Hashable a => Hashable1 (Either a) where liftHashWithSalt = defaultLiftHashWithSalt
instance Hashable a => Hashable1 ((,) a) where liftHashWithSalt = defaultLiftHashWithSalt
instance Hashable a => Hashable1 (Const a) where liftHashWithSalt = defaultLiftHashWithSalt
instance Hashable a => Hashable1 (Map a) where liftHashWithSalt = defaultLiftHashWithSalt

instance Hashable a => Hashable [a] where hashWithSalt = hashWithSalt1
instance Hashable a => Hashable (NonEmpty a) where hashWithSalt = hashWithSalt1
instance Hashable a => Hashable (Identity a) where hashWithSalt = hashWithSalt1
instance Hashable a => Hashable (Set a) where hashWithSalt = hashWithSalt1
instance Hashable a => Hashable (Seq a) where hashWithSalt = hashWithSalt1
instance Hashable a => Hashable (Tree a) where hashWithSalt = hashWithSalt1
instance Hashable a => Hashable (IntMap a) where hashWithSalt = hashWithSalt1
instance (Hashable1 f, Hashable1 g, Hashable a) => Hashable (Compose f g a) where hashWithSalt = hashWithSalt1
instance (Hashable k, Hashable a) => Hashable (Map k a) where hashWithSalt = hashWithSalt2
instance Hashable IntSet where hashWithSalt salt set = IntSet.foldl' mix (mix salt (IntSet.size set)) set

instance Hashable a => Hashable (Maybe a) where
  hashWithSalt = hashWithSalt1
  hash = maybe 0 (hashWithSalt otherCase)

instance (Hashable a, Hashable b) => Hashable (Either a b) where
  hashWithSalt = hashWithSalt2
  hash = either (hashWithSalt 0) (hashWithSalt otherCase)

instance (Hashable a, Hashable b) => Hashable (a, b) where
  hashWithSalt salt (a, b) = salt `hashWithSalt` a `hashWithSalt` b
  hash (a, b) = hash a `hashWithSalt` b

instance (Hashable a, Hashable b, Hashable c) => Hashable (a, b, c) where
  hashWithSalt salt (a, b, c) = salt `hashWithSalt` a `hashWithSalt` (b, c)
  hash (a, b, c) = hash a `hashWithSalt` (b, c)

instance (Hashable a, Hashable b, Hashable c, Hashable d) => Hashable (a, b, c, d) where
  hashWithSalt salt (a, b, c, d) = salt `hashWithSalt` a `hashWithSalt` (b, c, d)
  hash (a, b, c, d) = hash a `hashWithSalt` (b, c, d)

instance (Hashable a, Hashable b, Hashable c, Hashable d, Hashable e) => Hashable (a, b, c, d, e) where
  hashWithSalt salt (a, b, c, d, e) = salt `hashWithSalt` a `hashWithSalt` (b, c, d, e)
  hash (a, b, c, d, e) = hash a `hashWithSalt` (b, c, d, e)

instance (Hashable a, Hashable b, Hashable c, Hashable d, Hashable e, Hashable f) => Hashable (a, b, c, d, e, f) where
  hashWithSalt salt (a, b, c, d, e, f) = salt `hashWithSalt` a `hashWithSalt` (b, c, d, e, f)
  hash (a, b, c, d, e, f) = hash a `hashWithSalt` (b, c, d, e, f)

instance (Hashable a, Hashable b, Hashable c, Hashable d, Hashable e, Hashable f, Hashable g) => Hashable (a, b, c, d, e, f, g) where
  hashWithSalt salt (a, b, c, d, e, f, g) = salt `hashWithSalt` a `hashWithSalt` (b, c, d, e, f, g)
  hash (a, b, c, d, e, f, g) = hash a `hashWithSalt` (b, c, d, e, f, g)

-- * Other types

instance Hashable a => Hashable (Const a b) where hashWithSalt = hashUsing getConst
instance Hashable a => Hashable (Min a) where hashWithSalt = hashUsing getMin
instance Hashable a => Hashable (Max a) where hashWithSalt = hashUsing getMax
instance Hashable a => Hashable (First a) where hashWithSalt = hashUsing getFirst
instance Hashable a => Hashable (Last a) where hashWithSalt = hashUsing getLast
instance Hashable a => Hashable (Option a) where hashWithSalt = hashUsing getOption
instance Hashable a => Hashable (WrappedMonoid a) where hashWithSalt = hashUsing unwrapMonoid
instance Hashable a => Hashable (Arg a b) where hashWithSalt salt (Arg a _) = hashWithSalt salt a
instance Hashable (Proxy a) where { hashWithSalt = const; hash _ = 0 }
instance Hashable Void where hashWithSalt _ = absurd
instance Hashable (Ptr a) where hashWithSalt = hashUsing (`minusPtr` nullPtr)
instance Hashable (FunPtr a) where hashWithSalt = hashUsing castFunPtrToPtr
instance Hashable IntPtr where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable WordPtr where { hashWithSalt = mix; hash = fromIntegral }
instance Hashable Unique where { hashWithSalt = hashUsing hashUnique; hash = hashUnique }
instance Hashable ThreadId where hashWithSalt = hashUsing show
instance Hashable Fingerprint where hashWithSalt salt (Fingerprint high _) = mix salt high
instance Hashable TypeRep where hashWithSalt = hashUsing show
instance Hashable Version where hashWithSalt salt (Version branch tags) = salt `hashWithSalt` branch `hashWithSalt` tags

-- | A value that remembers its hash.
data Hashed a = Hashed a !Int
  deriving (Foldable)

instance Eq a => Eq (Hashed a) where Hashed a m == Hashed b n = m == n && a == b
instance Ord a => Ord (Hashed a) where compare a b = compare (unhashed a) (unhashed b)
instance NFData a => NFData (Hashed a) where rnf = rnf . unhashed
instance Hashable (Hashed a) where { hashWithSalt = hashUsing hash; hash (Hashed _ known) = known }
instance (IsString a, Hashable a) => IsString (Hashed a) where fromString = hashed . fromString
instance Show a => Show (Hashed a) where
  showsPrec precedence (Hashed a _) = showParen (precedence > 10) (showString "hashed " . showsPrec 11 a)

-- | Hashes a value once and for all.
hashed :: Hashable a => a -> Hashed a
hashed a = Hashed a (hash a)

-- | The value.
unhashed :: Hashed a -> a
unhashed (Hashed a _) = a

-- | Changes the value.
mapHashed :: Hashable b => (a -> b) -> Hashed a -> Hashed b
mapHashed f = hashed . f . unhashed

-- | Changes the value with an effect.
traverseHashed :: (Hashable b, Functor f) => (a -> f b) -> Hashed a -> f (Hashed b)
traverseHashed f = fmap hashed . f . unhashed

-- * Generic representations

-- | Whether a representation is that of 'Generic' or of 'Generic1'.
data Zero
data One

-- | The way to hash the parameter, if there is one.
data family HashArgs arity a :: Type
data instance HashArgs Zero a = HashArgs0
newtype instance HashArgs One a = HashArgs1 (Int -> a -> Int)

-- | Representations whose fields can be hashed.
class GHashable arity f where
  ghashWithSalt :: HashArgs arity a -> Int -> f a -> Int

-- | 'hashWithSalt' for any type.
genericHashWithSalt :: (Generic a, GHashable Zero (Rep a)) => Int -> a -> Int
genericHashWithSalt salt = ghashWithSalt HashArgs0 salt . from

-- | 'liftHashWithSalt' for any type.
genericLiftHashWithSalt :: (Generic1 t, GHashable One (Rep1 t)) => (Int -> a -> Int) -> Int -> t a -> Int
genericLiftHashWithSalt f salt = ghashWithSalt (HashArgs1 f) salt . from1

instance GHashable arity V1 where ghashWithSalt _ salt _ = hashWithSalt salt ()
instance GHashable arity U1 where ghashWithSalt _ salt U1 = hashWithSalt salt ()
instance GHashable One Par1 where ghashWithSalt (HashArgs1 f) salt = f salt . unPar1
instance Hashable a => GHashable arity (K1 i a) where ghashWithSalt _ = hashUsing unK1
instance Hashable1 f => GHashable One (Rec1 f) where ghashWithSalt (HashArgs1 f) salt = liftHashWithSalt f salt . unRec1
instance GHashable arity f => GHashable arity (M1 i c f) where ghashWithSalt how salt = ghashWithSalt how salt . unM1
instance (Choice arity f, Choice arity g) => GHashable arity (f :+: g) where ghashWithSalt how salt = hashChoice how salt 0

instance (Hashable1 f, GHashable One g) => GHashable One (f :.: g) where
  ghashWithSalt how salt = liftHashWithSalt (ghashWithSalt how) salt . unComp1

instance (GHashable arity f, GHashable arity g) => GHashable arity (f :*: g) where
  ghashWithSalt how salt (a :*: b) = ghashWithSalt how (ghashWithSalt how salt a) b

-- | Constructors, whose positions are hashed before their fields.
class Choice arity f where
  choices :: HashArgs arity a -> Proxy f -> Int
  hashChoice :: HashArgs arity a -> Int -> Int -> f a -> Int

instance GHashable arity f => Choice arity (M1 i c f) where
  choices _ _ = 1
  hashChoice how salt = ghashWithSalt how . mix salt

instance (Choice arity f, Choice arity g) => Choice arity (f :+: g) where
  choices how _ = choices how (Proxy @f) + choices how (Proxy @g)
  hashChoice how salt first (L1 a) = hashChoice how salt first a
  hashChoice how salt first (R1 a) = hashChoice how salt (first + choices how (Proxy @f)) a
