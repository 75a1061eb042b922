{-# LANGUAGE NoImplicitPrelude #-}

-- | Monads in which a computation can use its own result.
module Control.Monad.Fix (MonadFix (mfix), fix) where

import Data.Either
import Data.Function (fix)
import Data.Functor.Identity
import Data.Maybe
import Data.Monoid
import Data.Ord (Down (..))
import GHC.Base
import GHC.IO
import GHC.List
import GHC.ST
import System.IO

-- | Monads with a fixed point, whose effects happen once.
class Monad m => MonadFix m where
  mfix :: (a -> m a) -> m a

instance MonadFix Maybe where
  mfix f = fix (f . fromMaybe (errorWithoutStackTrace "mfix Maybe: Nothing"))

instance MonadFix (Either e) where
  mfix f = fix (f . fromRight (errorWithoutStackTrace "mfix Either: Left"))

instance MonadFix [] where
  mfix f = case fix (f . head) of
    [] -> []
    x : _ -> x : mfix (tail . f)

instance MonadFix NonEmpty where
  mfix f = first (fix (f . first)) :| mfix (others . f)
    where
      first (x :| _) = x
      others (_ :| xs) = xs

instance MonadFix ((->) r) where
  mfix f r = fix (`f` r)

instance MonadFix IO where
  mfix = fixIO

instance MonadFix (ST s) where
  mfix f = unsafeIOToST (fixIO (unsafeSTToIO . f))

instance MonadFix Dual where
  mfix f = Dual (fix (getDual . f))

instance MonadFix Sum where
  mfix f = Sum (fix (getSum . f))

instance MonadFix Product where
  mfix f = Product (fix (getProduct . f))

instance MonadFix First where
  mfix f = First (mfix (getFirst . f))

instance MonadFix Last where
  mfix f = Last (mfix (getLast . f))

instance MonadFix Identity where
  mfix f = Identity (fix (runIdentity . f))

instance MonadFix Down where
  mfix f = Down (fix (getDown . f))

instance MonadFix f => MonadFix (Alt f) where
  mfix f = Alt (mfix (getAlt . f))

instance MonadFix f => MonadFix (Ap f) where
  mfix f = Ap (mfix (getAp . f))
