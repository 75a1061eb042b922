-- exit: 1
-- stderr: instance-wrong-kind.hs:7:
-- stderr: wrong kind
-- Functor needs a type constructor.
data Plain = Plain

instance Functor Plain

main :: IO ()
main = putStrLn "must not run"
