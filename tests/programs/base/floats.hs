-- Showing, reading, rounding and converting floating-point numbers, on seeded inputs.
import Data.Bits
import Data.Ratio
import Numeric
import System.Environment (getArgs)

seeds :: [Word]
seeds = map (\n -> n `xor` shiftR n 29) (tail (iterate (\n -> n * 6364136223846793005 + 1442695040888963407) 1))

samples :: RealFloat a => Int -> Word -> [a]
samples reach seed =
  [encodeFloat digits (small (2 * reach) - reach - 40), encodeFloat digits (small 90 - 95), fromIntegral (small 4000 - 2000) / 8]
  where
    digits = toInteger (shiftR seed 11) - 2 ^ (52 :: Int)
    small limit = fromIntegral seed `mod` limit

describe :: (RealFloat a, Show a, Read a) => a -> String
describe x = unwords
  [ show (Just x), show (read (show x) `asTypeOf` x), show (decodeFloat x), show (fromRational (toRational x / 3) `asTypeOf` x)
  , show (map ((`mod` 1000003) . ($ x)) [truncate, round, floor, ceiling] :: [Integer]), show (fraction x)
  , showEFloat (Just 2) x "", showGFloat (Just 1) x "", showHFloat x "", take 30 (showFFloat Nothing x "")
  ]

fraction :: forall a. RealFrac a => a -> a
fraction x = snd (properFraction x :: (Integer, a))

specials :: RealFloat a => [a]
specials = [0, -0, 0.1, 0.5, 2.5, 9.995, 1e7, 1e23, 1 / 0, -1 / 0, encodeFloat 1 (-149), encodeFloat 1 (-1074)]

main :: IO ()
main = do
  count <- foldr (const . read) 3 <$> getArgs
  mapM_ (putStrLn . describe) (specials ++ concatMap (samples 1100) (take count seeds) :: [Double])
  mapM_ (putStrLn . describe) (specials ++ concatMap (samples 160) (take count seeds) :: [Float])
  print [(fromIntegral n :: Double, fromIntegral n :: Float, fromInteger (toInteger n ^ (3 :: Int)) :: Double) | n <- take count seeds]
  print [floatToDigits base (0.1 :: Double) | base <- [2, 7, 16]]
  print (fromRat (1 % 3) :: Double, fromRat (1 % 10 ^ (44 :: Int)) :: Float, approxRational (pi :: Double) 0.001)
  print (map realToFrac (specials :: [Double]) :: [Float], map realToFrac (specials :: [Float]) :: [Double])
  print [atan2 y x | y <- take 3 specials ++ [-1], x <- take 3 specials ++ [-1 :: Double]]
  print ([1, 1.1 .. 1.5] :: [Double], [3, 2.5 .. 1] :: [Float], [0.5 .. 2] :: [Rational])
  print [(exponent x, significand x, scaleFloat 3 x, isDenormalized x, signum x) | x <- specials :: [Double]]
