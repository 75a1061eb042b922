-- `unsafeCoerce` between types that are laid out alike.
import Data.Word
import System.Environment
import Unsafe.Coerce

data Shape = Dot | Line Int | Label Int Char
data Form = Point | Stroke Int | Caption Int Char deriving Show
data Measured = Measured !Int !Double
data Stored = Stored !Int !Word64 deriving Show

main = do
  zero <- length <$> getArgs
  print (unsafeCoerce (1.5 + fromIntegral zero :: Double) :: Word64, unsafeCoerce (1.5 + fromIntegral zero :: Float) :: Word32)
  print (2 * unsafeCoerce (0x3ff8000000000000 + fromIntegral zero :: Word64) :: Double)
  print (2 * unsafeCoerce (0x3fc00000 + fromIntegral zero :: Word32) :: Float)
  print (unsafeCoerce (zero - 1) :: Word, unsafeCoerce (zero + 97) :: Char)
  print (unsafeCoerce [Dot, Line zero, Label zero 'a'] :: [Form], unsafeCoerce (Measured zero 1.5) :: Stored)
