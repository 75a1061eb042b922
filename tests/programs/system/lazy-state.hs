-- Lazy state runs on demand, and fixed points tie knots through effects.
import Control.Monad.Fix
import Control.Monad.ST.Lazy
import Data.IORef
import Data.STRef.Lazy

data Ring = Ring Int (IORef Ring)

counting :: ST s [Int]
counting = newSTRef 0 >>= go
  where
    go ref = modifySTRef ref (+ 2) >> (:) <$> readSTRef ref <*> go ref

main :: IO ()
main = do
  print (take 4 (runST counting), take 2 (runST counting))
  Ring _ next <- mfix (fmap (Ring 7) . newIORef)
  readIORef next >>= \(Ring n _) -> print n
  print (take 3 <$> mfix (Just . ('a' :)), map (take 2) (mfix (\xs -> ['a' : xs, 'b' : xs])))
