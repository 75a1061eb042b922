-- | Codecs of the containers that pack their elements as bytes. They are stored as lists all the same.
--
-- Such a container needs an instance for its element, which a 'TypeRep' does not bring. So the instances of the
-- library's element types are looked up here, and those that a program declares are not found.
module Control.Gear.Store.Packed (Container, unboxedVector, storableVector, primitiveVector, primArray, unboxedArray) where

import Control.Gear.Store.Coding
import Control.Monad (zipWithM_)
import Control.Monad.ST (runST)
import Data.Array.Storage
import Data.Complex (Complex)
import Data.Int
import Data.List (find)
import Data.Primitive.PrimArray
import Data.Primitive.Types (Prim)
import Data.Typeable
import qualified Data.Vector.Primitive as Primitive
import qualified Data.Vector.Storable as Storable
import Data.Vector.Unboxed (Unbox)
import qualified Data.Vector.Unboxed as Unboxed
import Data.Word
import Foreign.Storable (Storable)
import GHC.Base (Any)
import Unsafe.Coerce (unsafeCoerce)

-- | From the type of the elements and their codec to that of the container.
type Container = TypeRep -> Codec Any -> Maybe (Codec Any)

data Scalar = forall a. (Typeable a, Prim a, Storable a, Unbox a, Element a) => Scalar (Proxy a)

scalar :: TypeRep -> Maybe Scalar
scalar rep = find (\(Scalar proxy) -> typeRep proxy == rep) scalars

scalars :: [Scalar]
scalars =
  [ Scalar @Int Proxy, Scalar @Double Proxy, Scalar @Float Proxy, Scalar @Char Proxy, Scalar @Word Proxy
  , Scalar @Int8 Proxy, Scalar @Int16 Proxy, Scalar @Int32 Proxy, Scalar @Int64 Proxy
  , Scalar @Word8 Proxy, Scalar @Word16 Proxy, Scalar @Word32 Proxy, Scalar @Word64 Proxy
  ]

at :: Proxy a -> Codec Any -> Codec a
at _ = unsafeCoerce

data Unboxed = forall a. Unbox a => Unboxed (Proxy a)

unboxed :: TypeRep -> Maybe Unboxed
unboxed rep
  | Just (Scalar proxy) <- scalar rep = Just (Unboxed proxy)
  | rep == typeRep (Proxy @Bool) = Just (Unboxed (Proxy @Bool))
  | rep == typeRep (Proxy @()) = Just (Unboxed (Proxy @()))
  | otherwise = mapM unboxed arguments >>= combine
  where
    (con, arguments) = splitTyConApp rep
    isTuple = take 2 (tyConName con) == "(,"
    combine [Unboxed (_ :: Proxy a)] | con == typeRepTyCon (typeRep (Proxy @Complex)) = Just (Unboxed (Proxy @(Complex a)))
    combine [Unboxed (_ :: Proxy a), Unboxed (_ :: Proxy b)] | isTuple = Just (Unboxed (Proxy @(a, b)))
    combine [Unboxed (_ :: Proxy a), Unboxed (_ :: Proxy b), Unboxed (_ :: Proxy c)] | isTuple = Just (Unboxed (Proxy @(a, b, c)))
    combine [Unboxed (_ :: Proxy a), Unboxed (_ :: Proxy b), Unboxed (_ :: Proxy c), Unboxed (_ :: Proxy d)]
      | isTuple = Just (Unboxed (Proxy @(a, b, c, d)))
    combine _ = Nothing

-- | Each is for the type of that name.
unboxedVector, storableVector, primitiveVector, primArray :: Container
unboxedVector rep element = do
  Unboxed proxy <- unboxed rep
  Just (erase (sequenceOf Unboxed.length Unboxed.toList Unboxed.fromList (at proxy element)))
storableVector rep element = do
  Scalar proxy <- scalar rep
  Just (erase (sequenceOf Storable.length Storable.toList Storable.fromList (at proxy element)))
primitiveVector rep element = do
  Scalar proxy <- scalar rep
  Just (erase (sequenceOf Primitive.length Primitive.toList Primitive.fromList (at proxy element)))
primArray rep element = do
  Scalar proxy <- scalar rep
  Just (erase (sequenceOf sizeofPrimArray primArrayToList primArrayFromList (at proxy element)))

-- | The bounds, by the first codec, and then the elements.
unboxedArray :: Codec Any -> Container
unboxedArray index rep element
  | rep == typeRep (Proxy @Bool) = Just (codec (Proxy @Bool))
  | otherwise = (\(Scalar proxy) -> codec proxy) <$> scalar rep
  where
    codec :: Element e => Proxy e -> Codec Any
    codec proxy = erase (through split make (pair (pair index index) (listOf (at proxy element))))
    split array@(UArray low high count _) = ((low, high), map (indexElement array) [0 .. count - 1])
    make ((low, high), elements) = case pack elements of UArray _ _ count contents -> UArray low high count contents
    pack elements = runST $ do
      array <- zeroedSTUArray (1, length elements)
      zipWithM_ (writeElement array) [0 ..] elements
      unsafeFreezeSTUArray array
