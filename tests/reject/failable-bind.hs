-- exit: 1
-- stderr: failable-bind.hs:7:
-- stderr: MonadFail
-- The pattern can fail, and the monad is any monad.
first :: Monad m => m [a] -> m a
first action = do
  x : _ <- action
  return x

main :: IO ()
main = putStrLn "must not run"
