{-# LANGUAGE GADTs, StandaloneDeriving #-}
-- Derived methods take the fields of a wide constructor a run at a time.

data R a = Few | R {f0 :: !Int, f1 :: Int, f2 :: Int, f3 :: Int, f4 :: Int, f5 :: Int, f6 :: Int, f7 :: Int, f8 ::
  Int, f9 :: !Int, f10 :: Int, f11 :: Int, f12 :: Int, f13 :: Int, f14 :: Int, f15 :: Int, f16 :: a, f17 :: Int, f18
  :: !Int, f19 :: Int, f20 :: Int, f21 :: Int, f22 :: Int, f23 :: Int, f24 :: Int, f25 :: Int, f26 :: Int, f27 ::
  !Int, f28 :: Int, f29 :: Int, f30 :: Int, f31 :: Int, f32 :: a, f33 :: Int, f34 :: Int, f35 :: Int, f36 :: !Int,
  f37 :: Int, f38 :: Int, f39 :: Int, f40 :: Int, f41 :: Int, f42 :: Int, f43 :: Int, f44 :: Int, f45 :: !Int, f46
  :: Int, f47 :: Int, f48 :: a, f49 :: Int, f50 :: Int, f51 :: Int, f52 :: Int, f53 :: Int, f54 :: !Int, f55 :: Int,
  f56 :: Int, f57 :: Int, f58 :: Int, f59 :: Int, f60 :: Int, f61 :: Int, f62 :: Int, f63 :: !Int, f64 :: a, f65 ::
  Int, f66 :: Int, f67 :: Int, f68 :: Int, f69 :: Int} | Last Int deriving (Eq, Ord, Show, Read)
data P = P Double Double Double Double Double Double Double Double Double Double Double Double Double Double Double
  Double Double Double Double Double Double Double Double Double Double Double Double Double Double Double Double
  Double Double deriving (Eq, Ord, Show, Read)
data G a where { G :: (Eq a, Show a) => a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a
  -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a -> a
  -> a -> G a }
deriving instance Eq (G a)
deriving instance Show (G a)

r :: R Int
r = R 0 (-1) 2 3 4 5 (-6) 7 8 9 10 (-11) 12 13 14 15 (-16) 17 18 19 20 (-21) 22 23 24 25 (-26) 27 28 29 30 (-31) 32
  33 34 35 (-36) 37 38 39 40 (-41) 42 43 44 45 (-46) 47 48 49 50 (-51) 52 53 54 55 (-56) 57 58 59 60 (-61) 62 63 64
  65 (-66) 67 68 69
p x = P 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 x
g x = G x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x 'z'

main = do
  print (Just r)
  print (read (show [r, Few, Last 1]) == [r, Few, Last 1], read (show (p (-2))) :: P)
  let others = [r, r {f0 = 1}, r {f31 = 0}, r {f32 = 0}, r {f63 = 99}, r {f64 = 0}, r {f69 = 70}, Few, Last 0]
  mapM_ (\other -> print (r == other, compare r other, r < other, r >= other)) others
  print (r == r {f33 = 0, f68 = undefined}, take 30 (show r {f65 = undefined}))
  print (p (0 / 0) == p (0 / 0), p (0 / 0) < p 1, p (0 / 0) > p 1, p 0 < p 1)
  print (g 'a', g 'a' == g 'a', g 'a' == g 'b')
