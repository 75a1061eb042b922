-- stderr: last-statement-binds.hs:5:3
-- stderr: must be an expression
main = do
  putStrLn "name?"
  name <- getLine
