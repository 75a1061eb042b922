-- args: 12 4
-- bench-args: 1150 40
-- Ray tracing with parMap rdeepseq: each row of the picture is reduced to its brightness and hash.
import Control.Parallel.Strategies (parMap, rdeepseq)
import Data.List (foldl', minimumBy)
import Data.Maybe (mapMaybe)
import Data.Ord (comparing)
import System.Environment (getArgs)

data V = V !Double !Double !Double

infixl 6 .+, .-
infixr 7 *.

(.+), (.-) :: V -> V -> V
V a b c .+ V x y z = V (a + x) (b + y) (c + z)
V a b c .- V x y z = V (a - x) (b - y) (c - z)

(*.) :: Double -> V -> V
k *. V x y z = V (k * x) (k * y) (k * z)

dot :: V -> V -> Double
dot (V a b c) (V x y z) = a * x + b * y + c * z

unit :: V -> V
unit v = recip (sqrt (dot v v)) *. v

data Sphere = Sphere {centre :: !V, radius :: !Double, shine :: !Double}

data Ray = Ray !V !V

scene :: Int -> [Sphere]
scene n = Sphere (V 0 (-1003) 0) 1000 0.2 : map ball [1 .. n]
  where
    ball i = Sphere (V (pick 37 i * 12 - 6) (pick 59 i * 5 - 2) (7 + pick 83 i * 8)) (0.3 + pick 17 i / 2) (pick 29 i)
    pick k i = fromIntegral (k * i * (i + k) `mod` 101) / 101

hit :: Ray -> Sphere -> Maybe (Double, Sphere)
hit (Ray origin direction) sphere
  | discriminant > 0 && distance > 1e-6 = Just (distance, sphere)
  | otherwise = Nothing
  where
    offset = centre sphere .- origin
    along = dot offset direction
    discriminant = along * along - dot offset offset + radius sphere * radius sphere
    distance = along - sqrt discriminant

trace :: [Sphere] -> Int -> Ray -> Double
trace _ 0 _ = 0
trace spheres bounces ray@(Ray origin direction) = case mapMaybe (hit ray) spheres of
  [] -> 0.25
  hits ->
    let (distance, sphere) = minimumBy (comparing fst) hits
        point = origin .+ distance *. direction
        normal = unit (point .- centre sphere)
        light = unit (V (-8) 12 0 .- point)
        diffuse = if null (mapMaybe (hit (Ray point light)) spheres) then max 0 (dot normal light) else 0
        mirrored = Ray point (direction .- (2 * dot direction normal) *. normal)
     in (1 - shine sphere) * diffuse + shine sphere * trace spheres (bounces - 1) mirrored

renderRow :: [Sphere] -> Int -> Int -> (Int, Int)
renderRow spheres side row = (sum pixels, foldl' mix 0 pixels)
  where
    pixels = [truncate (255 * trace spheres 5 (through column)) | column <- [0 .. side - 1]]
    through column = Ray (V 0 0 0) (unit (V (place column) (negate (place row)) 1))
    place k = fromIntegral k / fromIntegral side - 0.5

mix :: Int -> Int -> Int
mix h x = (h * 257 + x) `mod` 1000000007

main :: IO ()
main = do
  [side, count] <- map read <$> getArgs
  let (brightness, hashes) = unzip (parMap rdeepseq (renderRow (scene count) side) [0 .. side - 1])
  putStrLn ("brightness " ++ show (sum brightness) ++ ", brightest row " ++ show (maximum brightness))
  putStrLn ("hash " ++ show (foldl' mix 0 hashes))
