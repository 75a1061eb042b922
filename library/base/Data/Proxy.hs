{-# LANGUAGE NoImplicitPrelude #-}

-- | Values that stand for types.
module Data.Proxy (Proxy (..), asProxyTypeOf, KProxy (..)) where

import GHC.Base
import GHC.Enum
import GHC.Ix
import GHC.Monoid
import GHC.Read
import GHC.Show

-- | Carries a type of any kind, and no data.
data Proxy t = Proxy
  deriving (Read, Bounded, Enum, Ix)

-- | Carries a kind.
data KProxy (t :: Type) = KProxy

-- | Its first argument, at the type that the second stands for.
asProxyTypeOf :: a -> proxy a -> a
asProxyTypeOf = const

instance Eq (Proxy t) where
  _ == _ = True

instance Ord (Proxy t) where
  compare _ _ = EQ

instance Show (Proxy t) where
  showsPrec _ _ = showString "Proxy"

instance Semigroup (Proxy t) where
  _ <> _ = Proxy
  stimes _ _ = Proxy

instance Monoid (Proxy t) where
  mempty = Proxy

instance Functor Proxy where
  fmap _ _ = Proxy

instance Applicative Proxy where
  pure _ = Proxy
  _ <*> _ = Proxy

instance Monad Proxy where
  _ >>= _ = Proxy

instance Alternative Proxy where
  empty = Proxy
  _ <|> _ = Proxy

instance MonadPlus Proxy
