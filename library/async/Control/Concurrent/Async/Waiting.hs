-- | Waiting for several actions, and for failures. Of those that have ended, the leftmost counts.
module Control.Concurrent.Async.Waiting
  ( waitAny, waitAnyCatch, waitAnyCancel, waitAnyCatchCancel, waitAnySTM, waitAnyCatchSTM
  , waitEither, waitEither_, waitEitherCatch, waitEitherCancel, waitEitherCatchCancel
  , waitEitherSTM, waitEitherSTM_, waitEitherCatchSTM, waitBoth, waitBothSTM
  , link, linkOnly, link2, link2Only, ExceptionInLinkedThread (..)
  ) where

import Control.Concurrent
import Control.Concurrent.Async.Task
import Control.Exception
import Control.Monad (void, when)
import Control.Monad.STM

firstOf :: (Async a -> STM b) -> [Async a] -> STM (Async a, b)
firstOf await = foldr (\task -> orElse ((task,) <$> await task)) retry

-- | 'wait' for the first to end.
waitAny :: [Async a] -> IO (Async a, a)
waitAny = atomically . waitAnySTM

-- | 'waitCatch' for the first to end.
waitAnyCatch :: [Async a] -> IO (Async a, Either SomeException a)
waitAnyCatch = atomically . waitAnyCatchSTM

-- | 'waitAny' that then cancels them all.
waitAnyCancel :: [Async a] -> IO (Async a, a)
waitAnyCancel tasks = waitAny tasks `finally` mapM_ cancel tasks

-- | 'waitAnyCatch' that then cancels them all.
waitAnyCatchCancel :: [Async a] -> IO (Async a, Either SomeException a)
waitAnyCatchCancel tasks = waitAnyCatch tasks `finally` mapM_ cancel tasks

-- | 'waitAny' in a transaction.
waitAnySTM :: [Async a] -> STM (Async a, a)
waitAnySTM = firstOf waitSTM

-- | 'waitAnyCatch' in a transaction.
waitAnyCatchSTM :: [Async a] -> STM (Async a, Either SomeException a)
waitAnyCatchSTM = firstOf waitCatchSTM

-- | 'wait' for the first of two to end.
waitEither :: Async a -> Async b -> IO (Either a b)
waitEither left right = atomically (waitEitherSTM left right)

-- | 'waitEither' without the result.
waitEither_ :: Async a -> Async b -> IO ()
waitEither_ left right = void (waitEither left right)

-- | 'waitCatch' for the first of two to end.
waitEitherCatch :: Async a -> Async b -> IO (Either (Either SomeException a) (Either SomeException b))
waitEitherCatch left right = patiently (waitEitherCatchSTM left right)

-- | 'waitEither' that then cancels both.
waitEitherCancel :: Async a -> Async b -> IO (Either a b)
waitEitherCancel left right = waitEither left right `finally` (cancel left >> cancel right)

-- | 'waitEitherCatch' that then cancels both.
waitEitherCatchCancel :: Async a -> Async b -> IO (Either (Either SomeException a) (Either SomeException b))
waitEitherCatchCancel left right = waitEitherCatch left right `finally` (cancel left >> cancel right)

-- | 'waitEither' in a transaction.
waitEitherSTM :: Async a -> Async b -> STM (Either a b)
waitEitherSTM left right = fmap Left (waitSTM left) `orElse` fmap Right (waitSTM right)

-- | 'waitEither_' in a transaction.
waitEitherSTM_ :: Async a -> Async b -> STM ()
waitEitherSTM_ left right = void (waitEitherSTM left right)

-- | 'waitEitherCatch' in a transaction.
waitEitherCatchSTM :: Async a -> Async b -> STM (Either (Either SomeException a) (Either SomeException b))
waitEitherCatchSTM left right = fmap Left (waitCatchSTM left) `orElse` fmap Right (waitCatchSTM right)

-- | Waits for both results, but throws as soon as either action has.
waitBoth :: Async a -> Async b -> IO (a, b)
waitBoth left right = patiently (waitBothSTM left right)

-- | 'waitBoth' in a transaction.
waitBothSTM :: Async a -> Async b -> STM (a, b)
waitBothSTM left right = waitEitherSTM_ left right >> (,) <$> waitSTM left <*> waitSTM right

-- | The failure of a linked action.
data ExceptionInLinkedThread = forall a. ExceptionInLinkedThread (Async a) SomeException

instance Show ExceptionInLinkedThread where
  showsPrec precedence (ExceptionInLinkedThread task e) = showParen (precedence > 10) $
    showString "ExceptionInLinkedThread " . showsPrec 11 (asyncThreadId task) . showChar ' ' . showsPrec 11 e

instance Exception ExceptionInLinkedThread where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

-- | If the action fails other than by 'cancel', this thread gets an 'ExceptionInLinkedThread'.
link :: Async a -> IO ()
link = linkOnly notCancelled

-- | 'link' for the exceptions that pass a test.
linkOnly :: (SomeException -> Bool) -> Async a -> IO ()
linkOnly wanted task = myThreadId >>= \caller -> watch (waitCatch task >>= relay wanted task caller)

-- | If the first of the two to end fails other than by 'cancel', the other gets an 'ExceptionInLinkedThread'.
link2 :: Async a -> Async b -> IO ()
link2 = link2Only notCancelled

-- | 'link2' for the exceptions that pass a test.
link2Only :: (SomeException -> Bool) -> Async a -> Async b -> IO ()
link2Only wanted left right = watch $
  waitEitherCatch left right >>= either (relay wanted left (asyncThreadId right)) (relay wanted right (asyncThreadId left))

notCancelled :: SomeException -> Bool
notCancelled e = fromException e /= Just AsyncCancelled

relay :: (SomeException -> Bool) -> Async a -> ThreadId -> Either SomeException a -> IO ()
relay wanted task target = either (\e -> when (wanted e) (throwTo target (ExceptionInLinkedThread task e))) (const (pure ()))

-- | Runs an action in a new thread, again and again until it succeeds, so that a link outlives a deadlock.
watch :: IO () -> IO ()
watch action = mask $ \restore ->
  let persist = try @SomeException (restore action) >>= either (const persist) pure in void (forkIO persist)
