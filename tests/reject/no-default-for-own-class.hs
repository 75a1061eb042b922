-- exit: 1
-- stderr: no-default-for-own-class.hs:9:
-- stderr: ambiguous
-- Defaulting applies only to the standard classes.
class Size a where size :: a -> Int
instance Size Integer where size = fromInteger

main :: IO ()
main = print (size 3)
