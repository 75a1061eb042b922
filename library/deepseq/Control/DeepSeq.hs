{-# LANGUAGE DefaultSignatures #-}

-- | Evaluating data structures in full.
module Control.DeepSeq
  ( NFData (..), deepseq, force, ($!!), (<$!!>), rwhnf
  , NFData1 (..), rnf1, NFData2 (..), rnf2
  ) where

import Control.Applicative (Const (..), ZipList (..))
import Control.Concurrent (MVar, ThreadId)
import Control.Exception (MaskingState)
import Data.Array (Array, bounds)
import Data.Complex (Complex (..))
import Data.Fixed (Fixed)
import Data.Functor.Compose (Compose (..))
import Data.Functor.Identity (Identity (..))
import qualified Data.Functor.Product as Functor
import qualified Data.Functor.Sum as Functor
import Data.IORef (IORef)
import Data.Int (Int16, Int32, Int64, Int8)
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.Monoid as Monoid
import Data.Ord (Down (..))
import Data.Proxy (Proxy)
import Data.Ratio (Ratio, denominator, numerator)
import Data.STRef (STRef)
import Data.Semigroup
import Data.Typeable (TyCon, TypeRep, (:~:), (:~~:))
import Data.Unique (Unique)
import Data.Version (Version (..))
import Data.Void (Void)
import Data.Word (Word16, Word32, Word64, Word8)
import Foreign.C.Types
import Foreign.Ptr (FunPtr, Ptr)
import GHC.Fingerprint.Type (Fingerprint)
import GHC.Generics
import GHC.Stack (CallStack, SrcLoc (..), getCallStack)
import Numeric.Natural (Natural)
import System.Exit (ExitCode (..))

infixr 0 $!!, `deepseq`
infixl 4 <$!!>

-- | Types that can be evaluated in full.
class NFData a where
  -- | Reduces a value to normal form.
  rnf :: a -> ()
  default rnf :: (Generic a, Fields (Rep a)) => a -> ()
  rnf = rnfFields . from

-- | Generic representations whose fields can all be evaluated in full.
class Fields f where
  rnfFields :: f p -> ()

instance Fields V1 where rnfFields = rwhnf
instance Fields U1 where rnfFields = rwhnf
instance NFData a => Fields (K1 i a) where rnfFields = rnf . unK1
instance Fields f => Fields (M1 i c f) where rnfFields = rnfFields . unM1
instance (Fields f, Fields g) => Fields (f :*: g) where rnfFields (a :*: b) = rnfFields a `seq` rnfFields b

instance (Fields f, Fields g) => Fields (f :+: g) where
  rnfFields (L1 a) = rnfFields a
  rnfFields (R1 a) = rnfFields a

-- | Containers that can be evaluated in full, given a way to evaluate their elements.
class NFData1 f where
  liftRnf :: (a -> ()) -> f a -> ()
  default liftRnf :: (Generic1 f, NFData1 (Rep1 f)) => (a -> ()) -> f a -> ()
  liftRnf f = liftRnf f . from1

instance NFData1 V1 where liftRnf _ = rwhnf
instance NFData1 U1 where liftRnf _ = rwhnf
instance NFData1 Par1 where liftRnf f = f . unPar1
instance NFData a => NFData1 (K1 i a) where liftRnf _ = rnf . unK1
instance NFData1 f => NFData1 (Rec1 f) where liftRnf f = liftRnf f . unRec1
instance NFData1 f => NFData1 (M1 i c f) where liftRnf f = liftRnf f . unM1
instance (NFData1 f, NFData1 g) => NFData1 (f :.: g) where liftRnf f = liftRnf (liftRnf f) . unComp1
instance (NFData1 f, NFData1 g) => NFData1 (f :*: g) where liftRnf f (a :*: b) = liftRnf f a `seq` liftRnf f b

instance (NFData1 f, NFData1 g) => NFData1 (f :+: g) where
  liftRnf f (L1 a) = liftRnf f a
  liftRnf f (R1 a) = liftRnf f a

-- | As 'NFData1', for two kinds of element.
class NFData2 p where
  liftRnf2 :: (a -> ()) -> (b -> ()) -> p a b -> ()

-- | Evaluates the first argument in full, then gives the second.
deepseq :: NFData a => a -> b -> b
deepseq a b = rnf a `seq` b

-- | A value that is in normal form as soon as it is in weak head normal form.
force :: NFData a => a -> a
force a = a `deepseq` a

-- | Application that first evaluates the argument in full.
($!!) :: NFData a => (a -> b) -> a -> b
f $!! a = a `deepseq` f a

-- | Mapping that evaluates the result in full.
(<$!!>) :: (Monad m, NFData b) => (a -> b) -> m a -> m b
f <$!!> action = action >>= \a -> return $!! f a

-- | Reduces a value to weak head normal form.
rwhnf :: a -> ()
rwhnf !_ = ()

-- | 'rnf' by way of 'NFData1'.
rnf1 :: (NFData1 f, NFData a) => f a -> ()
rnf1 = liftRnf rnf

-- | 'rnf' by way of 'NFData2'.
rnf2 :: (NFData2 p, NFData a, NFData b) => p a b -> ()
rnf2 = liftRnf2 rnf rnf

instance NFData () where rnf = rwhnf
instance NFData Bool where rnf = rwhnf
instance NFData Char where rnf = rwhnf
instance NFData Ordering where rnf = rwhnf
instance NFData Int where rnf = rwhnf
instance NFData Int8 where rnf = rwhnf
instance NFData Int16 where rnf = rwhnf
instance NFData Int32 where rnf = rwhnf
instance NFData Int64 where rnf = rwhnf
instance NFData Word where rnf = rwhnf
instance NFData Word8 where rnf = rwhnf
instance NFData Word16 where rnf = rwhnf
instance NFData Word32 where rnf = rwhnf
instance NFData Word64 where rnf = rwhnf
instance NFData Integer where rnf = rwhnf
instance NFData Natural where rnf = rwhnf
instance NFData Float where rnf = rwhnf
instance NFData Double where rnf = rwhnf
instance NFData Void where rnf = rwhnf
instance NFData All where rnf = rwhnf
instance NFData Any where rnf = rwhnf
instance NFData ThreadId where rnf = rwhnf
instance NFData MaskingState where rnf = rwhnf
instance NFData Unique where rnf = rwhnf
instance NFData TypeRep where rnf = rwhnf
instance NFData TyCon where rnf = rwhnf
instance NFData Fingerprint where rnf = rwhnf
instance NFData CChar where rnf = rwhnf
instance NFData CSChar where rnf = rwhnf
instance NFData CUChar where rnf = rwhnf
instance NFData CShort where rnf = rwhnf
instance NFData CUShort where rnf = rwhnf
instance NFData CInt where rnf = rwhnf
instance NFData CUInt where rnf = rwhnf
instance NFData CLong where rnf = rwhnf
instance NFData CULong where rnf = rwhnf
instance NFData CLLong where rnf = rwhnf
instance NFData CULLong where rnf = rwhnf
instance NFData CPtrdiff where rnf = rwhnf
instance NFData CSize where rnf = rwhnf
instance NFData CWchar where rnf = rwhnf
instance NFData CSigAtomic where rnf = rwhnf
instance NFData CBool where rnf = rwhnf
instance NFData CIntPtr where rnf = rwhnf
instance NFData CUIntPtr where rnf = rwhnf
instance NFData CIntMax where rnf = rwhnf
instance NFData CUIntMax where rnf = rwhnf
instance NFData CClock where rnf = rwhnf
instance NFData CTime where rnf = rwhnf
instance NFData CUSeconds where rnf = rwhnf
instance NFData CSUSeconds where rnf = rwhnf
instance NFData CFloat where rnf = rwhnf
instance NFData CDouble where rnf = rwhnf
instance NFData (a :~: b) where rnf = rwhnf
instance NFData (a :~~: b) where rnf = rwhnf
instance NFData (a -> b) where rnf = rwhnf
instance NFData (Fixed a) where rnf = rwhnf
instance NFData (Proxy a) where rnf = rwhnf
instance NFData (IORef a) where rnf = rwhnf
instance NFData (STRef s a) where rnf = rwhnf
instance NFData (MVar a) where rnf = rwhnf
instance NFData (Ptr a) where rnf = rwhnf
instance NFData (FunPtr a) where rnf = rwhnf

instance NFData ExitCode where
  rnf ExitSuccess = ()
  rnf (ExitFailure status) = rnf status

instance NFData SrcLoc
instance NFData CallStack where rnf = rnf . getCallStack

instance NFData Version where
  rnf (Version branch tags) = rnf branch `seq` rnf tags

instance NFData a => NFData (Ratio a) where
  rnf ratio = rnf (numerator ratio) `seq` rnf (denominator ratio)

instance NFData a => NFData (Complex a) where
  rnf (x :+ y) = rnf x `seq` rnf y

instance NFData a => NFData [a] where
  rnf [] = ()
  rnf (x : xs) = rnf x `seq` rnf xs

instance NFData1 [] where
  liftRnf f = go
    where
      go [] = ()
      go (x : xs) = f x `seq` go xs

instance NFData1 NonEmpty where liftRnf f (x :| xs) = f x `seq` liftRnf f xs
instance NFData1 Maybe where liftRnf = maybe ()
instance NFData1 Proxy where liftRnf _ = rwhnf
instance NFData1 Fixed where liftRnf _ = rwhnf
instance NFData1 Ptr where liftRnf _ = rwhnf
instance NFData1 FunPtr where liftRnf _ = rwhnf
instance NFData1 IORef where liftRnf _ = rwhnf
instance NFData1 MVar where liftRnf _ = rwhnf
instance NFData1 (STRef s) where liftRnf _ = rwhnf
instance NFData1 Option where liftRnf f = liftRnf f . getOption
instance NFData1 Ratio where liftRnf f ratio = f (numerator ratio) `seq` f (denominator ratio)
instance NFData1 ZipList where liftRnf f = liftRnf f . getZipList
instance NFData1 Monoid.First where liftRnf f = liftRnf f . Monoid.getFirst
instance NFData1 Monoid.Last where liftRnf f = liftRnf f . Monoid.getLast
instance NFData1 Identity where liftRnf f (Identity a) = f a
instance NFData1 Down where liftRnf f (Down a) = f a
instance NFData1 Dual where liftRnf f (Dual a) = f a
instance NFData1 Sum where liftRnf f (Sum a) = f a
instance NFData1 Product where liftRnf f (Product a) = f a
instance NFData1 Min where liftRnf f (Min a) = f a
instance NFData1 Max where liftRnf f (Max a) = f a
instance NFData1 First where liftRnf f (First a) = f a
instance NFData1 Last where liftRnf f (Last a) = f a
instance NFData1 WrappedMonoid where liftRnf f (WrapMonoid a) = f a

instance NFData a => NFData (NonEmpty a) where rnf = rnf1
instance NFData a => NFData (Maybe a) where rnf = rnf1
instance NFData a => NFData (Option a) where rnf = rnf1
instance NFData a => NFData (ZipList a) where rnf = rnf1
instance NFData a => NFData (Monoid.First a) where rnf = rnf1
instance NFData a => NFData (Monoid.Last a) where rnf = rnf1
instance NFData a => NFData (Identity a) where rnf = rnf1
instance NFData a => NFData (Down a) where rnf = rnf1
instance NFData a => NFData (Dual a) where rnf = rnf1
instance NFData a => NFData (Sum a) where rnf = rnf1
instance NFData a => NFData (Product a) where rnf = rnf1
instance NFData a => NFData (Min a) where rnf = rnf1
instance NFData a => NFData (Max a) where rnf = rnf1
instance NFData a => NFData (First a) where rnf = rnf1
instance NFData a => NFData (Last a) where rnf = rnf1
instance NFData a => NFData (WrappedMonoid a) where rnf = rnf1

instance NFData2 Either where liftRnf2 = either
instance NFData2 (,) where liftRnf2 f g (a, b) = f a `seq` g b
instance NFData a => NFData2 ((,,) a) where liftRnf2 f g (a, b, c) = rnf a `seq` f b `seq` g c
instance NFData2 Const where liftRnf2 f _ (Const a) = f a
instance NFData2 Arg where liftRnf2 f g (Arg a b) = f a `seq` g b
instance NFData2 Array where liftRnf2 f g array = liftRnf2 f f (bounds array) `seq` foldr (seq . g) () array

instance NFData a => NFData1 (Either a) where liftRnf = liftRnf2 rnf
instance NFData a => NFData1 ((,) a) where liftRnf = liftRnf2 rnf
instance (NFData a, NFData b) => NFData1 ((,,) a b) where liftRnf = liftRnf2 rnf
instance NFData a => NFData1 (Const a) where liftRnf = liftRnf2 rnf
instance NFData a => NFData1 (Arg a) where liftRnf = liftRnf2 rnf
instance NFData a => NFData1 (Array a) where liftRnf = liftRnf2 rnf

instance (NFData a, NFData b) => NFData (Either a b) where rnf = rnf2
instance (NFData a, NFData b) => NFData (Arg a b) where rnf = rnf2
instance (NFData a, NFData b) => NFData (Array a b) where rnf = rnf2
instance NFData a => NFData (Const a b) where rnf (Const a) = rnf a

instance (NFData1 f, NFData1 g) => NFData1 (Compose f g) where
  liftRnf f = liftRnf (liftRnf f) . getCompose

instance (NFData1 f, NFData1 g) => NFData1 (Functor.Product f g) where
  liftRnf f (Functor.Pair a b) = liftRnf f a `seq` liftRnf f b

instance (NFData1 f, NFData1 g) => NFData1 (Functor.Sum f g) where
  liftRnf f (Functor.InL a) = liftRnf f a
  liftRnf f (Functor.InR a) = liftRnf f a

instance (NFData1 f, NFData1 g, NFData a) => NFData (Compose f g a) where rnf = rnf1
instance (NFData1 f, NFData1 g, NFData a) => NFData (Functor.Product f g a) where rnf = rnf1
instance (NFData1 f, NFData1 g, NFData a) => NFData (Functor.Sum f g a) where rnf = rnf1

instance (NFData a, NFData b) => NFData (a, b) where
  rnf (a, b) = rnf a `seq` rnf b

instance (NFData a, NFData b, NFData c) => NFData (a, b, c) where
  rnf (a, b, c) = rnf a `seq` rnf b `seq` rnf c

instance (NFData a, NFData b, NFData c, NFData d) => NFData (a, b, c, d) where
  rnf (a, b, c, d) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d

instance (NFData a, NFData b, NFData c, NFData d, NFData e) => NFData (a, b, c, d, e) where
  rnf (a, b, c, d, e) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e

instance (NFData a, NFData b, NFData c, NFData d, NFData e, NFData f) => NFData (a, b, c, d, e, f) where
  rnf (a, b, c, d, e, f) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e `seq` rnf f

instance (NFData a, NFData b, NFData c, NFData d, NFData e, NFData f, NFData g)
  => NFData (a, b, c, d, e, f, g) where
  rnf (a, b, c, d, e, f, g) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e `seq` rnf f `seq` rnf g

instance (NFData a, NFData b, NFData c, NFData d, NFData e, NFData f, NFData g, NFData h)
  => NFData (a, b, c, d, e, f, g, h) where
  rnf (a, b, c, d, e, f, g, h) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e `seq` rnf f
    `seq` rnf g `seq` rnf h

instance (NFData a, NFData b, NFData c, NFData d, NFData e, NFData f, NFData g, NFData h, NFData i)
  => NFData (a, b, c, d, e, f, g, h, i) where
  rnf (a, b, c, d, e, f, g, h, i) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e `seq` rnf f
    `seq` rnf g `seq` rnf h `seq` rnf i
