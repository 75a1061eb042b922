{-# LANGUAGE DerivingVia, UndecidableInstances #-}

-- | Folds over the immediate parts of any value, from which generic traversals and queries are built.
module Data.Data
  ( module Data.Typeable
  , Data (..)
  , DataType, mkDataType, mkIntType, mkFloatType, mkCharType, mkNoRepType, dataTypeName, DataRep (..), dataTypeRep
  , repConstr, isAlgType, dataTypeConstrs, indexConstr, maxConstrIndex, isNorepType
  , Constr, ConIndex, Fixity (..), mkConstr, mkIntegralConstr, mkRealConstr, mkCharConstr
  , constrType, ConstrRep (..), constrRep, constrFields, constrFixity, constrIndex, showConstr, readConstr
  , tyconUQname, tyconModule, fromConstr, fromConstrB, fromConstrM
  ) where

import Control.Applicative (ZipList (..))
import Control.Monad
import Data.Complex
import Data.Fixed (Fixed (..))
import Data.Functor.Compose (Compose (..))
import Data.Functor.Const
import Data.Functor.Identity
import qualified Data.Functor.Product as Functor
import qualified Data.Functor.Sum as Functor
import Data.Int
import Data.Kind (Type)
import Data.List (dropWhileEnd, find, findIndex)
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.Monoid as Monoid
import Data.Ord (Down (..))
import Data.Ratio
import Data.Semigroup
import Data.Typeable
import Data.Version (Version (..))
import Data.Void
import Data.Word
import Foreign.ForeignPtr (ForeignPtr)
import Foreign.Ptr (IntPtr (..), Ptr, WordPtr (..))
import GHC.Arr (Array, Ix, bounds, elems, listArray)
import GHC.Generics hiding (Fixity (..))
import qualified GHC.Generics as Generics
import Numeric.Natural
import Text.Read (readMaybe)

-- An argument of higher rank has to be named.
{- HLINT ignore "Eta reduce" -}

-- | Types whose values can be taken apart and put together without knowing the type.
class Typeable a => Data a where
  -- | Folds over the constructor and then its fields, from the left.
  gfoldl :: (forall d b. Data d => c (d -> b) -> d -> c b) -> (forall g. g -> c g) -> a -> c a
  gfoldl _ start = start

  -- | Starts from the constructor, and takes one step for each of its fields.
  gunfold :: (forall b r. Data b => c (b -> r) -> c r) -> (forall r. r -> c r) -> Constr -> c a

  -- | The constructor of a value.
  toConstr :: a -> Constr

  -- | The description of the type. The value is not looked at.
  dataTypeOf :: a -> DataType

  -- | Casts a value that is polymorphic in the one parameter of a type constructor.
  dataCast1 :: Typeable t => (forall d. Data d => c (t d)) -> Maybe (c a)
  dataCast1 _ = Nothing

  -- | 'dataCast1' for two parameters.
  dataCast2 :: Typeable t => (forall d e. (Data d, Data e) => c (t d e)) -> Maybe (c a)
  dataCast2 _ = Nothing

  -- | Transforms each field.
  gmapT :: (forall b. Data b => b -> b) -> a -> a
  gmapT f = runIdentity . gfoldl (\(Identity build) -> Identity . build . f) Identity

  -- | Queries each field, and combines the answers from the left.
  gmapQl :: (r -> r' -> r) -> r -> (forall d. Data d => d -> r') -> a -> r
  gmapQl combine start query = foldl combine start . gmapQ query

  -- | Queries each field, and combines the answers from the right.
  gmapQr :: (r' -> r -> r) -> r -> (forall d. Data d => d -> r') -> a -> r
  gmapQr combine end query = foldr combine end . gmapQ query

  -- | Queries each field.
  gmapQ :: (forall d. Data d => d -> u) -> a -> [u]
  gmapQ query = reverse . getConst . gfoldl (\(Const answers) field -> Const (query field : answers)) (const (Const []))

  -- | Queries one field, counting from 0.
  gmapQi :: Int -> (forall d. Data d => d -> u) -> a -> u
  gmapQi position query value = gmapQ query value !! position

  -- | Transforms each field with an action.
  gmapM :: Monad m => (forall d. Data d => d -> m d) -> a -> m a
  gmapM f = gfoldl (\build field -> build <*> f field) pure

  -- | Transforms the fields for which the action succeeds, and fails if there is none.
  gmapMp :: MonadPlus m => (forall d. Data d => d -> m d) -> a -> m a
  gmapMp f = changeSome (const f)

  -- | Transforms the first field for which the action succeeds, and fails if there is none.
  gmapMo :: MonadPlus m => (forall d. Data d => d -> m d) -> a -> m a
  gmapMo f = changeSome (\changed field -> if changed then mzero else f field)

  {-# MINIMAL gunfold, toConstr, dataTypeOf #-}

-- | An action that also says whether it has changed anything.
newtype Changing m a = Changing {runChanging :: m (Bool, a)}

changeSome :: forall a m. (Data a, MonadPlus m) => (forall d. Data d => Bool -> d -> m d) -> a -> m a
changeSome attempt value = do
  (changed, result) <- runChanging (gfoldl next (Changing . pure . (False,)) value)
  result <$ guard changed
  where
    next :: Data d => Changing m (d -> b) -> d -> Changing m b
    next earlier field = Changing $ do
      (changed, build) <- runChanging earlier
      ((True,) . build <$> attempt changed field) `mplus` pure (changed, build field)

-- | A value of the constructor whose fields are undefined.
fromConstr :: Data a => Constr -> a
fromConstr = fromConstrB (errorWithoutStackTrace "Data.Data.fromConstr")

-- | A value of the constructor, with every field made in the same way.
fromConstrB :: Data a => (forall d. Data d => d) -> Constr -> a
fromConstrB field = runIdentity . fromConstrM (Identity field)

-- | A value of the constructor, with every field made by the same action.
fromConstrM :: (Monad m, Data a) => (forall d. Data d => m d) -> Constr -> m a
fromConstrM field = gunfold (<*> field) pure

-- | The name of a type and the form of its values.
data DataType = DataType {tycon :: String, datarep :: DataRep}
  deriving Show

-- | The form of a type's values.
data DataRep = AlgRep [Constr] | IntRep | FloatRep | CharRep | NoRep
  deriving (Eq, Show)

-- | A constructor or a literal. Only those of one type should be compared.
data Constr = Constr
  { constrRep :: ConstrRep -- ^ Which value of its type it is.
  , showConstr :: String -- ^ Its name, or the text of the literal.
  , constrFields :: [String] -- ^ The names of its fields, if it is a record.
  , constrFixity :: Fixity -- ^ How it is written.
  , constrType :: DataType -- ^ The type that it belongs to.
  }

instance Eq Constr where
  a == b = constrRep a == constrRep b

instance Show Constr where
  show = showConstr

-- | The position of a constructor, or the value of a literal.
data ConstrRep = AlgConstr ConIndex | IntConstr Integer | FloatConstr Rational | CharConstr Char
  deriving (Eq, Show)

-- | The position of a constructor in its type, counting from 1.
type ConIndex = Int

-- | Whether a constructor is an operator.
data Fixity = Prefix | Infix
  deriving (Eq, Show)

-- | Describes an algebraic type.
mkDataType :: String -> [Constr] -> DataType
mkDataType name = DataType name . AlgRep

-- | Describes a type of whole numbers, of fractions or of characters, or one whose values are hidden.
mkIntType, mkFloatType, mkCharType, mkNoRepType :: String -> DataType
mkIntType name = DataType name IntRep
mkFloatType name = DataType name FloatRep
mkCharType name = DataType name CharRep
mkNoRepType name = DataType name NoRep

-- | The name of the type.
dataTypeName :: DataType -> String
dataTypeName = tycon

-- | The form of the type's values.
dataTypeRep :: DataType -> DataRep
dataTypeRep = datarep

-- | Whether the type has constructors, and whether its values are hidden.
isAlgType, isNorepType :: DataType -> Bool
isAlgType (DataType _ (AlgRep _)) = True
isAlgType _ = False
isNorepType = (== NoRep) . datarep

misused :: String -> String -> a
misused function problem = errorWithoutStackTrace ("Data.Data." ++ function ++ ": " ++ problem)

-- | The constructors of an algebraic type.
dataTypeConstrs :: DataType -> [Constr]
dataTypeConstrs (DataType _ (AlgRep constructors)) = constructors
dataTypeConstrs other = misused "dataTypeConstrs" (tycon other ++ " is not an algebraic type")

-- | The constructor at that position.
indexConstr :: DataType -> ConIndex -> Constr
indexConstr dataType position = dataTypeConstrs dataType !! (position - 1)

-- | The position of the last constructor.
maxConstrIndex :: DataType -> ConIndex
maxConstrIndex = length . dataTypeConstrs

-- | The position of a constructor of an algebraic type.
constrIndex :: Constr -> ConIndex
constrIndex Constr {constrRep = AlgConstr position} = position
constrIndex other = misused "constrIndex" (showConstr other ++ " is a literal")

-- | Describes a constructor, given its type, its name and the names of its fields.
mkConstr :: DataType -> String -> [String] -> Fixity -> Constr
mkConstr dataType name fields fixity = Constr (AlgConstr position) name fields fixity dataType
  where
    position = maybe missing (+ 1) (findIndex ((== name) . showConstr) (dataTypeConstrs dataType))
    missing = misused "mkConstr" (name ++ " is not a constructor of " ++ tycon dataType)

literal :: Show a => (a -> ConstrRep) -> DataType -> a -> Constr
literal represent dataType value = Constr (represent value) (show value) [] Prefix dataType

-- | Describes a whole number.
mkIntegralConstr :: (Integral a, Show a) => DataType -> a -> Constr
mkIntegralConstr = literal (IntConstr . toInteger)

-- | Describes a fraction.
mkRealConstr :: (Real a, Show a) => DataType -> a -> Constr
mkRealConstr = literal (FloatConstr . toRational)

-- | Describes a character.
mkCharConstr :: DataType -> Char -> Constr
mkCharConstr = literal CharConstr

-- | The constructor or the literal that is represented so.
repConstr :: DataType -> ConstrRep -> Constr
repConstr dataType (AlgConstr position) = indexConstr dataType position
repConstr dataType (IntConstr number) = mkIntegralConstr dataType number
repConstr dataType (FloatConstr number) = mkRealConstr dataType number
repConstr dataType (CharConstr character) = mkCharConstr dataType character

-- | The constructor or the literal that is written so.
readConstr :: DataType -> String -> Maybe Constr
readConstr dataType text = case datarep dataType of
  AlgRep constructors -> find ((== text) . showConstr) constructors
  IntRep -> mkIntegralConstr dataType <$> readMaybe @Integer text
  FloatRep -> mkRealConstr dataType <$> readMaybe @Double text
  CharRep -> mkCharConstr dataType <$> readMaybe text
  NoRep -> Nothing

-- | What follows the last dot of a type's name, and what comes before that dot.
tyconUQname, tyconModule :: String -> String
tyconUQname = reverse . takeWhile (/= '.') . reverse
tyconModule = dropWhileEnd (== '.') . dropWhileEnd (/= '.')

-- | The methods for a type of whole numbers, which is described by its name in the Prelude.
newtype Whole a = Whole a

instance (Integral a, Show a, Typeable a) => Data (Whole a) where
  toConstr whole@(Whole number) = mkIntegralConstr (dataTypeOf whole) number
  dataTypeOf _ = mkIntType ("Prelude." ++ show (typeRep (Proxy @a)))
  gunfold _ start Constr {constrRep = IntConstr number} = start (Whole (fromInteger number))
  gunfold _ _ other = misused "gunfold" (showConstr other ++ " is not a whole number")

-- | Like 'Whole', for floating-point numbers.
newtype Fraction a = Fraction a

instance (RealFrac a, Show a, Typeable a) => Data (Fraction a) where
  toConstr fraction@(Fraction number) = mkRealConstr (dataTypeOf fraction) number
  dataTypeOf _ = mkFloatType ("Prelude." ++ show (typeRep (Proxy @a)))
  gunfold _ start Constr {constrRep = FloatConstr number} = start (Fraction (fromRational number))
  gunfold _ _ other = misused "gunfold" (showConstr other ++ " is not a fraction")

deriving via Whole Int instance Data Int
deriving via Whole Int8 instance Data Int8
deriving via Whole Int16 instance Data Int16
deriving via Whole Int32 instance Data Int32
deriving via Whole Int64 instance Data Int64
deriving via Whole Word instance Data Word
deriving via Whole Word8 instance Data Word8
deriving via Whole Word16 instance Data Word16
deriving via Whole Word32 instance Data Word32
deriving via Whole Word64 instance Data Word64
deriving via Whole Integer instance Data Integer
deriving via Whole Natural instance Data Natural
deriving via Fraction Float instance Data Float
deriving via Fraction Double instance Data Double

instance Data Char where
  toConstr character = mkCharConstr (dataTypeOf character) character
  dataTypeOf _ = mkCharType "Prelude.Char"
  gunfold _ start Constr {constrRep = CharConstr character} = start character
  gunfold _ _ other = misused "gunfold" (showConstr other ++ " is not a character")

instance Data a => Data [a] where
  gfoldl _ start [] = start []
  gfoldl next start (a : as) = start (:) `next` a `next` as
  gunfold next start constructor = if constrIndex constructor == 1 then start [] else next (next (start (:)))
  toConstr list = indexConstr listType (if null list then 1 else 2)
  dataTypeOf _ = listType
  dataCast1 value = gcast1 value

listType :: DataType
listType = mkDataType "Prelude.[]" [mkConstr listType "[]" [] Prefix, mkConstr listType "(:)" [] Infix]

instance (Data a, Integral a) => Data (Ratio a) where
  gfoldl next start ratio = start (%) `next` numerator ratio `next` denominator ratio
  gunfold next start _ = next (next (start (%)))
  toConstr _ = indexConstr ratioType 1
  dataTypeOf _ = ratioType

ratioType :: DataType
ratioType = mkDataType "GHC.Real.Ratio" [mkConstr ratioType ":%" [] Infix]

deriving instance Data Bool
deriving instance Data Ordering
deriving instance Data Void
deriving instance Data ()
deriving instance Data a => Data (Maybe a)
deriving instance Data a => Data (NonEmpty a)
deriving instance Data a => Data (Identity a)
deriving instance Data a => Data (Complex a)
deriving instance (Data a, Data b) => Data (Either a b)
deriving instance (Data a, Data b) => Data (a, b)
deriving instance (Data a, Data b, Data c) => Data (a, b, c)
deriving instance (Data a, Data b, Data c, Data d) => Data (a, b, c, d)
deriving instance (Data a, Data b, Data c, Data d, Data e) => Data (a, b, c, d, e)
deriving instance (Data a, Data b, Data c, Data d, Data e, Data f) => Data (a, b, c, d, e, f)
deriving instance (Data a, Data b, Data c, Data d, Data e, Data f, Data g) => Data (a, b, c, d, e, f, g)
deriving instance Data All
deriving instance Data Any
deriving instance Data Version
deriving instance Data IntPtr
deriving instance Data WordPtr
deriving instance Data Generics.Fixity
deriving instance Data Associativity
deriving instance Data SourceUnpackedness
deriving instance Data SourceStrictness
deriving instance Data DecidedStrictness
deriving instance Data a => Data (Proxy a)
deriving instance Data a => Data (Down a)
deriving instance Data a => Data (Dual a)
deriving instance Data a => Data (Sum a)
deriving instance Data a => Data (Product a)
deriving instance Data a => Data (Monoid.First a)
deriving instance Data a => Data (Monoid.Last a)
deriving instance Data a => Data (First a)
deriving instance Data a => Data (Last a)
deriving instance Data a => Data (Min a)
deriving instance Data a => Data (Max a)
deriving instance Data a => Data (Option a)
deriving instance Data a => Data (WrappedMonoid a)
deriving instance Data a => Data (ZipList a)
deriving instance Data a => Data (V1 a)
deriving instance Data a => Data (U1 a)
deriving instance Data a => Data (Par1 a)
deriving instance (Data a, Data b) => Data (Arg a b)
deriving instance Typeable a => Data (Fixed (a :: Type))
deriving instance (Data a, Typeable b) => Data (Const a (b :: Type))
deriving instance (Typeable i, Data c, Typeable p) => Data (K1 i c (p :: Type))
deriving instance (Typeable f, Data a, Data (f a)) => Data (Monoid.Alt f a)
deriving instance (Typeable f, Data a, Data (f a)) => Data (Monoid.Ap f a)
deriving instance (Typeable f, Data a, Data (f a)) => Data (Rec1 f a)
deriving instance (Typeable (f :: Type -> Type), Typeable g, Data a, Data (f (g a))) => Data (Compose f g a)
deriving instance (Typeable (f :: Type -> Type), Typeable g, Data a, Data (f (g a))) => Data ((f :.: g) a)
deriving instance (Typeable (f :: Type -> Type), Typeable g, Data a, Data (f a), Data (g a)) => Data (Functor.Sum f g a)
deriving instance (Typeable (f :: Type -> Type), Typeable g, Data a, Data (f a), Data (g a)) => Data (Functor.Product f g a)
deriving instance (Typeable (f :: Type -> Type), Typeable g, Data a, Data (f a), Data (g a)) => Data ((f :+: g) a)
deriving instance (Typeable (f :: Type -> Type), Typeable g, Data a, Data (f a), Data (g a)) => Data ((f :*: g) a)

instance (Data i, Data e, Ix i) => Data (Array i e) where
  gfoldl next start array = start (listArray (bounds array)) `next` elems array
  gunfold _ _ _ = hidden "gunfold"
  toConstr _ = hidden "toConstr"
  dataTypeOf _ = mkNoRepType "Data.Array.Array"
  dataCast2 value = gcast2 value

instance Data a => Data (Ptr a) where
  gunfold _ _ _ = hidden "gunfold"
  toConstr _ = hidden "toConstr"
  dataTypeOf _ = mkNoRepType "GHC.Ptr.Ptr"

instance Data a => Data (ForeignPtr a) where
  gunfold _ _ _ = hidden "gunfold"
  toConstr _ = hidden "toConstr"
  dataTypeOf _ = mkNoRepType "GHC.ForeignPtr.ForeignPtr"

hidden :: String -> a
hidden function = misused function "the type has no constructors to show"
