{-# LANGUAGE GADTs, PatternSynonyms, ViewPatterns #-}

-- | Types as values that carry their type, so that comparing them proves something.
module Type.Reflection
  ( Typeable, typeRep, withTypeable, (:~:) (..), (:~~:) (..), TypeRep, typeOf, pattern App, pattern Con, pattern Fun
  , typeRepTyCon, rnfTypeRep, eqTypeRep, splitApps, SomeTypeRep (SomeTypeRep), someTypeRep, someTypeRepTyCon
  , rnfSomeTypeRep, TyCon, tyConPackage, tyConModule, tyConName, rnfTyCon
  ) where

import Data.Kind (Type)
import Data.Type.Equality
import Data.Typeable (Proxy (..), TyCon, Typeable, rnfTyCon, tyConModule, tyConName, tyConPackage)
import qualified Data.Typeable as Untyped
import Data.Typeable.Internal (SomeTypeRep (..))
import Unsafe.Coerce (unsafeCoerce)

-- | The type @a@.
newtype TypeRep a = TypeRep SomeTypeRep
  deriving (Eq, Ord)

type role TypeRep nominal

instance Show (TypeRep a) where
  showsPrec precedence (TypeRep rep) = showsPrec precedence rep

instance TestEquality TypeRep where
  testEquality (TypeRep a) (TypeRep b) = if a == b then Just (unsafeCoerce Refl) else Nothing

-- | The wanted type.
typeRep :: forall a. Typeable a => TypeRep a
typeRep = TypeRep (Untyped.typeRep (Proxy @a))

-- | The type of a value, which is not evaluated.
typeOf :: Typeable a => a -> TypeRep a
typeOf _ = typeRep

-- | A proof that two types are equal, if they are.
eqTypeRep :: TypeRep a -> TypeRep b -> Maybe (a :~~: b)
eqTypeRep (TypeRep a) (TypeRep b) = if a == b then Just (unsafeCoerce HRefl) else Nothing

newtype Needing a r = Needing (Typeable a => r)

-- | Makes an instance of 'Typeable' from a type.
withTypeable :: forall a r. TypeRep a -> (Typeable a => r) -> r
withTypeable (TypeRep rep) use = unsafeCoerce (Needing use :: Needing a r) rep

data Applied t = forall f x. t ~ f x => Applied (TypeRep f) (TypeRep x)
data Arrow t = forall (a :: Type) (b :: Type). t ~ (a -> b) => Arrow (TypeRep a) (TypeRep b)
data Known = forall a. Known (TypeRep a)

known :: SomeTypeRep -> Known
known rep = Known (TypeRep rep :: TypeRep ())

asApplied :: TypeRep t -> Maybe (Applied t)
asApplied (TypeRep (Application f x)) = Just (unsafeCoerce (Applied (TypeRep f) (TypeRep x) :: Applied [()]))
asApplied _ = Nothing

asArrow :: TypeRep t -> Maybe (Arrow t)
asArrow (TypeRep rep@(Application (Application _ a) b))
  | rep == Untyped.mkFunTy a b = Just (unsafeCoerce (Arrow (TypeRep a) (TypeRep b) :: Arrow (() -> ())))
asArrow _ = Nothing

-- | One type applied to another.
pattern App :: () => t ~ f x => TypeRep f -> TypeRep x -> TypeRep t
pattern App f x <- (asApplied -> Just (Applied f x))
  where
    App (TypeRep f) (TypeRep x) = TypeRep (Application f x)

-- | The type of a function.
pattern Fun :: () => t ~ (a -> b) => TypeRep a -> TypeRep b -> TypeRep t
pattern Fun a b <- (asArrow -> Just (Arrow a b))
  where
    Fun (TypeRep a) (TypeRep b) = TypeRep (Untyped.mkFunTy a b)

-- | A type constructor without arguments.
pattern Con :: TyCon -> TypeRep t
pattern Con con <- TypeRep (Constructor con)

-- | Any type.
pattern SomeTypeRep :: TypeRep a -> SomeTypeRep
pattern SomeTypeRep rep <- (known -> Known rep)
  where
    SomeTypeRep (TypeRep rep) = rep

-- | A type's constructor.
typeRepTyCon :: TypeRep a -> TyCon
typeRepTyCon = fst . splitApps

-- | A type's constructor and arguments.
splitApps :: TypeRep a -> (TyCon, [SomeTypeRep])
splitApps (TypeRep rep) = Untyped.splitTyConApp rep

-- | Evaluates a type.
rnfTypeRep :: TypeRep a -> ()
rnfTypeRep !_ = ()

-- | The type that a proxy stands for.
someTypeRep :: forall proxy a. Typeable a => proxy a -> SomeTypeRep
someTypeRep = Untyped.typeRep

-- | A type's constructor.
someTypeRepTyCon :: SomeTypeRep -> TyCon
someTypeRepTyCon = Untyped.typeRepTyCon

-- | Evaluates a type.
rnfSomeTypeRep :: SomeTypeRep -> ()
rnfSomeTypeRep = Untyped.rnfTypeRep
