{-# LANGUAGE RecursiveDo #-}
-- Seeded sequences of operations on each structure of stm, in one thread. `orElse` shows which would wait.
import Control.Concurrent.STM
import Control.Concurrent.STM.TSem
import Control.Exception
import Control.Monad
import Data.Array.MArray
import Data.Bits

randoms :: Int -> [Int]
randoms = map (\x -> x `shiftR` 33 .&. 0xffff) . tail . iterate (\x -> x * 6364136223846793005 + 1442695040888963407)

exercise :: String -> IO s -> [s -> Int -> STM String] -> IO ()
exercise name new operations = forM_ [1, 2, 3] $ \seed -> do
  structure <- new
  results <- forM (zip [0 ..] (take 60 (randoms seed))) $ \(value, choice) ->
    atomically ((operations !! (choice `mod` length operations)) structure value `orElse` pure "wait")
  putStrLn (unwords (name : results))

query :: Show a => (s -> STM a) -> s -> Int -> STM String
query operation structure _ = filter (/= ' ') . show <$> operation structure

update :: Show a => (s -> Int -> STM a) -> s -> Int -> STM String
update operation structure value = show <$> operation structure value

data Ring = Ring Int (TVar Ring)

main :: IO ()
main = do
  exercise "TVar" (newTVarIO 0)
    [ query readTVar, update writeTVar, update swapTVar, update (\v n -> modifyTVar v (+ n))
    , update (\v n -> modifyTVar' v (subtract n)), update (\v n -> stateTVar v (\s -> (s * 2, n))) ]
  exercise "TMVar" newEmptyTMVarIO
    [ query takeTMVar, query readTMVar, query tryReadTMVar, query tryTakeTMVar, query isEmptyTMVar
    , update putTMVar, update tryPutTMVar, update swapTMVar ]
  exercise "TQueue" newTQueueIO $
    [query readTQueue, query tryReadTQueue, query peekTQueue, query tryPeekTQueue, query isEmptyTQueue, query flushTQueue]
      ++ update unGetTQueue : replicate 5 (update writeTQueue)
  forM_ [0, 1, 3, 2 ^ 70] $ \size -> exercise "TBQueue" (newTBQueueIO size) $
    [ query readTBQueue, query tryReadTBQueue, query peekTBQueue, query tryPeekTBQueue, query isEmptyTBQueue
    , query flushTBQueue, query isFullTBQueue, query lengthTBQueue, update unGetTBQueue ]
      ++ replicate 5 (update writeTBQueue)
  let three = atomically $ do
        first <- newTChan
        writeTChan first (-1)
        sequence [pure first, dupTChan first, cloneTChan first]
  exercise "TChan" three
    [ \channels value -> operation (channels !! (value `mod` 3)) value
    | operation <- [query readTChan, query readTChan, query tryReadTChan, query peekTChan, query tryPeekTChan]
        ++ [query isEmptyTChan, update unGetTChan, update writeTChan] ]
  exercise "TSem" (atomically (newTSem (-1))) $
    [query signalTSem, update (\s n -> signalTSemN (fromIntegral (n `mod` 3)) s)] ++ replicate 3 (query waitTSem)
  exercise "TArray" (atomically (newArray (1, 3) 0) :: IO (TArray Int Int))
    [query getElems, query getBounds, query (`readArray` 2), update (\a n -> writeArray a (1 + n `mod` 3) n)]

  broadcast <- newBroadcastTChanIO
  atomically (writeTChan broadcast 'a')
  listener <- atomically (dupTChan broadcast)
  atomically (writeTChan broadcast 'b' >> readTChan listener) >>= print
  try (atomically (readTChan broadcast)) >>= either (\(ErrorCall message) -> putStrLn message) print
  print (broadcast == broadcast, broadcast == listener)

  lazy <- newTVarIO 'x'
  atomically (modifyTVar lazy undefined >> stateTVar lazy undefined >> writeTVar lazy 'y')
  try (atomically (modifyTVar' lazy (\_ -> throw Overflow))) >>= \outcome -> print (outcome :: Either ArithException ())
  readTVarIO lazy >>= print

  Ring _ next <- atomically $ mdo
    a <- Ring 1 <$> newTVar b
    b <- Ring 2 <$> newTVar a
    pure a
  Ring two further <- readTVarIO next
  Ring one _ <- readTVarIO further
  print (two, one)
