{-# LANGUAGE DerivingVia #-}

-- | An older form of "Control.Monad.Trans.Except", in which 'fail' and 'empty' make errors of their own.
module Control.Monad.Trans.Error
  ( Error (..), ErrorList (..), ErrorT (..), mapErrorT, throwError, catchError, liftCallCC, liftListen, liftPass
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix)
import Control.Monad.IO.Class (MonadIO)
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Trans.Except (ExceptT (..), runExceptT)
import qualified Control.Monad.Trans.Except as Except
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))

-- | Errors that can be made from a message, or from nothing.
class Error a where
  noMsg :: a
  noMsg = strMsg ""
  strMsg :: String -> a
  strMsg _ = noMsg

-- | Lets 'String' be an 'Error'.
class ErrorList a where
  listMsg :: String -> [a]

instance ErrorList Char where listMsg = id
instance ErrorList a => Error [a] where strMsg = listMsg
instance Error IOError where strMsg = userError

instance Error e => Alternative (Either e) where
  empty = Left noMsg
  (<|>) = (<>)

instance Error e => MonadPlus (Either e)

-- | Adds errors to a monad.
newtype ErrorT e m a = ErrorT {runErrorT :: m (Either e a)}
  deriving (Functor, Foldable, Traversable)
  deriving (Applicative, Monad, MonadFix, MonadIO) via ExceptT e m

instance (Monad m, Error e) => Alternative (ErrorT e m) where
  empty = throwError noMsg
  a <|> b = a `catchError` const b

instance (Monad m, Error e) => MonadPlus (ErrorT e m)
instance (Monad m, Error e) => MonadFail (ErrorT e m) where fail = throwError . strMsg
instance MonadTrans (ErrorT e) where lift = ErrorT . fmap Right
instance (Eq e, Eq1 m, Eq a) => Eq (ErrorT e m a) where ErrorT a == ErrorT b = eq1 a b
instance (Ord e, Ord1 m, Ord a) => Ord (ErrorT e m a) where compare (ErrorT a) (ErrorT b) = compare1 a b
instance (Show e, Show1 m, Show a) => Show (ErrorT e m a) where
  showsPrec precedence = showsUnaryWith showsPrec1 "ErrorT" precedence . runErrorT

-- | Changes the inner action.
mapErrorT :: (m (Either e a) -> n (Either e' b)) -> ErrorT e m a -> ErrorT e' n b
mapErrorT f = ErrorT . f . runErrorT

-- | Ends with an error.
throwError :: Monad m => e -> ErrorT e m a
throwError = ErrorT . return . Left

-- | Goes on with a handler after an error.
catchError :: Monad m => ErrorT e m a -> (e -> ErrorT e m a) -> ErrorT e m a
catchError m handler = ErrorT (runErrorT m >>= either (runErrorT . handler) (return . Right))

-- | Lifts @callCC@.
liftCallCC :: CallCC m (Either e a) (Either e b) -> CallCC (ErrorT e m) a b
liftCallCC callCC body = ErrorT $ callCC $ \escape -> runErrorT (body (ErrorT . escape . Right))

-- | Lifts @listen@.
liftListen :: Monad m => Listen w m (Either e a) -> Listen w (ErrorT e m) a
liftListen listen = mapErrorT (runExceptT . Except.liftListen listen . ExceptT)

-- | Lifts @pass@.
liftPass :: Monad m => Pass w m (Either e a) -> Pass w (ErrorT e m) a
liftPass pass = mapErrorT (runExceptT . Except.liftPass pass . ExceptT)

instance Contravariant m => Contravariant (ErrorT e m) where
  contramap f = ErrorT . contramap (fmap f) . runErrorT
