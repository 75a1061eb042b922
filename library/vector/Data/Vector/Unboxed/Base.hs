{-# LANGUAGE CPP, DefaultSignatures, DerivingVia, TypeFamilies #-}

-- | Unboxed vectors, whose representation depends on the type of their elements.
module Data.Vector.Unboxed.Base
  ( Vector (..), MVector (..), Unbox, UnboxViaPrim (..), As (..), IsoUnbox (..)
  ) where

import Control.DeepSeq
import Control.Monad ((<$!>))
import Data.Coerce (Coercible, coerce)
import Data.Complex (Complex (..))
import Data.Data (Data (..))
import Data.Functor.Compose
import Data.Functor.Const
import Data.Functor.Identity
import Data.Int
import Data.Monoid (Alt (..))
import Data.Ord (Down (..))
import Data.Primitive.Types (Prim)
import Data.Semigroup
import Data.Vector.Fusion.Util
import qualified Data.Vector.Generic as Generic
import qualified Data.Vector.Generic.Mutable.Base as Mutable
import qualified Data.Vector.Primitive.Base as Primitive
import Data.Word
import qualified GHC.Exts as Exts
import GHC.Generics (Generic (..))
import Text.Read (Read (..), readListPrecDefault)

-- The macros bracket their types, which may be applications.
{- HLINT ignore "Redundant bracket" -}

data family Vector a
data family MVector s a

-- | Types that unboxed vectors can hold.
class (Generic.Vector Vector a, Mutable.MVector MVector a) => Unbox a

-- The instances for a type whose vectors wrap those of another. TO and FROM convert an element, and FORCE applies FROM.
#define WRAPPING(CONTEXT, T, V, MV, TO, FROM, FORCE) \
instance CONTEXT => Unbox (T); \
instance CONTEXT => Mutable.MVector MVector (T) where \
  { basicLength (MV v) = Mutable.basicLength v; basicOverlaps (MV a) (MV b) = Mutable.basicOverlaps a b \
  ; basicUnsafeSlice i n (MV v) = MV (Mutable.basicUnsafeSlice i n v) \
  ; basicUnsafeNew n = MV <$> Mutable.basicUnsafeNew n; basicInitialize (MV v) = Mutable.basicInitialize v \
  ; basicUnsafeRead (MV v) i = Mutable.basicUnsafeRead v i >>= \x -> return FORCE FROM x \
  ; basicUnsafeWrite (MV v) i x = Mutable.basicUnsafeWrite v i (TO x) \
  ; {-# INLINE basicUnsafeRead #-}; {-# INLINE basicUnsafeWrite #-} \
  ; basicClear (MV v) = Mutable.basicClear v; basicSet (MV v) x = Mutable.basicSet v (TO x) \
  ; basicUnsafeCopy (MV a) (MV b) = Mutable.basicUnsafeCopy a b \
  ; basicUnsafeMove (MV a) (MV b) = Mutable.basicUnsafeMove a b }; \
instance CONTEXT => Generic.Vector Vector (T) where \
  { basicLength (V v) = Generic.basicLength v; basicUnsafeSlice i n (V v) = V (Generic.basicUnsafeSlice i n v) \
  ; basicUnsafeFreeze (MV v) = V <$> Generic.basicUnsafeFreeze v \
  ; basicUnsafeThaw (V v) = MV <$> Generic.basicUnsafeThaw v \
  ; basicUnsafeIndexM (V v) i = Generic.basicUnsafeIndexM v i >>= \x -> Box FORCE FROM x \
  ; {-# INLINE basicUnsafeIndexM #-}; elemseq (V v) x = Generic.elemseq v (TO x) }

-- | Gives unboxed vectors to a 'Prim' type, by @deriving via@.
newtype UnboxViaPrim a = UnboxViaPrim a

newtype instance Vector (UnboxViaPrim a) = V_UnboxViaPrim (Primitive.Vector a)
newtype instance MVector s (UnboxViaPrim a) = MV_UnboxViaPrim (Primitive.MVector s a)
WRAPPING(Prim a, UnboxViaPrim a, V_UnboxViaPrim, MV_UnboxViaPrim, coerce, coerce, $)

-- | Gives unboxed vectors to a type @a@ that is stored as a @b@, by @deriving via@.
newtype As a b = As a

-- | Types that are stored as another. A record with 'Generic' needs no methods to be stored as the tuple of its fields.
class IsoUnbox a b where
  toURepr :: a -> b
  default toURepr :: (Generic a, Generic b, Coercible (Rep a ()) (Rep b ())) => a -> b
  toURepr = generically
  fromURepr :: b -> a
  default fromURepr :: (Generic a, Generic b, Coercible (Rep b ()) (Rep a ())) => b -> a
  fromURepr = generically

generically :: forall a b. (Generic a, Generic b, Coercible (Rep a ()) (Rep b ())) => a -> b
generically a = to (coerce (from a :: Rep a ()) :: Rep b ())
{-# INLINE generically #-}

newtype instance Vector (As a b) = V_UnboxAs (Vector b)
newtype instance MVector s (As a b) = MV_UnboxAs (MVector s b)
WRAPPING((IsoUnbox a b, Unbox b), As a b, V_UnboxAs, MV_UnboxAs, (\(As a) -> toURepr a), (As . fromURepr), $!)

-- * Numbers and characters

#define PRIMITIVE(T, V, MV) \
newtype instance Vector T = V (Primitive.Vector T); newtype instance MVector s T = MV (Primitive.MVector s T); \
deriving via UnboxViaPrim T instance Mutable.MVector MVector T; \
deriving via UnboxViaPrim T instance Generic.Vector Vector T; \
instance Unbox T

PRIMITIVE(Int, V_Int, MV_Int)
PRIMITIVE(Int8, V_Int8, MV_Int8)
PRIMITIVE(Int16, V_Int16, MV_Int16)
PRIMITIVE(Int32, V_Int32, MV_Int32)
PRIMITIVE(Int64, V_Int64, MV_Int64)
PRIMITIVE(Word, V_Word, MV_Word)
PRIMITIVE(Word8, V_Word8, MV_Word8)
PRIMITIVE(Word16, V_Word16, MV_Word16)
PRIMITIVE(Word32, V_Word32, MV_Word32)
PRIMITIVE(Word64, V_Word64, MV_Word64)
PRIMITIVE(Float, V_Float, MV_Float)
PRIMITIVE(Double, V_Double, MV_Double)
PRIMITIVE(Char, V_Char, MV_Char)

newtype instance Vector Bool = V_Bool (Primitive.Vector Word8)
newtype instance MVector s Bool = MV_Bool (Primitive.MVector s Word8)
WRAPPING((), Bool, V_Bool, MV_Bool, (fromIntegral . fromEnum), (/= 0), $!)

-- * Tuples, which have a vector for each part

newtype instance Vector () = V_Unit Int
newtype instance MVector s () = MV_Unit Int

instance Unbox ()

instance Mutable.MVector MVector () where
  basicLength (MV_Unit count) = count
  basicUnsafeSlice _ count _ = MV_Unit count
  basicOverlaps _ _ = False
  basicUnsafeNew = return . MV_Unit
  basicInitialize _ = return ()
  basicUnsafeRead _ _ = return ()
  basicUnsafeWrite _ _ () = return ()
  basicUnsafeCopy _ _ = return ()

instance Generic.Vector Vector () where
  basicLength (V_Unit count) = count
  basicUnsafeSlice _ count _ = V_Unit count
  basicUnsafeFreeze (MV_Unit count) = return (V_Unit count)
  basicUnsafeThaw (V_Unit count) = return (MV_Unit count)
  basicUnsafeIndexM _ _ = Box ()
  elemseq _ = seq

data instance Vector (a, b) = V_2 !Int !(Vector a) !(Vector b)
data instance MVector s (a, b) = MV_2 !Int !(MVector s a) !(MVector s b)

instance (Unbox a, Unbox b) => Unbox (a, b)

instance (Unbox a, Unbox b) => Mutable.MVector MVector (a, b) where
  basicLength (MV_2 count _ _) = count
  basicUnsafeSlice i n (MV_2 _ as bs) = MV_2 n (Mutable.basicUnsafeSlice i n as) (Mutable.basicUnsafeSlice i n bs)
  basicOverlaps (MV_2 _ as bs) (MV_2 _ cs ds) = Mutable.basicOverlaps as cs || Mutable.basicOverlaps bs ds
  basicUnsafeNew count = Mutable.basicUnsafeNew count >>= \as -> MV_2 count as <$!> Mutable.basicUnsafeNew count
  basicInitialize (MV_2 _ as bs) = Mutable.basicInitialize as >> Mutable.basicInitialize bs
  basicUnsafeRead (MV_2 _ as bs) i = (,) <$> Mutable.basicUnsafeRead as i <*> Mutable.basicUnsafeRead bs i
  {-# INLINE basicUnsafeRead #-}
  basicUnsafeWrite (MV_2 _ as bs) i (a, b) = Mutable.basicUnsafeWrite as i a >> Mutable.basicUnsafeWrite bs i b
  {-# INLINE basicUnsafeWrite #-}
  basicClear (MV_2 _ as bs) = Mutable.basicClear as >> Mutable.basicClear bs
  basicSet (MV_2 _ as bs) (a, b) = Mutable.basicSet as a >> Mutable.basicSet bs b
  basicUnsafeCopy (MV_2 _ as bs) (MV_2 _ cs ds) = Mutable.basicUnsafeCopy as cs >> Mutable.basicUnsafeCopy bs ds
  basicUnsafeMove (MV_2 _ as bs) (MV_2 _ cs ds) = Mutable.basicUnsafeMove as cs >> Mutable.basicUnsafeMove bs ds

instance (Unbox a, Unbox b) => Generic.Vector Vector (a, b) where
  basicLength (V_2 count _ _) = count
  basicUnsafeSlice i n (V_2 _ as bs) = V_2 n (Generic.basicUnsafeSlice i n as) (Generic.basicUnsafeSlice i n bs)
  basicUnsafeFreeze (MV_2 count as bs) =
    Generic.basicUnsafeFreeze as >>= \xs -> V_2 count xs <$!> Generic.basicUnsafeFreeze bs
  basicUnsafeThaw (V_2 count as bs) =
    Generic.basicUnsafeThaw as >>= \xs -> MV_2 count xs <$!> Generic.basicUnsafeThaw bs
  basicUnsafeIndexM (V_2 _ as bs) i = (,) <$> Generic.basicUnsafeIndexM as i <*> Generic.basicUnsafeIndexM bs i
  {-# INLINE basicUnsafeIndexM #-}
  elemseq (V_2 _ as bs) (a, b) = Generic.elemseq as a . Generic.elemseq bs b

#define STORED_AS(CONTEXT, T, V, MV, STORED, TO, FROM) \
newtype instance Vector (T) = V (Vector (STORED)); newtype instance MVector s (T) = MV (MVector s (STORED)); \
WRAPPING(CONTEXT, T, V, MV, TO, FROM, $!)

STORED_AS((Unbox a, Unbox b, Unbox c), (a, b, c), V_3, MV_3, (a, (b, c)),
  (\(a, b, c) -> (a, (b, c))), (\(a, (b, c)) -> (a, b, c)))
STORED_AS((Unbox a, Unbox b, Unbox c, Unbox d), (a, b, c, d), V_4, MV_4, (a, (b, c, d)),
  (\(a, b, c, d) -> (a, (b, c, d))), (\(a, (b, c, d)) -> (a, b, c, d)))
STORED_AS((Unbox a, Unbox b, Unbox c, Unbox d, Unbox e), (a, b, c, d, e), V_5, MV_5, (a, (b, c, d, e)),
  (\(a, b, c, d, e) -> (a, (b, c, d, e))), (\(a, (b, c, d, e)) -> (a, b, c, d, e)))
STORED_AS((Unbox a, Unbox b, Unbox c, Unbox d, Unbox e, Unbox f), (a, b, c, d, e, f), V_6, MV_6, (a, (b, c, d, e, f)),
  (\(a, b, c, d, e, f) -> (a, (b, c, d, e, f))), (\(a, (b, c, d, e, f)) -> (a, b, c, d, e, f)))
STORED_AS(Unbox a, Complex a, V_Complex, MV_Complex, (a, a), (\(x :+ y) -> (x, y)), uncurry (:+))
STORED_AS((Unbox a, Unbox b), Arg a b, V_Arg, MV_Arg, (a, b), (\(Arg x y) -> (x, y)), uncurry Arg)

-- * Wrappers

#define NEWTYPE(CONTEXT, T, V, MV, INNER) \
newtype instance Vector (T) = V (Vector (INNER)); newtype instance MVector s (T) = MV (MVector s (INNER)); \
deriving via (INNER) instance CONTEXT => Mutable.MVector MVector (T); \
deriving via (INNER) instance CONTEXT => Generic.Vector Vector (T); \
instance CONTEXT => Unbox (T)

NEWTYPE(Unbox a, Identity a, V_Identity, MV_Identity, a)
NEWTYPE(Unbox a, Down a, V_Down, MV_Down, a)
NEWTYPE(Unbox a, Dual a, V_Dual, MV_Dual, a)
NEWTYPE(Unbox a, Sum a, V_Sum, MV_Sum, a)
NEWTYPE(Unbox a, Product a, V_Product, MV_Product, a)
NEWTYPE(Unbox a, Min a, V_Min, MV_Min, a)
NEWTYPE(Unbox a, Max a, V_Max, MV_Max, a)
NEWTYPE(Unbox a, First a, V_First, MV_First, a)
NEWTYPE(Unbox a, Last a, V_Last, MV_Last, a)
NEWTYPE(Unbox a, WrappedMonoid a, V_WrappedMonoid, MV_WrappedMonoid, a)
NEWTYPE(Unbox a, Const a b, V_Const, MV_Const, a)
NEWTYPE(Unbox (f a), Alt f a, V_Alt, MV_Alt, f a)
NEWTYPE(Unbox (f (g a)), Compose f g a, V_Compose, MV_Compose, f (g a))
NEWTYPE((), Any, V_Any, MV_Any, Bool)
NEWTYPE((), All, V_All, MV_All, Bool)

instance NFData (Vector a) where rnf = rwhnf
instance NFData (MVector s a) where rnf = rwhnf
instance NFData1 Vector where liftRnf _ = rwhnf
instance NFData1 (MVector s) where liftRnf _ = rwhnf

#define ELEMENT(a) Unbox a
#define NAME "Data.Vector.Unboxed.Vector"
#include "../Specialised/Instances.inc"
