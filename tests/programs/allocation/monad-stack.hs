-- args: 3000000
-- max-allocated-mb: 1
-- skip: stress unoptimised
-- A function that is overloaded on its monad is specialised to it, and its state is kept in registers.
import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.State.Strict
import System.Environment

countDown :: (MonadState Int m, MonadReader Int m, MonadError String m) => Int -> m ()
countDown 0 = pure ()
countDown n = do
  step <- ask
  modify' (+ step * n)
  total <- get
  when (total < 0) (throwError "overflow")
  countDown (n - 1)

main = do
  [n] <- map read <$> getArgs
  print (runExcept (execStateT (runReaderT (countDown n) 2) 0))
