{-# LANGUAGE FunctionalDependencies #-}
{-# LANGUAGE UndecidableInstances #-}

-- | Monads with errors that can be caught.
module Control.Monad.Error.Class (MonadError (..), liftEither, Error (..)) where

import Control.Applicative ((<|>))
import Control.Exception (IOException, catch)
import Control.Monad.Trans.Class (lift)
import qualified Control.Monad.Trans.Error as Error
import Control.Monad.Trans.Error (Error (..))
import qualified Control.Monad.Trans.Except as Except
import qualified Control.Monad.Trans.Identity as Identity
import qualified Control.Monad.Trans.List as List
import qualified Control.Monad.Trans.Maybe as Maybe
import qualified Control.Monad.Trans.RWS.Lazy as LazyRWS
import qualified Control.Monad.Trans.RWS.Strict as StrictRWS
import qualified Control.Monad.Trans.Reader as Reader
import qualified Control.Monad.Trans.State.Lazy as LazyState
import qualified Control.Monad.Trans.State.Strict as StrictState
import qualified Control.Monad.Trans.Writer.Lazy as LazyWriter
import qualified Control.Monad.Trans.Writer.Strict as StrictWriter

-- | Monads that throw and catch one type of error.
class Monad m => MonadError e m | m -> e where
  -- | Ends with an error.
  throwError :: e -> m a

  -- | Goes on with a handler after an error.
  catchError :: m a -> (e -> m a) -> m a

-- | An action from an error or a result.
liftEither :: MonadError e m => Either e a -> m a
liftEither = either throwError return

instance MonadError IOException IO where
  throwError = ioError
  catchError = catch

instance MonadError () Maybe where
  throwError () = Nothing
  catchError m handler = m <|> handler ()

instance MonadError e (Either e) where
  throwError = Left
  catchError m handler = either handler Right m

instance Monad m => MonadError e (Except.ExceptT e m) where
  throwError = Except.throwE
  catchError = Except.catchE

instance MonadError e m => MonadError e (Identity.IdentityT m) where
  throwError = lift . throwError
  catchError = Identity.liftCatch catchError

instance MonadError e m => MonadError e (Maybe.MaybeT m) where
  throwError = lift . throwError
  catchError = Maybe.liftCatch catchError

instance (Monoid w, MonadError e m) => MonadError e (LazyRWS.RWST r w s m) where
  throwError = lift . throwError
  catchError = LazyRWS.liftCatch catchError

instance (Monoid w, MonadError e m) => MonadError e (StrictRWS.RWST r w s m) where
  throwError = lift . throwError
  catchError = StrictRWS.liftCatch catchError

instance MonadError e m => MonadError e (Reader.ReaderT r m) where
  throwError = lift . throwError
  catchError = Reader.liftCatch catchError

instance MonadError e m => MonadError e (LazyState.StateT s m) where
  throwError = lift . throwError
  catchError = LazyState.liftCatch catchError

instance MonadError e m => MonadError e (StrictState.StateT s m) where
  throwError = lift . throwError
  catchError = StrictState.liftCatch catchError

instance (Monoid w, MonadError e m) => MonadError e (LazyWriter.WriterT w m) where
  throwError = lift . throwError
  catchError = LazyWriter.liftCatch catchError

instance (Monoid w, MonadError e m) => MonadError e (StrictWriter.WriterT w m) where
  throwError = lift . throwError
  catchError = StrictWriter.liftCatch catchError

instance Monad m => MonadError e (Error.ErrorT e m) where
  throwError = Error.throwError
  catchError = Error.catchError

instance MonadError e m => MonadError e (List.ListT m) where
  throwError = lift . throwError
  catchError = List.liftCatch catchError
