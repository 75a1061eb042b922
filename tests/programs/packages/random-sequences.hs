-- A seed gives the same values as under GHC with random 1.2.1.
import Control.Monad (forM_, replicateM)
import Data.Int (Int16, Int8)
import Data.Word (Word32, Word64, Word8)
import System.Random
import System.Random.Stateful (newIOGenM, runStateGen_, uniformM, uniformRM)

newtype Lehmer = Lehmer Int

instance RandomGen Lehmer where
  next (Lehmer seed) = let later = seed * 48271 `mod` 2147483647 in (later, Lehmer later)
  genRange _ = (1, 2147483646)
  split g = (g, g)

main :: IO ()
main = do
  forM_ [0, 42, -7] $ \seed -> do
    let g = mkStdGen seed
        some :: Random a => [a]
        some = take 3 (randoms g)
        within bounds = take 4 (randomRs bounds g)
    print (g, split g, fst (next g))
    print (some :: [Int], some :: [Word8], some :: [Int16], some :: [Bool], some :: [Char], some :: [Integer])
    print (some :: [Double], some :: [Float], some :: [(Bool, Word32)])
    print (within (1, 6 :: Int), within (9, -9 :: Int), within (-100, 100 :: Int8), within (3, 200 :: Word8))
    print (within (0, 10 ^ 6 :: Word32), within (5, 10 ^ 15 :: Word64), within ('a', 'z'), within (False, True))
    print (within (-5, 5 :: Integer), within (0, 10 ^ 30 :: Integer), within (0, 2 ^ 64 :: Integer))
    print (within (-1, 2.5 :: Double), within (0, 1 :: Float), within (minBound, maxBound :: Int))
    print (snd (randomR (4, 4 :: Int) g) == g, snd (randomR (4, 4 :: Word8) g) == g)
    print (runStateGen_ g (replicateM 3 . uniformRM (1, 100 :: Int)))
  print (take 4 (randomRs (1, 1000 :: Int) (Lehmer 1)), fst (random (Lehmer 2)) :: Double)
  setStdGen (mkStdGen 1)
  (,,) <$> randomRIO (1, 100 :: Int) <*> newStdGen <*> (randomIO :: IO Word8) >>= print
  newIOGenM (mkStdGen 5) >>= replicateM 2 . uniformM >>= \values -> print (values :: [Word32])
