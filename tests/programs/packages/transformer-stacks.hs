-- How effects combine in stacks of transformers, and how lazy each variant is.
import Control.Applicative ((<|>))
import Control.Monad.Cont
import Control.Monad.Except
import Control.Monad.RWS.Strict
import qualified Control.Monad.State.Lazy as Lazy
import qualified Control.Monad.State.Strict as Strict
import Control.Monad.Trans.Cont (evalCont, reset, shift)
import Control.Monad.Trans.Maybe (MaybeT (..))
import qualified Control.Monad.Writer.Lazy as Lazy

recovering :: (MonadState Int m, MonadError String m) => m Int
recovering = (modify (+ 1) >> throwError "failed") `catchError` (\e -> gets (+ length e))

logged :: RWS Int [String] Int (Int, [String])
logged = censor reverse $ listen $ do
  tell ["start"]
  step <- local (* 2) ask
  modify (+ step)
  tell ["end"]
  get

main :: IO ()
main = do
  print (runExcept (Strict.runStateT recovering 0), Strict.runState (runExceptT recovering) 0)
  print (runRWS logged 5 1)
  print (take 3 (Lazy.evalState (mapM (\x -> state (\s -> (s, s + x))) [1 ..]) (0 :: Int)))
  print (take 3 (Lazy.execWriter (mapM_ (tell . pure) [1 :: Int ..])))
  print (Lazy.runWriter (runMaybeT ((tell "a" >> mzero) <|> (tell "b" >> pure 'c'))))
  print (runExcept (throwError "a" <|> throwError "b") :: Either String (), ExceptT [Left 'x', Right True], MaybeT [Just 'x'])
  print (runCont (Strict.runStateT (callCC (\exit -> put 1 >> exit 'a' >> put 2 >> pure 'b')) (0 :: Int)) id)
  print (evalCont (reset ((+ 1) <$> shift (\k -> pure (k (k (10 :: Int)))))))
