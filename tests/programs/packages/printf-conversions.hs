-- Flags, widths, precisions and size modifiers of each conversion, and the errors of printf.
import Control.Exception (ErrorCall (..), evaluate, handle)
import Data.Int (Int8)
import Data.Word (Word8)
import Text.Printf

row :: PrintfArg a => String -> [a] -> IO ()
row templates values = mapM_ (\template -> putStrLn (concat [printf (template ++ "|") v | v <- values])) (words templates)

main :: IO ()
main = do
  row "%d %5d %-5d %05d %+d %.3d %.0d %07.3d %x %#X %#o %#06b %u %hhx %hu %lx %v" [0, 42, -42 :: Int]
  row "%x %u %o" [-1, 5 :: Int8]
  row "%d %#x %c" [65 :: Word8]
  row "%d %30d %hhx" [10 ^ 20, -3 :: Integer]
  row "%f %.2f %9.3f %-9.1f %+08.2f %.0f %#.0f %e %.2E %g %.3g %v" [0, -1.5, 1234.5678, 1e-3, 2e21 :: Double]
  row "%f %g" [0.1, 1 / 0 :: Float]
  row "%s %6s %-6s %.2s %06s %v" ["", "word"]
  row "%c %3c %d %v" "a"
  printf "%*d|%*d|%.*f|% d|100%%\n" (4 :: Int) (1 :: Int) (-4 :: Int) (2 :: Int) (1 :: Int) (pi :: Double) (3 :: Int)
  mapM_ (\text -> handle (\(ErrorCall message) -> putStrLn message) (evaluate (length (text :: String)) >>= print))
    [printf "%d", printf "none" 'x', printf "%s" 'x', printf "%d" "x", printf "%x" (-1 :: Integer), printf "%" 'x']
