{-# LANGUAGE AllowAmbiguousTypes, DataKinds, MagicHash, TypeFamilies, UndecidableInstances #-}

-- | Data types as sums of products, for functions that are written once for all of them.
module GHC.Generics
  ( Generic (..), Generic1 (..)
  , V1, U1 (..), Par1 (..), Rec1 (..), K1 (..), M1 (..), (:+:) (..), (:*:) (..), (:.:) (..)
  , Rec0, R, D1, C1, S1, D, C, S
  , Datatype (..), Constructor (..), Selector (..), Meta (..), Fixity (..), FixityI (..), Associativity (..), prec
  , SourceUnpackedness (..), SourceStrictness (..), DecidedStrictness (..)
  , URec (..), UAddr, UChar, UDouble, UFloat, UInt, UWord
  ) where

import Control.Applicative
import Control.Arrow (Kleisli (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Bifoldable (Bifoldable (..))
import Data.Bifunctor (Bifunctor (..))
import Data.Bitraversable (Bitraversable (..))
import Data.Char (GeneralCategory (..))
import Data.Complex (Complex (..))
import Data.Functor.Compose (Compose (..))
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity
import qualified Data.Functor.Product as Functor
import qualified Data.Functor.Sum as Functor
import Data.Ix (Ix)
import Data.Kind
import Data.List.NonEmpty (NonEmpty (..))
import Data.Monoid
import Data.Ord
import Data.Proxy
import qualified Data.Semigroup as Semigroup
import Data.Version (Version (..))
import Data.Void (Void)
import GHC.Base (Addr#, Char#, Double#, Float#, Int#, Word#)
import GHC.Ptr (Ptr)
import GHC.Stack.Types (SrcLoc (..))
import GHC.TypeLits
import System.Exit (ExitCode (..))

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
  deriving (Eq, Ord, Read, Show, Functor, Foldable, Traversable)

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
deriving instance Read (f p) => Read (Rec1 f p)
deriving instance Read (f p) => Read (M1 i c f p)
deriving instance (Read (f p), Read (g p)) => Read ((f :+: g) p)
deriving instance (Read (f p), Read (g p)) => Read ((f :*: g) p)
deriving instance Read (f (g p)) => Read ((f :.: g) p)

instance Semigroup (V1 p) where
  v <> _ = v

instance Semigroup (U1 p) where
  _ <> _ = U1

instance Monoid (U1 p) where
  mempty = U1

deriving instance Semigroup p => Semigroup (Par1 p)
deriving instance Monoid p => Monoid (Par1 p)
deriving instance Semigroup (f p) => Semigroup (Rec1 f p)
deriving instance Monoid (f p) => Monoid (Rec1 f p)
deriving instance Semigroup (f (g p)) => Semigroup ((f :.: g) p)
deriving instance Monoid (f (g p)) => Monoid ((f :.: g) p)
deriving instance Semigroup c => Semigroup (K1 i c p)
deriving instance Monoid c => Monoid (K1 i c p)
deriving instance Semigroup (f p) => Semigroup (M1 i c f p)
deriving instance Monoid (f p) => Monoid (M1 i c f p)

instance (Semigroup (f p), Semigroup (g p)) => Semigroup ((f :*: g) p) where
  (a :*: b) <> (c :*: d) = (a <> c) :*: (b <> d)

instance (Monoid (f p), Monoid (g p)) => Monoid ((f :*: g) p) where
  mempty = mempty :*: mempty

instance Applicative U1 where { pure _ = U1; _ <*> _ = U1 }
instance Alternative U1 where { empty = U1; _ <|> _ = U1 }
instance Monad U1 where _ >>= _ = U1
instance MonadPlus U1
instance MonadZip U1 where mzipWith _ _ _ = U1
instance Applicative Par1 where { pure = Par1; Par1 f <*> a = f <$> a }
instance Monad Par1 where Par1 a >>= f = f a
instance MonadFix Par1 where mfix f = let result = f (unPar1 result) in result
instance MonadZip Par1 where mzipWith = liftA2
instance Monoid c => Applicative (K1 i c) where { pure _ = mempty; K1 a <*> K1 b = K1 (a <> b) }
instance Bifunctor (K1 i) where bimap f _ = K1 . f . unK1
instance Bifoldable (K1 i) where bifoldMap f _ = f . unK1
instance Bitraversable (K1 i) where bitraverse f _ = fmap K1 . f . unK1

deriving instance Applicative f => Applicative (Rec1 f)
deriving instance Alternative f => Alternative (Rec1 f)
deriving instance Monad f => Monad (Rec1 f)
deriving instance MonadPlus f => MonadPlus (Rec1 f)
deriving instance MonadFix f => MonadFix (Rec1 f)
deriving instance MonadZip f => MonadZip (Rec1 f)
deriving instance Contravariant f => Contravariant (Rec1 f)
deriving instance Applicative f => Applicative (M1 i c f)
deriving instance Alternative f => Alternative (M1 i c f)
deriving instance Monad f => Monad (M1 i c f)
deriving instance MonadPlus f => MonadPlus (M1 i c f)
deriving instance MonadFix f => MonadFix (M1 i c f)
deriving instance MonadZip f => MonadZip (M1 i c f)
deriving instance Contravariant f => Contravariant (M1 i c f)

instance (Applicative f, Applicative g) => Applicative (f :*: g) where
  pure a = pure a :*: pure a
  (f :*: g) <*> (a :*: b) = (f <*> a) :*: (g <*> b)

instance (Alternative f, Alternative g) => Alternative (f :*: g) where
  empty = empty :*: empty
  (a :*: b) <|> (c :*: d) = (a <|> c) :*: (b <|> d)

instance (Monad f, Monad g) => Monad (f :*: g) where (a :*: b) >>= f = (a >>= former . f) :*: (b >>= latter . f)
instance (MonadPlus f, MonadPlus g) => MonadPlus (f :*: g)
instance (MonadFix f, MonadFix g) => MonadFix (f :*: g) where mfix f = mfix (former . f) :*: mfix (latter . f)
instance (MonadZip f, MonadZip g) => MonadZip (f :*: g) where
  mzipWith f (a :*: b) (c :*: d) = mzipWith f a c :*: mzipWith f b d

former :: (f :*: g) p -> f p
former (a :*: _) = a

latter :: (f :*: g) p -> g p
latter (_ :*: b) = b

instance (Applicative f, Applicative g) => Applicative (f :.: g) where
  pure = Comp1 . pure . pure
  Comp1 f <*> Comp1 a = Comp1 (liftA2 (<*>) f a)

instance (Alternative f, Applicative g) => Alternative (f :.: g) where
  empty = Comp1 empty
  Comp1 a <|> Comp1 b = Comp1 (a <|> b)

instance Contravariant V1 where contramap _ v = case v of {}
instance Contravariant U1 where contramap _ _ = U1
instance Contravariant (K1 i c) where contramap _ = K1 . unK1
instance (Functor f, Contravariant g) => Contravariant (f :.: g) where contramap f = Comp1 . fmap (contramap f) . unComp1
instance (Contravariant f, Contravariant g) => Contravariant (f :*: g) where
  contramap f (a :*: b) = contramap f a :*: contramap f b

instance (Contravariant f, Contravariant g) => Contravariant (f :+: g) where
  contramap f (L1 a) = L1 (contramap f a)
  contramap f (R1 b) = R1 (contramap f b)

-- | A field of an unlifted type.
data family URec a (p :: k)

data instance URec (Ptr ()) p = UAddr {uAddr# :: Addr#}
data instance URec Char p = UChar {uChar# :: Char#}
data instance URec Double p = UDouble {uDouble# :: Double#}
data instance URec Float p = UFloat {uFloat# :: Float#}
data instance URec Int p = UInt {uInt# :: Int#}
data instance URec Word p = UWord {uWord# :: Word#}

type UAddr = URec (Ptr ())
type UChar = URec Char
type UDouble = URec Double
type UFloat = URec Float
type UInt = URec Int
type UWord = URec Word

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
  deriving (Eq, Ord, Read, Show, Enum, Bounded, Ix)

-- | The pragma on a field.
data SourceUnpackedness = NoSourceUnpackedness | SourceNoUnpack | SourceUnpack
  deriving (Eq, Ord, Read, Show, Enum, Bounded, Ix)

-- | The mark on a field.
data SourceStrictness = NoSourceStrictness | SourceLazy | SourceStrict
  deriving (Eq, Ord, Read, Show, Enum, Bounded, Ix)

-- | How a field is held.
data DecidedStrictness = DecidedLazy | DecidedStrict | DecidedUnpack
  deriving (Eq, Ord, Read, Show, Enum, Bounded, Ix)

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
deriving instance Generic All
deriving instance Generic Any
deriving instance Generic Void
deriving instance Generic Version
deriving instance Generic ExitCode
deriving instance Generic GeneralCategory
deriving instance Generic SrcLoc
deriving instance Generic Fixity
deriving instance Generic Associativity
deriving instance Generic SourceUnpackedness
deriving instance Generic SourceStrictness
deriving instance Generic DecidedStrictness
deriving instance Generic (Endo a)

deriving instance Generic [a]
deriving instance Generic1 []
deriving instance Generic (Maybe a)
deriving instance Generic1 Maybe
deriving instance Generic (Either e a)
deriving instance Generic1 (Either e)
deriving instance Generic (NonEmpty a)
deriving instance Generic1 NonEmpty
deriving instance Generic (Proxy a)
deriving instance Generic1 Proxy
deriving instance Generic (Identity a)
deriving instance Generic1 Identity
deriving instance Generic (Const c a)
deriving instance Generic1 (Const c)
deriving instance Generic (Down a)
deriving instance Generic1 Down
deriving instance Generic (Sum a)
deriving instance Generic1 Sum
deriving instance Generic (Product a)
deriving instance Generic1 Product
deriving instance Generic (First a)
deriving instance Generic1 First
deriving instance Generic (Last a)
deriving instance Generic1 Last
deriving instance Generic (Dual a)
deriving instance Generic1 Dual
deriving instance Generic (Alt f a)
deriving instance Generic1 (Alt f)
deriving instance Generic (Ap f a)
deriving instance Generic1 (Ap f)
deriving instance Generic (ZipList a)
deriving instance Generic1 ZipList
deriving instance Generic (WrappedMonad m a)
deriving instance Generic1 (WrappedMonad m)
deriving instance Generic (WrappedArrow r b a)
deriving instance Generic1 (WrappedArrow r b)
deriving instance Generic (Kleisli m b a)
deriving instance Generic (Complex a)
deriving instance Generic1 Complex
deriving instance Generic (Functor.Sum f g a)
deriving instance Generic1 (Functor.Sum f g)
deriving instance Generic (Functor.Product f g a)
deriving instance Generic1 (Functor.Product f g)
deriving instance Generic (Compose f g a)
deriving instance Functor f => Generic1 (Compose f g)
deriving instance Generic (Semigroup.Min a)
deriving instance Generic1 Semigroup.Min
deriving instance Generic (Semigroup.Max a)
deriving instance Generic1 Semigroup.Max
deriving instance Generic (Semigroup.First a)
deriving instance Generic1 Semigroup.First
deriving instance Generic (Semigroup.Last a)
deriving instance Generic1 Semigroup.Last
deriving instance Generic (Semigroup.Option a)
deriving instance Generic1 Semigroup.Option
deriving instance Generic (Semigroup.WrappedMonoid a)
deriving instance Generic1 Semigroup.WrappedMonoid
deriving instance Generic (Semigroup.Arg k a)
deriving instance Generic1 (Semigroup.Arg k)
deriving instance Generic (V1 a)
deriving instance Generic1 V1
deriving instance Generic (U1 a)
deriving instance Generic1 U1
deriving instance Generic (Par1 a)
deriving instance Generic1 Par1
deriving instance Generic (Rec1 f a)
deriving instance Generic1 (Rec1 f)
deriving instance Generic (K1 i c a)
deriving instance Generic1 (K1 i c)
deriving instance Generic (M1 i c f a)
deriving instance Generic1 (M1 i c f)
deriving instance Generic ((:+:) f g a)
deriving instance Generic1 ((:+:) f g)
deriving instance Generic ((:*:) f g a)
deriving instance Generic1 ((:*:) f g)
deriving instance Generic ((:.:) f g a)
deriving instance Functor f => Generic1 ((:.:) f g)
deriving instance Generic ((,) b a)
deriving instance Generic1 ((,) b)
deriving instance Generic ((,,) b c a)
deriving instance Generic1 ((,,) b c)
deriving instance Generic ((,,,) b c d a)
deriving instance Generic1 ((,,,) b c d)
deriving instance Generic ((,,,,) b c d e a)
deriving instance Generic1 ((,,,,) b c d e)
deriving instance Generic ((,,,,,) b c d e f a)
deriving instance Generic1 ((,,,,,) b c d e f)
deriving instance Generic ((,,,,,,) b c d e f g a)
deriving instance Generic1 ((,,,,,,) b c d e f g)
