-- A second run skips what had finished, and never takes a result that was for other values.
import Control.Exception
import Control.Gear
import Control.Gear.Store
import Control.Monad
import qualified Data.ByteString.Lazy.Char8 as Lazy
import Data.IORef
import Data.List (sort)
import qualified Data.Map as Map

pipeline :: IORef Bool -> Int -> Flow (Gear Int)
pipeline broken n = do
  numbers <- gear "numbers" (pure [1 .. n])
  parts <- forM [2, 3] $ \k -> gear "part" (sum . map (* k) <$> use numbers)
  gearIO "last" $ (\xs -> readIORef broken >>= \yes -> if yes then fail "broken" else pure (sum xs)) <$> traverse use parts

loop :: IORef Bool -> Gear Int -> Flow (Gear Int)
loop broken current = goto (next <$> use current)
  where
    next 5 = pure current
    next n = gearIO "step" (pure (readIORef broken >>= \yes -> n + 1 <$ when (yes && n == 3) (fail "broken"))) >>= loop broken

main = do
  store <- openStore "checkpoints"
  (broken, ran) <- (,) <$> newIORef True <*> newIORef []
  let noted = meta (\name body -> atomicModifyIORef' ran (\names -> (name : names, ())) >> body)
      runWith around flow = do
        result <- try @IOException (runFlow (around <> checkpointed store <> noted) flow)
        names <- atomicModifyIORef' ran ([],)
        putStrLn (either show show result ++ " after " ++ unwords (sort names))
      run :: Flow (Gear Int) -> IO ()
      run = runWith mempty
  putStrLn "-- the same flow, written twice"
  run (pipeline broken 10)
  writeIORef broken False
  run (pipeline broken 10)
  run (pipeline broken 10)
  run (pipeline broken 11)
  putStrLn "-- captured values that the first run evaluates"
  size <- read <$> (newIORef "12" >>= readIORef)
  let table = Map.fromList [(i, i * i) | i <- [1 .. size]]
      large = size > 5
      shared = gear "sum" (pure (if large then sum table else 0))
  replicateM_ 2 (run shared)
  replicateM_ 2 (run (pipeline broken size))
  putStrLn "-- functions and fractions"
  forM_ [(+ 1), (+ 2), (+ 1)] $ \f -> run (gear "apply" (pure (f size)))
  forM_ [1.5, 2.5, 1.5 :: Float] $ \x -> x `seq` run (gear "scale" (pure (round (x * 2))))
  putStrLn "-- a loop"
  forM_ [True, False] $ \yes -> writeIORef broken yes >> run (gear "start" (pure 0) >>= loop broken)
  putStrLn "-- input that has not been read yet"
  forM_ ["1", "2", "1"] $ \final -> do
    writeFile "input" (replicate 40000 ' ' ++ final)
    text <- readFile "input"
    bytes <- Lazy.readFile "input"
    run (gear "text" (pure (read text)))
    run (gear "bytes" (pure (read [Lazy.last bytes])))
  putStrLn "-- results that cannot be stored"
  replicateM_ 2 . run $ do
    function <- gear "function" (pure (+ size))
    variable <- gearIO "variable" (pure (newIORef size))
    a <- gear "applied" (($ 1) <$> use function)
    gearIO "read" ((\x v -> (+ x) <$> readIORef v) <$> use a <*> use variable)
  putStrLn "-- a stand-in leaves nothing for the real gear"
  runWith (replacing "numbers" (pure [1 :: Int])) (pipeline broken 20)
  run (pipeline broken 20)
