{-# LANGUAGE DataKinds, MagicHash, NoStarIsType, TypeFamilies #-}

-- | Numbers and strings as types. The type checker supplies 'KnownSymbol' and evaluates the families.
module GHC.TypeLits
  ( module GHC.TypeNats, natVal, natVal', someNatVal
  , Symbol, KnownSymbol, symbolVal, symbolVal', SomeSymbol (..), someSymbolVal, sameSymbol, AppendSymbol, CmpSymbol
  , TypeError, ErrorMessage (..)
  ) where

import Data.Proxy
import Data.Type.Equality
import GHC.Prim.Public (Proxy#)
import GHC.TypeNats hiding (natVal, natVal', someNatVal)
import qualified GHC.TypeNats as Nat
import GHC.Types (Symbol)
import Unsafe.Coerce

infixl 6 :<>:
infixl 5 :$$:

-- | The number that a type stands for.
natVal :: forall n proxy. KnownNat n => proxy n -> Integer
natVal = toInteger . Nat.natVal

-- | A number as a type, unless it is negative.
someNatVal :: Integer -> Maybe SomeNat
someNatVal value = if value < 0 then Nothing else Just (Nat.someNatVal (fromInteger value))

-- | The value of a type-level string.
newtype SSymbol (s :: Symbol) = SSymbol String

-- | Strings whose value is known when the program runs.
class KnownSymbol (s :: Symbol) where
  symbolSing :: SSymbol s

-- | The string that a type stands for.
symbolVal :: forall s proxy. KnownSymbol s => proxy s -> String
symbolVal _ = case symbolSing :: SSymbol s of SSymbol text -> text

-- | A type-level string that is not known until the program runs.
data SomeSymbol = forall s. KnownSymbol s => SomeSymbol (Proxy s)

newtype Awaiting = Awaiting (forall a. KnownSymbol a => Proxy a -> SomeSymbol)

-- | A string as a type.
someSymbolVal :: String -> SomeSymbol
someSymbolVal text = unsafeCoerce (Awaiting SomeSymbol) text Proxy

-- | Proof that two strings are the same, if they are.
sameSymbol :: (KnownSymbol a, KnownSymbol b) => proxy a -> other b -> Maybe (a :~: b)
sameSymbol a b = if symbolVal a == symbolVal b then Just (unsafeCoerce Refl) else Nothing

instance Eq SomeSymbol where
  SomeSymbol a == SomeSymbol b = symbolVal a == symbolVal b

instance Ord SomeSymbol where
  compare (SomeSymbol a) (SomeSymbol b) = compare (symbolVal a) (symbolVal b)

instance Show SomeSymbol where
  showsPrec precedence (SomeSymbol a) = showsPrec precedence (symbolVal a)

instance Read SomeSymbol where
  readsPrec precedence text = [(someSymbolVal value, rest) | (value, rest) <- readsPrec precedence text]

type family AppendSymbol (a :: Symbol) (b :: Symbol) :: Symbol
type family CmpSymbol (a :: Symbol) (b :: Symbol) :: Ordering

-- | The text of a 'TypeError'.
data ErrorMessage = Text Symbol | forall t. ShowType t | ErrorMessage :<>: ErrorMessage | ErrorMessage :$$: ErrorMessage

-- | A type that is an error to use.
type family TypeError (message :: ErrorMessage) :: k

-- | 'natVal' for an unlifted proxy.
natVal' :: KnownNat n => Proxy# n -> Integer
natVal' = natVal

-- | 'symbolVal' for an unlifted proxy.
symbolVal' :: KnownSymbol s => Proxy# s -> String
symbolVal' = symbolVal
