-- | The tuple of one component.
module GHC.Tuple (Solo (..), getSolo) where

import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Data (Data)
import Data.Functor.Classes
import Data.Ix (Ix (..))
import GHC.Generics (Generic, Generic1)

-- A newtype would have nothing to evaluate apart from its contents.
{- HLINT ignore "Use newtype instead of data" -}

-- | A value that is not evaluated when its tuple is.
data Solo a = Solo a
  deriving (Eq, Ord, Bounded, Read, Show, Functor, Foldable, Traversable, Data, Generic, Generic1)

-- | The component.
getSolo :: Solo a -> a
getSolo (Solo x) = x

instance Semigroup a => Semigroup (Solo a) where Solo a <> Solo b = Solo (a <> b)
instance Monoid a => Monoid (Solo a) where mempty = Solo mempty
instance Applicative Solo where { pure = Solo; Solo f <*> Solo x = Solo (f x) }
instance Monad Solo where Solo x >>= f = f x
instance MonadFix Solo where mfix f = let result = f (getSolo result) in result
instance MonadZip Solo where mzipWith f a b = f <$> a <*> b
instance Eq1 Solo where liftEq equal (Solo a) (Solo b) = equal a b
instance Ord1 Solo where liftCompare order (Solo a) (Solo b) = order a b
instance Read1 Solo where liftReadsPrec reader _ = readsData (readsUnaryWith reader "Solo" Solo)
instance Show1 Solo where liftShowsPrec shower _ precedence (Solo x) = showsUnaryWith shower "Solo" precedence x
instance Enum a => Enum (Solo a) where { toEnum = Solo . toEnum; fromEnum = fromEnum . getSolo }

instance Ix a => Ix (Solo a) where
  range (Solo low, Solo high) = map Solo (range (low, high))
  index (Solo low, Solo high) = index (low, high) . getSolo
  inRange (Solo low, Solo high) = inRange (low, high) . getSolo
