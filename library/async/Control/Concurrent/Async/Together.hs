-- | Running actions side by side. When one fails the others are cancelled, and no thread outlives the call.
module Control.Concurrent.Async.Together
  ( race, race_, concurrently, concurrently_, mapConcurrently, mapConcurrently_, forConcurrently, forConcurrently_
  , replicateConcurrently, replicateConcurrently_, Concurrently (..)
  ) where

import Control.Applicative
import Control.Concurrent
import Control.Concurrent.Async.Task (AsyncCancelled (..))
import Control.Exception
import Control.Monad
import Data.Foldable (toList)
import Data.IORef

-- | A thread, and a box that is filled when it ends.
data Member = Member !ThreadId !(MVar ())

-- | Starts a thread that reports its outcome. Called with exceptions masked; the report must not block.
enlist :: IO a -> (Either SomeException a -> IO ()) -> IO Member
enlist action report = do
  ended <- newEmptyMVar
  thread <- forkIO (try action >>= report >> putMVar ended ())
  pure (Member thread ended)

-- | Cancels threads, and waits until all have ended.
dismiss :: [Member] -> IO ()
dismiss members = uninterruptibleMask_ $ do
  running <- filterM (\(Member _ ended) -> isEmptyMVar ended) members
  forM_ running (\(Member thread _) -> throwTo thread AsyncCancelled)
  forM_ running (\(Member _ ended) -> await ended)

-- | When a member is found blocked for ever, so is whoever waits for it. That one waits again, to get its outcome.
await :: MVar a -> IO a
await box = readMVar box `catch` \BlockedIndefinitelyOnMVar -> readMVar box

offer :: MVar a -> a -> IO ()
offer box = void . tryPutMVar box

-- | The result of the first to end. The other is cancelled.
race :: IO a -> IO b -> IO (Either a b)
race left right = do
  winner <- newEmptyMVar
  mask $ \restore -> do
    members <- forM [Left <$> left, Right <$> right] (\action -> enlist (restore action) (offer winner))
    outcome <- await winner `finally` dismiss (reverse members)
    either throwIO pure outcome

-- | 'race' without the result.
race_ :: IO a -> IO b -> IO ()
race_ left right = void (race left right)

-- | Runs every action in a thread of its own. After a failure, those to its right are cancelled together, and then
-- those to its left one by one: the order that nested calls of 'concurrently' give.
runAll :: [IO ()] -> IO ()
runAll [] = pure ()
runAll actions = do
  unfinished <- newIORef $! length actions
  failure <- newEmptyMVar
  let report position (Left e) = offer failure (Just (position, e))
      report _ (Right ()) = do
        left <- atomicModifyIORef' unfinished (\count -> (count - 1, count - 1))
        when (left == 0) (offer failure Nothing)
  mask $ \restore -> do
    members <- zipWithM (\position action -> enlist (restore action) (report position)) [0 ..] actions
    outcome <- await failure `onException` dismiss (reverse members)
    forM_ outcome $ \(position, e) -> do
      let (earlier, later) = splitAt position members
      uninterruptibleMask_ (mapM_ dismiss (reverse (drop 1 later) : map pure (reverse earlier)))
      throwIO e

-- | An action that stores its result, and one that fetches it afterwards.
stored :: IO a -> IO (IO (), IO a)
stored action = (\box -> (action >>= putMVar box, takeMVar box)) <$> newEmptyMVar

-- | The results of both.
concurrently :: IO a -> IO b -> IO (a, b)
concurrently left right = do
  (runLeft, leftResult) <- stored left
  (runRight, rightResult) <- stored right
  runAll [runLeft, runRight]
  liftA2 (,) leftResult rightResult

-- | 'concurrently' without the results.
concurrently_ :: IO a -> IO b -> IO ()
concurrently_ left right = runAll [void left, void right]

-- | 'traverse' with a thread for each element.
mapConcurrently :: Traversable t => (a -> IO b) -> t a -> IO (t b)
mapConcurrently f elements = do
  jobs <- traverse (stored . f) elements
  runAll (map fst (toList jobs))
  traverse snd jobs

-- | 'mapConcurrently' without the results.
mapConcurrently_ :: Foldable f => (a -> IO b) -> f a -> IO ()
mapConcurrently_ f = runAll . map (void . f) . toList

-- | 'mapConcurrently' with the function last.
forConcurrently :: Traversable t => t a -> (a -> IO b) -> IO (t b)
forConcurrently = flip mapConcurrently

-- | 'mapConcurrently_' with the function last.
forConcurrently_ :: Foldable f => f a -> (a -> IO b) -> IO ()
forConcurrently_ = flip mapConcurrently_

-- | Runs an action in that many threads.
replicateConcurrently :: Int -> IO a -> IO [a]
replicateConcurrently count = mapConcurrently id . replicate count

-- | 'replicateConcurrently' without the results.
replicateConcurrently_ :: Int -> IO a -> IO ()
replicateConcurrently_ count = runAll . replicate count . void

-- | Actions for which '<*>' is 'concurrently' and '<|>' is 'race'.
newtype Concurrently a = Concurrently {runConcurrently :: IO a}
  deriving (Functor)

instance Applicative Concurrently where
  pure = Concurrently . pure
  Concurrently f <*> Concurrently x = Concurrently (uncurry ($) <$> concurrently f x)

instance Alternative Concurrently where
  empty = Concurrently (forever (threadDelay maxBound))
  Concurrently a <|> Concurrently b = Concurrently (either id id <$> race a b)

instance Semigroup a => Semigroup (Concurrently a) where
  (<>) = liftA2 (<>)

instance Monoid a => Monoid (Concurrently a) where
  mempty = pure mempty
