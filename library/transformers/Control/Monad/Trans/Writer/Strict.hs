-- | Actions with output. Each step's pair of result and output is taken apart at once.
module Control.Monad.Trans.Writer.Strict
  ( Writer, writer, runWriter, execWriter, mapWriter, WriterT (..), execWriterT, mapWriterT
  , tell, listen, listens, pass, censor, liftCallCC, liftCatch
  ) where

import Control.Applicative (Alternative (..), liftA2)
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

-- The lambdas match pairs strictly, which first and second do not.
{- HLINT ignore "Use first" -}
{- HLINT ignore "Use second" -}

-- | Adds output to a monad.
newtype WriterT w m a = WriterT {runWriterT :: m (a, w)}

-- | Output, and no other effect.
type Writer w = WriterT w Identity

instance Functor m => Functor (WriterT w m) where
  fmap f = mapWriterT (fmap (\(a, w) -> (f a, w)))

instance Foldable m => Foldable (WriterT w m) where
  foldMap f = foldMap (f . fst) . runWriterT

instance Traversable m => Traversable (WriterT w m) where
  traverse f = fmap WriterT . traverse (\(a, w) -> (,w) <$> f a) . runWriterT

instance (Monoid w, Applicative m) => Applicative (WriterT w m) where
  pure a = WriterT (pure (a, mempty))
  WriterT first <*> WriterT second = WriterT (liftA2 (\(f, w) (a, more) -> (f a, w <> more)) first second)

instance (Monoid w, Monad m) => Monad (WriterT w m) where
  m >>= f = WriterT $ do
    (a, w) <- runWriterT m
    (b, more) <- runWriterT (f a)
    return (b, w <> more)
  {-# INLINE (>>=) #-}

instance (Monoid w, Alternative m) => Alternative (WriterT w m) where
  empty = WriterT empty
  WriterT a <|> WriterT b = WriterT (a <|> b)

instance (Monoid w, MonadPlus m) => MonadPlus (WriterT w m)

instance (Monoid w, MonadFix m) => MonadFix (WriterT w m) where
  mfix f = WriterT (mfix (runWriterT . f . fst))

instance Monoid w => MonadTrans (WriterT w) where
  lift m = WriterT (m >>= \a -> return (a, mempty))

instance (Monoid w, MonadFail m) => MonadFail (WriterT w m) where
  fail = lift . fail

instance (Monoid w, MonadIO m) => MonadIO (WriterT w m) where
  liftIO = lift . liftIO

instance (Eq w, Eq1 m, Eq a) => Eq (WriterT w m a) where
  WriterT a == WriterT b = eq1 a b

instance (Ord w, Ord1 m, Ord a) => Ord (WriterT w m a) where
  compare (WriterT a) (WriterT b) = compare1 a b

instance (Show w, Show1 m, Show a) => Show (WriterT w m a) where
  showsPrec precedence = showsUnaryWith showsPrec1 "WriterT" precedence . runWriterT

instance (Read w, Read1 m, Read a) => Read (WriterT w m a) where
  readsPrec = readsPrec1

instance (Eq w, Eq1 m) => Eq1 (WriterT w m) where
  liftEq equal (WriterT a) (WriterT b) = liftEq (liftEq2 equal (==)) a b

instance (Ord w, Ord1 m) => Ord1 (WriterT w m) where
  liftCompare order (WriterT a) (WriterT b) = liftCompare (liftCompare2 order compare) a b

instance (Read w, Read1 m) => Read1 (WriterT w m) where
  liftReadsPrec one many = readsData (readsUnaryWith inner "WriterT" WriterT)
    where
      inner = liftReadsPrec (liftReadsPrec2 one many readsPrec readList) (liftReadList2 one many readsPrec readList)

instance (Show w, Show1 m) => Show1 (WriterT w m) where
  liftShowsPrec one many precedence = showsUnaryWith inner "WriterT" precedence . runWriterT
    where
      inner = liftShowsPrec (liftShowsPrec2 one many showsPrec showList) (liftShowList2 one many showsPrec showList)

instance (Monoid w, MonadZip m) => MonadZip (WriterT w m) where
  mzipWith f (WriterT x) (WriterT y) = WriterT (mzipWith (\(a, w) (b, more) -> (f a b, w <> more)) x y)

instance Contravariant m => Contravariant (WriterT w m) where
  contramap f = mapWriterT (contramap (\(a, w) -> (f a, w)))

-- | An action from its result and output.
writer :: Monad m => (a, w) -> WriterT w m a
writer = WriterT . return

-- | The result and the output.
runWriter :: Writer w a -> (a, w)
runWriter = runIdentity . runWriterT

-- | The output.
execWriter :: Writer w a -> w
execWriter = snd . runWriter

-- | Changes the result and the output.
mapWriter :: ((a, w) -> (b, w')) -> Writer w a -> Writer w' b
mapWriter = mapWriterT . fmap

-- | The output.
execWriterT :: Monad m => WriterT w m a -> m w
execWriterT m = runWriterT m >>= \(_, w) -> return w

-- | Changes the inner action.
mapWriterT :: (m (a, w) -> n (b, w')) -> WriterT w m a -> WriterT w' n b
mapWriterT f = WriterT . f . runWriterT

-- | Adds to the output.
tell :: Monad m => w -> WriterT w m ()
tell w = writer ((), w)

-- | Gives an action's output beside its result.
listen :: Monad m => WriterT w m a -> WriterT w m (a, w)
listen = listens id

-- | Gives part of an action's output beside its result.
listens :: Monad m => (w -> b) -> WriterT w m a -> WriterT w m (a, b)
listens f = mapWriterT (fmap (\(a, w) -> ((a, f w), w)))

-- | Changes an action's output by a function that it gives.
pass :: Monad m => WriterT w m (a, w -> w) -> WriterT w m a
pass = mapWriterT (fmap (\((a, f), w) -> (a, f w)))

-- | Changes an action's output.
censor :: Monad m => (w -> w) -> WriterT w m a -> WriterT w m a
censor f = mapWriterT (fmap (\(a, w) -> (a, f w)))

-- | Lifts @callCC@. An escape drops the output.
liftCallCC :: Monoid w => CallCC m (a, w) (b, w) -> CallCC (WriterT w m) a b
liftCallCC callCC body = WriterT $ callCC $ \escape -> runWriterT (body (\a -> WriterT (escape (a, mempty))))

-- | Lifts @catchE@.
liftCatch :: Catch e m (a, w) -> Catch e (WriterT w m) a
liftCatch catch m handler = WriterT (runWriterT m `catch` (runWriterT . handler))
