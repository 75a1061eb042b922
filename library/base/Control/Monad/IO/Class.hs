-- | Monads in which input and output can be done.
module Control.Monad.IO.Class (MonadIO (..)) where

-- | Monads that are built on 'IO'.
class Monad m => MonadIO m where
  liftIO :: IO a -> m a

instance MonadIO IO where
  liftIO = id
