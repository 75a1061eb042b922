-- args: 203
-- What an element function may use. Each line compares a kernel with the sequential loop.
import Control.Exception
import Data.Bits
import Data.Int
import qualified Data.Vector.Parallel as P
import qualified Data.Vector.Unboxed as U
import Data.Word
import System.Environment (getArgs)

data Particle = Particle {position :: Double, velocity :: Double}

data Shape = Square Int | Circle Double | Dot

data Settings = Settings {scale :: Double, shape :: Shape, unused :: Int}

advance :: Particle -> Particle
advance (Particle x v) = Particle (x + v / 8) (v - x / 8)
{-# NOINLINE advance #-}

collatz :: Int -> Int
collatz = go 0
  where
    go steps k = if k <= 1 then steps else go (steps + 1) (if even k then k `div` 2 else 3 * k + 1)

isEven, isOdd :: Int -> Bool
isEven k = k == 0 || isOdd (k - 1)
isOdd k = k /= 0 && isEven (k - 1)

area :: Shape -> Double
area (Square side) = fromIntegral (side * side)
area (Circle radius) = pi * radius ^ 2
area Dot = 0
{-# NOINLINE area #-}

squares :: U.Vector Word8
squares = U.generate 16 (\k -> fromIntegral (k * k))

settingsFor :: Int -> Settings
settingsFor n = Settings (1 / fromIntegral n) (if n > 0 then Circle 2 else Dot) undefined
{-# NOINLINE settingsFor #-}

agree :: (U.Unbox a, Eq a) => String -> Int -> (Int -> a) -> IO ()
agree name n f = putStrLn (name ++ if P.generate n f == U.generate n f then " agree" else " differ")
{-# INLINE agree #-}

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let wave = U.drop 3 (U.generate (n + 3) (\i -> fromIntegral (i * 37 `mod` 23) - 11.5)) :: U.Vector Double
      settings = settingsFor n
      never = if n > 0 then error "never needed" else 0
      late = U.sum wave
  agree "loops" n $ \i ->
    let orbit :: Int -> Particle -> Particle
        orbit k p = if k == 0 then p else orbit (k - 1) (advance p)
    in (collatz i, isEven i, position (orbit (i `rem` 9) (Particle 1 0)), sum [gcd i k | k <- [1 .. i `rem` 5]])
  agree "sizes" n $ \i ->
    ( fromIntegral (i * 99991) * 77777 :: Int32, squares U.! (i .&. 15) + 200, rotateL (fromIntegral i) 29 :: Word32
    , popCount i + countLeadingZeros i, sqrt (fromIntegral i) / 3 :: Float
    , floor (wave U.! i / 3) + round (wave U.! i) :: Int )
  agree "edges" n $ \i ->
    let (row, column) = i `divMod` (n `div` 4)
    in (wave U.! max 0 (i - 1) + wave U.! ((i + 1) `mod` n), row - column, maybe 0 abs (wave U.!? (2 * i)))
  agree "captures" n $ \i ->
    if i > n then never else
      scale settings * area (if odd i then Square i else shape settings) + if i > 100 then late else 0
  -- The operator is associative and does not commute.
  let compose (a, b) (c, d) = (a * c, b * c + d) :: (Int, Int)
      steps = U.generate (25 * n) (\i -> (2 * i + 1, i))
  print (P.fold compose (1, 0) steps == U.foldl' compose (1, 0) steps)
  print (P.scan compose (1, 0) steps == U.postscanl' compose (1, 0) steps)
  let failing i = if i > 150 then i `div` (i - 180) else wave U.! (i * i) `seq` i
  try (evaluate (P.generate n failing)) >>= either (\(ErrorCall message) -> putStrLn message) print
