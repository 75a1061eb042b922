-- args: 40
-- Functions that are no kernels, nested calls, large integers, and a buffer that changes.
import Control.Exception
import qualified Data.Vector.Parallel as P
import qualified Data.Vector.Unboxed as U
import qualified Data.Vector.Unboxed.Mutable as M
import System.Environment (getArgs)

fibonacci :: Int -> Int
fibonacci k = if k < 2 then k else fibonacci (k - 1) + fibonacci (k - 2)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (U.last (P.generate n (\i -> fibonacci (i `mod` 11))))
  print (U.last (P.generate n (\i -> length (show (i * 1000)))))
  print (U.sum (P.generate n (\i -> P.fold (+) 0 (P.generate i (* i)))))
  print (U.last (P.generate n (\i -> fromInteger (toInteger i ^ 20 `mod` 1000) :: Int)))
  -- A device must not take its old copy for a buffer that has been written since.
  buffer <- M.replicate (n * 250) (1 :: Int)
  let total = U.unsafeFreeze buffer >>= evaluate . P.fold (+) 0 >>= print
  total >> M.set buffer 2 >> total
