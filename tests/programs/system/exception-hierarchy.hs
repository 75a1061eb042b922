-- exit: 1
-- stderr: shown last
-- Handlers pick exceptions by type, masks are restored, and an uncaught one ends the program after its output.
import Control.Exception
import Data.Typeable
import System.Exit

newtype Final = Final String

instance Show Final where
  show (Final message) = message

instance Exception Final

classify :: IO () -> IO ()
classify action = action `catches`
  [ Handler (\(ErrorCall message) -> putStrLn ("error " ++ message))
  , Handler (\e -> print (e :: ExitCode))
  , Handler (\(SomeAsyncException e) -> print (typeOf e, e))
  , Handler (\(SomeException e) -> print (typeOf e) >> getMaskingState >>= print)
  ]

main :: IO ()
main = do
  mapM_ classify [error "plain", exitWith (ExitFailure 3), throwIO ThreadKilled, exitWith (ExitFailure 0)]
  classify (uninterruptibleMask_ (throwIO Underflow))
  getMaskingState >>= print
  mask (\restore -> mapM_ (>>= print) [getMaskingState, restore getMaskingState, interruptible getMaskingState])
  print (typeOf (Just [(1 :: Int, "a")]), typeOf (map not), typeRep (Proxy :: Proxy Either), typeOf (Just (Just ())))
  print (cast 'a' :: Maybe Char, cast 'a' :: Maybe Int)
  throwIO (Final "shown last") `finally` putStr "cleaned up"
