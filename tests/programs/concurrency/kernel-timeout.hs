-- A kernel that never ends can be interrupted.
import Control.Exception
import qualified Data.Vector.Parallel as P
import System.Timeout

main :: IO ()
main = timeout 20000 (evaluate (P.generate 16 spin)) >>= print
  where
    spin :: Int -> Int
    spin i = let go k = if k == 1 then i else go (k + 2) in go (2 * i)
