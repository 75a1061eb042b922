{-# LANGUAGE CPP #-}
-- The programs that crates/idler/tests/suite/gears.rs runs, kills and starves. -DEDITED stands for an edit.
import Control.Concurrent
import Control.Concurrent.Async
import Control.DeepSeq
import Control.Exception
import Control.Gear
import Control.Gear.Store
import Control.Monad
import Data.IORef
import System.Environment
import System.IO
import System.IO.Error (ioeGetLocation)
import System.IO.Unsafe (unsafePerformIO)

data Size = Small | Large
#ifdef EDITED
  | Huge
#endif
  deriving Show
data Order = Order String Size deriving Show
newtype Kept = Kept [Int] deriving Show
instance NFData Order where rnf = rwhnf
instance NFData Kept where rnf = rwhnf

attempt :: Show a => IO a -> IO ()
attempt action = try @SomeException (action >>= evaluate) >>= putStrLn . either show show

step :: Int -> Int -> Int
#ifdef EDITED
step i n = n + i
#else
step i n = (31 * n + i) `mod` 1000003
#endif

-- Two branches and a loop, with the same few names throughout. Each gear says when it starts.
flow :: Int -> Flow (Gear Int)
flow count = do
  let work name i before = gearIO "work" ((\n -> step i n <$ (say (name ++ show i) >> threadDelay 1000)) <$> use before)
      loop i current = if i > count then pure current else goto ((work "loop" i current >>= loop (i + 1)) <$ use current)
  start <- gear "start" (pure 1)
  branches <- forM ["left", "right"] (\name -> foldM (flip (work name)) start [1 .. count])
  gear "join" (sum <$> traverse use branches) >>= loop 1

-- In one piece, so that the lines of threads do not mix.
say :: String -> IO ()
say line = withMVar speaking (\() -> putStrLn line >> hFlush stdout)

speaking :: MVar ()
speaking = unsafePerformIO (newMVar ())
{-# NOINLINE speaking #-}

padded :: String -> String
padded key = concat (replicate (sum (map fromEnum key) `mod` 7 * 300 + 1) key)

main = getArgs >>= \(command : path : arguments) -> openStore path >>= \store -> case (command, arguments) of
  ("hold", _) -> say "open" >> getLine >> void (snapshot store)
  ("race", [round]) -> forConcurrently_ "abc" $ \who -> forM_ [1 :: Int ..] $ \i -> do
    let key = round ++ who : show i
    put store key (padded key) >>= \new -> say (show (new, key))
  ("audit", _) -> do
    acknowledged <- map read . lines <$> getContents
    forM_ acknowledged $ \(new, key) -> do
      [before, after] <- mapM (snapshotAt store) [new - 1, new]
      unless (fmap (`get` key) before == Just (Nothing @String) && fmap (`get` key) after == Just (Just (padded key))) (print key)
    snapshot store >>= \now -> print (version now == length (keys now))
  ("fill", _) -> do
    let fill i = put store (show i) (replicate 50000 i) >> fill (i + 1 :: Int)
    Left failure <- try @IOException (fill 1 :: IO ())
    now <- snapshot store
    print (ioeGetLocation failure, version now > 0, and [get now (show i) == Just (replicate 50000 i) | i <- [1 .. version now]])
    put store "small" () >>= print . subtract (version now)
  ("types", _) -> do
    now <- snapshot store
    when (version now == 0) (put store "order" [Order "tea" Large] >> void (put store "kept" (Kept [1])))
    forM_ [pure store, newStore] $ \open -> open >>= \it -> do
      attempt (put it "function" (Just not))
      attempt (newIORef 'x' >>= put it "variable" . (,) ())
      attempt (put it "broken" [errorWithoutStackTrace "not a number" :: Int])
      attempt (version <$> snapshot it)
    now <- openStore ("./" ++ path) >>= snapshot
    attempt (pure (get @[Order] now "order"))
    attempt (pure (get @Kept now "kept"))
    attempt (pure (get @[Int] now "kept"))
    memory <- newStore
    attempt (put memory "count" 'x' >> (`get` "count") <$> snapshot memory :: IO (Maybe Int))
  ("flow", [count]) -> runFlow (checkpointed store) (flow (read count)) >>= say . ("result " ++) . show
