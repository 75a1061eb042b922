{-# LANGUAGE MagicHash #-}
-- A function that returns only a state token may also end by evaluating an error.
import Control.Exception
import GHC.Exts
import GHC.IO

refusal :: a
refusal = throw Overflow
{-# NOINLINE refusal #-}

check :: Int -> State# RealWorld -> State# RealWorld
check 0 s = case refusal of () -> s
check _ s = s
{-# NOINLINE check #-}

main :: IO ()
main = IO (\s -> case check 1 s of checked -> case putStrLn "passed" of IO say -> say checked)
