-- | Complex numbers.
module Data.Complex (Complex (..), realPart, imagPart, mkPolar, cis, polar, magnitude, phase, conjugate) where

import Control.Applicative (liftA2)
import Control.Monad.Fix (MonadFix (..), fix)
import Control.Monad.Zip (MonadZip (..))
import Foreign.Ptr (castPtr)
import Foreign.Storable (Storable (..))

infix 6 :+

-- | A real and an imaginary part.
data Complex a = !a :+ !a
  deriving (Eq, Show, Read, Functor, Foldable, Traversable)

-- | The real part.
realPart :: Complex a -> a
realPart (x :+ _) = x

-- | The imaginary part.
imagPart :: Complex a -> a
imagPart (_ :+ y) = y

-- | The mirror image in the real axis.
conjugate :: Num a => Complex a -> Complex a
conjugate (x :+ y) = x :+ negate y

-- | The number with a magnitude and a phase.
mkPolar :: Floating a => a -> a -> Complex a
mkPolar radius angle = (radius * cos angle) :+ (radius * sin angle)

-- | The point of the unit circle at an angle.
cis :: Floating a => a -> Complex a
cis angle = cos angle :+ sin angle

-- | The magnitude and the phase.
polar :: RealFloat a => Complex a -> (a, a)
polar z = (magnitude z, phase z)

-- | The distance from zero. The parts are scaled so that their squares cannot overflow.
magnitude :: RealFloat a => Complex a -> a
magnitude (x :+ y) = scaleFloat scale (sqrt (square x + square y))
  where
    scale = max (exponent x) (exponent y)
    square part = let scaled = scaleFloat (negate scale) part in scaled * scaled

-- | The angle to the real axis, above @-pi@ and up to @pi@; that of zero is zero.
phase :: RealFloat a => Complex a -> a
phase (0 :+ 0) = 0
phase (x :+ y) = atan2 y x

instance Applicative Complex where
  pure a = a :+ a
  (f :+ g) <*> (x :+ y) = f x :+ g y

instance Monad Complex where
  (x :+ y) >>= f = realPart (f x) :+ imagPart (f y)

instance RealFloat a => Num (Complex a) where
  (a :+ b) + (c :+ d) = (a + c) :+ (b + d)
  (a :+ b) - (c :+ d) = (a - c) :+ (b - d)
  (a :+ b) * (c :+ d) = (a * c - b * d) :+ (a * d + b * c)
  negate (x :+ y) = negate x :+ negate y
  abs z = magnitude z :+ 0
  signum (0 :+ 0) = 0 :+ 0
  signum z = fmap (/ magnitude z) z
  fromInteger n = fromInteger n :+ 0

instance RealFloat a => Fractional (Complex a) where
  (a :+ b) / (c :+ d) = ((a * c' + b * d') / norm) :+ ((b * c' - a * d') / norm)
    where
      scale = negate (max (exponent c) (exponent d))
      c' = scaleFloat scale c
      d' = scaleFloat scale d
      norm = c * c' + d * d'
  fromRational r = fromRational r :+ 0

instance RealFloat a => Floating (Complex a) where
  pi = pi :+ 0
  exp (x :+ y) = mkPolar (exp x) y
  log z = log (magnitude z) :+ phase z

  _ ** (0 :+ 0) = 1 :+ 0
  base@(x :+ y) ** power@(real :+ _)
    | x == 0 && y == 0 = limit (compare 0 real)
    | isInfinite x || isInfinite y = limit (compare real 0)
    | otherwise = exp (log base * power)
    where
      limit GT = (1 / 0) :+ 0
      limit LT = 0 :+ 0
      limit EQ = (0 / 0) :+ (0 / 0)

  sqrt (0 :+ 0) = 0 :+ 0
  sqrt z@(x :+ y)
    | x < 0 = lesser :+ signed greater
    | otherwise = greater :+ signed lesser
    where
      greater = sqrt ((magnitude z + abs x) / 2)
      lesser = abs y / (greater * 2)
      signed part = if y < 0 then negate part else part

  sin (x :+ y) = (sin x * cosh y) :+ (cos x * sinh y)
  cos (x :+ y) = (cos x * cosh y) :+ negate (sin x * sinh y)
  tan z = sin z / cos z
  sinh (x :+ y) = (cos y * sinh x) :+ (sin y * cosh x)
  cosh (x :+ y) = (cos y * cosh x) :+ (sin y * sinh x)
  tanh z = sinh z / cosh z

  asin z = overI (log (timesI z + sqrt (1 - z * z)))
  acos z = overI (log (z + timesI (sqrt (1 - z * z))))
  atan z@(x :+ y) = overI (log (((1 - y) :+ x) / sqrt (1 + z * z)))
  asinh z = log (z + sqrt (z * z + 1))
  acosh z = log (z + sqrt (z + 1) * sqrt (z - 1))
  atanh z = 0.5 * log ((1 + z) / (1 - z))

timesI :: Num a => Complex a -> Complex a
timesI (x :+ y) = negate y :+ x

overI :: Num a => Complex a -> Complex a
overI (x :+ y) = y :+ negate x

instance MonadZip Complex where
  mzipWith = liftA2

instance MonadFix Complex where
  mfix f = fix (realPart . f) :+ fix (imagPart . f)

instance Storable a => Storable (Complex a) where
  sizeOf _ = 2 * sizeOf (undefined :: a)
  alignment _ = alignment (undefined :: a)
  peek place = liftA2 (:+) (peek (castPtr place)) (peekElemOff (castPtr place) 1)
  poke place (x :+ y) = poke (castPtr place) x >> pokeElemOff (castPtr place) 1 y
