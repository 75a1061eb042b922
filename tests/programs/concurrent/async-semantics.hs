-- Results, exceptions, cancellation and masking in async. Every order that is printed is forced.
import Control.Applicative
import Control.Concurrent
import Control.Concurrent.Async
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import qualified Data.Map as Map
import Data.Maybe

never :: IO a
never = forever (threadDelay 1000000)

attempt :: Show a => String -> IO a -> IO ()
attempt name action = try @SomeException action >>= \outcome -> putStrLn (name ++ ": " ++ show outcome)

-- An action that reports its cancellation, and one that waits until the first has started.
victim :: String -> IO (IO Int, IO ())
victim name = do
  started <- newEmptyMVar
  let report reason = putStrLn (name ++ " got " ++ show (reason :: SomeException)) >> throwIO reason
  pure ((putMVar started () >> never) `catch` report, readMVar started)

failing :: IO Int
failing = throwIO Overflow

main :: IO ()
main = do
  attempt "wait" (async (pure 'a') >>= wait . fmap succ)
  attempt "wait throws" (async failing >>= wait)
  attempt "poll" $ withAsync never $ \task -> do
    before <- poll (task :: Async ())
    cancelWith task Underflow
    (,) before <$> poll task
  print (isJust (fromException @SomeAsyncException (toException AsyncCancelled)))

  victim "scoped" >>= \(action, started) -> attempt "withAsync" (withAsync action (const started))
  victim "scoped" >>= \(action, started) -> attempt "withAsync" (withAsync action (const (started >> failing)))
  victim "loser" >>= \(action, started) -> attempt "race" (race action started)
  victim "loser" >>= \(action, started) -> attempt "race" (race (started >> failing) action)
  victim "partner" >>= \(action, started) -> attempt "concurrently" (concurrently action (started >> failing))
  victim "inner" >>= \(action, started) -> attempt "nested" (race (concurrently action (never @())) started)
  victim "element" >>= \(action, started) -> attempt "nested" (race (mapConcurrently id [pure 1, action]) started)
  gate <- newEmptyMVar
  attempt "concurrently" (concurrently (takeMVar gate) (putMVar gate 'x'))

  (actions, starts) <- mapAndUnzipM victim ["first", "second", "fourth"]
  attempt "mapConcurrently" (mapConcurrently id (take 2 actions ++ [sequence_ starts >> failing] ++ drop 2 actions))
  attempt "forConcurrently" (forConcurrently (Map.fromList (zip "abc" [1 :: Int ..])) (pure . (* 2)))
  attempt "none" (mapConcurrently pure "")
  arrived <- newTVarIO (0 :: Int)
  let meet = atomically (modifyTVar' arrived (+ 1)) >> atomically (readTVar arrived >>= \n -> n <$ check (n == 20))
  attempt "replicateConcurrently" (sum <$> replicateConcurrently 20 meet)
  attempt "Concurrently" . runConcurrently $
    (,) <$> (empty <|> pure 'r') <*> (Concurrently (pure "a") <> mempty <> pure "b")

  let states = sequence
        [ async getMaskingState >>= wait, withAsync getMaskingState wait, withAsync never (const getMaskingState)
        , asyncWithUnmask (\unmask -> unmask getMaskingState) >>= wait, fst <$> concurrently getMaskingState (pure ())
        , head <$> replicateConcurrently 1 getMaskingState ]
  mapM_ (>>= print) [states, mask_ states]

  [slow, good, bad] <- mapM async [never, pure 1, failing]
  mapM_ waitCatch [good, bad]
  attempt "waitAny" ((\(task, value) -> (task == good, value)) <$> waitAny [slow, good, bad])
  attempt "waitAny" (snd <$> waitAny [slow, bad, good])
  attempt "waitAnyCatch" (snd <$> waitAnyCatch [bad, good])
  attempt "waitEither" (waitEither slow good)
  attempt "waitEitherCatch" (waitEitherCatch bad good)
  attempt "waitBoth" (waitBoth slow bad)
  attempt "waitBoth" (waitBoth good good)
  attempt "waitEitherCancel" (waitEitherCancel good slow >> poll slow)

  let linked (ExceptionInLinkedThread _ reason) = putStrLn ("linked: " ++ show reason)
  link slow
  (link bad >> never) `catch` linked
  (linkOnly (const True) slow >> never) `catch` linked
  withAsync never (\task -> link2 task bad >> wait task) `catch` linked
