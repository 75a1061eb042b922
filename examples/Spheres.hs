-- | Ray-traces mirrored spheres over a chequered floor, in colour on the terminal. The picture is an
-- ordinary list of pixels; one strategy, 'parListChunk', is all that makes it parallel.
--
-- > idler run examples/Spheres.hs [SAMPLES]
module Main (main) where

import Control.DeepSeq (NFData (..), rwhnf)
import Control.Parallel.Strategies (parListChunk, rdeepseq, using)
import Data.List (foldl')
import Data.List.Split (chunksOf)
import Data.Maybe (listToMaybe)
import System.Environment (getArgs)
import Text.Printf (printf)

-- | A point, a direction or a colour.
data Vector = Vector !Double !Double !Double

instance NFData Vector where
  rnf = rwhnf

infixl 6 .+, .-
infixr 7 *.

(.+), (.-) :: Vector -> Vector -> Vector
Vector a b c .+ Vector x y z = Vector (a + x) (b + y) (c + z)
u .- v = u .+ (-1) *. v

(*.) :: Double -> Vector -> Vector
k *. Vector x y z = Vector (k * x) (k * y) (k * z)

dot :: Vector -> Vector -> Double
dot (Vector a b c) (Vector x y z) = a * x + b * y + c * z

unit :: Vector -> Vector
unit v = recip (sqrt (dot v v)) *. v

-- | A centre, a radius, and the colour at each point.
data Sphere = Sphere !Vector !Double (Vector -> Vector)

scene :: [Sphere]
scene =
  [ Sphere (Vector 0 (-1001) 0) 1000 chequered
  , Sphere (Vector 0 0 5) 1 (const (Vector 0.9 0.2 0.2))
  , Sphere (Vector (-2) (-0.3) 4.4) 0.7 (const (Vector 0.2 0.4 0.9))
  , Sphere (Vector 1.7 (-0.45) 3.9) 0.55 (const (Vector 0.9 0.8 0.2))
  ]
  where
    chequered (Vector x _ z) = if even (floor x + floor z :: Int) then Vector 0.9 0.9 0.9 else Vector 0.1 0.1 0.1

-- | The nearest sphere along a ray, and its distance.
hit :: Vector -> Vector -> Maybe (Double, Sphere)
hit origin direction = foldl' nearer Nothing scene
  where
    nearer best sphere@(Sphere centre radius _)
      | gap > 0 && distance > 1e-6 && all ((distance <) . fst) best = Just (distance, sphere)
      | otherwise = best
      where
        towards = centre .- origin
        along = dot towards direction
        gap = along * along - dot towards towards + radius * radius
        distance = along - sqrt gap

-- | The colour that a ray sees, with that many reflections.
trace :: Int -> Vector -> Vector -> Vector
trace bounces origin direction@(Vector _ up _) = case hit origin direction of
  Just (distance, Sphere centre _ paint) | bounces >= 0 ->
    let point = origin .+ distance *. direction
        normal = unit (point .- centre)
        sun = unit (Vector (-1) 1.5 (-1))
        light = maybe (max 0 (dot normal sun)) (const 0) (hit point sun)
        mirrored = trace (bounces - 1) point (direction .- (2 * dot direction normal) *. normal)
     in (0.15 + 0.6 * light) *. paint point .+ 0.25 *. mirrored
  _ -> Vector (0.7 - up) (0.85 - 0.7 * up) 1

width, height :: Int
width = 96
height = 48

-- | The mean of a square grid of rays through a pixel.
pixel :: Int -> Int -> Int -> Vector
pixel samples row column =
  recip (fromIntegral (samples * samples)) *. foldl' (.+) (Vector 0 0 0) [ray dx dy | dx <- offsets, dy <- offsets]
  where
    offsets = [fromIntegral i / fromIntegral samples | i <- [0 .. samples - 1]]
    from middle index offset = (fromIntegral (index - middle `div` 2) + offset) / 64
    ray dx dy = trace 4 (Vector 0 0.2 0) (unit (Vector (from width column dx) (-0.06 - from height row dy) 1))

-- | Two pixels, one above the other, as a half block with two colours.
cell :: Vector -> Vector -> String
cell upper lower = "\ESC[38" ++ colour upper ++ "\ESC[48" ++ colour lower ++ "\x2580"
  where
    colour (Vector r g b) = printf ";2;%d;%d;%dm" (level r) (level g) (level b)
    level x = round (255 * sqrt (max 0 (min 1 x))) :: Int

main :: IO ()
main = do
  samples <- maybe 80 read . listToMaybe <$> getArgs
  let pixels = [pixel samples row column | row <- [0 .. height - 1], column <- [0 .. width - 1]]
      picture = chunksOf width (pixels `using` parListChunk 32 rdeepseq)
  sequence_ [putStrLn (concat (zipWith cell upper lower) ++ "\ESC[0m") | [upper, lower] <- chunksOf 2 picture]
