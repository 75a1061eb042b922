-- The output is that of ghc -O2. Without -O, the first is -1.
import Data.Int

{-# NOINLINE opaque #-}
opaque x = x

main = do
  print (gcd (opaque minBound) (127 :: Int), gcd (opaque minBound) (0 :: Int))
  print (gcd (opaque minBound) (127 :: Int32), gcd (opaque minBound) (6 :: Int16))
