{-# LANGUAGE RecursiveDo #-}
-- Exceptions, cancellation, knots, cycles and stand-ins.
import Control.Concurrent
import Control.Concurrent.Async
import Control.Concurrent.STM
import Control.Exception
import Control.Gear
import Control.Monad
import Data.IORef
import System.Exit

data Boom = Boom Int deriving Show
instance Exception Boom

report :: Show a => Meta -> Flow (Gear a) -> IO ()
report around flow = try @SomeException (runFlow around flow) >>= putStrLn . either (("threw " ++) . show) show

main = do
  putStrLn "-- the rest is cancelled, and has ended, before the exception arrives"
  begun <- newEmptyMVar
  let sleeper = gearIO "sleeper" (pure ((putMVar begun () >> threadDelay maxBound) `finally` putStrLn "cleaned up"))
  caught <- try . runFlow (retrying 0) $ do
    _ <- sleeper
    _ <- gear "endless" (pure (length (show (last [1 :: Integer ..]))))
    boom <- gearIO "boom" (pure (takeMVar begun >> throwIO (Boom 7)))
    gearIO "never" (print @Int <$> use boom)
  print (caught :: Either Boom ())
  race (takeMVar begun) (runFlow (retrying 5) sleeper) >>= print
  report mempty (gear "deep" (pure [1, errorWithoutStackTrace "in a list" :: Int]) >> gear "other" (pure ()))
  report mempty (goto (pure (throw (Boom 8))) :: Flow (Gear ()))
  report (retrying 3) (gearIO "exit" (pure (putStrLn "once" >> exitWith (ExitFailure 3))) :: Flow (Gear ()))
  report mempty (gearIO "stuck" (pure (atomically retry)) :: Flow (Gear ()))

  putStrLn "-- gears that wait for each other's effects all run"
  report mempty $ do
    boxes <- gearIO "boxes" (pure (replicateM 51 newEmptyMVar))
    relays <- forM [49, 48 .. 0] $ \i -> gearIO "relay" ((\bs -> takeMVar (bs !! i) >>= putMVar (bs !! (i + 1)) . succ) <$> use boxes)
    gearIO "ends" ((\bs -> putMVar (head bs) (0 :: Int) >> takeMVar (last bs)) <$> use boxes)

  putStrLn "-- knots, and several outputs"
  report mempty $ mdo
    both <- gear "both" ((,) <$> use (snd <$> pair) <*> use chosen)
    chosen <- goto ((\n -> fmap length <$> gear "text" (pure (show n))) <$> use (fst <$> pair))
    pair <- gear "pair" (pure (1234 :: Int, 'x'))
    pure both
  report mempty $ mdo
    outside <- gear "outside" (use a)
    fine <- gear "fine" (pure (1 :: Int))
    a <- gear "a" ((+) <$> use fine <*> use b)
    b <- gear "b" (use c)
    c <- gear "c" (use a)
    pure fine
  report mempty (mdo {g <- goto (pure (gear "inner" (use g))); pure (g :: Gear Int)})
  report mempty (mdo {g <- goto (pure (pure g)); pure (g :: Gear Int)})

  putStrLn "-- stand-ins"
  let flow = gearIO "slow" (pure (threadDelay maxBound >> pure (1 :: Int))) >>= \slow -> gear "next" (succ <$> use slow)
  report (replacing "slow" (pure (41 :: Int))) flow
  report (replacing "slow" (pure "41")) flow

  putStrLn "-- a flow inside a gear"
  report mempty $ mdo
    done <- gear "done" (pure 'a')
    inner <- gearIO "outer" (runFlow mempty (gear "inner" (succ <$> use done)) <$ use done)
    early <- gearIO "early" (runFlow mempty (gear "inner" (use late)) <$ use inner)
    late <- gear "late" (use (early :: Gear Char))
    pure late
