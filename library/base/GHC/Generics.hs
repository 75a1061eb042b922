{-# LANGUAGE AllowAmbiguousTypes, DataKinds, TypeFamilies #-}

-- | Data types as sums of products, for functions that are written once for all of them.
module GHC.Generics
  ( Generic (..), Generic1 (..)
  , V1, U1 (..), Par1 (..), Rec1 (..), K1 (..), M1 (..), (:+:) (..), (:*:) (..), (:.:) (..)
  , Rec0, R, D1, C1, S1, D, C, S
  , Datatype (..), Constructor (..), Selector (..), Meta (..), Fixity (..), FixityI (..), Associativity (..), prec
  , SourceUnpackedness (..), SourceStrictness (..), DecidedStrictness (..)
  ) where

import Control.Applicative
import Data.Functor.Identity
import Data.Kind
import Data.List.NonEmpty (NonEmpty (..))
import Data.Monoid
import Data.Ord
import Data.Proxy
import GHC.TypeLits

infixr 5 :+:
infixr 6 :*:
infixr 7 :.:

-- | Types that can be taken apart into their representation.
class Generic a where
  type Rep a :: Type -> Type
  from :: a -> Rep a x
  to :: Rep a x -> a

-- | 'Generic' for type constructors.
class Generic1 (f :: k -> Type) where
  type Rep1 f :: k -> Type
  from1 :: f a -> Rep1 f a
  to1 :: Rep1 f a -> f a

-- | A type with no constructors.
data V1 p
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

-- | A constructor with no fields.
data U1 p = U1
  deriving (Eq, Ord, Read, Show, Functor, Foldable, Traversable)

-- | A field that holds the parameter.
newtype Par1 p = Par1 {unPar1 :: p}
  deriving (Eq, Ord, Read, Show, Functor, Foldable, Traversable)

-- | A field that holds a container of the parameter.
newtype Rec1 f p = Rec1 {unRec1 :: f p}
  deriving (Functor, Foldable, Traversable)

-- | Any other field.
newtype K1 (i :: Type) c p = K1 {unK1 :: c}
  deriving (Eq, Ord, Read, Show, Functor, Foldable, Traversable)

-- | A part with facts about its declaration.
newtype M1 (i :: Type) (c :: Meta) f p = M1 {unM1 :: f p}
  deriving (Functor, Foldable, Traversable)

-- | A choice of constructors.
data (f :+: g) p = L1 (f p) | R1 (g p)
  deriving (Functor, Foldable, Traversable)

-- | Fields side by side.
data (f :*: g) p = f p :*: g p
  deriving (Functor, Foldable, Traversable)

-- | One container within another.
newtype (f :.: g) p = Comp1 {unComp1 :: f (g p)}
  deriving (Functor, Foldable, Traversable)

deriving instance Eq (f p) => Eq (Rec1 f p)
deriving instance Ord (f p) => Ord (Rec1 f p)
deriving instance Show (f p) => Show (Rec1 f p)
deriving instance Eq (f p) => Eq (M1 i c f p)
deriving instance Ord (f p) => Ord (M1 i c f p)
deriving instance Show (f p) => Show (M1 i c f p)
deriving instance (Eq (f p), Eq (g p)) => Eq ((f :+: g) p)
deriving instance (Ord (f p), Ord (g p)) => Ord ((f :+: g) p)
deriving instance (Show (f p), Show (g p)) => Show ((f :+: g) p)
deriving instance (Eq (f p), Eq (g p)) => Eq ((f :*: g) p)
deriving instance (Ord (f p), Ord (g p)) => Ord ((f :*: g) p)
deriving instance (Show (f p), Show (g p)) => Show ((f :*: g) p)
deriving instance Eq (f (g p)) => Eq ((f :.: g) p)
deriving instance Ord (f (g p)) => Ord ((f :.: g) p)
deriving instance Show (f (g p)) => Show ((f :.: g) p)

instance Semigroup (U1 p) where
  _ <> _ = U1

instance Monoid (U1 p) where
  mempty = U1

deriving instance Semigroup c => Semigroup (K1 i c p)
deriving instance Monoid c => Monoid (K1 i c p)
deriving instance Semigroup (f p) => Semigroup (M1 i c f p)
deriving instance Monoid (f p) => Monoid (M1 i c f p)

instance (Semigroup (f p), Semigroup (g p)) => Semigroup ((f :*: g) p) where
  (a :*: b) <> (c :*: d) = (a <> c) :*: (b <> d)

instance (Monoid (f p), Monoid (g p)) => Monoid ((f :*: g) p) where
  mempty = mempty :*: mempty

-- Tags for a field's contents, a data type, a constructor and a field's selector.
data R
data D
data C
data S

type Rec0 = K1 R
type D1 = M1 D
type C1 = M1 C
type S1 = M1 S

-- | Facts about a declaration, as a kind.
data Meta
  = MetaData Symbol Symbol Symbol Bool -- ^ Name, module, package, and whether it is a newtype.
  | MetaCons Symbol FixityI Bool -- ^ Name, fixity, and whether it is a record.
  | MetaSel (Maybe Symbol) SourceUnpackedness SourceStrictness DecidedStrictness

-- | How a constructor is written.
data Fixity = Prefix | Infix Associativity Int
  deriving (Eq, Ord, Read, Show)

-- | 'Fixity' as a kind.
data FixityI = PrefixI | InfixI Associativity Nat

-- | The precedence, which is 10 for prefix application.
prec :: Fixity -> Int
prec Prefix = 10
prec (Infix _ level) = level

-- | How an operator groups.
data Associativity = LeftAssociative | RightAssociative | NotAssociative
  deriving (Eq, Ord, Read, Show, Enum, Bounded)

-- | The pragma on a field.
data SourceUnpackedness = NoSourceUnpackedness | SourceNoUnpack | SourceUnpack
  deriving (Eq, Ord, Read, Show, Enum, Bounded)

-- | The mark on a field.
data SourceStrictness = NoSourceStrictness | SourceLazy | SourceStrict
  deriving (Eq, Ord, Read, Show, Enum, Bounded)

-- | How a field is held.
data DecidedStrictness = DecidedLazy | DecidedStrict | DecidedUnpack
  deriving (Eq, Ord, Read, Show, Enum, Bounded)

-- | Facts about a data type.
class Datatype d where
  datatypeName, moduleName, packageName :: t d (f :: j -> Type) (a :: j) -> String
  isNewtype :: t d (f :: j -> Type) (a :: j) -> Bool
  isNewtype _ = False

-- | Facts about a constructor.
class Constructor c where
  conName :: t c (f :: j -> Type) (a :: j) -> String
  conFixity :: t c (f :: j -> Type) (a :: j) -> Fixity
  conIsRecord :: t c (f :: j -> Type) (a :: j) -> Bool
  conFixity _ = Prefix
  conIsRecord _ = False

-- | Facts about a field.
class Selector s where
  selName :: t s (f :: j -> Type) (a :: j) -> String
  selSourceUnpackedness :: t s (f :: j -> Type) (a :: j) -> SourceUnpackedness
  selSourceStrictness :: t s (f :: j -> Type) (a :: j) -> SourceStrictness
  selDecidedStrictness :: t s (f :: j -> Type) (a :: j) -> DecidedStrictness

instance (KnownSymbol n, KnownSymbol m, KnownSymbol p, Known t Bool) => Datatype ('MetaData n m p t) where
  datatypeName _ = symbolVal (Proxy :: Proxy n)
  moduleName _ = symbolVal (Proxy :: Proxy m)
  packageName _ = symbolVal (Proxy :: Proxy p)
  isNewtype _ = known (Proxy :: Proxy t)

instance (KnownSymbol n, Known f Fixity, Known r Bool) => Constructor ('MetaCons n f r) where
  conName _ = symbolVal (Proxy :: Proxy n)
  conFixity _ = known (Proxy :: Proxy f)
  conIsRecord _ = known (Proxy :: Proxy r)

instance (Known n String, Known u SourceUnpackedness, Known s SourceStrictness, Known d DecidedStrictness)
    => Selector ('MetaSel n u s d) where
  selName _ = known (Proxy :: Proxy n)
  selSourceUnpackedness _ = known (Proxy :: Proxy u)
  selSourceStrictness _ = known (Proxy :: Proxy s)
  selDecidedStrictness _ = known (Proxy :: Proxy d)

-- | The value that a part of a 'Meta' stands for.
class Known t value where
  known :: Proxy t -> value

instance Known 'Nothing String where known _ = ""
instance KnownSymbol n => Known ('Just n) String where known _ = symbolVal (Proxy :: Proxy n)
instance Known 'PrefixI Fixity where known _ = Prefix
instance (Known a Associativity, KnownNat n) => Known ('InfixI a n) Fixity where
  known _ = Infix (known (Proxy :: Proxy a)) (fromInteger (natVal (Proxy :: Proxy n)))
instance Known 'False Bool where known _ = False
instance Known 'True Bool where known _ = True
instance Known 'LeftAssociative Associativity where known _ = LeftAssociative
instance Known 'RightAssociative Associativity where known _ = RightAssociative
instance Known 'NotAssociative Associativity where known _ = NotAssociative
instance Known 'NoSourceUnpackedness SourceUnpackedness where known _ = NoSourceUnpackedness
instance Known 'SourceNoUnpack SourceUnpackedness where known _ = SourceNoUnpack
instance Known 'SourceUnpack SourceUnpackedness where known _ = SourceUnpack
instance Known 'NoSourceStrictness SourceStrictness where known _ = NoSourceStrictness
instance Known 'SourceLazy SourceStrictness where known _ = SourceLazy
instance Known 'SourceStrict SourceStrictness where known _ = SourceStrict
instance Known 'DecidedLazy DecidedStrictness where known _ = DecidedLazy
instance Known 'DecidedStrict DecidedStrictness where known _ = DecidedStrict
instance Known 'DecidedUnpack DecidedStrictness where known _ = DecidedUnpack
deriving instance Generic Bool
deriving instance Generic Ordering
deriving instance Generic ()
deriving instance Generic [a]
deriving instance Generic (Maybe a)
deriving instance Generic (Either a b)
deriving instance Generic (NonEmpty a)
deriving instance Generic (a, b)
deriving instance Generic (a, b, c)
deriving instance Generic (a, b, c, d)
deriving instance Generic (a, b, c, d, e)
deriving instance Generic (a, b, c, d, e, f)
deriving instance Generic (a, b, c, d, e, f, g)
deriving instance Generic (Proxy t)
deriving instance Generic (Identity a)
deriving instance Generic (Const a b)
deriving instance Generic (Down a)
deriving instance Generic (Sum a)
deriving instance Generic (Product a)
deriving instance Generic (First a)
deriving instance Generic (Last a)
deriving instance Generic (Dual a)
deriving instance Generic All
deriving instance Generic Any
