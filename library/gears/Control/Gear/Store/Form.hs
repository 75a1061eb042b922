{-# LANGUAGE AllowAmbiguousTypes, LambdaCase #-}

-- | The types whose stored form is fixed by the format, and owes nothing to how the library lays them out.
-- A change to this table is a change of the format.
module Control.Gear.Store.Form (Form (..), fixedForm) where

import Control.Concurrent (Chan, MVar, ThreadId)
import Control.Exception (SomeException)
import Control.Gear.Store.Coding
import Control.Gear.Store.Packed
import Control.Monad.ST (ST)
import Data.Array.Storage (UArray)
import qualified Data.ByteString as Bytes
import qualified Data.ByteString.Lazy as LazyBytes
import qualified Data.ByteString.Short as Short
import Data.Foldable (toList)
import Data.IORef (IORef)
import Data.Int
import qualified Data.IntMap.Strict as IntMap
import qualified Data.IntSet as IntSet
import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map
import qualified Data.Primitive.Array as Primitive
import Data.Primitive.ByteArray (ByteArray)
import Data.Primitive.PrimArray (PrimArray)
import Data.Primitive.SmallArray (SmallArray, smallArrayFromList)
import Data.Proxy
import qualified Data.Sequence as Seq
import qualified Data.Set as Set
import Data.Text (Text)
import Data.Text.Encoding (decodeUtf8, encodeUtf8)
import qualified Data.Text.Lazy as LazyText
import Data.Typeable.Internal
import Data.Unique (Unique)
import qualified Data.Vector as Vector
import qualified Data.Vector.Primitive as PrimitiveVector
import qualified Data.Vector.Storable as StorableVector
import qualified Data.Vector.Unboxed as UnboxedVector
import Data.Word
import Foreign.ForeignPtr (ForeignPtr)
import Foreign.Ptr (Ptr)
import qualified GHC.Arr as Boxed
import GHC.Base (Any)
import GHC.Conc (STM, TVar)
import qualified GHC.Exts as Exts
import GHC.Real (Ratio (..))
import Numeric.Natural (Natural)
import System.IO (Handle)

-- | The name that a type constructor has in the format, and its codec, given its arguments with theirs.
data Form = Form {formName :: String, formCodec :: Maker}

type Maker = [(TypeRep, Codec Any)] -> Maybe (Codec Any)

-- | Types that have none are stored by their constructors.
fixedForm :: TyCon -> Maybe Form
fixedForm con = case (tyConName con, variantsOf con) of
  (name@('(' : ',' : _), [tuple]) -> Just (Form name (Just . fieldsOf tuple . map snd))
  _ -> Map.lookup con forms

forms :: Map TyCon Form
forms = Map.fromList (numbers ++ strings ++ containers ++ arrays ++ opaque)

type Row = (TyCon, Form)

row :: forall t. Typeable t => String -> Maker -> Row
row name maker = (fst (splitTyConApp (typeRep (Proxy @t))), Form name maker)

plain :: forall a. Typeable a => String -> Codec a -> Row
plain name codec = row @a name (const (Just (erase codec)))

one :: (Codec Any -> Codec a) -> Maker
one make [(_, element)] = Just (erase (make element))
one _ _ = Nothing

two :: (Codec Any -> Codec Any -> Codec a) -> Maker
two make ((_, first) : others) = one (make first) others
two _ [] = Nothing

packed :: Container -> Maker
packed container [(rep, element)] = container rep element
packed _ _ = Nothing

numbers, strings, containers, arrays, opaque :: [Row]
numbers =
  [ plain @Int "Int" signed, plain @Int8 "Int8" signed, plain @Int16 "Int16" signed
  , plain @Int32 "Int32" signed, plain @Int64 "Int64" signed
  , plain @Word "Word" unsigned, plain @Word8 "Word8" unsigned, plain @Word16 "Word16" unsigned
  , plain @Word32 "Word32" unsigned, plain @Word64 "Word64" unsigned
  , plain "Integer" integer, plain @Natural "Natural" (through toInteger fromInteger integer)
  , plain "Float" float, plain "Double" double, plain "()" (through (\() -> 0 :: Word) (const ()) unsigned)
  , row @Ratio "Ratio" (one (\part -> through (\(a :% b) -> (a, b)) (uncurry (:%)) (pair part part)))
  ]
strings =
  [ plain "Char" character, plain "Text" text, plain "ByteString" bytes
  , plain "LazyText" (through LazyText.toStrict LazyText.fromStrict text)
  , plain "LazyByteString" (through LazyBytes.toStrict LazyBytes.fromStrict bytes)
  , plain "ShortByteString" (through Short.fromShort Short.toShort bytes)
  , plain @ByteArray "ByteArray" (through (Bytes.pack . Exts.toList) (Exts.fromList . Bytes.unpack) bytes)
  ]
containers =
  [ row @[] "[]" (one listOf)
  , row @Seq.Seq "Seq" (one (sequenceOf length toList Seq.fromList))
  , row @Set.Set "Set" (one (sequenceOf Set.size Set.toAscList Set.fromDistinctAscList))
  , row @Map "Map" (two (\key -> sequenceOf Map.size Map.toAscList Map.fromDistinctAscList . pair key))
  , row @IntMap.IntMap "IntMap" (one (sequenceOf IntMap.size IntMap.toAscList IntMap.fromDistinctAscList . pair signed))
  , plain "IntSet" (sequenceOf IntSet.size IntSet.toAscList IntSet.fromDistinctAscList signed)
  ]
arrays =
  [ row @Vector.Vector "Vector" (one (sequenceOf length Vector.toList Vector.fromList))
  , row @UnboxedVector.Vector "UnboxedVector" (packed unboxedVector)
  , row @StorableVector.Vector "StorableVector" (packed storableVector)
  , row @PrimitiveVector.Vector "PrimitiveVector" (packed primitiveVector)
  , row @Primitive.Array "PrimitiveArray" (one (sequenceOf length toList Primitive.arrayFromList))
  , row @SmallArray "SmallArray" (one (sequenceOf length toList smallArrayFromList))
  , row @PrimArray "PrimArray" (packed primArray)
  , row @Boxed.Array "Array" (two boxedArray)
  , row @UArray "UArray" (\case
      (_, index) : element -> packed (unboxedArray index) element
      [] -> Nothing)
  ]
-- A type may mention these in a constructor that is never stored, and their insides must not count in its schema.
opaque =
  [ none @IORef, none @MVar, none @TVar, none @Chan, none @Handle, none @ThreadId, none @Unique
  , none @IO, none @ST, none @STM, none @Ptr, none @ForeignPtr, none @SomeException, none @TypeRep
  , (fst (splitTyConApp unknownRep), Form "?" (const Nothing))
  ]
  where
    none :: forall t. Typeable t => Row
    none = row @t "?" (const Nothing)

text :: Codec Text
text = through encodeUtf8 decodeUtf8 bytes

boxedArray :: Codec Any -> Codec Any -> Codec (Boxed.Array Any Any)
boxedArray index element = through split make (pair (pair index index) (listOf element))
  where
    split array = (Boxed.bounds array, Boxed.elems array)
    make ((low, high), elements) = case Primitive.arrayFromList elements of
      whole@(Primitive.Array contents) -> Boxed.Array low high (length whole) contents
