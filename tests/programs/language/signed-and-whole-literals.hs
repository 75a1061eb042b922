{-# LANGUAGE NegativeLiterals, NumDecimals #-}

zero :: Num a => a
zero = -0

isZero :: (Eq a, Num a) => a -> Bool
isZero (-0) = True
isZero _ = False

main :: IO ()
main = do
  print (-0.0 :: Double, -0 :: Float, -0 :: Int, -0 :: Integer, zero :: Double)
  print (isZero (0 :: Int), isZero (0 :: Double), isZero (1 :: Double))
  print [1.0, 1.50e1, 100e-2, 0.0, 0.00e-7, 2e3, -2.50e1 :: Int]
  print [1.5, 5e-2, 10e-2 :: Double]
