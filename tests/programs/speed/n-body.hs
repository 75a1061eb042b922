{-# LANGUAGE BangPatterns #-}
-- args: 6 200
-- max-allocated-mb: 0.6
-- bench-args: 24 60000
-- Double arithmetic over strict records: leapfrog integration of a small planetary system.
import Data.List (foldl')
import System.Environment (getArgs)
import Text.Printf (printf)

data Vec = Vec !Double !Double !Double

instance Semigroup Vec where
  Vec a b c <> Vec x y z = Vec (a + x) (b + y) (c + z)

instance Monoid Vec where
  mempty = Vec 0 0 0

scale :: Double -> Vec -> Vec
scale k (Vec x y z) = Vec (k * x) (k * y) (k * z)

minus :: Vec -> Vec -> Vec
minus (Vec a b c) (Vec x y z) = Vec (a - x) (b - y) (c - z)

normSquared :: Vec -> Double
normSquared (Vec x y z) = x * x + y * y + z * z

data Body = Body {ident :: !Int, mass :: !Double, position :: !Vec, velocity :: !Vec}

system :: Int -> [Body]
system n = Body 0 1000 mempty mempty : map planet [1 .. n - 1]
  where
    planet i =
      let radius = 4 + 2 * fromIntegral i
          t = fromIntegral (i * 7 `mod` 11 - 5) / 2
          (c, s) = ((1 - t * t) / (1 + t * t), 2 * t / (1 + t * t))
       in Body i 0.001 (scale radius (Vec c s 0.01)) (scale (sqrt (1000 / radius)) (Vec (-s) c 0))

acceleration :: [Body] -> Body -> Vec
acceleration bodies body = foldl' (<>) mempty [pull other | other <- bodies, ident other /= ident body]
  where
    pull other =
      let offset = position other `minus` position body
          squared = normSquared offset
       in scale (mass other / (squared * sqrt squared)) offset

advance :: Double -> [Body] -> [Body]
advance dt bodies = [drift (kick b) | b <- halfway]
  where
    halfway = map drift bodies
    drift b = b {position = position b <> scale (dt / 2) (velocity b)}
    kick b = b {velocity = velocity b <> scale dt (acceleration halfway b)}

simulate :: Int -> [Body] -> [Body]
simulate 0 bodies = bodies
simulate n bodies = let !next = advance 0.001 bodies in foldr seq () next `seq` simulate (n - 1) next

energy :: [Body] -> Double
energy bodies = sum [mass b * normSquared (velocity b) / 2 | b <- bodies] - sum potentials
  where
    potentials = [mass a * mass b / sqrt (normSquared (position a `minus` position b)) | a <- bodies, b <- bodies, ident a < ident b]

main :: IO ()
main = do
  [count, steps] <- map read <$> getArgs
  let final = simulate steps (system count)
      Vec x y z = position (last final)
  printf "energy %.6f -> %.6f\n" (energy (system count)) (energy final)
  printf "outermost at %.4f %.4f %.4f\n" x y z
