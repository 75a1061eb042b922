{-# LANGUAGE MonadComprehensions, ParallelListComp, QualifiedDo, RebindableSyntax #-}
import Control.Monad (guard)
import Control.Monad.Zip (mzip)
import Prelude hiding ((>>), (>>=))
import qualified Prelude as P

-- A state whose type changes as it goes.
newtype Indexed i o a = Indexed {run :: i -> (a, o)}

ifThenElse :: Maybe c -> a -> a -> a
ifThenElse condition yes no = maybe no (const yes) condition

describe :: Indexed Int String Int
describe = do
  n <- Indexed (\i -> (i, i))
  Indexed (\i -> ((), i > 2))
  (a, b) <- Indexed (\i -> ((n, n + 1), show i))
  Indexed (\i -> (a * b, i))
  where
    Indexed m >>= f = Indexed (\i -> let (a, j) = m i in run (f a) j)
    m >> n = m >>= const n

main :: IO ()
main = P.do
  print (run describe 5)
  text <- pure (if Just () then "yes" else "no")
  putStrLn text
  let (>>=) = (P.>>=) :: Maybe Int -> (Int -> Maybe Int) -> Maybe Int
      (>>) = (P.>>) :: Maybe () -> Maybe Int -> Maybe Int
  print [a + b | a <- Just 1, b <- Just 2, a < b]
