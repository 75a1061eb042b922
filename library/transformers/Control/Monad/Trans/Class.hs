-- | Monad transformers add a feature to another monad.
module Control.Monad.Trans.Class (MonadTrans (..)) where

-- | Transformers, in which the actions of the inner monad can run.
class MonadTrans t where
  lift :: Monad m => m a -> t m a
