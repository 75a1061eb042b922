-- Call stacks grow at each call that asks for one, until they are frozen.
import Control.Exception
import GHC.Stack

callers :: HasCallStack => [(String, Int)]
callers = [(name, srcLocStartLine place) | (name, place) <- getCallStack callStack]

open, frozen :: HasCallStack => [(String, Int)]
open = callers
frozen = withFrozenCallStack callers

main :: IO ()
main = do
  print open
  print frozen
  error "message" `catch` \(ErrorCallWithLocation message place) -> print (message, take 1 (lines place))
