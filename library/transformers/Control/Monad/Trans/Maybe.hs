-- | Actions that may end early without a result.
module Control.Monad.Trans.Maybe
  ( MaybeT (..), mapMaybeT, maybeToExceptT, exceptToMaybeT, liftCallCC, liftCatch, liftListen, liftPass
  ) where

import Control.Applicative (Alternative (..), liftA2)
import Control.Monad (MonadPlus, ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Trans.Except (ExceptT (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))
import Data.Maybe (fromMaybe)

-- | Adds failure to a monad.
newtype MaybeT m a = MaybeT {runMaybeT :: m (Maybe a)}
  deriving (Functor, Foldable, Traversable)

instance Monad m => Applicative (MaybeT m) where
  pure = MaybeT . return . Just
  (<*>) = ap
  first *> second = first >>= const second

instance Monad m => Monad (MaybeT m) where
  m >>= f = MaybeT (runMaybeT m >>= maybe (return Nothing) (runMaybeT . f))
  {-# INLINE (>>=) #-}

instance Monad m => Alternative (MaybeT m) where
  empty = MaybeT (return Nothing)
  a <|> b = MaybeT (runMaybeT a >>= maybe (runMaybeT b) (return . Just))

instance Monad m => MonadPlus (MaybeT m)

instance MonadFix m => MonadFix (MaybeT m) where
  mfix f = MaybeT (mfix (runMaybeT . f . fromMaybe (error "mfix (MaybeT): inner computation returned Nothing")))

instance MonadTrans MaybeT where
  lift = MaybeT . fmap Just

instance Monad m => MonadFail (MaybeT m) where
  fail _ = empty

instance MonadIO m => MonadIO (MaybeT m) where
  liftIO = lift . liftIO

instance Eq1 m => Eq1 (MaybeT m) where
  liftEq equal (MaybeT a) (MaybeT b) = liftEq (liftEq equal) a b

instance Ord1 m => Ord1 (MaybeT m) where
  liftCompare order (MaybeT a) (MaybeT b) = liftCompare (liftCompare order) a b

instance Show1 m => Show1 (MaybeT m) where
  liftShowsPrec one many precedence (MaybeT m) =
    showsUnaryWith (liftShowsPrec (liftShowsPrec one many) (liftShowList one many)) "MaybeT" precedence m

instance (Eq1 m, Eq a) => Eq (MaybeT m a) where (==) = eq1
instance (Ord1 m, Ord a) => Ord (MaybeT m a) where compare = compare1
instance (Show1 m, Show a) => Show (MaybeT m a) where showsPrec = showsPrec1
instance (Read1 m, Read a) => Read (MaybeT m a) where readsPrec = readsPrec1

instance Read1 m => Read1 (MaybeT m) where
  liftReadsPrec one many =
    readsData (readsUnaryWith (liftReadsPrec (liftReadsPrec one many) (liftReadList one many)) "MaybeT" MaybeT)

instance MonadZip m => MonadZip (MaybeT m) where
  mzipWith f (MaybeT a) (MaybeT b) = MaybeT (mzipWith (liftA2 f) a b)

instance Contravariant m => Contravariant (MaybeT m) where
  contramap f = mapMaybeT (contramap (fmap f))

-- | Changes the inner action.
mapMaybeT :: (m (Maybe a) -> n (Maybe b)) -> MaybeT m a -> MaybeT n b
mapMaybeT f = MaybeT . f . runMaybeT

-- | Gives failure an error.
maybeToExceptT :: Functor m => e -> MaybeT m a -> ExceptT e m a
maybeToExceptT e = ExceptT . fmap (maybe (Left e) Right) . runMaybeT

-- | Forgets the error.
exceptToMaybeT :: Functor m => ExceptT e m a -> MaybeT m a
exceptToMaybeT (ExceptT m) = MaybeT (either (const Nothing) Just <$> m)

-- | Lifts @callCC@.
liftCallCC :: CallCC m (Maybe a) (Maybe b) -> CallCC (MaybeT m) a b
liftCallCC callCC body = MaybeT $ callCC $ \escape -> runMaybeT (body (MaybeT . escape . Just))

-- | Lifts @catchE@.
liftCatch :: Catch e m (Maybe a) -> Catch e (MaybeT m) a
liftCatch catch m handler = MaybeT (runMaybeT m `catch` (runMaybeT . handler))

-- | Lifts @listen@.
liftListen :: Monad m => Listen w m (Maybe a) -> Listen w (MaybeT m) a
liftListen listen = mapMaybeT (fmap (\(result, w) -> (,w) <$> result) . listen)

-- | Lifts @pass@.
liftPass :: Monad m => Pass w m (Maybe a) -> Pass w (MaybeT m) a
liftPass pass = mapMaybeT (pass . fmap (\result -> (fst <$> result, maybe id snd result)))
