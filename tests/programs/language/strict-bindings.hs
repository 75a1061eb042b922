{-# LANGUAGE BangPatterns, Strict #-}

newtype N = N Int

main :: IO ()
main = do
  let increment :: Num a => a -> a
      increment = (+ 1)
  print (increment (1 :: Int), increment (2.5 :: Double))
  -- The bang is not outermost, so the binding stays lazy.
  let ~(N !unused) = undefined
  putStrLn "lazy"
