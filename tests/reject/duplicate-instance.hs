-- exit: 1
-- stderr: duplicate-instance.hs:5:
-- stderr: already an instance
-- The instance is derived too.
data Colour = Red deriving Show

instance Show Colour where show _ = "red"

main :: IO ()
main = putStrLn "must not run"
