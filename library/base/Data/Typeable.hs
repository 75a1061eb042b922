{-# LANGUAGE NoImplicitPrelude #-}

-- | Types as values, and casts that are checked at run time.
module Data.Typeable
  ( Typeable, typeOf, typeRep, cast, eqT, (:~:) (..), (:~~:) (..), gcast, gcast1, gcast2, Proxy (..)
  , TypeRep, rnfTypeRep, showsTypeRep, mkFunTy, funResultTy, splitTyConApp, typeRepArgs, typeRepTyCon
  , TyCon, tyConModule, tyConName, rnfTyCon, typeOf1, typeOf2, typeOf3
  , typeOf4, typeOf5, typeOf6, typeOf7, typeRepFingerprint, tyConFingerprint, tyConPackage
  ) where

import Data.Proxy
import Data.Type.Equality
import Data.Typeable.Internal
import GHC.Base
import GHC.Fingerprint
import GHC.Show
import Unsafe.Coerce

-- | A proof that two types are equal, if they are.
eqT :: forall a b. (Typeable a, Typeable b) => Maybe (a :~: b)
eqT = gcast (Refl :: a :~: a)

-- | A cast under a type constructor.
gcast :: forall a b c. (Typeable a, Typeable b) => c a -> Maybe (c b)
gcast = castIf (typeRep (Proxy :: Proxy a) == typeRep (Proxy :: Proxy b))

-- | A cast of a constructor of one argument.
gcast1 :: forall c t u a. (Typeable t, Typeable u) => c (t a) -> Maybe (c (u a))
gcast1 = castIf (typeRep (Proxy :: Proxy t) == typeRep (Proxy :: Proxy u))

-- | A cast of a constructor of two arguments.
gcast2 :: forall c t u a b. (Typeable t, Typeable u) => c (t a b) -> Maybe (c (u a b))
gcast2 = castIf (typeRep (Proxy :: Proxy t) == typeRep (Proxy :: Proxy u))

castIf :: Bool -> a -> Maybe b
castIf equal x = if equal then Just (unsafeCoerce x) else Nothing

-- | Shows a type.
showsTypeRep :: TypeRep -> ShowS
showsTypeRep = shows

-- | The type of functions between two types.
mkFunTy :: TypeRep -> TypeRep -> TypeRep
mkFunTy from = mkAppRep (mkAppRep (typeRep (Proxy :: Proxy (->))) from)

-- | The type of an application, if it has one.
funResultTy :: TypeRep -> TypeRep -> Maybe TypeRep
funResultTy function argument = case typeRepArgs function of
  [_, result] | function == mkFunTy argument result -> Just result
  _ -> Nothing

-- | The arguments of a type's constructor.
typeRepArgs :: TypeRep -> [TypeRep]
typeRepArgs rep = case splitTyConApp rep of (_, arguments) -> arguments

-- | A type's constructor.
typeRepTyCon :: TypeRep -> TyCon
typeRepTyCon rep = case splitTyConApp rep of (con, _) -> con

-- | Evaluates a type.
rnfTypeRep :: TypeRep -> ()
rnfTypeRep !_ = ()

-- | Evaluates a type constructor.
rnfTyCon :: TyCon -> ()
rnfTyCon !_ = ()

-- | The type of a value, less its last argument.
typeOf1 :: forall t (a :: Type). Typeable t => t a -> TypeRep
typeOf1 _ = typeRep (Proxy :: Proxy t)

-- | The type of a value, less its last two arguments.
typeOf2 :: forall t (a :: Type) (b :: Type). Typeable t => t a b -> TypeRep
typeOf2 _ = typeRep (Proxy :: Proxy t)

-- | The type of a value, less its last three arguments.
typeOf3 :: forall t (a :: Type) (b :: Type) (c :: Type). Typeable t => t a b c -> TypeRep
typeOf3 _ = typeRep (Proxy :: Proxy t)

-- | The type of a value, less its last four arguments.
typeOf4 :: forall t (a :: Type) (b :: Type) (c :: Type) (d :: Type). Typeable t => t a b c d -> TypeRep
typeOf4 _ = typeRep (Proxy :: Proxy t)

-- | The type of a value, less its last five arguments.
typeOf5 :: forall (t :: Type -> Type -> Type -> Type -> Type -> Type) a b c d e. Typeable t => t a b c d e -> TypeRep
typeOf5 _ = typeRep (Proxy :: Proxy t)

-- | The type of a value, less its last six arguments.
typeOf6 :: forall t (a :: Type) b c d e f. Typeable t => t a b c d e f -> TypeRep
typeOf6 _ = typeRep (Proxy :: Proxy t)

-- | The type of a value, less its last seven arguments.
typeOf7 :: forall t (a :: Type) b c d e f g. Typeable t => t a b c d e f g -> TypeRep
typeOf7 _ = typeRep (Proxy :: Proxy t)

-- | A digest that equal types share, and others do not.
typeRepFingerprint :: TypeRep -> Fingerprint
typeRepFingerprint (Constructor con) = tyConFingerprint con
typeRepFingerprint (Application f x) = fingerprintFingerprints [typeRepFingerprint f, typeRepFingerprint x]

-- | A digest of a type constructor's full name.
tyConFingerprint :: TyCon -> Fingerprint
tyConFingerprint con = fingerprintString (tyConModule con ++ ' ' : tyConName con)

-- | Always @main@: a program and its libraries are one unit.
tyConPackage :: TyCon -> String
tyConPackage _ = "main"
