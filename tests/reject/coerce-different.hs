-- exit: 1
-- stderr: coerce-different.hs:8:
-- stderr: Coercible
-- The two are represented differently.
import Data.Coerce

main :: IO ()
main = print (coerce "text" :: [Int])
