-- | Codecs of the containers that pack their elements as bytes. They are stored as lists all the same.
--
-- Such a container needs an instance for its element, which a 'TypeRep' does not bring. So the instances of the
-- library's element types are looked up here, and those that a program declares are not found.
module Control.Gear.Store.Packed
  (Container, unboxedVector, storableVector, primitiveVector, primArray, unboxedArray) where

import Control.Gear.Store.Coding
import Control.Monad (zipWithM_)
import Control.Monad.ST (runST)
import Data.Array.Storage
import Data.Bool (bool)
import Data.Complex (Complex)
import Data.Int
import Data.List (find, foldl')
import Data.List.NonEmpty (NonEmpty (..), nonEmpty)
import Data.Primitive.PrimArray
import Data.Primitive.Types (Prim)
import Data.Typeable
import Data.Typeable.Internal (Variant (..), variantsOf)
import qualified Data.Vector.Primitive as Primitive
import qualified Data.Vector.Storable as Storable
import qualified Data.Vector.Unboxed.Base as Unboxed
import Data.Word
import Foreign.Storable (Storable)
import GHC.Base (Any)
import Unsafe.Coerce (unsafeCoerce)

-- | From the type of the elements and their codec to that of the container.
type Container = TypeRep -> Codec Any -> Maybe (Codec Any)

data Scalar = forall a. (Typeable a, Prim a, Storable a, Element a) => Scalar (Proxy a)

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

-- | The elements of an unboxed vector, and how it is made of them. It follows the layouts of
-- "Data.Vector.Unboxed.Base", since the instances of @Unbox@ would be a quarter of a small program's code.
data Column = Column (Any -> [Any]) ([Any] -> Any)

column :: (vector -> [a]) -> ([a] -> vector) -> Column
column elements make = Column (unsafeCoerce elements) (unsafeCoerce make)

unboxed :: TypeRep -> Maybe Column
unboxed rep
  | Just (Scalar (_ :: Proxy a)) <- scalar rep = Just (column (Primitive.toList @a) Primitive.fromList)
  | rep == typeRep (Proxy @Bool) =
      Just (column (map (/= 0) . Primitive.toList @Word8) (Primitive.fromList . map (bool 0 1)))
  | rep == typeRep (Proxy @()) = Just (column (`replicate` ()) length)
  | con == typeRepTyCon (typeRep (Proxy @Complex)) = byParts (arguments ++ arguments)
  | take 2 (tyConName con) == "(,", length arguments <= 6 = byParts arguments
  | otherwise = Nothing
  where
    (con, arguments) = splitTyConApp rep
    byParts parts = do
      [variant] <- Just (variantsOf con)
      (rowsOf, fromRows) <- together <$> (mapM unboxed parts >>= nonEmpty)
      Just (column (map (foldl' unsafeCoerce (variantMaker variant)) . rowsOf) (fromRows . map (variantParts variant)))

-- | A vector of tuples is one for the first part, paired with one for the others. Its elements here are lists of parts.
together :: NonEmpty Column -> (Any -> [[Any]], [[Any]] -> Any)
together (Column elements make :| []) = (map pure . elements, make . concat)
together (Column elements make :| next : others) = (rowsOf . unsafeCoerce, unsafeCoerce . fromRows)
  where
    (otherRows, makeOthers) = together (next :| others)
    rowsOf :: Unboxed.Vector (Any, Any) -> [[Any]]
    rowsOf (Unboxed.V_2 _ first rest) = zipWith (:) (elements (unsafeCoerce first)) (otherRows (unsafeCoerce rest))
    fromRows :: [[Any]] -> Unboxed.Vector (Any, Any)
    fromRows rows =
      Unboxed.V_2 (length rows) (unsafeCoerce (make (concatMap (take 1) rows)))
        (unsafeCoerce (makeOthers (map (drop 1) rows)))

-- | Each is for the type of that name.
unboxedVector, storableVector, primitiveVector, primArray :: Container
unboxedVector rep element = do
  Column elements make <- unboxed rep
  Just (through elements make (listOf element))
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
