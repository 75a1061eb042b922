{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Types as values. The type checker makes the instances of 'Typeable' with 'mkTyConRep' and 'mkAppRep'.
module Data.Typeable.Internal
  ( Typeable (..), Tagged (..), TypeRep, SomeTypeRep (..), TyCon, tyConName, tyConModule
  , mkTyConRep, mkAppRep, typeOf, typeRep, cast, splitTyConApp
  , Variant (..), variantsOf, mkVariant, constantVariant, hiddenVariant, mkParameterRep, parameterNumber, unknownRep
  ) where

import GHC.Base
import GHC.List
import GHC.Show
import Unsafe.Coerce (unsafeCoerce)

-- | A type constructor.
data TyCon = TyCon String String [Variant]

-- | The name of a type constructor, and that of the module that declares it.
tyConName, tyConModule :: TyCon -> String
tyConName (TyCon name _ _) = name
tyConModule (TyCon _ home _) = home

instance Eq TyCon where
  TyCon a m _ == TyCon b n _ = sameName a b && sameName m n

instance Ord TyCon where
  compare (TyCon a m _) (TyCon b n _) = compare (a, m) (b, n)

instance Show TyCon where
  showsPrec _ = showString . tyConName

-- | A type without variables.
data SomeTypeRep = Constructor !TyCon | Application !TypeRep !TypeRep
  deriving (Ord)

type TypeRep = SomeTypeRep

instance Eq TypeRep where
  (==) = sameType

sameType :: TypeRep -> TypeRep -> Bool
sameType !a !b | isTrue# (sameObject# a b) = True
sameType (Constructor a) (Constructor b) = a == b
sameType (Application f x) (Application g y) = sameType f g && sameType x y
sameType _ _ = False
{-# NOINLINE sameType #-}

sameName :: String -> String -> Bool
sameName = eqString
{-# NOINLINE sameName #-}

instance Show TypeRep where
  showsPrec precedence rep = case splitTyConApp rep of
    (TyCon "[]" _ _, [element]) -> showChar '[' . shows element . showChar ']'
    (TyCon "->" _ _, [from, to]) -> showParen (precedence > 8) (showsPrec 9 from . showString " -> " . showsPrec 8 to)
    (TyCon ('(' : commas@(',' : _)) _ _, first : others)
      | length (first : others) == length commas -> showParen True (showsPrec 10 first . eachAfter ',' others)
    (con, []) -> showName con
    (con, arguments) -> showParen (precedence > 9) (showName con . eachAfter ' ' arguments)
    where
      eachAfter separator = foldr (\it rest -> showChar separator . showsPrec 10 it . rest) id
      showName con = showParen (any (`elem` "!#$%&*+./<=>?@\\^|-~:") (take 1 (tyConName con))) (shows con)

-- | The representation of the type @a@.
newtype Tagged a = Tagged TypeRep

-- | Types that are known at run time.
class Typeable a where
  typeRep# :: Tagged a

-- | A type constructor, from its module, its name and its data constructors.
mkTyConRep :: String -> String -> [Variant] -> TypeRep
mkTyConRep home name = Constructor . TyCon name home

-- | One type applied to another.
mkAppRep :: TypeRep -> TypeRep -> TypeRep
mkAppRep = Application

-- | The type of a value, which is not evaluated.
typeOf :: forall a. Typeable a => a -> TypeRep
typeOf _ = case typeRep# :: Tagged a of Tagged rep -> rep

-- | The type that a proxy stands for.
typeRep :: forall proxy a. Typeable a => proxy a -> TypeRep
typeRep _ = case typeRep# :: Tagged a of Tagged rep -> rep

-- | The same value, if the two types are equal.
cast :: forall a b. (Typeable a, Typeable b) => a -> Maybe b
cast x = case typeRep# :: Tagged b of
  Tagged wanted -> if sameType (typeOf x) wanted then Just (unsafeCoerce x) else Nothing

-- | A type's constructor and arguments.
splitTyConApp :: TypeRep -> (TyCon, [TypeRep])
splitTyConApp = go []
  where
    go arguments (Constructor con) = (con, arguments)
    go arguments (Application f x) = go (x : arguments) f

-- | A data constructor. See Note [Variants] in the type checker.
data Variant = Variant
  { variantName :: String
  , variantFields :: [(String, TypeRep)] -- ^ Labels, which are empty outside records, and types.
  , variantParts :: Any -> [Any] -- ^ The fields of a value that it has made.
  , variantMaker :: Any -- ^ The constructor itself.
  }

-- | The data constructors of a declared type, in order.
variantsOf :: TyCon -> [Variant]
variantsOf (TyCon _ _ variants) = variants

-- | A constructor with fields.
mkVariant :: String -> [(String, TypeRep)] -> (Any -> [Any]) -> Any -> Variant
mkVariant = Variant

-- | A constructor without fields.
constantVariant :: String -> Any -> Variant
constantVariant name = Variant name [] (const [])

-- | A constructor that holds a dictionary or an unlifted value. It seems to have one field of an unknown type.
hiddenVariant :: String -> Variant
hiddenVariant name = Variant name [("", unknownRep)] (: []) (unsafeCoerce id)

-- | In the type of a field, the parameter of the data type at that position.
mkParameterRep :: Int -> TypeRep
mkParameterRep position = mkTyConRep "" [unsafeChr position] []

-- | The inverse of 'mkParameterRep'.
parameterNumber :: TyCon -> Maybe Int
parameterNumber (TyCon [position] "" _) = Just (ord position)
parameterNumber _ = Nothing

-- | In the type of a field, what the parameters do not give: an existential, a @forall@ or a type family.
unknownRep :: TypeRep
unknownRep = mkTyConRep "" "unknown" []
