-- | Actions that read a shared environment.
module Control.Monad.Trans.Reader
  ( Reader, reader, runReader, mapReader, withReader, ReaderT (..), mapReaderT, withReaderT
  , ask, local, asks, liftCallCC, liftCatch
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

-- | Adds an environment to a monad.
newtype ReaderT r m a = ReaderT {runReaderT :: r -> m a}

-- | An environment, and no other effect.
type Reader r = ReaderT r Identity

instance Functor m => Functor (ReaderT r m) where
  fmap = mapReaderT . fmap
  {-# INLINE fmap #-}

instance Applicative m => Applicative (ReaderT r m) where
  pure a = ReaderT (\_ -> pure a)
  f <*> a = ReaderT $ \r -> runReaderT f r <*> runReaderT a r
  {-# INLINE (<*>) #-}
  a *> b = ReaderT $ \r -> runReaderT a r *> runReaderT b r
  {-# INLINE (*>) #-}

instance Monad m => Monad (ReaderT r m) where
  m >>= f = ReaderT $ \r -> runReaderT m r >>= \a -> runReaderT (f a) r
  {-# INLINE (>>=) #-}

instance Alternative m => Alternative (ReaderT r m) where
  empty = ReaderT (const empty)
  a <|> b = ReaderT $ \r -> runReaderT a r <|> runReaderT b r

instance MonadPlus m => MonadPlus (ReaderT r m)

instance MonadFix m => MonadFix (ReaderT r m) where
  mfix f = ReaderT $ \r -> mfix (\a -> runReaderT (f a) r)

instance MonadTrans (ReaderT r) where
  lift = ReaderT . const
  {-# INLINE lift #-}

instance MonadFail m => MonadFail (ReaderT r m) where
  fail = lift . fail

instance MonadIO m => MonadIO (ReaderT r m) where
  liftIO = lift . liftIO

instance MonadZip m => MonadZip (ReaderT r m) where
  mzipWith f a b = ReaderT (\r -> mzipWith f (runReaderT a r) (runReaderT b r))

instance Contravariant m => Contravariant (ReaderT r m) where
  contramap = mapReaderT . contramap

-- | 'asks'.
reader :: Monad m => (r -> a) -> ReaderT r m a
reader = asks

-- | The result in an environment.
runReader :: Reader r a -> r -> a
runReader m = runIdentity . runReaderT m

-- | Changes the result.
mapReader :: (a -> b) -> Reader r a -> Reader r b
mapReader = fmap

-- | Changes the environment first.
withReader :: (r' -> r) -> Reader r a -> Reader r' a
withReader = withReaderT

-- | Changes the inner action.
mapReaderT :: (m a -> n b) -> ReaderT r m a -> ReaderT r n b
mapReaderT f m = ReaderT (f . runReaderT m)

-- | Changes the environment first.
withReaderT :: (r' -> r) -> ReaderT r m a -> ReaderT r' m a
withReaderT f m = ReaderT (runReaderT m . f)

-- | The environment.
ask :: Monad m => ReaderT r m r
ask = ReaderT return

-- | Runs an action in a changed environment.
local :: (r -> r) -> ReaderT r m a -> ReaderT r m a
local = withReaderT

-- | Part of the environment.
asks :: Monad m => (r -> a) -> ReaderT r m a
asks f = ReaderT (return . f)

-- | Lifts @callCC@.
liftCallCC :: CallCC m a b -> CallCC (ReaderT r m) a b
liftCallCC callCC body = ReaderT $ \r -> callCC $ \escape -> runReaderT (body (ReaderT . const . escape)) r

-- | Lifts @catchE@.
liftCatch :: Catch e m a -> Catch e (ReaderT r m) a
liftCatch catch m handler = ReaderT $ \r -> runReaderT m r `catch` \e -> runReaderT (handler e) r
