-- Complex and fixed-point numbers, options, versions, arrows and functor combinators.
import Control.Arrow
import Data.Bifoldable (biList)
import Data.Bitraversable (bimapAccumR, bitraverse)
import Data.Complex
import Data.Fixed
import Data.Functor.Compose (Compose (..))
import Data.Functor.Contravariant (Predicate (..), contramap)
import Data.Functor.Product (Product (..))
import Data.Functor.Sum (Sum (..))
import Data.Version
import System.Console.GetOpt
import Text.ParserCombinators.ReadP (readP_to_S)

options :: [OptDescr String]
options =
  [ Option "v" ["verbose"] (NoArg "verbose") "say more"
  , Option "V?" ["version"] (NoArg "version") "show the version\nand stop"
  , Option "o" ["output"] (OptArg show "FILE") "where to write"
  , Option "L" [] (ReqArg id "DIR") ""
  ]

main :: IO ()
main = do
  let points = [0.5 :+ 2, (-3) :+ (-0.25), 0.3 :+ 0] :: [Complex Double]
  mapM_ (print . (<$> points))
    [sqrt, exp, log, recip, signum, (** (2 :+ 1)), sin, cos, tan, sinh, tanh, asin, acos, atan, asinh, acosh, atanh]
  print (3.14159 :: Centi, Just (-1 / 3 :: Milli), 2.5 * 2.5 :: Deci, 7 :: Uni, read "-1.257" :: Centi)
  print (showFixed True (1.5 :: Micro), showFixed True (2 :: Nano), mod' 5.5 (-2 :: Double), succ (1 :: Centi))
  putStr (usageInfo "Usage:" options)
  mapM_ (\line -> mapM_ (\order -> print (getOpt order options (words line))) [Permute, RequireOrder, ReturnInOrder id])
    ["-vofile a -L dir -- -v", "--ver --verb --out=x --output", "-xv --verbose=1 --none - -L"]
  print (showVersion (Version [1, 20] ["beta"]), last (readP_to_S parseVersion "1.2-x"), makeVersion [1] < makeVersion [1, 0])
  print (((+ 1) &&& show >>> first (* 2)) (3 :: Int), runKleisli (Kleisli (\x -> [x, -x]) *** arr not) (1 :: Int, True))
  print (Compose [Just 'a'], Pair [1 :: Int] Nothing, InL (Just 'x') :: Sum Maybe [] Char)
  print (read "Compose [Just 1,Nothing]" :: Compose [] Maybe Int, getPredicate (contramap length (Predicate even)) "ab")
  print (biList ('a', 'b'), bitraverse (: "z") pure ('a', 'b'), bimapAccumR (\s a -> (s + a, s)) (\s b -> (s * b, s)) 2 (3, 4 :: Int))
