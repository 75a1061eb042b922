-- | Actions with output that later steps can read.
module Control.Monad.Trans.Accum
  ( Accum, accum, runAccum, execAccum, evalAccum, mapAccum, AccumT (..), runAccumT, execAccumT, evalAccumT, mapAccumT
  , look, looks, add, liftCallCC, liftCallCC', liftCatch, liftListen, liftPass
  , readerToAccumT, writerToAccumT, accumToStateT
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Trans.Reader (ReaderT (..))
import Control.Monad.Trans.State (StateT (..))
import Control.Monad.Trans.Writer (WriterT (..))
import Data.Bifunctor (first, second)
import Data.Functor.Identity (Identity (..))

-- | From the output so far, a result and the output to add.
newtype AccumT w m a = AccumT (w -> m (a, w))

-- | 'AccumT' with no other effect.
type Accum w = AccumT w Identity

instance Functor m => Functor (AccumT w m) where
  fmap = mapAccumT . fmap . first

instance (Monoid w, Monad m) => Applicative (AccumT w m) where
  pure a = accum (const (a, mempty))
  (<*>) = ap

instance (Monoid w, Monad m) => Monad (AccumT w m) where
  m >>= f = AccumT $ \before -> do
    ~(a, added) <- runAccumT m before
    second (added <>) <$> runAccumT (f a) (before <> added)

instance (Monoid w, MonadPlus m) => Alternative (AccumT w m) where
  empty = AccumT (const mzero)
  a <|> b = AccumT (\w -> runAccumT a w `mplus` runAccumT b w)

instance (Monoid w, MonadPlus m) => MonadPlus (AccumT w m)
instance (Monoid w, MonadFix m) => MonadFix (AccumT w m) where
  mfix f = AccumT (\w -> mfix (\ ~(a, _) -> runAccumT (f a) w))

instance Monoid w => MonadTrans (AccumT w) where lift = AccumT . const . fmap (,mempty)
instance (Monoid w, MonadFail m) => MonadFail (AccumT w m) where fail = lift . fail
instance (Monoid w, MonadIO m) => MonadIO (AccumT w m) where liftIO = lift . liftIO

-- | An action from a function of the output so far.
accum :: Monad m => (w -> (a, w)) -> AccumT w m a
accum f = AccumT (return . f)

-- | The result and the added output.
runAccum :: Accum w a -> w -> (a, w)
runAccum m = runIdentity . runAccumT m

-- | The added output.
execAccum :: Accum w a -> w -> w
execAccum m = snd . runAccum m

-- | The result.
evalAccum :: Accum w a -> w -> a
evalAccum m = fst . runAccum m

-- | Changes the result and the added output.
mapAccum :: ((a, w) -> (b, w)) -> Accum w a -> Accum w b
mapAccum = mapAccumT . fmap

-- | The result and the added output.
runAccumT :: AccumT w m a -> w -> m (a, w)
runAccumT (AccumT run) = run

-- | The added output.
execAccumT :: Monad m => AccumT w m a -> w -> m w
execAccumT m = fmap snd . runAccumT m

-- | The result.
evalAccumT :: Monad m => AccumT w m a -> w -> m a
evalAccumT m = fmap fst . runAccumT m

-- | Changes the inner action.
mapAccumT :: (m (a, w) -> n (b, w)) -> AccumT w m a -> AccumT w n b
mapAccumT f m = AccumT (f . runAccumT m)

-- | The output so far.
look :: (Monoid w, Monad m) => AccumT w m w
look = looks id

-- | Part of the output so far.
looks :: (Monoid w, Monad m) => (w -> a) -> AccumT w m a
looks f = accum (\w -> (f w, mempty))

-- | Adds to the output.
add :: Monad m => w -> AccumT w m ()
add w = accum (const ((), w))

-- | Lifts @callCC@. An escape gives the output as it was at the start or, with the second, as it is then.
liftCallCC, liftCallCC' :: CallCC m (a, w) (b, w) -> CallCC (AccumT w m) a b
liftCallCC callCC body = AccumT $ \w -> callCC $ \escape -> runAccumT (body (\a -> AccumT (const (escape (a, w))))) w
liftCallCC' callCC body = AccumT $ \w -> callCC $ \escape -> runAccumT (body (AccumT . curry escape)) w

-- | Lifts @catchE@.
liftCatch :: Catch e m (a, w) -> Catch e (AccumT w m) a
liftCatch catch m handler = AccumT $ \w -> runAccumT m w `catch` \e -> runAccumT (handler e) w

-- | Lifts @listen@.
liftListen :: Monad m => Listen v m (a, w) -> Listen v (AccumT w m) a
liftListen listen = mapAccumT (fmap (\ ~((a, w), heard) -> ((a, heard), w)) . listen)

-- | Lifts @pass@.
liftPass :: Monad m => Pass v m (a, w) -> Pass v (AccumT w m) a
liftPass pass = mapAccumT (pass . fmap (\ ~((a, f), w) -> ((a, w), f)))

-- | An action that only reads.
readerToAccumT :: (Functor m, Monoid w) => ReaderT w m a -> AccumT w m a
readerToAccumT m = AccumT (fmap (,mempty) . runReaderT m)

-- | An action that only adds.
writerToAccumT :: WriterT w m a -> AccumT w m a
writerToAccumT = AccumT . const . runWriterT

-- | The same action with the whole output as its state.
accumToStateT :: (Functor m, Monoid s) => AccumT s m a -> StateT s m a
accumToStateT m = StateT (\s -> second (s <>) <$> runAccumT m s)
