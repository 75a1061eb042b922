-- | Actions that may end early with an error.
module Control.Monad.Trans.Except
  ( Except, except, runExcept, mapExcept, withExcept, ExceptT (..), runExceptT, mapExceptT, withExceptT
  , throwE, catchE, liftCallCC, liftListen, liftPass
  ) where

import Control.Applicative (Alternative (..), liftA2)
import Control.Monad (MonadPlus, ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Either (fromRight)
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

-- | Adds errors to a monad.
newtype ExceptT e m a = ExceptT (m (Either e a))
  deriving (Functor, Foldable, Traversable)

-- | Errors, and no other effect.
type Except e = ExceptT e Identity

instance Monad m => Applicative (ExceptT e m) where
  pure = except . Right
  {-# INLINE pure #-}
  (<*>) = ap
  {-# INLINE (<*>) #-}
  first *> second = first >>= const second
  {-# INLINE (*>) #-}

instance Monad m => Monad (ExceptT e m) where
  m >>= f = ExceptT (runExceptT m >>= either (return . Left) (runExceptT . f))
  {-# INLINE (>>=) #-}

instance (Monad m, Monoid e) => Alternative (ExceptT e m) where
  empty = throwE mempty
  a <|> b = a `catchE` \e -> withExceptT (e <>) b

instance (Monad m, Monoid e) => MonadPlus (ExceptT e m)

instance MonadFix m => MonadFix (ExceptT e m) where
  mfix f = ExceptT (mfix (runExceptT . f . fromRight (error "mfix (ExceptT): inner computation returned Left value")))

instance MonadTrans (ExceptT e) where
  lift = ExceptT . fmap Right
  {-# INLINE lift #-}

instance MonadFail m => MonadFail (ExceptT e m) where
  fail = lift . fail

instance MonadIO m => MonadIO (ExceptT e m) where
  liftIO = lift . liftIO

instance (Eq e, Eq1 m) => Eq1 (ExceptT e m) where
  liftEq equal (ExceptT a) (ExceptT b) = liftEq (liftEq equal) a b

instance (Ord e, Ord1 m) => Ord1 (ExceptT e m) where
  liftCompare order (ExceptT a) (ExceptT b) = liftCompare (liftCompare order) a b

instance (Show e, Show1 m) => Show1 (ExceptT e m) where
  liftShowsPrec one many precedence (ExceptT m) =
    showsUnaryWith (liftShowsPrec (liftShowsPrec one many) (liftShowList one many)) "ExceptT" precedence m

instance (Eq e, Eq1 m, Eq a) => Eq (ExceptT e m a) where (==) = eq1
instance (Ord e, Ord1 m, Ord a) => Ord (ExceptT e m a) where compare = compare1
instance (Show e, Show1 m, Show a) => Show (ExceptT e m a) where showsPrec = showsPrec1
instance (Read e, Read1 m, Read a) => Read (ExceptT e m a) where readsPrec = readsPrec1

instance (Read e, Read1 m) => Read1 (ExceptT e m) where
  liftReadsPrec one many =
    readsData (readsUnaryWith (liftReadsPrec (liftReadsPrec one many) (liftReadList one many)) "ExceptT" ExceptT)

instance MonadZip m => MonadZip (ExceptT e m) where
  mzipWith f (ExceptT a) (ExceptT b) = ExceptT (mzipWith (liftA2 f) a b)

instance Contravariant m => Contravariant (ExceptT e m) where
  contramap f = mapExceptT (contramap (fmap f))

-- | An action from an error or a result.
except :: Monad m => Either e a -> ExceptT e m a
except = ExceptT . return

-- | The error or the result.
runExcept :: Except e a -> Either e a
runExcept = runIdentity . runExceptT

-- | Changes the error or the result.
mapExcept :: (Either e a -> Either e' b) -> Except e a -> Except e' b
mapExcept = mapExceptT . fmap

-- | Changes the error.
withExcept :: (e -> e') -> Except e a -> Except e' a
withExcept = withExceptT

-- | The inner action.
runExceptT :: ExceptT e m a -> m (Either e a)
runExceptT (ExceptT m) = m

-- | Changes the inner action.
mapExceptT :: (m (Either e a) -> n (Either e' b)) -> ExceptT e m a -> ExceptT e' n b
mapExceptT f = ExceptT . f . runExceptT

-- | Changes the error.
withExceptT :: Functor m => (e -> e') -> ExceptT e m a -> ExceptT e' m a
withExceptT f = mapExceptT (fmap (either (Left . f) Right))

-- | Ends with an error.
throwE :: Monad m => e -> ExceptT e m a
throwE = except . Left

-- | Goes on with a handler after an error.
catchE :: Monad m => ExceptT e m a -> (e -> ExceptT e' m a) -> ExceptT e' m a
catchE m handler = ExceptT (runExceptT m >>= either (runExceptT . handler) (return . Right))

-- | Lifts @callCC@.
liftCallCC :: CallCC m (Either e a) (Either e b) -> CallCC (ExceptT e m) a b
liftCallCC callCC body = ExceptT $ callCC $ \escape -> runExceptT (body (ExceptT . escape . Right))

-- | Lifts @listen@.
liftListen :: Monad m => Listen w m (Either e a) -> Listen w (ExceptT e m) a
liftListen listen = mapExceptT (fmap (\(result, w) -> (,w) <$> result) . listen)

-- | Lifts @pass@.
liftPass :: Monad m => Pass w m (Either e a) -> Pass w (ExceptT e m) a
liftPass pass = mapExceptT (pass . fmap (\result -> (fst <$> result, either (const id) snd result)))
